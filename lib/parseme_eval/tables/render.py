"""Tables as terminal text, Markdown, LaTeX or CSV. Names stay text in each."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..diagnostics import escape_controls
from .table import Number, Table

LATEX_ROWS_PER_FLOAT = 40
LATEX_FLOATS_PER_BATCH = 12  # LaTeX gives up when too many wait for a place.

_MARKDOWN_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", **{mark: "\\" + mark for mark in "\\`*_[]|~#$"}}
)
_LATEX_ESCAPES = str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        **{mark: "\\" + mark for mark in "&%$#_{}"},
        **{mark: "{" + mark + "}" for mark in "[]*"},  # After `\\` they would be its options.
    }
)


def render(tables: Sequence[Table], format_name: str, notes: Sequence[str] = ()) -> str:
    """The notes follow the tables. CSV has no place for them."""
    if format_name == "csv":
        return _csv(tables)
    tables = [table.without_blank_columns() for table in tables]
    paragraphs = {"text": _text, "markdown": _markdown, "latex": _latex}[format_name](tables, notes)
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def display_width(text: str) -> int:
    """The terminal columns that the text takes: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def _text(tables: Sequence[Table], notes: Sequence[str]) -> Iterator[list[str]]:
    for table in tables:
        rows = _aligned(table, _header_rows(table), escape_controls)
        yield [f"## {escape_controls(table.title)}", *("  ".join(row).rstrip() for row in rows)]
    yield [escape_controls(note) for note in notes]


def _markdown(tables: Sequence[Table], notes: Sequence[str]) -> Iterator[list[str]]:
    def escape(text: str) -> str:
        return escape_controls(text).translate(_MARKDOWN_ESCAPES)

    for table in tables:
        header, *rows = _aligned(table, [table.header], escape)
        rule = [
            "-" * max(display_width(cell) - 1, 2) + (":" if is_numeric else "-")
            for cell, is_numeric in zip(header, table.numeric_columns)
        ]
        yield [f"### {escape(table.title)}"]
        yield [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
    yield from ([escape(note)] for note in notes)


def _latex(tables: Sequence[Table], notes: Sequence[str]) -> Iterator[list[str]]:
    def escape(text: str) -> str:
        return escape_controls(text).translate(_LATEX_ESCAPES).replace("--", "-{}-{}")

    floats = 0
    for table in tables:
        header_rows = _header_rows(table)
        lines = [" & ".join(row) + r" \\" for row in _aligned(table, header_rows, escape)]
        header, rows = lines[: len(header_rows)], lines[len(header_rows) :]
        alignment = "".join("r" if is_numeric else "l" for is_numeric in table.numeric_columns)
        for start in range(0, len(rows) or 1, LATEX_ROWS_PER_FLOAT):
            if floats and floats % LATEX_FLOATS_PER_BATCH == 0:
                yield [r"\clearpage"]
            floats += 1
            yield [
                r"\begin{table}[htbp]",
                r"\centering\small",
                rf"\begin{{tabular}}{{{alignment}}}",
                *(r"\hline", *header, r"\hline"),
                *rows[start : start + LATEX_ROWS_PER_FLOAT],
                r"\hline",
                r"\end{tabular}",
                rf"\caption{{{escape(table.title)}{' (continued)' if start else ''}}}",
                r"\end{table}",
            ]
    yield [f"% {escape_controls(note)}" for note in notes]


def _csv(tables: Iterable[Table]) -> str:
    """Neighbouring tables with the same columns become one."""

    def escape(cell: str) -> str:
        is_formula = not isinstance(cell, Number) and cell.lstrip().startswith(tuple("=+-@"))
        return "'" * is_formula + escape_controls(cell)

    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    last_header = None
    for table in tables:
        header = [*(name for name, _ in table.keys), *table.header]
        if header != last_header:
            writer.writerows([[], map(escape, header)] if last_header else [map(escape, header)])
        last_header = header
        keys = [value for _, value in table.keys]
        writer.writerows(map(escape, [*keys, *row]) for row in table.rows)
    return output.getvalue()


def _header_rows(table: Table) -> list[Sequence[str]]:
    if not table.narrow:
        return [table.header]
    return list(zip(*(heading.partition(" ")[::2] for heading in table.header)))


def _aligned(
    table: Table, header_rows: list[Sequence[str]], escape: Callable[[str], str]
) -> list[list[str]]:
    """The header and the rows, escaped and padded to their columns' widths."""
    rows = [
        [cell if isinstance(cell, Number) else escape(cell) for cell in row]
        for row in (*header_rows, *table.rows)
    ]
    widths = [max(map(display_width, column)) for column in zip(*rows)]
    layout = list(zip(widths, table.numeric_columns))
    return [[_pad(cell, *column) for cell, column in zip(row, layout)] for row in rows]


def _pad(cell: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - display_width(cell))
    return padding + cell if to_the_right else cell + padding
