"""Find the languages of a shared task, each with its gold, train and predicted files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostics, InputError, UsageError, quote
from ..files import Source, is_folder, name_of
from ..files.folders import Folder, open_folder
from ..names import language_title
from .runs import Run, RunFinder, Upload, is_cupt, spellings
from .tree import is_archive, is_hidden, warn_of_rival

TRAIN_SPLITS = ("train", "dev")
REPORT_FILES = ("results.txt", "results.json")

Folders = Mapping[str, Folder]


class Language(NamedTuple):
    """The files of one language. A run has None if it lacks the language or is `unreadable`.

    `train` has the train files by split. It is None if the task has no train data at all.
    """

    name: str
    files: Mapping[Run, Source | None]
    unreadable: frozenset[Run] = frozenset()
    gold: Source | None = None
    train: Mapping[str, Source] | None = None


def all_unseen(languages: Iterable[str]) -> str:
    """The caveat for languages that have no train data."""
    names = ", ".join(map(language_title, languages))
    return f"there is no train data for {names}, so all MWEs there count as unseen"


class Task:
    """One split of a task. `inputs` gathers the files that are met, so that none is written over.

    With `blind_gold`, a language's blind file serves where it has no gold file.
    """

    def __init__(
        self,
        gold: Source | None,
        split: str,
        only: Sequence[str],
        diagnostics: Diagnostics,
        blind_gold: bool = False,
    ) -> None:
        self.inputs: list[Source] = []
        self._prediction, self._blind_file = f"{split}.system.cupt", f"{split}.blind.cupt"
        self._gold_names = [f"{split}.cupt", *[self._blind_file] * blind_gold]
        self._only = only
        self._diagnostics = diagnostics
        self._gold = self._gold_folders(_open(gold)) if gold else {}
        self._gold_languages = _languages_in([self._gold], self._gold_names)
        others = [] if blind_gold else [each for each in TRAIN_SPLITS if each != split]
        self._train_splits = [
            each for each in others if _languages_in([self._gold], [f"{each}.cupt"])
        ]

    def submissions(
        self, paths: Mapping[str, Source], blind: bool = False, one_run: bool = True
    ) -> list[Language]:
        """The languages of some submissions, which are given by the names of their systems."""
        names = [self._blind_file if blind else self._prediction]
        finder, uploads = self._finder(names), []
        for system, path in paths.items():
            runs = finder.submission(system, _open(path))
            if one_run and len(runs) > 1:
                raise UsageError(
                    f"{path} holds {len(runs)} runs; name one of them, or give the folder above it "
                    'to the command "rank", which averages and tests runs'
                )
            uploads += runs
        self.inputs += finder.inputs
        return self._languages(uploads, names)

    def systems(self, path: Source) -> list[Language]:
        """The languages of all the systems in a folder. Without gold, the files are reports."""
        names: Sequence[str] = [self._prediction] if self._gold else REPORT_FILES
        finder = self._finder(names)
        uploads = finder.systems(_open(path))
        self.inputs += finder.inputs
        is_any_broken = self._gold and any(folders is None for _, folders in uploads)
        if not (is_any_broken or _languages_in(_folders(uploads), names)):
            advice = "rank reports, leave out" if self._gold else "score predictions, give"
            message = f"no file <system>.<track>/<LANG>/{names[0]} is here; to {advice} --gold"
            raise InputError(name_of(path), None, "empty-folder", message)
        return self._languages(uploads, names)

    def _finder(self, names: Sequence[str]) -> RunFinder:
        return RunFinder(names, set(map(str.casefold, self._gold_languages)), self._diagnostics)

    def _gold_folders(self, top: Folder) -> Folders:
        holders = [top, *top.read().folders.values()] if is_archive(top.path) else [top]
        listings = [
            {name: each for name, each in holder.read().folders.items() if not is_hidden(name)}
            for holder in holders
        ]
        found = [each for each in listings if _languages_in([each], self._gold_names)]
        if not found or (len(found) > 1 and found[0] is not listings[0]):
            message = (
                f"no file <LANG>/{self._gold_names[0]} is here; is it the folder of gold files?"
            )
            raise InputError(top.path, None, "empty-folder", message)
        for folder in found[0].values():
            self.inputs += [file for name, file in folder.read().files if is_cupt(name)]
        return found[0]

    def _languages(self, uploads: Sequence[Upload], names: Sequence[str]) -> list[Language]:
        # A language whose predictions were never scored into reports is still one of the task's.
        evidence = [*names, self._prediction] if names is REPORT_FILES else names
        known = self._gold_languages or _languages_in(_folders(uploads), evidence)
        wanted = {name.casefold(): name for name in self._only or known}
        if unknown := wanted.keys() - map(str.casefold, known):
            name = quote(wanted[min(unknown)])
            raise UsageError(f"--only names {name}, but the languages are {' '.join(known)}")
        for folders in () if self._only else _folders(uploads):
            for name, folder in folders.items():
                for file in () if name.casefold() in wanted else _files(folder, names):
                    message = f"this is not scored, since gold has no {name}/{self._gold_names[0]}"
                    self._diagnostics.warn(name_of(file), None, "no-gold", message)
        languages = [
            self._language(name, uploads, names) for name in known if name.casefold() in wanted
        ]
        if lacking := [each.name for each in languages if each.train == {}]:
            message = f"{all_unseen(lacking)}; to leave a language out, name the others with --only"
            place = os.path.dirname(self._gold[lacking[0]].path)
            self._diagnostics.warn(place, None, "missing-train", message)
        return languages

    def _language(self, name: str, uploads: Sequence[Upload], names: Sequence[str]) -> Language:
        files = {run: self._file(folders or {}, name, names) for run, folders in uploads}
        for run, folders in uploads:
            for empty in () if files[run] else _folders_of(folders or {}, name):
                message = f"no file {names[0]} is found here, so this language counts as missing"
                self._diagnostics.warn(empty.path, None, "nothing-found", message)
        unreadable = frozenset(run for run, folders in uploads if folders is None)
        gold = None
        for file_name in self._gold_names:
            gold = gold or self._file(self._gold, name, [file_name])
        return Language(name, files, unreadable, gold, self._train(name))

    def _train(self, language: str) -> dict[str, Source] | None:
        if not self._train_splits:
            return None
        files = {
            each: self._file(self._gold, language, [f"{each}.cupt"]) for each in self._train_splits
        }
        train = {split: file for split, file in files.items() if file}
        if "train" in self._train_splits and list(train) == ["dev"]:
            message = (
                "this language has no train.cupt, unlike others, so only dev.cupt counts as seen"
            )
            self._diagnostics.warn(self._gold[language].path, None, "missing-train", message)
        return train

    def _file(self, folders: Folders, language: str, names: Sequence[str]) -> Source | None:
        found = [file for each in _folders_of(folders, language) for file in _files(each, names)]
        self.inputs += found
        for other in found[1:]:
            warn_of_rival(name_of(other), name_of(found[0]), self._diagnostics)
        return found[0] if found else None


def _open(path: Source) -> Folder:
    if not isinstance(path, str) or (os.path.isfile(path) and not is_folder(path)):
        raise UsageError(
            f"{name_of(path)} is not a folder or a zip; give files alone, or folders alone"
        )
    return open_folder(path)


def _folders(uploads: Iterable[Upload]) -> list[Folders]:
    return [folders for _, folders in uploads if folders]


def _languages_in(listings: Iterable[Folders], names: Sequence[str]) -> list[str]:
    """The sorted names of the folders with such a file. Of `EN` and `en`, the first is kept."""
    found = {name for folders in listings for name in folders if _files(folders[name], names)}
    return sorted({name.casefold(): name for name in sorted(found, reverse=True)}.values())


def _folders_of(folders: Folders, language: str) -> list[Folder]:
    names = [name for name in folders if name.casefold() == language.casefold()]
    return [folders[name] for name in sorted(names, key=lambda name: name != language)]


def _files(folder: Folder, names: Sequence[str]) -> list[Source]:
    return [file for each in spellings(names) for name, file in folder.read().files if name == each]
