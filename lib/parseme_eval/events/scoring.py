"""The task's measures, and its ranking."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from typing import NamedTuple

from ..counts import Counts, ranked
from ..diagnostics import Diagnostics, InputError, counted, loosely, quote
from .reading import Chunk, Event


class Accuracy(NamedTuple):
    """The right events and all events, by verb. With no events, the scores are None."""

    right: Counter[str]
    total: Counter[str]

    def of_verb(self, verb: str) -> Fraction | None:
        return Fraction(self.right[verb], self.total[verb]) if verb in self.total else None

    @property
    def micro(self) -> Fraction | None:
        return Fraction(sum(self.right.values()), sum(self.total.values())) if self.total else None

    @property
    def macro(self) -> Fraction | None:
        """The mean over verbs, weighted by frequency as in the task's report. It equals micro."""
        return self._mean(weights=self.total)

    @property
    def per_verb(self) -> Fraction | None:
        return self._mean(weights=dict.fromkeys(self.total, 1))

    def _mean(self, weights: Mapping[str, int]) -> Fraction | None:
        if not weights:
            return None
        terms = (Fraction(self.right[verb], self.total[verb]) * weights[verb] for verb in weights)
        return sum(terms, Fraction()) / sum(weights.values())


class EventScores(NamedTuple):
    wsd: Accuracy
    chunk: Counts
    event: Accuracy


class RankedSystem(NamedTuple):
    rank: int
    name: str
    scores: EventScores


def ambiguous_verbs(gold: Iterable[Event]) -> set[str]:
    senses: dict[str, set[tuple[str, str]]] = {}
    for event in gold:
        senses.setdefault(event.verb, set()).add(event.sense)
    return {verb for verb in senses if len(senses[verb]) > 1}


def score_system(
    gold: Mapping[str, Event], preds: Iterable[Event], wsd_verbs: Set[str], diagnostics: Diagnostics
) -> EventScores:
    events = Accuracy(Counter(), Counter(event.verb for event in gold.values()))
    wsd = Accuracy(
        Counter(), Counter(event.verb for event in gold.values() if event.verb in wsd_verbs)
    )
    correct_chunks = pred_chunks = 0
    absent = dict.fromkeys(gold)  # A set that keeps its order.
    file = ""
    for pred in preds:
        file = pred.file
        pred_chunks += len(pred.chunks)
        expected = _counterpart(pred, gold, diagnostics)
        if expected is None:
            continue
        del absent[pred.id]
        _warn_of_near_misses(pred, expected, diagnostics)
        shared_chunks = Counter(pred.chunks) & Counter(expected.chunks)
        correct_chunks += sum(shared_chunks.values())
        if pred.sense == expected.sense:
            if pred.verb in wsd_verbs:
                wsd.right[pred.verb] += 1
            if pred.chunks == expected.chunks:
                events.right[pred.verb] += 1
    if absent:
        message = (
            f"the file lacks {counted(len(absent), 'id')} of gold's {len(gold)}, first "
            f"{quote(next(iter(absent)))}, and those events count as wrong; is it cut short?"
        )
        diagnostics.warn(file, None, "missing-ids", message)
    gold_chunks = sum(len(event.chunks) for event in gold.values())
    return EventScores(wsd, Counts(correct_chunks, pred_chunks, gold_chunks), events)


def rank_systems(systems: Mapping[str, EventScores]) -> list[RankedSystem]:
    keys = {name: (scores.event.macro, scores.event.per_verb) for name, scores in systems.items()}
    return [RankedSystem(rank, name, systems[name]) for rank, name in ranked(keys)]


def _counterpart(pred: Event, gold: Mapping[str, Event], diagnostics: Diagnostics) -> Event | None:
    expected = gold.get(pred.id)
    if expected is None:
        message = f"no gold event has the id {quote(pred.id)}, so its chunks count as wrong"
        diagnostics.warn(pred.file, pred.line, "unknown-id", message)
    elif expected.verb != pred.verb:
        message = (
            f"the verb is {quote(pred.verb)}, but {quote(expected.verb)} for the same id at "
            f"{expected.file}:{expected.line}; copy gold's ids and verbs"
        )
        raise InputError(pred.file, pred.line, "other-verb", message)
    return expected


def _warn_of_near_misses(pred: Event, expected: Event, diagnostics: Diagnostics) -> None:
    pairs = list(zip(pred.sense, expected.sense))
    if pred.chunks != expected.chunks:
        by_span: dict[tuple[int, int], list[Chunk]] = {}
        for chunk in expected.chunks:
            by_span.setdefault((chunk.start, chunk.end), []).append(chunk)
        for chunk in sorted(set(pred.chunks).difference(expected.chunks)):
            for meant in by_span.get((chunk.start, chunk.end), []):
                pairs += [(chunk.constituent, meant.constituent), (chunk.function, meant.function)]
    for ours, theirs in dict.fromkeys(pairs):
        if ours != theirs and loosely(ours) == loosely(theirs):
            message = (
                f"{quote(ours)} counts as wrong, though only case, padding, character width or "
                f"Unicode normal form tells it from {quote(theirs)} at {expected.file}:"
                f"{expected.line}; copy that"
            )
            diagnostics.warn(pred.file, pred.line, "odd-tag", message)
