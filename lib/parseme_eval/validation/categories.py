"""Tell whether a category is one of PARSEME's, and suggest a near spelling if it is not."""

from __future__ import annotations

from difflib import get_close_matches

from ..corpus.categories import TIDY_SPELLINGS
from ..diagnostics import loosely, quote
from ..model import UNLABELED
from ..names import CATEGORIES

_LANGUAGE_SPECIFIC = ("LS.", "AV.LS.", "NV.LS.")
_LEAST_SIMILARITY = 0.8
_LONGEST_COMPARED = 40  # The search for a near spelling takes quadratic time.


def doubt_about(category: str) -> str | None:
    if category in (*CATEGORIES, UNLABELED) or category.startswith(_LANGUAGE_SPECIFIC):
        return None
    near = get_close_matches(
        loosely(category[:_LONGEST_COMPARED]), TIDY_SPELLINGS, n=1, cutoff=_LEAST_SIMILARITY
    )
    advice = f"is it {quote(TIDY_SPELLINGS[near[0]])}?" if near else "use those of the train data"
    return f"no PARSEME edition has the category {quote(category)}; {advice}"
