"""Precision, recall and F from three counts, and ranks from scores."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple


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

    def times(self, factor: int) -> Counts:
        return Counts(factor * self.correct, factor * self.pred, factor * self.gold)


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float

    @staticmethod
    def of(counts: Counts) -> Scores:
        return Scores(counts.precision, counts.recall, counts.f1)


def is_possible(counts: Counts) -> bool:
    return 0 <= counts.correct <= min(counts.pred, counts.gold)


def ratio(part: int, whole: int) -> float:
    return part / whole if whole else 0.0


def f_score(precision: float, recall: float) -> float:
    # The original's expression: an equivalent one can round the fourth decimal differently.
    return 2 * precision * recall / (precision + recall) if precision else 0.0


def add_up(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts)))


def ranked(scores: Mapping[str, Any]) -> list[tuple[int, str]]:
    """Ranks and names, the highest score first. Equal scores share a rank, and go by name."""
    ranks = []
    for name, score in scores.items():
        better = sum(other > score for other in scores.values())
        ranks.append((better + 1, name))
    return sorted(ranks)
