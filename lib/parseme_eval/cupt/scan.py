"""The fast scan. It checks a whole block in a few passes, and splits only the rows it needs.

It takes regular blocks alone: valid UTF-8, comments above the rows, no header, the MWE column last
and no padding. For any other it returns None, and the plain reader decides what the block means.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from .columns import EDITION_1_0, HEADER_PATTERN, Columns

_NOT_STRUCTURE = bytes(set(range(256)) - set(b"\t\n#"))
_COMMENT_WITH_TAB = re.compile(rb"\n#+\t")
_GAP = rb"(?:\n|(?!%b)#.*\n)*" % HEADER_PATTERN.encode()
_LEADING_GAP = re.compile(_GAP)
# The end of each line that is not a row with `*`. After a blank one, group 1 runs to the next row.
_LINE_OF_NOTE = re.compile(rb"\n(?<!\t\*\n)(?:(?<=\n\n)(%b))?" % _GAP)


class Scan(NamedTuple):
    tables: list[tuple[list[str], range]]
    line_count: int


def scan(block: bytes, first_line: int, columns: Columns, only_coded: bool) -> Scan | None:
    """The cells and line numbers of each sentence; with `only_coded`, of its annotated stretch."""
    width = columns.width
    if columns is EDITION_1_0 or not 0 < columns.mwe == width - 1 or not block.endswith(b"\n\n"):
        return None
    line_count = _count_regular_lines(block, width)
    if not line_count:
        return None
    tables = []
    line, counted_to = first_line, 0
    for start, end, sentence_end in _find_spans(block, only_coded):
        table = _split(block[start:end])
        if (
            end < sentence_end
            and columns.id is not None
            and "-" in "".join(table[columns.id :: width])
        ):
            end = sentence_end  # Codes on a range reach the words after it.
            table = _split(block[start:end])
        rows = block.count(b"\n", start, end) + 1
        # A line without tabs makes the table short, and a blank one leaves its MWE cell blank.
        if len(table) != rows * width or not all(map(str.strip, table[width - 1 :: width])):
            return None
        line += block.count(b"\n", counted_to, start)
        tables.append((table, range(line, line + rows)))
        line, counted_to = line + rows - 1, end
    return Scan(tables, line_count)


def _count_regular_lines(block: bytes, width: int) -> int:
    """The number of lines, or 0 unless each is UTF-8 and either a full row or free of tabs."""
    try:
        block.decode()
    except UnicodeDecodeError:
        return 0
    skeleton = block.translate(None, _NOT_STRUCTURE)
    if _COMMENT_WITH_TAB.search(b"\n" + skeleton) or b"\r" in block:
        return 0
    skeleton = skeleton.replace(b"#", b"")
    line_count = skeleton.count(b"\n")
    row_count = skeleton.count(b"\t" * (width - 1) + b"\n")
    return line_count if len(skeleton) == line_count + row_count * (width - 1) else 0


def _find_spans(block: bytes, only_coded: bool) -> list[tuple[int, int, int]]:
    """The start and end of the wanted rows of each sentence, and the end of its last row."""
    spans = []
    leading_gap = _LEADING_GAP.match(block)
    sentence_start = leading_gap.end() if leading_gap else 0
    first_coded_end = last_coded_end = 0
    for match in _LINE_OF_NOTE.finditer(block, sentence_start):
        if not match.lastindex:
            last_coded_end = match.start()
            first_coded_end = first_coded_end or last_coded_end
        elif not only_coded:
            sentence_end = match.start() - 1
            spans.append((sentence_start, sentence_end, sentence_end))
            sentence_start = match.end()
        elif first_coded_end:
            start = block.rfind(b"\n", 0, first_coded_end) + 1
            spans.append((start, last_coded_end, match.start() - 1))
            first_coded_end = 0
    return spans


def _split(rows: bytes) -> list[str]:
    return rows.decode().replace("\n", "\t").split("\t")
