"""BIO tags that lose nothing: one string per word, for any set of MWEs.

`I-VID` joins the VID that began last, and `I2-VID` the one before; a bare `I` counts every MWE.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..diagnostics import quote
from ..model import UNLABELED, CheckedMwe, is_category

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


def encode(mwes: Iterable[CheckedMwe], length: int) -> list[str]:
    ordered = sorted(mwes)
    parts: list[list[str]] = [[] for _ in range(length)]
    for index, (positions, category) in enumerate(ordered):
        suffix = "" if category == UNLABELED else f"-{category}"
        starts = [
            mwe.positions[0] for mwe in ordered[index:] if category in (mwe.category, UNLABELED)
        ]
        parts[positions[0]].append(f"B{suffix}")
        for position in positions[1:]:
            number = bisect_left(starts, position)
            parts[position].append(f"I{number if number > 1 else ''}{suffix}")
    return [";".join(tag) or OUTSIDE for tag in parts]


def decode(tags: Sequence[object]) -> list[CheckedMwe]:
    """In the order in which they begin. Raises BadTag."""
    if tags.count(OUTSIDE) == len(tags):
        return []
    words: list[list[int]] = []
    categories: list[str] = []
    # The indices of the MWEs that can be joined: by category, and all under UNLABELED.
    every: list[int] = []
    joinable = defaultdict(list, {UNLABELED: every})
    for position, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        if not isinstance(tag, str) or (steps := _parse(tag)) is None:
            raise BadTag(position, tag)
        first_new, ended = len(words), set()
        for joins, category, ends in steps:
            if joins and (candidates := joinable[category]):
                index = candidates[-joins if joins < len(candidates) else 0]
                if words[index][-1] != position:
                    words[index].append(position)
            else:
                index = len(words)
                words.append([position])
                categories.append(category)
            if ends:
                ended.add(index)
        # Only now, since all the parts of a tag count back from before its word.
        for index in range(first_new, len(words)):
            every.append(index)
            if categories[index] != UNLABELED:
                joinable[categories[index]].append(index)
        for index in ended:
            for name in {categories[index], UNLABELED}:
                joinable[name].remove(index)
    return list(map(CheckedMwe, map(tuple, words), categories))


@lru_cache(maxsize=1024)
def _parse(tag: str) -> tuple[_Step, ...] | None:
    steps = []
    for part in tag.split(";"):
        match = _PART.fullmatch(part)
        if not match or not is_category(match[5] or ""):
            return None
        begins, joins, number, is_gap, category = match.groups()
        if not is_gap:
            ends = (begins or joins) in _ENDING_LETTERS
            steps.append(_Step(0 if begins else int(number or 1), category or UNLABELED, ends))
    return tuple(steps)
