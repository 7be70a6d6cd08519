"""Tables as terminal text, Markdown, LaTeX or CSV. Names stay text in each."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from ..diagnostics import escape_controls
from .latex import latex
from .layout import Style, aligned, display_width, header_rows
from .table import Number, Table, deviation_of

_MARKDOWN_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", **{mark: "\\" + mark for mark in "\\`*_[]|~#$"}}
)


def render(tables: Sequence[Table], format_name: str, notes: Sequence[str] = ()) -> str:
    """Write tables in a format, followed by the notes. CSV has no place for notes."""
    if format_name == "csv":
        return _csv(tables)
    tables = [table.without_blank_columns() for table in tables]
    paragraphs = {"text": _text, "markdown": _markdown, "latex": latex}[format_name](tables, notes)
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _text(tables: Sequence[Table], notes: Sequence[str]) -> Iterator[list[str]]:
    for table in tables:
        rows = aligned(table, header_rows(table), Style(escape_controls))
        yield [f"## {escape_controls(table.title)}", *("  ".join(row).rstrip() for row in rows)]
        yield [escape_controls(caveat) for caveat in table.caveats]
    yield [escape_controls(note) for note in notes]


def _markdown(tables: Sequence[Table], notes: Sequence[str]) -> Iterator[list[str]]:
    def escape(text: str) -> str:
        return escape_controls(text).translate(_MARKDOWN_ESCAPES)

    for table in tables:
        header, *rows = aligned(table, [table.header], Style(escape, "**{}**"))
        rule = [
            "-" * max(display_width(cell) - 1, 2) + (":" if is_numeric else "-")
            for cell, is_numeric in zip(header, table.numeric_columns)
        ]
        yield [f"### {escape(table.title)}"]
        yield [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
        yield from ([escape(caveat)] for caveat in table.caveats)
    yield from ([escape(note)] for note in notes)


def _csv(tables: Iterable[Table]) -> str:
    """Write CSV, in which neighbouring tables with the same columns become one."""

    def escape(cell: str) -> str:
        is_formula = not isinstance(cell, Number) and cell.lstrip().startswith(tuple("=+-@"))
        return "'" * is_formula + escape_controls(cell)

    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    last_header = None
    for table in tables:
        means = table.columns_with_deviations
        cut = len(table.header) - table.new_columns
        header = [*(name for name, _ in table.keys), *table.header[:cut]]
        header += [*(f"{table.header[at]} SD" for at in means), *table.header[cut:]]
        if header != last_header:
            writer.writerows([[], map(escape, header)] if last_header else [map(escape, header)])
        last_header = header
        keys = [value for _, value in table.keys]
        for row in table.rows:
            deviations = (deviation_of(row[at]) for at in means)
            writer.writerow(map(escape, [*keys, *row[:cut], *deviations, *row[cut:]]))
    return output.getvalue()
