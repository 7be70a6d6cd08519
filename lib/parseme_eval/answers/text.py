"""Where a piece of an answer occurs in a sentence: as one word, or as the text spells several."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from ..model import MISSING, Positions, Range


class Match(NamedTuple):
    """Neighbouring words that one piece of an answer stands for."""

    positions: Positions
    is_lemma: bool = False


Matches = dict[str, list[Match]]  # By piece.


def folded(text: str) -> str:
    """The text without differences of letter case, Unicode normal form and apostrophe."""
    # By way of capitals, and without the dot that Turkish has on its capital i.
    lower = normalize("NFKD", text).upper().casefold().replace("i\u0307", "i")
    return normalize("NFKD", lower).replace("\u2019", "'")


def words_by_text(forms: Sequence[str], lemmas: Sequence[str], positions: Sequence[int]) -> Matches:
    """Index the words at some positions by their forms and their lemmas."""
    matches: Matches = {}
    for position in positions:
        form = folded(forms[position])
        matches.setdefault(form, []).append(Match((position,)))
        lemma = form if lemmas[position] == MISSING else folded(lemmas[position])
        if lemma != form:
            matches.setdefault(lemma, []).append(Match((position,), is_lemma=True))
    return matches


class _Token(NamedTuple):
    """What the text may have at a word: its form, or that of a range of `size` words."""

    text: str
    size: int


class RunningText:
    """The words of a sentence as its text spells them. `positions` has no empty nodes."""

    def __init__(
        self, forms: Sequence[str], positions: Sequence[int], ranges: Sequence[Range]
    ) -> None:
        self._positions = positions
        self._tokens = [[_Token(_spaced(forms[position]), 1)] for position in positions]
        for first, last, form in ranges:
            start, end = bisect_left(positions, first), bisect_right(positions, last)
            if start < end:
                self._tokens[start].append(_Token(_spaced(form), end - start))
        # An answer with more pieces than this cannot be spelt.
        self.most_pieces = sum(
            token.text.count(" ") + 1 for tokens in self._tokens for token in tokens
        )

    def spellings(self, pieces: Sequence[str]) -> Iterator[tuple[str, Match]]:
        """Find neighbouring words that spell the first of the pieces, or the first few.

        The words are joined with nothing between them. So they can spell several pieces only if
        one of them has a space in it.
        """
        answer = " ".join(pieces)
        for start in range(len(self._tokens)):
            for length, end in self._read_on(answer, start):
                if length == len(answer) or answer[length] == " ":
                    yield answer[:length], Match(tuple(self._positions[start:end]))

    def _read_on(self, answer: str, start: int) -> set[tuple[int, int]]:
        """Read the text from a word on, while it agrees with the answer.

        Each place that is reached has the length that was read, and the index of the next word.
        """
        reached = set()
        waiting = [(0, start)]
        while waiting:
            length, index = waiting.pop()
            if index == len(self._tokens):
                continue
            for text, size in self._tokens[index]:
                if text and answer.startswith(text, length):
                    place = length + len(text), index + size
                    if place not in reached:
                        reached.add(place)
                        waiting.append(place)
        return reached


def _spaced(form: str) -> str:
    return " ".join(folded(form).split())
