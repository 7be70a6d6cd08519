"""Count the MWEs of one sentence, for each line of the report."""

from __future__ import annotations

from ..counts import Counts
from ..model import CheckedMwe, CheckedSentence, Positions, gap_length
from .assignment import Solver
from .matching import fuzzy_counts, fuzzy_pairs, strict_counts
from .phenomena import Traits, phenomena
from .results import CATEGORY_BLOCK, GLOBAL_LINES, MWE, TOKEN, Line
from .training import SeenIndex

Sides = tuple[set[Positions], set[Positions]]  # The gold and the predicted MWEs.
Kind = tuple[Line, ...]  # The lines of the report that count an MWE.


class SentenceCounter:
    """Counts with the same train data and options. `label` is None without train data."""

    def __init__(self, train: SeenIndex | None, label: str | None, solve: Solver) -> None:
        self._train = train
        self._phenomena = phenomena(label)
        self._solve = solve
        self._known_kinds: dict[object, Kind] = {}

    def count(self, gold: CheckedSentence, pred: CheckedSentence) -> dict[Line, Counts]:
        """The counts of each line that has any."""
        kinds = self._by_kind(gold, pred)
        if len(kinds) == 1:  # As in most sentences, every line has the same MWEs.
            [(lines, sides)] = kinds.items()
            mwes, tokens = strict_counts(*sides), self._token_counts(sides)
            return {line: mwes if line.unit == MWE else tokens for line in lines}
        return {
            line: strict_counts(*sides) if line.unit == MWE else self._token_counts(sides)
            for line, sides in _by_line(kinds).items()
        }

    def groups(self, gold: CheckedSentence, pred: CheckedSentence) -> dict[Line, Sides]:
        """The gold and the predicted MWEs of each line that has any."""
        return _by_line(self._by_kind(gold, pred))

    def _by_kind(self, gold: CheckedSentence, pred: CheckedSentence) -> dict[Kind, Sides]:
        kinds: dict[Kind, Sides] = {}
        for side, sentence in enumerate((gold, pred)):
            for mwe in dict.fromkeys(sentence.mwes):  # Some systems repeat an MWE many times.
                sides = kinds.setdefault(self._kind_of(mwe, sentence), (set(), set()))
                sides[side].add(mwe.positions)
        return kinds

    def _kind_of(self, mwe: CheckedMwe, sentence: CheckedSentence) -> Kind:
        positions, category = mwe
        is_seen = has_train_span = False
        if self._train:
            is_seen = self._train.frequency(sentence, positions) > 0
            has_train_span = self._train.has_span(sentence, positions)
        traits = len(positions), gap_length(positions), is_seen, has_train_span
        kind = self._known_kinds.get((category, traits))
        if kind is None:
            kind = self._new_kind(category, Traits(*traits))
            self._known_kinds[category, traits] = kind
        return kind

    def _new_kind(self, category: str, traits: Traits) -> Kind:
        of_category = [Line(CATEGORY_BLOCK, category, unit) for unit in (MWE, TOKEN)]
        of_phenomena = [
            Line(row.block, row.name, MWE) for row in self._phenomena if row.holds(traits)
        ]
        return (*GLOBAL_LINES, *of_category, *of_phenomena)

    def _token_counts(self, sides: Sides) -> Counts:
        gold, pred = sides
        return fuzzy_counts(gold, pred, fuzzy_pairs(gold, pred, self._solve))


def _by_line(kinds: dict[Kind, Sides]) -> dict[Line, Sides]:
    lines: dict[Line, Sides] = {}
    for kind, (gold, pred) in kinds.items():
        for line in kind:
            all_gold, all_pred = lines.setdefault(line, (set(), set()))
            all_gold |= gold
            all_pred |= pred
    return lines
