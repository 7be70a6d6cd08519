"""Ranks, where equal scores share one: 1, 1, 3."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


def ranked(scores: Mapping[str, Any]) -> list[tuple[int, str]]:
    """Ranks and names, the highest score first and equal scores by name."""
    names = sorted(sorted(scores), key=scores.__getitem__, reverse=True)
    return [(1 + sum(other > scores[name] for other in scores.values()), name) for name in names]
