"""Read the lines of a text report back into counts."""

from __future__ import annotations

import re

from ..counts import Counts, is_possible
from ..diagnostics import quote
from ..scoring.phenomena import DEFAULT_LABEL, SEEN, phenomena, phenomenon_named
from ..scoring.results import CATEGORY_BLOCK, GLOBAL_BLOCK, SHARE, Entry, Line, Result, Share
from .text import UNIT_NAMES, format_entry

ALREADY_AN_AVERAGE = "this is already an average; give the reports of the single languages instead"

_UNITS = {name: unit for unit, name in UNIT_NAMES.items()}
_LINE = re.compile(rf"\* (?:(.+): )?({'|'.join(_UNITS)}): (.*)")
_COUNT = r"([0-9]{1,18})"
_SCORES = re.compile(rf"P={_COUNT}/{_COUNT}=\d\.\d{{4}} R=\d+/{_COUNT}=\d\.\d{{4}} F=\d\.\d{{4}}")
_SHARES = re.compile(rf"gold={_COUNT}/{_COUNT}=\d+% pred={_COUNT}/{_COUNT}=\d+%")
_AVERAGE_MARK = re.compile(r"@\(\d+/\d+\)$")


class BadLine(Exception):
    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class TextReport:
    """One report, fed a heading or a `* ` line at a time."""

    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.result = Result([GLOBAL_BLOCK], {})
        self._block = GLOBAL_BLOCK

    def add_heading(self, block: str) -> None:
        self._block = block
        self._note_block(block)

    def add_line(self, text: str) -> None:
        name, unit, entry = parse_line(text)
        line = Line(self._block_of(name), name, unit)
        if line in self.result.lines:
            message = f'{quote(text)} repeats a line of this report; is a "## {GLOBAL_BLOCK}" lost?'
            raise BadLine("bad-report", message)
        self._note_block(line.block)
        self.result.lines[line] = entry

    def _note_block(self, block: str) -> None:
        if block not in self.result.blocks:
            self.result.blocks.append(block)

    def _block_of(self, name: str) -> str:
        """The block of a line. Its name helps, since grep may have dropped the headings."""
        if not name:
            return GLOBAL_BLOCK
        if self._block != CATEGORY_BLOCK and (phenomenon := phenomenon_named(name)):
            return phenomenon.block
        if self._block in (GLOBAL_BLOCK, CATEGORY_BLOCK):
            return CATEGORY_BLOCK
        raise BadLine("bad-report", f"{quote(name)} is not a kind of MWE; is it damaged?")


def parse_line(text: str) -> tuple[str, str, Entry]:
    """The name, unit and counts of a `* ` line, whose figures must follow from its counts."""
    if _AVERAGE_MARK.search(text):
        raise BadLine("average-as-report", ALREADY_AN_AVERAGE)
    parts = _LINE.fullmatch(text)
    if not parts:
        raise _damaged(text)
    name, unit_name, values = parts.groups(default="")
    unit = _UNITS[unit_name]
    entry = _parse_entry(values, unit)
    if entry is None or (unit == SHARE and not name):
        raise _damaged(text)
    if format_entry(entry) != values:
        message = f"the line is damaged: its counts give {format_entry(entry)}; score again"
        raise BadLine("bad-report", message)
    return name, unit, entry


def _damaged(text: str) -> BadLine:
    return BadLine("bad-report", f"the line {quote(text)} is damaged or cut short; score again")


def _parse_entry(values: str, unit: str) -> Entry | None:
    match = (_SHARES if unit == SHARE else _SCORES).fullmatch(values)
    if not match:
        return None
    numbers = [int(number) for number in match.groups()]
    if unit == SHARE:
        return Share(*numbers)
    return Counts(*numbers) if is_possible(Counts(*numbers)) else None


def is_heading(block: str) -> bool:
    """Whether a report has such a block. Other `## ` lines are banners."""
    return block in _headings(_label_in(block.removesuffix(")")))


def is_cut_heading(text: str) -> bool:
    """Whether a line is the start of a heading, and not the whole of it."""
    headings = _headings(_label_in(text) or DEFAULT_LABEL)
    is_start = any(f"## {heading}".startswith(text) for heading in headings)
    return is_start and not is_heading(text.removeprefix("## "))


def _label_in(heading: str) -> str:
    _, _, label = heading.partition(SEEN.format(""))
    return label


def _headings(label: str) -> set[str]:
    return {GLOBAL_BLOCK, CATEGORY_BLOCK, *(row.block for row in phenomena(label))}
