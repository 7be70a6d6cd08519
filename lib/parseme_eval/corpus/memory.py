"""Sentences built in memory. They go through the same checks as those of a file."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from .. import model
from ..diagnostics import InputError
from ..model import MISSING, UNLABELED, Stretch
from .annotation import annotation_of
from .builder import SentenceBuilder

Item = TypeVar("Item")


class Mwe(NamedTuple):
    """A multiword expression: the indices of its words in the sentence, counted from 0."""

    positions: Iterable[int]
    category: str | None = None


class Sentence(NamedTuple):
    """The words of a sentence, with no range lines, and its MWEs."""

    forms: Sequence[str]
    mwes: Iterable[Mwe] = ()
    lemmas: Sequence[str] | None = None


def read_objects(sentences: Iterable[object], builder: SentenceBuilder) -> Iterator[Stretch]:
    """In messages, the line is the sentence's number."""
    for number, sentence in enumerate(sentences, 1):
        try:
            forms, lemmas, mwes = _columns(sentence)
        except (TypeError, ValueError) as error:
            raise InputError(builder.file, number, "bad-sentence", str(error)) from None
        annotation = annotation_of(mwes)
        line_of = ([number] * len(forms)).__getitem__
        built = Stretch(builder.file, line_of, forms, lemmas, [], annotation.mwes, (), True)
        yield builder.accept(built, annotation)
    builder.finish()


def _columns(sentence: object) -> tuple[list[str], list[str], list[model.Mwe]]:
    if not isinstance(sentence, Sentence):
        raise TypeError(f"expected a parseme_eval.Sentence, not {type(sentence).__name__}")
    forms = _words(sentence.forms, "forms")
    lemmas = (
        [MISSING] * len(forms) if sentence.lemmas is None else _words(sentence.lemmas, "lemmas")
    )
    if len(lemmas) != len(forms):
        raise ValueError(f"there are {len(forms)} forms but {len(lemmas)} lemmas")
    mwes = []
    for positions, category in _reusable(sentence.mwes, "mwes"):
        indices = _indices(list(_reusable(positions, "positions")), len(forms))
        if category is not None and not _is_category(category):
            raise ValueError(
                f'a category is a string with no ";" or padding, on one line, not {category!r}'
            )
        mwes.append(model.Mwe(tuple(indices), category or UNLABELED))
    return forms, lemmas, mwes


def _indices(positions: list[int], length: int) -> list[int]:
    indices = sorted(set(map(operator.index, positions)))
    is_mask = indices == [0, 1] and len(positions) == length > 2
    if is_mask or bool in map(type, positions):
        raise TypeError("positions are the indices of an MWE's words, not a flag for each word")
    if not indices or indices[0] < 0 or indices[-1] >= length:
        raise ValueError(f"positions run from 0 to {length - 1}, but an MWE has {indices}")
    return indices


def _words(words: Sequence[str], name: str) -> list[str]:
    listed = list(_reusable(words, name))
    if isinstance(words, str) or not listed or not all(map(_is_word, listed)):
        raise TypeError(f"{name} must be a list of one or more strings with no tabs")
    return listed


def _reusable(items: Iterable[Item], name: str) -> Iterable[Item]:
    """A generator would be silently empty when the sentence is scored again."""
    if isinstance(items, Iterator):
        raise TypeError(f"{name} must be a list, not an iterator")
    return items


def _is_word(word: object) -> bool:
    return isinstance(word, str) and "\t" not in word


def _is_category(category: object) -> bool:
    if not isinstance(category, str) or category != category.strip():
        return False
    return ";" not in category and "\t" not in category and len(category.splitlines()) <= 1
