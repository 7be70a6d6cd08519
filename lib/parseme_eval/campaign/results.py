"""Score every run on one language. A run that has no result gets zeros, and a status."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..averaging import checks
from ..counts import Counts
from ..diagnostics import Diagnostics, InputError
from ..files import Source, name_of
from ..reports.saved import read_reports
from ..scoring.alignment import OTHER_TEXT
from ..scoring.diversity import Diversity, diversity
from ..scoring.results import GLOBAL_LINES, Line, Result, SavedReport, build_result
from ..scoring.scorer import Options, Scorer, SentenceResult
from ..scoring.training import SeenIndex
from ..signature import digest, hash_gold, hash_train
from .discovery import Language, all_unseen
from .runs import Run, forgive

SCORED, ABSENT, EMPTY, BROKEN = "scored", "missing", "empty", "broken"


class Submission(NamedTuple):
    """One run's result on one language. A saved report has no sentences and no diversity."""

    status: str
    report: SavedReport
    by_sentence: Sequence[Mapping[Line, Counts]] = ()
    diversity: Diversity | None = None

    @property
    def result(self) -> Result:
        """The counts, which only a saved report can lack."""
        assert self.report.result is not None
        return self.report.result


class LanguageResults(NamedTuple):
    """Every run's result on one language.

    `train_splits` names the files that count as seen. It is None if there are no seen scores.
    """

    name: str
    submissions: dict[Run, Submission]
    diagnostics: Diagnostics
    hashes: Mapping[str, str] = {}
    train_splits: Sequence[str] | None = None


class LanguageScorer:
    """Reads one language's gold and train data once, and scores any number of runs."""

    def __init__(self, language: Language, options: Options, strict: bool) -> None:
        assert language.gold is not None
        self.diagnostics = Diagnostics(strict=strict)
        self.train = None
        if language.train is not None:
            self.train = SeenIndex(list(language.train.values()), options.dialect, self.diagnostics)
        self._scorer = Scorer(self.train, options)
        self._golds = list(self._scorer.read_gold(language.gold, self.diagnostics))
        # In a task, a file with another text was put in the wrong folder.
        self._fatal = [OTHER_TEXT] if language.name else []

    def hashes(self) -> dict[str, str]:
        return {"gold": hash_gold(self._golds), "train": hash_train(self.train)}

    def sentences(self, source: Source | None) -> list[SentenceResult]:
        """Score a prediction. None stands for one with no MWE."""
        if source is None:
            return list(self._scorer.score_nothing(self._golds))
        own = Diagnostics(strict=self.diagnostics.strict, fatal=self._fatal)
        results = list(self._scorer.score(self._golds, source, own))
        self.diagnostics.merge(own)
        return results

    def submission(self, source: Source | None) -> Submission:
        results = self.sentences(source)
        report = SavedReport(name_of(source), None, self._scorer.total(results))
        return Submission(SCORED, report, [each.scores for each in results], diversity(results))


def score_language(
    language: Language, options: Options, strict: bool, forgiving: bool = False
) -> LanguageResults:
    """Score every run. If we are `forgiving`, one with an error counts 0 and gets a warning."""
    scorer = LanguageScorer(language, options, strict)
    submissions = _collect(
        language,
        scorer.submission,
        lambda _: scorer.submission(None),
        scorer.diagnostics,
        forgiving,
    )
    splits = None if language.train is None else list(language.train)
    return LanguageResults(language.name, submissions, scorer.diagnostics, scorer.hashes(), splits)


def read_languages(
    languages: Iterable[Language], diagnostics: Diagnostics
) -> list[LanguageResults]:
    """Read every run's saved reports, and check that they belong together."""
    load = partial(_read_report, diagnostics)
    table = {
        each.name: _collect(each, load, _zeros_from_reports, diagnostics, True)
        for each in languages
    }
    by_language = [_reports(each.values()) for each in table.values()]
    for reports in by_language:
        checks.warn_of_other_data(reports, diagnostics)
    runs = next(iter(table.values()))
    checks.check_together(
        [_reports(each[run] for each in table.values()) for run in runs], diagnostics
    )
    return [LanguageResults(name, each, diagnostics) for name, each in table.items()]


def hash_data(languages: Iterable[LanguageResults]) -> str:
    return digest([each.name, each.hashes] for each in languages)


def train_caveats(languages: Iterable[LanguageResults], lines: Iterable[Line]) -> list[str]:
    """What a table that shows these lines must say about languages without train data."""
    lacking = [each.name for each in languages if each.train_splits == []]
    if not (lacking and any(line.label for line in lines)):
        return []
    text = all_unseen(lacking)
    return [f"{text[0].upper()}{text[1:]}."]


def _reports(submissions: Iterable[Submission]) -> list[SavedReport]:
    return [each.report for each in submissions if each.status == SCORED]


def _collect(
    language: Language,
    load: Callable[[Source], Submission],
    make_zeros: Callable[[list[Result]], Submission],
    diagnostics: Diagnostics,
    forgiving: bool,
) -> dict[Run, Submission]:
    submissions, failed = {}, {}
    for run, source in language.files.items():
        if source is None:  # Skipping a language is allowed, and no fault.
            failed[run] = BROKEN if run in language.unreadable else ABSENT
            continue
        try:
            submissions[run] = load(source)
        except InputError as error:
            if not forgiving:
                raise
            failed[run] = EMPTY if error.kind == "empty-file" else BROKEN
            forgive(error, "this submission counts 0", diagnostics)
    if failed:
        zeros = make_zeros(
            [each.report.result for each in submissions.values() if each.report.result]
        )
        submissions.update({run: zeros._replace(status=status) for run, status in failed.items()})
    return {run: submissions[run] for run in language.files}


def _read_report(diagnostics: Diagnostics, source: Source) -> Submission:
    own = Diagnostics(strict=diagnostics.strict)
    report, *others = read_reports(source, own)
    if others:
        message = "a second report starts here; keep only the report of this language in the file"
        raise InputError(report.file, others[0].line, "several-reports", message)
    if report.result is None:
        raise InputError(report.file, report.line, "empty-file", "the report has no results")
    if any(line not in report.result.lines for line in GLOBAL_LINES):
        raise InputError(report.file, report.line, "cut-report", "the report lacks a global score")
    diagnostics.merge(own)
    return Submission(SCORED, report)


def _zeros_from_reports(others: list[Result]) -> Submission:
    """The scores of an empty prediction, from the gold counts in other systems' reports."""
    scores = {
        line: Counts(gold=counts.gold)
        for result in others
        for line, counts in result.scores.items()
        if counts.gold or not line.is_category
    }
    label = next((result.label for result in others if result.label), None)
    return Submission(
        ABSENT, SavedReport("", None, build_result(scores, label) if others else None)
    )
