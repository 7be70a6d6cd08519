"""Tables as LaTeX floats that fit the width of the page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..diagnostics import escape_controls
from .layout import Style, aligned, header_rows
from .table import Table, coverage_of

LINES_PER_FLOAT = 40
FLOATS_PER_BATCH = 12  # LaTeX gives up when too many wait for a place.
MOST_COLUMNS_WITH_ROOM = 10

_ESCAPES = str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        **{mark: "\\" + mark for mark in "&%$#_{}"},
        **{mark: "{" + mark + "}" for mark in "[]*"},  # After `\\` they would be its options.
    }
)
# What pdfLaTeX cannot set in T1: all but most Latin letters and the common punctuation.
_BEYOND_T1 = re.compile(
    r"[^\x00-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e\u0218-\u021b"
    r"\u2010-\u2016\u2018-\u201a\u201c-\u201e\u2020-\u2022\u2026\u2030\u2039\u203a\u20ac\u2122]"
)
_SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


def latex(tables: Sequence[Table], notes: Sequence[str]) -> Iterator[list[str]]:
    floats = [lines for table in tables for lines in _floats(table)]
    if any(_BEYOND_T1.search(line) for lines in floats for line in lines):
        fonts = r"\usepackage{fontspec} % with XeLaTeX or LuaLaTeX, and a font for these words"
    else:
        fonts = r"\usepackage[T1]{fontenc}"
    yield [rf"% The preamble needs: \usepackage{{graphicx}} {fonts}"]
    for number, lines in enumerate(floats):
        if number > 0 and number % FLOATS_PER_BATCH == 0:
            yield [r"\clearpage"]
        yield lines
    yield [f"% {escape_controls(note)}" for note in notes]


def _floats(table: Table) -> Iterator[list[str]]:
    # The narrower a table is, the less it must shrink.
    is_wide = len(table.header) > MOST_COLUMNS_WITH_ROOM
    is_stacked = is_wide and len(table.columns_with_deviations) > 2
    deviation = r"\shortstack[r]{{\strut {}\\$\pm${}}}" if is_stacked else r"{} $\pm$ {}"
    headings = header_rows(table)
    cells = aligned(table, headings, Style(_escape, r"\textbf{{{}}}", deviation))
    lines = [" & ".join(row) + r" \\" for row in cells]
    header, rows = lines[: len(headings)], lines[len(headings) :]
    alignment = "".join("r" if is_numeric else "l" for is_numeric in table.numeric_columns)
    caption = _caption(table)
    spacing = r"\setlength{\tabcolsep}{3pt}" if is_wide else ""
    step = LINES_PER_FLOAT // 2 if is_stacked else LINES_PER_FLOAT
    for start in range(0, max(len(rows), 1), step):
        continued = " (continued)" if start > 0 else ""
        yield [
            r"\begin{table}[htbp]",
            rf"\centering\small{spacing}",
            _SHRINK_TO_FIT,
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\hline",
            *header,
            r"\hline",
            *rows[start : start + step],
            r"\hline",
            r"\end{tabular}}",
            rf"\sloppy\caption{{{caption}{continued}}}",
            r"\end{table}",
        ]


def _caption(table: Table) -> str:
    """The title and all that explains the table, since a float is read alone."""
    sentences = [*table.caveats, *table.legend]
    if any(coverage_of(cell) for row in table.rows for cell in row):
        sentences.append("Brackets say how many of the languages an average covers.")
    text = f"{table.title}. {' '.join(sentences)}" if sentences else table.title
    # A long path may break after any of its separators.
    return re.sub(r"/|\\_|\\textbackslash\{\}", r"\g<0>\\allowbreak{}", _escape(text))


def _escape(text: str) -> str:
    return escape_controls(text).translate(_ESCAPES).replace("--", "-{}-{}")
