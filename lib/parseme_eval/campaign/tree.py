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

Parts = tuple[str, ...]  # The names that lead to a folder from the top.

_ARCHIVE = re.compile(r"(?i)\.(zip|tar|tgz|tbz2?|txz|rar|7z|tar\.\w+)$")


class TreeFile(NamedTuple):
    folder: Parts
    name: str
    source: Source


class Tree(NamedTuple):
    """The folders under a top folder. A zip is a folder, and is named without `.zip`.

    `repeats` are further names, through links, of folders that are listed already.
    """

    folders: dict[Parts, Folder]
    repeats: set[Parts]
    errors: list[InputError]

    def files(self) -> Iterator[TreeFile]:
        for parts, folder in self.folders.items():
            for name, source in folder.read().files:
                yield TreeFile(parts, name, source)


class _Visit(NamedTuple):
    parts: Parts
    folder: Folder
    real_path: str


def walk(top: Folder, diagnostics: Diagnostics, only_hidden: bool = False) -> Tree:
    """List the folders under `top`. With `only_hidden`, its visible folders are left out."""
    top.read()  # If the top cannot be read, that is the caller's error.
    tree = Tree({}, set(), [])
    real_top = os.path.realpath(top.path)
    visited = {str(parent) for parent in PurePath(real_top).parents}
    # Links wait until the real folders are done, so that a folder gets its own name.
    real_folders = deque([_Visit((), top, real_top)])
    links: deque[_Visit] = deque()
    while real_folders or links:
        queue = real_folders if real_folders else links
        parts, folder, real_path = queue.popleft()
        try:
            folder = _entered(parts, folder)
        except InputError as error:
            tree.errors.append(error)
            continue
        tree.folders[parts] = folder
        if real_path in visited:
            tree.repeats.add(parts)
            continue
        visited.add(real_path)
        for name, child in subfolders(folder, diagnostics).items():
            if only_hidden and not is_hidden(*parts, name):
                continue
            if os.path.islink(child.path):
                links.append(_Visit((*parts, name), child, os.path.realpath(child.path)))
            else:
                child_path = real_path + os.sep + os.path.basename(child.path)
                real_folders.append(_Visit((*parts, name), child, child_path))
    return tree


def _entered(parts: Parts, folder: Folder) -> Folder:
    """Read a folder. If it is a zip such as EN.zip that holds only EN/, go on into that."""
    if len(parts) > DEEPEST:
        message = f"this folder is more than {DEEPEST} levels deep; move its files up"
        raise InputError(folder.path, None, "too-deep", message)
    folders, files = folder.read()
    is_inner_zip = bool(parts) and os.path.isfile(folder.path)
    if is_inner_zip and list(folders) == [parts[-1]] and not files:
        return folders[parts[-1]]
    return folder


def subfolders(parent: Folder, diagnostics: Diagnostics) -> dict[str, Folder]:
    """The folders and zips in a folder. A zip beside a folder of its name is not read."""
    folders = dict(parent.read().folders)
    for name, file in parent.read().files:
        if not _is_zip_on_disk(file):
            continue
        stem = name[: -len(".zip")]
        if stem in folders:
            warn_of_rival(name_of(file), folders[stem].path, diagnostics)
        else:
            folders[stem] = open_folder(name_of(file))
    return dict(sorted(folders.items()))


def and_above(folder: Parts) -> set[Parts]:
    """A folder, and all those that it lies in."""
    return {folder[:depth] for depth in range(len(folder) + 1)}


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def is_hidden(*names: str) -> bool:
    return any(name.startswith(".") for name in names)


def warn_of_archives(tree: Tree, diagnostics: Diagnostics) -> None:
    """Warn of the archives that we cannot look into, such as a zip inside a zip."""
    for file in tree.files():
        if is_archive(file.name) and not _is_zip_on_disk(file.source):
            message = "this archive is not read, so nothing in it is scored; unpack it"
            diagnostics.warn(name_of(file.source), None, "not-a-zip", message)


def warn_if_broken_link(file: Source, diagnostics: Diagnostics) -> None:
    """Warn of a link whose target is gone, where it may have led to a folder that we need."""
    if not isinstance(file, str) or _is_zip_on_disk(file):  # A zip is opened, and gets its error.
        return
    if os.path.islink(file) and not os.path.lexists(os.path.realpath(file)):
        message = (
            f"this is a link to {os.readlink(file)}, which does not exist, so nothing there is "
            "scored; mend the link, or remove it"
        )
        diagnostics.warn(file, None, "cannot-read", message)


def warn_of_rival(ignored: str, read: str, diagnostics: Diagnostics) -> None:
    message = f"this is not read, since {read} stands for the same thing; remove one"
    diagnostics.warn(ignored, None, "two-candidates", message)


def _is_zip_on_disk(file: Source) -> bool:
    return isinstance(file, str) and file.lower().endswith(".zip")
