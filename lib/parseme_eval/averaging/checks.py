"""Checks that saved reports belong together, before they are averaged or ranked."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..diagnostics import Diagnostics, InputError, quote
from ..reports.text import line_title
from ..scoring.results import Line, Result, SavedReport


def check_together(
    by_run: Sequence[Sequence[SavedReport]], diagnostics: Diagnostics, any_labels: bool = False
) -> None:
    """Check reports that are averaged or ranked together. Each run has one per language."""
    reports = [report for run in by_run for report in run]
    if not any_labels:
        _refuse_mixed_labels(reports)
    _refuse_mixed_corrections(reports)
    _refuse_cut_reports(reports)
    _warn_of_missing_train(reports, diagnostics)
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
    labels = [(report, report.result.label) for report in reports if report.result]
    with_train = next((report for report, label in labels if label is not None), None)
    for report, label in labels:
        if with_train and label is None:
            message = (
                f"this report lacks the seen and variant scores that {with_train.file} has, so it "
                "is left out of those means; score every language with --train"
            )
            diagnostics.warn(report.file, report.line, "missing-train", message)


def _refuse_mixed_corrections(reports: Sequence[SavedReport]) -> None:
    if pair := _disagreeing(reports, "corrected"):
        report, first = pair
        message = (
            f"this report has corrected:{report.settings['corrected']}, but {first.file} has "
            f"corrected:{first.settings['corrected']}; score all with --corrected, or none"
        )
        raise InputError(report.file, report.line, "mixed-corrections", message)


def _refuse_cut_reports(reports: Sequence[SavedReport]) -> None:
    """Refuse a report that lacks a score which another has. It would drop out of that mean."""
    results = [(report, report.result) for report in reports if report.result]
    holders = {line: report for report, result in results for line in result.scores}
    for report, result in results:
        for line, holder in holders.items():
            if line not in result.lines and not _may_lack(result, line):
                message = (
                    f"this report lacks the line {quote(line_title(line))}, which {holder.file} "
                    "has; if it was cut short, give the whole report"
                )
                raise InputError(report.file, report.line, "cut-report", message)


def _may_lack(result: Result, line: Line) -> bool:
    """Whether a report can be whole without this line."""
    if line.is_category:
        return True
    needs_other_train_data = line.label not in (None, result.label)
    has_bare_heading = line.block in result.blocks and result.label is None
    return (needs_other_train_data and not has_bare_heading) or result.omits_for_lack_of_gold(line)


def refuse_other_data(reports: Sequence[SavedReport]) -> None:
    """Refuse several systems' reports of one language if their gold or train data differs."""

    def refusal(report: SavedReport, fault: str) -> InputError:
        message = f"this report has {fault}; score every system with the same gold and train data"
        return InputError(report.file, report.line, "other-gold", message)

    results = [(report, report.result) for report in reports if report.result]
    for line in dict.fromkeys(line for _, result in results for line in result.scores):
        known = [(report, _gold_count(result, line)) for report, result in results]
        (first, expected), *others = [
            (report, count) for report, count in known if count is not None
        ]
        for report, count in others:
            if count != expected:
                subject = f"the gold count {count} in {quote(line_title(line))}"
                raise refusal(report, f"{subject}, but {first.file} has {expected}")
    for data in ("gold", "train"):
        if pair := _disagreeing(reports, data):
            report, first = pair
            raise refusal(report, f"another {data} hash in its signature than {first.file}")


def _gold_count(result: Result, line: Line) -> int | None:
    """The gold count of a line, if the report tells it. A category that it omits has no MWE."""
    if line in result.lines:
        return result.lines[line].gold
    has_other_categories = any(each.is_category and each.unit == line.unit for each in result.lines)
    return 0 if line.is_category and has_other_categories else None


def _warn_of_repeated_language(reports: Sequence[SavedReport], diagnostics: Diagnostics) -> None:
    """Warn if two of one run's reports seem to be of the same language."""
    first_by_hash: dict[str, SavedReport] = {}
    first_by_counts: dict[Hashable, SavedReport] = {}
    for report in reports:
        if not report.result:
            continue
        gold_hash = report.settings.get("gold")
        same_hash = first_by_hash.setdefault(gold_hash, report) if gold_hash else report
        same_counts = first_by_counts.setdefault(_telling_counts(report.result), report)
        if same_hash is not report:
            twin, evidence = same_hash, "gold hash"
        elif gold_hash and "gold" in same_counts.settings:
            continue  # Their hashes differ, so equal counts are a coincidence.
        else:
            twin, evidence = same_counts, "gold counts"
        if twin is not report:
            message = (
                f"this report has the same {evidence} as {twin.file}:{twin.line}, so one language "
                "seems to count twice; give each language's own report"
            )
            diagnostics.warn(report.file, report.line, "same-language", message)


def _telling_counts(result: Result) -> Hashable:
    """The counts that tell a report's language: those that no prediction or train data changes.

    A single such count is no evidence, as many languages have 500 MWEs. A report with fewer than
    two is told by all its counts, the predicted ones too.
    """
    gold_counts = {
        line: counts.gold
        for line, counts in result.scores.items()
        if counts.gold and line.label is None  # A wrong category adds lines with no gold MWE.
    }
    telling = gold_counts if len(gold_counts) > 1 else result.scores
    return frozenset(telling.items())


def _disagreeing(
    reports: Sequence[SavedReport], setting: str
) -> tuple[SavedReport, SavedReport] | None:
    """A report whose setting differs from that of the first report, paired with the first."""
    known = [each for each in reports if each.settings.get(setting, "none") != "none"]
    for report in known:
        if report.settings[setting] != known[0].settings[setting]:
            return report, known[0]
    return None
