"""The index of the MWEs seen in train."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from unicodedata import is_normalized

from ..corpus import Corpus, Dialect, file_behind, read_stretches
from ..diagnostics import Diagnostics
from ..files import Identity
from ..model import MISSING, CheckedSentence, Positions, Stretch
from . import departures


class SeenIndex:
    """How often each multiset of lemmas is an MWE in train, and the forms that those MWEs span.

    Keys are words joined by tabs, which no word contains.
    """

    def __init__(
        self, corpora: Sequence[Corpus], dialect: Dialect, diagnostics: Diagnostics
    ) -> None:
        self.has_corpora = bool(corpora)
        self.frequencies: dict[str, int] = {}
        self.spans: set[str] = set()
        self.files: set[Identity] = set()
        for number, corpus in enumerate(corpora, 1):
            reading = diagnostics.for_reading()
            self._add(read_stretches(corpus, dialect, reading, number), dialect.corrected, reading)
            if file := file_behind(corpus):
                self.files.add(file)

    def frequency(self, sentence: CheckedSentence, positions: Positions) -> int:
        # As in the original, a missing lemma is replaced by the form in train only.
        lemmas = "\t".join(sorted([sentence.lemmas[position] for position in positions]))
        return self.frequencies.get(lemmas, 0)

    def has_span(self, sentence: CheckedSentence, positions: Positions) -> bool:
        return sentence.span(positions) in self.spans

    def _add(self, stretches: Iterable[Stretch], corrected: bool, diagnostics: Diagnostics) -> None:
        words = without_lemma = 0
        for stretch in stretches:
            if MISSING in stretch.lemmas:
                members = chain.from_iterable(dict(stretch.mwes))
                without_lemma += [stretch.lemmas[at] for at in members].count(MISSING)
            if corrected:
                stretch = departures.corrected(stretch, stretch.empty_nodes)
            elif stretch.empty_nodes:
                departures.warn_of_empty_nodes(stretch, stretch.empty_nodes, diagnostics)
            is_nfc = True
            for positions in dict(stretch.mwes):  # Two categories on the same words count once.
                words += len(positions)
                lemmas = "\t".join(sorted(stretch.lemmas_or_forms(positions)))
                span = stretch.span(positions)
                self.frequencies[lemmas] = self.frequencies.get(lemmas, 0) + 1
                self.spans.add(span)
                is_nfc = is_nfc and is_normalized("NFC", lemmas) and is_normalized("NFC", span)
            if not is_nfc:
                departures.warn_of_normal_form(stretch, diagnostics)
        if 2 * without_lemma > words:
            message = (
                f"{without_lemma} of the {words} words in this train file's MWEs have no lemma, so "
                "their forms are looked up, and seen MWEs count as unseen; add the lemmas"
            )
            diagnostics.warn(stretch.file, None, "train-without-lemmas", message)
