"""Ranked systems as tables or JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..json_output import Fields, counts_fields
from ..signature import digest, format_signature
from ..tables.table import Number, Score, Table
from .reading import Event
from .scoring import Accuracy, RankedSystem

_AVERAGES = ("micro", "macro", "per_verb")
_HEADER = (
    "Rank",
    "System",
    "WSD micro",
    "WSD macro",
    "WSD per verb",
    "Chunk P",
    "Chunk R",
    "Chunk F",
    "Event micro",
    "Event macro",
    "Event per verb",
)


def event_tables(systems: Sequence[RankedSystem], by_verb: bool) -> list[Table]:
    rows = []
    for rank, name, (wsd, chunk, event) in systems:
        values = [*_averages(wsd), chunk.precision, chunk.recall, chunk.f1, *_averages(event)]
        rows.append([Number(rank), name, *(_percent(value, Score) for value in values)])
    tables = [Table("Event detection, in percent", _HEADER, rows, narrow=True)]
    if by_verb:
        tables.append(_verb_table(systems))
    return tables


def _verb_table(systems: Sequence[RankedSystem]) -> Table:
    rows = []
    for system in systems:
        wsd, event = system.scores.wsd, system.scores.event
        for verb, count in sorted(event.total.items()):
            accuracies = _percent(wsd.of_verb(verb)), _percent(event.of_verb(verb))
            rows.append([system.name, verb, Number(count), *accuracies])
    header = ["System", "Verb", "Events", "WSD", "Event"]
    return Table("Accuracy by verb, in percent", header, rows)


def event_fields(systems: Sequence[RankedSystem], by_verb: bool) -> Fields:
    return {"systems": [_system_fields(system, by_verb) for system in systems]}


def _system_fields(system: RankedSystem, by_verb: bool) -> Fields:
    return {
        "rank": system.rank,
        "system": system.name,
        "wsd": _accuracy_fields(system.scores.wsd, by_verb),
        "chunk": counts_fields(system.scores.chunk),
        "event": _accuracy_fields(system.scores.event, by_verb),
    }


def _accuracy_fields(accuracy: Accuracy, by_verb: bool) -> Fields:
    fields: Fields = {}
    for name, value in zip(_AVERAGES, _averages(accuracy)):
        fields[name] = None if value is None else float(value)
    if by_verb:
        fields["verbs"] = {
            verb: {"correct": accuracy.right[verb], "gold": count}
            for verb, count in sorted(accuracy.total.items())
        }
    return fields


def event_signature(gold: Iterable[Event], wsd_verbs: Iterable[str]) -> str:
    annotation = sorted((event.id, event.verb, *event.as_written) for event in gold)
    return format_signature(task="events", gold=digest(annotation), wsd=digest(sorted(wsd_verbs)))


def _averages(accuracy: Accuracy) -> list[Fraction | None]:
    return [accuracy.micro, accuracy.macro, accuracy.per_verb]


def _percent(value: Fraction | float | None, kind: type[Number] = Number) -> Number:
    return Number("-") if value is None else kind(f"{float(100 * value):.2f}")
