"""Results for each sentence, and their total."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from ..corpus.builder import Dialect, Role
from ..corpus.reading import Corpus, read_pairs, read_sentences
from ..counts import Counts, add_up
from ..diagnostics import Diagnostics, InputError
from ..files import name_of, stamp
from ..model import CheckedSentence
from . import departures
from .alignment import align
from .assignment import (
    LARGEST_EXHAUSTIVE_GROUP,
    GroupTooLarge,
    best_assignment,
    exhaustive_assignment,
)
from .counting import SentenceCounter, Sides
from .mixups import Mixups, warn_if_swapped, warn_of_gold_in_train
from .phenomena import DEFAULT_LABEL
from .results import Line, Result, build_result
from .training import SeenIndex

# Sentences repeat a few distinct counts, so tallying them beats adding them one by one.
Tally = Counter[tuple[Line, Counts]]

_NO_SCORES: Mapping[Line, Counts] = {}


class Options(NamedTuple):
    corrected: bool = False
    label: str = DEFAULT_LABEL
    bio: bool = False
    combinatorial: bool = False

    @property
    def dialect(self) -> Dialect:
        return Dialect(self.corrected, self.bio)


class SentenceResult(NamedTuple):
    """The counts of one sentence, for each line that has any. Both sides have gold's words."""

    gold: CheckedSentence
    pred: CheckedSentence
    scores: Mapping[Line, Counts]


class Scorer:
    """Scores any number of predictions with the same train data and options."""

    def __init__(self, train: SeenIndex | None, options: Options) -> None:
        self.train = train
        self.options = options
        self._compares_words = bool(train and train.has_corpora)
        self.label = options.label if train else None
        self.solve = exhaustive_assignment if options.combinatorial else best_assignment
        self._counter = SentenceCounter(train, self.label, self.solve)

    @staticmethod
    def trained_on(corpora: Sequence[Corpus], options: Options, diagnostics: Diagnostics) -> Scorer:
        train = SeenIndex(corpora, options.dialect, diagnostics) if corpora else None
        return Scorer(train, options)

    def read_gold(self, corpus: Corpus, diagnostics: Diagnostics) -> Iterator[CheckedSentence]:
        """Read and check gold. The sentences can then be scored against any number of systems."""
        reading = diagnostics.for_reading()
        is_like_a_train_file = self.train is not None and stamp(corpus) in self.train.files
        for gold in read_sentences(corpus, Role.GOLD, self.options.dialect, reading):
            # A file can be written anew within one tick of the clock, so its stamp is no proof.
            if is_like_a_train_file and self._shares_an_mwe_with_train(gold):
                warn_of_gold_in_train(name_of(corpus, "<gold>"), reading)
                is_like_a_train_file = False
            if gold.mwes:
                self._warn_of_departures(gold, reading)
            yield gold

    def score(
        self, golds: Iterable[CheckedSentence], corpus: Corpus, diagnostics: Diagnostics
    ) -> Iterator[SentenceResult]:
        reading = diagnostics.for_reading()
        pairs = read_pairs(golds, corpus, self.options.dialect, reading)
        mixups = Mixups(self.train if self._compares_words else None)
        for number, (gold, pred) in enumerate(align(pairs, reading, self._compares_words)):
            if number == 0:
                warn_if_swapped(gold.file, pred.file, reading)
            if pred.mwes:
                self._warn_of_departures(pred, reading)
            result = self._score_sentence(gold, pred)
            if result.scores:
                mixups.note(result.gold, result.pred)
            yield result
        mixups.warn(reading)

    def score_nothing(self, golds: Iterable[CheckedSentence]) -> Iterator[SentenceResult]:
        """Score a prediction that has no MWE."""
        return (self._score_sentence(gold, gold._replace(mwes=())) for gold in golds)

    def total(self, results: Iterable[SentenceResult]) -> Result:
        entries = chain.from_iterable(each.scores.items() for each in results if each.scores)
        return self.add_up(Tally(entries))

    def groups(self, result: SentenceResult) -> dict[Line, Sides]:
        """The gold and the predicted MWEs of a sentence, for each line that has any."""
        return self._counter.groups(result.gold, result.pred)

    def add_up(self, tally: Tally) -> Result:
        terms = defaultdict(list)
        for (line, counts), times in tally.items():
            terms[line].append(counts.times(times))
        return build_result({line: add_up(terms[line]) for line in terms}, self.label)

    def _shares_an_mwe_with_train(self, gold: CheckedSentence) -> bool:
        assert self.train is not None
        if self.options.corrected:
            gold = departures.corrected(gold)
        return any(self.train.has_span(gold, positions) for positions in gold.position_sets)

    def _warn_of_departures(self, sentence: CheckedSentence, diagnostics: Diagnostics) -> None:
        if self.options.corrected:
            return
        departures.warn_of_empty_nodes(sentence, diagnostics)
        if self._compares_words:  # Lemmas and forms bear on no other score.
            departures.warn_of_missing_lemmas(sentence, diagnostics)
            departures.warn_of_normal_form(sentence, diagnostics)

    def _score_sentence(self, gold: CheckedSentence, pred: CheckedSentence) -> SentenceResult:
        if self.options.corrected:
            gold, pred = departures.corrected(gold), departures.corrected(pred)
        if not (gold.mwes or pred.mwes):
            return SentenceResult(gold, pred, _NO_SCORES)
        try:
            scores = self._counter.count(gold, pred)
        except GroupTooLarge:
            message = (
                f"more than {LARGEST_EXHAUSTIVE_GROUP} MWEs overlap here or at {gold.file}:"
                f"{gold.line}, too many for --combinatorial; the scores are the same without it"
            )
            raise InputError(pred.file, pred.line, "group-too-large", message) from None
        return SentenceResult(gold, pred, scores)
