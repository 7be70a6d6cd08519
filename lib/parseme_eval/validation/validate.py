"""Read a file through, going on past the first fault, and count what it holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest

from ..corpus.builder import Dialect, Role
from ..corpus.reading import read_sentences
from ..diagnostics import AccessError, Diagnostics, InputError, as_finding, counted
from ..files import Source, name_of
from ..model import CheckedSentence, category_order
from ..scoring.alignment import align
from ..scoring.departures import warn_of_empty_nodes
from .categories import doubt_about
from .organisers import OrganisersChecks


class Census:
    """The size of a file."""

    def __init__(self) -> None:
        self.sentences = 0
        self.words = 0
        self.categories: Counter[str] = Counter()

    def __str__(self) -> str:
        mwes = sum(self.categories.values())
        sizes = (
            counted(self.sentences, "sentence"),
            counted(self.words, "word"),
            counted(mwes, "MWE"),
        )
        summary = ", ".join(sizes)
        names = sorted(self.categories, key=category_order)
        by_category = ", ".join(f"{name} {self.categories[name]}" for name in names)
        return f"{summary} ({by_category})" if names else summary


def read_reference(
    source: Source, dialect: Dialect, diagnostics: Diagnostics
) -> list[CheckedSentence] | None:
    """Read the gold or blind file that others must align with. After an error, return None.

    Its warnings are dropped, since the authors of the other files cannot change it.
    """
    try:
        return list(read_sentences(source, Role.GOLD_OR_BLIND, dialect, Diagnostics()))
    except InputError as error:
        _record(error, diagnostics)
        return None


def validate(
    source: Source,
    role: Role,
    dialect: Dialect,
    reference: Sequence[CheckedSentence] | None,
    diagnostics: Diagnostics,
) -> Census:
    census, reading = Census(), diagnostics.for_reading()
    checks = OrganisersChecks(name_of(source), role is Role.BLIND, dialect.bio, reading)
    sentences = _inspect(read_sentences(source, role, dialect, reading, checks), census, reading)
    try:
        if reference:
            for _ in align(zip_longest(reference, sentences), reading, checks_lemmas=True):
                pass  # The checks are made as the sentences go by.
        else:  # Beside gold, a file has no choice of empty nodes.
            for sentence in sentences:
                warn_of_empty_nodes(sentence, reading)
    except InputError as error:
        _record(error, reading)
    return census


def _record(error: InputError, diagnostics: Diagnostics) -> None:
    if isinstance(error, AccessError):
        raise error
    diagnostics.record(as_finding(error))


def _inspect(
    sentences: Iterable[CheckedSentence], census: Census, diagnostics: Diagnostics
) -> Iterator[CheckedSentence]:
    doubt = cache(doubt_about)
    for sentence in sentences:
        census.sentences += 1
        census.words += len(sentence.forms)
        for positions, category in dict.fromkeys(sentence.mwes):
            census.categories[category] += 1
            if message := doubt(category):
                diagnostics.at_word(sentence, positions[0], "unknown-category", message)
        yield sentence
