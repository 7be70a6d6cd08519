"""The two commands. Only this package prints or exits; a command's module loads when called."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module

from . import console
from .subcommands import SUBCOMMANDS


def evaluate_main(argv: Sequence[str] | None = None) -> int:
    arguments = _arguments(argv)
    if arguments and arguments[0] in SUBCOMMANDS:
        return _run(arguments[0], arguments[1:])
    return _run("score", arguments)


def average_main(argv: Sequence[str] | None = None) -> int:
    return _run("average", _arguments(argv))


def _arguments(argv: Sequence[str] | None) -> list[str]:
    """The arguments to run with. Without `argv`, also set up the process for a command."""
    if argv is not None:
        return list(argv)
    console.end_quietly_on_signals()
    # Hardly any of our garbage is cyclic, so frequent collections, or one at exit, only cost time.
    if sys.implementation.name == "cpython":
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    return sys.argv[1:]


def _run(command: str, arguments: list[str]) -> int:
    subcommand = command if command in SUBCOMMANDS else ""

    def load_and_run() -> int:
        module = import_module(f"{__name__}.{command}")
        status: int = module.run(arguments)
        return status

    with redirect_stdout(console.buffered_output()):
        return console.guarded(load_and_run, subcommand)
