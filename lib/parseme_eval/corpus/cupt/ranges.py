"""MWE codes on a range line such as `2-3`, which belong to the words that follow it."""

from __future__ import annotations

import re

from ...diagnostics import quote
from ..builder import Role, SentenceBuilder
from ..codes import NO_MWE, looks_like_tag, parse_cell

MOST_OVERLAPPING = 10  # Each is copied to all its words, so more would take quadratic time.


def spread_range_codes(
    ids: list[str], cells: list[str], lines: list[int], builder: SentenceBuilder, is_usual: bool
) -> None:
    """Add each range's codes to the cells of its words. In edition 1.0 such codes are usual."""
    file, diagnostics, corrected = builder.file, builder.diagnostics, builder.dialect.corrected

    def has_codes(row: int) -> bool:
        if builder.dialect.bio and looks_like_tag(cells[row]):
            if "-" not in ids[row]:
                message = "the sentence has both tags and, on a range, codes; keep to one"
                diagnostics.error(file, lines[row], "bad-tag", message)
            return False
        try:
            return bool(parse_cell(cells[row]))
        except ValueError as error:
            message = str(error)
        diagnostics.error(file, lines[row], "bad-code", message)
        cells[row] = NO_MWE
        return False

    coded = [row for row, row_id in enumerate(ids) if "-" in row_id and has_codes(row)]
    if not coded:
        return
    words = [row for row, id_ in enumerate(ids) if not ("-" in id_ or (corrected and "." in id_))]
    open_ends: list[int] = []
    start = 0
    for row in coded:
        subject = f"the range {quote(ids[row])} has MWE codes"
        while start < len(words) and words[start] < row:
            start += 1
        end = start + _size(ids[row])
        open_ends = [earlier for earlier in open_ends if earlier > start]
        if fault := _fault(start, end, len(words), len(open_ends)):
            message = f"{subject} but {fault}; correct its ID, or move the codes to its words"
            diagnostics.error(file, lines[row], "bad-range", message)
        elif builder.role is Role.TRAIN and not corrected:
            message = f"{subject}, which train ignores; move them to its words, or use --corrected"
            diagnostics.warn(file, lines[row], "code-on-range", message)
        else:
            if not is_usual:
                message = f'{subject}, which count for each of its words; move them and leave "*"'
                diagnostics.warn(file, lines[row], "code-on-range", message)
            open_ends.append(end)
            for word in words[start:end]:
                cells[word] = f"{cells[row]};{cells[word]}" if has_codes(word) else cells[row]


def _size(range_id: str) -> int:
    bounds = re.fullmatch(r"\s*(\d{1,18})-(\d{1,18})\s*", range_id)
    return max(int(bounds[2]) - int(bounds[1]) + 1, 0) if bounds else 0


def _fault(start: int, end: int, word_count: int, overlapping: int) -> str | None:
    if start == end:
        return 'is not like "2-3"'
    if end > word_count:
        return "runs past the end of the sentence"
    if overlapping >= MOST_OVERLAPPING:
        return f"overlaps {overlapping} other such ranges, which is the limit"
    return None
