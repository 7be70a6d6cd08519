"""Macro-averages over languages, under three sets of rules."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..counts import Counts, Scores, f_score
from ..scoring.phenomena import SINGLE_TOKEN
from ..scoring.results import (
    GLOBAL_BLOCK,
    GLOBAL_LINES,
    SHARE,
    Entry,
    Line,
    Result,
    printed_values,
)

Values = tuple[float, ...]


class Rules(NamedTuple):
    """One way to average over languages.

    On the lines for which `needs_gold` holds, a language with no gold MWE there is left out.
    """

    name: str
    summary: str
    f_is_mean: bool
    counts_missing: bool
    needs_gold: Callable[[Line], bool]

    def keeps(self, line: Line, entry: Entry) -> bool:
        return entry.gold > 0 or not self.needs_gold(line)


DOCUMENTED = Rules(
    "documented",
    "F is the mean of the languages' F, and a language with no results counts 0",
    f_is_mean=True,
    counts_missing=True,
    needs_gold=lambda line: not line.is_global,
)
PUBLISHED = Rules(
    "published",
    "F comes from mean P and mean R, and a language with no results counts 0",
    f_is_mean=False,
    counts_missing=True,
    needs_gold=lambda line: line.is_phenomenon and line.name == SINGLE_TOKEN,
)
ORIGINAL = Rules(
    "original",
    "F comes from mean P and mean R, and a language with no results is not counted",
    f_is_mean=False,
    counts_missing=False,
    needs_gold=lambda line: False,
)
RULES = {rules.name: rules for rules in (DOCUMENTED, PUBLISHED, ORIGINAL)}


class Figure(NamedTuple):
    """One averaged number, and each language's value. Under some rules, F is not their mean."""

    value: float
    values: Sequence[float]
    is_mean: bool = True

    @property
    def deviation(self) -> float | None:
        """The sample standard deviation."""
        if not self.is_mean or len(self.values) < 2:
            return None
        squares = _sum((value - self.value) ** 2 for value in self.values)
        return math.sqrt(squares / (len(self.values) - 1))


class AveragedLine(NamedTuple):
    """P, R and F, or the gold and predicted shares, over some languages of `out_of`.

    `members` has the indices of those languages.
    """

    figures: list[Figure]
    members: list[int]
    out_of: int

    @property
    def scores(self) -> Scores:
        return Scores(*(figure.value for figure in self.figures))


class Average(NamedTuple):
    rules: Rules
    languages: int
    blocks: list[str]
    lines: dict[Line, AveragedLine]

    @property
    def score_lines(self) -> dict[Line, AveragedLine]:
        """The lines that have P, R and F."""
        return {line: each for line, each in self.lines.items() if line.unit != SHARE}


def average(languages: Sequence[Result | None], rules: Rules) -> Average:
    """Average every line of the reports. None stands for a language with no results."""
    results = [result for result in languages if result]
    blocks = dict.fromkeys(block for result in results for block in result.blocks)
    lines = dict.fromkeys(line for result in results for line in result.lines)
    if not results:  # The global scores are then 0.
        blocks, lines = dict.fromkeys([GLOBAL_BLOCK]), dict.fromkeys(GLOBAL_LINES)
    averaged = {}
    for line in lines:
        if mean := average_line(line, languages, rules):
            averaged[line] = mean
    counted = len(languages) if rules.counts_missing else len(results)
    return Average(rules, counted, list(blocks), averaged)


def average_line(
    line: Line, languages: Sequence[Result | None], rules: Rules
) -> AveragedLine | None:
    """Average one line of the report. There is no average if the rules keep no language."""
    rows = _rows(line, languages, rules)
    if not rows:
        return None
    with_block = sum(line.block in result.blocks for result in languages if result)
    out_of = len(languages) if rules.counts_missing else with_block
    return AveragedLine(_figures(line, rows.values(), rules), list(rows), out_of)


def _rows(line: Line, languages: Sequence[Result | None], rules: Rules) -> dict[int, Values]:
    """The values of each language that counts in this line."""
    takes_zero = rules.counts_missing and not line.is_category and line.unit != SHARE
    rows: dict[int, Values] = {}
    for index, result in enumerate(languages):
        if result is None:
            if takes_zero:
                rows[index] = (0.0, 0.0, 0.0)
        elif line in result.lines:
            if rules.keeps(line, result.lines[line]):
                rows[index] = printed_values(result.lines[line])
        elif takes_zero and rules.keeps(line, Counts()) and result.omits_for_lack_of_gold(line):
            rows[index] = (0.0, 0.0, 0.0)
    has_real_row = any(languages[index] is not None for index in rows)
    return rows if line.is_global or has_real_row else {}


def _figures(line: Line, rows: Iterable[Values], rules: Rules) -> list[Figure]:
    figures = [Figure(_sum(values) / len(values), values) for values in zip(*rows)]
    if line.unit == SHARE or rules.f_is_mean:
        return figures
    precision, recall, mean_f = figures
    f1 = f_score(round(precision.value, 4), round(recall.value, 4))
    return [precision, recall, Figure(f1, mean_f.values, is_mean=False)]


def _sum(values: Iterable[float]) -> float:
    # From Python 3.12 on, `sum` compensates for rounding, which can change a printed digit.
    total = 0.0
    for value in values:
        total += value
    return total
