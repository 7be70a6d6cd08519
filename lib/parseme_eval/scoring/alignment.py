"""Pair gold and predicted sentences by order, and say where their text differs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from ..corpus.reading import Pairs
from ..diagnostics import Diagnostics, counted, quote
from ..model import CheckedSentence
from . import departures

SentencePair = tuple[CheckedSentence, CheckedSentence]

OTHER_TEXT = "other-text"
WORDS_BEFORE_A_DIFFERENCE = 3


def align(pairs: Pairs, corrected: bool, diagnostics: Diagnostics) -> Iterator[SentencePair]:
    gold_count = pred_count = 0
    last_pair: SentencePair | None = None
    first_extra: CheckedSentence | None = None
    differences = _Differences(diagnostics)
    for gold, pred in pairs:
        gold_count += gold is not None
        pred_count += pred is not None
        if gold is None or pred is None:
            first_extra = first_extra or gold or pred
            continue
        if corrected:
            pred = departures.corrected(pred, departures.pred_empty_nodes(gold, pred))
            gold = departures.corrected(gold, gold.empty_nodes)
        last_pair = gold, pred
        if gold.forms != pred.forms:
            differences.note(gold_count, gold, pred)
        yield (gold, departures.with_gold_words(gold, pred)) if corrected else last_pair
    if first_extra and last_pair:
        gold, pred = last_pair
        shared = min(gold_count, pred_count)
        shorter = "gold" if pred_count > gold_count else "the prediction"
        line, where = differences.parting(shared) or (
            first_extra.line if pred_count > gold_count else pred.line,
            f"{shorter} ends after sentence {shared}, and the other goes on at "
            f"{first_extra.file}:{first_extra.line}",
        )
        message = (
            f"{counted(pred_count, 'sentence')} here, but {gold_count} in {gold.file}; "
            f"{where}; predict every gold sentence once, in order"
        )
        diagnostics.error(pred.file, line, "sentence-count", message)
    else:
        differences.warn_if_other_text(gold_count)


class _Differences:
    """Warns of each pair of sentences that differ, and finds their common cause."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        self._other_lengths = 0
        self._first_other_length: SentencePair | None = None
        self._run_start: tuple[int, CheckedSentence, CheckedSentence] | None = None
        self._run_end = 0
        self._is_out_of_step = False

    def note(self, number: int, gold: CheckedSentence, pred: CheckedSentence) -> None:
        if len(gold.forms) != len(pred.forms):
            self._note_length(gold, pred)
        elif gold.has_forms and pred.has_forms:
            self._note_word(gold, pred)
        else:
            return
        if self._is_out_of_step:
            return
        if self._run_start is None or number > self._run_end + 1:
            self._run_start = number, gold, pred
        self._run_end = number
        gold_words, pred_words = ({form.lower() for form in side.forms} for side in (gold, pred))
        shared = len(gold_words & pred_words)
        self._is_out_of_step = 2 * shared < max(len(gold_words), len(pred_words))

    def parting(self, last_number: int) -> tuple[int, str] | None:
        """Find where the files go out of step: the prediction's line, and a description.

        Sentences that only differ in a few words are passed over.
        """
        if self._run_start is None or not (self._is_out_of_step or self._run_end == last_number):
            return None
        number, gold, pred = self._run_start
        place = f"they go out of step at sentence {number}, which is {_excerpts(gold, pred)}"
        shorter, longer = sorted((gold, pred), key=lambda sentence: len(sentence.forms))
        end = len(shorter.forms)
        if longer.forms[:end] == shorter.forms and longer.has_forms and shorter.has_forms:
            place += f"; a blank line seems to be lost before {longer.file}:{longer.line_of(end)}"
            place += ", or to be one too many here" if longer is gold else ""
        return pred.line, place

    def warn_if_other_text(self, sentence_count: int) -> None:
        if self._first_other_length and 2 * self._other_lengths > max(sentence_count, 2):
            gold, pred = self._first_other_length
            message = (
                f"{self._other_lengths} of {sentence_count} sentences are not as long as gold's, "
                f"so this seems to be another text: it has {_excerpts(gold, pred)}; predict the "
                "same language and split, with gold's words"
            )
            symptoms = "sentence-length", "other-word", "other-form", "other-lemma"
            self._diagnostics.withdraw(pred.file, *symptoms)
            self._diagnostics.warn(pred.file, pred.line, OTHER_TEXT, message)

    def _note_length(self, gold: CheckedSentence, pred: CheckedSentence) -> None:
        gold_length, pred_length = len(gold.forms), len(pred.forms)
        message = (
            f"the sentence has {counted(pred_length, 'word')}, but {gold_length} at "
            f"{gold.file}:{gold.line}, and words are paired by position; "
        )
        if gold_length - len(gold.empty_nodes) == pred_length - len(pred.empty_nodes):
            message += "the cause is an empty node: keep gold's lines, or use --corrected"
        else:
            message += "keep gold's sentences and tokenisation"
            self._other_lengths += 1
            self._first_other_length = self._first_other_length or (gold, pred)
        self._diagnostics.at_word(pred, 0, "sentence-length", message)

    def _note_word(self, gold: CheckedSentence, pred: CheckedSentence) -> None:
        at = _shared_start(gold, pred)
        message = (
            f"the word is {quote(pred.forms[at])}, but {quote(gold.forms[at])} at "
            f"{gold.file}:{gold.line_of(at)}, and words are paired by position; "
            "check that both files hold the same text"
        )
        self._diagnostics.at_word(pred, at, "other-word", message)


def _shared_start(gold: CheckedSentence, pred: CheckedSentence) -> int:
    pairs = enumerate(zip_longest(gold.forms, pred.forms))
    return next(at for at, (ours, theirs) in pairs if ours != theirs)


def _excerpts(gold: CheckedSentence, pred: CheckedSentence) -> str:
    start = max(_shared_start(gold, pred) - WORDS_BEFORE_A_DIFFERENCE, 0)
    ours, theirs = (
        quote("... " * bool(start) + " ".join(side.forms[start:])) for side in (pred, gold)
    )
    return f"{ours} here and {theirs} at {gold.file}:{gold.line}"
