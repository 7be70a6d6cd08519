"""Place each expression on the words of a sentence, trying the plainest reading first."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from ..model import Positions, Range, real_words
from .search import Search
from .text import Match, Matches, RunningText, folded, words_by_text

MOST_GROUPINGS = 32

Pieces = tuple[str, ...]


def place_all(
    expressions: Iterable[Sequence[str]],
    forms: Sequence[str],
    lemmas: Sequence[str],
    empty_nodes: Positions,
    ranges: Sequence[Range],
) -> list[Positions | None]:
    """The best positions for each expression, or None if the sentence lacks one of its words."""
    placer = _Placer(forms, lemmas, empty_nodes, ranges)
    return [placer.place(words) for words in expressions]


class _Placer:
    def __init__(
        self,
        forms: Sequence[str],
        lemmas: Sequence[str],
        empty_nodes: Positions,
        ranges: Sequence[Range],
    ) -> None:
        self._forms = forms
        self._ranges = ranges
        everywhere = range(len(forms))
        self._in_text = real_words(len(forms), empty_nodes)
        self._words = words_by_text(forms, lemmas, self._in_text)
        self._words_and_nodes = words_by_text(forms, lemmas, everywhere) if empty_nodes else {}
        self._taken: set[Positions] = set()

    def place(self, words: Sequence[str]) -> Positions | None:
        pieces = tuple(folded(word) for word in words)
        positions = (
            self._word_by_word(pieces, self._words)
            or self._as_quoted(tuple(" ".join(pieces).split()))
            or self._word_by_word(pieces, self._words_and_nodes)
        )
        if positions:
            self._taken.add(positions)
        return positions

    def _word_by_word(self, pieces: Pieces, words: Matches) -> Positions | None:
        """Place each piece on one word."""
        if len(pieces) > len(self._forms) or not all(piece in words for piece in pieces):
            return None
        placement = Search({piece: words[piece] for piece in pieces}, self._taken).best(pieces)
        return placement.positions if placement else None

    def _as_quoted(self, pieces: Pieces) -> Positions | None:
        """Place the pieces on the words that spell them, however the corpus splits the text."""
        if len(pieces) > self._running_text.most_pieces:  # As from a model that loops.
            return None
        matches: dict[str, set[Match]] = {}
        groups_at = []  # For each piece, the groups that begin with it and that the sentence has.
        for at, piece in enumerate(pieces):
            found = list(self._running_text.spellings(pieces[at:]))
            found += [(piece, match) for match in self._words.get(piece, ())]
            for group, match in found:
                matches.setdefault(group, set()).add(match)
            groups_at.append({group for group, _ in found})
        search = Search({group: list(each) for group, each in matches.items()}, self._taken)
        placements = [search.best(grouping) for grouping in _groupings(groups_at)]
        best = min((each for each in placements if each), default=None)
        return best.positions if best else None

    @cached_property
    def _running_text(self) -> RunningText:
        return RunningText(self._forms, self._in_text, self._ranges)


def _groupings(groups_at: Sequence[set[str]]) -> list[Pieces]:
    """The ways to cut an answer into groups of pieces, those with the longest groups first.

    A group has several pieces where the sentence has a word with a space in it.
    """
    ways_from: dict[int, list[Pieces]] = {len(groups_at): [()]}
    for at in reversed(range(len(groups_at))):
        ways: list[Pieces] = []
        for group in sorted(groups_at[at], key=len, reverse=True):
            ways += [(group, *rest) for rest in ways_from[at + len(group.split())]]
        ways_from[at] = ways[:MOST_GROUPINGS]
    return ways_from[0]
