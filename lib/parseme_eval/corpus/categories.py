"""Read a category as it is meant."""

from __future__ import annotations

import re
from functools import lru_cache

from ..diagnostics import loosely
from ..names import CATEGORIES

TIDY_SPELLINGS = {loosely(name): name for name in CATEGORIES}

_SEPARATOR = r"[\s|,+/&]"
_KNOWN = "(?i:" + "|".join(CATEGORIES).replace(".", r"\.") + ")"
# Other corpora have categories such as "noun compound", "V+P" and "type 2", so the less the end
# looks like a code or a tag, the more we ask of the rest.
_SECOND_CODE = "|".join(
    [
        rf"{_SEPARATOR}(\d+:|[BI]\d*[-_:]).",  # X|2:VID and X B-VID, after any category.
        r"[|,] ?\d+\b",  # X,2
        rf"^{_KNOWN}{_SEPARATOR}+(\d+|[BIESLUObio]\d*)\b",  # IRV 2 and IRV+I, after one of ours.
        rf"^{_KNOWN}[\W_]*(\d+:|[BIESLU]\d*[-_:]).",  # IRV:2:VID and IRV_B-VID.
    ]
)


@lru_cache(maxsize=512)
def tidy_category(written: str) -> str:
    """Spell one of the task's categories as the task does. Any other stays as it is written."""
    return TIDY_SPELLINGS.get(loosely(written), written)


@lru_cache(maxsize=512)
def holds_a_second_code(category: str) -> bool:
    """Whether a category runs on into another code or tag, as the one in `1:IRV,2` does."""
    return category not in CATEGORIES and re.search(_SECOND_CODE, category) is not None
