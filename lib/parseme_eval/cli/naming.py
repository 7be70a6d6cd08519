"""Short names for systems, from the paths of their files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import PurePath

from ..files import COMPRESSED_SUFFIXES

LONGEST_LANGUAGE_CODE = 3


def stem(path: str) -> str:
    """The name of a folder, or that of a file without its extension and its compression."""
    file = PurePath(os.path.abspath(path))
    if os.path.isdir(path):
        return file.name
    if file.suffix in COMPRESSED_SUFFIXES:
        file = file.with_suffix("")
    return file.stem


def distinct_names(paths: Sequence[str]) -> list[str]:
    """Name each path by its own part, without the start and the end that all the paths share."""
    whole = [PurePath(os.path.abspath(path)).parts for path in paths]
    parts = [(*each[:-1], stem(path)) for each, path in zip(whole, paths)]
    if len(set(parts)) < len(set(whole)):  # Some differ only in their extensions.
        parts = whole
    while _all_share(0, parts):
        parts = [each[1:] for each in parts]
    while _all_share(-1, parts):
        parts = [each[:-1] for each in parts]
    return _numbered(["/".join(each) for each in parts])


def file_names(paths: Sequence[str]) -> list[str]:
    """Name each path by its file alone."""
    return _numbered([os.path.basename(path) for path in paths])


def system_name(path: str) -> str:
    """Name one prediction by its file, or by its folders if it lies in a submission."""
    folders = PurePath(os.path.abspath(path)).parent.parts
    if stem(path).endswith(".system") and len(folders) >= 2:
        system, language = folders[-2:]
        if len(language) <= LONGEST_LANGUAGE_CODE:
            return f"{system}/{language}"
    return stem(path)


def _all_share(index: int, paths: Sequence[tuple[str, ...]]) -> bool:
    """Whether all the paths have the same part at this index, and another part besides."""
    return all(len(path) > 1 and path[index] == paths[0][index] for path in paths)


def _numbered(names: Sequence[str]) -> list[str]:
    """Tell equal names apart, as "a" and "a (2)"."""
    numbered: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in numbered:
            number += 1
            candidate = f"{name} ({number})"
        numbered.append(candidate)
    return numbered
