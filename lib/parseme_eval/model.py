"""Sentences and their multiword expressions (MWEs), as the package holds them once checked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, NewType

MISSING = "_"
NO_LEMMA = frozenset([MISSING, "", " "])
UNLABELED = "<unlabeled>"

Positions = tuple[int, ...]

# The text that any kind of string holds. For a member of an Enum, `str` would give its name.
plain_text: Callable[[str], str] = str.__str__


class CheckedMwe(NamedTuple):
    """A multiword expression: the sorted indices of its words, from 0, and its category."""

    positions: Positions
    category: str = UNLABELED


class Range(NamedTuple):
    """A range line: the `form` that the text has for `size` words. `start` skips empty nodes."""

    start: int
    size: int
    form: str


class Stretch(NamedTuple):
    """Consecutive words of a sentence that include all its MWEs. Positions count from the first.

    `forms` and `lemmas` have one item per word. So has `cells`, if the words come from a file.
    `line_of` finds the line of the word at a position. That is slow, and only messages need it.
    `ranges` are kept only for `read`. `read_from` names the file behind a sentence that was given
    as an object.
    """

    file: str
    line_of: Callable[[int], int]
    forms: list[str]
    lemmas: list[str]
    cells: list[str]
    mwes: tuple[CheckedMwe, ...]
    empty_nodes: Positions
    has_forms: bool
    ranges: tuple[Range, ...] = ()
    read_from: str = ""

    @property
    def line(self) -> int:
        return self.line_of(0)

    @property
    def is_from_a_file(self) -> bool:
        return bool(self.cells)

    @property
    def real_words(self) -> list[int]:
        """The positions that are not empty nodes."""
        return sorted(set(range(len(self.forms))).difference(self.empty_nodes))

    @property
    def position_sets(self) -> Iterable[Positions]:
        """The positions of each MWE. Two MWEs on the same words give them once."""
        return dict(self.mwes)

    def span(self, positions: Positions) -> str:
        """The forms from the first position to the last, gaps included, joined by tabs."""
        return "\t".join(self.forms[positions[0] : positions[-1] + 1])

    def lemmas_or_forms(self, positions: Iterable[int]) -> list[str]:
        forms, lemmas = self.forms, self.lemmas
        return [forms[at] if lemmas[at] in NO_LEMMA else lemmas[at] for at in positions]


# A stretch that is the whole sentence. Train data is read in shorter stretches, which is faster.
CheckedSentence = NewType("CheckedSentence", Stretch)


def gap_length(positions: Positions) -> int:
    return positions[-1] - positions[0] + 1 - len(positions)


def is_category(text: str) -> bool:
    """Whether this text can be written as a category in a file, and be read back the same."""
    if text != text.rstrip():
        return False
    return ";" not in text and "\t" not in text and len(text.splitlines()) <= 1


def category_order(category: str) -> tuple[str, str]:
    """The key that sorts categories. As in the original, `<unlabeled>` sorts as the word `None`."""
    return ("None" if category == UNLABELED else category, category)
