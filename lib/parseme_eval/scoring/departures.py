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
from ..model import MISSING, NO_LEMMA, CheckedMwe, CheckedSentence, Positions, Stretch

Words = TypeVar("Words", bound=Stretch)


def corrected(words: Words, empty_nodes: Positions) -> Words:
    return _with_lemmas(with_corrected_words(words, empty_nodes))


def with_corrected_words(words: Words, empty_nodes: Positions) -> Words:
    """Drop the empty nodes and normalise the text, but leave missing lemmas as they are."""
    if empty_nodes:
        words = _without(words, empty_nodes)
    return _in_normal_form(words)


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
    kept = [position for position in range(len(words.forms)) if stays[position]]
    new_positions = {old: new for new, old in enumerate(kept)}
    mwes = []
    for mwe in words.mwes:
        positions = tuple(new_positions[old] for old in mwe.positions if stays[old])
        if positions:
            mwes.append(CheckedMwe(positions, mwe.category))
    return words._replace(
        line_of=lambda position: words.line_of(kept[position] if kept else 0),
        forms=list(compress(words.forms, stays)),
        lemmas=list(compress(words.lemmas, stays)),
        cells=list(compress(words.cells, stays)),
        mwes=tuple(mwes),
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


# The form stands in for the lemma `_` in train only, and an empty cell is a lemma everywhere.


def warn_of_missing_lemmas(sentence: CheckedSentence, diagnostics: Diagnostics) -> None:
    if NO_LEMMA.isdisjoint(sentence.lemmas):
        return
    for position in sorted(_members(sentence)):
        lemma = sentence.lemmas[position]
        if lemma in NO_LEMMA and lemma != sentence.forms[position]:
            _warn_of_missing_lemma(sentence, position, diagnostics)


def warn_of_empty_lemmas(train: Stretch, diagnostics: Diagnostics) -> None:
    for position in sorted(_members(train)):
        if train.lemmas[position] in NO_LEMMA - {MISSING}:
            _warn_of_missing_lemma(train, position, diagnostics)


def _warn_of_missing_lemma(words: Stretch, position: int, diagnostics: Diagnostics) -> None:
    effect = "unseen" if words.lemmas[position] == MISSING else "seen or unseen"
    message = (
        f"{quote(words.forms[position])} has no lemma, so its MWE may wrongly count as {effect}; "
        "add the lemma, or use --corrected to fill it in"
    )
    diagnostics.at_word(words, position, "missing-lemma", message)


def _with_lemmas(words: Words) -> Words:
    return words._replace(lemmas=words.lemmas_or_forms(range(len(words.forms))))


# Predicted MWEs are looked up in train by the prediction's own lemmas and forms.


def warn_of_own_words(
    gold: CheckedSentence, pred: CheckedSentence, diagnostics: Diagnostics
) -> None:
    if len(gold.forms) != len(pred.forms):
        return
    if pred.lemmas != gold.lemmas:
        for at in sorted(_members(pred)):
            if pred.lemmas[at] != gold.lemmas[at]:
                message = _not_as_in_gold("lemma", pred.lemmas[at], gold.lemmas[at])
                diagnostics.at_word(pred, at, "other-lemma", message)
    if pred.forms != gold.forms:
        for at in sorted(_spanned(pred)):
            if pred.forms[at] != gold.forms[at]:
                message = _not_as_in_gold("form", pred.forms[at], gold.forms[at])
                diagnostics.at_word(pred, at, "other-form", message)


def _not_as_in_gold(column: str, ours: str, golds: str) -> str:
    return (
        f"the {column} {quote(ours)} is looked up in train, but gold has {quote(golds)}; "
        f"copy gold's {column}s, or use --corrected"
    )


def with_gold_words(gold: CheckedSentence, pred: CheckedSentence) -> CheckedSentence:
    if len(gold.forms) != len(pred.forms):
        return pred
    return pred._replace(forms=gold.forms, lemmas=gold.lemmas)


def _members(words: Stretch) -> set[int]:
    return {position for mwe in words.mwes for position in mwe.positions}


def _spanned(words: Stretch) -> set[int]:
    return {at for mwe in words.mwes for at in range(mwe.positions[0], mwe.positions[-1] + 1)}
