"""Pair gold and predicted sentences by order, and say where their text differs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ..diagnostics import Diagnostics, counted, quote
from ..model import Sentence
from . import departures

SentencePair = tuple[Sentence, Sentence]


def align(
    golds: Iterable[Sentence], preds: Iterable[Sentence], corrected: bool, diagnostics: Diagnostics
) -> Iterator[SentencePair]:
    gold_count = pred_count = 0
    last_pair: SentencePair | None = None
    first_extra: Sentence | None = None
    parting = _Parting()
    for gold, pred in zip_longest(golds, preds):
        gold_count += gold is not None
        pred_count += pred is not None
        if gold is None or pred is None:
            first_extra = first_extra or gold or pred
            continue
        if corrected:
            pred = departures.corrected(pred, departures.pred_empty_nodes(gold, pred))
            gold = departures.corrected(gold, gold.empty_nodes)
        last_pair = gold, pred
        if gold.forms != pred.forms and _report_difference(gold, pred, diagnostics):
            parting.note_difference(gold_count, gold, pred)
        yield (gold, departures.with_gold_words(gold, pred)) if corrected else last_pair
    if first_extra and last_pair:
        gold, pred = last_pair
        shared = min(gold_count, pred_count)
        place = parting.describe(shared)
        line, where = place or (
            first_extra.line if pred_count > gold_count else pred.line,
            f"at sentence {shared + 1} ({first_extra.file}:{first_extra.line}), which one lacks",
        )
        message = (
            f"{counted(pred_count, 'sentence')} here, but {gold_count} in {gold.file}; the files "
            f"first part {where}; predict every gold sentence once, in order"
        )
        diagnostics.error(pred.file, line, "sentence-count", message)


class _Parting:
    """Finds where two files go out of step, passing over sentences that differ in a few words."""

    def __init__(self) -> None:
        self._run_start: tuple[int, Sentence, Sentence] | None = None
        self._run_end = 0
        self._is_certain = False

    def note_difference(self, number: int, gold: Sentence, pred: Sentence) -> None:
        if self._is_certain:
            return
        if self._run_start is None or number > self._run_end + 1:
            self._run_start = number, gold, pred
        self._run_end = number
        gold_words, pred_words = ({form.lower() for form in side.forms} for side in (gold, pred))
        self._is_certain = 2 * len(gold_words & pred_words) < max(len(gold_words), len(pred_words))

    def describe(self, last_number: int) -> tuple[int, str] | None:
        """The line in the prediction and the place in words, if it is before the end."""
        if self._run_start is None or not (self._is_certain or self._run_end == last_number):
            return None
        number, gold, pred = self._run_start
        return pred.line, (
            f"at sentence {number}, which is {quote(' '.join(pred.forms))} here and "
            f"{quote(' '.join(gold.forms))} at {gold.file}:{gold.line}"
        )


def _report_difference(gold: Sentence, pred: Sentence, diagnostics: Diagnostics) -> bool:
    """Warn of the first difference between two sentences, and return whether there was one."""
    gold_length, pred_length = len(gold.forms), len(pred.forms)
    if gold_length != pred_length:
        message = (
            f"the sentence has {counted(pred_length, 'word')}, but {gold_length} at "
            f"{gold.file}:{gold.line}, and words are paired by position; "
        )
        if gold_length - len(gold.empty_nodes) == pred_length - len(pred.empty_nodes):
            message += "the cause is an empty node: keep gold's lines, or use --corrected"
        else:
            message += "keep gold's sentences and tokenisation"
        diagnostics.warn(pred.file, pred.line, "sentence-length", message)
        return True
    if not (gold.has_forms and pred.has_forms):
        return False
    at = next(at for at in range(gold_length) if gold.forms[at] != pred.forms[at])
    message = (
        f"the word is {quote(pred.forms[at])}, but {quote(gold.forms[at])} at "
        f"{gold.file}:{gold.line_of(at)}, and words are paired by position; "
        "check that both files hold the same text"
    )
    diagnostics.warn(pred.file, pred.line_of(at), "other-word", message)
    return True


def warn_if_swapped(gold_file: str, pred_file: str, diagnostics: Diagnostics) -> None:
    gold, pred = os.path.basename(gold_file), os.path.basename(pred_file)
    if "system" in gold or ("test.cupt" in pred and "test.cupt" not in gold):
        message = (
            f"this is given as gold, and {pred_file} as the prediction; "
            "their names suggest that --gold and --pred are swapped"
        )
        diagnostics.warn(gold_file, None, "swapped-files", message)
