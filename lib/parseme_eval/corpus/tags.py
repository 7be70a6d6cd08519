"""BIO tags that lose nothing: one string per word, for any set of MWEs.

`I-VID` joins the VID that began last, and `I2-VID` the one before; a bare `I` counts every MWE.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..diagnostics import quote
from ..model import UNLABELED, Mwe, is_category

OUTSIDE = "O"

_PART = re.compile(r"(?:([BSU])|([IEL])([1-9][0-9]{0,8})?|(o))(?:[-_](.+))?")
_ENDING_LETTERS = "SUEL"


class BadTag(ValueError):
    def __init__(self, position: int, tag: object) -> None:
        shown = quote(tag) if isinstance(tag, str) else f"of type {type(tag).__name__}"
        super().__init__(
            f'the tag {shown} is unknown; expected a string such as "O", "B-VID", "I-VID", '
            '"I2-VID" or "I-VID;B-IRV"'
        )
        self.position = position


class _Step(NamedTuple):
    """`joins` counts back among the open MWEs, from 1. With 0, the word begins one."""

    joins: int
    category: str
    ends: bool


def encode(mwes: Iterable[Mwe], length: int) -> list[str]:
    ordered = sorted(mwes)
    parts: list[list[str]] = [[] for _ in range(length)]
    for index, (positions, category) in enumerate(ordered):
        suffix = "" if category == UNLABELED else f"-{category}"
        starts = [mwe.positions[0] for mwe in ordered[index:] if _counts(category, mwe.category)]
        parts[positions[0]].append(f"B{suffix}")
        for position in positions[1:]:
            number = bisect_left(starts, position)
            parts[position].append(f"I{number if number > 1 else ''}{suffix}")
    return [";".join(tag) or OUTSIDE for tag in parts]


def decode(tags: Sequence[object]) -> list[Mwe]:
    """In the order in which they begin. Raises BadTag."""
    words: list[list[int]] = []
    categories: list[str] = []
    open_mwes: list[int] = []
    for position, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        if not isinstance(tag, str) or (steps := _parse(tag)) is None:
            raise BadTag(position, tag)
        earlier = open_mwes[::-1]
        for joins, category, ends in steps:
            counted = (each for each in earlier if _counts(category, categories[each]))
            if candidates := list(islice(counted, joins)):
                mwe = candidates[-1]
            else:
                mwe = len(words)
                words.append([])
                categories.append(category)
                open_mwes.append(mwe)
            if position not in words[mwe][-1:]:
                words[mwe].append(position)
            if ends and mwe in open_mwes:
                open_mwes.remove(mwe)
    return [Mwe(tuple(positions), name) for positions, name in zip(words, categories)]


def is_tag(text: str) -> bool:
    return _parse(text) is not None


def _counts(tag_category: str, mwe_category: str) -> bool:
    return tag_category in (mwe_category, UNLABELED)


@lru_cache(maxsize=1024)
def _parse(tag: str) -> tuple[_Step, ...] | None:
    steps = []
    for part in tag.split(";") if tag != OUTSIDE else ():
        match = _PART.fullmatch(part)
        if not match or not is_category(match[5] or ""):
            return None
        begins, joins, number, is_gap, category = match.groups()
        if not is_gap:
            ends = (begins or joins) in _ENDING_LETTERS
            steps.append(_Step(0 if begins else int(number or 1), category or UNLABELED, ends))
    return tuple(steps)
