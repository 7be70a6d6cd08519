"""The 95% interval of F: the smallest that holds the bootstrap's interval and Wilson's."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Sequence
from typing import NamedTuple, Optional

from ..counts import Counts, add_up
from .packing import Packing
from .series import NO_COUNTS, SentenceCounts, Series, Triple, triple

RESAMPLES = 1_000
Z_95 = statistics.NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]
# One language's scores in each resample. None stands where the language is left out.
Resampled = list[Optional[Triple]]


class Population(NamedTuple):
    """One language's sentences, with the counts of several series. All share the same resamples."""

    size: int
    columns: Sequence[SentenceCounts]


def resample(population: Population, seed: str) -> list[Resampled]:
    """Each column's scores in the resamples of one language.

    A resample that draws none of the language's gold MWEs says nothing about it, so it is left out.
    """
    resampled = []
    for column, sums in zip(population.columns, _draw(population, random.Random(seed))):
        has_gold = any(counts.gold for counts in column.values())
        resampled.append(
            [
                None if has_gold and gold == 0 else triple(correct, pred, gold)
                for correct, pred, gold in sums
            ]
        )
    return resampled


def interval(f1: float, mwes: Series, series: Series, by_language: Sequence[Resampled]) -> Interval:
    """The interval of a series whose F is `f1`, and whose MWE-based counts are `mwes`.

    The bootstrap alone is too narrow where a system gets nearly all MWEs right, or nearly none.
    """
    bounds = [*wilson_interval(f1, effective_size(mwes)), *bootstrap_bounds(series, by_language)]
    return min(bounds), max(bounds)


def effective_size(mwes: Series) -> float:
    """The number of gold or predicted MWEs in one test set that would be as sure as this mean.

    The mean weights its languages equally, so a small language makes it much less sure.
    """
    totals = [add_up(mwes.languages[language].values()) for language in mwes.members]
    sizes = [total.gold + total.pred - total.correct for total in totals]
    if not any(sizes):
        return 0
    return len(sizes) ** 2 / math.fsum(1 / size for size in sizes if size)


def wilson_interval(f1: float, size: float) -> Interval:
    """Wilson's score interval, for the share of `size` gold or predicted MWEs that are both."""
    share = f1 / (2 - f1)
    low, high = _lower_bound(share, size), 1 - _lower_bound(1 - share, size)
    return 2 * low / (1 + low), 2 * high / (1 + high)


def _lower_bound(share: float, size: float) -> float:
    hits = share * size
    spread = Z_95 * math.sqrt(Z_95 * Z_95 + 4 * hits * (1 - share))
    return (2 * hits + Z_95 * Z_95 - spread) / (2 * (size + Z_95 * Z_95))


def bootstrap_bounds(series: Series, by_language: Sequence[Resampled]) -> list[float]:
    """The ends of the middle 95% of F over the resamples. A mean of no languages has none."""
    f_scores = []
    for each in zip(*(by_language[language] for language in series.members)):
        if kept := [scores for scores in each if scores is not None]:
            f_scores.append(series.macro_f(kept))
    if not f_scores:
        return []
    cuts = statistics.quantiles(f_scores, n=40, method="inclusive")
    return [cuts[0], cuts[-1]]


def _draw(population: Population, generator: random.Random) -> list[list[tuple[int, int, int]]]:
    """For each column, the correct, predicted and gold counts of every resample."""
    size, columns = population
    largest = max((max(counts) for column in columns for counts in column.values()), default=0)
    packing = Packing(size * largest)
    sentences = [
        packing.pack(count for column in columns for count in column.get(number, NO_COUNTS))
        for number in range(size)
    ]
    # Most sentences have no MWE, and adding their 0 to a long integer would copy it.
    totals = [sum(filter(None, generator.choices(sentences, k=size))) for _ in range(RESAMPLES)]
    sums_by_column = []
    for column_number in range(len(columns)):
        place = column_number * len(Counts._fields)
        correct = packing.counts_at(place, totals)
        pred = packing.counts_at(place + 1, totals)
        gold = packing.counts_at(place + 2, totals)
        sums_by_column.append(list(zip(correct, pred, gold)))
    return sums_by_column
