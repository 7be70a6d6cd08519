"""The public `Sentence` and `Mwe`, and the checks on those that users build."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..diagnostics import InputError
from ..model import UNLABELED, CheckedMwe, is_category


# `| Any` lets a field take more than it is typed as, such as a set of positions or no lemmas,
# while code that reads what we return needs no cast.
class Mwe(NamedTuple):
    """A multiword expression: the indices of its words in the sentence, counted from 0."""

    positions: Sequence[int] | Any
    category: str | None = None


class Sentence(NamedTuple):
    """The words of a sentence, with no range lines, and its MWEs."""

    forms: Sequence[str]
    mwes: list[Mwe] | Any = ()
    lemmas: Sequence[str] | Any = None


def public_mwes(mwes: Iterable[CheckedMwe]) -> list[Mwe]:
    return [Mwe(positions, None if name == UNLABELED else name) for positions, name in mwes]


@contextmanager
def refused_as(kind: str, place: str) -> Iterator[None]:
    """Turn the TypeError or ValueError of one of the checks below into an InputError."""
    try:
        yield
    except (TypeError, ValueError) as error:
        raise InputError(place, None, kind, str(error)) from None


def check_sentence(sentence: object) -> tuple[list[str], list[str] | None, list[CheckedMwe]]:
    """Copies of the forms, the lemmas and the MWEs."""
    if not isinstance(sentence, Sentence):
        raise TypeError(f"expected a parseme_eval.Sentence, not {type(sentence).__name__}")
    forms = _words(sentence.forms, "forms")
    lemmas = None if sentence.lemmas is None else _words(sentence.lemmas, "lemmas")
    if lemmas and len(lemmas) != len(forms):
        raise ValueError(f"there are {len(forms)} forms but {len(lemmas)} lemmas")
    return forms, lemmas, [check_mwe(mwe, len(forms)) for mwe in _reusable(sentence.mwes, "mwes")]


def check_mwe(mwe: Any, length: int) -> CheckedMwe:
    try:
        positions, category = mwe
        indices = sorted(set(map(operator.index, positions := _reusable(positions, "positions"))))
    except (TypeError, ValueError):
        example = 'with a list of whole numbers first, such as Mwe([1, 3], "VID")'
        raise TypeError(f"expected Mwe(positions, category), {example}, not {mwe!r:.60}") from None
    is_mask = indices == [0, 1] and len(positions) == length > 2
    if is_mask or bool in map(type, positions):
        raise TypeError("positions are the indices of an MWE's words, not a flag for each word")
    if not indices or indices[0] < 0 or indices[-1] >= length:
        raise ValueError(f"positions run from 0 to {length - 1}, but an MWE has {indices}")
    return CheckedMwe(tuple(indices), check_category(category) or UNLABELED)


def check_category(category: Any) -> str | None:
    if category is None or is_category(category):
        return category  # type: ignore[no-any-return]
    expected = 'a category is one line of text, with no ";" and no space at its end'
    raise ValueError(f"{expected}, not {category!r:.60}")


def check_list(items: object, expected: str) -> list[Any]:
    """The items of any collection that has an order and is not a string."""
    if isinstance(items, (str, bytes, Set, Mapping)) or not isinstance(items, Iterable):
        raise TypeError(f"expected {expected}, not {type(items).__name__}")
    return list(items)


def _words(words: Sequence[str], name: str) -> list[str]:
    listed = _reusable(words, name)
    try:
        if listed and not isinstance(words, str) and "\t" not in "".join(listed):
            return listed
    except TypeError:  # Only strings can be joined.
        pass
    raise TypeError(f"{name} must be a list of one or more strings with no tabs")


def _reusable(items: Any, name: str) -> list[Any]:
    # An iterator would be silently empty when the sentence is scored again.
    if not isinstance(items, Iterable) or isinstance(items, Iterator):
        raise TypeError(f"{name} must be a list, not {type(items).__name__}")
    return list(items)
