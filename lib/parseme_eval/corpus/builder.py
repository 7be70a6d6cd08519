"""Build a sentence with MWEs from the columns of its words. Every reader ends here."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from ..diagnostics import ERROR, WARNING, Diagnostics, Finding, quote
from ..model import MISSING, Positions, Range, Stretch
from .annotation import Annotation, read_annotation

# Most annotated stretches of train are a few words long, and repeat a pattern such as `1:IRV`, `1`.
_SHORT_STRETCH = 12
_read_short_annotation = lru_cache(maxsize=1024)(read_annotation)

_EMPTY_FILE = "the file is empty: it has no sentences; check the step that wrote it"
_EMPTY_STREAM = (
    "the input gives no sentences: it is empty, or has been read already; if it is empty, check "
    "the step that made it; to read it more than once, give a path or a list"
)
_BLIND_FILE = (
    'every word has "_" in its MWE cell, so this looks like a blind file; give the annotated one, '
    'with "*" for no MWE, or check this one with "validate --blind"'
)
_BLIND_SENTENCES = (
    "every sentence is blind and has no MWE; give the annotated ones or, if your system found "
    "nothing, set is_blind=False"
)


class Dialect(NamedTuple):
    """The options that change how a file is read."""

    corrected: bool = False
    bio: bool = False


class Role(Enum):
    """What a corpus is for, which decides what `_` means in it, and what is refused."""

    GOLD = "gold"
    PRED = "pred"
    TRAIN = "train"
    BLIND = "blind"
    GOLD_OR_BLIND = "reference"
    ANY = "corpus"


class SentenceBuilder:
    """Builds the sentences of one corpus, and judges the corpus when it has seen them all."""

    def __init__(
        self, file: str, role: Role, dialect: Dialect, diagnostics: Diagnostics, is_stream: bool
    ) -> None:
        self.file = file
        self.role = role
        self.dialect = dialect
        self.diagnostics = diagnostics
        self.is_annotated = False
        self.keeps_ranges = role is Role.ANY  # Scoring has no use for them, and is faster without.
        self._is_stream = is_stream
        self._is_empty = True
        self._blind_message = _BLIND_FILE
        self._mwes = 0
        self._begun_by_i = 0
        self._line_of_first_i = 0

    def build(
        self,
        forms: list[str],
        lemmas: list[str],
        cells: list[str],
        line_of: Callable[[int], int],
        ranges: tuple[Range, ...] = (),
        empty_nodes: Positions = (),
    ) -> Stretch:
        if len(cells) <= _SHORT_STRETCH:
            annotation = _read_short_annotation(tuple(cells), self.dialect.bio)
        else:
            annotation = read_annotation(cells, self.dialect.bio)
        sentence = Stretch(
            self.file, line_of, forms, lemmas, cells, annotation.mwes, empty_nodes, ranges
        )
        return self.accept(sentence, annotation)

    def accept(self, sentence: Stretch, annotation: Annotation) -> Stretch:
        """Report the faults of a sentence, and note what it tells about the corpus."""
        if annotation.underscores or annotation.remarks or not self.is_annotated:
            self._review(sentence, annotation)
        self._mwes += len(annotation.mwes)
        if annotation.begun_by_i:
            self._begun_by_i += annotation.begun_by_i
            self._line_of_first_i = self._line_of_first_i or sentence.line
        return sentence

    def finish(self) -> None:
        """Warn of what is wrong with the corpus as a whole."""
        if self._is_empty and (self._is_stream or self.role is not Role.TRAIN):
            message = _EMPTY_STREAM if self._is_stream else _EMPTY_FILE
            self.diagnostics.error(self.file, None, "empty-file", message)
        elif not self._is_empty and not self.is_annotated:
            self._judge_blind_file()
        elif self.role is Role.TRAIN and not self._mwes:
            fault = "is empty" if self._is_empty else "has no MWE"
            message = f"this train file {fault}; is it the right file?"
            self.diagnostics.warn(self.file, None, "empty-train", message)
        elif self.role is Role.GOLD and not self._mwes:
            message = "this gold file has no MWE, so every score is 0; is it the annotated file?"
            self.diagnostics.warn(self.file, None, "empty-gold", message)
        elif self._begun_by_i > self._mwes / 2:
            self._report_iob1_tags()

    def _report_iob1_tags(self) -> None:
        message = (
            f'{self._begun_by_i} of {self._mwes} MWEs begin with "I", as in the IO and IOB1 '
            'schemes, but here "I" after "O" continues the last MWE across the gap; give the '
            'first word of each MWE a "B" tag (IOB2)'
        )
        # An untrained model's tags look the same. Of a reference, only the words are used.
        severity = WARNING if self.role in (Role.PRED, Role.GOLD_OR_BLIND) else ERROR
        finding = Finding(self.file, self._line_of_first_i, "iob1-tags", message, severity)
        self.diagnostics.record(finding)

    def _judge_blind_file(self) -> None:
        self.diagnostics.withdraw(self.file, "underscore", "underscore-on-range")
        if self.role in (Role.PRED, Role.TRAIN):
            self.diagnostics.error(self.file, None, "blind-file", self._blind_message)

    def _review(self, sentence: Stretch, annotation: Annotation) -> None:
        self._is_empty = False
        if annotation.is_still_blind:
            self._blind_message = _BLIND_SENTENCES
            return
        if self.role is Role.BLIND:
            self._expect_blind(sentence)
            return
        unannotated = set(annotation.underscores)
        for position in sorted(unannotated.difference(sentence.empty_nodes)):
            self._report_underscore(sentence, position)
        for position, kind, message, severity in annotation.remarks:
            self.diagnostics.at_word(sentence, position, kind, message, severity)
        has_annotated_word = len(unannotated.union(sentence.empty_nodes)) < len(sentence.forms)
        if sentence.mwes or has_annotated_word:
            self.is_annotated = True

    def _report_underscore(self, sentence: Stretch, position: int) -> None:
        if self.role is Role.GOLD:
            message = (
                '"_" in the MWE cell means not annotated, so this looks like a blind file; '
                'gold needs "*" or a code for every word'
            )
            self.diagnostics.at_word(sentence, position, "blind-file", message, ERROR)
        elif self.role is not Role.ANY:  # `read` marks the sentence as blind instead.
            message = '"_" in the MWE cell is read as no MWE; write "*", as "_" is for blind files'
            self.diagnostics.at_word(sentence, position, "underscore", message)

    def _expect_blind(self, sentence: Stretch) -> None:
        for position, cell in enumerate(map(str.strip, sentence.cells)):
            if cell != MISSING:
                message = f'the MWE cell is {quote(cell)}, where a blind file has "_"'
                self.diagnostics.at_word(sentence, position, "not-blind", message, ERROR)
