"""The public types `Sentence` and `Mwe`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..model import UNLABELED, CheckedMwe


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
