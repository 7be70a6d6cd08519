"""What a `Sentence` from `read` remembers of its file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..diagnostics import Finding
from ..files import Stamp
from ..model import CheckedMwe, Positions, Range, Stretch
from .annotation import Annotation
from .checks import check_sentence
from .public import Sentence, public_mwes

GOLD = "<gold>"


class SentenceNumber:
    """The `line_of` of a sentence in memory, where the sentence's number stands for every line."""

    def __init__(self, number: int) -> None:
        self._number = number

    def __call__(self, position: int) -> int:
        return self._number


class Item(NamedTuple):
    """A sentence in memory, with what its MWEs say and the warnings that its file gave about it."""

    words: Stretch
    annotation: Annotation
    findings: tuple[Finding, ...] = ()


class ReadFile(NamedTuple):
    """What the sentences of one call to `read` have in common."""

    stamp: Stamp | None
    sentences: int
    corrected: bool
    is_blind: bool


class Origin(NamedTuple):
    """What the scorer would have learnt about a sentence by reading the file itself.

    `item` is named as the gold sentence of its `number`, which is its most common use. `as_given`
    is a copy of what the user got, by which we tell whether they have changed it.
    """

    file: ReadFile
    number: int
    item: Item
    as_given: Sentence

    def is_unchanged_in(self, sentence: Sentence) -> bool:
        """Whether a sentence still says what it said, even if in other types or another order."""
        try:
            if sentence == self.as_given:
                return True
        except (RuntimeError, ValueError):  # Arrays and tensors have no truth value.
            pass
        forms, lemmas, mwes = check_sentence(sentence)
        has_same_words = forms == self.as_given.forms and lemmas == self.as_given.lemmas
        return has_same_words and self.has_mwes(mwes)

    def has_mwes(self, mwes: Iterable[CheckedMwe]) -> bool:
        return Counter(public_mwes(mwes)) == Counter(self.as_given.mwes)

    def empty_nodes(self, length: int) -> Positions:
        """The empty nodes among the forms that the user got, which may since have been cut."""
        if self.file.corrected:
            return ()
        return tuple(node for node in self.item.words.empty_nodes if node < length)

    def ranges(self, length: int) -> tuple[Range, ...]:
        """The range lines, unless words have been added or removed, which would shift them."""
        return self.item.words.ranges if length == len(self.as_given.forms) else ()


class Forms(list[str]):
    """The forms of a sentence, with its origin, for which `Sentence` has no field.

    Here it survives slicing, pickling, and building a new `Sentence` from the same forms.
    """

    origin: Origin


def origin_of(item: object) -> Origin | None:
    return getattr(item.forms, "origin", None) if isinstance(item, Sentence) else None
