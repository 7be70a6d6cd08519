"""Results for each sentence, and their total."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from ..corpus import Corpus, Dialect, Role, file_behind, read_pairs, read_sentences
from ..counts import Counts, add_up
from ..diagnostics import Diagnostics, InputError
from ..files import name_of
from ..model import CheckedSentence, Positions
from . import departures
from .alignment import align
from .assignment import (
    LARGEST_EXHAUSTIVE_GROUP,
    GroupTooLarge,
    best_assignment,
    exhaustive_assignment,
)
from .counting import Described, Sides, count, grouped
from .mixups import Mixups, warn_if_swapped, warn_of_gold_in_train
from .phenomena import DEFAULT_LABEL
from .results import (
    Line,
    Result,
    build_result,
)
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
    """The counts of one sentence, for each line that has any. Sentences share equal `scores`."""

    gold: CheckedSentence
    pred: CheckedSentence
    scores: Mapping[Line, Counts]

    @property
    def forms(self) -> list[str]:
        """The words to show: gold's, and then the prediction's if it is longer."""
        return self.gold.forms + self.pred.forms[len(self.gold.forms) :]


class Scorer:
    """Scores any number of predictions with the same train data and options."""

    def __init__(self, train: SeenIndex | None, options: Options) -> None:
        self.train = train
        self.options = options
        self._compares_words = bool(train and train.has_corpora)
        self.label = options.label if train else None
        self.solve = exhaustive_assignment if options.combinatorial else best_assignment

    @staticmethod
    def trained_on(corpora: Sequence[Corpus], options: Options, diagnostics: Diagnostics) -> Scorer:
        return Scorer(
            SeenIndex(corpora, options.dialect, diagnostics) if corpora else None, options
        )

    def read_gold(self, corpus: Corpus, diagnostics: Diagnostics) -> Iterator[CheckedSentence]:
        """Read and check gold. The sentences can then be scored against any number of systems."""
        reading = diagnostics.for_reading()
        if self.train and file_behind(corpus) in self.train.files:
            warn_of_gold_in_train(name_of(corpus, "<gold>"), reading)
        for gold in read_sentences(corpus, Role.GOLD, self.options.dialect, reading):
            if gold.mwes and not self.options.corrected:
                self._warn_of_departures(gold, gold.empty_nodes, reading)
            yield gold

    def score(
        self, golds: Iterable[CheckedSentence], corpus: Corpus, diagnostics: Diagnostics
    ) -> Iterator[SentenceResult]:
        reading = diagnostics.for_reading()
        pairs = read_pairs(golds, corpus, self.options.dialect, reading)
        mixups = Mixups(self.train if self._compares_words else None)
        for number, (gold, pred) in enumerate(align(pairs, self.options.corrected, reading)):
            if number == 0:
                warn_if_swapped(gold.read_from or gold.file, pred.read_from or pred.file, reading)
            if pred.mwes and not self.options.corrected:
                self._warn_of_departures(pred, departures.pred_empty_nodes(gold, pred), reading)
                if self._compares_words:
                    departures.warn_of_own_words(gold, pred, reading)
            if gold.mwes or pred.mwes:
                mixups.note(gold, pred)
            yield self._score_sentence(gold, pred)
        mixups.warn(reading)

    def score_nothing(self, golds: Iterable[CheckedSentence]) -> Iterator[SentenceResult]:
        """Score a prediction that has no MWE."""
        return (self._score_sentence(gold, gold._replace(mwes=())) for gold in golds)

    def total(self, results: Iterable[SentenceResult]) -> Result:
        scores = filter(None, map(attrgetter("scores"), results))
        return self.add_up(Tally(chain.from_iterable(each.items() for each in scores)))

    def groups(self, result: SentenceResult) -> dict[Line, Sides]:
        """The gold and the predicted MWEs of a sentence, for each MWE-based line that has any."""
        return grouped(self._described(result.gold, 0), self._described(result.pred, 0), self.label)

    def add_up(self, tally: Tally) -> Result:
        terms = defaultdict(list)
        for (line, (correct, pred, gold)), times in tally.items():
            terms[line].append(Counts(times * correct, times * pred, times * gold))
        return build_result({line: add_up(terms[line]) for line in terms}, self.label)

    def _warn_of_departures(
        self, sentence: CheckedSentence, empty_nodes: Positions, diagnostics: Diagnostics
    ) -> None:
        departures.warn_of_empty_nodes(sentence, empty_nodes, diagnostics)
        if self._compares_words:  # Lemmas and forms bear on no other score.
            departures.warn_of_missing_lemmas(sentence, diagnostics)
            departures.warn_of_normal_form(sentence, diagnostics)

    def _score_sentence(self, gold: CheckedSentence, pred: CheckedSentence) -> SentenceResult:
        if not (gold.mwes or pred.mwes):
            return SentenceResult(gold, pred, _NO_SCORES)
        # With positions counted from the first MWE, most sentences look like an earlier one.
        start = (gold.mwes or pred.mwes)[0].positions[0]
        ours, theirs = self._described(gold, start), self._described(pred, start)
        try:
            scores = count(ours, theirs, self.label, self.solve)
        except GroupTooLarge:
            message = (
                f"more than {LARGEST_EXHAUSTIVE_GROUP} MWEs overlap here or at {gold.file}:"
                f"{gold.line}, too many for --combinatorial; the scores are the same without it"
            )
            raise InputError(pred.file, pred.line, "group-too-large", message) from None
        return SentenceResult(gold, pred, scores)

    def _described(self, sentence: CheckedSentence, start: int) -> Described:
        train, described = self.train, []
        for positions, category in dict.fromkeys(sentence.mwes):
            is_seen = bool(train and train.frequency(sentence, positions))
            has_train_span = bool(train and train.has_span(sentence, positions))
            moved = tuple([position - start for position in positions])
            described.append((moved, category, is_seen, has_train_span))
        return tuple(described)
