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
    differences = _Differences(diagnostics)
    shared = 0
    last_pair: SentencePair | None = None
    for gold, pred in pairs:
        if gold is None or pred is None:  # One side has ended.
            extras = 1 + sum(1 for _ in pairs)
            first_extra = gold or pred
            if last_pair and first_extra:
                surplus = extras if gold is None else -extras
                differences.report_count(last_pair, shared, first_extra, surplus)
            return
        shared += 1
        if corrected:
            pred = departures.corrected(pred, departures.pred_empty_nodes(gold, pred))
            gold = departures.corrected(gold, gold.empty_nodes)
        last_pair = gold, pred
        if gold.forms != pred.forms:
            differences.note(shared, gold, pred)
        if corrected:
            pred = departures.with_gold_words(gold, pred)
        yield gold, pred
    differences.warn_if_other_text(shared)


class _Differences:
    """Warns of each pair of sentences that differ, and finds their common cause."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        self._other_lengths = 0
        self._first_other_length: SentencePair | None = None
        # The latest series of sentences that all differ: its first pair, and its numbers.
        self._series_start: SentencePair | None = None
        self._series = range(0)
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
        if number - 1 in self._series:
            self._series = range(self._series.start, number + 1)
        else:
            self._series_start = gold, pred
            self._series = range(number, number + 1)
        self._is_out_of_step = _share_few_words(gold, pred)

    def report_count(
        self, last_pair: SentencePair, shared: int, first_extra: CheckedSentence, surplus: int
    ) -> None:
        """Report that the prediction has a `surplus` of sentences, which may be negative."""
        gold, pred = last_pair
        if surplus > 0:
            gold_count, pred_count = shared, shared + surplus
            shorter, line = "gold", first_extra.line
        else:
            gold_count, pred_count = shared - surplus, shared
            shorter, line = "the prediction", pred.line
        where = (
            f"{shorter} ends after sentence {shared}, and the other goes on at "
            f"{first_extra.file}:{first_extra.line}"
        )
        # Sentences that only differ in a few words are passed over, unless they come last.
        if self._series_start and (self._is_out_of_step or shared in self._series):
            first_gold, first_pred = self._series_start
            line = first_pred.line
            where = _describe_parting(self._series.start, first_gold, first_pred)
        message = (
            f"{counted(pred_count, 'sentence')} here, but {gold_count} in {gold.file}; "
            f"{where}; predict every gold sentence once, in order"
        )
        self._diagnostics.error(pred.file, line, "sentence-count", message)

    def warn_if_other_text(self, sentence_count: int) -> None:
        are_most_of_other_length = self._other_lengths > max(sentence_count / 2, 1)
        if self._first_other_length and are_most_of_other_length:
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


def _share_few_words(gold: CheckedSentence, pred: CheckedSentence) -> bool:
    gold_words = {form.lower() for form in gold.forms}
    pred_words = {form.lower() for form in pred.forms}
    return len(gold_words & pred_words) < max(len(gold_words), len(pred_words)) / 2


def _describe_parting(number: int, gold: CheckedSentence, pred: CheckedSentence) -> str:
    text = f"they go out of step at sentence {number}, which is {_excerpts(gold, pred)}"
    shorter, longer = sorted((gold, pred), key=lambda sentence: len(sentence.forms))
    end = len(shorter.forms)
    if longer.forms[:end] == shorter.forms and longer.has_forms and shorter.has_forms:
        text += f"; a blank line seems to be lost before {longer.file}:{longer.line_of(end)}"
        if longer is gold:
            text += ", or to be one too many here"
    return text


def _shared_start(gold: CheckedSentence, pred: CheckedSentence) -> int:
    pairs = enumerate(zip_longest(gold.forms, pred.forms))
    return next(at for at, (ours, theirs) in pairs if ours != theirs)


def _excerpts(gold: CheckedSentence, pred: CheckedSentence) -> str:
    start = max(_shared_start(gold, pred) - WORDS_BEFORE_A_DIFFERENCE, 0)
    dots = "... " if start > 0 else ""
    ours = quote(dots + " ".join(pred.forms[start:]))
    theirs = quote(dots + " ".join(gold.forms[start:]))
    return f"{ours} here and {theirs} at {gold.file}:{gold.line}"
