"""Write a file whole or not at all."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress

from ..diagnostics import AccessError


def write_whole(path: str, text: str) -> None:
    data = text.encode(errors="backslashreplace")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # A pipe or a device must not be replaced.
                device.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except OSError as error:
        message = f"cannot be written: {error.strerror}"
        raise AccessError(path, None, "cannot-write", message) from None


def _replace(path: str, data: bytes) -> None:
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "xb") as file:
            file.write(data)
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
