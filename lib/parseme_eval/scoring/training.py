"""The index of the MWEs seen in train."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from unicodedata import is_normalized

from ..corpus.annotation import Dialect
from ..corpus.reading import Corpus, file_behind, read_stretches
from ..diagnostics import Diagnostics
from ..files import Stamp
from ..model import MISSING, NO_LEMMA, CheckedSentence, Positions, Stretch
from . import departures


class SeenIndex:
    """How often each multiset of lemmas is an MWE in train, and the forms that those MWEs span.

    Keys are words joined by tabs, which no word contains. `as_written` has the lemmas as the
    original reads them, and is what the signature hashes. Only `--corrected` looks up other ones,
    since it also fills in an empty cell.
    """

    def __init__(
        self, corpora: Sequence[Corpus], dialect: Dialect, diagnostics: Diagnostics
    ) -> None:
        self.has_corpora = bool(corpora)
        self.as_written: dict[str, int] = {}
        self.spans: set[str] = set()
        self.files: set[Stamp] = set()
        self._corrected = dialect.corrected
        self._frequencies: dict[str, int] = {} if dialect.corrected else self.as_written
        for number, corpus in enumerate(corpora, 1):
            reading = diagnostics.for_reading()
            self._add_corpus(read_stretches(corpus, dialect, reading, number), reading)
            if file := file_behind(corpus):
                self.files.add(file)

    def frequency(self, sentence: CheckedSentence, positions: Positions) -> int:
        # As in the original, a missing lemma is replaced by the form in train only.
        return self._frequencies.get(_key([sentence.lemmas[at] for at in positions]), 0)

    def has_span(self, sentence: CheckedSentence, positions: Positions) -> bool:
        return sentence.span(positions) in self.spans

    def _add_corpus(self, stretches: Iterable[Stretch], diagnostics: Diagnostics) -> None:
        words = without_lemma = 0
        for stretch in stretches:
            if self._corrected:
                stretch = departures.with_corrected_words(stretch, stretch.empty_nodes)
            elif stretch.empty_nodes:
                departures.warn_of_empty_nodes(stretch, stretch.empty_nodes, diagnostics)
            words += self._add_mwes(stretch, diagnostics)
            if not NO_LEMMA.isdisjoint(stretch.lemmas):
                lemmas = [stretch.lemmas[at] for each in stretch.position_sets for at in each]
                missing = [lemma for lemma in lemmas if lemma in NO_LEMMA]
                without_lemma += len(missing)
                has_empty_cell = missing.count(MISSING) < len(missing)
                if has_empty_cell and not self._corrected:
                    departures.warn_of_empty_lemmas(stretch, diagnostics)
        if without_lemma > words / 2:
            message = (
                f"{without_lemma} of the {words} words in this train file's MWEs have no lemma, so "
                "seen MWEs count as unseen; add the lemmas"
            )
            diagnostics.warn(stretch.file, None, "train-without-lemmas", message)

    def _add_mwes(self, stretch: Stretch, diagnostics: Diagnostics) -> int:
        """Index the MWEs of a stretch, and return the number of their words."""
        forms, lemmas = stretch.forms, stretch.lemmas
        words = 0
        is_nfc = True
        for positions in stretch.position_sets:
            key = _key([forms[at] if lemmas[at] == MISSING else lemmas[at] for at in positions])
            words += len(positions)
            span = stretch.span(positions)
            self.as_written[key] = self.as_written.get(key, 0) + 1
            self.spans.add(span)
            is_nfc = is_nfc and is_normalized("NFC", key) and is_normalized("NFC", span)
            if self._corrected:
                key = _key(stretch.lemmas_or_forms(positions))
                self._frequencies[key] = self._frequencies.get(key, 0) + 1
        if not is_nfc:
            departures.warn_of_normal_form(stretch, diagnostics)
        return words


def _key(lemmas: list[str]) -> str:
    return "\t".join(sorted(lemmas))
