"""Events from JSON Lines, and lists of verbs."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..diagnostics import Diagnostics, InputError, loosely, quote, shortened
from ..files import Source, decode_line, name_of, read_lines

SCORED_ARGUMENTS = frozenset("xyzlo")  # x, y, z, L and O, as `loosely` spells them.

_EVENT_FIELDS = {"id": str, "verb": str, "formula": str, "explanation": str, "chunks": list}
_CHUNK_FIELDS = {"start": int, "end": int, "constituent": str, "function": str, "argument": str}
_TYPE_NAMES = {str: "a string", int: "a whole number", list: "a list"}


class Chunk(NamedTuple):
    start: int
    end: int
    constituent: str
    function: str
    argument: str


class Event(NamedTuple):
    """One occurrence of a target verb.

    `sense` is the formula, without whitespace, and the explanation. `chunks` are the scored ones.
    Both are spelt `loosely`, to be compared. `as_written` has the two for the signature.
    """

    file: str
    line: int
    id: str
    verb: str
    sense: tuple[str, str]
    chunks: tuple[Chunk, ...]
    as_written: tuple[tuple[str, str], tuple[Chunk, ...]]


def read_events(source: Source, diagnostics: Diagnostics) -> Iterator[Event]:
    file = name_of(source)
    first_lines: dict[str, int] = {}
    for number, text in _texts(source, diagnostics):
        try:
            event = _parse_event(text, file, number)
        except ValueError as error:
            raise InputError(file, number, "bad-event", str(error)) from None
        except RecursionError:
            raise InputError(file, number, "bad-event", "the JSON is nested too deeply") from None
        if event.id in first_lines:
            message = (
                f"the id {quote(event.id)} is already on line {first_lines[event.id]}; "
                "give each event its own"
            )
            raise InputError(file, number, "repeated-id", message)
        first_lines[event.id] = number
        yield event


def read_verbs(source: Source, gold: Iterable[Event], diagnostics: Diagnostics) -> set[str]:
    known = {event.verb for event in gold}
    verbs = set()
    for number, text in _texts(source, diagnostics):
        if text not in known:
            message = f"no gold event has the verb {quote(text)}; list one of gold's verbs per line"
            raise InputError(name_of(source), number, "unknown-verb", message)
        verbs.add(text)
    return verbs


def _texts(source: Source, diagnostics: Diagnostics) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank. A file with none is an error."""
    file = name_of(source)
    is_empty = True
    for number, line in read_lines(source):
        text = decode_line(line, file, number, diagnostics).lstrip("\ufeff").strip()
        if text:
            is_empty = False
            yield number, text
    if is_empty:
        raise InputError(
            file, None, "empty-file", "the file is empty; check the step that wrote it"
        )


def _parse_event(text: str, file: str, line: int) -> Event:
    try:
        value = json.loads(text, object_pairs_hook=_object_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at character {error.colno}"
        raise ValueError(f"broken JSON ({reason}); write one whole object per line") from None
    event_id, verb, formula, explanation, items = _fields(value, _EVENT_FIELDS, "the event")
    chunks = []
    for number, item in enumerate(items, 1):
        chunk = Chunk(*_fields(item, _CHUNK_FIELDS, f"chunk {number}"))
        if not 1 <= chunk.start <= chunk.end:
            raise ValueError(
                f"chunk {number} has start {chunk.start} and end {chunk.end}; positions count "
                "from 1, and the end is not before the start"
            )
        if _loose(chunk).argument in SCORED_ARGUMENTS:
            chunks.append(chunk)
    as_written = ("".join(formula.split()), explanation), tuple(sorted(chunks))
    sense = "".join(loosely(formula).split()), loosely(explanation)
    return Event(file, line, event_id, verb, sense, tuple(sorted(map(_loose, chunks))), as_written)


def _loose(chunk: Chunk) -> Chunk:
    argument = loosely(chunk.argument).strip(" .")
    return Chunk(
        chunk.start, chunk.end, loosely(chunk.constituent), loosely(chunk.function), argument
    )


def _number(text: str) -> float:
    """Read `1.0`, which a data frame writes for a whole number, as 1."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _fields(value: Any, types: Mapping[str, type], subject: str) -> list[Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{subject} must be a JSON object, with {', '.join(types)}")
    for name, expected in types.items():
        if name not in value:
            raise ValueError(f'{subject} lacks the field "{name}"; add it')
        if type(value[name]) is not expected:
            found = shortened(json.dumps(value[name], ensure_ascii=False))
            raise ValueError(f'"{name}" of {subject} must be {_TYPE_NAMES[expected]}, not {found}')
    return [value[name] for name in types]


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"the field {quote(name)} is given twice in one object; keep one")
    return fields
