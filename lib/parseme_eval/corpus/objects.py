"""Read a corpus of Python objects. In messages, the number of a sentence stands for its line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ..diagnostics import InputError
from ..model import MISSING, Answer, Stretch
from .annotation import NO_ANNOTATION, STILL_BLIND, Annotation, annotation_of, read_annotation
from .builder import Role, SentenceBuilder
from .checks import OutOfRange, check_category, check_list, check_mwe, check_sentence
from .public import Sentence
from .tags import OUTSIDE, BadTag

_FORMS_OF_A_PREDICTION = "a Sentence, or a list of tags, of codes or of Mwe"


def read_objects(objects: Iterable[object], builder: SentenceBuilder) -> Iterator[Stretch]:
    for number, each in enumerate(objects, 1):
        yield _read(each, number, None, builder)
    builder.finish()


def pair_objects(
    golds: Iterable[Stretch], objects: Iterable[object], builder: SentenceBuilder
) -> Iterator[tuple[Stretch | None, Stretch | None]]:
    """Each gold sentence with its prediction. The side that ends first is padded with None.

    Of gold, only the length is used: a list of `Mwe` does not say how long its sentence is.
    """
    remaining_golds = iter(golds)
    for number, each in enumerate(objects, 1):
        gold = next(remaining_golds, None)
        if gold is None:  # Only its place is of use, for the error that follows.
            yield None, Stretch(builder.file, _SentenceNumber(number), [], [], [], (), ())
        else:
            yield gold, _read(each, number, len(gold.forms), builder)
    for gold in remaining_golds:
        yield gold, None
    builder.finish()


class _SentenceNumber(int):
    """The `line_of` of a sentence in memory: every word has the number of the sentence."""

    __slots__ = ()

    def __call__(self, position: int) -> int:
        return int(self)


def _read(given: Any, number: int, length: int | None, builder: SentenceBuilder) -> Stretch:
    try:
        if length is not None and not isinstance(given, Sentence):
            return _read_answer(given, number, length, builder)
        return _read_sentence(given, number, builder)
    except BadTag as error:
        raise InputError(builder.file, number, "bad-tag", error.with_word) from None
    except (TypeError, ValueError) as error:
        message = str(error)
        if isinstance(error, OutOfRange) and length is not None:  # It is paired with gold.
            message += "; check that the sentences are gold's, in order"
        raise InputError(builder.file, number, "bad-sentence", message) from None


def _read_sentence(sentence: Sentence, number: int, builder: SentenceBuilder) -> Stretch:
    forms, mwes, lemmas, empty_nodes = check_sentence(sentence)
    if sentence.is_blind and builder.role is Role.GOLD:
        message = "the sentence is blind; read the annotated file, or set is_blind=False"
        raise InputError(builder.file, number, "blind-file", message)
    annotation = STILL_BLIND if sentence.is_blind and not mwes else annotation_of(mwes)
    lemmas = lemmas or [MISSING] * len(forms)
    line_of = _SentenceNumber(number)
    words = Stretch(builder.file, line_of, forms, lemmas, [], annotation.mwes, empty_nodes)
    return builder.accept(words, annotation)


def _read_answer(answer: object, number: int, length: int, builder: SentenceBuilder) -> Stretch:
    """Read a prediction that has no words of its own: a list of tags, of codes, or of `Mwe`."""
    parts = answer if isinstance(answer, list) else check_list(answer, _FORMS_OF_A_PREDICTION)
    if not parts or parts == [OUTSIDE] * length:
        annotation = NO_ANNOTATION
    elif isinstance(parts[0], (tuple, list)):
        annotation = annotation_of([check_mwe(mwe, length) for mwe in parts])
    else:
        annotation, length = _read_cells(parts), len(parts)
    blanks = [MISSING] * length
    words = Answer(builder.file, _SentenceNumber(number), blanks, blanks, [], annotation.mwes, ())
    return builder.accept(words, annotation)


def _read_cells(cells: list[Any]) -> Annotation:
    """Read tags or codes."""
    try:
        "".join(cells)  # The fastest way to check that they are all strings.
    except TypeError:
        position = next(at for at, cell in enumerate(cells) if not isinstance(cell, str))
        raise BadTag(position, cells[position]) from None
    annotation = read_annotation(cells, bio=True)
    for mwe in annotation.mwes:
        if not mwe.category.isprintable():  # Unlike a cell of a file, a string can hold a tab.
            check_category(mwe.category)
    if not annotation.remarks:
        return annotation
    remarks = [  # A message names only the sentence, so add the word.
        each._replace(message=f"at word {each.position + 1}, {each.message}")
        for each in annotation.remarks
    ]
    return annotation._replace(remarks=tuple(remarks))
