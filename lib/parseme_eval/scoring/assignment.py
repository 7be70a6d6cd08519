"""Maximum-weight one-to-one pairing of the rows and columns of a matrix."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

Matrix = Sequence[Sequence[int]]
Assignment = list[tuple[int, int]]
Solver = Callable[[Matrix], Assignment]

LARGEST_EXHAUSTIVE_GROUP = 8
_FREE = -1


class GroupTooLarge(Exception):
    """Exhaustive search would not end in reasonable time."""


def best_assignment(weights: Matrix) -> Assignment:
    """The Hungarian method: add one row at a time along a shortest augmenting path."""
    if len(weights) > len(weights[0]):
        return [(row, column) for column, row in best_assignment(list(zip(*weights)))]
    width = len(weights[0])
    row_price, column_price = [0] * len(weights), [0] * width
    owner = [_FREE] * width
    for new_row in range(len(weights)):
        distance = [sys.maxsize] * width
        previous = [_FREE] * width
        unvisited, visited = list(range(width)), []
        row, column, reached = new_row, _FREE, 0
        while row != _FREE:
            offset, gains, via = reached + row_price[row], weights[row], column
            reached = sys.maxsize
            for candidate in unvisited:
                length = offset + column_price[candidate] - gains[candidate]
                if length < distance[candidate]:
                    distance[candidate], previous[candidate] = length, via
                else:
                    length = distance[candidate]
                # Ties are everywhere, and a free column ends the search at once.
                if length < reached or (length == reached and owner[candidate] == _FREE):
                    reached, column = length, candidate
            unvisited.remove(column)
            visited.append(column)
            row = owner[column]
        row_price[new_row] -= reached
        for taken in visited[:-1]:
            column_price[taken] += reached - distance[taken]
            row_price[owner[taken]] -= reached - distance[taken]
        while previous[column] != _FREE:
            owner[column], column = owner[previous[column]], previous[column]
        owner[column] = new_row
    return [(row, column) for column, row in enumerate(owner) if row != _FREE]


def exhaustive_assignment(weights: Matrix) -> Assignment:
    """Try every pairing within each group that positive weights connect."""
    assignment = []
    for rows, columns in _connected_groups(weights):
        if max(len(rows), len(columns)) > LARGEST_EXHAUSTIVE_GROUP:
            raise GroupTooLarge
        if len(rows) <= len(columns):
            options = (list(zip(rows, order)) for order in permutations(columns, len(rows)))
        else:
            options = (list(zip(order, columns)) for order in permutations(rows, len(columns)))
        assignment += max(options, key=lambda pairs: sum(weights[r][c] for r, c in pairs))
    return assignment


def _connected_groups(weights: Matrix) -> Iterator[tuple[list[int], list[int]]]:
    groups: list[tuple[set[int], set[int]]] = []
    for row, gains in enumerate(weights):
        rows, columns = {row}, {column for column, gain in enumerate(gains) if gain}
        for touched in [group for group in groups if group[1] & columns]:
            groups.remove(touched)
            rows, columns = rows | touched[0], columns | touched[1]
        groups.append((rows, columns))
    return ((sorted(rows), sorted(columns)) for rows, columns in groups)
