"""Every run's result in one language. A run that has no result gets zeros, and a status."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostics, InputError
from ..files import Source
from ..scoring.diversity import Diversity
from ..scoring.results import MWE, Line, Result, SavedReport
from ..signature import digest
from ..significance.series import SentenceCounts
from . import caveats
from .discovery import Language
from .runs import Run

SCORED, ABSENT, EMPTY, BROKEN = "scored", "missing", "empty", "broken"


class RunResult(NamedTuple):
    """One run's result in one language.

    `by_sentence` and `diversity` are worked out only for the commands that use them.
    """

    status: str
    report: SavedReport
    by_sentence: Mapping[Line, SentenceCounts] = {}
    diversity: Diversity | None = None

    @property
    def result(self) -> Result:
        """The counts, which only a saved report can lack."""
        assert self.report.result is not None
        return self.report.result


class LanguageResults(NamedTuple):
    """Every run's result in one language.

    `train_names` names the files that count as seen, and is None if there are no seen scores.
    Saved reports have no hashes, no train names and no number of sentences.
    """

    name: str
    runs: dict[Run, RunResult]
    diagnostics: Diagnostics
    hashes: Mapping[str, str] = {}
    train_names: Sequence[str] | None = None
    sentences: int = 0


def load_runs(
    language: Language,
    load: Callable[[Source], RunResult],
    make_zeros: Callable[[list[Result]], RunResult],
    diagnostics: Diagnostics,
    forgiving: bool,
) -> dict[Run, RunResult]:
    """Load each run's file. If we are `forgiving`, one with an error counts 0 and gets a warning.

    `make_zeros` gives the result of an empty prediction. It is handed the results that were loaded.
    """
    results: dict[Run, RunResult] = {}
    failures: dict[Run, str] = {}
    for run, source in language.files.items():
        if source is None:  # Skipping a language is allowed, and no fault.
            failures[run] = BROKEN if run in language.unreadable else ABSENT
            continue
        try:
            results[run] = load(source)
        except InputError as error:
            if not forgiving:
                raise
            failures[run] = EMPTY if error.kind == "empty-file" else BROKEN
            diagnostics.forgive(error, caveats.SUBMISSION_COUNTS_0)
    if failures:
        zeros = make_zeros([each.result for each in results.values()])
        for run, status in failures.items():
            results[run] = zeros._replace(status=status)
    return {run: results[run] for run in language.files}


def hash_data(languages: Iterable[LanguageResults]) -> str:
    return digest([each.name, each.hashes] for each in languages)


def count_gold_mwes(languages: Iterable[LanguageResults], line: Line) -> int:
    """The number of gold MWEs on which the scores of a line rest."""
    mwe_line = line._replace(unit=MWE)
    total = 0
    for language in languages:
        results = [run.report.result for run in language.runs.values() if run.report.result]
        counts = [each.lines[mwe_line].gold for each in results if mwe_line in each.lines]
        total += max(counts, default=0)  # A saved report may lack the line.
    return total


def train_files(languages: Iterable[LanguageResults]) -> caveats.TrainFiles:
    return {language.name: language.train_names for language in languages}
