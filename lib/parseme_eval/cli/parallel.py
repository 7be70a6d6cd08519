"""Work in several processes that end with their parent, with progress on a terminal."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar, cast

from ..diagnostics import InputError
from . import console

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Pipe = Any  # Its class depends on the platform.

MOST_PROCESSES = 61  # The limit on Windows.


def map_in_order(
    work: Callable[[Item], Outcome], items: Sequence[Item], jobs: int, noun: str
) -> list[Outcome]:
    """Results, and the first error, are those of a plain loop."""
    jobs = min(jobs, len(items), MOST_PROCESSES)
    with ExitStack() as cleanup:
        pipes = []
        with _interrupts_held(), suppress(OSError):  # Some sandboxes allow few processes, or none.
            for _ in range(jobs if jobs > 1 else 0):
                pipes.append(_start_worker(work, cleanup))
        return _gather(_deal(items, pipes) if pipes else map(work, items), len(items), noun)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C cannot reach one that is still starting."""
    if sys.platform == "win32":
        yield
        return
    if multiprocessing.get_start_method() != "fork":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Or the first worker starts it, which lifts the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(work: Callable[[Item], Outcome], cleanup: ExitStack) -> Pipe:
    ours, theirs = multiprocessing.Pipe()
    cleanup.enter_context(ours)
    with theirs:
        worker = multiprocessing.Process(target=_serve, args=(work, theirs), daemon=True)
        worker.start()
    cleanup.callback(worker.join)
    cleanup.callback(worker.kill)
    return ours


def _serve(work: Callable[[Item], Outcome], pipe: Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            item = pipe.recv()
            try:
                pipe.send(work(item))
            except (InputError, MemoryError) as error:
                pipe.send(error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(console.INTERRUPTED)


def _deal(items: Sequence[Item], idle: list[Pipe]) -> Iterator[Any]:
    waiting = enumerate(items)
    busy: dict[Pipe, int] = {}
    done: dict[int, Any] = {}
    for wanted in range(len(items)):
        try:
            while wanted not in done:
                for pipe, (number, item) in zip(idle, waiting):
                    pipe.send(item)
                    busy[pipe] = number
                idle = cast("list[Pipe]", wait(list(busy)))
                for pipe in idle:
                    done[busy.pop(pipe)] = pipe.recv()
        except (EOFError, OSError):
            raise MemoryError from None  # The usual reason why a worker is killed.
        if isinstance(done[wanted], Exception):
            raise done[wanted]
        yield done.pop(wanted)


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
