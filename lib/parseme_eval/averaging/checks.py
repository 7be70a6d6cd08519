"""Check that saved reports measure the same things, before they are averaged or ranked."""

from __future__ import annotations

from collections.abc import Sequence

from ..diagnostics import Diagnostics, InputError, quote
from ..scoring.results import Result, SavedReport


def refuse_mixed_labels(reports: Sequence[SavedReport]) -> None:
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


def warn_of_missing_train(reports: Sequence[SavedReport], diagnostics: Diagnostics) -> None:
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


def _count_train_lines(result: Result) -> int:
    return sum(line.label is not None for line in result.scores)
