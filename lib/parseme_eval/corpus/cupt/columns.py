"""The `# global.columns` header, and the four columns that matter."""

from __future__ import annotations

import re
from typing import NamedTuple

MWE_COLUMN = "PARSEME:MWE"
USED_COLUMNS = ("ID", "FORM", "LEMMA", MWE_COLUMN)
HEADER_START = "# global.columns = "
STANDARD_HEADER = HEADER_START + "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE"
CONLLU_WIDTH = 10
HASHLESS_HEADER_PATTERN = r"[ \t]*(?ai:global\.columns)[ \t]*="
HEADER_PATTERN = "#" + HASHLESS_HEADER_PATTERN


class Columns(NamedTuple):
    width: int
    id: int | None
    form: int | None
    lemma: int | None
    mwe: int


STANDARD = Columns(width=11, id=0, form=1, lemma=2, mwe=10)
# Compare with `is`: a header that names the same columns does not make an edition 1.0 file.
EDITION_1_0 = Columns(width=4, id=0, form=1, lemma=None, mwe=3)


class Rows(NamedTuple):
    """The rows of a sentence as they are written, ranges included."""

    columns: Columns
    lines: list[int]
    ids: list[str]
    cells: list[str]


def is_range(row_id: str) -> bool:
    return "-" in row_id


def is_empty_node(row_id: str) -> bool:
    """Whether the ID is like `8.1`. Empty nodes start at `.1`, and pandas may write 8 as `8.0`."""
    return "." in row_id and not re.search(r"\.0*\s*$", row_id)


def column_names(header: str) -> list[str]:
    return header.rpartition("=")[2].split()


def locate_columns(names: list[str]) -> Columns:
    index = {name: number for number, name in enumerate(names)}
    return Columns(
        len(names), index.get("ID"), index.get("FORM"), index.get("LEMMA"), index[MWE_COLUMN]
    )
