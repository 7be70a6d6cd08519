"""Confidence intervals and paired tests, by resampling sentences or runs."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, combinations, compress, zip_longest
from typing import NamedTuple

from .counts import Counts, add_up, f_score, ratio

RESAMPLES = 1_000
TRIALS = 10_000
LEVEL = 0.05

# Equal differences may come out a rounding error apart, and must count as ties.
_TOLERANCE = 1e-12

PerSentence = Sequence[Counts]


class Series(NamedTuple):
    """One system's counts on one measure, for each language and sentence.

    Its F is a macro-average over the languages whose indices are `members`. It is not rounded,
    since rounding would make ties.
    """

    languages: Sequence[PerSentence]
    members: Sequence[int]
    f_is_mean: bool = True

    def term(self, correct: int, pred: int, gold: int) -> complex:
        """What a language adds to the average: F, or P + Rj, so that one sum adds both up."""
        precision, recall = ratio(correct, pred), ratio(correct, gold)
        return f_score(precision, recall) if self.f_is_mean else complex(precision, recall)

    def averages(self, terms: Mapping[int, Sequence[complex]]) -> list[float]:
        """The F of each sample, from each language's terms in all the samples."""
        totals = map(sum, zip(*(terms[language] for language in self.members)))
        if self.f_is_mean:
            return [total.real / len(self.members) for total in totals]
        return [f_score(total.real, total.imag) / len(self.members) for total in totals]


def resample(
    columns: Sequence[Series], seed: int, language: int, has_mwes: Sequence[bool]
) -> list[list[complex]]:
    """Each column's terms in the bootstrap resamples of one language. All share the resamples."""
    counts = [column.languages[language] for column in columns]
    width = max(1, len(has_mwes) * max(map(max, chain.from_iterable(counts)))).bit_length()
    # One integer holds all the counts of a sentence, so one addition adds every column.
    packed = {row: _pack(list(chain.from_iterable(row)), width) for row in set(zip(*counts))}
    sentences = [packed[row] for row in zip(*counts)]
    if len(columns[0].languages) == 1:  # Released figures depend on exactly these draws.
        generator, sizes = random.Random(seed), [len(sentences)] * RESAMPLES
    else:  # A sentence with no MWE adds nothing, so it is enough to know how many others are drawn.
        generator = random.Random(f"{seed} {language}")
        sentences = list(compress(sentences, has_mwes))
        sizes = _binomial_draws(len(has_mwes), len(sentences), generator)
    totals = [sum(generator.choices(sentences, k=size)) for size in sizes]
    return [
        list(map(column.term, *(_field(totals, width, 3 * number + at) for at in range(3))))
        for number, column in enumerate(columns)
    ]


def interval(sample: Sequence[float]) -> tuple[float, float]:
    """The middle 95% of a bootstrap sample."""
    cuts = statistics.quantiles(sample or [0.0, 0.0], n=40, method="inclusive")
    return cuts[0], cuts[-1]


def p_value(first: Series, second: Series, seed: int) -> float:
    """Two-sided approximate randomisation: a trial swaps the systems on random sentences."""
    generator = random.Random(seed)
    ours, theirs = {}, {}
    for language in sorted({*first.members, *second.members}):
        ours[language], theirs[language] = _swapped_terms(first, second, language, generator)
    pairs = zip_longest(first.averages(ours), second.averages(theirs), fillvalue=0.0)
    observed, *differences = [abs(left - right) for left, right in pairs] or [0.0] * (TRIALS + 1)
    return (_count_as_large(differences, observed) + 1) / (TRIALS + 1)


def are_too_few(first_runs: int, second_runs: int) -> bool:
    """Whether the test on so many runs cannot give a significant p, however much they differ."""
    most_extreme = 2 if first_runs == second_runs else 1
    return most_extreme / math.comb(first_runs + second_runs, first_runs) >= LEVEL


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


def _binomial_draws(size: int, hits: int, generator: random.Random) -> list[int]:
    """For each resample of `size` sentences, how often one of `hits` given sentences is drawn."""
    if hits in (0, size):
        return [hits] * RESAMPLES
    odds = math.log(hits / (size - hits))
    logs = [k * odds - math.lgamma(k + 1) - math.lgamma(size - k + 1) for k in range(size + 1)]
    weights = [math.exp(each - logs[hits]) for each in logs]
    return generator.choices(range(size + 1), weights, k=RESAMPLES)


def _swapped_terms(
    first: Series, second: Series, language: int, generator: random.Random
) -> tuple[list[complex], list[complex]]:
    """Each system's term for one language: as observed, and then in every trial."""
    ours, theirs = first.languages[language], second.languages[language]
    start, both = add_up(ours), add_up([*ours, *theirs])
    width = max(1, both.pred).bit_length()
    # Gold is the same for both, and a sentence on which they agree changes nothing.
    moves = [_pack(b[:2], width) - _pack(a[:2], width) for a, b in zip(ours, theirs) if a != b]
    trials = [0, *_random_subset_sums(moves, generator)]
    first_terms, second_terms, observed = {}, {}, _pack(start[:2], width)
    for moved in set(trials):
        pred, correct = divmod(observed + moved, 1 << width)
        first_terms[moved] = first.term(correct, pred, start.gold)
        second_terms[moved] = second.term(both.correct - correct, both.pred - pred, start.gold)
    return [first_terms[each] for each in trials], [second_terms[each] for each in trials]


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


def _field(packed: Iterable[int], width: int, place: int) -> list[int]:
    shift, mask = width * place, (1 << width) - 1
    return [each >> shift & mask for each in packed]
