"""The three ways in which the original departs from the task's definitions on released corpora.

By default we score as the original does, and warn where an MWE is concerned. `--corrected` applies
the corrections instead.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import TypeVar
from unicodedata import is_normalized, normalize

from ..diagnostics import Diagnostics, quote
from ..model import MISSING, CheckedSentence, Stretch, moved

Words = TypeVar("Words", bound=Stretch)


def corrected(words: Words) -> Words:
    """Apply all three corrections."""
    return with_corrected_words(_without_empty_nodes(words) if words.empty_nodes else words)


def with_corrected_words(words: Words) -> Words:
    """Fill in the missing lemmas, and put all the text in Unicode NFC."""
    lemmas = words.lemmas_or_forms(range(len(words.forms)))
    return words._replace(
        forms=[normalize("NFC", form) for form in words.forms],
        lemmas=[normalize("NFC", lemma) for lemma in lemmas],
    )


def _without_empty_nodes(words: Words) -> Words:
    kept = words.real_words
    return words._replace(
        line_of=lambda position: words.line_of(kept[position] if kept else 0),
        forms=[words.forms[at] for at in kept],
        lemmas=[words.lemmas[at] for at in kept],
        cells=[words.cells[at] for at in kept] if words.is_from_a_file else [],
        mwes=moved(words.mwes, {old: new for new, old in enumerate(kept)}),
        empty_nodes=(),
    )


def warn_of_empty_nodes(words: Stretch, diagnostics: Diagnostics) -> None:
    """Warn that an empty node counts as a word."""
    if not words.empty_nodes:
        return
    starts = sorted(mwe.positions[0] for mwe in words.mwes)
    ends = sorted(mwe.positions[-1] for mwe in words.mwes)
    for node in words.empty_nodes:
        if bisect_right(starts, node) > bisect_left(ends, node):  # More have begun than have ended.
            message = (
                f"the empty node {quote(words.forms[node])} counts as a word inside an MWE's "
                "span; --corrected leaves empty nodes out"
            )
            diagnostics.at_word(words, node, "empty-node", message)


def warn_of_normal_form(words: Stretch, diagnostics: Diagnostics) -> None:
    """Warn that two Unicode spellings of one word differ."""
    forms, lemmas = words.forms, words.lemmas
    if is_normalized("NFC", " ".join(forms)) and is_normalized("NFC", " ".join(lemmas)):
        return
    compared = {(at, lemmas[at]) for at in words.mwe_words}
    for positions in words.position_sets:
        compared.update((at, forms[at]) for at in range(positions[0], positions[-1] + 1))
    for position, text in sorted(compared):
        if not is_normalized("NFC", text):
            message = (
                f"{quote(text)} is not in Unicode NFC, so it differs from the same word spelt in "
                "NFC when train is looked up; --corrected compares all words in NFC"
            )
            diagnostics.at_word(words, position, "not-nfc", message)


def warn_of_missing_lemmas(sentence: CheckedSentence, diagnostics: Diagnostics) -> None:
    """Warn that the form stands in for a missing lemma in train, but not in gold."""
    if MISSING not in sentence.lemmas:
        return
    for position in sorted(sentence.mwe_words):
        if sentence.lemmas[position] == MISSING and sentence.forms[position] != MISSING:
            message = (
                f"{quote(sentence.forms[position])} has no lemma in gold, so its MWE may count as "
                "unseen although train has it; --corrected uses the form as the lemma"
            )
            diagnostics.at_word(sentence, position, "missing-lemma", message)
