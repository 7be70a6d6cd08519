"""The index of the MWEs seen in train."""

from __future__ import annotations

from collections.abc import Iterable
from unicodedata import is_normalized

from ..diagnostics import Diagnostics
from ..model import Positions, Sentence, Stretch
from .departures import corrected as correct
from .departures import warn_of_empty_nodes, warn_of_normal_form


class SeenIndex:
    """How often each multiset of lemmas is an MWE in train, and the forms that those MWEs span.

    Keys are words joined by tabs, which no word contains.
    """

    def __init__(
        self, sentences: Iterable[Stretch], corrected: bool, diagnostics: Diagnostics
    ) -> None:
        self.frequencies: dict[str, int] = {}
        self.spans: set[str] = set()
        for sentence in sentences:
            if corrected:
                sentence = correct(sentence, sentence.empty_nodes)
            elif sentence.empty_nodes:
                warn_of_empty_nodes(sentence, sentence.empty_nodes, diagnostics)
            is_nfc = True
            for positions in dict(sentence.mwes):  # Two categories on the same words count once.
                lemmas = "\t".join(sorted(sentence.lemmas_or_forms(positions)))
                span = sentence.span(positions)
                self.frequencies[lemmas] = self.frequencies.get(lemmas, 0) + 1
                self.spans.add(span)
                is_nfc = is_nfc and is_normalized("NFC", lemmas) and is_normalized("NFC", span)
            if not is_nfc:
                warn_of_normal_form(sentence, diagnostics)

    def frequency(self, sentence: Sentence, positions: Positions) -> int:
        # As in the original, a missing lemma is replaced by the form in train only.
        lemmas = "\t".join(sorted([sentence.lemmas[position] for position in positions]))
        return self.frequencies.get(lemmas, 0)

    def has_span(self, sentence: Sentence, positions: Positions) -> bool:
        return sentence.span(positions) in self.spans
