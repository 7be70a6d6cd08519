"""Do the same work on many items, in several processes if we can, and show progress."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from . import console

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

MOST_PROCESSES = 61  # The limit on Windows.


def map_in_order(
    work: Callable[[Item], Outcome], items: Sequence[Item], noun: str, jobs: int
) -> list[Outcome]:
    """Do the work for each item. The results, and the first error, are those of a plain loop."""
    jobs = min(jobs, len(items), MOST_PROCESSES)
    if jobs > 1:
        from .workers import Workers  # One process starts faster without it.

        with Workers(work) as workers:
            if workers.start(jobs):
                return _gather(workers.map(items), len(items), noun)
    return _gather(map(work, items), len(items), noun)


def _gather(outcomes: Iterable[Outcome], total: int, noun: str) -> list[Outcome]:
    def show(text: str) -> None:
        if total > 1 and console.is_terminal(sys.stderr):
            console.tell(f"\r{text:<40}\r", end="")

    gathered: list[Outcome] = []
    try:
        show(f"0 of {total} {noun} done")
        for outcome in outcomes:
            gathered.append(outcome)
            show(f"{len(gathered)} of {total} {noun} done")
    finally:
        show("")
    return gathered
