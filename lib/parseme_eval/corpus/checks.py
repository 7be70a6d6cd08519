"""Check the objects that users build, and copy them. A fault raises TypeError or ValueError."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from typing import Any, Optional

from ..diagnostics import InputError
from ..model import (
    UNLABELED,
    CheckedMwe,
    Positions,
    Range,
    is_category,
    plain_text,
    with_missing_marked,
)
from .categories import holds_a_second_code, tidy_category
from .public import Sentence

# The forms, MWEs, lemmas and empty nodes: copies of what the scorer needs of a `Sentence`.
Contents = tuple[list[str], list[CheckedMwe], Optional[list[str]], Positions]


class OutOfRange(ValueError):
    """An MWE has a position that its sentence lacks."""


@contextmanager
def refused_as(kind: str, place: str) -> Iterator[None]:
    """Turn the TypeError or ValueError of one of the checks below into an InputError."""
    try:
        yield
    except (TypeError, ValueError) as error:
        raise InputError(place, None, kind, str(error)) from None


def check_sentence(sentence: object) -> Contents:
    if not isinstance(sentence, Sentence):
        raise TypeError(f"expected a parseme_eval.Sentence, not {type(sentence).__name__}")
    forms = _words(sentence.forms, "forms")
    lemmas = None
    if sentence.lemmas is not None:
        lemmas = with_missing_marked(_words(sentence.lemmas, "lemmas"))
        if len(lemmas) != len(forms):
            raise ValueError(f"there are {len(forms)} forms but {len(lemmas)} lemmas")
    mwes = [check_mwe(mwe, len(forms)) for mwe in _reusable(sentence.mwes, "mwes")]
    return forms, mwes, lemmas, _empty_nodes(sentence.empty_nodes, len(forms))


def check_ranges(ranges: object, length: int) -> list[Range]:
    try:
        checked = [
            Range(operator.index(first), operator.index(last), plain_text(form))
            for first, last, form in _reusable(ranges, "ranges")
        ]
    except (TypeError, ValueError):
        raise TypeError(f'expected ranges such as [(2, 3, "du")], not {ranges!r:.60}') from None
    for first, last, _ in checked:
        if not 0 <= first <= last < length:
            raise ValueError(
                f"positions run from 0 to {length - 1}, but a range has {first} to {last}"
            )
    return checked


def check_mwe(mwe: Any, length: int) -> CheckedMwe:
    try:
        given, category = mwe
        positions = _reusable(given, "positions")
        indices = sorted(set(map(operator.index, positions)))
    except (TypeError, ValueError):
        example = 'with a list of whole numbers first, such as Mwe([1, 3], "VID")'
        raise TypeError(f"expected Mwe(positions, category), {example}, not {mwe!r:.60}") from None
    is_mask = indices == [0, 1] and len(positions) == length and length > 2
    if is_mask or bool in map(type, positions):
        raise TypeError("positions are the indices of an MWE's words, not a flag for each word")
    if not indices or indices[0] < 0 or indices[-1] >= length:
        raise OutOfRange(f"positions run from 0 to {length - 1}, but an MWE has {indices}")
    return CheckedMwe(tuple(indices), check_category(category) or UNLABELED)


def check_category(category: object) -> str | None:
    if category is None:
        return None
    if not (isinstance(category, str) and is_category(category)):
        expected = 'a category is one line of text, with no ";" and no space at its end'
        raise ValueError(f"{expected}, not {category!r:.60}")
    if holds_a_second_code(category):
        raise ValueError(
            f"the category {category!r:.60} seems to hold a second MWE; give each its own"
        )
    return tidy_category(plain_text(category))


def check_list(items: object, expected: str) -> list[Any]:
    """The items of any collection that has an order and is not a string."""
    if isinstance(items, (str, bytes, Set, Mapping)) or not isinstance(items, Iterable):
        raise TypeError(f"expected {expected}, not {type(items).__name__}")
    return list(items)


def _empty_nodes(given: object, length: int) -> Positions:
    if isinstance(given, tuple) and not given:  # As in nearly every sentence.
        return ()
    positions = tuple(sorted(set(map(operator.index, _reusable(given, "empty_nodes")))))
    if positions and (positions[0] < 0 or positions[-1] >= length):
        raise ValueError(f"positions run from 0 to {length - 1}, but empty_nodes is {positions}")
    return positions


def _words(words: object, name: str) -> list[str]:
    listed = _reusable(words, name)
    try:
        if listed and not isinstance(words, str) and "\t" not in "".join(listed):
            return listed
    except TypeError:  # Some word is no string.
        pass
    raise TypeError(f"{name} must be a list of one or more strings with no tabs")


def _reusable(items: object, name: str) -> list[Any]:
    if isinstance(items, (list, tuple)):  # Much faster than the tests below.
        return [*items]
    # An iterator would be silently empty when the sentence is scored again.
    if not isinstance(items, Iterable) or isinstance(items, Iterator):
        raise TypeError(f"{name} must be a list, not {type(items).__name__}")
    return list(items)
