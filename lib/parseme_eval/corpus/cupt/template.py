"""A file whose MWE cells are to be filled, so that the organisers' scorer can read the copy."""

from __future__ import annotations

import io
from collections.abc import Sequence

from ...diagnostics import Diagnostics, InputError
from ...files import Source, name_of, read_chunks
from ...model import MISSING, CheckedMwe
from .. import Dialect, Role, read_sentences
from ..codes import NO_MWE, format_cells
from .columns import EDITION_1_0, HEADER_START, STANDARD_HEADER, column_names
from .plain import BOM, Rows, Watcher


class Template(Watcher):
    """A file's text, with the place of each MWE cell in it."""

    def __init__(self, source: Source) -> None:
        self._file = name_of(source, "<template>")
        self._headers: dict[int, list[str]] = {}
        self._rows: list[Rows] = []
        copy = io.BytesIO(b"".join(read_chunks(source, self._file)))
        copy.name = self._file
        dialect = Dialect(bio=True)  # The cells are replaced, whatever they hold.
        self.sentences = list(read_sentences(copy, Role.ANY, dialect, Diagnostics(), self))
        self._text = copy.getvalue().decode()

    def header(self, text: str, number: int) -> None:
        self._headers[number] = column_names(text)

    def rows(self, rows: Rows) -> None:
        if self._rows and rows.columns != self._rows[0].columns:
            message = "the columns change here, which the organisers' scorer cannot follow"
            raise InputError(
                self._file, rows.lines[0], "mixed-columns", f"{message}; keep one order"
            )
        self._rows.append(rows)

    def filled(self, mwes_by_sentence: Sequence[Sequence[CheckedMwe]]) -> str:
        lines = dict(enumerate(map(_plain_line, self._text.removesuffix("\n").split("\n")), 1))
        for rows, mwes in zip(self._rows, mwes_by_sentence):
            words = iter(format_cells(mwes, len(rows.ids)))
            for number, row_id in zip(rows.lines, rows.ids):
                lines[number] = _with_cell(
                    lines[number], NO_MWE if "-" in row_id else next(words), rows
                )
        self._put_header_first(lines)
        return "".join(f"{lines[number]}\n" for number in sorted(lines))

    def _put_header_first(self, lines: dict[int, str]) -> None:
        first_row = self._rows[0].lines[0]
        if self._rows[0].columns is not EDITION_1_0:
            lines[0] = STANDARD_HEADER
        for number, names in self._headers.items():
            standard = STANDARD_HEADER.split()
            names = [name.upper() if name.upper() in standard else name for name in names]
            header = HEADER_START + " ".join(names)
            if number < first_row:
                lines[0] = header
                del lines[number]
            else:  # To their scorer it is a comment, which ends no sentence.
                lines[number] = "\n" * bool(lines[number - 1]) + header


def _plain_line(line: str) -> str:
    text = line.lstrip(BOM).rstrip("\r")
    return "" if not text.strip() else text if text.startswith("#") else line


def _with_cell(line: str, cell: str, rows: Rows) -> str:
    cells = line.rstrip(" \t\r").split("\t")
    is_edition_1_0 = rows.columns is EDITION_1_0
    cells += [MISSING if is_edition_1_0 else ""] * (rows.columns.width - len(cells))
    cells[rows.columns.mwe] = MISSING if is_edition_1_0 and cell == NO_MWE else cell
    return "\t".join(cells)
