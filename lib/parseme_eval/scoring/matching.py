"""Match the gold and predicted MWEs of a sentence: strictly, or by the words that they share."""

from __future__ import annotations

from collections.abc import Set

from ..counts import Counts
from ..model import Positions
from .assignment import Solver

Pair = tuple[Positions, Positions]


def strict_pairs(gold: Set[Positions], pred: Set[Positions]) -> list[Pair]:
    return [(positions, positions) for positions in sorted(gold & pred)]


def strict_counts(gold: Set[Positions], pred: Set[Positions]) -> Counts:
    return Counts(len(gold & pred), len(pred), len(gold))


def fuzzy_pairs(gold: Set[Positions], pred: Set[Positions], solve: Solver) -> list[Pair]:
    """A one-to-one pairing with the most shared words. Each of its pairs shares at least one."""
    if not gold or not pred:
        return []
    rows, columns = sorted(gold), sorted(pred)
    if len(rows) == len(columns) == 1:
        share_a_word = not set(rows[0]).isdisjoint(columns[0])
        return [(rows[0], columns[0])] if share_a_word else []
    row_words = [set(positions) for positions in rows]
    column_words = [set(positions) for positions in columns]
    shared = [[len(ours & theirs) for theirs in column_words] for ours in row_words]
    best = sorted(solve(shared))
    return [(rows[row], columns[column]) for row, column in best if shared[row][column]]


def fuzzy_counts(gold: Set[Positions], pred: Set[Positions], pairs: list[Pair]) -> Counts:
    correct = 0
    for left, right in pairs:
        correct += len(left) if left == right else len(set(left).intersection(right))
    return Counts(correct, sum(map(len, pred)), sum(map(len, gold)))
