"""Results for each sentence, and their total."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from ..corpus import Corpus, Dialect, Role, read_sentences
from ..counts import Counts, add_up
from ..diagnostics import Diagnostics, InputError
from ..files import identity, name_of
from ..model import CheckedSentence, Positions, gap_length
from . import departures
from .alignment import align
from .assignment import (
    LARGEST_EXHAUSTIVE_GROUP,
    GroupTooLarge,
    best_assignment,
    exhaustive_assignment,
)
from .matching import Pair, fuzzy_counts, fuzzy_pairs, strict_counts
from .mixups import Mixups, warn_if_swapped, warn_of_gold_in_train
from .phenomena import DEFAULT_LABEL, Traits, phenomena
from .results import (
    CATEGORY_BLOCK,
    GLOBAL_MWE,
    GLOBAL_TOKEN,
    MWE,
    TOKEN,
    Line,
    Result,
    build_result,
)
from .training import SeenIndex

Sides = tuple[set[Positions], set[Positions]]
# Sentences repeat a few distinct counts, so tallying them beats adding them one by one.
Tally = Counter[tuple[Line, Counts]]


class Options(NamedTuple):
    corrected: bool = False
    label: str = DEFAULT_LABEL
    bio: bool = False
    combinatorial: bool = False

    @property
    def dialect(self) -> Dialect:
        return Dialect(self.corrected, self.bio)


class SentenceResult(NamedTuple):
    """`groups` has the gold and the predicted MWEs of each MWE-based line that has any."""

    gold: CheckedSentence
    pred: CheckedSentence
    groups: dict[Line, Sides]
    scores: dict[Line, Counts]

    @property
    def forms(self) -> list[str]:
        """The words to show: gold's, and then the prediction's if it is longer."""
        return self.gold.forms + self.pred.forms[len(self.gold.forms) :]


def tally_of(scores_by_sentence: Iterable[dict[Line, Counts]]) -> Tally:
    return Tally(chain.from_iterable(map(dict.items, filter(None, scores_by_sentence))))


class Scorer:
    """Scores any number of predictions with the same train data and options."""

    def __init__(self, train: SeenIndex | None, options: Options) -> None:
        self.train = train
        self.options = options
        self.label = options.label if train else None
        self._phenomena = [(Line(row.block, row.name, MWE), row) for row in phenomena(self.label)]
        self.phenomenon_lines = [line for line, _ in self._phenomena]
        self._lines_for = cache(self._find_lines)

    @staticmethod
    def trained_on(corpora: Sequence[Corpus], options: Options, diagnostics: Diagnostics) -> Scorer:
        return Scorer(
            SeenIndex(corpora, options.dialect, diagnostics) if corpora else None, options
        )

    def read_gold(self, corpus: Corpus, diagnostics: Diagnostics) -> Iterator[CheckedSentence]:
        """Apart from `score`, so that gold is read once for any number of systems."""
        reading = diagnostics.for_reading()
        if self.train and identity(corpus) in self.train.files:
            warn_of_gold_in_train(name_of(corpus), reading)
        for gold in read_sentences(corpus, Role.GOLD, self.options.dialect, reading):
            if gold.mwes and not self.options.corrected:
                self._warn_of_departures(gold, gold.empty_nodes, reading)
            yield gold

    def score(
        self, golds: Iterable[CheckedSentence], corpus: Corpus, diagnostics: Diagnostics
    ) -> Iterator[SentenceResult]:
        reading = diagnostics.for_reading()
        preds = read_sentences(corpus, Role.PRED, self.options.dialect, reading)
        mixups = Mixups(self.train)
        for number, (gold, pred) in enumerate(align(golds, preds, self.options.corrected, reading)):
            if number == 0:
                warn_if_swapped(gold.file, pred.file, reading)
            if pred.mwes and not self.options.corrected:
                self._warn_of_departures(pred, departures.pred_empty_nodes(gold, pred), reading)
                if self.train:
                    departures.warn_of_own_words(gold, pred, reading)
            if gold.mwes or pred.mwes:
                mixups.note(gold, pred)
                yield self._score_sentence(gold, pred)
            else:
                yield SentenceResult(gold, pred, {}, {})
        mixups.warn(reading)

    def score_nothing(self, golds: Iterable[CheckedSentence]) -> Iterator[SentenceResult]:
        """What a prediction with no MWE gets."""
        return (self._score_sentence(gold, gold._replace(mwes=())) for gold in golds)

    def total(self, results: Iterable[SentenceResult]) -> Result:
        return self.add_up(tally_of(map(attrgetter("scores"), results)))

    def add_up(self, tally: Tally) -> Result:
        scores: dict[Line, Counts] = {}
        for (line, counts), times in tally.items():
            repeated = Counts(*(times * count for count in counts))
            scores[line] = add_up([scores.get(line, Counts()), repeated])
        return build_result(scores, self.label)

    def token_pairs(self, gold: set[Positions], pred: set[Positions]) -> list[Pair]:
        solve = exhaustive_assignment if self.options.combinatorial else best_assignment
        return fuzzy_pairs(gold, pred, solve)

    def _warn_of_departures(
        self, sentence: CheckedSentence, empty_nodes: Positions, diagnostics: Diagnostics
    ) -> None:
        departures.warn_of_empty_nodes(sentence, empty_nodes, diagnostics)
        if self.train:  # Lemmas and forms bear on no other score.
            departures.warn_of_missing_lemmas(sentence, diagnostics)
            departures.warn_of_normal_form(sentence, diagnostics)

    def _score_sentence(self, gold: CheckedSentence, pred: CheckedSentence) -> SentenceResult:
        groups: dict[Line, Sides] = {}
        for side, sentence in enumerate((gold, pred)):
            for positions, category in dict.fromkeys(sentence.mwes):
                for line in self._lines_for(category, *self._traits(sentence, positions)):
                    sides = groups.get(line) or groups.setdefault(line, (set(), set()))
                    sides[side].add(positions)
        scores: dict[Line, Counts] = {}
        everything = groups.get(GLOBAL_MWE)
        try:
            for line, sides in groups.items():
                # Most lines have all of a sentence's MWEs, and so the global counts.
                is_all = line is not GLOBAL_MWE and sides == everything
                scores[line] = scores[GLOBAL_MWE] if is_all else strict_counts(*sides)
                if line is GLOBAL_MWE or line.block == CATEGORY_BLOCK:
                    scores[Line(line.block, line.name, TOKEN)] = (
                        scores[GLOBAL_TOKEN]
                        if is_all
                        else fuzzy_counts(*sides, self.token_pairs(*sides))
                    )
        except GroupTooLarge:
            message = (
                f"more than {LARGEST_EXHAUSTIVE_GROUP} MWEs overlap here or at {gold.file}:"
                f"{gold.line}, too many for --combinatorial; the scores are the same without it"
            )
            raise InputError(pred.file, pred.line, "group-too-large", message) from None
        return SentenceResult(gold, pred, groups, scores)

    def _traits(
        self, sentence: CheckedSentence, positions: Positions
    ) -> tuple[int, int, bool, bool]:
        is_seen = has_train_span = False
        if self.train:
            is_seen = self.train.frequency(sentence, positions) > 0
            has_train_span = self.train.has_span(sentence, positions)
        return len(positions), gap_length(positions), is_seen, has_train_span

    def _find_lines(self, category: str, *traits: Any) -> list[Line]:
        """The MWE-based lines that count such an MWE."""
        lines = [line for line, row in self._phenomena if row.holds(Traits(*traits))]
        return [GLOBAL_MWE, Line(CATEGORY_BLOCK, category, MWE), *lines]
