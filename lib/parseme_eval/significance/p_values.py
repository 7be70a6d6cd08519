"""How often chance alone gives a difference as large as the one between two systems."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from itertools import combinations, repeat

from ..counts import add_up
from .packing import Packing
from .series import NO_COUNTS, SentenceCounts, Series, Triple, triple
from .welch import MeanDifference

TRIALS = 10_000

# Equal differences may come out a rounding error apart, and must count as ties.
_TOLERANCE = 1e-12
_BITS_PER_BYTE = 8


def p_value_of_sentences(
    first: Series, second: Series, seed: int, of_runs: MeanDifference | None = None
) -> float:
    """Two-sided approximate randomisation: a trial swaps the systems on random sentences.

    If the series are sums of runs that differ, `of_runs` is the difference of their mean F. It
    limits the observed difference, and gives each trial the noise of other runs.
    """
    generator = random.Random(seed)
    ours, theirs = {}, {}
    for language in sorted({*first.members, *second.members}):
        ours[language], theirs[language] = _scores_when_swapped(
            first.languages[language], second.languages[language], generator
        )
    pairs = zip(_macro_f_scores(first, ours), _macro_f_scores(second, theirs))
    observed, *trials = [left - right for left, right in pairs]
    if of_runs:
        # A run that tags most words sinks the F of the sum far below the mean that tables show.
        observed = min(observed, of_runs.value, key=abs)
        trials = [trial + of_runs.noise(generator) for trial in trials]
    return _sampled_p([abs(trial) for trial in trials], abs(observed))


def p_value_of_runs(first: Sequence[float], second: Sequence[float], seed: int) -> float:
    """Two-sided permutation test: a trial deals the runs to the two systems anew."""
    values = [*first, *second]
    total = math.fsum(values)

    def difference(dealt_to_first: Sequence[float]) -> float:
        share = math.fsum(dealt_to_first)
        return abs(share / len(first) - (total - share) / len(second))

    observed = difference(first)
    if math.comb(len(values), len(first)) <= TRIALS:
        every_way = [difference(dealt) for dealt in combinations(values, len(first))]
        return _count_as_large(every_way, observed) / len(every_way)
    generator = random.Random(seed)
    trials = [difference(generator.sample(values, len(first))) for _ in range(TRIALS)]
    return _sampled_p(trials, observed)


def least_p_value_of_runs(first_runs: int, second_runs: int) -> float:
    """The p of the permutation test when every run of one system beats every run of the other."""
    # With as many runs on each side, the mirror image differs by just as much.
    most_extreme_ways = 2 if first_runs == second_runs else 1
    return most_extreme_ways / math.comb(first_runs + second_runs, first_runs)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p-values for the number of tests, by Holm's step-down method."""
    adjusted = list(p_values)
    smallest_first = sorted(range(len(p_values)), key=lambda index: p_values[index])
    highest_so_far = 0.0
    for step, index in enumerate(smallest_first):
        tests_left = len(p_values) - step
        highest_so_far = max(highest_so_far, min(1.0, tests_left * p_values[index]))
        adjusted[index] = highest_so_far
    return adjusted


def _sampled_p(trials: Sequence[float], observed: float) -> float:
    return (_count_as_large(trials, observed) + 1) / (len(trials) + 1)


def _count_as_large(differences: Sequence[float], observed: float) -> int:
    return sum(difference >= observed - _TOLERANCE for difference in differences)


def _macro_f_scores(series: Series, by_language: dict[int, list[Triple]]) -> list[float]:
    """A system's F as observed, and then in every trial."""
    if not series.members:
        return [0.0] * (1 + TRIALS)
    if len(series.members) == 1:  # Under any rules, there is nothing to average.
        [language] = series.members
        return [f1 for _, _, f1 in by_language[language]]
    trials = zip(*(by_language[language] for language in series.members))
    return [series.macro_f(trial) for trial in trials]


def _scores_when_swapped(
    ours: SentenceCounts, theirs: SentenceCounts, generator: random.Random
) -> tuple[list[Triple], list[Triple]]:
    """Each system's scores in one language: as observed, and then in every trial."""
    our_total = add_up(ours.values())
    both = add_up([our_total, *theirs.values()])
    packing = Packing(both.pred)
    # What a swap adds to our correct and predicted counts. Gold is the same for both systems.
    swaps = []
    for number in sorted({*ours, *theirs}):
        old, new = ours.get(number, NO_COUNTS), theirs.get(number, NO_COUNTS)
        if old != new:
            swaps.append(
                packing.pack([new.correct, new.pred]) - packing.pack([old.correct, old.pred])
            )
    observed = packing.pack([our_total.correct, our_total.pred])
    totals = [observed, *_plus_random_subsets(observed, swaps, generator)]

    # Many trials end at the same totals, so each of those is scored once.
    distinct = list(set(totals))
    corrects, preds = packing.counts_at(0, distinct), packing.counts_at(1, distinct)
    our_scores, their_scores = {}, {}
    for total, correct, pred in zip(distinct, corrects, preds):
        our_scores[total] = triple(correct, pred, our_total.gold)
        their_scores[total] = triple(both.correct - correct, both.pred - pred, our_total.gold)
    return [our_scores[total] for total in totals], [their_scores[total] for total in totals]


def _plus_random_subsets(start: int, values: list[int], generator: random.Random) -> list[int]:
    """For each trial, `start` plus a random subset of the values.

    The values are taken in groups of eight. A random byte chooses one of a group's 256 subsets.
    """
    terms: list[Iterable[int]] = [repeat(start, TRIALS)]
    for first in range(0, len(values), _BITS_PER_BYTE):
        subset_sums = [0]
        for value in values[first : first + _BITS_PER_BYTE]:
            subset_sums += [total + value for total in subset_sums]
        subset_sums *= 256 // len(subset_sums)  # The last group may be smaller.
        terms.append(map(subset_sums.__getitem__, generator.randbytes(TRIALS)))
    return [sum(trial) for trial in zip(*terms)]
