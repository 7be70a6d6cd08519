"""The fast scan. It checks a whole block in a few passes, and takes only the cells it needs.

It reads regular blocks alone: the usual order of columns, valid UTF-8, comments above the rows, and
no header, padding, empty lemma, empty node or codes on a range. Any other is left to the plain
reader.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from ...model import Range
from .columns import HEADER_PATTERN, Columns, is_range
from .ranges import range_size

LARGEST_BLOCK = 1 << 20  # The patterns need memory for each comment that they pass.

_NOT_TAB_OR_NEWLINE = bytes(set(range(256)) - set(b"\t\n"))
# Blank lines and comments, up to a row or the end. It does not match where a header comes first.
_GAP = rf"\n*(?:(?!{HEADER_PATTERN})#.*\n+)*(?![^0-9])"
_LEADING_GAP = re.compile(_GAP)
_UNUSUAL_LINE_BREAK = re.compile(
    r"\n(?s:.)(?<!\t\*\n[0-9])"  # Any line break but the usual one, from a row with `*` to a row:
    rf"(?:(?<=\t\*\n\n){_GAP}()"  # 1. from a row with `*`, over blank lines and comments;
    rf"|(?<=[!-~]\n\n){_GAP}()"  # 2. the same from another row;
    r"|(?<=[!-~]\n[0-9])()"  # 3. from another row to the next;
    r"|)"  # or an irregular one, as after padding or before a comment among the rows.
)
_END_AFTER_STAR, _END_AFTER_CODES, _ROW_AFTER_CODES = 1, 2, 3
# A word's row up to its MWE cell, behind a range without codes if there is one.
_WORD = re.compile(r"\n[0-9]+(?:\t|-[0-9]+\t.*\t[*_]\n[0-9]+\t)([^\t]*)\t([^\t ][^\t]*).*\t")
_RANGE = re.compile(r"\n([0-9]+-[0-9]+)\t([^\t]*)")

# The forms, lemmas and MWE cells of a sentence's words, a function that finds a word's line, and
# the ranges. These are the arguments of `SentenceBuilder.build`.
Words = tuple[list[str], list[str], list[str], Callable[[int], int], tuple[Range, ...]]


class Scan(NamedTuple):
    sentences: list[Words]
    line_count: int


class Irregular(Exception):
    """The block needs the plain reader."""


def can_scan(columns: Columns) -> bool:
    return columns == Columns(columns.width, id=0, form=1, lemma=2, mwe=columns.width - 1)


def scan(block: bytes, first_line: int, width: int, only_coded: bool, with_ranges: bool) -> Scan:
    """Read the sentences of a block, or raise Irregular.

    With `only_coded`, a sentence is cut down to the stretch whose MWE cells are not all `*`.
    """
    if len(block) > LARGEST_BLOCK or b"\r" in block or not block.endswith(b"\n\n"):
        raise Irregular
    try:
        text = block.decode()
    except UnicodeDecodeError:
        raise Irregular from None
    sentences: list[Words] = []
    for start, end in _find_spans(text, only_coded):
        rows = "\n" + text[start:end]
        # What stands before the first word, and then each word's form, lemma and the rest.
        parts = _WORD.split(rows)
        forms, lemmas, cells = parts[1::3], parts[2::3], parts[3::3]
        if parts[0] or "\n" in "".join(cells):  # Some line is no such row.
            raise Irregular
        line_of = partial(_line_of, text, first_line, start, end)
        ranges = _ranges_in(rows, len(forms)) if with_ranges else ()
        sentences.append((forms, lemmas, cells, line_of, ranges))
    return Scan(sentences, _count_regular_lines(block, width))


def _ranges_in(rows: str, length: int) -> tuple[Range, ...]:
    ranges = []
    rows_before = counted_up_to = 0
    for ranges_before, match in enumerate(_RANGE.finditer(rows)):
        rows_before += rows.count("\n", counted_up_to, match.start())
        counted_up_to = match.start()
        range_id, form = match.groups()
        first = rows_before - ranges_before
        last = first + range_size(range_id) - 1
        if first <= last < length:
            ranges.append(Range(first, last, form))
    return tuple(ranges)


def _find_spans(text: str, only_coded: bool) -> list[tuple[int, int]]:
    """The start and end of the wanted rows of each sentence."""
    leading_gap = _LEADING_GAP.match(text)
    if not leading_gap:
        raise Irregular
    start = leading_gap.end()
    spans = []
    # Where the sentence's first and last rows with a cell other than `*` end. 0 stands for none.
    first_coded_end = last_coded_end = 0
    for match in _UNUSUAL_LINE_BREAK.finditer(text, start):
        kind = match.lastindex
        if kind != _END_AFTER_STAR:
            if kind is None:
                raise Irregular
            last_coded_end = match.start()
            first_coded_end = first_coded_end or last_coded_end
            if kind == _ROW_AFTER_CODES:
                continue
        if not only_coded:
            spans.append((start, match.start()))
            start = match.end()
        elif first_coded_end:
            if text[last_coded_end - 1] == "_":  # Perhaps a range, which needs its word.
                last_coded_end = match.start()
            first_coded_start = text.rfind("\n", 0, first_coded_end) + 1
            spans.append((first_coded_start, last_coded_end))
            first_coded_end = 0
    return spans


def _count_regular_lines(block: bytes, width: int) -> int:
    """Check that each line has either the tabs of a row or none."""
    skeleton = block.translate(None, _NOT_TAB_OR_NEWLINE)
    line_count = skeleton.count(b"\n")
    row_count = skeleton.count(b"\t" * (width - 1) + b"\n")
    if len(skeleton) != line_count + row_count * (width - 1):
        raise Irregular
    return line_count


def _line_of(text: str, first_line: int, start: int, end: int, position: int) -> int:
    return _lines_of_words(text, first_line, start, end)[position]


@lru_cache(maxsize=2)  # A list of errors asks for many words of a gold and a predicted sentence.
def _lines_of_words(text: str, first_line: int, start: int, end: int) -> list[int]:
    ids = [row.partition("\t")[0] for row in text[start:end].split("\n")]
    lines = enumerate(ids, first_line + text.count("\n", 0, start))
    return [line for line, row_id in lines if not is_range(row_id)]
