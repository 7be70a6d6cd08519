"""Do the same work on many items, in processes that end with their parent, and show progress."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from ..diagnostics import UsageError
from . import console, process

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

MOST_PROCESSES = 61  # The limit on Windows.


def map_in_order(
    work: Callable[[Item], Outcome], items: Sequence[Item], noun: str, jobs: int
) -> list[Outcome]:
    """Do the work for each item. The results, and the first error, are those of a plain loop."""
    jobs = min(jobs, len(items), MOST_PROCESSES)
    uses_pool = jobs > 1 and process.is_ours  # Workers could run a caller's script again.
    outcomes = _in_pool(work, items, jobs) if uses_pool else map(work, items)
    return _gather(outcomes, len(items), noun)


def _in_pool(
    work: Callable[[Item], Outcome], items: Sequence[Item], jobs: int
) -> Iterator[Outcome]:
    # One process starts faster without these.
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    has_started = False
    try:
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
        with _interrupts_held():
            outcomes = pool.map(work, items)
        has_started = True
        with pool:
            yield from outcomes
    except BrokenProcessPool:
        raise MemoryError from None  # The usual reason why a worker is killed.
    except (OSError, RuntimeError) as error:
        if has_started:  # Then this is an error of the work.
            raise
        for worker in active_children():  # Or Python would wait for them at exit.
            worker.kill()
        raise UsageError(f"cannot run {jobs} processes ({error}); use --jobs 1") from None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Hold back Ctrl-C. Workers inherit this, so that it cannot reach one that is starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    import multiprocessing
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(console.INTERRUPTED)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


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
