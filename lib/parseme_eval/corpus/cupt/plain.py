"""The plain line reader. It defines the format, and finds the line of every fault."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...diagnostics import IF_CUT_SHORT, InputError, counted, quote
from ...files import decode_line
from ...model import EMPTY_CELLS, MISSING, Stretch, with_missing_marked
from ..builder import Role, SentenceBuilder
from ..codes import NO_MWE
from .columns import (
    CONLLU_WIDTH,
    EDITION_1_0,
    HASHLESS_HEADER_PATTERN,
    HEADER_PATTERN,
    HEADER_START,
    MWE_COLUMN,
    STANDARD,
    STANDARD_HEADER,
    USED_COLUMNS,
    Columns,
    Rows,
    column_names,
    is_empty_node,
    is_range,
    locate_columns,
)
from .ranges import find_ranges, spread_range_codes

BOM = "\ufeff"

_HEADER = re.compile(f"#?{HASHLESS_HEADER_PATTERN}")
_ROWS_AFTER_A_CR = r"\r[^\t\r]+\t[^\t\r]+\t"
_FIRST_ID = r"1(-.*|\.0*)?|0\.1"
_CONLLU = (
    f'this looks like CoNLL-U; MWE codes belong in column 11, {MWE_COLUMN}, with "*" for no MWE; '
    'if your codes are in MISC, as in "ParsemeMWE=1:VID", move them there'
)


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
        table: list[list[str]] = []  # The cells of the current sentence, row by row.
        lines: list[int] = []
        for number, raw in enumerate([*block.split(b"\n"), b""], first_line):
            line = decode_line(raw, self._file, number, self._diagnostics)
            if self._watcher:
                self._watcher.line(line, number)
            text = line.lstrip(BOM)
            is_header = _HEADER.match(text) is not None
            is_comment = text.startswith("#") and (is_header or not self._is_row(text, number))
            ends_sentence = is_header or (not is_comment and self._is_separator(text, number))
            if not (ends_sentence or is_comment):
                cells = self._cells(line, number)
                follows_comment = bool(lines) and lines[-1] < number - 1
                if follows_comment and self._starts_again(table, cells, lines[-1] + 1):
                    yield self._sentence(table, lines)
                    table, lines = [], []
                table.append(cells)
                lines.append(number)
                continue
            if ends_sentence and lines:
                yield self._sentence(table, lines)
                table, lines = [], []
            if is_comment and re.search(_ROWS_AFTER_A_CR, text):
                message = "rows follow a lone CR inside this comment; use one kind of line end"
                self._diagnostics.error(self._file, number, "mixed-line-ends", message)
            elif is_header:
                self.columns = self._read_header(text, number)

    def _is_row(self, text: str, number: int) -> bool:
        """Whether a line that starts with `#` is a word, as it can be if the ID is not first."""
        columns = self.columns
        if columns is None or columns.id == 0:
            return False
        has_all_tabs = text.count("\t") + 1 >= columns.width
        has_mwe_cell = text.rstrip().count("\t") >= max(columns.mwe, 1)
        if has_all_tabs and has_mwe_cell:
            message = (
                'this row starts with "#" and is read as a word, but the organisers\' scorer would '
                "take it for a comment; make ID the first column"
            )
            self._diagnostics.warn(self._file, number, "hash-row", message)
        return has_all_tabs and has_mwe_cell

    def _is_separator(self, text: str, number: int) -> bool:
        """Whether a line is blank, or was blank until a script added an MWE cell to every line."""
        content = text.strip()
        if not content:
            return True
        is_one_cell_after_a_tab = text.startswith("\t") and "\t" not in content
        if not is_one_cell_after_a_tab:
            return False
        columns = self.columns
        if columns and columns.id is None and text.count("\t") + 1 == columns.width:
            return False  # With no IDs, this may be a whole row whose other cells are empty.
        message = (
            f"the line has only a tab and {quote(content)}, but the line between two sentences "
            "must be blank; add the MWE column to the lines of words only"
        )
        self._diagnostics.error(self._file, number, "column-count", message)
        return True

    def _starts_again(self, table: list[list[str]], cells: list[str], comment_line: int) -> bool:
        """Whether the row after a comment begins a sentence, though the last one has not ended."""
        column = self.columns.id if self.columns else None
        if column is None or not re.fullmatch(_FIRST_ID, cells[column].strip()):
            return False
        if all(is_range(row[column]) or is_empty_node(row[column]) for row in table):
            return False  # Its first word is still to come.
        message = (
            "the IDs start again after this comment, so a new sentence begins, but the organisers' "
            "scorer would join it to the one above; add a blank line before this comment"
        )
        self._diagnostics.warn(self._file, comment_line, "lost-blank-line", message)
        return True

    def _sentence(self, table: list[list[str]], lines: list[int]) -> Stretch:
        columns = self.columns
        assert columns is not None  # The first row has set them.
        ids = _column(table, columns.id)
        forms = _column(table, columns.form)
        lemmas = _column(table, columns.lemma)
        rows = Rows(columns, lines, ids, _column(table, columns.mwe))
        if self._watcher:
            self._watcher.rows(rows._replace(cells=list(rows.cells)))
        spread_range_codes(rows, self._builder)
        words = [row for row, row_id in enumerate(ids) if not is_range(row_id)]
        word_lines = [lines[row] for row in words] or lines  # With no word, it still has a place.
        written_lemmas = [lemmas[row] for row in words]
        sentence = self._builder.build(
            forms=[forms[row] for row in words],
            lemmas=with_missing_marked(written_lemmas),
            cells=[rows.cells[row] for row in words],
            line_of=word_lines.__getitem__,
            ranges=find_ranges(ids, forms) if self._builder.keeps_ranges else (),
            empty_nodes=tuple(at for at, row in enumerate(words) if is_empty_node(ids[row])),
        )
        for position in sorted(sentence.mwe_words):
            if written_lemmas[position] in EMPTY_CELLS:
                message = (
                    'the empty LEMMA cell is read as "_", but the organisers\' scorer would take '
                    'it for a lemma; write "_" or the lemma'
                )
                self._diagnostics.at_word(sentence, position, "empty-lemma", message)
        return sentence

    def _read_header(self, header: str, number: int) -> Columns:
        names = [name.upper() for name in column_names(header)]
        if MWE_COLUMN not in names:
            raise InputError(self._file, number, "no-mwe-column", _why_no_mwe_column(header, names))
        if not header.startswith("#"):
            message = 'the header lacks its "#", without which other tools refuse it; add "# "'
            self._diagnostics.warn(self._file, number, "no-hash", message)
        for name in USED_COLUMNS:
            if names.count(name) > 1:
                message = f"the header names {name} twice; rename the column that is not to be read"
                self._diagnostics.error(self._file, number, "repeated-column", message)
        if self._watcher:
            self._watcher.header(header, number)
        return locate_columns(names)

    def _cells(self, line: str, number: int) -> list[str]:
        cells = line.rstrip(" \t\r").split("\t")
        if self.columns is None:
            self.columns = self._assume_columns(cells, number)
        columns = self.columns
        if columns is EDITION_1_0 and len(cells) > 1:
            return self._cells_of_edition_1_0(cells, number)
        if len(cells) == columns.width:
            return cells
        padded = (cells + [""] * columns.width)[: columns.width]
        has_mwe_cell = columns.mwe < len(cells)
        is_stripped_short = len(cells) < columns.width <= line.count("\t") + 1
        if not (has_mwe_cell and is_stripped_short):
            advice = _advice(cells) or _advice_on_count(len(cells), columns.width)
            message = f"found {counted(len(cells), 'column')}, expected {columns.width}; {advice}"
            if len(cells) < columns.width:
                message += f"; {IF_CUT_SHORT}"
            self._diagnostics.error(self._file, number, "column-count", message)
            padded[columns.mwe] = NO_MWE  # Keeps the later words in place, for `validate`.
        return padded

    def _cells_of_edition_1_0(self, cells: list[str], number: int) -> list[str]:
        row_id, form, spacing, codes, *_ = [*cells, "", ""]
        if spacing.strip() not in ("nsp", MISSING, ""):
            message = (
                f'the third cell is {quote(spacing)}, where a .parsemetsv file has "nsp" or "_"; '
                "put the MWE codes in the fourth column"
            )
            self._diagnostics.error(self._file, number, "column-count", message)
        if codes.strip() in ("", MISSING):
            codes = MISSING if self._builder.role is Role.BLIND else NO_MWE
        return [row_id, form, spacing, codes]

    def _assume_columns(self, cells: list[str], number: int) -> Columns:
        if MWE_COLUMN in " ".join(cells).upper().split():
            message = f'this line names the columns, so it needs "{HEADER_START}" at its start'
            raise InputError(self._file, number, "no-mwe-column", message)
        add_header = f'add "{STANDARD_HEADER}" as the first line'
        if len(cells) == STANDARD.width:
            message = f"there is no header, so the standard columns are assumed; {add_header}"
            self._diagnostics.warn(self._file, number, "no-header", message)
            return STANDARD
        advice = _advice(cells)
        if len(cells) == CONLLU_WIDTH and not advice:
            remedy = f"{_CONLLU}; then {add_header}"
        elif advice:
            remedy = f"{advice}, and {add_header}, with the names of your columns"
        else:
            remedy = f"{add_header}, with the names of your columns"
        message = (
            f"there is no header and the line has {counted(len(cells), 'column')}, not "
            f"{STANDARD.width}, so the {MWE_COLUMN} column cannot be found; {remedy}"
        )
        raise InputError(self._file, number, "no-mwe-column", message)


def _column(table: list[list[str]], index: int | None) -> list[str]:
    if index is None:
        return [MISSING] * len(table)
    return [row[index] for row in table]


def _why_no_mwe_column(header: str, names: list[str]) -> str:
    if re.search(rf"(?i){MWE_COLUMN}(\s*#|\d|\\n)", header):
        return f"the header runs on after {MWE_COLUMN}; add a line break there"
    if names == column_names(STANDARD_HEADER)[:CONLLU_WIDTH]:
        return f"the header has no {MWE_COLUMN} column; {_CONLLU}"
    return f'the header has no {MWE_COLUMN} column; the usual one is "{STANDARD_HEADER}"'


def _advice_on_count(found: int, expected: int) -> str:
    if found > expected:
        return "look for a tab inside a cell, or for a column that the header lacks"
    return 'fill each column of the header, with "*" for no MWE'


def _advice(cells: list[str]) -> str | None:
    """The likely reason for a row's wrong number of cells, if the row shows one."""
    row = "\t".join(cells)
    if "\0" in row:
        return "the line has NUL bytes, as UTF-16 does: save the file as UTF-8"
    if "\r" in row:
        return "the line has a lone CR: use one kind of line end"
    if re.search(HEADER_PATTERN, row):
        return "start the header at the beginning of a line of its own"
    has_space_after_id = re.match(r"[\d.-]+ +\S", row)
    has_space_before_mwe_cell = re.search(r"\S +(\*|\d+(:\S+)?)$", row[-100:])
    if has_space_after_id or has_space_before_mwe_cell:
        return "spaces seem to stand for tabs: separate the columns with tabs"
    if len(cells) == 1:
        return 'separate the columns with tabs, or start a comment with "#"'
    return None
