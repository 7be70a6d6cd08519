"""A comparison of systems as a table or JSON."""

from __future__ import annotations

from ..json_output import Fields, counts_fields
from ..significance import RESAMPLES, TRIALS
from ..tables.table import BLANK, Number, Table, score
from .estimates import Comparison, Estimate

NOTES = (
    f"Low and High bound a 95% bootstrap interval of F ({RESAMPLES:,} resamples of sentences).",
    f"p is from two-sided paired approximate randomisation ({TRIALS:,} trials).",
)


def comparison_table(comparison: Comparison) -> Table:
    baseline = next(iter(comparison))
    header = ["Measure", "System", "F", "Low", "High", "Difference", "p"]
    if len(comparison) > 2:
        header.append("p (Holm)")
    rows = [
        [line.measure, system, *_cells(estimates[line])][: len(header)]
        for line in comparison[baseline]
        for system, estimates in comparison.items()
    ]
    return Table(f"F with its 95% interval, and the difference from {baseline}", header, rows)


def comparison_fields(comparison: Comparison) -> Fields:
    systems = [
        {
            "system": system,
            "measures": {line.measure: _fields(each) for line, each in lines.items()},
        }
        for system, lines in comparison.items()
    ]
    return {"systems": systems}


def _cells(estimate: Estimate) -> list[Number]:
    counts, (low, high), delta, p, p_holm = estimate
    difference = BLANK if p is None else Number(f"{delta:+.4f}")
    return [score(counts.f1), score(low), score(high), difference, score(p), score(p_holm)]


def _fields(estimate: Estimate) -> Fields:
    counts, interval, delta, p, p_holm = estimate
    return {**counts_fields(counts), "ci": interval, "delta": delta, "p": p, "p_holm": p_holm}
