"""Set up the process for a command, unless it belongs to another program, such as a notebook."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
from types import FrameType

from ..files.writing import discard_drafts

is_ours = False  # True for a command. False inside another program, and under `python -i`.


def set_up_if_ours() -> None:
    """Set up signals and the garbage collector, if we are the process's own program.

    An entry point must call this directly, since we look at what called the entry point.
    """
    global is_ours
    is_ours = _is_main_program(script=sys._getframe(2)) and not sys.flags.inspect
    if not is_ours:
        return
    _end_quietly_on_signals()
    # Hardly any of our garbage is cyclic, so frequent collections, or one at exit, only cost time.
    if sys.implementation.name == "cpython":
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)


def _is_main_program(script: FrameType) -> bool:
    """Whether Python itself started the script. `python -m` does so through `runpy`."""
    caller = script.f_back
    while caller and caller.f_globals.get("__name__") == "runpy":
        caller = caller.f_back
    return caller is None


def _end_quietly_on_signals() -> None:
    """Make Ctrl-C and SIGTERM end the process at once.

    An exception would not do: it may be raised where Python only prints it and carries on.
    """

    def end(number: int, frame: object) -> None:
        discard_drafts()
        if sys.platform != "win32":  # A shell stops its loop only if the signal itself ends us.
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        os._exit(128 + number)  # Windows, or a container's first process, which outlives a signal.

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, end)
    # After such an end, a pool's helper process would warn as it cleans up.
    sys.warnoptions.append("ignore:resource_tracker")
