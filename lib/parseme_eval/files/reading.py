"""From a path or an open file to chunks or lines, whatever its compression and line ends."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import chain
from typing import IO, Any, Union

from ..diagnostics import AccessError, Diagnostics, InputError
from .compression import MAGIC_LENGTH, decompressed

Source = Union[str, "os.PathLike[str]", IO[bytes], IO[str]]

CHUNK_SIZE = 1 << 15
LINE_END_SAMPLE = 1 << 16
LONGEST_LINE = 16 << 20

# UTF-32 comes first, as its little-endian mark starts with that of UTF-16.
_WIDE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}


def name_of(source: Source) -> str:
    name = source if isinstance(source, (str, os.PathLike)) else getattr(source, "name", None)
    return os.fsdecode(name) if isinstance(name, (str, bytes, os.PathLike)) else "<stream>"


def read_chunks(source: Source) -> Iterator[bytes]:
    """Yield the text in pieces cut anywhere. The caller checks that it is valid UTF-8."""
    name = name_of(source)
    head, chunks = _peek(_raw_chunks(source, name), lambda head: len(head) >= MAGIC_LENGTH)
    yield from _with_lf(_as_utf8(decompressed(head, chunks, name, CHUNK_SIZE), name))


def read_lines(source: Source) -> Iterator[tuple[int, bytes]]:
    """Yield numbered lines without their ends, in bounded memory."""
    number = 1
    unfinished = bytearray()
    for chunk in read_chunks(source):
        first, *others = chunk.split(b"\n")
        unfinished += first
        if len(unfinished) > LONGEST_LINE:
            message = (
                f"the line is over the limit of {LONGEST_LINE >> 20} MiB; is this a text file?"
            )
            raise InputError(name_of(source), number, "line-too-long", message)
        if others:
            yield from enumerate([bytes(unfinished), *others[:-1]], number)
            number += len(others)
            unfinished = bytearray(others[-1])
    if unfinished:
        yield number, bytes(unfinished)


def decode_line(line: bytes, file: str, number: int, diagnostics: Diagnostics) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError as error:
        message = (
            f"byte {error.start + 1} of the line (0x{line[error.start]:02X}) is not valid UTF-8; "
            "save the file as UTF-8"
        )
    diagnostics.error(file, number, "not-utf8", message)
    return line.decode(errors="replace")


def _raw_chunks(source: Source, name: str) -> Iterator[bytes]:
    file: IO[Any]
    try:
        with (
            open(source, "rb") if isinstance(source, (str, os.PathLike)) else nullcontext(source)
        ) as file:
            # read1 returns what a slow pipe has so far, which lets the trace stream.
            read = getattr(file, "read1", file.read)
            while chunk := read(CHUNK_SIZE):
                yield chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else chunk
    except UnicodeDecodeError as error:
        message = f"cannot be read as {error.encoding}; open it in binary mode, or give its path"
        raise InputError(name, None, "not-utf8", message) from None
    except (OSError, ValueError) as error:
        if os.path.isdir(name):
            raise AccessError(name, None, "cannot-read", "this is a folder; name a file") from None
        reason = getattr(error, "strerror", None) or error
        raise AccessError(name, None, "cannot-read", f"cannot be read: {reason}") from None


def _peek(
    chunks: Iterator[bytes], is_enough: Callable[[bytes], bool]
) -> tuple[bytes, Iterator[bytes]]:
    """The start of a stream, and the whole stream again."""
    head = b""
    for chunk in chunks:
        head += chunk
        if is_enough(head):
            break
    return head, chain([head], chunks)


def _as_utf8(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    head, chunks = _peek(chunks, lambda head: len(head) >= len(codecs.BOM_UTF32))
    encoding = next((_WIDE_ENCODINGS[bom] for bom in _WIDE_ENCODINGS if head.startswith(bom)), "")
    if not encoding:
        yield next(chunks).removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    try:
        # A lone surrogate becomes invalid UTF-8, which is then reported with its line.
        for text in codecs.iterdecode(chunks, encoding, "surrogatepass"):
            yield text.encode(errors="surrogatepass")
    except UnicodeDecodeError:
        message = f"starts as {encoding} but is damaged or cut short; save it again as UTF-8"
        raise InputError(name, None, "not-utf8", message) from None


def _with_lf(chunks: Iterator[bytes]) -> Iterator[bytes]:
    head, chunks = _peek(chunks, lambda head: b"\n" in head.rstrip() or len(head) > LINE_END_SAMPLE)
    sample = head[:LINE_END_SAMPLE].rstrip()
    cr_ends_lines = b"\r" in sample and b"\n" not in sample
    held = b""
    for chunk in chunks:
        chunk, held = held + chunk, b""
        if chunk.endswith(b"\r"):  # Its LF may start the next chunk.
            chunk, held = chunk[:-1], b"\r"
        if b"\r" not in chunk:
            yield chunk
        elif not re.search(rb"\r(?!\n)", chunk):
            yield chunk.replace(b"\r", b"")  # Much faster than replacing two bytes.
        else:
            chunk = chunk.replace(b"\r\n", b"\n")
            yield chunk.replace(b"\r", b"\n") if cr_ends_lines else chunk
    if held:
        yield b"\n"
