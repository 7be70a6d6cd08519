"""From the columns of a sentence's words to a sentence with MWEs. Every reader ends here."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import lru_cache

from ..diagnostics import ERROR, Diagnostics, quote
from ..model import MISSING, Positions, Stretch
from .annotation import NO_ANNOTATION, Annotation, Dialect, read_annotation
from .codes import NO_MWE

# Most annotated stretches of train are a few words long, and repeat a pattern such as `1:IRV`, `1`.
_SHORT_STRETCH = 12
_read_short_annotation = lru_cache(maxsize=1024)(read_annotation)


class Role(Enum):
    """What a file is for, which decides what `_` and codes on ranges mean in it."""

    GOLD = "gold"
    PRED = "pred"
    TRAIN = "train"
    BLIND = "blind"
    GOLD_OR_BLIND = "corpus"


class SentenceBuilder:
    """Builds the sentences of one file, and judges the file when it has seen them all."""

    def __init__(self, file: str, role: Role, dialect: Dialect, diagnostics: Diagnostics) -> None:
        self.file = file
        self.role = role
        self.dialect = dialect
        self.diagnostics = diagnostics
        self.is_annotated = False
        self._is_empty = True
        self._has_mwes = False

    def build(
        self,
        forms: list[str],
        lemmas: list[str],
        cells: list[str],
        line_of: Callable[[int], int],
        empty_nodes: Positions = (),
        has_forms: bool = True,
    ) -> Stretch:
        if len(cells) <= _SHORT_STRETCH:
            annotation = _read_short_annotation(tuple(cells), self.dialect)
        elif cells.count(NO_MWE) < len(cells):
            annotation = read_annotation(cells, self.dialect)
        else:
            annotation = NO_ANNOTATION
        mwes = annotation.mwes
        return self.accept(
            Stretch(self.file, line_of, forms, lemmas, cells, mwes, empty_nodes, has_forms),
            annotation,
        )

    def accept(self, sentence: Stretch, annotation: Annotation) -> Stretch:
        if annotation.underscores or annotation.remarks or not self._has_mwes:
            self._review(sentence, annotation)
        return sentence

    def finish(self) -> None:
        if self._is_empty and self.role is not Role.TRAIN:
            message = "the file is empty: it has no sentences; check the step that wrote it"
            self.diagnostics.error(self.file, None, "empty-file", message)
        elif not (self._is_empty or self.is_annotated):
            self._judge_blind_file()
        elif self.role is Role.TRAIN and not self._has_mwes:
            fault = "is empty" if self._is_empty else "has no MWE"
            message = f"this train file {fault}; is it the right file?"
            self.diagnostics.warn(self.file, None, "empty-train", message)
        elif self.role is Role.GOLD and not self._has_mwes:
            message = "this gold file has no MWE, so every score is 0; is it the annotated file?"
            self.diagnostics.warn(self.file, None, "empty-gold", message)

    def _judge_blind_file(self) -> None:
        self.diagnostics.withdraw(self.file, "underscore", "underscore-on-range")
        if self.role in (Role.PRED, Role.TRAIN):
            message = (
                'every word has "_" in its MWE cell, so this looks like a blind file; give the '
                'annotated one, with "*" for no MWE, or check this one with "validate --blind"'
            )
            self.diagnostics.error(self.file, None, "blind-file", message)

    def _review(self, sentence: Stretch, annotation: Annotation) -> None:
        """Report what is amiss in the sentence, and note what it tells about the file."""
        self._is_empty = False
        if self.role is Role.BLIND:
            self._expect_blind(sentence)
            return
        unannotated = set(annotation.underscores)
        for position in sorted(unannotated.difference(sentence.empty_nodes)):
            self._report_underscore(sentence, position)
        for position, kind, message, severity in annotation.remarks:
            self.diagnostics.at_word(sentence, position, kind, message, severity)
        self._has_mwes |= bool(sentence.mwes)
        self.is_annotated |= self._has_mwes or (
            len(unannotated.union(sentence.empty_nodes)) < len(sentence.forms)
        )

    def _report_underscore(self, sentence: Stretch, position: int) -> None:
        if self.role is Role.GOLD:
            message = (
                '"_" in the MWE cell means not annotated, so this looks like a blind file; '
                'gold needs "*" or a code for every word'
            )
            self.diagnostics.at_word(sentence, position, "blind-file", message, ERROR)
        else:
            message = '"_" in the MWE cell is read as no MWE; write "*", as "_" is for blind files'
            self.diagnostics.at_word(sentence, position, "underscore", message)

    def _expect_blind(self, sentence: Stretch) -> None:
        for position, cell in enumerate(map(str.strip, sentence.cells)):
            if cell != MISSING:
                message = f'the MWE cell is {quote(cell)}, where a blind file has "_"'
                self.diagnostics.at_word(sentence, position, "not-blind", message, ERROR)
