"""Precision, recall and F from three counts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Counts(NamedTuple):
    correct: int = 0
    pred: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return ratio(self.correct, self.pred)

    @property
    def recall(self) -> float:
        return ratio(self.correct, self.gold)

    @property
    def f1(self) -> float:
        return f_score(self.precision, self.recall)


def is_possible(counts: Counts) -> bool:
    return 0 <= counts.correct <= min(counts.pred, counts.gold)


def ratio(part: int, whole: int) -> float:
    return part / whole if whole else 0.0


def f_score(precision: float, recall: float) -> float:
    # The original's expression: an equivalent one can round the fourth decimal differently.
    return 2 * precision * recall / (precision + recall) if precision else 0.0


def add_up(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts)))
