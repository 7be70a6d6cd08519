"""The diversity of the MWEs that a system finds, as PARSEME 2.0 measures it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .scorer import SentenceResult


class Diversity(NamedTuple):
    richness: int
    entropy: float
    evenness: float | None


def diversity(results: Iterable[SentenceResult]) -> Diversity:
    """Measure the exact matches. Those with the same gold lemmas are of one type."""
    types: Counter[tuple[str, ...]] = Counter()
    for gold, pred, _ in results:
        for positions in set(gold.position_sets).intersection(pred.position_sets):
            types[tuple(sorted(gold.lemmas_or_forms(positions)))] += 1
    richness = len(types)
    total = sum(types.values())
    entropy = math.fsum(size / total * math.log(total / size) for size in types.values())
    evenness = entropy / math.log(richness) if richness > 1 else None
    return Diversity(richness, entropy, evenness)
