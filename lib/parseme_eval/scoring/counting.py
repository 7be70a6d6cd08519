"""Count the MWEs of one sentence, for each line of the report."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from ..counts import Counts
from ..model import Positions, gap_length
from .assignment import Solver
from .matching import fuzzy_counts, fuzzy_pairs, strict_counts
from .phenomena import Traits, phenomena
from .results import CATEGORY_BLOCK, GLOBAL_MWE, GLOBAL_TOKEN, MWE, TOKEN, Line

Sides = tuple[set[Positions], set[Positions]]
# For each MWE: its positions, its category, whether it is seen, and whether train has its forms.
Described = tuple[tuple[Positions, str, bool, bool], ...]


@lru_cache(maxsize=512)
def count(
    gold: Described, pred: Described, label: str | None, solve: Solver
) -> Mapping[Line, Counts]:
    """The counts of each line that has any. `label` is None if there is no train data."""
    scores: dict[Line, Counts] = {}
    groups = grouped(gold, pred, label)
    for line, sides in groups.items():
        # Most lines have all of a sentence's MWEs, and so the global counts.
        is_all = line is not GLOBAL_MWE and sides == groups[GLOBAL_MWE]
        scores[line] = scores[GLOBAL_MWE] if is_all else strict_counts(*sides)
        if line is GLOBAL_MWE or line.is_category:
            tokens = (
                scores[GLOBAL_TOKEN] if is_all else fuzzy_counts(*sides, fuzzy_pairs(*sides, solve))
            )
            scores[Line(line.block, line.name, TOKEN)] = tokens
    return scores


def grouped(gold: Described, pred: Described, label: str | None) -> dict[Line, Sides]:
    """The gold and the predicted MWEs of each MWE-based line that has any."""
    groups: dict[Line, Sides] = {}
    for side, mwes in enumerate((gold, pred)):
        for positions, category, is_seen, has_train_span in mwes:
            traits = len(positions), gap_length(positions), is_seen, has_train_span
            for line in _lines_for(category, traits, label):
                sides = groups.get(line) or groups.setdefault(line, (set(), set()))
                sides[side].add(positions)
    return groups


@lru_cache(maxsize=512)
def _lines_for(category: str, traits: tuple[int, int, bool, bool], label: str | None) -> list[Line]:
    """The MWE-based lines that count an MWE with this category and these traits."""
    mwe = Traits(*traits)
    lines = [Line(row.block, row.name, MWE) for row in phenomena(label) if row.holds(mwe)]
    return [GLOBAL_MWE, Line(CATEGORY_BLOCK, category, MWE), *lines]
