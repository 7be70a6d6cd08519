"""Find expressions that are given as words, as language models give them, in their sentence."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from heapq import heapify, heappop, heappush
from typing import NamedTuple
from unicodedata import normalize

from ..model import MISSING, Positions

MOST_STEPS = 2_000


def place_all(
    forms: Sequence[str], lemmas: Sequence[str] | None, expressions: Iterable[Sequence[str]]
) -> Iterator[Positions | None]:
    """The best positions for each expression, or None if the sentence lacks one of its words."""
    search = _Search(forms, lemmas or forms)
    taken: set[Positions] = set()
    for words in expressions:
        if positions := search.best(tuple(map(_folded, words)), taken):
            taken.add(positions)
        yield positions


def _folded(word: str) -> str:
    # By way of capitals, and without the dot that Turkish has on its capital i.
    folded = normalize("NFKD", word).upper().casefold().replace("i\u0307", "i")
    return normalize("NFKD", folded)


class _Attempt(NamedTuple):
    """An expression of which some words are placed, from left to right.

    The first four fields are the order of preference. Each is the least that completing the attempt
    can give, so the first complete attempt to leave a heap is the best one.
    """

    least_lemmas: int
    must_reorder: bool
    least_span: int
    positions: Positions
    unplaced: tuple[str, ...]
    next_free: int
    lemmas: int
    is_reordered: bool


class _Search:
    def __init__(self, forms: Sequence[str], lemmas: Sequence[str]) -> None:
        self._forms = list(map(_folded, forms))
        self._lemmas = [
            form if lemma == MISSING else _folded(lemma) for form, lemma in zip(self._forms, lemmas)
        ]
        self._as_form: dict[str, list[int]] = defaultdict(list)
        self._as_either: dict[str, list[int]] = defaultdict(list)
        for position, (form, lemma) in enumerate(zip(self._forms, self._lemmas)):
            self._as_form[form].append(position)
            for word in {form, lemma}:
                self._as_either[word].append(position)

    def best(self, words: tuple[str, ...], taken: Set[Positions]) -> Positions | None:
        nothing = _Attempt(0, False, 0, (), words, 0, 0, False)
        starts = {position for word in words for position in self._as_either[word]}
        heap = [each for start in starts for each in self._taking(nothing, start)]
        heapify(heap)
        best_taken, steps = None, 0
        while heap:
            attempt = heappop(heap)
            if not attempt.unplaced:
                if attempt.positions not in taken:
                    return attempt.positions
                best_taken = best_taken or attempt.positions
                continue
            if (steps := steps + 1) > MOST_STEPS:
                heap.clear()  # From here on, only the most promising attempt is followed.
            position = min(
                self._after(self._as_either[word], attempt.next_free)[0]
                for word in attempt.unplaced
            )
            skipping = self._rated(attempt._replace(next_free=position + 1))
            for each in (*self._taking(attempt, position), *skipping):
                heappush(heap, each)
        return best_taken

    def _taking(self, attempt: _Attempt, position: int) -> Iterator[_Attempt]:
        """The ways to go on by placing one of the remaining words at this position."""
        unplaced, form = attempt.unplaced, self._forms[position]
        for word in {form, self._lemmas[position]}.intersection(unplaced):
            index = unplaced.index(word)
            yield from self._rated(
                attempt._replace(
                    positions=(*attempt.positions, position),
                    unplaced=unplaced[:index] + unplaced[index + 1 :],
                    next_free=position + 1,
                    lemmas=attempt.lemmas + (word != form),
                    is_reordered=attempt.is_reordered or index > 0,
                )
            )

    def _rated(self, attempt: _Attempt) -> Iterator[_Attempt]:
        """The attempt with its first three fields filled in, unless it cannot be completed."""
        free, lemmas = attempt.next_free, attempt.lemmas
        end = free - 1 + len(attempt.unplaced)
        options = {}
        for word, count in Counter(attempt.unplaced).items():
            forms = self._after(self._as_form[word], free, count)
            options[word] = (self._as_form if len(forms) == count else self._as_either)[word]
            if len(nearest := self._after(options[word], free, count)) < count:
                return
            lemmas += count - len(forms)
            end = max(end, nearest[-1], *forms[-1:])
        must_reorder = attempt.is_reordered
        for word in () if must_reorder else attempt.unplaced:
            if not (nearest := self._after(options[word], free)):
                must_reorder = True
                break
            free = nearest[0] + 1
        span = (end if must_reorder else max(end, free - 1)) - attempt.positions[0]
        yield _Attempt(lemmas, must_reorder, span, *attempt[3:])

    @staticmethod
    def _after(positions: list[int], start: int, count: int = 1) -> list[int]:
        """The first `count` of the sorted positions, from `start` on."""
        first = bisect_left(positions, start)
        return positions[first : first + count]
