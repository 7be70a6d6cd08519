"""Self-contained HTML pages, and the tables and controls within them."""

from __future__ import annotations

import html
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files

from ..diagnostics import escape_controls
from .table import Number, Table

MOST_COLUMNS_ON_A_PHONE = 5
NOTICE = '<p class="notice" role="status"></p>'  # The script fills it when an address is wrong.

# The page may load nothing, whatever it contains.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


class Markup(str):
    """A cell whose HTML is our own. `attributes` go on its element."""

    attributes = ""


class NumericMarkup(Markup, Number):
    """A figure whose HTML is our own."""


def escape(text: str) -> str:
    return html.escape(escape_controls(text))


def link(address: str, text: str, is_tab_stop: bool = True) -> Markup:
    """A link to a place on the same page."""
    content = text if isinstance(text, Markup) else escape(text)
    skipped = "" if is_tab_stop else ' tabindex="-1"'
    return Markup(f'<a href="#{escape(address)}"{skipped}>{content}</a>')


def glossary(terms: Mapping[str, str]) -> str:
    entries = (f"<dt>{escape(term)}</dt><dd>{escape(text)}</dd>" for term, text in terms.items())
    return f"<dl>{''.join(entries)}</dl>"


def select(
    label: str,
    name: str,
    texts_by_value: Mapping[str, str],
    aliases: Mapping[str, str] = {},
    is_hidden: bool = False,
) -> str:
    """A box to choose from. In an address, an option's alias can stand for its value."""
    options = "".join(
        f'<option value="{escape(value)}" data-alias="{escape(aliases.get(value, text))}">'
        f"{escape(text)}</option>"
        for value, text in texts_by_value.items()
    )
    start = "<label hidden>" if is_hidden else "<label>"
    return f'{start}<span>{label}</span><select name="{name}">{options}</select></label>'


def page(title: str, body: Iterable[str], signature: str, package: str) -> str:
    """A whole page. It has the shared page.css and page.js, and then those of `package`."""

    def resources(name: str) -> str:
        return "".join(
            files(each).joinpath(name).read_text("utf-8") for each in (__package__, package)
        )

    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(title)}</title>",
        f"<style>\n{resources('page.css')}</style>",
        "</head>",
        "<body>",
        f'<h1 dir="auto">{escape(title)}</h1>',
        *body,
        f"<footer>{escape(signature)}</footer>",
        f"<script>\n{resources('page.js')}</script>",
        "</body>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def table_html(table: Table, name_column: int = 0) -> str:
    """A table whose `name_column` stays in sight while the other columns scroll."""
    table = table.without_blank_columns()
    classes = [["number"] if is_numeric else [] for is_numeric in table.numeric_columns]
    classes[name_column].append("name")
    header = "".join(_cell("th", cell, names) for cell, names in zip(table.header, classes))
    rows = "".join(_row(row, classes, name_column) for row in table.rows)
    sentences = [*table.legend, *table.caveats]
    caveats = "".join(f'<p class="lead">{escape(sentence)}</p>' for sentence in sentences)
    start = "<figure class=wide>" if len(classes) > MOST_COLUMNS_ON_A_PHONE else "<figure>"
    return (
        f"{start}<figcaption>{escape(table.title)}</figcaption>\n"
        f'<div class="scroll"><table><thead><tr>{header}</tr></thead>\n'
        f"<tbody>{rows}</tbody></table></div>{caveats}</figure>"
    )


def _row(row: Sequence[str], classes: Sequence[list[str]], name_column: int) -> str:
    cells = []
    for at, cell in enumerate(row):
        if at == name_column:
            cells.append(_cell("th", cell, classes[at], attributes=' scope="row"'))
        else:
            cells.append(_cell("td", cell, classes[at]))
    return f"<tr>{''.join(cells)}</tr>\n"


def _cell(tag: str, cell: str, classes: list[str], attributes: str = "") -> str:
    if classes:
        attributes += f' class="{" ".join(classes)}"'
    if isinstance(cell, Markup):
        attributes += cell.attributes
    elif not isinstance(cell, Number):
        cell = escape(cell) if cell.isascii() else f"<bdi>{escape(cell)}</bdi>"
    return f"<{tag}{attributes}>{cell}</{tag}>"
