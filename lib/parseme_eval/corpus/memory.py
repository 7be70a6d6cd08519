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
        indices = sorted(set(map(operator.index, _reusable(positions, "positions"))))
        if not indices or indices[0] < 0 or indices[-1] >= len(forms):
            raise ValueError(f"positions run from 0 to {len(forms) - 1}, but an MWE has {indices}")
        if category is not None and not _is_category(category):
            raise ValueError(f'a category is a string with no ";" or padding, not {category!r}')
        mwes.append(model.Mwe(tuple(indices), category or UNLABELED))
    return forms, lemmas, mwes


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
    return isinstance(category, str) and ";" not in category and category == category.strip()
