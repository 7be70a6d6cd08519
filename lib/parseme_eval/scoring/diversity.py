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
    sizes = Counter(
        tuple(sorted(gold.lemmas_or_forms(positions)))
        for gold, pred, _ in results
        if gold.mwes
        for positions in dict(gold.mwes).keys() & dict(pred.mwes)
    ).values()
    total = sum(sizes)
    entropy = math.fsum(size / total * math.log(total / size) for size in sizes)
    return Diversity(
        len(sizes), entropy, entropy / math.log(len(sizes)) if len(sizes) > 1 else None
    )
