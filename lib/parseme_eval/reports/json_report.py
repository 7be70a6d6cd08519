"""The JSON report, from a result and back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..counts import Counts, is_possible
from ..diagnostics import quote
from ..document import Fields, counts_fields
from ..scoring.phenomena import label_in, phenomena
from ..scoring.results import CATEGORY_BLOCK, GLOBAL_LINES, MWE, TOKEN, Line, Result, build_result
from ..version import JSON_FORMAT


def report_fields(result: Result) -> Fields:
    return nest({line: counts_fields(counts) for line, counts in result.scores.items()})


def nest(values: Mapping[Line, Any]) -> Fields:
    """Arrange one value per line under `global`, `categories` and `phenomena`."""
    fields: Fields = {"global": {}, "categories": {}, "phenomena": {}}
    for line, value in values.items():
        parent = fields
        *path, last = _path(line)
        for key in path:
            parent = parent.setdefault(key, {})
        parent[last] = value
    return fields


def parse_report(document: Fields) -> Result:
    """Raises ValueError, with the reason, for anything but a whole report."""
    if document.get("format") != JSON_FORMAT:
        raise ValueError(
            f"it has format {document.get('format')}, and this version reads {JSON_FORMAT}"
        )
    lines = list(GLOBAL_LINES)
    for name in _object_at(document, ("categories",)):
        lines += [Line(CATEGORY_BLOCK, name, unit) for unit in (MWE, TOKEN)]
    label = next(filter(None, map(label_in, _object_at(document, ("phenomena",)))), None)
    lines += [Line(row.block, row.name, MWE) for row in phenomena(label)]
    return build_result({line: _counts_at(document, _path(line)) for line in lines}, label)


def _path(line: Line) -> tuple[str, ...]:
    if line.is_global:
        return "global", line.unit
    return "categories" if line.is_category else "phenomena", line.name, line.unit


def _object_at(document: Fields, path: tuple[str, ...]) -> Fields:
    for key in path:
        if not isinstance(document.get(key), dict):
            raise ValueError(f"it has no object {quote('.'.join(path))}")
        document = document[key]
    return document


def _counts_at(document: Fields, path: tuple[str, ...]) -> Counts:
    fields = _object_at(document, path)
    numbers: list[Any] = [fields.get(key) for key in Counts._fields]
    if all(type(number) is int for number in numbers) and is_possible(Counts(*numbers)):
        return Counts(*numbers)
    raise ValueError(f"{quote('.'.join(path))} lacks sound counts in correct, pred and gold")
