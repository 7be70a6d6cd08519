"""Find the systems and runs in folders, and warn of every prediction that belongs to none."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostics, InputError
from ..files import Source, name_of
from ..files.folders import Folder
from . import caveats
from .layout import Folders, is_cupt, spellings, split_advice
from .tracks import DEFAULT_TRACK, Name, name_systems
from .tree import (
    Parts,
    Tree,
    TreeFile,
    and_above,
    is_archive,
    is_hidden,
    subfolders,
    walk,
    warn_if_broken_link,
    warn_of_archives,
)

_LANGUAGE_CODE = re.compile(r"[A-Za-z]{2}|[A-Z]{3}")

# For the folder of each run, the real paths of its predictions.
FilesByRun = Mapping[Parts, set[str]]


class Run(NamedTuple):
    """What a system predicted after one training. Its `name` is its path inside the system's."""

    system: str
    track: str
    path: str
    name: str = ""


class RunFolders(NamedTuple):
    """The folders in a run, among which are those of its languages."""

    run: Run
    folders: Folders
    is_readable: bool = True


class RunFinder:
    """Finds the folders that hold `<LANG>/<name>`, for one of `names`.

    `languages` are gold's, in lower case, if there is gold. `inputs` gathers the predictions and
    archives that are met, so that none of them is written over. `advice` names another `--split`,
    if a folder had nothing but the files of that split.
    """

    def __init__(
        self, names: Sequence[str], languages: Collection[str], diagnostics: Diagnostics
    ) -> None:
        self.inputs: list[Source] = []
        self.advice: str | None = None
        self._name = names[0]
        self._spellings = spellings(names)
        self._languages = languages
        self._diagnostics = diagnostics

    def submission(self, system: str, folder: Folder) -> list[RunFolders]:
        """The runs in one folder or zip, of which there must be at least one."""
        tree = walk(folder, self._diagnostics)
        runs = self._runs(tree)
        if not runs:
            other_split = split_advice(self._name, tree.folders.values())
            advice = other_split or "if it does, rename its predictions"
            message = (
                f"this submission has no file <LANG>/{self._name}; check the folder's level: it "
                f"must hold the languages' folders; {advice}"
            )
            raise InputError(folder.path, None, "empty-folder", message)
        return _with_folders(Name(system, DEFAULT_TRACK), runs, tree)

    def systems(self, parent: Folder) -> list[RunFolders]:
        """The runs of every system in a folder. A system with none gets one that is empty."""
        self._account_for(walk(parent, self._diagnostics, only_hidden=True), {})
        folders = subfolders(parent, self._diagnostics)
        visible = {name: folder for name, folder in folders.items() if not is_hidden(name)}
        runs = []
        for name, folder in name_systems(visible, self._diagnostics).items():
            try:
                runs += self._system(name, folder)
            except InputError as error:
                self._diagnostics.forgive(error, caveats.SUBMISSION_COUNTS_0)
                run = Run(name.system, name.track, folder.path)
                runs.append(RunFolders(run, {}, is_readable=False))
        return runs

    def _system(self, name: Name, folder: Folder) -> list[RunFolders]:
        tree = walk(folder, self._diagnostics)
        runs = self._runs(tree)
        if runs:
            self._warn_of_folders_beside(runs, tree)
            return _with_folders(name, runs, tree)
        effect = caveats.SUBMISSION_COUNTS_0
        if advice := split_advice(self._name, tree.folders.values()):
            self.advice = advice
            effect += f"; {advice}"
        self._warn_of_nothing(folder, effect)
        return [RunFolders(Run(name.system, name.track, folder.path), {})]

    def _runs(self, tree: Tree) -> list[Parts]:
        """Choose the runs in a tree, and warn of all that is not read."""
        in_visible_folders = [
            file for file in self._predictions(tree) if file.folder and not is_hidden(*file.folder)
        ]
        files_by_run: dict[Parts, set[str]] = {
            run: set() for run in self._run_folders(in_visible_folders)
        }
        for file in in_visible_folders:
            run = file.folder[:-1]
            if run in files_by_run:
                files_by_run[run].add(_real_path(file.source))
        if tree.errors and not files_by_run:
            raise tree.errors[0]
        self._account_for(tree, files_by_run)
        return _without_linked_copies(files_by_run)

    def _run_folders(self, predictions: Sequence[TreeFile]) -> list[Parts]:
        """The folders that hold languages with predictions, except those inside another such."""
        languages = [file.folder for file in predictions if self._is_language(file.folder[-1])]
        if not languages:  # Then any folder may be a language.
            languages = [file.folder for file in predictions]
        holders = {language[:-1] for language in languages}
        return [run for run in holders if holders.isdisjoint(and_above(run) - {run})]

    def _account_for(self, tree: Tree, files_by_run: FilesByRun) -> None:
        """Warn of each prediction outside the runs, and of all that we could not look into."""
        for file in tree.files():
            if is_archive(file.name) or is_cupt(file.name):
                self.inputs.append(file.source)
            if self._is_where_a_folder_counts(file, files_by_run):
                warn_if_broken_link(file.source, self._diagnostics)
        for error in tree.errors:
            self._diagnostics.forgive(error, "nothing in it is scored")
        warn_of_archives(tree, self._diagnostics)
        read = {path for paths in files_by_run.values() for path in paths}
        for file in self._predictions(tree):
            if _real_path(file.source) not in read:
                reason = self._why_unused(file, tree, files_by_run)
                message = f"this file is not used, since {reason}; move it, or remove it"
                self._diagnostics.warn(name_of(file.source), None, "unused-file", message)

    def _is_where_a_folder_counts(self, file: TreeFile, runs: Collection[Parts]) -> bool:
        """Whether a folder in the place of this file could be a system, a run or a language."""
        if is_hidden(*file.folder, file.name):
            return False
        if file.folder in runs:
            return self._is_language(file.name)
        return and_above(file.folder).isdisjoint(runs)

    def _why_unused(self, file: TreeFile, tree: Tree, runs: Collection[Parts]) -> str:
        if is_hidden(*file.folder):
            return "it is in a hidden folder"
        outer_runs = and_above(file.folder).intersection(runs)
        if outer_runs and file.folder and self._is_language(file.folder[-1]):
            outer_path = tree.folders[outer_runs.pop()].path
            return f"it lies inside {outer_path}, which has languages itself"
        return "it is not directly in the folder of a language of a submission"

    def _warn_of_folders_beside(self, runs: Sequence[Parts], tree: Tree) -> None:
        """Warn of what may be a crashed run: a folder beside the runs, or beside their wrapper."""
        wrappers = set.intersection(*(and_above(run) for run in runs)).difference(runs)
        with_predictions = set()
        for file in self._predictions(tree):
            with_predictions |= and_above(file.folder)
        for parts, folder in tree.folders.items():
            is_explained = parts in with_predictions or parts in tree.repeats or is_hidden(*parts)
            if parts[:-1] in wrappers and not is_explained:
                self._warn_of_nothing(folder, "this is not counted as a run")

    def _predictions(self, tree: Tree) -> list[TreeFile]:
        return [file for file in tree.files() if file.name in self._spellings]

    def _is_language(self, name: str) -> bool:
        if self._languages:
            return name.casefold() in self._languages
        return bool(_LANGUAGE_CODE.fullmatch(name))

    def _warn_of_nothing(self, folder: Folder, effect: str) -> None:
        message = f"no file <LANG>/{self._name} is found here, so {effect}"
        self._diagnostics.warn(folder.path, None, "nothing-found", message)


def _without_linked_copies(files_by_run: FilesByRun) -> list[Parts]:
    """The runs, except those that only have links to the files of other runs."""
    fullest_first = sorted(files_by_run, key=lambda run: (-len(files_by_run[run]), run))
    runs = []
    read: set[str] = set()
    for run in fullest_first:
        if not files_by_run[run].issubset(read):
            runs.append(run)
            read |= files_by_run[run]
    return sorted(runs)


def _with_folders(name: Name, runs: Sequence[Parts], tree: Tree) -> list[RunFolders]:
    inside: dict[Parts, dict[str, Folder]] = {run: {} for run in runs}
    for parts, folder in tree.folders.items():
        if parts and parts[:-1] in inside and not is_hidden(parts[-1]):
            inside[parts[:-1]][parts[-1]] = folder
    return [
        RunFolders(Run(name.system, name.track, tree.folders[run].path, "/".join(run)), inside[run])
        for run in runs
    ]


def _real_path(file: Source) -> str:
    return os.path.realpath(file) if isinstance(file, str) else name_of(file)
