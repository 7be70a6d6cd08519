"""The sources that we read from: paths, open files and members of a zip."""

from __future__ import annotations

import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import nullcontext
from typing import IO, Any, Union

from ..diagnostics import AccessError, InputError


class Packed(ABC):
    """A file inside an archive, which is opened only to be read."""

    name: str

    @abstractmethod
    def chunks(self, size: int) -> Iterator[bytes]: ...


Source = Union[str, "os.PathLike[str]", IO[bytes], IO[str], Packed]
Identity = tuple[int, int]


def name_of(source: object, anonymous: str = "<stream>") -> str:
    name = source if isinstance(source, (str, os.PathLike)) else getattr(source, "name", None)
    return os.fsdecode(name) if isinstance(name, (str, bytes, os.PathLike)) else anonymous


def is_folder(source: object) -> bool:
    """Whether this is the path of a folder or of a zip."""
    return isinstance(source, str) and (os.path.isdir(source) or source.lower().endswith(".zip"))


def identity(source: Any) -> Identity | None:
    """Identify a regular file, by any of its names or descriptors. Anything else gives None."""
    try:
        status = os.stat(source if isinstance(source, (int, str, os.PathLike)) else source.fileno())
    except (AttributeError, OSError, ValueError):
        return None
    is_known = stat.S_ISREG(status.st_mode) and status.st_ino  # Some drives number no file.
    return (status.st_dev, status.st_ino) if is_known else None


def raw_chunks(source: Source, name: str, size: int) -> Iterator[bytes]:
    if isinstance(source, Packed):
        yield from source.chunks(size)
        return
    file: IO[Any]
    try:
        with (
            open(source, "rb") if isinstance(source, (str, os.PathLike)) else nullcontext(source)
        ) as file:
            # read1 returns what a slow pipe has so far, which lets the trace stream.
            read = getattr(file, "read1", file.read)
            while chunk := read(size):
                yield chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else chunk
    except UnicodeDecodeError as error:
        message = f"cannot be read as {error.encoding}; open it in binary mode, or give its path"
        raise InputError(name, None, "not-utf8", message) from None
    except (OSError, ValueError) as error:
        if os.path.isdir(name):
            raise AccessError(name, None, "cannot-read", "this is a folder; name a file") from None
        reason = getattr(error, "strerror", None) or error
        raise AccessError(name, None, "cannot-read", f"cannot be read: {reason}") from None
