"""Confidence intervals and paired tests, by resampling sentences or runs."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations

from .counts import Counts, Scores, add_up

RESAMPLES = 1_000
TRIALS = 10_000

# Equal differences may come out a rounding error apart, and must count as ties.
_TOLERANCE = 1e-12

PerSentence = Sequence[Counts]


# Combines a system's scores on each of the test sets into the number that is compared.
Statistic = Callable[[Sequence[Scores]], float]


def confidence_intervals(columns: Sequence[PerSentence], seed: int) -> list[tuple[float, float]]:
    """The 95% percentile bootstrap interval of each column's F, all from the same resamples."""
    size = len(columns[0])
    width = max(1, size * max(map(max, chain.from_iterable(columns)))).bit_length()
    # One integer holds all the counts of a sentence, so one addition adds every column.
    packed = [_pack(list(chain.from_iterable(row)), width) for row in zip(*columns)]
    generator = random.Random(seed)
    samples: list[list[float]] = [[] for _ in columns]
    for _ in range(RESAMPLES):
        totals = _unpack(sum(generator.choices(packed, k=size)), width, 3 * len(columns))
        for number, sample in enumerate(samples):
            sample.append(Counts(*totals[3 * number : 3 * number + 3]).f1)
    cuts = [statistics.quantiles(sample, n=40, method="inclusive") for sample in samples]
    return [(points[0], points[-1]) for points in cuts]


def p_value(
    test_sets: Sequence[tuple[PerSentence, PerSentence]], statistic: Statistic, seed: int
) -> float:
    """Two-sided approximate randomisation: a trial swaps the systems on random sentences."""
    generator = random.Random(seed)
    firsts, seconds = zip(*(_shuffled_scores(*pair, generator) for pair in test_sets))
    observed, *differences = (
        abs(statistic(first) - statistic(second))
        for first, second in zip(zip(*firsts), zip(*seconds))
    )
    return (_count_as_large(differences, observed) + 1) / (TRIALS + 1)


def p_value_of_runs(first: Sequence[float], second: Sequence[float], seed: int) -> float:
    """Two-sided permutation test: a trial deals the runs to the two systems anew."""
    values, size = [*first, *second], len(first)
    total = math.fsum(values)

    def difference(dealt: Sequence[float]) -> float:
        share = math.fsum(dealt)
        return abs(share / size - (total - share) / len(second))

    ways = math.comb(len(values), size)
    if ways <= TRIALS:
        return (
            _count_as_large(map(difference, combinations(values, size)), difference(first)) / ways
        )
    generator = random.Random(seed)
    trials = (difference(generator.sample(values, size)) for _ in range(TRIALS))
    return (_count_as_large(trials, difference(first)) + 1) / (TRIALS + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p-values for the number of tests, by Holm's step-down method."""
    adjusted = list(p_values)
    floor = 0.0
    for step, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[index] = max(floor, min(1.0, (len(p_values) - step) * p_values[index]))
    return adjusted


def _count_as_large(differences: Iterable[float], observed: float) -> int:
    return sum(difference >= observed - _TOLERANCE for difference in differences)


def _shuffled_scores(
    first: PerSentence, second: PerSentence, generator: random.Random
) -> tuple[list[Scores], list[Scores]]:
    """Each system's scores as observed, and then in every trial."""
    first_total, second_total = add_up(first), add_up(second)
    both = add_up([first_total, second_total])
    width = max(1, both.pred).bit_length()
    observed = _pack(first_total[:2], width)
    # Gold is the same for both, and a sentence on which they agree changes nothing.
    moves = [_pack(b[:2], width) - _pack(a[:2], width) for a, b in zip(first, second) if a != b]
    totals = [observed, *(observed + moved for moved in _random_subset_sums(moves, generator))]
    first_scores, second_scores = {}, {}
    for total in set(totals):
        correct, pred = _unpack(total, width, 2)
        first_scores[total] = Scores.of(Counts(correct, pred, first_total.gold))
        rest = Counts(both.correct - correct, both.pred - pred, second_total.gold)
        second_scores[total] = Scores.of(rest)
    return [first_scores[total] for total in totals], [second_scores[total] for total in totals]


def _random_subset_sums(values: list[int], generator: random.Random) -> list[int]:
    """For each trial, the sum of a random subset. One random byte chooses among eight values."""
    draws = []
    for start in range(0, len(values), 8):
        sums = [0]
        for value in values[start : start + 8]:
            sums += [total + value for total in sums]
        sums *= 256 // len(sums)
        draws.append(map(sums.__getitem__, generator.randbytes(TRIALS)))
    return list(map(sum, zip(*draws))) if draws else [0] * TRIALS


def _pack(numbers: Sequence[int], width: int) -> int:
    return sum(number << (width * place) for place, number in enumerate(numbers) if number)


def _unpack(packed: int, width: int, length: int) -> list[int]:
    mask = (1 << width) - 1
    return [(packed >> (width * place)) & mask for place in range(length)]
