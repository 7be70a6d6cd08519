"""Where a shared task's files lie: its languages, systems and runs. Every command asks here."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostics, InputError
from ..files import COMPRESSED_SUFFIXES, Source, name_of
from ..files.folders import Folder, Listing, open_folder

TRAIN_SPLITS = ("train", "dev")
REPORT_FILES = ("results.txt", "results.json")
DEFAULT_TRACK = "all"
DEEPEST_RUN = 2  # A run's folder, inside the one that wraps a zip.

_ARCHIVE = re.compile(r"(?i)\.(zip|tar|tgz|tbz2?|txz|rar|7z|tar\.\w+)$")


class Run(NamedTuple):
    """One submission. A system has several if it was trained several times."""

    system: str
    track: str
    path: str


class Upload(NamedTuple):
    """`folder` holds the run's languages. It is None if it cannot be read."""

    run: Run
    folder: Folder | None


class Language(NamedTuple):
    """`files` has None for each run without this language, which may be an `unreadable` one."""

    name: str
    files: dict[Run, Source | None]
    unreadable: set[Run]
    gold: Source | None = None
    train: tuple[Source, ...] = ()


class Finder:
    """`inputs` gathers the files that it comes across, none of which may be written over."""

    def __init__(self, split: str, diagnostics: Diagnostics) -> None:
        self.split = split
        self.prediction = f"{split}.system.cupt"
        self.inputs: list[Source] = []
        self._diagnostics = diagnostics

    def gold_folder(self, path: str, names: Sequence[str]) -> Folder:
        found = _holders(open_folder(path), names, 1 if _ARCHIVE.search(path) else 0)
        if len(found) != 1:
            message = (
                f"no file <LANG>/{names[0]} is in this folder; is it the folder of gold files?"
            )
            raise InputError(path, None, "empty-folder", message)
        return found[0]

    def submission(self, path: str, names: Sequence[str]) -> list[Upload]:
        """Its runs, of which there is at least one."""
        uploads = self._runs("", DEFAULT_TRACK, open_folder(path), names)
        if not uploads:
            message = f"no file <LANG>/{names[0]} is in this submission; name the files so"
            raise InputError(path, None, "empty-folder", message)
        return uploads

    def systems(self, path: str, names: Sequence[str]) -> list[Upload]:
        """The runs of every system. One that cannot be read, or has nothing, is warned of."""
        uploads = []
        for (system, track), folder in self._system_folders(open_folder(path)).items():
            whole = Run(system, track, folder.path)
            try:
                found = self._runs(system, track, folder, names)
            except InputError as error:
                forgive(error, self._diagnostics)
                found = [Upload(whole, None)]
            if not found:
                self._warn_of_nothing(folder, f"<LANG>/{names[0]}", "this system counts 0")
            uploads += found or [Upload(whole, Folder(folder.path, _nothing))]
        return uploads

    def language(self, name: str, uploads: Sequence[Upload], names: Sequence[str]) -> Language:
        language = Language(name, {}, {run for run, folder in uploads if folder is None})
        for run, folder in uploads:
            language.files[run] = file = self.file(folder, name, names) if folder else None
            for empty in _language_folders(folder, name) if folder and not file else ():
                self._warn_of_nothing(empty, names[0], "this language counts as missing")
        return language

    def with_gold(self, language: Language, gold: Folder) -> Language:
        splits = [self.split, *(split for split in TRAIN_SPLITS if split != self.split)]
        file, *train = (self.file(gold, language.name, [f"{split}.cupt"]) for split in splits)
        with_train = languages_in(gold, ["train.cupt"])
        if with_train and language.name not in with_train:
            effect = "only dev.cupt counts as seen" if any(train) else "it has no seen scores"
            message = f"this language has no train.cupt, where others have one, so {effect}"
            self._diagnostics.warn(_place(gold, language.name), None, "missing-train", message)
        return language._replace(gold=file, train=tuple(filter(None, train)))

    def warn_of_no_gold(self, gold: Folder, language: str) -> None:
        message = f"there is no {self.split}.cupt here, so this language's predictions are not used"
        self._diagnostics.warn(_place(gold, language), None, "no-gold", message)

    def file(self, folder: Folder, language: str, names: Sequence[str]) -> Source | None:
        folders = _language_folders(folder, language)
        candidates = [file for each in folders for file in _files(each, names)]
        self.inputs += candidates
        for other in candidates[1:]:
            self._warn_of_rival(name_of(other), name_of(candidates[0]))
        return candidates[0] if candidates else None

    def _system_folders(self, parent: Folder) -> dict[tuple[str, str], Folder]:
        folders, files = parent.read()
        folders = dict(folders)
        for name, file in files:
            if name.lower().endswith(".zip") and isinstance(file, str):
                self.inputs.append(file)
                if (kept := folders.setdefault(name[:-4], open_folder(file))).path != file:
                    self._warn_of_rival(file, kept.path)
            elif _ARCHIVE.search(name):
                message = "this archive is not read, so it is not ranked; unpack it, or make a zip"
                self._diagnostics.warn(name_of(file), None, "not-a-zip", message)
        systems: dict[tuple[str, str], Folder] = {}
        for name, folder in sorted(folders.items()):
            if (first := systems.setdefault(_system_and_track(name), folder)) is not folder:
                message = f"this names the same system and track as {first.path}; rename one"
                raise InputError(folder.path, None, "same-system", message)
        return systems

    def _runs(self, system: str, track: str, folder: Folder, names: Sequence[str]) -> list[Upload]:
        runs = _holders(folder, names, DEEPEST_RUN)
        languages = {name for run in runs for name in languages_in(run, names)}
        for failed in _failed_runs(folder, runs, languages):
            self._warn_of_nothing(failed, f"<LANG>/{names[0]}", "this is not counted as a run")
        return [Upload(Run(system, track, run.path), run) for run in runs]

    def _warn_of_nothing(self, folder: Folder, wanted: str, effect: str) -> None:
        message = f"no file {wanted} is found here, so {effect}"
        self._diagnostics.warn(folder.path, None, "nothing-found", message)

    def _warn_of_rival(self, ignored: str, read: str) -> None:
        message = f"this is not read, since {read} stands for the same thing; remove one"
        self._diagnostics.warn(ignored, None, "two-candidates", message)


