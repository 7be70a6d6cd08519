"""Unpack gzip, bzip2 and xz, which are told apart by their first bytes."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from typing import Any

from ..diagnostics import InputError, SetupError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
MAGIC_LENGTH = 6

_GZIP, _BZIP2, _XZ = b"\x1f\x8b", b"BZh", b"\xfd7zXZ\x00"
_REFUSALS = {
    b"PK\x03\x04": (
        "this is a zip file; unpack it, or use gzip, bzip2 or xz; to score a zipped submission, "
        "give a folder as --gold"
    ),
    b"\x28\xb5\x2f\xfd": "this is a zstd file; unpack it, or use gzip, bzip2 or xz",
}


def is_compressed(head: bytes) -> bool:
    return head.startswith((_GZIP, _BZIP2, _XZ, *_REFUSALS))


def decompressed(head: bytes, chunks: Iterator[bytes], name: str, size: int) -> Iterator[bytes]:
    """The content of compressed `chunks`, which start with `head`, in pieces of at most `size`."""
    for magic, message in _REFUSALS.items():
        if head.startswith(magic):
            raise InputError(name, None, "bad-compression", message)
    try:
        yield from _unpacked(head, chunks, size)
    except ImportError as error:
        raise missing_module(name, str(error)) from None
    except Exception as error:
        if not is_damage(error):
            raise
        message = f"this cannot be unpacked ({error}); copy or compress the file again"
        raise InputError(name, None, "bad-compression", message) from None


def is_damage(error: Exception) -> bool:
    """Whether this is how zlib, bz2, lzma or zstd reports damaged data."""
    # Some of the types go by their module's name, since a Python may lack the module.
    modules = "zlib", "_lzma", "compression.zstd"
    return isinstance(error, (OSError, EOFError)) or type(error).__module__ in modules


def missing_module(name: str, reason: str) -> SetupError:
    message = (
        f"this Python lacks the module that unpacks the file ({reason}); unpack it with another "
        "program, or use another Python"
    )
    return SetupError(name, None, "missing-module", message)


def _unpacked(head: bytes, chunks: Iterator[bytes], size: int) -> Iterator[bytes]:
    if head.startswith(_GZIP):
        import gzip

        with gzip.open(io.BufferedReader(_ChunksAsFile(chunks))) as file:
            while chunk := file.read(size):
                yield chunk
    elif head.startswith(_BZIP2):
        import bz2

        yield from _every_stream(bz2.BZ2Decompressor, chunks, size)
    else:
        import lzma

        yield from _every_stream(lambda: lzma.LZMADecompressor(lzma.FORMAT_XZ), chunks, size)


def _every_stream(start: Callable[[], Any], chunks: Iterator[bytes], size: int) -> Iterator[bytes]:
    """Unpack one stream after another. `bz2.open` and `lzma.open` drop a damaged one in silence."""
    stream = None
    for data in chunks:
        while True:
            if stream is None:
                data = data.lstrip(b"\0")  # Zeros may pad a stream.
                if not data:
                    break
                stream = start()
            yield stream.decompress(data, size)
            data = b""
            if stream.eof:
                data, stream = stream.unused_data, None
            elif stream.needs_input:
                break
    if stream is not None:
        raise EOFError("the data ends inside a stream")


class _ChunksAsFile(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._current = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._current.readinto(buffer):
            return size
        self._current = io.BytesIO(next(self._chunks, b""))
        return self._current.readinto(buffer)
