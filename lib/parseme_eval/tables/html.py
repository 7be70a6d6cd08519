"""Self-contained HTML pages, and tables within them."""

from __future__ import annotations

import html
from collections.abc import Iterable
from importlib.resources import files

from ..diagnostics import escape_controls
from .table import Bar, Heat, Number, Table

# The page may load nothing, whatever it contains.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


def escape(text: str) -> str:
    return html.escape(escape_controls(text))


def resource(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")


def page(title: str, body: Iterable[str], signature: str) -> str:
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(title)}</title>",
        f"<style>\n{resource(__package__, 'page.css')}</style>",
        "</head>",
        "<body>",
        f"<h1>{escape(title)}</h1>",
        *body,
        f"<footer>{escape(signature)}</footer>",
        "</body>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def table_html(table: Table) -> str:
    table = table.without_blank_columns()
    classes = [' class="number"' if is_numeric else "" for is_numeric in table.numeric_columns]
    header = "".join(f"<th{kind}>{escape(name)}</th>" for name, kind in zip(table.header, classes))
    rows = "".join(f"<tr>{''.join(map(_cell, row, classes))}</tr>\n" for row in table.rows)
    return (
        f"<figure><figcaption>{escape(table.title)}</figcaption>\n"
        f'<div class="scroll"><table><thead><tr>{header}</tr></thead>\n'
        f"<tbody>{rows}</tbody></table></div></figure>"
    )


def folded(summary: str, tables: Iterable[Table]) -> str:
    content = "\n".join(map(table_html, tables))
    return (
        f'<details><summary>{escape(summary)}</summary><div class="grid">{content}</div></details>'
    )


def _cell(cell: str, column_class: str) -> str:
    if isinstance(cell, (Bar, Heat)):
        kind = "bar" if isinstance(cell, Bar) else "heat"
        return f'<td class="number {kind}" style="--score:{cell}">{cell}</td>'
    if isinstance(cell, Number):
        return f"<td{column_class}>{cell}</td>"
    if column_class:
        return f'<td class="number mark">{escape(cell)}</td>'
    return f'<td dir="auto">{escape(cell)}</td>'
