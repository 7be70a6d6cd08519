"""Warn of what we read, but the organisers' scorer or validator refuses or reads otherwise."""

from __future__ import annotations

import re
from contextlib import suppress

from ..corpus.codes import NO_MWE, looks_like_tag, parse_cell
from ..corpus.cupt.columns import (
    HEADER_START,
    USED_COLUMNS,
    Rows,
    column_names,
    is_empty_node,
    is_range,
)
from ..corpus.cupt.plain import BOM, Watcher
from ..corpus.cupt.ranges import range_size
from ..diagnostics import Diagnostics, quote
from ..files.reading import COMPRESSED
from ..model import MISSING, UNLABELED

SCORER, VALIDATOR = "organisers-scorer", "organisers-validator"

_FOR_THE_VALIDATOR = (VALIDATOR, "id-sequence", "repeated-category")
# A number, and perhaps a category that is not empty, not padded, and not our name for none.
_PLAIN_CODE = re.compile(rf"[^\s:]+(:(?!{UNLABELED}$).*\S)?")


class OrganisersChecks(Watcher):
    """The checks on one file."""

    def __init__(self, file: str, is_blind: bool, has_tags: bool, diagnostics: Diagnostics) -> None:
        self._file = file
        self._is_blind = is_blind
        self._has_tags = has_tags
        self._diagnostics = diagnostics
        self._names: list[str] | None = None
        self._last_row = self._last_blank_line = 0
        self._told: set[str] = set()

    def saved_as(self, form: str) -> None:
        if form == COMPRESSED:
            self._warn(None, SCORER, "the file is compressed", "unpack it")
        else:
            self._warn(None, "wide-encoding", f"the file is in {form}", "save it as UTF-8")

    def line(self, text: str, number: int) -> None:
        if text[:1].isdecimal() and text.endswith("\t*") and "\r" not in text:
            return  # The usual row.
        if "\r" in text:
            self._warn_once(number, "the line has a stray CR", "end each line with LF alone")
        elif text.startswith(BOM):
            self._warn_once(number, "the line starts with a byte order mark", "remove the mark")
        elif not text.strip():
            self._last_blank_line = number
        elif not text.startswith("#") and self._is_padded(text):
            fault = "the row starts or ends with white space or an empty cell"
            self._warn_once(number, fault, 'remove the space, and write "_" in an empty cell')

    def header(self, text: str, number: int) -> None:
        names = column_names(text)
        if text.startswith("#") and not text.startswith(HEADER_START):
            fault = "the header starts in an unusual way"
            self._warn(number, SCORER, fault, f'start it with "{HEADER_START}"')
        miswritten = [name for name in names if name.upper() in USED_COLUMNS and not name.isupper()]
        if miswritten:
            fault = f"the column name {quote(miswritten[0])} is not in capitals"
            self._warn(number, "lower-case-column", fault, f"write {miswritten[0].upper()}")
        elif lacking := [name for name in ("ID", "FORM") if name not in names]:
            self._warn(number, SCORER, f"there is no {lacking[0]} column", "add it")
        if self._names is None and number > 1:
            self._warn(number, "late-header", "the header is not on line 1", "move it to the top")
        elif self._names is not None and self._names != names:
            self._warn(number, SCORER, "the columns change here", "keep the same throughout")
        elif self._last_row > self._last_blank_line:
            self._warn(number, SCORER, "only this header ends the sentence", "add a blank line")
        self._names = names

    def rows(self, rows: Rows) -> None:
        self._last_row = rows.lines[-1]
        if rows.columns.id is not None:
            self._check_ids(rows)
        given: dict[int, tuple[str, ...]] = {}
        for line, row_id, cell in zip(rows.lines, rows.ids, rows.cells):
            if cell == NO_MWE:
                continue
            if cell.strip() == MISSING and not self._is_blind:
                self._check_underscore(line, row_id)
            if self._has_tags and looks_like_tag(cell):
                self._warn_once(line, "the MWE cells hold tags", 'write codes such as "1:VID"')
            elif cell != MISSING:
                with suppress(ValueError):  # The reader reports a malformed cell.
                    self._check_codes(line, row_id, cell, given)

    def _is_padded(self, row: str) -> bool:
        """Whether stripping the row, as their scorer does, would change its cells."""
        trimmed = row.rstrip(" \t")
        width = len(self._names or ())
        loses_empty_cells = trimmed.count("\t") + 1 < width <= row.count("\t") + 1
        return trimmed != trimmed.strip() or loses_empty_cells

    def _check_ids(self, rows: Rows) -> None:
        if rows.ids == [str(number) for number in range(1, len(rows.ids) + 1)]:
            return
        for line, row_id in zip(rows.lines, rows.ids):
            if is_range(row_id) and range_size(row_id) == 0:
                fault = f"the ID {quote(row_id)} is a malformed range"
                self._warn(line, SCORER, fault, 'write it as in "2-3"')
        words = 0
        for line, row_id in zip(rows.lines, rows.ids):
            if not _is_next_id(row_id, words):
                fault = f"the ID {quote(row_id)} is out of sequence"
                advice = (
                    "in a prediction, leave the IDs that gold has too; otherwise number the words "
                    "from 1, and end each sentence with a blank line"
                )
                self._warn(line, "id-sequence", fault, advice)
                return
            if row_id.isdecimal():
                words += 1

    def _check_underscore(self, line: int, row_id: str) -> None:
        if is_range(row_id) or is_empty_node(row_id):
            row = "a range" if is_range(row_id) else "an empty node"
            self._warn(line, "underscore-on-range", f'{row} has "_" as its MWE cell', 'write "*"')

    def _check_codes(
        self, line: int, row_id: str, cell: str, given: dict[int, tuple[str, ...]]
    ) -> None:
        codes, parts = parse_cell(cell), cell.split(";")
        if len(codes) != len(parts) or not all(map(_PLAIN_CODE.fullmatch, parts)):
            fault = f"the MWE cell {quote(cell)} has a space, an empty category or a number twice"
            self._warn(line, SCORER, fault, 'write it as in "1:VID;2"')
        if codes and is_empty_node(row_id):
            self._warn(line, VALIDATOR, "an empty node has an MWE code", 'write "*"')
        for number, categories in codes:
            if categories and given.get(number) == categories:
                fault = f"MWE {number} repeats its category on a later word"
                advice = f'write only "{number}" here, or give a new MWE its own number'
                self._warn(line, "repeated-category", fault, advice)
            given.setdefault(number, categories)

    def _warn_once(self, line: int, fault: str, advice: str) -> None:
        if fault not in self._told:
            self._told.add(fault)
            self._warn(line, SCORER, fault, f"{advice}, here and on later lines")

    def _warn(self, line: int | None, kind: str, fault: str, advice: str) -> None:
        if kind in _FOR_THE_VALIDATOR:
            effect = "validator refuses"
        else:
            effect = "scorer may refuse or misread"
        message = f"{fault}, which the organisers' {effect}; {advice}"
        self._diagnostics.warn(self._file, line, kind, message)


def _is_next_id(row_id: str, words: int) -> bool:
    """Whether this ID may follow so many words."""
    if is_range(row_id):
        return row_id.partition("-")[0] == str(words + 1)
    if is_empty_node(row_id):
        word, _, number = row_id.partition(".")
        return word == str(words) and number.isdecimal()
    return row_id == str(words + 1)
