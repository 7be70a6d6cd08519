"""What --corrected does to sentences. `doubts` warns of the same things when it is off."""

from __future__ import annotations

from unicodedata import normalize

from .model import MISSING, Mwe, Positions, Sentence


def corrected(sentence: Sentence, dropped: Positions) -> Sentence:
    """The sentence without the words at `dropped`, in NFC and with no lemma missing."""
    if dropped:
        sentence = _without(sentence, set(dropped))
    forms = [normalize("NFC", form) for form in sentence.forms]
    lemmas = [
        form if lemma == MISSING else normalize("NFC", lemma)
        for form, lemma in zip(forms, sentence.lemmas)
    ]
    return sentence._replace(forms=forms, lemmas=lemmas)


def pred_empty_nodes(gold: Sentence, pred: Sentence) -> Positions:
    """Some systems renumber an empty node as a word, so gold's count where the lengths agree."""
    return gold.empty_nodes if len(gold.forms) == len(pred.forms) else pred.empty_nodes


def with_gold_words(gold: Sentence, pred: Sentence) -> Sentence:
    if len(gold.forms) != len(pred.forms):
        return pred
    return pred._replace(forms=gold.forms, lemmas=gold.lemmas)


def _without(sentence: Sentence, dropped: set[int]) -> Sentence:
    kept = [position for position in range(len(sentence.forms)) if position not in dropped]
    moved = {old: new for new, old in enumerate(kept)}
    mwes = [
        Mwe(tuple(moved[old] for old in mwe.positions if old in moved), mwe.category)
        for mwe in sentence.mwes
    ]
    return sentence._replace(
        line_of=lambda position: sentence.line_of(kept[position] if kept else 0),
        forms=[sentence.forms[old] for old in kept],
        lemmas=[sentence.lemmas[old] for old in kept],
        cells=[sentence.cells[old] for old in kept],
        mwes=[mwe for mwe in mwes if mwe.positions],
        empty_nodes=(),
    )
