"""Categories that are scored as they are written, but are hardly meant that way."""

from __future__ import annotations

import re
from functools import lru_cache

from ..diagnostics import as_escapes, loosely, quote
from ..names import CATEGORIES, NOT_AN_MWE

_SEPARATOR = r"[\s|,+/&]"
_KNOWN = "|".join(CATEGORIES).replace(".", r"\.")
# Other corpora have categories such as "noun compound", "V+P" and "type 2", so the less the end
# looks like a code or a tag, the more we ask of the rest.
_SECOND_CODE = "|".join(
    [
        rf"{_SEPARATOR}(\d+:|[BI]\d*[-_:]).",  # X|2:VID and X B-VID, after any category.
        r"[|,] ?\d+\b",  # X,2
        rf"^({_KNOWN}){_SEPARATOR}+(\d+|[BIESLUObio]\d*)\b",  # IRV 2 and IRV+I, after one of ours.
        rf"^({_KNOWN})[\W_]*(\d+:|[BIESLU]\d*[-_:]).",  # IRV:2:VID and IRV_B-VID.
    ]
)


@lru_cache(maxsize=512)
def oddity_of(category: str) -> str | None:
    """Say what is odd about a category, if anything is."""
    if not category.isprintable():
        escaped = as_escapes(category)
        return (
            f"the category {quote(escaped)} has an invisible character, so it counts as a category "
            "of its own; remove the character"
        )
    if loosely(category) == loosely(NOT_AN_MWE):
        return (
            f"the category {quote(category)} marks words that are no MWE, but they count as one; "
            "remove their codes"
        )
    if category not in CATEGORIES and re.search(_SECOND_CODE, category):
        return (
            f"the category {quote(category)} seems to hold a second code or tag, which is then "
            'lost; join them with ";", as in "1:IRV;2:VID" or "B-IRV;B-VID"'
        )
    return None
