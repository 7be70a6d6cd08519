"""A shared task's folders: which systems and languages there are, and where their files lie."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import AccessError, Diagnostics, InputError
from ..files import COMPRESSED_SUFFIXES

PREDICTION_FILES = ("test.system.cupt",)
REPORT_FILES = ("results.txt", "results.json")
DEFAULT_TRACK = "all"


class System(NamedTuple):
    name: str
    track: str


class Language(NamedTuple):
    """`files` has each system's submission, or where it should have been."""

    name: str
    files: dict[System, Path]
    gold: Path | None = None
    train: tuple[Path, ...] = ()


def find_reports(systems_folder: Path) -> list[Language]:
    systems = _find_systems(systems_folder)
    if not _languages_with(systems.values(), REPORT_FILES):
        raise _nothing_in(systems_folder, REPORT_FILES[0], "; to score predictions, give --gold")
    return [
        Language(name, _submissions(systems, name, REPORT_FILES))
        for name in _languages_with(systems.values(), REPORT_FILES + PREDICTION_FILES)
    ]


def find_predictions(
    systems_folder: Path, gold_folder: Path, diagnostics: Diagnostics
) -> list[Language]:
    systems = _find_systems(systems_folder)
    names = _languages_with([gold_folder], ["test.cupt"])
    if not names:
        message = "no file <LANG>/test.cupt is in this folder; is it the folder of gold files?"
        raise InputError(str(gold_folder), None, "empty-folder", message)
    submitted = _languages_with(systems.values(), PREDICTION_FILES)
    if not submitted:
        raise _nothing_in(
            systems_folder, PREDICTION_FILES[0], "; to rank reports, leave out --gold"
        )
    for name in submitted:
        if name not in names:
            message = (
                "there is no test.cupt here, so the predictions for this language are not used"
            )
            diagnostics.warn(str(gold_folder / name), None, "no-gold", message)
    languages = []
    for name in names:
        gold, *train = (
            _find_file(gold_folder / name, [file])
            for file in ("test.cupt", "train.cupt", "dev.cupt")
        )
        files = _submissions(systems, name, PREDICTION_FILES)
        languages.append(Language(name, files, gold, tuple(path for path in train if path)))
    for language in languages:
        if not language.train and any(other.train for other in languages):
            message = "there is no train.cupt here, so this language has no seen or variant scores"
            diagnostics.warn(str(gold_folder / language.name), None, "missing-train", message)
    return languages


def _find_systems(systems_folder: Path) -> dict[System, Path]:
    systems: dict[System, Path] = {}
    for folder in _subfolders(systems_folder):
        name, _, track = folder.name.rpartition(".")
        system = System(name, track) if name and track else System(folder.name, DEFAULT_TRACK)
        if systems.setdefault(system, folder) != folder:
            message = f"this names the same system and track as {systems[system]}; rename one"
            raise InputError(str(folder), None, "same-system", message)
    return systems


def _submissions(
    systems: dict[System, Path], language: str, names: tuple[str, ...]
) -> dict[System, Path]:
    return {
        system: _find_file(folder / language, names) or folder / language / names[0]
        for system, folder in systems.items()
    }


def _languages_with(folders: Iterable[Path], names: Iterable[str]) -> list[str]:
    languages = (language for folder in folders for language in _subfolders(folder))
    return sorted({language.name for language in languages if _find_file(language, names)})


def _find_file(folder: Path, names: Iterable[str]) -> Path | None:
    paths = (folder / (name + suffix) for name in names for suffix in ("", *COMPRESSED_SUFFIXES))
    return next((path for path in paths if os.path.lexists(path)), None)


def _subfolders(folder: Path) -> list[Path]:
    try:
        return sorted(
            (path for path in folder.iterdir() if path.is_dir() and not path.name.startswith(".")),
            key=str,
        )
    except OSError as error:
        message = f"cannot be read as a folder: {error.strerror}"
        raise AccessError(str(folder), None, "cannot-read", message) from None


def _nothing_in(folder: Path, file: str, advice: str) -> InputError:
    message = f"no file <system>.<track>/<LANG>/{file} is in this folder{advice}"
    return InputError(str(folder), None, "empty-folder", message)
