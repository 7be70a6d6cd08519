"""What a system gets wrong: the outcome of every MWE, and tallies of those outcomes."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..counts import Counts
from ..model import CheckedSentence, Positions, category_order, gap_length
from ..scoring.diversity import diversity, types_found
from ..scoring.scorer import SentenceResult
from ..scoring.training import SeenIndex

EXACT, WRONG_CATEGORY = "exact", "wrong_category"
GOLD_PARTIAL, MISSED = "gold_partial", "missed"
PRED_PARTIAL, SPURIOUS = "pred_partial", "spurious"
OUTCOMES = {
    EXACT: "on the same words in gold and prediction",
    WRONG_CATEGORY: "exact, but with no category in common",
    GOLD_PARTIAL: "gold, and overlapped by a wrong prediction",
    MISSED: "gold, and overlapped by no wrong prediction",
    PRED_PARTIAL: "predicted, and overlapping an unfound gold MWE",
    SPURIOUS: "predicted, and overlapping no unfound gold MWE",
}

# The least value of each bin.
GAP_BINS = (0, 1, 2, 3, 5)
FREQUENCY_BINS = (0, 1, 2, 5, 10)

Categories = tuple[str, ...]


class Case(NamedTuple):
    """The words of one MWE, in gold, in the prediction or in both, and what became of it.

    A side that lacks the MWE has no categories. `is_seen` is None without train data.
    """

    outcome: str
    positions: Positions
    gold_categories: Categories
    pred_categories: Categories
    lemmas: tuple[str, ...]
    is_seen: bool | None
    sentence: SentenceResult

    @property
    def is_found(self) -> bool:
        return self.outcome in (EXACT, WRONG_CATEGORY)

    @property
    def novelty(self) -> str:
        if self.is_seen is None:
            return "-"
        return "seen" if self.is_seen else "unseen"

    @property
    def place(self) -> tuple[str, int]:
        """The file and line of its first word: in gold, unless only the prediction has it."""
        source = self.sentence.gold if self.gold_categories else self.sentence.pred
        return source.file, source.line_of(self.positions[0])


class Expression(NamedTuple):
    lemmas: tuple[str, ...]
    occurrences: int
    example: Case


class Analysis:
    def __init__(self, results: Iterable[SentenceResult], train: SeenIndex | None) -> None:
        with_mwes = [result for result in results if result.scores]
        self.cases = [case for result in with_mwes for case in cases_of(result, train)]
        self.diversity = diversity(each for result in with_mwes for each in types_found(result))
        self.errors = [case for case in self.cases if case.outcome != EXACT]
        self._train = train

    def outcomes(self) -> dict[str, int]:
        tally = Counter(case.outcome for case in self.cases)
        tally[EXACT] += tally[WRONG_CATEGORY]
        return {outcome: tally[outcome] for outcome in OUTCOMES}

    def confusion(self) -> Counter[tuple[Categories, Categories]]:
        return Counter((case.gold_categories, case.pred_categories) for case in self.cases)

    def recall_by_gap(self) -> dict[str, Counts]:
        golds = self._gold_cases()
        return _recall_by(golds, [gap_length(case.positions) for case in golds], GAP_BINS)

    def recall_by_frequency(self) -> dict[str, Counts] | None:
        if not self._train:
            return None
        golds = self._gold_cases()
        frequencies = [self._train.frequency(case.sentence.gold, case.positions) for case in golds]
        return _recall_by(golds, frequencies, FREQUENCY_BINS)

    def most_missed(self) -> list[Expression]:
        return _expressions(case for case in self.errors if not case.pred_categories)

    def most_spurious(self) -> list[Expression]:
        return _expressions(case for case in self.errors if not case.gold_categories)

    def _gold_cases(self) -> list[Case]:
        return [case for case in self.cases if case.gold_categories]


def cases_of(result: SentenceResult, train: SeenIndex | None) -> Iterator[Case]:
    golds, preds = _categories(result.gold), _categories(result.pred)
    unfound_words = {word for positions in golds.keys() - preds for word in positions}
    wrong_words = {word for positions in preds.keys() - golds for word in positions}
    for positions in sorted(golds | preds):
        gold, pred = golds.get(positions, ()), preds.get(positions, ())
        if gold and pred:
            outcome = WRONG_CATEGORY if set(gold).isdisjoint(pred) else EXACT
        elif gold:
            outcome = MISSED if wrong_words.isdisjoint(positions) else GOLD_PARTIAL
        else:
            outcome = SPURIOUS if unfound_words.isdisjoint(positions) else PRED_PARTIAL
        lemmas = tuple(sorted(result.gold.lemmas_or_forms(positions)))
        is_seen = train.frequency(result.gold, positions) > 0 if train else None
        yield Case(outcome, positions, gold, pred, lemmas, is_seen, result)


def _categories(sentence: CheckedSentence) -> dict[Positions, Categories]:
    names: dict[Positions, set[str]] = {}
    for positions, category in sentence.mwes:
        names.setdefault(positions, set()).add(category)
    return {positions: tuple(sorted(names[positions], key=category_order)) for positions in names}


def _expressions(cases: Iterable[Case]) -> list[Expression]:
    groups: dict[tuple[str, ...], list[Case]] = {}
    for case in cases:
        groups.setdefault(case.lemmas, []).append(case)
    expressions = [Expression(lemmas, len(group), group[0]) for lemmas, group in groups.items()]
    return sorted(expressions, key=lambda expression: (-expression.occurrences, expression.lemmas))


def _recall_by(cases: list[Case], values: list[int], bins: Sequence[int]) -> dict[str, Counts]:
    recall = {}
    for low, end in zip(bins, [*bins[1:], math.inf]):
        inside = [case.is_found for case, value in zip(cases, values) if low <= value < end]
        recall[_bin_name(low, end)] = Counts(correct=sum(inside), gold=len(inside))
    return recall


def _bin_name(low: int, end: float) -> str:
    if end == math.inf:
        return f"{low}+"
    return str(low) if end == low + 1 else f"{low}-{end - 1}"
