"""A macro-average as text or JSON."""

from __future__ import annotations

from ..json_output import SCORE_KEYS, Fields
from ..reports.json_report import nest
from ..reports.text import format_blocks
from ..scoring.results import SHARE, Line
from .means import ORIGINAL, Average, AveragedLine, Figure

WITH_DEVIATION, MEAN_ONLY, EACH_LANGUAGE = "avg+stddev", "avg", "list"
OPERATIONS = (WITH_DEVIATION, MEAN_ONLY, EACH_LANGUAGE)

_COLOURED = "\x1b[1;36m{}\x1b[m"


def format_average(average: Average, operation: str, coloured: bool) -> str:
    def paint(value: float) -> str:
        text = f"{value:.4f}"
        return _COLOURED.format(text) if coloured else text

    def format_figure(figure: Figure) -> str:
        if operation == EACH_LANGUAGE:
            return "[" + ",".join(paint(value) for value in figure.values) + "]"
        text = paint(figure.value)
        if operation == MEAN_ONLY or not figure.is_mean:
            return text
        if figure.deviation is None:
            return f"{text}(±inf)" if average.rules is ORIGINAL else text
        return f"{text}(±{figure.deviation:.4f})"

    def format_line(line: Line, averaged: AveragedLine) -> str:
        template = "gold={}% pred={}%" if line.unit == SHARE else "P={} R={} F={}"
        values = template.format(*map(format_figure, averaged.figures))
        return f"{values}  @({len(averaged.members)}/{averaged.out_of})"

    lines = {line: format_line(line, averaged) for line, averaged in average.lines.items()}
    return format_blocks(average.blocks, lines)


def average_fields(average: Average) -> Fields:
    lines = {line: _line_fields(each) for line, each in average.score_lines.items()}
    return {"rules": average.rules.name, "languages": average.languages, **nest(lines)}


def _line_fields(averaged: AveragedLine) -> Fields:
    figures = dict(zip(SCORE_KEYS, averaged.figures))
    return {
        **{key: figure.value for key, figure in figures.items()},
        "languages": len(averaged.members),
        "stddev": {key: figure.deviation for key, figure in figures.items()},
        "values": {key: list(figure.values) for key, figure in figures.items()},
    }
