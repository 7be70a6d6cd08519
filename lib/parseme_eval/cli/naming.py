"""Short names for systems, from the paths of their files."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from ..files import COMPRESSED_SUFFIXES


def stem(path: str) -> str:
    """The name of a folder, or that of a file without its extension and its compression."""
    file = PurePath(os.path.abspath(path))
    if os.path.isdir(path):
        return file.name
    return (file.with_suffix("") if file.suffix in COMPRESSED_SUFFIXES else file).stem


def distinct_names(paths: Sequence[str]) -> list[str]:
    """Name each path by its own part, without the start and the end that all the paths share."""
    parts = [[*PurePath(os.path.abspath(path)).parent.parts, stem(path)] for path in paths]
    if len(set(map(tuple, parts))) < len(set(map(os.path.abspath, paths))):
        parts = [list(PurePath(os.path.abspath(path)).parts) for path in paths]
    for end in (0, -1):
        while all(len(path) > 1 and path[end] == parts[0][end] for path in parts):
            parts = [path[:-1] if end else path[1:] for path in parts]
    times_used: Counter[str] = Counter()
    names = []
    for name in map("/".join, parts):
        times_used[name] += 1
        names.append(name if times_used[name] == 1 else f"{name} ({times_used[name]})")
    return names


def system_name(path: str) -> str:
    """Name one prediction by its file, or by its folders if it lies in a submission."""
    folders = PurePath(os.path.abspath(path)).parent.parts[-2:]
    is_in_submission = stem(path).endswith(".system") and len(folders) == 2 and len(folders[1]) <= 3
    return "/".join(folders) if is_in_submission else stem(path)
