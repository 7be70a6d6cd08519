"""Warn of what we can read, but the organisers' scorer or validator refuses."""

from __future__ import annotations

from contextlib import suppress

from ..corpus.codes import parse_cell
from ..corpus.cupt.columns import EDITION_1_0, USED_COLUMNS
from ..corpus.cupt.plain import Rows
from ..diagnostics import Diagnostics, quote
from ..model import MISSING


class OrganisersChecks:
    """A `Watcher` of one file."""

    def __init__(self, file: str, is_blind: bool, diagnostics: Diagnostics) -> None:
        self._file = file
        self._is_blind = is_blind
        self._diagnostics = diagnostics
        self._has_header = False

    def wide_encoding(self, encoding: str) -> None:
        self._warn(None, "wide-encoding", f"the file is in {encoding}", "save it as UTF-8")

    def header(self, names: list[str], line: int) -> None:
        if line > 1 and not self._has_header:
            self._warn(line, "late-header", "the header is not on line 1", "move it to the top")
        self._has_header = True
        if lower := [name for name in names if name != name.upper() in USED_COLUMNS]:
            fault = f"the column name {quote(lower[0])} is not in capitals"
            self._warn(line, "lower-case-column", fault, f"write {lower[0].upper()}")

    def rows(self, rows: Rows) -> None:
        if rows.columns.id is not None:
            self._check_ids(rows)
        if rows.columns is not EDITION_1_0:
            self._check_ranges(rows)
        self._check_categories(rows)

    def _check_ids(self, rows: Rows) -> None:
        words = 0
        for line, row_id in zip(rows.lines, rows.ids):
            expected = str(words if "." in row_id else words + 1)
            if row_id.partition("-")[0].partition(".")[0] != expected:
                fault = f"the ID {quote(row_id)} is out of sequence"
                advice = "number the words from 1, and end each sentence with a blank line"
                self._warn(line, "id-sequence", fault, advice, "validator")
                return
            words += row_id.isdecimal()

    def _check_ranges(self, rows: Rows) -> None:
        for line, row_id, cell in zip(rows.lines, rows.ids, rows.cells):
            if "-" in row_id and cell.strip() == MISSING and not self._is_blind:
                self._warn(
                    line, "underscore-on-range", 'a range has "_" as its MWE cell', 'write "*"'
                )

    def _check_categories(self, rows: Rows) -> None:
        given: dict[int, tuple[str, ...]] = {}
        for line, cell in zip(rows.lines, rows.cells):
            with suppress(ValueError):  # The reader reports a malformed cell.
                for number, categories in parse_cell(cell):
                    if categories and given.get(number) == categories:
                        fault = f"MWE {number} repeats its category on a later word"
                        advice = f'write only "{number}" here'
                        self._warn(line, "repeated-category", fault, advice, "validator")
                    given.setdefault(number, categories)

    def _warn(
        self, line: int | None, kind: str, fault: str, advice: str, tool: str = "scorer"
    ) -> None:
        message = f"{fault}, which the organisers' {tool} refuses; {advice}"
        self._diagnostics.warn(self._file, line, kind, message)
