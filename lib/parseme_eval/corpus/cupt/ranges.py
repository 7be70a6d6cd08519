"""MWE codes on a range line such as `2-3`, which belong to the words that follow it."""

from __future__ import annotations

import re
from itertools import islice

from ...diagnostics import quote
from ..builder import Role, SentenceBuilder
from ..codes import NO_MWE, parse_cell


def spread_range_codes(
    ids: list[str], cells: list[str], lines: list[int], builder: SentenceBuilder, is_usual: bool
) -> None:
    """Add each range's codes to the cells of its words. In edition 1.0 such codes are usual."""
    file, diagnostics = builder.file, builder.diagnostics

    def has_codes(row: int) -> bool:
        try:
            return bool(parse_cell(cells[row]))
        except ValueError as error:
            message = str(error)
        diagnostics.error(file, lines[row], "bad-code", message)
        cells[row] = NO_MWE
        return False

    for row, row_id in enumerate(ids):
        if "-" not in row_id or not has_codes(row):
            continue
        subject = f"the range {quote(row_id)} has MWE codes"
        size = _size(row_id)
        following = (
            later
            for later in range(row + 1, len(ids))
            if "-" not in ids[later] and not (builder.corrected and "." in ids[later])
        )
        words = list(islice(following, size))
        if not words or len(words) < size:
            fault = "runs past the end of the sentence" if size else 'is not like "2-3"'
            message = f"{subject} but {fault}; mend its ID, or move the codes to its words"
            diagnostics.error(file, lines[row], "bad-range", message)
        elif builder.role is Role.TRAIN and not builder.corrected:
            message = f"{subject}, which train ignores; move them to its words, or use --corrected"
            diagnostics.warn(file, lines[row], "code-on-range", message)
        else:
            if not is_usual:
                message = f'{subject}, which count for each of its words; move them and leave "*"'
                diagnostics.warn(file, lines[row], "code-on-range", message)
            for word in words:
                cells[word] = f"{cells[row]};{cells[word]}" if has_codes(word) else cells[row]


def _size(range_id: str) -> int:
    bounds = re.fullmatch(r"\s*(\d{1,18})-(\d{1,18})\s*", range_id)
    return max(int(bounds[2]) - int(bounds[1]) + 1, 0) if bounds else 0
