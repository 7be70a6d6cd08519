"""Check files without scoring them, going on past the first fault."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from ..corpus import Role, read_sentences
from ..diagnostics import AccessError, Diagnostics, InputError, as_finding, quote
from ..files import Source
from ..model import UNLABELED, Sentence
from ..scoring.alignment import align
from ..scoring.departures import warn_of_empty_nodes

_EDITION_1_0 = ("ID", "LVC", "IReflV", "VPC", "OTH")
_VERBAL = ("VID", "LVC.full", "LVC.cause", "IRV", "VPC.full", "VPC.semi", "MVC", "IAV")
_VERBAL_2_0 = ("IVPC.full", "IVPC.semi")
_OTHER_2_0 = ("AdjID", "AdpID", "AdvID", "ConjID", "DetID", "IntjID", "NID", "PronID", "NotMWE")
_DERIVED_2_0 = tuple(prefix + name for prefix in ("AV.", "NV.") for name in _VERBAL + _VERBAL_2_0)
KNOWN_CATEGORIES = _VERBAL + _VERBAL_2_0 + _OTHER_2_0 + _DERIVED_2_0 + _EDITION_1_0
_LANGUAGE_SPECIFIC = ("LS.", "AV.LS.", "NV.LS.")


class Census:
    """The size of a file."""

    def __init__(self) -> None:
        self.sentences = 0
        self.words = 0
        self.categories: Counter[str] = Counter()


def read_reference(source: Source, diagnostics: Diagnostics) -> list[Sentence] | None:
    """The gold or blind file that others must align with, or None if it cannot be read through."""
    try:
        return list(read_sentences(source, Role.GOLD_OR_BLIND, diagnostics))
    except InputError as error:
        _record(error, diagnostics)
        return None


def validate(
    source: Source, role: Role, reference: Sequence[Sentence] | None, diagnostics: Diagnostics
) -> Census:
    census = Census()
    sentences = _inspect(read_sentences(source, role, diagnostics), census, diagnostics)
    try:
        for _ in align(reference, sentences, False, diagnostics) if reference else sentences:
            pass
    except InputError as error:
        _record(error, diagnostics)
    return census


def _record(error: InputError, diagnostics: Diagnostics) -> None:
    if isinstance(error, AccessError):
        raise error
    diagnostics.record(as_finding(error))


def _inspect(
    sentences: Iterable[Sentence], census: Census, diagnostics: Diagnostics
) -> Iterator[Sentence]:
    advice: dict[str, str | None] = {}
    for sentence in sentences:
        census.sentences += 1
        census.words += len(sentence.forms)
        warn_of_empty_nodes(sentence, sentence.empty_nodes, diagnostics)
        for positions, category in dict.fromkeys(sentence.mwes):
            census.categories[category] += 1
            if category not in advice:
                advice[category] = _advise(category)
            if message := advice[category]:
                diagnostics.at_word(sentence, positions[0], "unknown-category", message)
        yield sentence


def _advise(category: str) -> str | None:
    if category in (*KNOWN_CATEGORIES, UNLABELED) or category.startswith(_LANGUAGE_SPECIFIC):
        return None
    known = {name.lower(): name for name in KNOWN_CATEGORIES}
    nearest = known[get_close_matches(category[:40].lower(), known, n=1, cutoff=0)[0]]
    return f"no PARSEME edition has the category {quote(category)}; the nearest is {quote(nearest)}"
