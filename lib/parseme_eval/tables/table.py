"""One table type for every command."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple


class Number(str):
    """A figure of our own: set right, and never escaped. Any other cell is text from the input."""

    coverage = ""

    def over(self, part: int, whole: int) -> Number:
        """Mark an average that covers only a part of the languages."""
        self.coverage = f"{part} of {whole}" if part < whole else ""
        return self


class Score(Number):
    """A figure by which rows compete: the best of a column is bold. It may be a mean over runs."""

    deviation = Number("")

    @staticmethod
    def of(value: float, deviation: float | None = None, percent: bool = False) -> Score:
        cell = Score(score(value, percent))
        cell.deviation = score(deviation, percent)
        return cell


BLANK = Number("")


class Table(NamedTuple):
    """A title, a header and rows of cells.

    `keys` are names and values that tell this table's rows from those of other tables in CSV.
    A `narrow` table has the first word of each heading on a line of its own, where a format allows.
    `caveats` are sentences that stay with the table, in every format but CSV.
    In CSV, deviations come after the other columns, but before the last `new_columns`.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    keys: Sequence[tuple[str, str]] = ()
    narrow: bool = False
    caveats: Sequence[str] = ()
    new_columns: int = 0

    @property
    def numeric_columns(self) -> list[bool]:
        columns = range(len(self.header))
        return [any(isinstance(row[at], Number) and row[at] for row in self.rows) for at in columns]

    @property
    def best_scores(self) -> list[float | None]:
        """The highest score of each column, or None if that is 0."""
        return [
            max((float(cell) for cell in column if isinstance(cell, Score)), default=0) or None
            for column in zip(self.header, *self.rows)
        ]

    @property
    def columns_with_deviations(self) -> list[int]:
        return [at for at, column in enumerate(zip(*self.rows)) if any(map(deviation_of, column))]

    def without_blank_columns(self) -> Table:
        """Drop the columns with no content. CSV keeps them, since programs count on them."""
        kept = [any(column) for column in zip(*self.rows)] or [True] * len(self.header)
        header, *rows = (list(compress(row, kept)) for row in (self.header, *self.rows))
        return self._replace(header=header, rows=rows)


def deviation_of(cell: str) -> Number:
    return cell.deviation if isinstance(cell, Score) else BLANK


def score(value: float | None, percent: bool = False, sign: str = "") -> Number:
    """A value with four decimals, or the same digits in percent."""
    if value is None:
        return BLANK
    return Number(f"{100 * round(value, 4):{sign}.2f}" if percent else f"{value:{sign}.4f}")
