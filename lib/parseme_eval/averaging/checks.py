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
    labelled = [
        (each, each.result.label)
        for each in reports
        if each.result and each.result.label is not None
    ]
    if not labelled:
        return
    first, first_label = labelled[0]
    for report, label in labelled:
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

    def warn(report: SavedReport, data: str, fault: str) -> None:
        message = f"this report has {fault}; score every system with the same {data} data"
        diagnostics.warn(report.file, report.line, "other-gold", message)

    sizes = [(each, each.result.scores[GLOBAL_MWE].gold) for each in reports if each.result]
    if len({size for _, size in sizes}) > 1:
        first, first_size = sizes[0]
        for report, size in sizes:
            if size != first_size:
                warn(report, "gold", f"{size} gold MWEs, but {first.file} has {first_size}")
        return
    for data in ("gold", "train"):
        for report, first in _disagreeing(reports, data):
            warn(report, data, f"another {data} hash in its signature than {first.file}")


def _warn_of_repeated_language(reports: Sequence[SavedReport], diagnostics: Diagnostics) -> None:
    """Warn if two of one run's reports seem to be of the same language."""
    first_by_hash: dict[str, SavedReport] = {}
    first_by_counts: dict[Hashable, SavedReport] = {}
    for report in reports:
        if not report.result:
            continue
        gold_hash = report.settings.get("gold")
        same_hash = first_by_hash.setdefault(gold_hash, report) if gold_hash else report
        same_counts = first_by_counts.setdefault(frozenset(report.result.scores.items()), report)
        if same_hash is not report:
            twin, evidence = same_hash, "gold hash"
        elif gold_hash and "gold" in same_counts.settings:
            continue  # Their hashes differ, so equal counts are a coincidence.
        else:
            twin, evidence = same_counts, "counts"
        # A file that is given twice has a warning of its own.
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
    if not known:
        return []
    first, *others = known
    return [(each, first) for each in others if each.settings[setting] != first.settings[setting]]


def _count_train_lines(result: Result) -> int:
    return sum(line.label is not None for line in result.scores)
