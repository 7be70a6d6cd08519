"""Compare systems with a baseline: each F, its interval, and whether it differs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..averaging.means import Rules, average_line
from ..campaign.results import LanguageResults, Submission
from ..counts import Counts, Scores
from ..scoring.results import Line
from ..significance import Series, holm, interval, p_value, resample

# Like `map`, with a noun for the items. It may work in parallel, and show its progress.
Mapper = Callable[[Callable[[Any], Any], Sequence[Any], str], list[Any]]


class Estimate(NamedTuple):
    """One system on one measure. `scores` are counts for a test set, and means for languages.

    `delta` and the p-values are against the baseline, which has no p-values itself.
    """

    scores: Counts | Scores
    in_mean: int
    interval: tuple[float, float]
    delta: float
    p: float | None
    p_holm: float | None


Comparison = dict[str, dict[Line, Estimate]]


def series_of(run: Sequence[Submission], line: Line, rules: Rules | None) -> Series:
    """A run's counts on one line, ready to be tested. Without rules, there is one test set."""
    nothing = Counts()
    counts = [[sentence.get(line, nothing) for sentence in each.by_sentence] for each in run]
    if rules is None:
        return Series(counts, [0])
    mean = average_line(line, [each.result for each in run], rules)
    return Series(counts, mean.members if mean else [], rules.f_is_mean)


def compare(
    languages: Sequence[LanguageResults],
    lines: Sequence[Line],
    rules: Rules | None,
    seed: int,
    each: Mapper,
) -> Comparison:
    """Compare the systems with the first. Holm's adjustment is over the systems of one measure."""
    runs = {
        run.system: [language.submissions[run] for language in languages]
        for run in languages[0].submissions
    }
    series = {(name, line): series_of(runs[name], line, rules) for line in lines for name in runs}
    baseline, *others = runs
    intervals = dict(zip(series, _intervals(list(series.values()), languages, seed, each)))
    tested = [(name, line) for line in lines for name in others]
    pairs = [(series[baseline, line], series[name, line]) for name, line in tested]
    p_values = dict(zip(tested, each(partial(_test, seed), pairs, "tests")))
    comparison: Comparison = {name: {} for name in runs}
    for line in lines:
        adjusted = dict(zip(others, holm([p_values[name, line] for name in others])))
        scores = {name: _scores(runs[name], line, rules) for name in runs}
        for name in runs:
            comparison[name][line] = Estimate(
                scores[name],
                len(series[name, line].members),
                intervals[name, line],
                scores[name].f1 - scores[baseline].f1,
                p_values.get((name, line)),
                adjusted.get(name),
            )
    return comparison


def _scores(run: Sequence[Submission], line: Line, rules: Rules | None) -> Counts | Scores:
    if rules is None:
        return run[0].result.scores.get(line, Counts())
    mean = average_line(line, [each.result for each in run], rules)
    return mean.scores if mean else Scores(0.0, 0.0, 0.0)


def _intervals(
    columns: list[Series], languages: Sequence[LanguageResults], seed: int, each: Mapper
) -> list[tuple[float, float]]:
    tasks = [
        (number, list(map(any, zip(*(run.by_sentence for run in language.submissions.values())))))
        for number, language in enumerate(languages)
    ]
    terms = each(partial(_resample, columns, seed), tasks, "resampled languages")
    return [
        interval(column.averages(dict(enumerate(by_language))))
        for column, by_language in zip(columns, zip(*terms))
    ]


def _resample(
    columns: list[Series], seed: int, task: tuple[int, list[bool]]
) -> list[list[complex]]:
    return resample(columns, seed, *task)


def _test(seed: int, pair: tuple[Series, Series]) -> float:
    return p_value(*pair, seed)
