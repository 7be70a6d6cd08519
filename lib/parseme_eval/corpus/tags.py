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
from typing import NamedTuple

from ..diagnostics import quote
from ..model import MISSING, UNLABELED, CheckedMwe, is_category, plain_text
from .categories import holds_a_second_code, tidy_category
from .codes import NO_MWE

OUTSIDE = "O"

_PART = (
    r"(?:(?P<begins>[BSUb])|(?P<joins>[IELi])(?P<number>[1-9][0-9]{0,8})?|o)"
    r"(?:[-_:](?P<category>.+))?"
)
_ENDING_LETTERS = "SUEL"


class BadTag(ValueError):
    def __init__(self, position: int, tag: object) -> None:
        shown = quote(plain_text(tag)) if isinstance(tag, str) else f"of type {type(tag).__name__}"
        super().__init__(
            f'the tag {shown} is unknown; expected a string such as "O", "B-VID", "I-VID" or '
            '"I2-VID", and ";" between several tags, as in "I-VID;B-IRV"'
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


class Decoded(NamedTuple):
    """The MWEs in the order in which they begin, and how many of them lack a beginning tag."""

    mwes: list[CheckedMwe]
    begun_by_i: int


def encode(mwes: Iterable[CheckedMwe], length: int) -> list[str]:
    ordered = sorted(mwes)
    # Where the MWEs of each category start. A bare tag counts them all, so UNLABELED has them all.
    starts: dict[str, list[int]] = defaultdict(list)
    places_among_starts = []
    for positions, category in ordered:
        places_among_starts.append(len(starts[category]))
        for name in {category, UNLABELED}:
            starts[name].append(positions[0])
    parts: list[list[str]] = [[] for _ in range(length)]
    for (positions, category), place in zip(ordered, places_among_starts):
        suffix = "" if category == UNLABELED else f"-{category}"
        parts[positions[0]].append(f"B{suffix}")
        for position in positions[1:]:
            started_so_far = bisect_left(starts[category], position)
            steps_back = started_so_far - place
            letter = "I" if steps_back == 1 else f"I{steps_back}"
            parts[position].append(letter + suffix)
    return [";".join(tag) or OUTSIDE for tag in parts]


def decode(tags: Sequence[object]) -> Decoded:
    words: list[list[int]] = []  # Of each MWE.
    first_steps: list[_Step] = []
    joinable: dict[str, list[int]] = defaultdict(list)  # The indices of the open MWEs, by track.
    begun_by_i = 0
    for position, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        steps = _parse(tag) if isinstance(tag, str) else None
        if steps is None:
            raise BadTag(position, tag)
        first_new = len(words)
        ended = set()
        for step in steps:
            candidates = joinable[step.tracks[0]] if step.joins else None
            if candidates:
                index = candidates[-step.joins] if step.joins < len(candidates) else candidates[0]
                if words[index][-1] != position:
                    words[index].append(position)
            else:
                index = len(words)
                words.append([position])
                first_steps.append(step)
                if step.joins:
                    begun_by_i += 1
            if step.ends:
                ended.add(index)
        # Only now, since all the parts of a tag count back from before its word.
        for index in range(first_new, len(words)):
            for track in first_steps[index].tracks:
                joinable[track].append(index)
        for index in ended:
            for track in first_steps[index].tracks:
                del joinable[track][bisect_left(joinable[track], index)]
    mwes = [CheckedMwe(tuple(each), step.category) for each, step in zip(words, first_steps)]
    return Decoded(mwes, begun_by_i)


@lru_cache(maxsize=1024)
def _parse(tag: str) -> tuple[_Step, ...] | None:
    """The steps of a tag, or None if it is malformed."""
    if tag.strip() in (OUTSIDE, NO_MWE, MISSING):
        return ()
    steps = []
    for part in tag.strip().split(";"):
        match = re.fullmatch(_PART, part)
        if not match:
            return None
        category = tidy_category(match["category"] or UNLABELED)
        if not is_category(category) or holds_a_second_code(category):
            return None
        letter = match["begins"] or match["joins"]
        if letter is None:  # An `o`.
            continue
        case = "b" if letter.islower() else "B"
        tracks = [case + category]
        if category != UNLABELED:
            tracks.append(case + UNLABELED)
        joins = 0 if match["begins"] else int(match["number"] or 1)
        steps.append(_Step(joins, category, tuple(tracks), ends=letter in _ENDING_LETTERS))
    return tuple(steps)
