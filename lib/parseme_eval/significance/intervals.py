"""The bootstrap interval of F. Sentences are drawn anew within each language."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Sequence
from typing import NamedTuple, Optional

from ..counts import Counts
from .packing import Packing
from .series import NO_COUNTS, SentenceCounts, Series, Triple, triple

RESAMPLES = 1_000
FEWEST_GOLD_MWES = 20  # On fewer, an interval is too narrow.

Interval = tuple[float, float]
# One language's scores in each resample. None stands where the language is left out.
Resampled = list[Optional[Triple]]


class Population(NamedTuple):
    """One language's sentences, with the counts of several series. All share the same resamples.

    `with_mwes` has the numbers of the sentences in which gold or some system has an MWE.
    """

    size: int
    with_mwes: Sequence[int]
    columns: Sequence[SentenceCounts]


def resample_test_set(population: Population, seed: int) -> list[Resampled]:
    """Each column's scores in the resamples of a test set that is not a part of a task."""
    return [[triple(*counts) for counts in sums] for sums in _draw_from_all(population, seed)]


def resample_language(population: Population, seed: int, number: int, of: int) -> list[Resampled]:
    """Each column's scores in the resamples of one language of a task.

    `number` is the language's place in the task, and `of` is how many languages the task has.
    A resample that draws none of the language's gold MWEs says nothing about it, so it is left out.
    """
    if of == 1:
        sums_by_column = _draw_from_all(population, seed)
    else:
        sums_by_column = _draw_from_those_with_mwes(population, f"{seed} {number}")
    resampled = []
    for column, sums in zip(population.columns, sums_by_column):
        has_gold = any(counts.gold for counts in column.values())
        resampled.append(
            [
                None if has_gold and gold == 0 else triple(correct, pred, gold)
                for correct, pred, gold in sums
            ]
        )
    return resampled


def interval(series: Series, by_language: Sequence[Resampled]) -> Interval:
    """The middle 95% of F over the resamples. One that keeps no language is passed over."""
    f_scores = []
    for resample in zip(*(by_language[language] for language in series.members)):
        kept = [scores for scores in resample if scores is not None]
        if kept:
            f_scores.append(series.macro_f(kept))
    if not f_scores:
        return 0.0, 0.0
    cuts = statistics.quantiles(f_scores, n=40, method="inclusive")
    return cuts[0], cuts[-1]


def around(f1: float, bounds: Interval) -> Interval:
    """Widen an interval until it holds its F.

    The resamples that keep a language have more than their share of its gold MWEs. Where these are
    very few, that lifts precision, and all the resamples can lie above F.
    """
    low, high = bounds
    return min(low, f1), max(high, f1)


_Sums = list[tuple[int, int, int]]  # The correct, predicted and gold counts of each resample.


def _draw_from_all(population: Population, seed: int) -> list[_Sums]:
    # Published figures for one test set depend on exactly these draws.
    sizes = [population.size] * RESAMPLES
    return _draw(population, range(population.size), sizes, random.Random(seed))


def _draw_from_those_with_mwes(population: Population, seed: str) -> list[_Sums]:
    # A sentence with no MWE adds nothing, so it is enough to know how many others are drawn.
    generator = random.Random(seed)
    sizes = _binomial_draws(population.size, len(population.with_mwes), generator)
    return _draw(population, population.with_mwes, sizes, generator)


def _draw(
    population: Population, numbers: Sequence[int], sizes: Sequence[int], generator: random.Random
) -> list[_Sums]:
    """For each size, draw so many of the numbered sentences, and add up each column's counts."""
    columns = population.columns
    largest = max((max(counts) for column in columns for counts in column.values()), default=0)
    packing = Packing(population.size * largest)
    sentences = [
        packing.pack(count for column in columns for count in column.get(number, NO_COUNTS))
        for number in numbers
    ]
    totals = [sum(generator.choices(sentences, k=size)) for size in sizes]
    sums_by_column = []
    for column_number in range(len(columns)):
        place = column_number * len(Counts._fields)
        correct = packing.counts_at(place, totals)
        pred = packing.counts_at(place + 1, totals)
        gold = packing.counts_at(place + 2, totals)
        sums_by_column.append(list(zip(correct, pred, gold)))
    return sums_by_column


def _binomial_draws(size: int, hits: int, generator: random.Random) -> list[int]:
    """For each resample of `size` sentences, how often one of `hits` given sentences is drawn."""
    if hits in (0, size):
        return [hits] * RESAMPLES
    # The binomial probabilities are found as logarithms, and scaled, so that none overflows.
    log_odds = math.log(hits / (size - hits))
    logs = [k * log_odds - math.lgamma(k + 1) - math.lgamma(size - k + 1) for k in range(size + 1)]
    weights = [math.exp(each - logs[hits]) for each in logs]
    return generator.choices(range(size + 1), weights, k=RESAMPLES)
