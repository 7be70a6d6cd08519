"""The index of the MWEs seen in train."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from unicodedata import is_normalized

from ..corpus.builder import Dialect
from ..corpus.reading import Corpus, read_stretches
from ..diagnostics import Diagnostics
from ..files import Stamp, stamp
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
        self.files: set[Stamp] = set()
        self._corrected = dialect.corrected
        for number, corpus in enumerate(corpora, 1):
            reading = diagnostics.for_reading()
            self._add_corpus(read_stretches(corpus, dialect, reading, number), reading)
            if file := stamp(corpus):
                self.files.add(file)

    def frequency(self, sentence: CheckedSentence, positions: Positions) -> int:
        # As in the original, a missing lemma is replaced by the form in train only.
        return self.frequencies.get(_key([sentence.lemmas[at] for at in positions]), 0)

    def has_span(self, sentence: CheckedSentence, positions: Positions) -> bool:
        return sentence.span(positions) in self.spans

    def _add_corpus(self, stretches: Iterable[Stretch], diagnostics: Diagnostics) -> None:
        words = without_lemma = 0
        for stretch in stretches:
            if MISSING in stretch.lemmas:
                lemmas = [stretch.lemmas[at] for each in stretch.position_sets for at in each]
                without_lemma += lemmas.count(MISSING)
            if self._corrected:
                stretch = departures.corrected(stretch)
            elif stretch.empty_nodes:
                departures.warn_of_empty_nodes(stretch, diagnostics)
            words += self._add_mwes(stretch, diagnostics)
        if without_lemma > words / 2:
            message = (
                f"{without_lemma} of the {words} words in this train file's MWEs have no lemma, so "
                "seen MWEs count as unseen; add the lemmas"
            )
            diagnostics.warn(stretch.file, None, "train-without-lemmas", message)

    def _add_mwes(self, stretch: Stretch, diagnostics: Diagnostics) -> int:
        """Index the MWEs of a stretch, and return the number of their words."""
        words = 0
        is_nfc = True
        for positions in stretch.position_sets:
            key = _key(stretch.lemmas_or_forms(positions))
            words += len(positions)
            span = stretch.span(positions)
            self.frequencies[key] = self.frequencies.get(key, 0) + 1
            self.spans.add(span)
            is_nfc = is_nfc and is_normalized("NFC", key) and is_normalized("NFC", span)
        if not is_nfc:
            departures.warn_of_normal_form(stretch, diagnostics)
        return words


def _key(lemmas: list[str]) -> str:
    return "\t".join(sorted(lemmas))
