"""One table type for every command."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple


class Number(str):
    """A figure of our own: set right, and never escaped. Any other cell is text from the input."""


class Score(Number):
    """A figure by which rows compete: the best of a column is bold. It may be a mean over runs."""

    deviation = Number("")

    @staticmethod
    def of(value: float, deviation: float | None = None) -> Score:
        cell = Score(score(value))
        cell.deviation = score(deviation)
        return cell


BLANK = Number("")


class Table(NamedTuple):
    """`keys` are names and values that tell this table's rows from those of others in CSV.

    A `narrow` table has the first word of each heading on a line of its own, where a format allows.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    keys: Sequence[tuple[str, str]] = ()
    narrow: bool = False

    @property
    def numeric_columns(self) -> list[bool]:
        columns = range(len(self.header))
        return [any(isinstance(row[at], Number) and row[at] for row in self.rows) for at in columns]

    @property
    def best_scores(self) -> list[float | None]:
        """For each column. Nobody is best with 0."""
        return [
            max((float(cell) for cell in column if isinstance(cell, Score)), default=0) or None
            for column in zip(self.header, *self.rows)
        ]

    @property
    def columns_with_deviations(self) -> list[int]:
        return [at for at, column in enumerate(zip(*self.rows)) if any(map(deviation_of, column))]

    def without_blank_columns(self) -> Table:
        """For readers. CSV keeps its columns, since programs count on them."""
        kept = [any(column) for column in zip(*self.rows)] or [True] * len(self.header)
        header, *rows = (list(compress(row, kept)) for row in (self.header, *self.rows))
        return self._replace(header=header, rows=rows)


def deviation_of(cell: str) -> Number:
    return cell.deviation if isinstance(cell, Score) else BLANK


def score(value: float | None) -> Number:
    return BLANK if value is None else Number(f"{value:.4f}")


def numbers(*values: int) -> list[Number]:
    return [Number(value) for value in values]
