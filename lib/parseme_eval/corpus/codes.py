"""The PARSEME:MWE cell: `*`, or codes such as `1:VID;2`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from ..diagnostics import quote
from ..model import MISSING, UNLABELED, CheckedMwe
from .categories import holds_a_second_code
from .cupt.columns import HEADER_PATTERN

NO_MWE = "*"
MOST_MWES = 10_000

Code = tuple[int, tuple[str, ...]]


@lru_cache(maxsize=512)
def parse_cell(cell: str) -> tuple[Code, ...]:
    """Each MWE number in the cell, with its sorted categories. A bad cell raises ValueError."""
    if "#" in cell and re.search(HEADER_PATTERN, cell):
        raise ValueError(_explain(cell, "a header is stuck to it; put the header on its own line"))
    categories: dict[int, set[str]] = {}
    for code in split_cell(cell):
        number, _, category = code.partition(":")
        try:
            mwe = int(number)
        except ValueError:
            raise ValueError(_explain(cell, _advice(cell))) from None
        if holds_a_second_code(category):
            advice = 'it seems to hold several codes; join them with ";", as in "1:IRV;2:VID"'
            raise ValueError(_explain(cell, advice))
        given = categories.setdefault(mwe, set())
        if category:
            given.add(category)
        if len(categories) > MOST_MWES:  # Enough to refuse the sentence.
            break
    return tuple((number, tuple(sorted(given))) for number, given in categories.items())


def split_cell(cell: str) -> list[str]:
    if cell.strip() in (NO_MWE, MISSING):
        return []
    return [code.strip() for code in cell.split(";")]


def looks_like_tag(cell: str) -> bool:
    return cell.lstrip()[:1].isalpha()


def format_cells(mwes: Iterable[CheckedMwe], length: int) -> list[str]:
    """Write MWEs as one cell per word. They are numbered from 1, in order of their first words."""
    codes: list[list[str]] = [[] for _ in range(length)]
    for number, (positions, category) in enumerate(sorted(mwes), 1):
        codes[positions[0]].append(str(number) if category == UNLABELED else f"{number}:{category}")
        for position in positions[1:]:
            codes[position].append(str(number))
    return [";".join(cell) or NO_MWE for cell in codes]


def _advice(cell: str) -> str:
    expected = 'write "*" for no MWE, "1:VID" on the first word of MWE 1, and "1" on its others'
    if re.fullmatch(r"(?i)[BIOESLU]\d*([-_:;].*)?", cell.strip()):
        return (
            f"it looks like a BIO tag; add --bio (in Python, read(path, bio=True)), or {expected}"
        )
    if ";" in cell:
        return 'each ";" must stand between two codes, as in "1:VID;2"'
    return expected


def _explain(cell: str, advice: str) -> str:
    return f"the MWE cell {quote(cell.strip())} is malformed: {advice}"
