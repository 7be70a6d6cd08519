"""The sources that we read from: paths, open files and members of a zip."""

from __future__ import annotations

import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import IO, Any, Union

from ..diagnostics import AccessError, InputError
from ..model import plain_text


class Packed(ABC):
    """A source that gives its own bytes, such as a file inside an archive."""

    name: str

    @abstractmethod
    def chunks(self, size: int) -> Iterator[bytes]: ...


Source = Union[str, "os.PathLike[str]", IO[bytes], IO[str], Packed]
Identity = tuple[int, int]  # A device and an inode.
Stamp = tuple[Identity, int, int]  # With the size, and the time of the last change.


def name_of(source: object, anonymous: str = "<stream>") -> str:
    name = source if isinstance(source, (str, os.PathLike)) else getattr(source, "name", None)
    if isinstance(name, (str, bytes, os.PathLike)):
        return plain_text(os.fsdecode(name))
    return anonymous


def is_folder(source: object) -> bool:
    """Whether this is the path of a folder or of a zip."""
    return isinstance(source, str) and (os.path.isdir(source) or source.lower().endswith(".zip"))


def identity(source: object) -> Identity | None:
    """Identify a regular file, by any of its names or descriptors. Anything else gives None."""
    status = _status(source)
    return (status.st_dev, status.st_ino) if status else None


def stamp(source: object) -> Stamp | None:
    """Identify a regular file as it is now. Another may later get its inode."""
    status = _status(source)
    if status is None:
        return None
    return (status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns


def _status(source: Any) -> os.stat_result | None:
    try:
        status = os.stat(source if isinstance(source, (int, str, os.PathLike)) else source.fileno())
    except (AttributeError, OSError, ValueError):
        return None
    has_number = status.st_ino != 0  # Some drives number no file.
    return status if stat.S_ISREG(status.st_mode) and has_number else None


def raw_chunks(source: Source, name: str, size: int) -> Iterator[bytes]:
    if isinstance(source, Packed):
        yield from source.chunks(size)
        return
    try:
        if isinstance(source, (str, os.PathLike)):
            with open(source, "rb") as file:
                yield from _chunks_of(file, size)
        else:
            yield from _chunks_of(source, size)
    except UnicodeDecodeError as error:
        message = f"cannot be read as {error.encoding}; open it in binary mode, or give its path"
        raise InputError(name, None, "not-utf8", message) from None
    except (OSError, ValueError) as error:
        if os.path.isdir(name):
            raise AccessError(name, None, "cannot-read", "this is a folder; name a file") from None
        reason = getattr(error, "strerror", None) or error
        raise AccessError(name, None, "cannot-read", f"cannot be read: {reason}") from None


def _chunks_of(file: IO[Any], size: int) -> Iterator[bytes]:
    # read1 returns what a slow pipe has so far, which lets the trace stream.
    read = getattr(file, "read1", file.read)
    while chunk := read(size):
        yield chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else chunk
