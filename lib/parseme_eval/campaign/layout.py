"""Look up files in folders that are laid out as `<LANG>/<name>`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ..diagnostics import Diagnostics, listed
from ..files import COMPRESSED_SUFFIXES, Source, name_of
from ..files.folders import Folder
from .tree import warn_of_rival

TRAIN, DEV, TRAIN_AND_DEV = "train.cupt", "dev.cupt", "train-dev.cupt"

Folders = Mapping[str, Folder]  # By name.


def spellings(names: Sequence[str]) -> list[str]:
    """The names that these files may have, plain or compressed, in order of preference."""
    return [name + suffix for name in names for suffix in ("", *COMPRESSED_SUFFIXES)]


def is_cupt(name: str) -> bool:
    return name.endswith(tuple(spellings([".cupt"])))


def files_named(names: Sequence[str], folder: Folder) -> list[Source]:
    """The files of a folder that have one of these names, in order of preference."""
    files = folder.read().files
    return [file for wanted in spellings(names) for name, file in files if name == wanted]


def folders_of(language: str, folders: Folders) -> list[Folder]:
    """The folders of a language, in any letter case. The exact spelling comes first."""
    names = [name for name in folders if name.casefold() == language.casefold()]
    names.sort(key=lambda name: name != language)
    return [folders[name] for name in names]


def one_file(
    names: Sequence[str], language: str, folders: Folders, diagnostics: Diagnostics
) -> Source | None:
    """A language's file with one of these names. If there are several, warn of the others."""
    found = [file for each in folders_of(language, folders) for file in files_named(names, each)]
    for other in found[1:]:
        warn_of_rival(name_of(other), name_of(found[0]), diagnostics)
    return found[0] if found else None


def languages_with(names: Sequence[str], listings: Iterable[Folders]) -> list[str]:
    """The sorted names of the folders with such a file. Of `EN` and `en`, the first is kept."""
    found: set[str] = set()
    for folders in listings:
        found.update(name for name, folder in folders.items() if files_named(names, folder))
    first_spellings: dict[str, str] = {}
    for name in sorted(found):
        first_spellings.setdefault(name.casefold(), name)
    return list(first_spellings.values())


def split_advice(wanted: str, folders: Iterable[Folder]) -> str | None:
    """Name the `--split` to give, if the folders have a file like `wanted` for another split."""
    wanted_split, _, ending = wanted.partition(".")
    endings = spellings([ending])
    splits = set()
    for folder in folders:
        for name, _ in folder.read().files:
            split, _, its_ending = name.partition(".")
            if its_ending in endings and split not in ("", "train", "train-dev", wanted_split):
                splits.add(split)
    if not splits:
        return None
    names = sorted(splits)
    files = listed([f"{split}.{ending}" for split in names], most=3)
    return f"there is {files}: if that is the split that you mean, give --split {names[0]}"
