"""Put the MWEs of one predicted sentence on gold's words, and warn where its own words differ.

A prediction gives only its MWEs. The forms, the lemmas and the empty nodes are gold's.
"""

from __future__ import annotations

from ..corpus.codes import NO_MWE
from ..diagnostics import ERROR, Diagnostics, Finding, counted, loosely, quote
from ..model import CheckedSentence, moved


def on_gold_words(gold: CheckedSentence, pred: CheckedSentence) -> CheckedSentence:
    """Move a prediction to gold's positions. It keeps its own lemmas, so that we can check them."""
    targets = _gold_positions(gold, pred)
    lemmas = list(gold.lemmas)
    cells = [NO_MWE] * len(gold.forms) if pred.is_from_a_file else []
    for own, target in targets.items():
        lemmas[target] = pred.lemmas[own]
        if cells:
            cells[target] = pred.cells[own]
    sources = {target: own for own, target in targets.items()}
    return pred._replace(
        line_of=lambda position: pred.line_of(sources.get(position, 0)),
        forms=gold.forms,
        lemmas=lemmas,
        cells=cells,
        mwes=moved(pred.mwes, targets),
        empty_nodes=gold.empty_nodes,
    )


def is_as_long(gold: CheckedSentence, pred: CheckedSentence) -> bool:
    """Whether two sentences are equally long, either with their empty nodes or without them."""
    return len(gold.forms) == len(pred.forms) or len(gold.real_words) == len(pred.real_words)


def judge_length(gold: CheckedSentence, pred: CheckedSentence) -> Finding:
    """Say where sentences of different lengths part. It is an error if that moves an MWE."""
    shared = 0
    if gold.has_forms and pred.has_forms:
        for gold_at, pred_at in zip(gold.real_words, pred.real_words):
            if loosely(gold.forms[gold_at]) != loosely(pred.forms[pred_at]):
                break
            shared += 1
    ours, our_line = _word_after(shared, pred)
    theirs, their_line = _word_after(shared, gold)
    fault = (
        f"the sentence has {counted(len(pred.real_words), 'word')}, and gold's has "
        f"{len(gold.real_words)}: there is {ours} here, but {theirs} at {gold.file}:{their_line}"
    )
    advice = "keep gold's words, and the order of its sentences"
    if pred.mwe_words.isdisjoint(pred.real_words[shared:]):
        message = f"{fault}; no predicted MWE is moved by this, but {advice}"
        return Finding(pred.file, our_line, "sentence-length", message)
    message = f"{fault}, so a predicted MWE cannot be placed; {advice}"
    return Finding(pred.file, our_line, "sentence-length", message, ERROR)


def warn_of_other_words(
    gold: CheckedSentence, pred: CheckedSentence, diagnostics: Diagnostics
) -> None:
    """Warn of the empty nodes, and of the first form, that differ in equally long sentences."""
    targets = _gold_positions(gold, pred)
    is_in_place = len(gold.forms) == len(pred.forms) and targets == _in_place(gold)
    if pred.is_from_a_file and not is_in_place:
        message = (
            f"the empty nodes are not those at {gold.file}:{gold.line}; gold's are used, but the "
            "organisers' scorer would pair the wrong words; copy gold's rows with IDs such as 5.1"
        )
        diagnostics.at_word(pred, 0, "other-empty-nodes", message)
    if not (gold.has_forms and pred.has_forms):
        return
    others = [(own, at) for own, at in targets.items() if pred.forms[own] != gold.forms[at]]
    for own, at in others:
        if loosely(pred.forms[own]) != loosely(gold.forms[at]):
            message = (
                f"the word is {quote(pred.forms[own])}, but {quote(gold.forms[at])} at "
                f"{gold.file}:{gold.line_of(at)}; gold's is used, though the organisers' scorer "
                "would use this one; check that both files hold the same text"
            )
            diagnostics.at_word(pred, own, "other-word", message)
            return
    if others:
        own, at = others[0]
        message = _not_golds("form", pred.forms[own], gold.forms[at])
        diagnostics.at_word(pred, own, "other-form", message)


def warn_of_other_lemmas(
    gold: CheckedSentence, pred: CheckedSentence, diagnostics: Diagnostics
) -> None:
    """Warn of the lemmas in predicted MWEs that are not gold's. The positions must be gold's."""
    for at in sorted(pred.mwe_words):
        if pred.lemmas[at] != gold.lemmas[at]:
            message = _not_golds("lemma", pred.lemmas[at], gold.lemmas[at])
            diagnostics.at_word(pred, at, "other-lemma", message)


def _not_golds(column: str, ours: str, golds: str) -> str:
    return (
        f"the {column} {quote(ours)} is read as gold's {quote(golds)}, but the organisers' scorer "
        f"would look it up in train as it is; copy gold's {column}s"
    )


def _gold_positions(gold: CheckedSentence, pred: CheckedSentence) -> dict[int, int]:
    """Gold's position for each position of the prediction that has one."""
    has_other_real_words = len(gold.real_words) != len(pred.real_words)
    # Some systems number an empty node as a word.
    if len(gold.forms) == len(pred.forms) and (has_other_real_words or gold.forms == pred.forms):
        return _in_place(gold)
    positions = {row_id: at for at, row_id in enumerate(_ids(gold))}
    return {own: positions[row_id] for own, row_id in enumerate(_ids(pred)) if row_id in positions}


def _in_place(sentence: CheckedSentence) -> dict[int, int]:
    return {at: at for at in range(len(sentence.forms))}


def _ids(sentence: CheckedSentence) -> list[tuple[int, int]]:
    """The IDs of a tidy file: (5, 0) for the fifth word, and (5, 1) for an empty node after it."""
    empty_nodes = set(sentence.empty_nodes)
    ids = []
    word = node = 0
    for position in range(len(sentence.forms)):
        if position in empty_nodes:
            node += 1
        else:
            word, node = word + 1, 0
        ids.append((word, node))
    return ids


def _word_after(count: int, sentence: CheckedSentence) -> tuple[str, int]:
    """Quote the real word that follows so many others, and give its line."""
    real_words = sentence.real_words
    if count < len(real_words):
        return quote(sentence.forms[real_words[count]]), sentence.line_of(real_words[count])
    return "the end of the sentence", sentence.line_of(max(real_words, default=0))
