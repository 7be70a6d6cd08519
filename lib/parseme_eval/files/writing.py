"""Write a file whole or not at all, and never over one that is read."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from ..diagnostics import AccessError
from .sources import identity, name_of

_STANDARD_OUTPUTS = (1, 2)
_drafts: set[str] = set()


def refuse_input(target: object, inputs: Iterable[object]) -> None:
    """Raise an error if the target is one of the inputs. Each is a path or an open file."""
    if file := identity(target):
        for source in inputs:
            if identity(source) == file:
                reason = f"it is the input {name_of(source)}; write to another file"
                raise _cannot_write(name_of(target), reason)


def refuse_read_only(path: str) -> None:
    """Raise an error if the file is read-only, which would not stop us from replacing it."""
    if not os.path.isfile(path):
        return
    anyone_may_write = os.stat(path).st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    if not (anyone_may_write and os.access(path, os.W_OK)):
        raise _cannot_write(path, "it is read-only; write to another file")


def write_whole(path: str, pieces: Iterable[str]) -> None:
    data = (piece.encode(errors="backslashreplace") for piece in pieces)
    try:
        descriptor = _open_descriptor(path)
        if descriptor is not None:  # The shell has opened the file, perhaps to append to it.
            _write_into(os.dup(descriptor), data)
        elif os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device.
            _write_into(path, data)
        else:
            refuse_read_only(path)
            _replace(path, data)
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        raise _cannot_write(path, getattr(error, "strerror", None) or str(error)) from None


def discard_drafts() -> None:
    """Remove the half-written files, just before a signal ends the process."""
    for draft in _drafts:
        with suppress(OSError):
            os.remove(draft)


def _open_descriptor(path: str) -> int | None:
    """Our open file descriptor that a path such as /dev/stdout or /dev/fd/3 names, if any."""
    file = identity(path)
    if file is None:
        return None
    folder, name = os.path.split(path)
    is_numbered = name.isdecimal() and os.path.basename(folder) == "fd"
    candidates = [int(name)] if is_numbered else _STANDARD_OUTPUTS
    return next((number for number in candidates if identity(number) == file), None)


def _write_into(target: str | int, data: Iterable[bytes]) -> None:
    with open(target, "wb") as stream:
        stream.writelines(data)


def _replace(path: str, data: Iterable[bytes]) -> None:
    if not os.path.basename(path):
        raise ValueError("the path names no file")
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    _drafts.add(draft)
    try:
        with open(draft, "xb") as file:
            file.writelines(data)
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)
        _drafts.discard(draft)


def _cannot_write(name: str, reason: str) -> AccessError:
    return AccessError(name, None, "cannot-write", f"cannot be written: {reason}")
