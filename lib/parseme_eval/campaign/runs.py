"""Find the systems and runs in folders, and warn of every prediction that belongs to none."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostics, InputError
from ..files import COMPRESSED_SUFFIXES, Source, name_of
from ..files.folders import Folder
from .tree import Parts, Tree, is_archive, is_hidden, subfolders, walk, warn_of_archives

DEFAULT_TRACK = "all"

_LANGUAGE_CODE = re.compile(r"[A-Za-z]{2}|[A-Z]{3}")


class Run(NamedTuple):
    """One submission. A system has several if it was trained several times."""

    system: str
    track: str
    path: str


class Upload(NamedTuple):
    """A run and the folders in it, by name. They are None if the run cannot be read."""

    run: Run
    folders: dict[str, Folder] | None


def spellings(names: Sequence[str]) -> list[str]:
    """The names that these files may have, plain or compressed, in order of preference."""
    return [name + suffix for name in names for suffix in ("", *COMPRESSED_SUFFIXES)]


def is_cupt(name: str) -> bool:
    return name.endswith(tuple(spellings([".cupt"])))


def forgive(error: InputError, effect: str, diagnostics: Diagnostics) -> None:
    """Turn an error into a warning, since one bad submission must not stop the others."""
    if diagnostics.strict:
        raise error
    diagnostics.warn(error.file, error.line, error.kind, f"{error.message}; {effect}")


class RunFinder:
    """Finds the folders that hold `<LANG>/<name>`, for one of `names`.

    `languages` are gold's, in lower case, if there is gold. `inputs` gathers the predictions and
    archives that are met, so that none of them is written over.
    """

    def __init__(
        self, names: Sequence[str], languages: Collection[str], diagnostics: Diagnostics
    ) -> None:
        self.inputs: list[Source] = []
        self._name = names[0]
        self._names = spellings(names)
        self._languages = languages
        self._diagnostics = diagnostics

    def submission(self, system: str, folder: Folder) -> list[Upload]:
        """The runs in one folder or zip, of which there must be at least one."""
        tree = walk(folder, self._diagnostics)
        if not (runs := self._runs(tree)):
            message = f"this submission has no file <LANG>/{self._name}; rename its predictions"
            raise InputError(folder.path, None, "empty-folder", message)
        return _uploads(system, DEFAULT_TRACK, tree, runs)

    def systems(self, parent: Folder) -> list[Upload]:
        """The runs of every system in a folder. A system with none gets one that is empty."""
        self._account_for(walk(parent, self._diagnostics, only_hidden=True), {})
        first_paths: dict[tuple[str, str], str] = {}
        uploads = []
        for name, folder in subfolders(parent, self._diagnostics).items():
            if is_hidden(name):
                continue
            system, track = _system_and_track(name)
            if (first := first_paths.setdefault((system, track), folder.path)) != folder.path:
                message = f"this names the same system and track as {first}; rename one"
                raise InputError(folder.path, None, "same-system", message)
            try:
                uploads += self._system(system, track, folder)
            except InputError as error:
                forgive(error, "this submission counts 0", self._diagnostics)
                uploads.append(Upload(Run(system, track, folder.path), None))
        return uploads

    def _system(self, system: str, track: str, folder: Folder) -> list[Upload]:
        tree = walk(folder, self._diagnostics)
        if not (runs := self._runs(tree)):
            self._warn_of_nothing(folder, "this system counts 0")
            return [Upload(Run(system, track, folder.path), {})]
        # A folder beside the runs, or beside one that wraps them all, may be a run that crashed.
        parents = set.intersection(*(_and_above([run]) for run in runs)).difference(runs)
        used = _and_above(dict(self._found(tree)))
        for parts, each in tree.folders.items():
            is_known = parts in used or parts in tree.repeats or is_hidden(*parts)
            if parts[:-1] in parents and not is_known:
                self._warn_of_nothing(each, "this is not counted as a run")
        return _uploads(system, track, tree, runs)

    def _runs(self, tree: Tree) -> list[Parts]:
        """Choose the runs in a tree, and warn of all that is not read."""
        found = [each for each in self._found(tree) if each[0] and not is_hidden(*each[0])]
        # A file in a language's folder marks a run. Failing that, any folder may be a language.
        marks = [parts for parts, _ in found if self._is_language(parts[-1])]
        holders = {parts[:-1] for parts in marks or dict(found)}
        outermost = [run for run in holders if holders & _and_above([run]) == {run}]
        files: dict[Parts, set[str]] = {run: set() for run in outermost}
        for parts, file in found:
            files.get(parts[:-1], set()).add(_real_path(file))
        if tree.errors and not files:
            raise tree.errors[0]
        self._account_for(tree, files)
        runs, read = [], set[str]()
        for run in sorted(files, key=lambda run: (-len(files[run]), run)):
            if not files[run] <= read:  # Otherwise it only has links to the files of other runs.
                runs.append(run)
                read |= files[run]
        return sorted(runs)

    def _account_for(self, tree: Tree, files_by_run: Mapping[Parts, set[str]]) -> None:
        """Warn of each file outside the runs, and of all that we could not look into."""
        self.inputs += [file for _, name, file in tree.files() if is_archive(name) or is_cupt(name)]
        for error in tree.errors:
            forgive(error, "nothing in it is scored", self._diagnostics)
        warn_of_archives(tree, self._diagnostics)
        read = set[str]().union(*files_by_run.values())
        for parts, file in self._found(tree):
            if _real_path(file) in read:
                continue
            reason = "it is not directly in the folder of a language of a submission"
            outer = [each for each in _and_above([parts]) if each in files_by_run]
            if is_hidden(*parts):
                reason = "it is in a hidden folder"
            elif outer and parts and self._is_language(parts[-1]):
                reason = f"it lies inside {tree.folders[outer[0]].path}, which has languages itself"
            message = f"this file is not used, since {reason}; move it, or remove it"
            self._diagnostics.warn(name_of(file), None, "unused-file", message)

    def _found(self, tree: Tree) -> list[tuple[Parts, Source]]:
        return [(parts, file) for parts, name, file in tree.files() if name in self._names]

    def _is_language(self, name: str) -> bool:
        if self._languages:
            return name.casefold() in self._languages
        return bool(_LANGUAGE_CODE.fullmatch(name))

    def _warn_of_nothing(self, folder: Folder, effect: str) -> None:
        message = f"no file <LANG>/{self._name} is found here, so {effect}"
        self._diagnostics.warn(folder.path, None, "nothing-found", message)


def _uploads(system: str, track: str, tree: Tree, runs: Sequence[Parts]) -> list[Upload]:
    inside: dict[Parts, dict[str, Folder]] = {run: {} for run in runs}
    for parts, folder in tree.folders.items():
        if parts and parts[:-1] in inside and not is_hidden(parts[-1]):
            inside[parts[:-1]][parts[-1]] = folder
    return [Upload(Run(system, track, tree.folders[run].path), inside[run]) for run in runs]


def _system_and_track(name: str) -> tuple[str, str]:
    system, _, track = name.rpartition(".")
    return (system, track) if system and track and not track[0].isdigit() else (name, DEFAULT_TRACK)


def _and_above(folders: Collection[Parts]) -> set[Parts]:
    """The folders, and all those that they lie in."""
    return {parts[:depth] for parts in folders for depth in range(len(parts) + 1)}


def _real_path(file: Source) -> str:
    return os.path.realpath(file) if isinstance(file, str) else name_of(file)
