"""Range lines such as `2-3`. Their forms and their MWE codes belong to the words that follow."""

from __future__ import annotations

import re
from bisect import bisect_left

from ...diagnostics import quote
from ...model import Range
from ..builder import SentenceBuilder
from ..codes import NO_MWE, looks_like_tag, parse_cell
from .columns import EDITION_1_0, Rows, is_empty_node, is_range

MOST_OVERLAPPING = 10  # Each is copied to all its words, so more would take quadratic time.


def range_size(range_id: str) -> int:
    """The number of words in a range, or 0 if its ID is malformed."""
    bounds = re.fullmatch(r"\s*(\d{1,18})-(\d{1,18})\s*", range_id)
    if not bounds:
        return 0
    first, last = int(bounds[1]), int(bounds[2])
    return max(last - first + 1, 0)


def find_ranges(ids: list[str], forms: list[str]) -> tuple[Range, ...]:
    """The ranges among a sentence's rows. One that is malformed, or too long, is left out."""
    real_words: list[int] = []  # Their positions.
    found = []  # For each range: how many real words come before it, its size and its form.
    for row, row_id in enumerate(ids):
        if is_range(row_id):
            found.append((len(real_words), range_size(row_id), forms[row]))
        elif not is_empty_node(row_id):
            real_words.append(row - len(found))
    return tuple(
        Range(real_words[start], real_words[start + size - 1], form)
        for start, size, form in found
        if size > 0 and start + size <= len(real_words)
    )


def spread_range_codes(rows: Rows, builder: SentenceBuilder) -> None:
    """Add each range's codes to the cells of its words."""
    coded = [
        row
        for row, row_id in enumerate(rows.ids)
        if is_range(row_id) and _has_codes(rows, row, builder)
    ]
    if not coded:
        return
    words = [row for row, row_id in enumerate(rows.ids) if not is_range(row_id)]
    if builder.dialect.corrected:
        words = [row for row in words if not is_empty_node(rows.ids[row])]
    open_ends: list[int] = []  # Where the ranges end that we are still inside.
    for row in coded:
        start = bisect_left(words, row)
        end = start + range_size(rows.ids[row])
        open_ends = [earlier for earlier in open_ends if earlier > start]
        fault = _fault(start, end, len(words), len(open_ends))
        if not _codes_count(rows, row, fault, builder):
            continue
        open_ends.append(end)
        for word in words[start:end]:
            own_codes = f";{rows.cells[word]}" if _has_codes(rows, word, builder) else ""
            rows.cells[word] = rows.cells[row] + own_codes


def _has_codes(rows: Rows, row: int, builder: SentenceBuilder) -> bool:
    """Whether a row's cell has codes. A malformed cell is reported, and then counts as `*`."""
    if builder.dialect.bio and looks_like_tag(rows.cells[row]):
        if not is_range(rows.ids[row]):
            message = "the sentence has both tags and, on a range, codes; keep to one"
            builder.diagnostics.error(builder.file, rows.lines[row], "bad-tag", message)
        return False
    try:
        return bool(parse_cell(rows.cells[row]))
    except ValueError as error:
        message = str(error)
    builder.diagnostics.error(builder.file, rows.lines[row], "bad-code", message)
    rows.cells[row] = NO_MWE
    return False


def _codes_count(rows: Rows, row: int, fault: str | None, builder: SentenceBuilder) -> bool:
    """Report the codes on a range, and say whether they go to its words."""
    subject = f"the range {quote(rows.ids[row])} has MWE codes"
    file, line = builder.file, rows.lines[row]
    if fault:
        message = f"{subject} but {fault}; correct its ID, or move the codes to its words"
        builder.diagnostics.error(file, line, "bad-range", message)
        return False
    if rows.columns is not EDITION_1_0:  # In that edition, such codes are usual.
        message = (
            f"{subject}, which count for each of its words, but the organisers' scorer would "
            'ignore them in train data; move them to the words, and write "*" here'
        )
        builder.diagnostics.warn(file, line, "code-on-range", message)
    return True


def _fault(start: int, end: int, word_count: int, overlapping: int) -> str | None:
    if start == end:
        return 'is not like "2-3"'
    if end > word_count:
        return "runs past the end of the sentence"
    if overlapping >= MOST_OVERLAPPING:
        return f"overlaps {overlapping} other such ranges, which is the limit"
    return None
