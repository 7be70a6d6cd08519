"""One table type for every command."""

from __future__ import annotations

from collections.abc import Sequence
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
    The `legend` explains its marks and columns. Tables on one screen share their legends.
    `advice` says which options to give. Only text shows it, since the other formats get published.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    keys: Sequence[tuple[str, str]] = ()
    narrow: bool = False
    caveats: Sequence[str] = ()
    legend: Sequence[str] = ()
    advice: Sequence[str] = ()

    @property
    def columns(self) -> list[list[str]]:
        return [[row[at] for row in self.rows] for at in range(len(self.header))]

    @property
    def numeric_columns(self) -> list[bool]:
        return [any(isinstance(cell, Number) and cell for cell in cells) for cells in self.columns]

    @property
    def best_scores(self) -> list[float | None]:
        """The highest score of each column, or None if it has no score above 0."""
        best_scores = []
        for cells in self.columns:
            scores = [float(cell) for cell in cells if isinstance(cell, Score)]
            best_scores.append(max(scores) if any(scores) else None)
        return best_scores

    @property
    def columns_with_deviations(self) -> list[int]:
        return [at for at, cells in enumerate(self.columns) if any(map(deviation_of, cells))]

    def without_blank_columns(self) -> Table:
        """Drop the columns with no content. CSV keeps them, since programs count on them."""
        if not self.rows:
            return self
        kept = [at for at, cells in enumerate(self.columns) if any(cells)]
        rows = [[row[at] for at in kept] for row in self.rows]
        return self._replace(header=[self.header[at] for at in kept], rows=rows)


def coverage_of(cell: str) -> str:
    return cell.coverage if isinstance(cell, Number) else ""


def deviation_of(cell: str) -> Number:
    return cell.deviation if isinstance(cell, Score) else BLANK


def score(value: float | None, percent: bool = False, sign: str = "") -> Number:
    """A value with four decimals, or the same digits in percent."""
    if value is None:
        return BLANK
    if percent:
        return Number(f"{100 * round(value, 4):{sign}.2f}")
    return Number(f"{value:{sign}.4f}")
