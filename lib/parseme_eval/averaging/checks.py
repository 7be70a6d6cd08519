"""Checks that saved reports belong together, before they are averaged or ranked."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..diagnostics import Diagnostics, InputError, quote
from ..scoring.results import GLOBAL_MWE, Result, SavedReport


def check_together(
    by_run: Sequence[Sequence[SavedReport]], diagnostics: Diagnostics, any_labels: bool = False
) -> None:
    """Check reports that are averaged or ranked together. Each run has one per language."""
    reports = [report for run in by_run for report in run]
    if not any_labels:
        _refuse_mixed_labels(reports)
    _warn_of_missing_train(reports, diagnostics)
    _warn_of_mixed_corrections(reports, diagnostics)
    for run in by_run:
        _warn_of_repeated_language(run, diagnostics)


def _refuse_mixed_labels(reports: Sequence[SavedReport]) -> None:
    labels = [(report, report.result.label) for report in reports if report.result]
    labelled = [(report, label) for report, label in labels if label is not None]
    for report, label in labelled:
        first, first_label = labelled[0]
        if label != first_label:
            message = (
                f"this report's train label is {quote(label)}, but that of {first.file} is "
                f"{quote(first_label)}; score every language with the same kind of train data "
                "and the same --label"
            )
            raise InputError(report.file, report.line, "mixed-labels", message)


def _warn_of_missing_train(reports: Sequence[SavedReport], diagnostics: Diagnostics) -> None:
    sizes = [(report, _count_train_lines(report.result)) for report in reports if report.result]
    if not sizes:
        return
    fullest, most = max(sizes, key=lambda pair: pair[1])
    for report, size in sizes:
        if size < most:
            message = (
                f"this report lacks seen or variant scores that {fullest.file} has, so it is left "
                "out of those means; score every language with --train"
            )
            diagnostics.warn(report.file, report.line, "missing-train", message)


def _warn_of_mixed_corrections(reports: Sequence[SavedReport], diagnostics: Diagnostics) -> None:
    for report, first in _disagreeing(reports, "corrected"):
        message = (
            f"this report has corrected:{report.settings['corrected']}, but {first.file} has "
            f"corrected:{first.settings['corrected']}; score all with --corrected, or none"
        )
        diagnostics.warn(report.file, report.line, "mixed-corrections", message)


def warn_of_other_data(reports: Sequence[SavedReport], diagnostics: Diagnostics) -> None:
    """Warn if several systems' reports of one language come from different gold or train data."""
    sizes = [(each, each.result.scores[GLOBAL_MWE].gold) for each in reports if each.result]
    faults = [
        (report, "gold", f"{size} gold MWEs, but {sizes[0][0].file} has {sizes[0][1]}")
        for report, size in sizes
        if size != sizes[0][1]
    ]
    faults = faults or [
        (report, data, f"another {data} hash in its signature than {first.file}")
        for data in ("gold", "train")
        for report, first in _disagreeing(reports, data)
    ]
    for report, data, fault in faults:
        message = f"this report has {fault}; score every system with the same {data} data"
        diagnostics.warn(report.file, report.line, "other-gold", message)


def _warn_of_repeated_language(reports: Sequence[SavedReport], diagnostics: Diagnostics) -> None:
    """Warn if two of one run's reports seem to be of the same language."""
    by_gold: dict[str, SavedReport] = {}
    by_counts: dict[Hashable, SavedReport] = {}
    for report in reports:
        if not report.result:
            continue
        gold = report.settings.get("gold")
        twin, evidence = by_gold.setdefault(gold, report) if gold else report, "gold hash"
        equal = by_counts.setdefault(frozenset(report.result.scores.items()), report)
        if twin is report and not (gold and "gold" in equal.settings):
            twin, evidence = equal, "counts"
        if (twin.file, twin.line) != (report.file, report.line):
            message = (
                f"this report has the same {evidence} as {twin.file}:{twin.line}, so one language "
                "seems to count twice; give each language's own report"
            )
            diagnostics.warn(report.file, report.line, "same-language", message)


def _disagreeing(
    reports: Sequence[SavedReport], setting: str
) -> list[tuple[SavedReport, SavedReport]]:
    """Each report whose setting differs from that of the first report, paired with the first."""
    known = [each for each in reports if each.settings.get(setting, "none") != "none"]
    return [
        (each, known[0]) for each in known if each.settings[setting] != known[0].settings[setting]
    ]


def _count_train_lines(result: Result) -> int:
    return sum(line.label is not None for line in result.scores)
