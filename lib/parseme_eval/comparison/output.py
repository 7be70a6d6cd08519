"""A comparison of systems as a table or JSON."""

from __future__ import annotations

from ..counts import Counts
from ..json_output import Fields, counts_fields
from ..significance import RESAMPLES, TRIALS
from ..tables.table import BLANK, Number, Table, score
from .estimates import Comparison, Estimate

NOTES = (
    f"Low and High bound a 95% bootstrap interval of F ({RESAMPLES:,} resamples of sentences).",
    f"p is from two-sided paired approximate randomisation ({TRIALS:,} trials).",
)


def comparison_table(comparison: Comparison, subject: str, languages: int, percent: bool) -> Table:
    def cells(estimate: Estimate) -> list[Number]:
        scores, in_mean, bounds, delta, p, p_holm = estimate
        return [
            score(scores.f1, percent).over(in_mean, languages),
            *(score(bound, percent) for bound in bounds),
            BLANK if p is None else score(delta, percent, sign="+"),
            score(p),
            score(p_holm),
        ]

    baseline = next(iter(comparison))
    header = ["Measure", "System", "F", "Low", "High", "Difference", "p"]
    if len(comparison) > 2:
        header.append("p (Holm)")
    rows = [
        [line.measure, system, *cells(estimates[line])][: len(header)]
        for line in comparison[baseline]
        for system, estimates in comparison.items()
    ]
    title = f"{subject} with its 95% interval, and the difference from {baseline}"
    return Table(title, header, rows)


def comparison_fields(comparison: Comparison) -> Fields:
    systems = [
        {
            "system": system,
            "measures": {line.measure: _fields(each) for line, each in lines.items()},
        }
        for system, lines in comparison.items()
    ]
    return {"systems": systems}


def _fields(estimate: Estimate) -> Fields:
    scores, in_mean, interval, delta, p, p_holm = estimate
    fields = (
        counts_fields(scores)
        if isinstance(scores, Counts)
        else {**scores._asdict(), "in_mean": in_mean}
    )
    return {**fields, "ci": interval, "delta": delta, "p": p, "p_holm": p_holm}
