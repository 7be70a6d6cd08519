"""List all the folders under a submission once, through zips and links."""

from __future__ import annotations

import os
import re
from collections import deque
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from ..diagnostics import Diagnostics, InputError
from ..files import Source, name_of
from ..files.folders import Folder, open_folder

DEEPEST = 20

Parts = tuple[str, ...]

_ARCHIVE = re.compile(r"(?i)\.(zip|tar|tgz|tbz2?|txz|rar|7z|tar\.\w+)$")


class Tree(NamedTuple):
    """Folders, by the names that lead to them from the top. A zip is a folder without `.zip`.

    `repeats` are further names, through links, of folders that are listed already.
    """

    folders: dict[Parts, Folder]
    repeats: set[Parts]
    errors: list[InputError]

    def files(self) -> Iterator[tuple[Parts, str, Source]]:
        """The folder, the name and the source of every file."""
        for parts, folder in self.folders.items():
            yield from ((parts, *file) for file in folder.read().files)


def walk(top: Folder, diagnostics: Diagnostics, only_hidden: bool = False) -> Tree:
    """List the folders under `top`. With `only_hidden`, its visible folders are left out."""
    top.read()  # If the top cannot be read, that is the caller's error.
    tree, real_top = Tree({}, set(), []), os.path.realpath(top.path)
    seen = set(map(str, PurePath(real_top).parents))
    # Links wait until the real folders are done, so that a folder gets its own name.
    real: deque[tuple[Parts, Folder, str]] = deque([((), top, real_top)])
    links: deque[tuple[Parts, Folder, str]] = deque()
    while real or links:
        parts, folder, place = (real or links).popleft()
        try:
            if len(parts) > DEEPEST:
                message = f"this folder is more than {DEEPEST} levels deep; move its files up"
                raise InputError(folder.path, None, "too-deep", message)
            folders, files = folder.read()
            is_zip = parts and os.path.isfile(folder.path)
            if is_zip and list(folders) == [parts[-1]] and not files:  # EN.zip holds only EN/.
                folder = folders[parts[-1]]
        except InputError as error:
            tree.errors.append(error)
            continue
        tree.folders[parts] = folder
        if place in seen:
            tree.repeats.add(parts)
            continue
        seen.add(place)
        for name, child in subfolders(folder, diagnostics).items():
            if only_hidden and not is_hidden(*parts, name):
                continue
            if os.path.islink(child.path):
                links.append(((*parts, name), child, os.path.realpath(child.path)))
            else:
                real.append(((*parts, name), child, place + os.sep + os.path.basename(child.path)))
    return tree


def subfolders(parent: Folder, diagnostics: Diagnostics) -> dict[str, Folder]:
    """The folders and zips in a folder. A zip beside a folder of its name is not read."""
    folders = dict(parent.read().folders)
    for name, file in parent.read().files:
        if _is_zip_on_disk(file):
            kept = folders.setdefault(name[: -len(".zip")], open_folder(name_of(file)))
            if kept.path != file:
                warn_of_rival(name_of(file), kept.path, diagnostics)
    return dict(sorted(folders.items()))


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def is_hidden(*names: str) -> bool:
    return any(name.startswith(".") for name in names)


def warn_of_archives(tree: Tree, diagnostics: Diagnostics) -> None:
    """Warn of the archives that we cannot look into, such as a zip inside a zip."""
    for _, name, file in tree.files():
        if is_archive(name) and not _is_zip_on_disk(file):
            message = "this archive is not read, so nothing in it is scored; unpack it"
            diagnostics.warn(name_of(file), None, "not-a-zip", message)


def warn_of_rival(ignored: str, read: str, diagnostics: Diagnostics) -> None:
    message = f"this is not read, since {read} stands for the same thing; remove one"
    diagnostics.warn(ignored, None, "two-candidates", message)


def _is_zip_on_disk(file: Source) -> bool:
    return isinstance(file, str) and file.lower().endswith(".zip")
