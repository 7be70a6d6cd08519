"""From the cells of a sentence's rows to its words and MWEs. Every reader ends here."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import compress, islice

from ..diagnostics import Diagnostics, quote
from ..model import MISSING, UNLABELED, Mwe, Positions, Sentence
from .codes import NO_MWE, Code, parse_cell
from .columns import EDITION_1_0, Columns

MOST_MWES = 500


class Role(Enum):
    """What a file is for, which decides what `_` and codes on ranges mean in it."""

    GOLD = auto()
    PRED = auto()
    TRAIN = auto()
    BLIND = auto()
    GOLD_OR_BLIND = auto()


class SentenceBuilder:
    """Builds the sentences of one file, and judges the file when it has seen them all."""

    def __init__(self, file: str, role: Role, corrected: bool, diagnostics: Diagnostics) -> None:
        self.file = file
        self.role = role
        self.diagnostics = diagnostics
        self.is_annotated = False
        self._corrected = corrected
        self._is_empty = True
        self._has_mwes = False
        self._is_edition_1_0 = False

    def build(self, table: list[str], lines: Sequence[int], columns: Columns) -> Sentence:
        """`table` has the cells of all rows in reading order, and `lines` the line of each row."""
        width, id_at, form_at, lemma_at, mwe_at = columns
        ids = table[id_at::width] if id_at is not None else []
        forms = table[form_at::width] if form_at is not None else [MISSING] * len(lines)
        lemmas = table[lemma_at::width] if lemma_at is not None else [MISSING] * len(lines)
        cells = table[mwe_at::width]
        first_line = lines[0]
        self._is_edition_1_0 = columns is EDITION_1_0
        if self.role is Role.BLIND:
            self._expect_blind(cells, lines)

        all_ids = "".join(ids)
        if "-" in all_ids:
            is_word = ["-" not in word_id for word_id in ids]
            for row in [row for row, word in enumerate(is_word) if not word]:
                if cells[row] != NO_MWE:
                    self._spread_range(row, ids, cells, lines)
            ids, forms, lemmas, cells = (
                list(compress(column, is_word)) for column in (ids, forms, lemmas, cells)
            )
            lines = list(compress(lines, is_word))
        empty_nodes: Positions = ()
        if "." in all_ids:
            empty_nodes = tuple(at for at, word_id in enumerate(ids) if "." in word_id)

        if not self.is_annotated:
            self._is_empty = False
            self.is_annotated = self._is_edition_1_0 or any(
                cell.strip() != MISSING and at not in empty_nodes for at, cell in enumerate(cells)
            )
        mwes = self._mwes(cells, lines, empty_nodes) if cells.count(NO_MWE) < len(cells) else ()
        has_forms = form_at is not None
        return Sentence(
            self.file, first_line, lines, forms, lemmas, cells, mwes, empty_nodes, has_forms
        )

    def finish(self) -> None:
        if self._is_empty and self.role is not Role.TRAIN:
            message = "the file is empty: it has no sentences; check the step that wrote it"
            self.diagnostics.error(self.file, None, "empty-file", message)
        elif not (self._is_empty or self.is_annotated) and self.role in (Role.PRED, Role.TRAIN):
            message = (
                'every word has "_" in its MWE cell, so this looks like a blind file; '
                'give the annotated one, with "*" for no MWE'
            )
            self.diagnostics.error(self.file, None, "blind-file", message)
        elif self.role is Role.TRAIN and not self._has_mwes:
            fault = "is empty" if self._is_empty else "has no MWE"
            message = f"this train file {fault}; is it the right file?"
            self.diagnostics.warn(self.file, None, "empty-train", message)

    def _mwes(self, cells: list[str], lines: Sequence[int], empty_nodes: Positions) -> list[Mwe]:
        words: dict[int, list[int]] = {}
        labels: dict[int, list[tuple[int, str]]] = {}
        for position, cell in enumerate(cells):
            if cell == NO_MWE:
                continue
            codes = self._parse(cell, lines[position])
            if not codes and cell.strip() == MISSING and position not in empty_nodes:
                self._report_underscore(lines[position])
            for number, categories in codes:
                if number in words:
                    words[number].append(position)
                elif len(words) < MOST_MWES:
                    words[number], labels[number] = [position], []
                else:
                    message = f"the sentence is over the limit of {MOST_MWES} MWEs; split it"
                    self.diagnostics.error(self.file, lines[position], "too-many-mwes", message)
                    return []
                for category in categories:
                    labels[number].append((position, category))
        if words:
            self._has_mwes = True
        return [
            Mwe(tuple(positions), self._category(number, positions[0], labels[number], lines))
            for number, positions in words.items()
        ]

    def _parse(self, cell: str, line: int) -> tuple[Code, ...]:
        try:
            return parse_cell(cell)
        except ValueError as error:
            message = str(error)
        self.diagnostics.error(self.file, line, "bad-code", message)
        return ()

    def _category(
        self, number: int, start: int, labels: list[tuple[int, str]], lines: Sequence[int]
    ) -> str:
        """Choose among the (position, category) pairs given for the MWE that begins at `start`."""
        if not labels:
            message = (
                f"MWE {number} has no category and counts as {UNLABELED}; "
                f'write it on this word, as in "{number}:VID"'
            )
            self.diagnostics.warn(self.file, lines[start], "no-category", message)
            return UNLABELED
        position, category = labels[0]
        if position != start and not self._corrected:
            message = (
                f"MWE {number} has its category {quote(category)} on a later word, so it counts as "
                f"{UNLABELED}; move the category to line {lines[start]}, or use --corrected"
            )
            self.diagnostics.warn(self.file, lines[position], "late-category", message)
            return UNLABELED
        for position, other in labels:
            if other != category:
                message = (
                    f"MWE {number} has the categories {quote(category)} and {quote(other)}, and "
                    "counts as the former; keep one, or give each MWE its own number"
                )
                self.diagnostics.warn(self.file, lines[position], "two-categories", message)
                break
        return category

    def _spread_range(
        self, row: int, ids: list[str], cells: list[str], lines: Sequence[int]
    ) -> None:
        """Copy the codes of a range line to the words that follow it."""
        line = lines[row]
        if not self._parse(cells[row], line):
            return
        bounds = re.fullmatch(r"\s*(\d{1,9})-(\d{1,9})\s*", ids[row])
        size = int(bounds[2]) - int(bounds[1]) + 1 if bounds else 0
        following = (
            later
            for later in range(row + 1, len(ids))
            if "-" not in ids[later] and not (self._corrected and "." in ids[later])
        )
        covered = list(islice(following, max(size, 0)))
        subject = f"the range {quote(ids[row])} has MWE codes"
        if not covered or len(covered) < size:
            fault = "runs past the end of the sentence" if size > 0 else 'is not like "2-3"'
            message = f"{subject} but {fault}; mend its ID, or move the codes to its words"
            self.diagnostics.error(self.file, line, "bad-range", message)
        elif self.role is Role.TRAIN and not self._corrected:
            message = f"{subject}, which train ignores; move them to its words, or use --corrected"
            self.diagnostics.warn(self.file, line, "code-on-range", message)
        else:
            if not self._is_edition_1_0:
                message = f'{subject}, which count for each of its words; move them and leave "*"'
                self.diagnostics.warn(self.file, line, "code-on-range", message)
            for word in covered:
                has_codes = self._parse(cells[word], lines[word])
                cells[word] = f"{cells[row]};{cells[word]}" if has_codes else cells[row]

    def _report_underscore(self, line: int) -> None:
        if self._is_edition_1_0:
            return
        if self.role is Role.GOLD:
            message = (
                '"_" in the MWE cell means not annotated, so this looks like a blind file; '
                'gold needs "*" or a code for every word'
            )
            self.diagnostics.error(self.file, line, "blind-file", message)
        elif self.role in (Role.PRED, Role.TRAIN):
            message = '"_" in the MWE cell is read as no MWE; write "*", as "_" is for blind files'
            self.diagnostics.warn(self.file, line, "underscore", message)

    def _expect_blind(self, cells: list[str], lines: Sequence[int]) -> None:
        for cell, line in zip(cells, lines):
            if cell.strip() != MISSING:
                message = f'the MWE cell is {quote(cell)}, where a blind file has "_"'
                self.diagnostics.error(self.file, line, "not-blind", message)
