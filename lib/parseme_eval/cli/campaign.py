"""From a command's arguments to the languages that it works on, each with its files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import partial

from ..diagnostics import InputError, quote
from ..files import Source, name_of
from ..files.folders import Folder
from ..ranking.layout import REPORT_FILES, Finder, Language, Upload, distinct, languages_in
from ..ranking.submissions import LanguageResults, score_language
from ..scoring.scorer import Options
from ..signature import digest
from .invocation import Invocation
from .options import DEFAULT_SPLIT, is_folder
from .parallel import map_in_order


class Campaign:
    def __init__(self, call: Invocation) -> None:
        self._call = call
        self._finder = Finder(call.arguments.split or DEFAULT_SPLIT, call.diagnostics)
        self._predictions = [self._finder.prediction]
        self._gold_file = f"{self._finder.split}.cupt"

    def reports(self, systems: Source) -> list[Language]:
        path = self._path(systems)
        uploads = self._finder.systems(path, [*REPORT_FILES, *self._predictions])
        if not _languages_of(uploads, REPORT_FILES):
            raise _nothing_in(path, REPORT_FILES[0], "to score predictions, give --gold")
        names = self._chosen(_languages_of(uploads, [*REPORT_FILES, *self._predictions]))
        return self._protected(self._finder.language(name, uploads, REPORT_FILES) for name in names)

    def predictions(self, systems: Source) -> list[Language]:
        path = self._path(systems)
        uploads = self._finder.systems(path, self._predictions)
        gold = self._gold_folder([self._gold_file])
        if all(folder for _, folder in uploads) and not _languages_of(uploads, self._predictions):
            raise _nothing_in(path, self._finder.prediction, "to rank reports, leave out --gold")
        return self._with_gold(uploads, gold)

    def one_submission(self, submission: Source) -> list[Language]:
        gold = self._gold_folder([self._gold_file])
        uploads = self._finder.submission(self._path(submission), self._predictions)
        if len(uploads) > 1:
            self._call.parser.error(
                f"{submission} holds {len(uploads)} runs; name one, or give the folder above it to "
                f'"{self._call.parser.prog} rank" for their mean'
            )
        return self._with_gold(uploads, gold)

    def to_validate(self, submission: Source, are_blind: bool) -> list[Language]:
        """Their gold, if any, may be a blind file."""
        blind_file = f"{self._finder.split}.blind.cupt"
        names = [blind_file] if are_blind else self._predictions
        uploads = self._finder.submission(self._path(submission), names)
        if not self._call.arguments.gold:
            chosen = self._chosen(_languages_of(uploads, names))
            return [self._finder.language(name, uploads, names) for name in chosen]
        gold = self._gold_folder([self._gold_file, blind_file])
        return [
            self._finder.language(name, uploads, names)._replace(
                gold=self._finder.file(gold, name, [self._gold_file])
                or self._finder.file(gold, name, [blind_file])
            )
            for name in self._gold_languages(gold, [self._gold_file, blind_file], uploads)
        ]

    def _path(self, folder: Source) -> str:
        if not isinstance(folder, str) or (os.path.isfile(folder) and not is_folder(folder)):
            self._call.parser.error(
                f"{name_of(folder)} is no folder or zip; give files alone, or folders alone"
            )
        return folder

    def _gold_folder(self, names: Sequence[str]) -> Folder:
        return self._finder.gold_folder(self._path(self._call.arguments.gold), names)

    def _with_gold(self, uploads: Sequence[Upload], gold: Folder) -> list[Language]:
        return self._protected(
            self._finder.with_gold(self._finder.language(name, uploads, self._predictions), gold)
            for name in self._gold_languages(gold, [self._gold_file], uploads)
        )

    def _gold_languages(
        self, gold: Folder, names: Sequence[str], uploads: Sequence[Upload]
    ) -> list[str]:
        languages = self._chosen(languages_in(gold, names))
        if not self._call.arguments.only:
            known = {name.casefold() for name in languages}
            for name in _languages_of(uploads, self._predictions):
                if name.casefold() not in known:
                    self._finder.warn_of_no_gold(gold, name)
        return languages

    def _chosen(self, languages: list[str]) -> list[str]:
        wanted = {name.casefold(): name for name in self._call.arguments.only or languages}
        if unknown := wanted.keys() - map(str.casefold, languages):
            name, known = quote(wanted[min(unknown)]), " ".join(languages)
            self._call.parser.error(f"--only names {name}, but the languages are {known}")
        return [name for name in languages if name.casefold() in wanted]

    def _protected(self, found: Iterable[Language]) -> list[Language]:
        languages = list(found)
        self._call.protect(self._finder.inputs)
        return languages


def score_languages(
    call: Invocation, languages: list[Language], options: Options, jobs: int, forgiving: bool
) -> list[LanguageResults]:
    strict = call.arguments.strict
    score = partial(score_language, options=options, strict=strict, forgiving=forgiving)
    results = map_in_order(score, languages, jobs, "languages")
    for language in results:
        call.diagnostics.merge(language.diagnostics)
    return results


def hash_data(languages: Iterable[LanguageResults]) -> str:
    return digest([each.name, each.data_hashes] for each in languages)


def _languages_of(uploads: Iterable[Upload], names: Sequence[str]) -> list[str]:
    return distinct(name for _, folder in uploads if folder for name in languages_in(folder, names))


def _nothing_in(path: str, file: str, advice: str) -> InputError:
    message = f"no file <system>.<track>/<LANG>/{file} is in this folder; {advice}"
    return InputError(path, None, "empty-folder", message)
