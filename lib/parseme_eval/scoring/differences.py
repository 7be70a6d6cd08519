"""The messages that say how the words of a predicted sentence differ from gold's."""

from __future__ import annotations

from collections.abc import Iterator

from ..diagnostics import ERROR, WARNING, Diagnostics, Finding, InputError, counted, loosely, quote
from ..model import Stretch

WORDS_BEFORE_A_DIFFERENCE = 3
KEEP_THE_WORDS = "keep gold's words, and the order of its sentences"


def contrast(gold: Stretch, pred: Stretch) -> tuple[int, str]:
    """The prediction's line where the two first differ, and a quote of each from just before."""
    shared = 0
    for ours, theirs in zip(pred.forms, gold.forms):
        if loosely(ours) != loosely(theirs):
            break
        shared += 1
    return _contrast_at(gold, pred, shared, shared)


def _contrast_at(gold: Stretch, pred: Stretch, at: int, own: int) -> tuple[int, str]:
    """The line of the prediction's word `own`, and quotes around it and around gold's word `at`."""
    line, ours = _excerpt(pred, own)
    gold_line, theirs = _excerpt(gold, at)
    return line, f"{ours} here, but {theirs} at {gold.file}:{gold_line}"


def _excerpt(sentence: Stretch, position: int) -> tuple[int, str]:
    """The line of a word, and a quote that starts just before it."""
    start = max(position - WORDS_BEFORE_A_DIFFERENCE, 0)
    dots = "... " if start > 0 else ""
    line = sentence.line_of(min(position, len(sentence.forms) - 1))
    return line, quote(dots + " ".join(sentence.forms[start:]))


def of_tag_count(gold: Stretch, pred: Stretch) -> InputError:
    tags, words = counted(len(pred.forms), "tag"), counted(len(gold.forms), "word")
    message = (
        f"the sentence has {tags}, but {words} at {gold.file}:{gold.line}; check that the "
        "sentences are gold's, in order; if they are, give one tag per word, with none for a range "
        'line such as 2-3 or for a further sub-word piece, and pad a truncated sentence with "O"'
    )
    return InputError(pred.file, pred.line, "tag-count", message)


def of_length(gold: Stretch, pred: Stretch, line: int, quotes: str, moves_an_mwe: bool) -> Finding:
    fault = f"the sentence has {counted(len(pred.real_words), 'word')}, and gold's has"
    effect = "though the forms in predicted MWEs, if any, match gold's at the same positions"
    if moves_an_mwe:
        effect = "so a predicted MWE cannot be placed"
    message = f"{fault} {len(gold.real_words)}: there is {quotes}, {effect}; {KEEP_THE_WORDS}"
    return Finding(pred.file, line, "sentence-length", message, ERROR if moves_an_mwe else WARNING)


def of_place(gold: Stretch, pred: Stretch, partners: dict[int, int], own: int) -> Finding:
    line, quotes = _contrast_at(gold, pred, partners.get(own, own), own)
    fault = f"{quote(pred.forms[own])}, a word of an MWE, has moved: there is {quotes}"
    return Finding(pred.file, line, "other-word", f"{fault}; {KEEP_THE_WORDS}", ERROR)


def of_words(gold: Stretch, pred: Stretch, partners: dict[int, int]) -> Iterator[Finding]:
    """Warn of the empty nodes, and of the first form, that differ in equally long sentences."""
    is_in_place = [*partners] == [*partners.values()] and len(gold.forms) == len(pred.forms)
    if pred.is_from_a_file and not is_in_place:
        message = (
            f"the empty nodes are not those at {gold.file}:{gold.line}; gold's are used, but the "
            "organisers' scorer would pair the wrong words; copy gold's rows with IDs such as 5.1"
        )
        yield Finding(pred.file, pred.line, "other-empty-nodes", message)
    others = [(own, at) for own, at in partners.items() if pred.forms[own] != gold.forms[at]]
    words = [(own, at) for own, at in others if loosely(pred.forms[own]) != loosely(gold.forms[at])]
    if others and gold.has_forms:
        own, at = (words or others)[0]
        kind = "other-word" if words and pred.has_forms else "other-form"
        golds = f"{quote(gold.forms[at])} at {gold.file}:{gold.line_of(at)}"
        message = _not_golds("form", pred.forms[own], golds)
        yield Finding(pred.file, pred.line_of(own), kind, message)


def warn_of_lemmas(gold: Stretch, pred: Stretch, diagnostics: Diagnostics) -> None:
    """Warn of the lemmas in predicted MWEs that are not gold's, if a file has gold's forms."""
    if pred.forms != gold.forms or not pred.is_from_a_file:
        return
    for at in sorted(pred.mwe_words):
        if pred.lemmas[at] != gold.lemmas[at]:
            message = _not_golds("lemma", pred.lemmas[at], quote(gold.lemmas[at]))
            diagnostics.at_word(pred, at, "other-lemma", message)


def _not_golds(column: str, ours: str, golds: str) -> str:
    return (
        f"the {column} {quote(ours)} is read as gold's {golds}, but the organisers' scorer "
        f"would look it up in train as it is; copy gold's {column}s"
    )
