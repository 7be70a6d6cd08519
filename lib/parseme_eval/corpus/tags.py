"""BIO tags that lose nothing: one string per word, for any set of MWEs.

`I-VID` joins the VID that began last, and `I2-VID` the one before. A bare `I` joins an MWE of any
category. `b` and `i` do the same among themselves, for MWEs inside the gap of another.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ..diagnostics import quote
from ..model import MISSING, UNLABELED, CheckedMwe, is_category
from .codes import NO_MWE

OUTSIDE = "O"

_PART = r"(?:([BSUb])|([IELi])([1-9][0-9]{0,8})?|o)(?:[-_:](.+))?"
_ENDING_LETTERS = "SUEL"


class BadTag(ValueError):
    def __init__(self, position: int, tag: object) -> None:
        shown = quote(tag) if isinstance(tag, str) else f"of type {type(tag).__name__}"
        super().__init__(
            f'the tag {shown} is unknown; expected a string such as "O", "B-VID", "I-VID", '
            '"I2-VID" or "I-VID;B-IRV"'
        )
        self.position = position
        self.with_word = f"at word {position + 1}, {self}"


class _Step(NamedTuple):
    """One part of a tag. `joins` counts back among the open MWEs; with 0, the word begins one.

    Open MWEs are listed by track: by the letter case and the category of their tags. A part looks
    for its MWE on the first of its `tracks`. An MWE that it begins is listed on all of them.
    """

    joins: int
    category: str
    tracks: tuple[str, ...]
    ends: bool


def encode(mwes: Iterable[CheckedMwe], length: int) -> list[str]:
    ordered = sorted(mwes)
    starts: dict[str, list[int]] = defaultdict(list)  # By category, and all under UNLABELED.
    earlier = []
    for positions, category in ordered:
        earlier.append(len(starts[category]))
        for name in {category, UNLABELED}:
            starts[name].append(positions[0])
    parts: list[list[str]] = [[] for _ in range(length)]
    for (positions, category), skipped in zip(ordered, earlier):
        suffix = "" if category == UNLABELED else f"-{category}"
        parts[positions[0]].append(f"B{suffix}")
        for position in positions[1:]:
            number = bisect_left(starts[category], position) - skipped
            parts[position].append(f"I{number if number > 1 else ''}{suffix}")
    return [";".join(tag) or OUTSIDE for tag in parts]


def decode(tags: Sequence[object]) -> tuple[list[CheckedMwe], int]:
    """The MWEs in the order in which they begin, and how many of them lack a beginning tag."""
    words: list[list[int]] = []
    first_steps: list[_Step] = []
    joinable: dict[str, list[int]] = defaultdict(list)  # The indices of the open MWEs, by track.
    begun_by_i = 0
    for position, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        if not isinstance(tag, str) or (steps := _parse(tag)) is None:
            raise BadTag(position, tag)
        first_new, ended = len(words), set()
        for step in steps:
            joins, _, tracks, ends = step
            if joins and (candidates := joinable[tracks[0]]):
                index = candidates[-joins if joins < len(candidates) else 0]
                if words[index][-1] != position:
                    words[index].append(position)
            else:
                index = len(words)
                words.append([position])
                first_steps.append(step)
                begun_by_i += joins > 0
            if ends:
                ended.add(index)
        # Only now, since all the parts of a tag count back from before its word.
        for index in range(first_new, len(words)):
            for track in first_steps[index].tracks:
                joinable[track].append(index)
        for index in ended:
            for track in first_steps[index].tracks:
                del joinable[track][bisect_left(joinable[track], index)]
    categories = map(attrgetter("category"), first_steps)
    return list(map(CheckedMwe, map(tuple, words), categories)), begun_by_i


@lru_cache(maxsize=1024)
def _parse(tag: str) -> tuple[_Step, ...] | None:
    if tag.strip() in (OUTSIDE, NO_MWE, MISSING):
        return ()
    steps = []
    for part in tag.strip().split(";"):
        match = re.fullmatch(_PART, part)
        if not match or not is_category(match[4] or ""):
            return None
        begins, joins, number, category = *match.groups()[:3], match[4] or UNLABELED
        if letter := begins or joins:
            case = "b" if letter.islower() else "B"
            tracks = tuple(dict.fromkeys([case + category, case + UNLABELED]))
            back = 0 if begins else int(number or 1)
            steps.append(_Step(back, category, tracks, letter in _ENDING_LETTERS))
    return tuple(steps)
