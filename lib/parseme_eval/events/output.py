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
    *("Rank", "System", "WSD micro", "WSD macro", "WSD per verb", "Chunk P", "Chunk R", "Chunk F"),
    *("Event micro", "Event macro", "Event per verb"),
)


def event_tables(systems: Sequence[RankedSystem], by_verb: bool) -> list[Table]:
    rows = []
    for rank, name, (wsd, chunk, event) in systems:
        values = [*_averages(wsd), chunk.precision, chunk.recall, chunk.f1, *_averages(event)]
        rows.append([Number(rank), name, *(_percent(value, Score) for value in values)])
    tables = [Table("Event detection, in percent", _HEADER, rows, narrow=True)]
    if by_verb:
        rows = [
            [name, verb, Number(count), _percent(wsd.of_verb(verb)), _percent(event.of_verb(verb))]
            for _, name, (wsd, _, event) in systems
            for verb, count in sorted(event.total.items())
        ]
        header = ["System", "Verb", "Events", "WSD", "Event"]
        tables.append(Table("Accuracy by verb, in percent", header, rows))
    return tables


def event_fields(systems: Sequence[RankedSystem], by_verb: bool) -> Fields:
    def accuracy_fields(accuracy: Accuracy) -> Fields:
        values = (None if value is None else float(value) for value in _averages(accuracy))
        fields: Fields = dict(zip(_AVERAGES, values))
        if by_verb:
            fields["verbs"] = {
                verb: {"correct": accuracy.right[verb], "gold": count}
                for verb, count in sorted(accuracy.total.items())
            }
        return fields

    return {
        "systems": [
            {
                "rank": rank,
                "system": name,
                "wsd": accuracy_fields(wsd),
                "chunk": counts_fields(chunk),
                "event": accuracy_fields(event),
            }
            for rank, name, (wsd, chunk, event) in systems
        ]
    }


def event_signature(gold: Iterable[Event], wsd_verbs: Iterable[str]) -> str:
    annotation = sorted((event.id, event.verb, event.sense, event.chunks) for event in gold)
    return format_signature(task="events", gold=digest(annotation), wsd=digest(sorted(wsd_verbs)))


def _averages(accuracy: Accuracy) -> list[Fraction | None]:
    return [getattr(accuracy, name) for name in _AVERAGES]


def _percent(value: Fraction | float | None, kind: type[Number] = Number) -> Number:
    return Number("-") if value is None else kind(f"{float(100 * value):.2f}")
