"""Sentences and their multiword expressions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, NewType

MISSING = "_"
UNLABELED = "<unlabeled>"

Positions = tuple[int, ...]


class CheckedMwe(NamedTuple):
    """A multiword expression: the indices of its words, from 0, and its category."""

    positions: Positions
    category: str = UNLABELED


class Stretch(NamedTuple):
    """Consecutive words that hold all the MWEs of their sentence, with positions counted from here.

    `forms` and `lemmas` have one item per word, and so has `cells` if the words come from a file.
    `line_of` finds the line of the word at a position. That is slow, and only messages need it.
    """

    file: str
    line_of: Callable[[int], int]
    forms: list[str]
    lemmas: list[str]
    cells: list[str]
    mwes: tuple[CheckedMwe, ...]
    empty_nodes: Positions
    has_forms: bool
    in_memory: bool = False

    @property
    def line(self) -> int:
        return self.line_of(0)

    def span(self, positions: Positions) -> str:
        """The forms from the first position to the last, gaps included, joined by tabs."""
        return "\t".join(self.forms[positions[0] : positions[-1] + 1])

    def lemmas_or_forms(self, positions: Iterable[int]) -> list[str]:
        lemmas = self.lemmas
        return [lemmas[at] if lemmas[at] != MISSING else self.forms[at] for at in positions]


# A stretch that is known to be the whole sentence. Train data is read as mere stretches.
CheckedSentence = NewType("CheckedSentence", Stretch)


def gap_length(positions: Positions) -> int:
    return positions[-1] - positions[0] + 1 - len(positions)


def is_category(text: object) -> bool:
    """Whether a cell and a line of the report can hold it."""
    if not isinstance(text, str) or text != text.strip():
        return False
    return ";" not in text and "\t" not in text and len(text.splitlines()) <= 1


def category_order(category: str) -> tuple[str, str]:
    """Sort key of the original scorer's report, where a missing category is the word `None`."""
    return ("None" if category == UNLABELED else category, category)
