"""Maximum-weight one-to-one pairing of the rows and columns of a matrix."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

Matrix = Sequence[Sequence[int]]
Assignment = list[tuple[int, int]]  # Pairs of a row and a column.
Solver = Callable[[Matrix], Assignment]

LARGEST_EXHAUSTIVE_GROUP = 8
_NONE = -1  # Stands for no row or no column.


class GroupTooLarge(Exception):
    """Exhaustive search would not end in reasonable time."""


def best_assignment(weights: Matrix) -> Assignment:
    if len(weights) > len(weights[0]):
        transposed = list(zip(*weights))
        return [(row, column) for column, row in best_assignment(transposed)]
    if len(weights) == 1:
        _, best_column = max((weight, column) for column, weight in enumerate(weights[0]))
        return [(0, best_column)]
    method = _HungarianMethod(weights)
    for row in range(len(weights)):
        method.add(row)
    return [(row, column) for column, row in enumerate(method.owners) if row != _NONE]


class _Paths(NamedTuple):
    """The shortest paths from a new row, through taken columns and their rows, to each column.

    `visited` has the columns in the order in which they were reached. Only the last one is free.
    """

    distances: list[int]
    previous: list[int]
    visited: list[int]


class _HungarianMethod:
    """Adds one row at a time. The prices keep the length of every step from being negative."""

    def __init__(self, weights: Matrix) -> None:
        self._weights = weights
        self._row_prices = [0] * len(weights)
        self._column_prices = [0] * len(weights[0])
        self.owners = [_NONE] * len(weights[0])  # The row that has each column.

    def add(self, new_row: int) -> None:
        distances, previous, visited = self._search_from(new_row)
        *taken_columns, column = visited
        length = distances[column]
        self._row_prices[new_row] -= length
        for taken in taken_columns:
            self._column_prices[taken] += length - distances[taken]
            self._row_prices[self.owners[taken]] -= length - distances[taken]
        # Each row on the path moves on by one column, which frees the first for the new row.
        while previous[column] != _NONE:
            self.owners[column] = self.owners[previous[column]]
            column = previous[column]
        self.owners[column] = new_row

    def _search_from(self, row: int) -> _Paths:
        owners, prices = self.owners, self._column_prices
        distances = [sys.maxsize] * len(owners)
        previous = [_NONE] * len(owners)
        visited: list[int] = []
        unvisited = list(range(len(owners)))
        column, distance = _NONE, 0
        while row != _NONE:
            offset = distance + self._row_prices[row]
            gains = self._weights[row]
            came_from = column
            distance = sys.maxsize
            for candidate in unvisited:
                length = offset + prices[candidate] - gains[candidate]
                if length < distances[candidate]:
                    distances[candidate] = length
                    previous[candidate] = came_from
                else:
                    length = distances[candidate]
                # Ties are everywhere, and a free column ends the search at once.
                if length < distance or (length == distance and owners[candidate] == _NONE):
                    column, distance = candidate, length
            unvisited.remove(column)
            visited.append(column)
            row = owners[column]
        return _Paths(distances, previous, visited)


def exhaustive_assignment(weights: Matrix) -> Assignment:
    """Try every pairing within each group that positive weights connect."""

    def total(pairs: Iterable[tuple[int, int]]) -> int:
        return sum(weights[row][column] for row, column in pairs)

    assignment = []
    for group in _connected_groups(weights):
        rows, columns = sorted(group.rows), sorted(group.columns)
        if max(len(rows), len(columns)) > LARGEST_EXHAUSTIVE_GROUP:
            raise GroupTooLarge
        if len(rows) <= len(columns):
            options = (list(zip(rows, order)) for order in permutations(columns, len(rows)))
        else:
            options = (list(zip(order, columns)) for order in permutations(rows, len(columns)))
        assignment += max(options, key=total)
    return assignment


class _Group(NamedTuple):
    rows: set[int]
    columns: set[int]


def _connected_groups(weights: Matrix) -> list[_Group]:
    groups: list[_Group] = []
    for row, gains in enumerate(weights):
        joined = _Group({row}, {column for column, gain in enumerate(gains) if gain})
        for touched in [group for group in groups if group.columns & joined.columns]:
            groups.remove(touched)
            joined.rows.update(touched.rows)
            joined.columns.update(touched.columns)
        groups.append(joined)
    return groups