def forgive(error: InputError, diagnostics: Diagnostics) -> None:
    """One bad submission must not stop the ranking of the others."""
    message = f"{error.message}; this submission counts 0"
    diagnostics.warn(error.file, error.line, error.kind, message)


def languages_in(folder: Folder, names: Sequence[str]) -> list[str]:
    return distinct(name for name, each in folder.read().folders.items() if _files(each, names))


def distinct(languages: Iterable[str]) -> list[str]:
    """Sorted, with one spelling of each: capitals, if any folder has them."""
    return sorted({name.casefold(): name for name in sorted(languages, reverse=True)}.values())


def _system_and_track(name: str) -> tuple[str, str]:
    system, _, track = name.rpartition(".")
    return (system, track) if system and track and not track[0].isdigit() else (name, DEFAULT_TRACK)


def _holders(folder: Folder, names: Sequence[str], depth: int) -> list[Folder]:
    """The folder if it has languages, or else those that do, down to `depth` levels below it."""
    if languages_in(folder, names):
        return [folder]
    below = folder.read().folders.values() if depth else ()
    return [found for each in below for found in _holders(each, names, depth - 1)]


def _failed_runs(folder: Folder, runs: Sequence[Folder], languages: set[str]) -> list[Folder]:
    """Folders beside the runs that are empty, or have a language's folder without its file."""
    children = list(folder.read().folders.values())
    if not runs or folder in runs:
        return []
    if len(children) == 1:
        return _failed_runs(children[0], runs, languages)
    return [
        child
        for child in children
        if child not in runs
        and (not any(child.read()) or any(_language_folders(child, name) for name in languages))
    ]


def _language_folders(folder: Folder, language: str) -> list[Folder]:
    folders = folder.read().folders
    names = [name for name in folders if name.casefold() == language.casefold()]
    return [folders[name] for name in sorted(names, key=lambda name: name != language)]


def _files(folder: Folder, names: Sequence[str]) -> list[Source]:
    wanted = [name + suffix for name in names for suffix in ("", *COMPRESSED_SUFFIXES)]
    return [file for each in wanted for name, file in folder.read().files if name == each]


def _place(gold: Folder, language: str) -> str:
    return os.path.join(gold.path, language)


def _nothing() -> Listing:
    return Listing({}, [])
