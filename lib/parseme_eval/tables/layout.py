"""A table's cells as padded text, which the plain, Markdown and LaTeX formats all start from."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .table import Number, Score, Table, coverage_of


class Style(NamedTuple):
    """How a format escapes text, and its templates for a best score and for a deviation."""

    escape: Callable[[str], str]
    best: str = "{}"
    with_deviation: str = "{} ± {}"


def header_rows(table: Table) -> list[Sequence[str]]:
    if not table.narrow:
        return [table.header]
    parts = [heading.partition(" ") for heading in table.header]
    return [[first for first, _, _ in parts], [rest for _, _, rest in parts]]


def aligned(table: Table, header: list[Sequence[str]], style: Style) -> list[list[str]]:
    """The header and the rows, in the style and padded to their columns' widths."""
    columns = zip(*header, *table.rows)
    padded = [
        _aligned_column(cells, best, is_numeric, style)
        for cells, best, is_numeric in zip(columns, table.best_scores, table.numeric_columns)
    ]
    return [list(row) for row in zip(*padded)]


def _aligned_column(
    cells: Sequence[str], best: float | None, is_numeric: bool, style: Style
) -> list[str]:
    # Space for the longest coverage keeps the figures one above the other.
    space = max(len(_coverage(cell)) for cell in cells)
    texts = [_styled(cell, best, style) + _coverage(cell).ljust(space) for cell in cells]
    width = max(display_width(text) for text in texts)
    return [_pad(text, width, to_the_right=is_numeric) for text in texts]


def display_width(text: str) -> int:
    """The terminal columns that the text takes: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def _coverage(cell: str) -> str:
    coverage = coverage_of(cell)
    return f" ({coverage})" if coverage else ""


def _styled(cell: str, best: float | None, style: Style) -> str:
    if not isinstance(cell, Score):
        return cell if isinstance(cell, Number) else style.escape(cell)
    text = style.best.format(cell) if float(cell) == best else cell
    return style.with_deviation.format(text, cell.deviation) if cell.deviation else text


def _pad(cell: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - display_width(cell))
    return padding + cell if to_the_right else cell + padding
