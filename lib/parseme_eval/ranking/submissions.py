"""The results of every system on one language. A system that has none gets zeros, and a mark."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..averaging.checks import warn_of_other_data
from ..comparison.estimates import count_by_sentence
from ..counts import Counts
from ..diagnostics import WARNING, Diagnostics, InputError, as_finding
from ..scoring.alignment import OTHER_TEXT
from ..scoring.results import GLOBAL_LINES, GLOBAL_MWE, Result, SavedReport, build_result
from ..scoring.scorer import Options, Scorer, SentenceResult
from ..signature import hash_gold, hash_train
from .folders import Language, System

SCORED, MISSING, EMPTY, BROKEN = "scored", "missing", "empty", "broken"

ReportReader = Callable[[Path, Diagnostics], list[SavedReport]]


class Submission(NamedTuple):
    """`by_sentence` has the global MWE-based counts, where there were sentences to score."""

    status: str
    report: SavedReport
    by_sentence: list[Counts] | None = None


class LanguageResults(NamedTuple):
    name: str
    submissions: dict[System, Submission]
    diagnostics: Diagnostics
    data_hashes: dict[str, str] | None = None


def score_language(language: Language, options: Options, strict: bool) -> LanguageResults:
    assert language.gold is not None
    diagnostics = Diagnostics(strict=strict)
    scorer = Scorer.trained_on(language.train, options, diagnostics)
    golds = list(scorer.read_gold(language.gold, diagnostics))
    hashes = {"gold": hash_gold(golds), "train": hash_train(scorer.train)}

    def submission(file: str, sentences: list[SentenceResult]) -> Submission:
        by_sentence = count_by_sentence(sentences, [GLOBAL_MWE])[GLOBAL_MWE]
        return Submission(SCORED, SavedReport(file, None, scorer.total(sentences)), by_sentence)

    def score(path: Path, own: Diagnostics) -> Submission:
        return submission(str(path), list(scorer.score(golds, path, own)))

    def zeros(_: list[Result]) -> Submission:
        return submission("", list(scorer.score_nothing(golds)))

    return _collect(language, score, zeros, diagnostics)._replace(data_hashes=hashes)


def read_language(language: Language, read: ReportReader, strict: bool) -> LanguageResults:
    results = _collect(
        language, partial(_read_report, read), _zeros_from_reports, Diagnostics(strict=strict)
    )
    reports = [each.report for each in results.submissions.values() if each.status == SCORED]
    warn_of_other_data(reports, results.diagnostics)
    return results


def _collect(
    language: Language,
    load: Callable[[Path, Diagnostics], Submission],
    make_zeros: Callable[[list[Result]], Submission],
    diagnostics: Diagnostics,
) -> LanguageResults:
    submissions, failed = {}, {}
    for system, path in language.files.items():
        if not path.parent.is_dir():
            failed[system] = MISSING  # Skipping a language is allowed, and no fault.
            continue
        own = Diagnostics(strict=diagnostics.strict, fatal=[OTHER_TEXT])
        try:
            submissions[system] = load(path, own)
        except InputError as error:
            if diagnostics.strict:
                raise
            failed[system] = _status_after(error, path)
            message = f"{error.message}; this submission counts 0"
            diagnostics.record(as_finding(error)._replace(message=message, severity=WARNING))
        else:
            diagnostics.merge(own)
    if failed:
        zeros = make_zeros(
            [each.report.result for each in submissions.values() if each.report.result]
        )
        for system, status in failed.items():
            submissions[system] = zeros._replace(status=status)
    return LanguageResults(language.name, submissions, diagnostics)


def _status_after(error: InputError, path: Path) -> str:
    if not os.path.lexists(path):
        return MISSING
    return EMPTY if error.kind == "empty-file" else BROKEN


def _read_report(read: ReportReader, path: Path, diagnostics: Diagnostics) -> Submission:
    report, *others = read(path, diagnostics)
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
