"""Compare systems with a baseline: each F, its interval, and whether it differs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..averaging.means import Rules
from ..campaign.results import LanguageResults
from ..campaign.systems import WholeRun, systems_in
from ..counts import Counts, Scores
from ..scoring.results import MWE, Line
from ..significance import intervals
from ..significance.intervals import Interval, Population, Resampled
from ..significance.p_values import holm, p_value_of_sentences
from ..significance.series import Series

# Like `map`, with a noun for the items. It may work in parallel, and show its progress.
Mapper = Callable[[Callable[[Any], Any], Sequence[Any], str], list[Any]]

Cell = tuple[str, Line]  # A system and a measure.


class Estimate(NamedTuple):
    """One system on one measure. `scores` are counts for a test set, and means for languages.

    `delta` and the p-values are against the baseline, which has no p-values itself.
    """

    scores: Counts | Scores
    in_mean: int
    interval: Interval
    delta: float
    p: float | None
    p_holm: float | None


Estimates = dict[str, dict[Line, Estimate]]  # By system, the baseline first.


def compare(
    languages: Sequence[LanguageResults],
    lines: Sequence[Line],
    rules: Rules | None,
    seed: int,
    map_each: Mapper,
) -> Estimates:
    """Compare the systems with the first. Without rules, there is one test set and no average."""
    runs = {system.name: system.runs[0] for system in systems_in(languages)}
    baseline, *others = runs
    series = {(name, line): runs[name].series(line, rules) for line in lines for name in runs}
    resamples = _resamples(series, languages, seed, map_each)

    tested = [(name, line) for line in lines for name in others]
    pairs = [(series[baseline, line], series[name, line]) for name, line in tested]
    p_values = dict(zip(tested, map_each(partial(_test, seed), pairs, "tests")))

    estimates: Estimates = {name: {} for name in runs}
    for line in lines:
        adjusted = dict(zip(others, holm([p_values[name, line] for name in others])))
        scores = {name: _scores(runs[name], line, rules) for name in runs}
        for name in runs:
            mwes = runs[name].series(line._replace(unit=MWE), rules)
            interval = intervals.interval(
                scores[name].f1, mwes, series[name, line], resamples[name, line]
            )
            estimates[name][line] = Estimate(
                scores[name],
                in_mean=len(series[name, line].members),
                interval=interval,
                delta=scores[name].f1 - scores[baseline].f1,
                p=p_values.get((name, line)),
                p_holm=adjusted.get(name),
            )
    return estimates


def _scores(run: WholeRun, line: Line, rules: Rules | None) -> Counts | Scores:
    if rules is None:
        [test_set] = run.languages.values()
        return test_set.result.scores.get(line, Counts())
    mean = run.mean(line, rules)
    return mean.scores if mean else Scores(0.0, 0.0, 0.0)


def _resamples(
    series: dict[Cell, Series], languages: Sequence[LanguageResults], seed: int, map_each: Mapper
) -> dict[Cell, list[Resampled]]:
    """The resampled scores of each series, by language."""
    populations = [
        Population(language.sentences, [each.languages[number] for each in series.values()])
        for number, language in enumerate(languages)
    ]
    by_language = map_each(
        partial(_resample, seed), list(enumerate(populations)), "resampled languages"
    )
    return {cell: [each[column] for each in by_language] for column, cell in enumerate(series)}


def _resample(seed: int, task: tuple[int, Population]) -> list[Resampled]:
    number, population = task
    return intervals.resample(population, f"{seed} {number}")


def _test(seed: int, pair: tuple[Series, Series]) -> float:
    baseline, other = pair
    return p_value_of_sentences(baseline, other, seed)
