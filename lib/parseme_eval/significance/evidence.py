"""The one rule for "significant": a difference must survive other runs and other sentences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .p_values import least_p_value_of_runs, p_value_of_runs, p_value_of_sentences
from .series import Series, pooled
from .welch import mean_difference

LEVEL = 0.05
BY_RUNS, BY_SENTENCES = "runs", "sentences"


class Runs(NamedTuple):
    """A system's F in each run, and the counts of each. Saved reports have no such counts."""

    f_scores: Sequence[float]
    series: Sequence[Series]


class Evidence(NamedTuple):
    """The p-value of each test that could be run on two systems, by what the test varies."""

    p_values: dict[str, float]
    has_too_few_runs: bool = False
    runs_differ: bool = False

    @property
    def test(self) -> str:
        """The test that decides, which is the one with the larger p."""
        return max(self.p_values, key=lambda test: self.p_values[test])

    @property
    def p(self) -> float:
        return self.p_values[self.test]

    @property
    def failed_tests(self) -> list[str]:
        """The tests in which the difference is not significant."""
        return [test for test, p in self.p_values.items() if p >= LEVEL]


def weigh(first: Runs, second: Runs, seed: int) -> Evidence | None:
    """Run every test that the data allows. Two single saved reports allow none."""
    p_values = {}
    has_too_few_runs = False
    of_runs = mean_difference(first.f_scores, second.f_scores)
    if len(first.f_scores) > 1 or len(second.f_scores) > 1:
        p_values[BY_RUNS] = p_value_of_runs(first.f_scores, second.f_scores, seed)
        least_p = least_p_value_of_runs(len(first.f_scores), len(second.f_scores))
        has_too_few_runs = least_p >= LEVEL
    if first.series and second.series:
        # Sentences can be swapped only between sums that count gold equally often.
        ours = pooled(first.series, factor=len(second.series))
        theirs = pooled(second.series, factor=len(first.series))
        p_values[BY_SENTENCES] = p_value_of_sentences(ours, theirs, seed, of_runs)
    return Evidence(p_values, has_too_few_runs, of_runs is not None) if p_values else None
