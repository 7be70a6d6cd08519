"""The task's measures, and its ranking."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from typing import NamedTuple

from ..counts import Counts, ranked
from ..diagnostics import Diagnostics, InputError, counted, quote
from .reading import Event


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
    unknown = []
    file = ""
    for pred in preds:
        file = pred.file
        pred_chunks += len(pred.chunks)
        if pred.id not in gold:
            unknown.append(pred)
            continue
        expected = gold[pred.id]
        _check_verb(pred, expected)
        del absent[pred.id]
        shared_chunks = Counter(pred.chunks) & Counter(expected.chunks)
        correct_chunks += sum(shared_chunks.values())
        if pred.sense == expected.sense:
            if pred.verb in wsd_verbs:
                wsd.right[pred.verb] += 1
            if pred.chunks == expected.chunks:
                events.right[pred.verb] += 1
    _report_ids(file, unknown, list(absent), len(gold), diagnostics)
    gold_chunks = sum(len(event.chunks) for event in gold.values())
    return EventScores(wsd, Counts(correct_chunks, pred_chunks, gold_chunks), events)


def rank_systems(systems: Mapping[str, EventScores]) -> list[RankedSystem]:
    keys = {name: (scores.event.macro, scores.event.per_verb) for name, scores in systems.items()}
    return [RankedSystem(rank, name, systems[name]) for rank, name in ranked(keys)]


def _report_ids(
    file: str, unknown: list[Event], absent: list[str], gold_count: int, diagnostics: Diagnostics
) -> None:
    """Report the ids that only one side has. If both have some, an id may be mistyped."""
    for event in unknown:
        fault = f"no gold event has the id {quote(event.id)}"
        if absent:
            message = (
                f"{fault}, and gold's id {quote(absent[0])} has no prediction; copy gold's ids"
            )
            raise InputError(file, event.line, "unknown-id", message)
        diagnostics.warn(file, event.line, "unknown-id", f"{fault}, so its chunks count as wrong")
    if absent:
        message = (
            f"the file lacks {counted(len(absent), 'id')} of gold's {gold_count}, first "
            f"{quote(absent[0])}, and those events count as wrong; is it cut short?"
        )
        diagnostics.warn(file, None, "missing-ids", message)


def _check_verb(pred: Event, expected: Event) -> None:
    if expected.verb != pred.verb:
        message = (
            f"the verb is {quote(pred.verb)}, but {quote(expected.verb)} for the same id at "
            f"{expected.file}:{expected.line}; copy gold's ids and verbs"
        )
        raise InputError(pred.file, pred.line, "other-verb", message)
