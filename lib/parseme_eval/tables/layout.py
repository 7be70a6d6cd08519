"""A table's cells as padded text, which the plain, Markdown and LaTeX formats all start from."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .table import Number, Score, Table


class Style(NamedTuple):
    """How a format escapes text, and its templates for a best score and for a deviation."""

    escape: Callable[[str], str]
    best: str = "{}"
    with_deviation: str = "{} ± {}"


def header_rows(table: Table) -> list[Sequence[str]]:
    if not table.narrow:
        return [table.header]
    return list(zip(*(heading.partition(" ")[::2] for heading in table.header)))


def aligned(table: Table, header: list[Sequence[str]], style: Style) -> list[list[str]]:
    """The header and the rows, in the style and padded to their columns' widths."""
    best_scores = table.best_scores
    # Space for the longest coverage of a column keeps its figures one above the other.
    spaces = [max(map(len, map(_coverage, column))) for column in zip(table.header, *table.rows)]
    rows = [
        [
            _styled(cell, best, style) + _coverage(cell).ljust(space)
            for cell, best, space in zip(row, best_scores, spaces)
        ]
        for row in (*header, *table.rows)
    ]
    widths = [max(map(display_width, column)) for column in zip(*rows)]
    layout = list(zip(widths, table.numeric_columns))
    return [[_pad(cell, *column) for cell, column in zip(row, layout)] for row in rows]


def display_width(text: str) -> int:
    """The terminal columns that the text takes: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def _coverage(cell: str) -> str:
    return f" ({cell.coverage})" if isinstance(cell, Number) and cell.coverage else ""


def _styled(cell: str, best: float | None, style: Style) -> str:
    if not isinstance(cell, Score):
        return cell if isinstance(cell, Number) else style.escape(cell)
    text = style.best.format(cell) if float(cell) == best else cell
    return style.with_deviation.format(text, cell.deviation) if cell.deviation else text


def _pad(cell: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - display_width(cell))
    return padding + cell if to_the_right else cell + padding
