"""Sentences and their multiword expressions (MWEs), as the package holds them once checked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, NewType

MISSING = "_"
UNLABELED = "<unlabeled>"

Positions = tuple[int, ...]


class CheckedMwe(NamedTuple):
    """A multiword expression: the sorted indices of its words, from 0, and its category."""

    positions: Positions
    category: str = UNLABELED


class Stretch(NamedTuple):
    """Consecutive words of a sentence that include all its MWEs. Positions count from the first.

    `forms` and `lemmas` have one item per word. So has `cells`, if the words come from a file.
    `line_of` finds the line of the word at a position. That is slow, and only messages need it.
    `read_from` names the file behind a sentence that was given as an object.
    """

    file: str
    line_of: Callable[[int], int]
    forms: list[str]
    lemmas: list[str]
    cells: list[str]
    mwes: tuple[CheckedMwe, ...]
    empty_nodes: Positions
    has_forms: bool
    read_from: str = ""

    @property
    def line(self) -> int:
        return self.line_of(0)

    @property
    def position_sets(self) -> Iterable[Positions]:
        """The positions of each MWE. Two MWEs on the same words give them once."""
        return dict(self.mwes).keys()

    def span(self, positions: Positions) -> str:
        """The forms from the first position to the last, gaps included, joined by tabs."""
        return "\t".join(self.forms[positions[0] : positions[-1] + 1])

    def lemmas_or_forms(self, positions: Iterable[int]) -> list[str]:
        lemmas = self.lemmas
        return [lemmas[at] if lemmas[at] != MISSING else self.forms[at] for at in positions]


# A stretch that is the whole sentence. Train data is read in shorter stretches, which is faster.
CheckedSentence = NewType("CheckedSentence", Stretch)


def gap_length(positions: Positions) -> int:
    return positions[-1] - positions[0] + 1 - len(positions)


def is_category(text: object) -> bool:
    """Whether this text can be written as a category in a file, and be read back the same."""
    if not isinstance(text, str) or text != text.rstrip():
        return False
    return ";" not in text and "\t" not in text and len(text.splitlines()) <= 1


def category_order(category: str) -> tuple[str, str]:
    """The key that sorts categories. As in the original, `<unlabeled>` sorts as the word `None`."""
    return ("None" if category == UNLABELED else category, category)
