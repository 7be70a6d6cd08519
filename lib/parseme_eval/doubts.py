"""Warn where the original's treatment of an MWE is doubtful, and --corrected would change it."""

from __future__ import annotations

from unicodedata import is_normalized

from .diagnostics import Diagnostics, quote
from .model import MISSING, Positions, Sentence


def doubt_empty_nodes(sentence: Sentence, empty_nodes: Positions, diagnostics: Diagnostics) -> None:
    for node in empty_nodes:
        if any(mwe.positions[0] <= node <= mwe.positions[-1] for mwe in sentence.mwes):
            message = (
                f"the empty node {quote(sentence.forms[node])} counts as a word inside an MWE's "
                "span; --corrected leaves empty nodes out"
            )
            diagnostics.at_word(sentence, node, "empty-node", message)


def doubt_normal_form(sentence: Sentence, diagnostics: Diagnostics) -> None:
    forms, lemmas = sentence.forms, sentence.lemmas
    if is_normalized("NFC", " ".join(forms)) and is_normalized("NFC", " ".join(lemmas)):
        return
    compared = {(at, lemmas[at]) for at in _members(sentence)}
    compared.update((at, forms[at]) for at in _spanned(sentence))
    for position, text in sorted(compared):
        if not is_normalized("NFC", text):
            message = (
                f"{quote(text)} is not in Unicode NFC, so it differs from the same word spelt in "
                "NFC when train is looked up; --corrected compares all words in NFC"
            )
            diagnostics.at_word(sentence, position, "not-nfc", message)


def doubt_missing_lemmas(sentence: Sentence, diagnostics: Diagnostics) -> None:
    if MISSING not in sentence.lemmas:
        return
    for position in sorted(_members(sentence)):
        if sentence.lemmas[position] == MISSING != sentence.forms[position]:
            message = (
                f"{quote(sentence.forms[position])} has no lemma, so its MWE may wrongly count as "
                "unseen; add the lemma, or use --corrected to fill it in"
            )
            diagnostics.at_word(sentence, position, "missing-lemma", message)


def doubt_pred_words(gold: Sentence, pred: Sentence, diagnostics: Diagnostics) -> None:
    """Predicted MWEs are looked up in train by the prediction's own lemmas and forms."""
    if len(gold.forms) != len(pred.forms):
        return
    for column, ours, golds, find_positions in (
        ("lemma", pred.lemmas, gold.lemmas, _members),
        ("form", pred.forms, gold.forms, _spanned),
    ):
        for position in sorted(find_positions(pred)) if ours != golds else ():
            if ours[position] != golds[position]:
                message = (
                    f"the {column} {quote(ours[position])} is looked up in train, but gold has "
                    f"{quote(golds[position])}; copy gold's {column}s, or use --corrected"
                )
                diagnostics.at_word(pred, position, f"other-{column}", message)


def _members(sentence: Sentence) -> set[int]:
    return {position for mwe in sentence.mwes for position in mwe.positions}


def _spanned(sentence: Sentence) -> set[int]:
    return {at for mwe in sentence.mwes for at in range(mwe.positions[0], mwe.positions[-1] + 1)}
