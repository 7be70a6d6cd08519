"""The plain line reader. It defines the format, and finds the line of every fault."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...diagnostics import InputError, counted, quote
from ...files import decode_line
from ...model import MISSING, Stretch
from ..builder import Role, SentenceBuilder
from ..codes import NO_MWE
from .columns import (
    EDITION_1_0,
    HASHLESS_HEADER_PATTERN,
    HEADER_PATTERN,
    MWE_COLUMN,
    STANDARD,
    STANDARD_HEADER,
    USED_COLUMNS,
    Columns,
    column_names,
    locate_columns,
)
from .ranges import spread_range_codes

BOM = "\ufeff"

_HEADER = re.compile(f"#?{HASHLESS_HEADER_PATTERN}")


class Rows(NamedTuple):
    """The rows of a sentence as they are written, ranges included."""

    columns: Columns
    lines: list[int]
    ids: list[str]
    cells: list[str]


class Watcher:
    """Receives the details of how a file is written, which its sentences leave out."""

    def saved_as(self, form: str) -> None:
        """The file is compressed, or has an encoding other than UTF-8."""

    def line(self, text: str, number: int) -> None:
        """Any line, before it is read."""

    def header(self, text: str, number: int) -> None:
        """A line that names the columns."""

    def rows(self, rows: Rows) -> None:
        """A sentence that has ended."""


class LineReader:
    """Reads blocks of whole sentences. `columns` is None until a header or a row sets them."""

    def __init__(
        self, builder: SentenceBuilder, columns: Columns | None, watcher: Watcher | None
    ) -> None:
        self.columns = columns
        self._builder = builder
        self._watcher = watcher
        self._file = builder.file
        self._diagnostics = builder.diagnostics

    def read(self, block: bytes, first_line: int) -> Iterator[Stretch]:
        table: list[str] = []
        lines: list[int] = []
        for number, raw in enumerate([*block.split(b"\n"), b""], first_line):
            line = decode_line(raw, self._file, number, self._diagnostics)
            if self._watcher:
                self._watcher.line(line, number)
            text = line.lstrip(BOM)
            is_header, is_comment = _HEADER.match(text), text.startswith("#")
            if not (is_header or is_comment or self._is_separator(text, number)):
                cells = self._cells(line, number)
                if lines and lines[-1] < number - 1:
                    self._doubt_comment(cells, lines[-1] + 1)
                table += cells
                lines.append(number)
                continue
            if self.columns and lines and (is_header or not is_comment):
                yield self._sentence(table, lines, self.columns)
                table, lines = [], []
            if is_comment and re.search(r"\r[^\t\r]+\t[^\t\r]+\t", text):
                message = "rows follow a lone CR inside this comment; use one kind of line end"
                self._diagnostics.error(self._file, number, "mixed-line-ends", message)
            elif is_header:
                self.columns = self._read_header(text, number)

    def _is_separator(self, text: str, number: int) -> bool:
        cell = text.strip()
        if not cell or text[0] != "\t" or "\t" in cell:
            return not cell
        if self.columns and self.columns.id is None and text.count("\t") + 1 == self.columns.width:
            return False
        message = (
            f"the line has only a tab and {quote(cell)}, but the line between two sentences must "
            "be blank; add the MWE column to the lines of words only"
        )
        self._diagnostics.error(self._file, number, "column-count", message)
        return True

    def _doubt_comment(self, next_cells: list[str], line: int) -> None:
        at = self.columns.id if self.columns else None
        if at is not None and re.fullmatch(r"1(-.*)?|0\.1", next_cells[at].strip()):
            message = (
                "the IDs start again after this comment, but no blank line ends the sentence "
                "above, so the two count as one and their MWEs merge; add a blank line before this"
            )
            self._diagnostics.warn(self._file, line, "lost-blank-line", message)

    def _sentence(self, table: list[str], lines: list[int], columns: Columns) -> Stretch:
        width, *used_columns = columns
        ids, forms, lemmas, cells = (
            [MISSING] * len(lines) if at is None else table[at::width] for at in used_columns
        )
        if self._watcher:
            self._watcher.rows(Rows(columns, lines, ids, list(cells)))
        spread_range_codes(ids, cells, lines, self._builder, columns is EDITION_1_0)
        rows = [row for row, row_id in enumerate(ids) if "-" not in row_id]
        forms, lemmas, cells = ([column[row] for row in rows] for column in (forms, lemmas, cells))
        empty_nodes = tuple(position for position, row in enumerate(rows) if "." in ids[row])
        word_lines = [lines[row] for row in rows] or lines  # With no word, it still has a place.
        return self._builder.build(
            forms, lemmas, cells, word_lines.__getitem__, empty_nodes, columns.form is not None
        )

    def _read_header(self, header: str, number: int) -> Columns:
        names = [name.upper() for name in column_names(header)]
        if MWE_COLUMN not in names:
            message = (
                f"the header runs on after {MWE_COLUMN}; add a line break there"
                if re.search(rf"(?i){MWE_COLUMN}(\s*#|\d|\\n)", header)
                else f'the header has no {MWE_COLUMN} column; the usual one is "{STANDARD_HEADER}"'
            )
            raise InputError(self._file, number, "no-mwe-column", message)
        if not header.startswith("#"):
            message = 'the header lacks its "#", without which other tools refuse it; add "# "'
            self._diagnostics.warn(self._file, number, "no-hash", message)
        for name in USED_COLUMNS:
            if names.count(name) > 1:
                message = f"the header names {name} twice, and the last is read; rename the other"
                self._diagnostics.warn(self._file, number, "repeated-column", message)
        if self._watcher:
            self._watcher.header(header, number)
        return locate_columns(names)

    def _cells(self, line: str, number: int) -> list[str]:
        cells = line.rstrip(" \t\r").split("\t")
        columns = self.columns = self.columns or self._assume_columns(cells, number)
        if columns is EDITION_1_0 and len(cells) > 1:
            cells = [*cells, "", ""][: columns.width]
            if cells[columns.mwe].strip() in ("", MISSING):
                cells[columns.mwe] = MISSING if self._builder.role is Role.BLIND else NO_MWE
        if len(cells) == columns.width:
            return cells
        padded = (cells + [""] * columns.width)[: columns.width]
        ends_in_empty_cells = columns.mwe < len(cells) < columns.width <= line.count("\t") + 1
        if not ends_in_empty_cells:
            advice = _advice(cells) or 'fill each column of the header, with "*" for no MWE'
            message = f"found {counted(len(cells), 'column')}, expected {columns.width}; {advice}"
            self._diagnostics.error(self._file, number, "column-count", message)
            padded[columns.mwe] = NO_MWE  # Keeps the later words in place, for `validate`.
        return padded

    def _assume_columns(self, cells: list[str], number: int) -> Columns:
        add_header = f'add "{STANDARD_HEADER}" as the first line'
        if len(cells) != STANDARD.width:
            message = (
                f"there is no header and the line has {counted(len(cells), 'column')}, not "
                f"{STANDARD.width}, so the {MWE_COLUMN} column cannot be found; "
                + (f"{advice}, and " if (advice := _advice(cells)) else "")
                + f"{add_header}, with the names of your columns"
            )
            raise InputError(self._file, number, "no-mwe-column", message)
        message = f"there is no header, so the standard columns are assumed; {add_header}"
        self._diagnostics.warn(self._file, number, "no-header", message)
        return STANDARD


def _advice(cells: list[str]) -> str | None:
    """The likely reason for a row's wrong number of cells."""
    row = "\t".join(cells)
    if "\0" in row:
        return "the line has NUL bytes, as UTF-16 does: save the file as UTF-8"
    if "\r" in row:
        return "the line has a lone CR: use one kind of line end"
    if re.search(HEADER_PATTERN, row):
        return "start the header at the beginning of a line of its own"
    if re.match(r"[\d.-]+ +\S", row) or re.search(r"\S +(\*|\d+(:\S+)?)$", row[-100:]):
        return "spaces seem to stand for tabs: separate the columns with tabs"
    if len(cells) == 1:
        return 'separate the columns with tabs, or start a comment with "#"'
    return None
