"""Standard output and error, colour, and the exit status of each kind of failure."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from ..diagnostics import AccessError, InputError, UsageError, escape_controls
from . import process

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


def program(subcommand: str = "") -> str:
    name = os.path.basename(sys.argv[0])
    if name == "__main__.py":
        name = "python -m parseme_eval"
    return f"{name} {subcommand}".strip()


def write(text: str) -> None:
    if sys.stdout is None:
        raise AccessError("<stdout>", None, "cannot-write", "cannot be written: it is closed")
    try:
        if isinstance(sys.stdout, io.TextIOWrapper) and isinstance(sys.stdout.buffer, io.RawIOBase):
            rest = text.encode(errors="backslashreplace")
            while rest:  # With no buffer, as under `python -u`, a write may take only a part.
                rest = rest[sys.stdout.buffer.write(rest) :]
        else:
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
    if process.is_ours:  # A caller may want to print again.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
