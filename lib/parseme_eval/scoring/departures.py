"""Warn of each way in which the original departs from the task's definitions, or correct it.

By default we score as the original does, and warn where an MWE is concerned. `--corrected` applies
the corrections instead. Two more departures are settled while cells are read: a category on a later
word, and codes on a range in train.
"""

from __future__ import annotations

from itertools import compress
from typing import TypeVar
from unicodedata import is_normalized, normalize

from ..diagnostics import Diagnostics, quote
from ..model import MISSING, CheckedMwe, CheckedSentence, Positions, Stretch

Words = TypeVar("Words", bound=Stretch)


def corrected(words: Words, empty_nodes: Positions) -> Words:
    return _with_lemmas(_in_normal_form(_without(words, empty_nodes) if empty_nodes else words))


# Empty nodes count as words.


def pred_empty_nodes(gold: CheckedSentence, pred: CheckedSentence) -> Positions:
    """The prediction's empty nodes. They are gold's if the sentences are equally long.

    Some systems renumber an empty node as a word.
    """
    return gold.empty_nodes if len(gold.forms) == len(pred.forms) else pred.empty_nodes


def warn_of_empty_nodes(words: Stretch, empty_nodes: Positions, diagnostics: Diagnostics) -> None:
    for node in empty_nodes:
        if any(mwe.positions[0] <= node <= mwe.positions[-1] for mwe in words.mwes):
            message = (
                f"the empty node {quote(words.forms[node])} counts as a word inside an MWE's "
                "span; --corrected leaves empty nodes out"
            )
            diagnostics.at_word(words, node, "empty-node", message)


def _without(words: Words, empty_nodes: Positions) -> Words:
    dropped = set(empty_nodes)
    stays = [position not in dropped for position in range(len(words.forms))]
    kept = list(compress(range(len(stays)), stays))
    moved = {old: new for new, old in enumerate(kept)}
    mwes = (
        CheckedMwe(tuple(moved[old] for old in mwe.positions if old in moved), mwe.category)
        for mwe in words.mwes
    )
    return words._replace(
        line_of=lambda position: words.line_of(kept[position] if kept else 0),
        forms=list(compress(words.forms, stays)),
        lemmas=list(compress(words.lemmas, stays)),
        cells=list(compress(words.cells, stays)),
        mwes=tuple(mwe for mwe in mwes if mwe.positions),
        empty_nodes=(),
    )


# Two Unicode spellings of one word differ.


def warn_of_normal_form(words: Stretch, diagnostics: Diagnostics) -> None:
    forms, lemmas = words.forms, words.lemmas
    if is_normalized("NFC", " ".join(forms)) and is_normalized("NFC", " ".join(lemmas)):
        return
    compared = {(at, lemmas[at]) for at in _members(words)}
    compared.update((at, forms[at]) for at in _spanned(words))
    for position, text in sorted(compared):
        if not is_normalized("NFC", text):
            message = (
                f"{quote(text)} is not in Unicode NFC, so it differs from the same word spelt in "
                "NFC when train is looked up; --corrected compares all words in NFC"
            )
            diagnostics.at_word(words, position, "not-nfc", message)


def _in_normal_form(words: Words) -> Words:
    return words._replace(
        forms=[normalize("NFC", form) for form in words.forms],
        lemmas=[normalize("NFC", lemma) for lemma in words.lemmas],
    )


# The form stands in for a missing lemma in train only.


def warn_of_missing_lemmas(sentence: CheckedSentence, diagnostics: Diagnostics) -> None:
    if MISSING not in sentence.lemmas:
        return
    for position in sorted(_members(sentence)):
        if sentence.lemmas[position] == MISSING != sentence.forms[position]:
            message = (
                f"{quote(sentence.forms[position])} has no lemma, so its MWE may wrongly count as "
                "unseen; add the lemma, or use --corrected to fill it in"
            )
            diagnostics.at_word(sentence, position, "missing-lemma", message)


def _with_lemmas(words: Words) -> Words:
    return words._replace(lemmas=words.lemmas_or_forms(range(len(words.forms))))


# Predicted MWEs are looked up in train by the prediction's own lemmas and forms.


def warn_of_own_words(
    gold: CheckedSentence, pred: CheckedSentence, diagnostics: Diagnostics
) -> None:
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


def with_gold_words(gold: CheckedSentence, pred: CheckedSentence) -> CheckedSentence:
    if len(gold.forms) != len(pred.forms):
        return pred
    return pred._replace(forms=gold.forms, lemmas=gold.lemmas)


def _members(words: Stretch) -> set[int]:
    return {position for mwe in words.mwes for position in mwe.positions}


def _spanned(words: Stretch) -> set[int]:
    return {at for mwe in words.mwes for at in range(mwe.positions[0], mwe.positions[-1] + 1)}
