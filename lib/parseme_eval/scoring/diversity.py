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


Type = tuple[str, ...]  # Sorted gold lemmas.


def types_found(result: SentenceResult) -> list[Type]:
    """The type of each exact match in a sentence."""
    matches = set(result.gold.position_sets).intersection(result.pred.position_sets)
    return [tuple(sorted(result.gold.lemmas_or_forms(positions))) for positions in matches]


def diversity(found: Iterable[Type]) -> Diversity:
    types = Counter(found)
    richness = len(types)
    total = sum(types.values())
    entropy = math.fsum(size / total * math.log(total / size) for size in types.values())
    evenness = entropy / math.log(richness) if richness > 1 else None
    return Diversity(richness, entropy, evenness)
