"""Find the languages of a shared task, each with its gold, train and predicted files."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostics, InputError, UsageError, quote
from ..files import Source, is_folder, name_of
from ..files.folders import Folder, open_folder
from . import caveats
from .gold import GoldFolder
from .layout import files_named, folders_of, languages_with, one_file
from .runs import Run, RunFinder, RunFolders

REPORT_FILES = ("results.txt", "results.json")


class Language(NamedTuple):
    """The files of one language. A run has None if it lacks the language or is `unreadable`.

    `train` has the train files by name. It is None if the task has no train data at all.
    """

    name: str
    files: Mapping[Run, Source | None]
    unreadable: frozenset[Run] = frozenset()
    gold: Source | None = None
    train: Mapping[str, Source] | None = None


class Task:
    """One split of a task. `inputs` gathers the files that are met, so that none is written over.

    With `blind_gold`, a language's blind file serves where it has no gold file.
    """

    def __init__(
        self,
        gold: Source | None,
        split: str,
        only: Sequence[str],
        train_names: Sequence[str],
        diagnostics: Diagnostics,
        blind_gold: bool = False,
    ) -> None:
        self.inputs: list[Source] = []
        self._prediction = f"{split}.system.cupt"
        self._blind_file = f"{split}.blind.cupt"
        self._only = only
        self._diagnostics = diagnostics
        self._gold = None
        if gold:
            self._gold = GoldFolder(_open(gold), split, train_names, blind_gold, diagnostics)
            self.inputs += self._gold.inputs

    def submissions(
        self, paths: Mapping[str, Source], blind: bool = False, one_run: bool = True
    ) -> list[Language]:
        """The languages of some submissions, which are given by the names of their systems."""
        names = [self._blind_file if blind else self._prediction]
        finder = self._finder(names)
        runs = []
        for system, path in paths.items():
            its_runs = finder.submission(system, _open(path))
            if one_run and len(its_runs) > 1:
                raise UsageError(
                    f"{path} holds {len(its_runs)} runs or systems; name one of them, or use the "
                    f'command "rank": give it {path} if they are different systems, and the folder '
                    "above it if they are runs of one system"
                )
            runs += its_runs
        self.inputs += finder.inputs
        return self._languages(runs, names, signs=names)

    def systems(self, path: Source) -> list[Language]:
        """The languages of all the systems in a folder. Without gold, the files are reports."""
        names = [self._prediction] if self._gold else list(REPORT_FILES)
        finder = self._finder(names)
        runs = finder.systems(_open(path))
        self.inputs += finder.inputs
        has_broken_system = not all(each.is_readable for each in runs)
        if not (_languages_of(runs, names) or (self._gold and has_broken_system)):
            if self._gold:
                advice = finder.advice or "to rank reports, leave out --gold"
            else:
                advice = "to score predictions, give --gold"
            message = (
                f"no file <system>.<track>/<LANG>/{names[0]} is here; check the folder's level: it "
                f"must hold the systems' folders; {advice}"
            )
            raise InputError(name_of(path), None, "empty-folder", message)
        # A language whose predictions were never scored into reports is still one of the task's.
        return self._languages(runs, names, signs=[*names, self._prediction])

    def _finder(self, names: Sequence[str]) -> RunFinder:
        languages = self._gold.languages if self._gold else []
        return RunFinder(names, {name.casefold() for name in languages}, self._diagnostics)

    def _languages(
        self, runs: Sequence[RunFolders], names: Sequence[str], signs: Sequence[str]
    ) -> list[Language]:
        """Gather the files with these `names`, for each of gold's languages.

        Without gold, a language is any folder that has a file with one of the names in `signs`.
        """
        if not self._gold:
            submitted = _languages_of(runs, signs)
            return [self._language(name, runs, names) for name in self._chosen(submitted)]
        chosen = self._chosen(self._gold.languages)
        if not self._only:
            self._warn_of_other_languages(self._gold, runs, names)
        languages = [self._language(name, runs, names) for name in chosen]
        if lacking := [each.name for each in languages if each.train == {}]:
            message = (
                f"{caveats.all_unseen(lacking)}; to leave a language out, name the others with "
                "--only"
            )
            self._diagnostics.warn(self._gold.path, None, "missing-train", message)
        return languages

    def _chosen(self, known: list[str]) -> list[str]:
        """The languages that `--only` keeps."""
        if not self._only:
            return known
        known_in_any_case = {name.casefold() for name in known}
        for name in self._only:
            if name.casefold() not in known_in_any_case:
                message = f"--only names {quote(name)}, but the languages are {' '.join(known)}"
                raise UsageError(message)
        wanted = {name.casefold() for name in self._only}
        return [name for name in known if name.casefold() in wanted]

    def _warn_of_other_languages(
        self, gold: GoldFolder, runs: Sequence[RunFolders], names: Sequence[str]
    ) -> None:
        known = {name.casefold() for name in gold.languages}
        for each in runs:
            for language, folder in each.folders.items():
                if language.casefold() in known:
                    continue
                for file in files_named(names, folder):
                    message = (
                        f"this is not scored, since gold has no {language}/{gold.file_name}; the "
                        "folder that holds a prediction must be named for its language"
                    )
                    self._diagnostics.warn(name_of(file), None, "no-gold", message)

    def _language(self, name: str, runs: Sequence[RunFolders], names: Sequence[str]) -> Language:
        files = {each.run: self._file_of(each, name, names) for each in runs}
        unreadable = frozenset(each.run for each in runs if not each.is_readable)
        if not self._gold:
            return Language(name, files, unreadable)
        return Language(name, files, unreadable, self._gold.gold(name), self._gold.train(name))

    def _file_of(self, run: RunFolders, language: str, names: Sequence[str]) -> Source | None:
        file = one_file(names, language, run.folders, self._diagnostics)
        for folder in folders_of(language, run.folders):
            self.inputs += files_named(names, folder)
            if file is None:
                message = f"no file {names[0]} is found here, so this language counts as missing"
                self._diagnostics.warn(folder.path, None, "nothing-found", message)
        return file


def gaps_in(languages: Sequence[Language]) -> dict[Run, caveats.Gap]:
    """The languages that each run lacks, for the runs that lack any."""
    gaps = {}
    for run in languages[0].files:
        lacking = [each.name for each in languages if each.files[run] is None]
        if lacking:
            gaps[run] = caveats.Gap(run.system, tuple(lacking))
    return gaps


def _open(path: Source) -> Folder:
    if not isinstance(path, str) or (os.path.isfile(path) and not is_folder(path)):
        message = f"{name_of(path)} is not a folder or a zip; give files alone, or folders alone"
        raise UsageError(message)
    return open_folder(path)


def _languages_of(runs: Sequence[RunFolders], names: Sequence[str]) -> list[str]:
    return languages_with(names, [each.folders for each in runs])
