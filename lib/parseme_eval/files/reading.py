"""Read a path or an open file in chunks or lines, whatever its compression and line ends."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import chain

from ..diagnostics import IF_CUT_SHORT, Diagnostics, InputError
from .compression import MAGIC_LENGTH, decompressed, is_compressed
from .sources import Source, name_of, raw_chunks

CHUNK_SIZE = 1 << 15
LINE_END_SAMPLE = 1 << 16
LONGEST_LINE = 16 << 20
COMPRESSED = "compressed"

# UTF-32 comes first, as its little-endian mark starts with that of UTF-16.
_WIDE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}


def read_chunks(
    source: Source, name: str, note: Callable[[str], None] | None = None
) -> Iterator[bytes]:
    """Give the text in pieces that are cut anywhere. The caller checks that it is valid UTF-8.

    If the file is compressed or in another encoding, `note` is told so.
    """
    chunks = raw_chunks(source, name, CHUNK_SIZE)
    head, chunks = _peek(chunks, lambda head: len(head) >= MAGIC_LENGTH)
    if is_compressed(head):
        if note:
            note(COMPRESSED)
        chunks = decompressed(head, chunks, name, CHUNK_SIZE)
    return _with_lf(_as_utf8(chunks, name, note))


def read_lines(source: Source) -> Iterator[tuple[int, bytes]]:
    """Yield numbered lines without their ends, in bounded memory."""
    name = name_of(source)
    number = 1
    unfinished = bytearray()
    for chunk in read_chunks(source, name):
        first, *others = chunk.split(b"\n")
        unfinished += first
        if len(unfinished) > LONGEST_LINE:
            limit = f"{LONGEST_LINE >> 20} MiB"
            message = f"the line is over the limit of {limit}; is this a text file?"
            raise InputError(name, number, "line-too-long", message)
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
            f"save the file as UTF-8; {IF_CUT_SHORT}"
        )
    diagnostics.error(file, number, "not-utf8", message)
    return line.decode(errors="replace")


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


def _as_utf8(
    chunks: Iterator[bytes], name: str, note: Callable[[str], None] | None
) -> Iterator[bytes]:
    head, chunks = _peek(chunks, lambda head: len(head) >= len(codecs.BOM_UTF32))
    encodings = [encoding for bom, encoding in _WIDE_ENCODINGS.items() if head.startswith(bom)]
    if not encodings:
        yield next(chunks).removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    encoding = encodings[0]
    if note:
        note(encoding)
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
        chunk = held + chunk
        held = b"\r" if chunk.endswith(b"\r") else b""  # Its LF may start the next chunk.
        chunk = chunk.removesuffix(held)
        if b"\r" not in chunk:
            yield chunk
        elif not re.search(rb"\r(?!\n)", chunk):
            yield chunk.replace(b"\r", b"")  # Much faster than replacing two bytes.
        else:
            chunk = chunk.replace(b"\r\n", b"\n")
            yield chunk.replace(b"\r", b"\n") if cr_ends_lines else chunk
    if held:
        yield b"\n"
