"""Unpack gzip, bzip2 and xz streams, told by their first bytes, a bounded piece at a time.

The standard library's file classes would ignore a damaged second bzip2 or xz stream.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ..diagnostics import InputError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
MAGIC_LENGTH = 6
XZ_MEMORY_LIMIT = 256 << 20

_Decompressor = Any  # The three modules' classes share no base.
_Format = tuple[Callable[[], _Decompressor], type[Exception]]


def _gzip() -> _Format:
    import zlib

    return lambda: zlib.decompressobj(16 + zlib.MAX_WBITS), zlib.error


def _bzip2() -> _Format:
    import bz2

    return bz2.BZ2Decompressor, OSError


def _xz() -> _Format:
    import lzma

    return lambda: lzma.LZMADecompressor(lzma.FORMAT_XZ, XZ_MEMORY_LIMIT), lzma.LZMAError


_FORMATS = {b"\x1f\x8b": _gzip, b"BZh": _bzip2, b"\xfd7zXZ\x00": _xz}
_UNSUPPORTED = {b"PK\x03\x04": "zip", b"\x28\xb5\x2f\xfd": "zstd"}


def decompressed(head: bytes, chunks: Iterator[bytes], name: str, size: int) -> Iterator[bytes]:
    """The content of `chunks`, which start with `head`."""
    for magic, format_name in _UNSUPPORTED.items():
        if head.startswith(magic):
            message = f"this is a {format_name} file; unpack it, or use gzip, bzip2 or xz"
            if format_name == "zip":
                message += "; a zip of a whole submission goes with the folder of gold files"
            raise InputError(name, None, "bad-compression", message)
    for magic, load_format in _FORMATS.items():
        if head.startswith(magic):
            try:
                return _unpack(chunks, load_format(), name, size)
            except ImportError as error:
                message = f"this Python lacks the module {error.name}; unpack the file first"
                raise InputError(name, None, "bad-compression", message) from None
    return chunks


def _unpack(chunks: Iterator[bytes], format_: _Format, name: str, size: int) -> Iterator[bytes]:
    new_decompressor, library_error = format_
    decompressor = None
    try:
        for data in chunks:
            # Streams may follow one another, with zeros between them.
            while decompressor or (data := data.lstrip(b"\0")):
                decompressor = decompressor or new_decompressor()
                text = decompressor.decompress(data, size)
                yield text
                if decompressor.eof:
                    data, decompressor = decompressor.unused_data, None
                elif text:
                    data = getattr(decompressor, "unconsumed_tail", b"")
                else:
                    break
        if decompressor is None:
            return
        reason = "cut short"
    except library_error as error:
        reason = f"damaged ({error})"
    message = f"the compressed data is {reason}; copy or compress the file again"
    raise InputError(name, None, "bad-compression", message)
