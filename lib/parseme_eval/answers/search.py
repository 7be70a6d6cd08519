"""Choose one match for each piece of an answer, so that together they are the best placement."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Set
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from ..model import Positions
from .text import Match, Matches

MOST_STEPS = 2_000


class Cost(NamedTuple):
    """What makes a placement worse, the weightiest first."""

    lemmas: int
    is_reordered: bool
    span: int


class Placement(NamedTuple):
    """The words found for an answer. The least placement is the best."""

    is_taken: bool
    cost: Cost
    positions: Positions


class _Attempt(NamedTuple):
    """An answer of which some pieces are placed, from left to right, all before `next_free`."""

    positions: Positions
    unplaced: tuple[str, ...]
    next_free: int = 0
    lemmas: int = 0
    is_reordered: bool = False


# The least cost at which an attempt can be completed, and the attempt. Since no attempt can do
# better than this, the first complete one to leave a heap is the best.
_Rated = tuple[Cost, _Attempt]


class _Piece:
    """Where one piece of an answer occurs. The lists of starts are sorted."""

    def __init__(self, matches: list[Match]) -> None:
        self.by_start: dict[int, list[Match]] = {}
        for match in matches:
            self.by_start.setdefault(match.positions[0], []).append(match)
        self.starts = sorted(self.by_start)
        self.form_starts = sorted({each.positions[0] for each in matches if not each.is_lemma})
        self.fewest_words = min(len(match.positions) for match in matches)


class Search:
    """A best-first search for one answer. `taken` has the placements of earlier answers."""

    def __init__(self, matches: Matches, taken: Set[Positions]) -> None:
        self._pieces = {text: _Piece(each) for text, each in matches.items()}
        self._taken = taken
        self._steps = 0

    def best(self, pieces: tuple[str, ...]) -> Placement | None:
        nothing_placed = _Attempt((), pieces)
        starts = {start for text in pieces for start in self._pieces[text].starts}
        heap = [rated for start in starts for rated in self._placing(nothing_placed, start)]
        heapify(heap)
        best_taken = None
        while heap:
            cost, attempt = heappop(heap)
            if attempt.unplaced:
                self._steps += 1
                if self._steps > MOST_STEPS:
                    heap.clear()  # From here on, only the most promising attempt is followed.
                for rated in self._next_steps(attempt):
                    heappush(heap, rated)
            elif attempt.positions not in self._taken:
                return Placement(False, cost, attempt.positions)
            elif best_taken is None:
                best_taken = Placement(True, cost, attempt.positions)
        return best_taken

    def _next_steps(self, attempt: _Attempt) -> Iterator[_Rated]:
        """Go to the next word where a piece can start, and either place one there or skip it."""
        start = min(
            _first(self._pieces[text].starts, attempt.next_free)[0] for text in attempt.unplaced
        )
        yield from self._placing(attempt, start)
        yield from self._rated(attempt._replace(next_free=start + 1))

    def _placing(self, attempt: _Attempt, start: int) -> Iterator[_Rated]:
        """The ways to go on by placing one of the remaining pieces at this word."""
        for text in set(attempt.unplaced):
            for match in self._pieces[text].by_start.get(start, ()):
                index = attempt.unplaced.index(text)
                longer = _Attempt(
                    positions=attempt.positions + match.positions,
                    unplaced=attempt.unplaced[:index] + attempt.unplaced[index + 1 :],
                    next_free=match.positions[-1] + 1,
                    lemmas=attempt.lemmas + 1 if match.is_lemma else attempt.lemmas,
                    is_reordered=attempt.is_reordered or index > 0,
                )
                yield from self._rated(longer)

    def _rated(self, attempt: _Attempt) -> Iterator[_Rated]:
        """Yield the attempt with its least cost, or nothing if it cannot be completed."""
        free = attempt.next_free
        lemmas = attempt.lemmas
        last_word = free - 1  # The placement cannot end before this one.
        words_needed = 0
        cheapest_starts = {}
        for text, count in Counter(attempt.unplaced).items():
            piece = self._pieces[text]
            as_forms = _first(piece.form_starts, free, count)
            cheapest_starts[text] = piece.form_starts if len(as_forms) == count else piece.starts
            nearest = _first(cheapest_starts[text], free, count)
            if len(nearest) < count:
                return
            lemmas += count - len(as_forms)
            words_needed += count * piece.fewest_words
            last_word = max(last_word, max(nearest + as_forms) + piece.fewest_words - 1)
        last_word = max(last_word, free - 1 + words_needed)

        end_in_order = self._end_in_order(attempt, cheapest_starts)
        if end_in_order is not None:
            last_word = max(last_word, end_in_order)
        span = last_word - attempt.positions[0]
        yield Cost(lemmas, is_reordered=end_in_order is None, span=span), attempt

    def _end_in_order(self, attempt: _Attempt, starts: dict[str, list[int]]) -> int | None:
        """The earliest last word if the pieces keep their order, or None if they cannot."""
        if attempt.is_reordered:
            return None
        free = attempt.next_free
        for text in attempt.unplaced:
            nearest = _first(starts[text], free)
            if not nearest:
                return None
            free = nearest[0] + self._pieces[text].fewest_words
        return free - 1


def _first(starts: list[int], free: int, count: int = 1) -> list[int]:
    """The first `count` of the sorted starts, from the word `free` on."""
    index = bisect_left(starts, free)
    return starts[index : index + count]
