"""The index of the MWEs seen in train."""

from __future__ import annotations

from collections.abc import Iterable
from unicodedata import is_normalized

from . import corrections
from .diagnostics import Diagnostics
from .doubts import doubt_empty_nodes, doubt_normal_form
from .model import Positions, Sentence


class SeenIndex:
    """How often each multiset of lemmas is an MWE in train, and the forms that those MWEs span.

    Keys are words joined by tabs, which no word contains.
    """

    def __init__(
        self, sentences: Iterable[Sentence], corrected: bool, diagnostics: Diagnostics
    ) -> None:
        self.frequencies: dict[str, int] = {}
        self.spans: set[str] = set()
        for sentence in sentences:
            if corrected:
                sentence = corrections.corrected(sentence, sentence.empty_nodes)
            elif sentence.empty_nodes:
                doubt_empty_nodes(sentence, sentence.empty_nodes, diagnostics)
            is_nfc = True
            for positions in dict(sentence.mwes):  # Two categories on the same words count once.
                lemmas = "\t".join(sorted(sentence.lemmas_or_forms(positions)))
                span = sentence.span(positions)
                self.frequencies[lemmas] = self.frequencies.get(lemmas, 0) + 1
                self.spans.add(span)
                is_nfc = is_nfc and is_normalized("NFC", lemmas) and is_normalized("NFC", span)
            if not is_nfc:
                doubt_normal_form(sentence, diagnostics)

    def frequency(self, sentence: Sentence, positions: Positions) -> int:
        # As in the original, a missing lemma is replaced by the form in train only.
        lemmas = "\t".join(sorted([sentence.lemmas[position] for position in positions]))
        return self.frequencies.get(lemmas, 0)

    def has_span(self, sentence: Sentence, positions: Positions) -> bool:
        return sentence.span(positions) in self.spans
