"""Systems against a baseline on one test set: F, its interval, and whether it differs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..counts import Counts, add_up
from ..scoring.results import Line
from ..significance import confidence_intervals, holm, p_value


class Estimate(NamedTuple):
    """`delta` and the p-values are against the baseline, which has no p-values itself."""

    counts: Counts
    interval: tuple[float, float]
    delta: float
    p: float | None
    p_holm: float | None


Comparison = dict[str, dict[Line, Estimate]]


def compare(
    scores: Mapping[str, Sequence[Mapping[Line, Counts]]], lines: Sequence[Line], seed: int
) -> Comparison:
    """From each system's scores by sentence. The first system is the baseline.

    Holm's adjustment is over the systems of one measure.
    """
    nothing = Counts()
    systems = {
        name: {line: [sentence.get(line, nothing) for sentence in sentences] for line in lines}
        for name, sentences in scores.items()
    }
    baseline, *others = systems.values()
    cells = [(name, line) for name in systems for line in baseline]
    bounds = confidence_intervals([systems[name][line] for name, line in cells], seed)
    intervals = dict(zip(cells, bounds))
    comparison: Comparison = {name: {} for name in systems}
    for line, column in baseline.items():
        p_values = [
            p_value([(column, other[line])], lambda scores: scores[0].f1, seed) for other in others
        ]
        baseline_f1 = add_up(column).f1
        for name, p, p_holm in zip(systems, [None, *p_values], [None, *holm(p_values)]):
            counts = add_up(systems[name][line])
            delta = counts.f1 - baseline_f1
            comparison[name][line] = Estimate(counts, intervals[name, line], delta, p, p_holm)
    return comparison
