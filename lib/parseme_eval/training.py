"""The index of the MWEs seen in train."""

from __future__ import annotations

from collections.abc import Iterable

from . import corrections
from .diagnostics import Diagnostics
from .doubts import doubt_empty_nodes, doubt_normal_form
from .model import Positions, Sentence


class SeenIndex:
    """How often each multiset of lemmas is an MWE in train, and the forms that those MWEs span."""

    def __init__(
        self, sentences: Iterable[Sentence], corrected: bool, diagnostics: Diagnostics
    ) -> None:
        self.frequencies: dict[tuple[str, ...], int] = {}
        self.spans: set[tuple[str, ...]] = set()
        for sentence in sentences:
            if not sentence.mwes:
                continue
            if corrected:
                sentence = corrections.corrected(sentence, sentence.empty_nodes)
            else:
                doubt_empty_nodes(sentence, sentence.empty_nodes, diagnostics)
                doubt_normal_form(sentence, diagnostics)
            for positions in {mwe.positions for mwe in sentence.mwes}:
                lemmas = tuple(sorted(sentence.lemmas_or_forms(positions)))
                self.frequencies[lemmas] = self.frequencies.get(lemmas, 0) + 1
                self.spans.add(sentence.span(positions))

    def frequency(self, sentence: Sentence, positions: Positions) -> int:
        # As in the original, a missing lemma is replaced by the form in train only.
        return self.frequencies.get(tuple(sorted([sentence.lemmas[at] for at in positions])), 0)

    def has_span(self, sentence: Sentence, positions: Positions) -> bool:
        return sentence.span(positions) in self.spans
