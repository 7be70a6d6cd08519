"""List folders, on disk or inside a zip. A zip is read in place, and never unpacked."""

from __future__ import annotations

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import NamedTuple

from ..diagnostics import AccessError, InputError
from .compression import is_damage, missing_module
from .sources import Packed, Source

_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800
_ZIP_ERRORS = zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError
_TRICKLE = 32  # Bytes to read at once. In bzip2, even so few can expand to tens of megabytes.


class Listing(NamedTuple):
    """What a folder holds, sorted by name. A zip may hold two files of one name."""

    folders: dict[str, Folder]
    files: list[tuple[str, Source]]


class Folder(NamedTuple):
    """A folder that is listed when `read` is first called, which may raise InputError."""

    path: str
    read: Callable[[], Listing]


def open_folder(path: str) -> Folder:
    """Open a folder, or a file as a zip."""
    list_it = _list_zip if os.path.isfile(path) else _list_disk
    return Folder(path, cache(partial(list_it, path)))


def _is_macos_metadata(name: str) -> bool:
    return name.startswith("._") or name == "__MACOSX"


def _list_disk(path: str) -> Listing:
    try:
        names = sorted(name for name in os.listdir(path) if not _is_macos_metadata(name))
    except OSError as error:
        message = f"cannot be read as a folder: {error.strerror}"
        raise AccessError(path, None, "cannot-read", message) from None
    listing = Listing({}, [])
    for name in names:
        child = os.path.join(path, name)
        if os.path.isdir(child):
            listing.folders[name] = open_folder(child)
        else:
            listing.files.append((name, child))
    return listing


class _Member(Packed):
    def __init__(self, archive: str, index: int, name: str) -> None:
        self.name = name
        self._archive = archive
        self._index = index

    def chunks(self, size: int) -> Iterator[bytes]:
        with _open_zip(self._archive, self.name) as (archive, file):
            info = archive.infolist()[self._index]
            with archive.open(info) as member:
                # zipfile bounds what it expands at once for deflate alone.
                file.trickles = info.compress_type > zipfile.ZIP_DEFLATED
                while chunk := member.read(size):
                    yield chunk


class _ArchiveFile(io.BufferedReader):
    trickles = False

    def read(self, size: int | None = -1) -> bytes:
        if self.trickles and size is not None:
            size = min(size, _TRICKLE)
        return super().read(size)


@contextmanager
def _open_zip(path: str, name: str) -> Iterator[tuple[zipfile.ZipFile, _ArchiveFile]]:
    try:
        file = _ArchiveFile(io.FileIO(path))
    except OSError as error:
        raise AccessError(path, None, "cannot-read", f"cannot be read: {error.strerror}") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            yield archive, file
    except Exception as error:
        if type(error) is RuntimeError:  # How zipfile reports a missing module.
            raise missing_module(name, str(error)) from None
        if not (isinstance(error, _ZIP_ERRORS) or is_damage(error)):
            raise
        fault = "is not a zip, or is damaged or cut short" if name == path else "cannot be unzipped"
        message = f"this {fault} ({str(error) or type(error).__name__}); zip the submission again"
        raise InputError(name, None, "bad-zip", message) from None


def _list_zip(path: str) -> Listing:
    with _open_zip(path, path) as (archive, _):
        infos = archive.infolist()
    if any(info.flag_bits & _ENCRYPTED for info in infos):
        message = "this zip is encrypted; zip the submission again, without a password"
        raise InputError(path, None, "bad-zip", message)
    return _list_members(path, path, [(_name(info), index) for index, info in enumerate(infos)])


def _name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _HAS_UTF8_NAME:  # `zip -r` writes UTF-8, and does not say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    # Some Windows tools write backslashes, and others start each name with "./".
    return name.replace("\\", "/").removeprefix("./").lstrip("/")


def _list_members(archive: str, path: str, members: list[tuple[str, int]]) -> Listing:
    """List one folder of a zip. Each member is its name below `path`, and its index in the zip."""
    listing = Listing({}, [])
    below: dict[str, list[tuple[str, int]]] = {}
    for member, index in sorted(members):
        name, slash, rest = member.partition("/")
        if not name or _is_macos_metadata(name):
            continue
        if slash:
            below.setdefault(name, []).append((rest, index))
        else:
            listing.files.append((name, _Member(archive, index, f"{path}/{name}")))
    for name, inner in sorted(below.items()):
        child = f"{path}/{name}"
        listing.folders[name] = Folder(child, cache(partial(_list_members, archive, child, inner)))
    return listing
