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
    """The words of a sentence and its MWEs. Every position is an index into `forms`.

    `forms` has the empty nodes, whose positions are `empty_nodes`. It has no range lines: each of
    those is in `ranges`, as its first position, its last position and its form. A sentence
    `is_blind` if a word has `_`, for "not annotated", as its MWE cell.
    """

    forms: Sequence[str]
    mwes: list[Mwe] | Any = ()
    lemmas: Sequence[str] | Any = None
    empty_nodes: Sequence[int] = ()
    ranges: Sequence[tuple[int, int, str]] = ()
    is_blind: bool = False


def public_mwes(mwes: Iterable[CheckedMwe]) -> list[Mwe]:
    return [Mwe(positions, None if name == UNLABELED else name) for positions, name in mwes]
