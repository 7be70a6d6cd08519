"""Standard output and error, colour, and the exit status of each kind of failure."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from ..diagnostics import AccessError, InputError, UsageError, escape_controls
from ..files.writing import discard_drafts

OK, BAD_INPUT, BAD_USAGE = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # What a shell reports for SIGINT and SIGPIPE.


def guarded(command: Callable[[], int], subcommand: str) -> int:
    """Run a command, and turn each expected failure into one line and an exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        return command()
    except InputError as error:
        tell(str(error))
        return BAD_USAGE if isinstance(error, AccessError) else BAD_INPUT
    except UsageError as error:
        tell(f"{program(subcommand)}: ERROR: {escape_controls(str(error))}; see --help")
        return BAD_USAGE
    except MemoryError:
        tell(f"{program()}: ERROR: out of memory; allow more, or split the input [out-of-memory]")
        return BAD_INPUT
    except BrokenPipeError:
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED


def buffered_output() -> TextIO:
    """Standard output with a buffer, which it lacks under `python -u`.

    Without one, a write to a full disk may store only a part of the text, and raise no error.
    """
    raw = getattr(sys.stdout, "buffer", None)
    if isinstance(raw, io.RawIOBase):
        return open(raw.fileno(), "w", encoding="utf-8", closefd=False)
    return sys.stdout


def end_quietly_on_signals() -> None:
    """Make Ctrl-C and SIGTERM end the process at once.

    An exception would not do: it may be raised where Python only prints it and carries on.
    """

    def end(number: int, frame: object) -> None:
        discard_drafts()
        if number == signal.SIGINT:
            os._exit(INTERRUPTED)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, end)


def program(subcommand: str = "") -> str:
    name = os.path.basename(sys.argv[0])
    if name == "__main__.py":
        name = "python -m parseme_eval"
    return f"{name} {subcommand}".strip()


def write(text: str) -> None:
    if sys.stdout is None:
        raise AccessError("<stdout>", None, "cannot-write", "cannot be written: it is closed")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the latter for a pipe.
            raise BrokenPipeError from None
        message = f"cannot be written: {error.strerror}"
        raise AccessError("<stdout>", None, "cannot-write", message) from None


def tell(line: str, end: str = "\n") -> None:
    if sys.stderr is not None:
        try:
            print(line, end=end, file=sys.stderr, flush=True)
        except OSError:
            _discard(sys.stderr)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def colour_is_refused() -> bool:
    return bool(os.environ.get("NO_COLOR"))


def _discard(stream: TextIO) -> None:
    """Drop what is still buffered, or Python would fail on it again at exit."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
