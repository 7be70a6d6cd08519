"""Compare systems with a baseline: each F, its interval, and whether it differs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..averaging.means import Rules
from ..campaign.results import LanguageResults
from ..campaign.systems import WholeRun, systems_in
from ..counts import Counts, Scores
from ..scoring.results import GLOBAL_MWE, Line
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
    bounds = _intervals(series, languages, rules, seed, map_each)

    tested = [(name, line) for line in lines for name in others]
    pairs = [(series[baseline, line], series[name, line]) for name, line in tested]
    p_values = dict(zip(tested, map_each(partial(_test, seed), pairs, "tests")))

    estimates: Estimates = {name: {} for name in runs}
    for line in lines:
        adjusted = dict(zip(others, holm([p_values[name, line] for name in others])))
        scores = {name: _scores(runs[name], line, rules) for name in runs}
        for name in runs:
            interval = bounds[name, line]
            if rules:
                interval = intervals.around(scores[name].f1, interval)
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


def _intervals(
    series: dict[Cell, Series],
    languages: Sequence[LanguageResults],
    rules: Rules | None,
    seed: int,
    map_each: Mapper,
) -> dict[Cell, Interval]:
    populations = []
    for number, language in enumerate(languages):
        columns = [each.languages[number] for each in series.values()]
        populations.append(Population(language.sentences, _sentences_with_mwes(language), columns))
    if rules is None:
        by_language = [intervals.resample_test_set(populations[0], seed)]
    else:
        work = partial(_resample, seed, len(languages))
        by_language = map_each(work, list(enumerate(populations)), "resampled languages")
    return {
        cell: intervals.interval(series[cell], [language[column] for language in by_language])
        for column, cell in enumerate(series)
    }


def _sentences_with_mwes(language: LanguageResults) -> list[int]:
    numbers: set[int] = set()
    for run in language.runs.values():
        numbers.update(run.by_sentence.get(GLOBAL_MWE, {}))
    return sorted(numbers)


def _resample(seed: int, languages: int, task: tuple[int, Population]) -> list[Resampled]:
    number, population = task
    return intervals.resample_language(population, seed, number, of=languages)


def _test(seed: int, pair: tuple[Series, Series]) -> float:
    baseline, other = pair
    return p_value_of_sentences(baseline, other, seed)
