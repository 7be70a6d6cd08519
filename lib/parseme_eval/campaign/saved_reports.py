"""Read every run's saved reports, and check that they belong together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..averaging import checks
from ..counts import Counts
from ..diagnostics import Diagnostics, InputError
from ..files import Source
from ..reports.saved import read_reports
from ..scoring.results import GLOBAL_LINES, Result, SavedReport, build_result
from .discovery import Language
from .results import ABSENT, SCORED, LanguageResults, RunResult, load_runs


def read_languages(found: Sequence[Language], diagnostics: Diagnostics) -> list[LanguageResults]:
    languages = []
    for language in found:
        runs = load_runs(language, _read_report, _zeros_from_reports, diagnostics, forgiving=True)
        languages.append(LanguageResults(language.name, runs, diagnostics))
    by_run = [_reports(each.runs[run] for each in languages) for run in languages[0].runs]
    checks.check_together(by_run, diagnostics)
    for each in languages:
        checks.refuse_other_data(_reports(each.runs.values()))
    return languages


def _reports(results: Iterable[RunResult]) -> list[SavedReport]:
    return [each.report for each in results if each.status == SCORED]


def _read_report(source: Source) -> RunResult:
    report, *others = read_reports(source)
    if others:
        message = "a second report starts here; keep only the report of this language in the file"
        raise InputError(report.file, others[0].line, "several-reports", message)
    if report.result is None:
        raise InputError(report.file, report.line, "empty-file", "the report has no results")
    if any(line not in report.result.lines for line in GLOBAL_LINES):
        raise InputError(report.file, report.line, "cut-report", "the report lacks a global score")
    return RunResult(SCORED, report)


def _zeros_from_reports(others: list[Result]) -> RunResult:
    """The scores of an empty prediction, from the gold counts in other systems' reports."""
    if not others:
        return RunResult(ABSENT, SavedReport("", None, None))
    scores = {}
    for result in others:
        for line, counts in result.scores.items():
            if counts.gold or not line.is_category:
                scores[line] = Counts(gold=counts.gold)
    label = next((result.label for result in others if result.label), None)
    return RunResult(ABSENT, SavedReport("", None, build_result(scores, label)))
