"""The categories of PARSEME editions 1.0 to 2.0."""

from __future__ import annotations

from difflib import get_close_matches

from ..diagnostics import loosely, quote
from ..model import UNLABELED

_EDITION_1_0 = ("ID", "LVC", "IReflV", "VPC", "OTH")
_BEFORE_2_0 = ("VPC.full", "VPC.semi")
_VERBAL = ("VID", "LVC.full", "LVC.cause", "IRV", "IVPC.full", "IVPC.semi", "MVC", "IAV")
_OTHER_2_0 = ("AdjID", "AdpID", "AdvID", "ConjID", "DetID", "IntjID", "NID", "PronID", "NotMWE")
_DERIVED_2_0 = tuple(prefix + name for prefix in ("AV.", "NV.") for name in _VERBAL)
_KNOWN = _VERBAL + _BEFORE_2_0 + _OTHER_2_0 + _DERIVED_2_0 + _EDITION_1_0
_LANGUAGE_SPECIFIC = ("LS.", "AV.LS.", "NV.LS.")
_LEAST_SIMILARITY = 0.8


def doubt_about(category: str) -> str | None:
    if category in (*_KNOWN, UNLABELED) or category.startswith(_LANGUAGE_SPECIFIC):
        return None
    known = {loosely(name): name for name in _KNOWN}
    near = get_close_matches(loosely(category[:40]), known, n=1, cutoff=_LEAST_SIMILARITY)
    advice = f"is it {quote(known[near[0]])}?" if near else "use those of the train data"
    return f"no PARSEME edition has the category {quote(category)}; {advice}"
