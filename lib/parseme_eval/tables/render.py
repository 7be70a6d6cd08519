"""Tables as terminal text, Markdown, LaTeX or CSV. Names stay text in each."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from ..diagnostics import escape_controls
from .latex import latex
from .layout import Style, aligned, display_width, header_rows
from .table import Number, Table, deviation_of

Paragraph = list[str]

_MARKDOWN_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", **{mark: "\\" + mark for mark in "\\`*_[]|~#$"}}
)
_BEFORE_A_LIST_MARK = re.compile(r"^(?:[0-9]+(?=[.)] )|(?=[-+] ))")
# In many countries, a spreadsheet also starts a new cell after each ";".
_BEFORE_A_FORMULA = re.compile(r'(?:^|;)(?=[\s"]*[-=+@])')


def render(
    tables: Sequence[Table],
    format_name: str,
    notes: Sequence[str] = (),
    verdicts: Sequence[str] = (),
) -> str:
    """Write tables in a format, followed by the notes. CSV has no notes, and only text verdicts."""
    if format_name == "csv":
        return _csv(tables)
    tables = [table.without_blank_columns() for table in tables]
    # In LaTeX each caption has its table's legend. Elsewhere, all the tables share one.
    legend = dict.fromkeys(sentence for table in tables for sentence in table.legend)
    if format_name == "latex":
        paragraphs = latex(tables, notes)
    elif format_name == "markdown":
        paragraphs = _markdown(tables, [*legend, *notes])
    else:
        advice = dict.fromkeys(sentence for table in tables for sentence in table.advice)
        paragraphs = _text(tables, verdicts, [*legend, *advice, *notes])
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def _text(
    tables: Sequence[Table], verdicts: Sequence[str], notes: Sequence[str]
) -> Iterator[Paragraph]:
    for table in tables:
        rows = aligned(table, header_rows(table), Style(escape_controls))
        yield [f"## {escape_controls(table.title)}", *("  ".join(row).rstrip() for row in rows)]
        yield [escape_controls(caveat) for caveat in table.caveats]
    yield [escape_controls(verdict) for verdict in verdicts]
    yield [escape_controls(note) for note in notes]


def _markdown(tables: Sequence[Table], notes: Sequence[str]) -> Iterator[Paragraph]:
    for table in tables:
        header, *rows = aligned(table, [table.header], Style(_escape_markdown, best="**{}**"))
        rule = [
            _markdown_rule(heading, is_numeric)
            for heading, is_numeric in zip(header, table.numeric_columns)
        ]
        yield [f"### {_escape_markdown(table.title)}"]
        yield [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
        for caveat in table.caveats:
            yield _markdown_paragraph(caveat)
    for note in notes:
        yield _markdown_paragraph(note)


def _markdown_paragraph(text: str) -> Paragraph:
    """A paragraph that does not become a list or code, whatever name it starts with."""
    return [_BEFORE_A_LIST_MARK.sub(r"\g<0>\\", _escape_markdown(text).lstrip())]


def _markdown_rule(heading: str, is_numeric: bool) -> str:
    dashes = "-" * max(display_width(heading) - 1, 2)
    return f"{dashes}:" if is_numeric else f"{dashes}-"


def _escape_markdown(text: str) -> str:
    return escape_controls(text).translate(_MARKDOWN_ESCAPES)


def _csv(tables: Iterable[Table]) -> str:
    """Write CSV, in which neighbouring tables with the same columns become one."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    last_header = None
    for table in tables:
        header, *rows = _csv_rows(table)
        if header != last_header:
            if last_header is not None:
                writer.writerow([])
            rows.insert(0, header)
        last_header = header
        for row in rows:
            writer.writerow([_escape_csv(cell) for cell in row])
    return output.getvalue()


def _csv_rows(table: Table) -> Iterator[list[str]]:
    """The header and the rows, with the table's keys first, and its deviations last."""
    with_deviations = table.columns_with_deviations
    key_names = [name for name, _ in table.keys]
    key_values = [value for _, value in table.keys]
    headings = [f"{table.header[at]} SD" for at in with_deviations]
    yield [*key_names, *table.header, *headings]
    for row in table.rows:
        deviations = [deviation_of(row[at]) for at in with_deviations]
        yield [*key_values, *row, *deviations]


def _escape_csv(cell: str) -> str:
    if isinstance(cell, Number):
        return cell
    return _BEFORE_A_FORMULA.sub(r"\g<0>'", escape_controls(cell))
