"""The results of every run on one language. A run that has none gets zeros, and a mark."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..averaging.checks import warn_of_other_data
from ..counts import Counts
from ..diagnostics import Diagnostics, InputError
from ..files import Source, name_of
from ..reports.saved import read_reports
from ..scoring.alignment import OTHER_TEXT
from ..scoring.results import GLOBAL_LINES, GLOBAL_MWE, Result, SavedReport, build_result
from ..scoring.scorer import Options, Scorer, SentenceResult
from ..signature import GoldHash, hash_train
from .layout import Language, Run, forgive

SCORED, MISSING, EMPTY, BROKEN = "scored", "missing", "empty", "broken"


class Submission(NamedTuple):
    """`by_sentence` has the global MWE-based counts, where there were sentences to score."""

    status: str
    report: SavedReport
    by_sentence: list[Counts] | None = None


class LanguageResults(NamedTuple):
    name: str
    submissions: dict[Run, Submission]
    diagnostics: Diagnostics
    data_hashes: dict[str, str] | None = None


def score_language(
    language: Language, options: Options, strict: bool, forgiving: bool
) -> LanguageResults:
    """If `forgiving`, an error in a prediction makes it count 0, and is only warned of."""
    assert language.gold is not None
    diagnostics = Diagnostics(strict=strict)
    scorer = Scorer.trained_on(language.train, options, diagnostics)
    gold_hash = GoldHash()
    golds = list(gold_hash.watch(scorer.read_gold(language.gold, diagnostics)))

    def submission(file: str, results: Iterable[SentenceResult]) -> Submission:
        results = list(results)
        scores, nothing = [each.scores for each in results], Counts()
        report = SavedReport(file, None, scorer.total(results))
        return Submission(SCORED, report, [each.get(GLOBAL_MWE, nothing) for each in scores])

    submissions = _collect(
        language,
        lambda source, own: submission(name_of(source), scorer.score(golds, source, own)),
        lambda _: submission("", scorer.score_nothing(golds)),
        diagnostics,
        forgiving,
    )
    hashes = {"gold": str(gold_hash), "train": hash_train(scorer.train)}
    return LanguageResults(language.name, submissions, diagnostics, hashes)


def read_language(language: Language, diagnostics: Diagnostics) -> LanguageResults:
    submissions = _collect(language, _read_report, _zeros_from_reports, diagnostics, forgiving=True)
    warn_of_other_data(scored_reports(submissions.values()), diagnostics)
    return LanguageResults(language.name, submissions, diagnostics)


def scored_reports(submissions: Iterable[Submission]) -> list[SavedReport]:
    return [each.report for each in submissions if each.status == SCORED]


def _collect(
    language: Language,
    load: Callable[[Source, Diagnostics], Submission],
    make_zeros: Callable[[list[Result]], Submission],
    diagnostics: Diagnostics,
    forgiving: bool,
) -> dict[Run, Submission]:
    submissions, failed = {}, {}
    for run, source in language.files.items():
        if source is None:  # Skipping a language is allowed, and no fault.
            failed[run] = BROKEN if run in language.unreadable else MISSING
            continue
        own = Diagnostics(strict=diagnostics.strict, fatal=[OTHER_TEXT])
        try:
            submissions[run] = load(source, own)
        except InputError as error:
            if diagnostics.strict or not forgiving:
                raise
            failed[run] = EMPTY if error.kind == "empty-file" else BROKEN
            forgive(error, diagnostics)
        else:
            diagnostics.merge(own)
    if failed:
        zeros = make_zeros(
            [each.report.result for each in submissions.values() if each.report.result]
        )
        submissions.update({run: zeros._replace(status=status) for run, status in failed.items()})
    return submissions


def _read_report(source: Source, diagnostics: Diagnostics) -> Submission:
    report, *others = read_reports(source, diagnostics)
    if others:
        message = "a second report starts here, but this file must hold one language's"
        raise InputError(report.file, others[0].line, "several-reports", message)
    if report.result is None:
        raise InputError(report.file, report.line, "empty-file", "the report has no results")
    if any(line not in report.result.lines for line in GLOBAL_LINES):
        raise InputError(report.file, report.line, "cut-report", "the report lacks a global score")
    return Submission(SCORED, report)


def _zeros_from_reports(others: list[Result]) -> Submission:
    """What an empty prediction would score, going by the gold counts in other systems' reports."""
    scores = {
        line: Counts(gold=counts.gold)
        for result in others
        for line, counts in result.scores.items()
        if counts.gold or not line.is_category
    }
    label = next((result.label for result in others if result.label), None)
    return Submission(
        MISSING, SavedReport("", None, build_result(scores, label) if others else None)
    )
