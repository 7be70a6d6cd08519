"""Pair gold and predicted sentences by order, and refuse a prediction that is out of step."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from ..corpus.reading import Pairs
from ..diagnostics import ERROR, Diagnostics, Finding, counted, loosely, quote
from ..model import CheckedSentence
from . import fitting

SentencePair = tuple[CheckedSentence, CheckedSentence]

WORDS_BEFORE_A_DIFFERENCE = 3
MOST_PAIRS_OF_MWES = 250_000  # The fuzzy matcher weighs each gold MWE against each predicted one.


def align(pairs: Pairs, diagnostics: Diagnostics, checks_lemmas: bool) -> Iterator[SentencePair]:
    """Yield each gold sentence with its prediction, which now has gold's words and lemmas.

    An error waits until both sides have ended, since only then can we tell its cause.
    """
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
        last_pair = gold, pred
        if len(gold.mwes) * len(pred.mwes) > MOST_PAIRS_OF_MWES:
            message = (
                f"the sentence has {len(pred.mwes):,} MWEs here and {len(gold.mwes):,} at "
                f"{gold.file}:{gold.line}, whose product is over the limit of "
                f"{MOST_PAIRS_OF_MWES:,}, or 500 on each side; split it, or predict fewer MWEs"
            )
            diagnostics.error(pred.file, pred.line, "too-many-mwes", message)
        if pred.forms != gold.forms or pred.empty_nodes != gold.empty_nodes:
            differences.note(shared, gold, pred)
            pred = fitting.on_gold_words(gold, pred)
        if differences.errors:
            continue
        if pred.lemmas != gold.lemmas:
            if checks_lemmas and pred.is_from_a_file:
                fitting.warn_of_other_lemmas(gold, pred, diagnostics)
            pred = pred._replace(lemmas=gold.lemmas)
        yield gold, pred
    differences.report(shared)


class _Differences:
    """Notes each pair of sentences that differ, and finds their common cause."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self.errors: list[Finding] = []
        self._diagnostics = diagnostics
        self._unrelated = 0  # Pairs that differ in length, and share few words.
        self._first_unrelated: SentencePair | None = None
        # By their text: the gold sentences whose prediction has other words, and the predictions
        # with MWEs that are not their gold sentence. A text that is in both is out of order.
        self._unanswered: dict[str, str] = {}
        self._misplaced: dict[str, tuple[str, int]] = {}
        # The latest series of sentences that all differ: its first pair, and its numbers.
        self._series_start: SentencePair | None = None
        self._series = range(0)
        self._is_out_of_step = False

    def note(self, number: int, gold: CheckedSentence, pred: CheckedSentence) -> None:
        gold_text, pred_text = _text(gold), _text(pred)
        if fitting.is_as_long(gold, pred):
            fitting.warn_of_other_words(gold, pred, self._diagnostics)
            if gold_text == pred_text or not (gold.has_forms and pred.has_forms):
                return
        else:
            self._note_length(gold, pred)
        self._unanswered[gold_text] = f"{gold.file}:{gold.line}"
        if pred.mwes:
            self._misplaced.setdefault(pred_text, (pred.file, pred.line))
        if not self._is_out_of_step and gold.forms != pred.forms:
            self._extend_series(number, gold, pred)

    def report(self, sentence_count: int) -> None:
        """Report the errors of a prediction that has as many sentences as gold."""
        if self._first_unrelated and self._unrelated > max(sentence_count / 2, 1):
            self._report_other_text(self._first_unrelated, sentence_count)
            return
        for error in self.errors:
            self._diagnostics.record(error)
        for text, (file, line) in self._misplaced.items():
            if text in self._unanswered:
                message = (
                    f"this sentence is out of order: gold has it at {self._unanswered[text]}; "
                    "keep the order of gold's sentences"
                )
                self._diagnostics.error(file, line, "sentence-order", message)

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

    def _report_other_text(self, first_pair: SentencePair, sentence_count: int) -> None:
        gold, pred = first_pair
        message = (
            f"{self._unrelated} of {sentence_count} sentences are unlike gold's, so this seems to "
            f"be another text: it has {_excerpts(gold, pred)}; predict the same language and "
            "split, with the sentences in gold's order"
        )
        symptoms = "sentence-length", "other-word", "other-form", "other-lemma", "other-empty-nodes"
        self._diagnostics.withdraw(pred.file, *symptoms)
        self._diagnostics.error(pred.file, pred.line, "other-text", message)

    def _note_length(self, gold: CheckedSentence, pred: CheckedSentence) -> None:
        finding = fitting.judge_length(gold, pred)
        if finding.severity == ERROR:
            self.errors.append(finding)
        elif not self.errors:  # After an error, these would only be its symptoms.
            self._diagnostics.record(finding)
        if _share_few_words(gold, pred):
            self._unrelated += 1
            self._first_unrelated = self._first_unrelated or (gold, pred)

    def _extend_series(self, number: int, gold: CheckedSentence, pred: CheckedSentence) -> None:
        if number - 1 in self._series:
            self._series = range(self._series.start, number + 1)
        else:
            self._series_start = gold, pred
            self._series = range(number, number + 1)
        self._is_out_of_step = _share_few_words(gold, pred)


def _text(sentence: CheckedSentence) -> str:
    return loosely(" ".join(sentence.forms[at] for at in sentence.real_words))


def _share_few_words(gold: CheckedSentence, pred: CheckedSentence) -> bool:
    """Whether most words of the shorter sentence are not in the other."""
    gold_words = {form.lower() for form in gold.forms}
    pred_words = {form.lower() for form in pred.forms}
    return len(gold_words & pred_words) < min(len(gold_words), len(pred_words)) / 2


def _describe_parting(number: int, gold: CheckedSentence, pred: CheckedSentence) -> str:
    text = f"they go out of step at sentence {number}, which is {_excerpts(gold, pred)}"
    shorter, longer = sorted((gold, pred), key=lambda sentence: len(sentence.forms))
    end = len(shorter.forms)
    if longer.forms[:end] == shorter.forms and longer.has_forms and shorter.has_forms:
        text += f"; a blank line seems to be lost before {longer.file}:{longer.line_of(end)}"
        if longer is gold:
            text += ", or to be one too many here"
    return text


def _excerpts(gold: CheckedSentence, pred: CheckedSentence) -> str:
    pairs = enumerate(zip_longest(gold.forms, pred.forms))
    first_difference = next(at for at, (ours, theirs) in pairs if ours != theirs)
    start = max(first_difference - WORDS_BEFORE_A_DIFFERENCE, 0)
    dots = "... " if start > 0 else ""
    ours = quote(dots + " ".join(pred.forms[start:]))
    theirs = quote(dots + " ".join(gold.forms[start:]))
    return f"{ours} here and {theirs} at {gold.file}:{gold.line}"
