"""Worker processes that end with their parent.

The standard pools need semaphores and threads of their own. Where a sandbox or a cluster refuses
those, they hang or print tracebacks. These workers need only a pipe each.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any, NamedTuple

from . import console

Pipe = Any  # Its class depends on the system.


class _Reply(NamedTuple):
    outcome: Any = None
    error: Exception | None = None


class Workers:
    """Processes that all do the same work. Leaving the `with` block ends them."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work
        self._processes: list[multiprocessing.Process] = []
        self._pipes: list[Pipe] = []

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *exception: object) -> None:
        for process in self._processes:
            process.kill()
            process.join()
        for pipe in self._pipes:
            pipe.close()

    def start(self, count: int) -> bool:
        """Start the workers, and say whether they are all ready. A system may allow too few."""
        try:
            with _interrupts_held():
                for _ in range(count):
                    self._start_one()
            for pipe in self._pipes:
                pipe.recv()
        except (EOFError, OSError):
            return False
        return True

    def map(self, items: Sequence[Any]) -> Iterator[Any]:
        """Yield the outcome for each item in turn, or raise the error that its work raised."""
        unsent = list(reversed(range(len(items))))
        idle = list(self._pipes)
        busy: dict[Pipe, int] = {}
        replies: dict[int, _Reply] = {}
        for wanted in range(len(items)):
            while wanted not in replies:
                with _killed_as_out_of_memory():
                    while idle and unsent:
                        pipe, index = idle.pop(), unsent.pop()
                        pipe.send(items[index])
                        busy[pipe] = index
                    finished: list[Pipe] = wait(list(busy))
                    for pipe in finished:
                        replies[busy.pop(pipe)] = pipe.recv()
                    idle += finished
            reply = replies.pop(wanted)
            if reply.error:
                raise reply.error
            yield reply.outcome

    def _start_one(self) -> None:
        ours, theirs = multiprocessing.Pipe()
        self._pipes.append(ours)
        with theirs:
            process = multiprocessing.Process(target=_serve, args=(self._work, theirs))
            process.start()
        self._processes.append(process)


@contextmanager
def _killed_as_out_of_memory() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):  # A worker is gone, and that is the usual reason.
        raise MemoryError from None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Hold back Ctrl-C. Workers inherit this, so that it cannot reach one that is starting."""
    if sys.platform == "win32":
        yield
        return
    if multiprocessing.get_start_method() != "fork":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # If it started later, it would end the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Any], Any], pipe: Pipe) -> None:
    """Say that we are ready, and then answer each item that the parent sends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        threading.Thread(target=_end_with_parent, daemon=True).start()
    except RuntimeError:  # The parent finds the pipe closed, and works alone.
        return
    with suppress(EOFError, OSError, MemoryError):  # The parent is gone, or will tell of it.
        pipe.send(_Reply())
        while True:
            pipe.send(_reply(work, pipe.recv()))


def _reply(work: Callable[[Any], Any], item: Any) -> _Reply:
    try:
        return _Reply(outcome=work(item))
    except Exception as error:
        return _Reply(error=error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(console.INTERRUPTED)
