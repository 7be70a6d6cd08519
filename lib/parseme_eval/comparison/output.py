"""A comparison of systems as a table or JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..averaging.means import Rules
from ..campaign import caveats
from ..campaign.results import LanguageResults, train_files
from ..campaign.systems import overlap_of, systems_in
from ..counts import Counts
from ..json_output import Fields, counts_fields
from ..scoring.results import Line
from ..tables.table import BLANK, Number, Table, score
from .estimates import Estimate, Estimates


def comparison_table(
    estimates: Estimates,
    test_data: str,
    languages: Sequence[LanguageResults],
    gaps: Iterable[caveats.Gap],
    rules: Rules | None,
    percent: bool,
) -> Table:
    baseline, *others = estimates
    lines = list(estimates[baseline])
    train = train_files(languages)
    header = ["Measure", "System", "F", "Low", "High", "Difference", "p"]
    legend = [caveats.INTERVAL]
    if others:
        legend += caveats.how_the_baseline_is_tested(baseline)
    shows_holm = len(others) > 1
    if shows_holm:
        header.append("p (Holm)")
        legend.append(caveats.HOLM)
    legend += caveats.what_is_seen(train, lines)

    rows = []
    for line in lines:
        for system in estimates:
            estimate = estimates[system][line]
            row = [line.measure, system, *_cells(estimate, len(languages), percent)]
            rows.append([*row, score(estimate.p_holm)] if shows_holm else row)

    remarks = [f"{caveats.no_result(gap)}." for gap in gaps]
    if rules:
        remarks += _misleading_means(estimates, languages, rules, percent)
        remarks += _no_gold(lines, languages, rules)
    remarks += caveats.missing_train(train, lines)
    subject = f"Macro-averaged F ({rules.name} rules)" if rules else "F"
    title = f"{subject} on {test_data}, with its 95% interval and the difference from {baseline}"
    advice = caveats.advice_on_dev(train, lines)
    return Table(title, header, rows, caveats=remarks, legend=legend, advice=advice)


def comparison_fields(estimates: Estimates) -> Fields:
    systems = []
    for system, by_line in estimates.items():
        measures = {line.measure: _fields(estimate) for line, estimate in by_line.items()}
        systems.append({"system": system, "measures": measures})
    return {"systems": systems}


def _cells(estimate: Estimate, languages: int, percent: bool) -> list[Number]:
    low, high = estimate.interval
    is_baseline = estimate.p is None
    return [
        score(estimate.scores.f1, percent).over(estimate.in_mean, languages),
        score(low, percent),
        score(high, percent),
        BLANK if is_baseline else score(estimate.delta, percent, sign="+"),
        score(estimate.p),
    ]


def _misleading_means(
    estimates: Estimates, languages: Sequence[LanguageResults], rules: Rules, percent: bool
) -> list[str]:
    baseline, *others = systems_in(languages)
    pairings = []
    for line in estimates[baseline.name]:
        for other in others:
            overlap = overlap_of(baseline, other, line, rules)
            scores = {each.name: estimates[each.name][line].scores.f1 for each in (baseline, other)}
            pairings.append(caveats.Pairing(line.measure, scores, overlap))
    return caveats.misleading_means(pairings, percent)


def _no_gold(lines: list[Line], languages: Sequence[LanguageResults], rules: Rules) -> list[str]:
    systems = systems_in(languages)
    return caveats.no_gold(
        {line: set().union(*(each.without_gold(line, rules) for each in systems)) for line in lines}
    )


def _fields(estimate: Estimate) -> Fields:
    if isinstance(estimate.scores, Counts):
        fields = counts_fields(estimate.scores)
    else:
        fields = {**estimate.scores._asdict(), "in_mean": estimate.in_mean}
    return {
        **fields,
        "ci": estimate.interval,
        "delta": estimate.delta,
        "p": estimate.p,
        "p_holm": estimate.p_holm,
    }
