"""The JSON report, from a result and back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..counts import Counts, is_possible
from ..diagnostics import quote
from ..json_output import Fields, counts_fields
from ..scoring.phenomena import label_in, phenomena, phenomenon_named
from ..scoring.results import (
    CATEGORY_BLOCK,
    GLOBAL_LINES,
    MWE,
    SHARE,
    TOKEN,
    Line,
    Result,
    build_result,
)
from ..version import JSON_FORMAT

LARGEST_COUNT = 10**18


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
    """Read the counts of a JSON report. A damaged one raises ValueError, with the reason."""
    if document.get("format") != JSON_FORMAT:
        raise ValueError(
            f"it has format {document.get('format')}, and this version reads {JSON_FORMAT}"
        )
    lines = list(GLOBAL_LINES)
    for name in _names_under(document, "categories"):
        lines += [Line(CATEGORY_BLOCK, name, unit) for unit in (MWE, TOKEN)]
    labels = [label_in(name) for name in _names_under(document, "phenomena")]
    label = next((each for each in labels if each), None)
    lines += [Line(row.block, row.name, MWE) for row in phenomena(label)]
    scores = {}
    for line in lines:
        counts = _counts_at(document, _path(line))
        if counts is not None:
            scores[line] = counts
    if not any(line.is_global for line in scores):
        raise ValueError('it has no scores under "global"')
    return _without_absent_lines(build_result(scores, label), scores)


def _without_absent_lines(result: Result, scores: Mapping[Line, Counts]) -> Result:
    def is_known(line: Line) -> bool:
        """Whether the report has the counts for this line. A share also needs its whole."""
        if line.unit != SHARE:
            return line in scores
        phenomenon = phenomenon_named(line.name) if line.is_phenomenon else None
        whole = ""  # The name of the global lines.
        if phenomenon and phenomenon.parent:
            whole = phenomenon.parent
        has_whole = any(each.name == whole and not each.is_category for each in scores)
        return has_whole and line._replace(unit=MWE) in scores

    lines = {line: entry for line, entry in result.lines.items() if is_known(line)}
    kept = {CATEGORY_BLOCK, *(line.block for line in lines)}
    return Result([block for block in result.blocks if block in kept], lines)


def _path(line: Line) -> tuple[str, ...]:
    if line.is_global:
        return "global", line.unit
    section = "categories" if line.is_category else "phenomena"
    return section, line.name, line.unit


def _names_under(document: Fields, section: str) -> list[str]:
    return list(_object_at(document, (section,)) or {})


def _object_at(document: Fields, path: tuple[str, ...]) -> Fields | None:
    for key in path:
        if key not in document:
            return None
        if not isinstance(document[key], dict):
            raise ValueError(f"{quote('.'.join(path))} is not a JSON object")
        document = document[key]
    return document


def _counts_at(document: Fields, path: tuple[str, ...]) -> Counts | None:
    fields = _object_at(document, path)
    if fields is None:
        return None
    numbers: list[Any] = [fields.get(key) for key in Counts._fields]
    are_counts = all(type(number) is int and number <= LARGEST_COUNT for number in numbers)
    if are_counts and is_possible(Counts(*numbers)):
        return Counts(*numbers)
    raise ValueError(f"{quote('.'.join(path))} has missing or impossible counts")
