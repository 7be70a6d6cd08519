"""Sentences and their multiword expressions (MWEs), as the package holds them once checked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, NewType

MISSING = "_"
EMPTY_CELLS = frozenset(["", " "])  # As a lemma, these are read as MISSING.
UNLABELED = "<unlabeled>"

Positions = tuple[int, ...]

# The text that any kind of string holds. For a member of an Enum, `str` would give its name.
plain_text: Callable[[str], str] = str.__str__


class CheckedMwe(NamedTuple):
    """A multiword expression: the sorted indices of its words, from 0, and its category."""

    positions: Positions
    category: str = UNLABELED


class Range(NamedTuple):
    """A range line: the `form` that the text has for the words at positions `first` to `last`."""

    first: int
    last: int
    form: str


class Stretch(NamedTuple):
    """Consecutive words of a sentence that include all its MWEs. Positions count from the first.

    `forms` and `lemmas` have one item per word. So has `cells`, if the words come from a file.
    `line_of` finds the line of the word at a position. That is slow, and only messages need it.
    `ranges` are kept only for `read`.
    """

    file: str
    line_of: Callable[[int], int]
    forms: list[str]
    lemmas: list[str]
    cells: list[str]
    mwes: tuple[CheckedMwe, ...]
    empty_nodes: Positions
    ranges: tuple[Range, ...] = ()

    @property
    def line(self) -> int:
        return self.line_of(0)

    @property
    def is_from_a_file(self) -> bool:
        return bool(self.cells)

    @property
    def has_forms(self) -> bool:
        """Whether the words are known. A file may lack the FORM column, or leave it blank."""
        return self.forms.count(MISSING) < len(self.forms)

    @property
    def real_words(self) -> list[int]:
        """The positions that are not empty nodes."""
        return real_words(len(self.forms), self.empty_nodes)

    @property
    def real_forms(self) -> list[str]:
        return [self.forms[at] for at in self.real_words]

    @property
    def mwe_words(self) -> set[int]:
        """The positions that belong to some MWE."""
        return {position for mwe in self.mwes for position in mwe.positions}

    @property
    def position_sets(self) -> Iterable[Positions]:
        """The positions of each MWE. Two MWEs on the same words give them once."""
        return dict(self.mwes)

    def span(self, positions: Positions) -> str:
        """The forms from the first position to the last, gaps included, joined by tabs."""
        return "\t".join(self.forms[positions[0] : positions[-1] + 1])

    def lemmas_or_forms(self, positions: Iterable[int]) -> list[str]:
        forms, lemmas = self.forms, self.lemmas
        return [forms[at] if lemmas[at] == MISSING else lemmas[at] for at in positions]


# A stretch that is the whole sentence. Train data is read in shorter stretches, which is faster.
CheckedSentence = NewType("CheckedSentence", Stretch)


class Answer(Stretch):
    """A prediction that gives no words: a list of tags, of codes or of `Mwe`. Each form is `_`."""

    __slots__ = ()


def real_words(length: int, empty_nodes: Positions) -> list[int]:
    return sorted(set(range(length)).difference(empty_nodes))


def moved(mwes: Iterable[CheckedMwe], targets: Mapping[int, int]) -> tuple[CheckedMwe, ...]:
    """Give MWEs new positions. A word that has no target is left out."""
    moved_mwes = []
    for positions, category in mwes:
        if kept := tuple(targets[at] for at in positions if at in targets):
            moved_mwes.append(CheckedMwe(kept, category))
    return tuple(moved_mwes)


def with_missing_marked(lemmas: list[str]) -> list[str]:
    """The lemmas, with `_` for each that is empty."""
    if EMPTY_CELLS.isdisjoint(lemmas):
        return lemmas
    return [MISSING if lemma in EMPTY_CELLS else lemma for lemma in lemmas]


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
