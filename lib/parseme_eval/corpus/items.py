"""The three kinds of item that a corpus in memory can have, each made into checked words.

An item is a `Sentence` as `read` gave it, a `Sentence` that was built or changed, or an answer with
no words of its own. A fault raises TypeError, ValueError or InputError.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..diagnostics import InputError, counted
from ..model import MISSING, CheckedMwe, Stretch
from .annotation import (
    NO_ANNOTATION,
    STILL_BLIND,
    Annotation,
    Dialect,
    annotation_of,
    read_annotation,
)
from .checks import check_category, check_list, check_mwe, check_sentence
from .origin import GOLD, Item, Origin, SentenceNumber
from .public import Sentence
from .tags import OUTSIDE, BadTag

_FORMS_OF_A_PREDICTION = "a Sentence, or a list of tags, of codes or of Mwe"


def as_read(origin: Origin, file: str, number: int) -> Item:
    """A sentence that is unchanged since it was read. It is just what its file would give."""
    if file == GOLD and number == origin.number:
        return origin.item
    words = origin.item.words._replace(file=file, line_of=SentenceNumber(number))
    return origin.item._replace(words=words)


def built(
    sentence: Sentence, origin: Origin | None, gold: Stretch | None, file: str, number: int
) -> Item:
    """A sentence that the user has built, or changed since it was read."""
    forms, lemmas, mwes = check_sentence(sentence)
    words = Stretch(
        file,
        SentenceNumber(number),
        forms,
        lemmas or [MISSING] * len(forms),
        cells=[],
        mwes=tuple(mwes),
        empty_nodes=origin.empty_nodes(len(forms)) if origin else (),
        has_forms=origin.item.words.has_forms if origin else True,
    )
    if gold:
        words = _with_empty_nodes_of(gold, words)
        if lemmas is None and len(words.forms) == len(gold.forms):
            words = words._replace(lemmas=gold.lemmas)
    if origin is None:
        return Item(words, annotation_of(words.mwes))
    if origin.has_mwes(mwes):  # The file's warnings about them still hold.
        return origin.item._replace(words=words)
    underscores = origin.item.annotation.underscores
    return Item(words, annotation_of(words.mwes)._replace(underscores=underscores))


def filled_in(item: Item) -> Item:
    """A built sentence that comes from a blind file, whose `_` cells are therefore no fault."""
    annotation = item.annotation._replace(underscores=()) if item.words.mwes else STILL_BLIND
    return item._replace(annotation=annotation)


def answer(item: object, gold: Stretch, dialect: Dialect, file: str, number: int) -> Item:
    """A prediction that takes gold's words: a list of tags, of codes, or of `Mwe`."""
    parts = item if isinstance(item, list) else check_list(item, _FORMS_OF_A_PREDICTION)
    if not parts or parts == [OUTSIDE] * len(gold.forms):
        annotation = NO_ANNOTATION
    elif isinstance(parts[0], (tuple, list)):
        annotation = _read_mwes(parts, gold, dialect)
    else:
        annotation = _read_cells(parts, dialect)
        if len(parts) != len(gold.forms):  # Then they may leave out the empty nodes.
            if len(parts) != len(gold.real_words):
                raise InputError(file, number, "tag-count", _miscount(parts, gold))
            annotation = annotation._replace(mwes=_moved(annotation.mwes, gold.real_words))
    line_of, mwes = SentenceNumber(number), annotation.mwes
    words = Stretch(
        file, line_of, gold.forms, gold.lemmas, [], mwes, gold.empty_nodes, gold.has_forms
    )
    return Item(words, annotation)


def _read_mwes(mwes: list[Any], gold: Stretch, dialect: Dialect) -> Annotation:
    """Read a list of `Mwe`. Its positions count empty nodes, unless the scores are corrected."""
    places = gold.real_words if dialect.corrected else range(len(gold.forms))
    return annotation_of(_moved([check_mwe(mwe, len(places)) for mwe in mwes], places))


def _read_cells(cells: list[Any], dialect: Dialect) -> Annotation:
    """Read tags or codes."""
    try:
        "".join(cells)  # The fastest way to check that they are all strings.
    except TypeError:
        position = next(at for at, cell in enumerate(cells) if not isinstance(cell, str))
        raise BadTag(position, cells[position]) from None
    annotation = read_annotation(cells, dialect)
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


def _with_empty_nodes_of(gold: Stretch, pred: Stretch) -> Stretch:
    """Put gold's empty nodes into a prediction that lacks just those."""
    lacks_just_those = len(pred.forms) + len(gold.empty_nodes) == len(gold.forms)
    if not gold.empty_nodes or pred.empty_nodes or not lacks_just_those:
        return pred
    places = gold.real_words
    forms, lemmas = list(gold.forms), list(gold.lemmas)
    for place, form, lemma in zip(places, pred.forms, pred.lemmas):
        forms[place] = form
        lemmas[place] = lemma
    mwes = _moved(pred.mwes, places)
    return pred._replace(forms=forms, lemmas=lemmas, mwes=mwes, empty_nodes=gold.empty_nodes)


def _moved(mwes: Iterable[CheckedMwe], places: Sequence[int]) -> tuple[CheckedMwe, ...]:
    return tuple(
        CheckedMwe(tuple(places[at] for at in mwe.positions), mwe.category) for mwe in mwes
    )


def _miscount(cells: list[str], gold: Stretch) -> str:
    return (
        f"the sentence has {counted(len(cells), 'tag')}, but {counted(len(gold.forms), 'word')} at "
        f"{gold.file}:{gold.line}; give one tag per word, with none for a range line such as 2-3 "
        'or for a further sub-word piece, and pad a truncated sentence with "O"'
    )
