"""Read a file into `Sentence` objects, each of which remembers what the file said about it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..diagnostics import ERROR, Diagnostics, Finding
from ..files import Identity, Source, identity
from ..model import CheckedSentence
from . import read_sentences
from .annotation import Annotation, Dialect, read_annotation
from .builder import Role
from .memory import Sentence, public_mwes

GOLD = "<gold>"

_ABOUT_THE_HEADER = ("no-header", "no-hash", "repeated-column")


class ReadFile(NamedTuple):
    """What the sentences of one call to `read` have in common."""

    identity: Identity | None
    size: int
    corrected: bool
    is_blind: bool


class Origin(NamedTuple):
    """What the scorer would have learnt about a sentence by reading the file itself.

    `words` is named as the gold sentence of its `number`, which is its most common use. `as_given`
    is a copy of what the user got, by which we tell whether they have changed it.
    """

    file: ReadFile
    number: int
    words: CheckedSentence
    annotation: Annotation
    findings: tuple[Finding, ...]
    as_given: Sentence


class Forms(list[str]):
    """The forms of a sentence, with its origin, for which `Sentence` has no field.

    Here it survives slicing, pickling, and building a new `Sentence` from the same forms.
    """

    __slots__ = ("origin",)
    origin: Origin


def origin_of(item: object) -> Origin | None:
    return getattr(item.forms, "origin", None) if isinstance(item, Sentence) else None


def numbered(number: int) -> Callable[[int], int]:
    """The `line_of` of a sentence in memory, where the sentence's number stands for the line."""
    return partial(_first, number)


def _first(number: int, position: int) -> int:
    return number


def read_with_origins(
    source: Source, dialect: Dialect, correct: Callable[[CheckedSentence], CheckedSentence]
) -> list[Sentence]:
    """The sentences of a file. With the `corrected` dialect, they go through `correct`."""
    found = list(_annotated_sentences(source, dialect))
    is_blind = all(
        not words.mwes and len(notes.underscores) + len(words.empty_nodes) == len(words.forms)
        for words, notes, _ in found
    )
    file = ReadFile(identity(source), len(found), dialect.corrected, is_blind)
    sentences = []
    for number, (words, annotation, findings) in enumerate(found, 1):
        shown = correct(words) if dialect.corrected else words
        as_given = Sentence(shown.forms, public_mwes(shown.mwes), shown.lemmas)
        forms = Forms(shown.forms)
        forms.origin = Origin(file, number, words, annotation, findings, as_given)
        sentences.append(Sentence(forms, list(as_given.mwes), list(shown.lemmas)))
    return sentences


class _Notebook(Diagnostics):
    """Keeps every warning, however many there are of its kind."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[Finding] = []

    def record(self, finding: Finding) -> None:
        if finding.severity == ERROR:
            super().record(finding)
        self.notes.append(finding)


def _annotated_sentences(
    source: Source, dialect: Dialect
) -> Iterator[tuple[CheckedSentence, Annotation, tuple[Finding, ...]]]:
    notebook = _Notebook()
    of_header: list[Finding] = []
    for number, words in enumerate(read_sentences(source, Role.ANY, dialect, notebook), 1):
        notes, notebook.notes = notebook.notes, []
        of_header = [each for each in notes if each.kind in _ABOUT_THE_HEADER] or of_header
        annotation = read_annotation(words.cells, dialect)
        underscores = tuple(at for at in annotation.underscores if at not in words.empty_nodes)
        yield (
            words._replace(file=GOLD, line_of=numbered(number), cells=[], read_from=words.file),
            Annotation(words.mwes, underscores, (), annotation.begun_by_i),
            (*of_header, *notes),
        )
