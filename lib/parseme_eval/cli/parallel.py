"""Work in several processes, with progress on a terminal."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from . import console

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

MOST_PROCESSES = 61  # The limit on Windows.


def map_in_order(
    work: Callable[[Item], Outcome], items: Sequence[Item], jobs: int, noun: str
) -> list[Outcome]:
    """Results, and the first error, are those of a plain loop."""
    jobs = min(jobs, len(items), MOST_PROCESSES)
    pool = _start_pool(jobs) if jobs > 1 else None
    if pool is None:
        return _gather(map(work, items), len(items), noun)
    try:
        return _gather(pool.map(work, items), len(items), noun)
    except BrokenExecutor:
        raise MemoryError from None  # The usual reason why a worker is killed.
    finally:
        pool.shutdown(cancel_futures=True)


def _start_pool(jobs: int) -> ProcessPoolExecutor | None:
    try:
        return ProcessPoolExecutor(jobs, initializer=_die_quietly_on_interrupt)
    except (NotImplementedError, OSError):  # Some sandboxes have no semaphores.
        return None


def _die_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _gather(outcomes: Iterable[Outcome], total: int, noun: str) -> list[Outcome]:
    def show(text: str) -> None:
        if console.is_terminal(sys.stderr):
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
