"""Find the gold and the train files of a task's languages."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ..diagnostics import Diagnostics, InputError, UsageError
from ..files import Source
from ..files.folders import Folder
from . import caveats
from .layout import (
    DEV,
    TRAIN,
    TRAIN_AND_DEV,
    Folders,
    files_named,
    is_cupt,
    languages_with,
    one_file,
    split_advice,
)
from .tree import is_archive, is_hidden, warn_if_broken_link


class GoldFolder:
    """The folder or zip that has `<LANG>/<split>.cupt`.

    If it is only needed to align with, a language's blind file will do, and train data is ignored.
    `train_names` replace the usual train files of each language. `inputs` has those files and
    every .cupt file, so that none is written over.
    """

    def __init__(
        self,
        top: Folder,
        split: str,
        train_names: Sequence[str],
        is_only_to_align_with: bool,
        diagnostics: Diagnostics,
    ) -> None:
        self.file_name = f"{split}.cupt"
        self._names = [self.file_name]
        if is_only_to_align_with:
            self._names.append(f"{split}.blind.cupt")
        self._diagnostics = diagnostics

        holder = self._holder_of_languages(top)
        self.path = holder.path
        self._folders = _visible_folders(holder)
        self.languages = languages_with(self._names, [self._folders])
        self.inputs: list[Source] = []
        for folder in self._folders.values():
            self.inputs += [file for name, file in folder.read().files if is_cupt(name)]
            self.inputs += files_named(train_names, folder)
        for name, file in holder.read().files:
            if not is_hidden(name):
                warn_if_broken_link(file, diagnostics)

        for name in train_names:
            self._refuse_if_unknown(name)
        self._is_train_chosen = bool(train_names)
        self._train_names = (
            [] if is_only_to_align_with else list(train_names or self._usual_train())
        )

    def gold(self, language: str) -> Source | None:
        for name in self._names:
            if file := one_file([name], language, self._folders, self._diagnostics):
                return file
        return None

    def train(self, language: str) -> dict[str, Source] | None:
        """A language's train files by name, or None if the task has no train data at all."""
        if not self._train_names:
            return None
        files = self._files(language, self._train_names)
        if TRAIN_AND_DEV in files and not self._is_train_chosen:  # It stands for the other two.
            both = files.pop(TRAIN_AND_DEV)
            files = files if TRAIN in files else {TRAIN_AND_DEV: both}
        lacking = [name for name in self._train_names if name not in (*files, DEV)]
        # Of the usual files, either train or train-dev will do.
        if files and lacking and (self._is_train_chosen or list(files) == [DEV]):
            message = caveats.only_some_train([language], lacking, files)
            self._diagnostics.warn(self._folders[language].path, None, "missing-train", message)
        return files

    def _usual_train(self) -> list[str]:
        """The names of the train and dev files that some language has, apart from gold itself."""
        names = [name for name in (TRAIN, DEV) if name != self.file_name]
        if self.file_name not in (TRAIN, DEV, TRAIN_AND_DEV):  # Or it would hold gold.
            names.append(TRAIN_AND_DEV)
        return [name for name in names if languages_with([name], [self._folders])]

    def _refuse_if_unknown(self, train_name: str) -> None:
        advice = (
            "with a folder as --gold, --train takes the name of a file in each language's folder, "
            f"such as {TRAIN}"
        )
        if os.path.dirname(train_name):
            raise UsageError(f"{advice}, and not a path")
        if not languages_with([train_name], [self._folders]):
            message = f"no file <LANG>/{train_name} is here; {advice}"
            raise InputError(self.path, None, "empty-folder", message)

    def _files(self, language: str, names: list[str]) -> dict[str, Source]:
        found = {
            name: one_file([name], language, self._folders, self._diagnostics) for name in names
        }
        return {name: file for name, file in found.items() if file}

    def _holder_of_languages(self, top: Folder) -> Folder:
        """The top folder or, in a zip, the one folder that wraps the languages."""
        if self._has_languages(top):
            return top
        wrappers = list(top.read().folders.values()) if is_archive(top.path) else []
        holders = [wrapper for wrapper in wrappers if self._has_languages(wrapper)]
        if len(holders) == 1:
            return holders[0]
        below = [folder for each in (top, *wrappers) for folder in _visible_folders(each).values()]
        advice = split_advice(self.file_name, below) or "is it the folder of gold files?"
        message = f"no file <LANG>/{self.file_name} is here; {advice}"
        raise InputError(top.path, None, "empty-folder", message)

    def _has_languages(self, folder: Folder) -> bool:
        return bool(languages_with(self._names, [_visible_folders(folder)]))


def _visible_folders(parent: Folder) -> Folders:
    return {name: each for name, each in parent.read().folders.items() if not is_hidden(name)}
