"""Unpack gzip, bzip2 and xz, which are told apart by their first bytes."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from ..diagnostics import InputError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
MAGIC_LENGTH = 6

_MODULES = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ\x00": "lzma"}
_UNSUPPORTED = {b"PK\x03\x04": "zip", b"\x28\xb5\x2f\xfd": "zstd"}


class _Chunks(io.RawIOBase):
    """Pieces of bytes as a file."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._piece = chunks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._piece.readinto(buffer)):
            self._piece = io.BytesIO(next(self._chunks, b""))
        return size or self._piece.readinto(buffer)


def is_compressed(head: bytes) -> bool:
    return head.startswith((*_MODULES, *_UNSUPPORTED))


def decompressed(head: bytes, chunks: Iterator[bytes], name: str, size: int) -> Iterator[bytes]:
    """The content of compressed `chunks`, which start with `head`, in pieces of at most `size`."""
    [magic] = filter(head.startswith, (*_MODULES, *_UNSUPPORTED))
    if magic in _UNSUPPORTED:
        message = f"this is a {_UNSUPPORTED[magic]} file; unpack it, or use gzip, bzip2 or xz"
        message += "; to score a zipped submission, give a folder as --gold" * (magic[:2] == b"PK")
        raise InputError(name, None, "bad-compression", message)
    if _MODULES[magic] == "lzma":  # xz allows zeros after a stream, which lzma.open does not.
        chunks = (re.sub(rb"YZ(\0{4})+(?=\xfd7zXZ|\Z)", b"YZ", chunk) for chunk in chunks)
    try:
        with import_module(_MODULES[magic]).open(io.BufferedReader(_Chunks(chunks))) as file:
            while chunk := file.read(size):
                yield chunk
    except InputError:
        raise
    except Exception as error:  # Each module has its own types, and a Python may lack the module.
        reason = str(error) or type(error).__name__
        message = f"this cannot be unpacked ({reason}); copy or compress the file again"
        raise InputError(name, None, "bad-compression", message) from None
