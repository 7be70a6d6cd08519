"""A file whose MWE cells are to be filled, so that the organisers' scorer can read the copy."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

from ..diagnostics import Diagnostics, InputError
from ..files import Packed, Source, name_of, read_chunks
from ..files.sources import raw_chunks
from ..model import EMPTY_CELLS, MISSING, CheckedMwe
from .builder import Dialect, Role
from .codes import NO_MWE, format_cells
from .cupt.columns import (
    EDITION_1_0,
    HEADER_START,
    STANDARD_HEADER,
    Columns,
    Rows,
    column_names,
    is_range,
)
from .cupt.plain import BOM, Watcher
from .reading import read_sentences

_BEFORE_THE_FIRST_LINE = 0


class _Recording(Packed):
    """A source that keeps a copy of all that is read from it."""

    def __init__(self, source: Source, name: str) -> None:
        self.name = name
        self.copy = io.BytesIO()
        self._source = source

    def chunks(self, size: int) -> Iterator[bytes]:
        for chunk in raw_chunks(self._source, self.name, size):
            self.copy.write(chunk)
            yield chunk


class Template(Watcher):
    """A file's text, with the place of each MWE cell in it."""

    def __init__(self, source: Source) -> None:
        self._file = name_of(source, "<template>")
        self._headers: dict[int, list[str]] = {}
        self._rows: list[Rows] = []
        # The sentences come first, so that a file past the limits is refused before it is held.
        recording = _Recording(source, self._file)
        dialect = Dialect(bio=True)  # The cells are replaced, whatever they hold.
        role = Role.GOLD_OR_BLIND
        self.sentences = list(read_sentences(recording, role, dialect, Diagnostics(), self))
        recording.copy.seek(0)
        self._text = b"".join(read_chunks(recording.copy, self._file)).decode()

    def header(self, text: str, number: int) -> None:
        self._headers[number] = column_names(text)

    def rows(self, rows: Rows) -> None:
        if self._rows and rows.columns != self._rows[0].columns:
            message = (
                "the columns change here, which the organisers' scorer cannot follow; "
                "keep one order"
            )
            raise InputError(self._file, rows.lines[0], "mixed-columns", message)
        self._rows.append(rows)

    def filled(self, mwes_by_sentence: Sequence[Sequence[CheckedMwe]]) -> str:
        texts = self._text.removesuffix("\n").split("\n")
        lines = {number: _tidied(text) for number, text in enumerate(texts, 1)}
        for rows, mwes in zip(self._rows, mwes_by_sentence):
            cells_of_words = iter(format_cells(mwes, len(rows.ids)))
            for number, row_id in zip(rows.lines, rows.ids):
                cell = NO_MWE if is_range(row_id) else next(cells_of_words)
                lines[number] = _with_cell(lines[number], cell, rows.columns)
        self._put_header_first(lines)
        self._end_every_sentence(lines)
        return "".join(f"{lines[number]}\n" for number in sorted(lines))

    def _put_header_first(self, lines: dict[int, str]) -> None:
        first_sentence = self._rows[0]
        if first_sentence.columns is not EDITION_1_0:
            lines[_BEFORE_THE_FIRST_LINE] = STANDARD_HEADER
        for number, names in self._headers.items():
            header = _tidied_header(names)
            if number < first_sentence.lines[0]:
                lines[_BEFORE_THE_FIRST_LINE] = header
                del lines[number]
            else:
                lines[number] = header

    def _end_every_sentence(self, lines: dict[int, str]) -> None:
        """Add a blank line where only a header or a comment stands between two sentences."""
        for rows, next_rows in zip(self._rows, self._rows[1:]):
            last_row = rows.lines[-1]
            if all(lines[number] for number in range(last_row + 1, next_rows.lines[0])):
                lines[last_row] += "\n"


def _tidied(line: str) -> str:
    """Clean a blank line or a comment. A row stays as it is."""
    text = line.lstrip(BOM).rstrip("\r")
    if not text.strip():
        return ""
    return text if text.startswith("#") else line


def _tidied_header(names: list[str]) -> str:
    standard = column_names(STANDARD_HEADER)
    return HEADER_START + " ".join(
        name.upper() if name.upper() in standard else name for name in names
    )


def _with_cell(line: str, cell: str, columns: Columns) -> str:
    cells = line.rstrip(" \t\r").split("\t")
    filler = MISSING if columns is EDITION_1_0 else ""
    cells += [filler] * (columns.width - len(cells))
    if columns is EDITION_1_0 and cell == NO_MWE:
        cell = MISSING
    cells[columns.mwe] = cell
    if columns.lemma is not None and cells[columns.lemma] in EMPTY_CELLS:
        cells[columns.lemma] = MISSING
    return "\t".join(cells)
