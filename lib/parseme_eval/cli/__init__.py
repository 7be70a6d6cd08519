"""The two commands. Only this package prints or exits; a command's module loads when called."""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from . import console

SUBCOMMANDS = {
    "validate": "check files before you submit them",
    "analyze": "show what a system gets wrong",
    "compare": "test whether systems really differ",
    "rank": "rank many systems on many languages",
    "events": "score SemEval-2010 Task 11 (event detection)",
}


def evaluate_main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if arguments and arguments[0] in SUBCOMMANDS:
        return _run(arguments[0], arguments[1:])
    return _run("score", arguments)


def average_main(argv: Sequence[str] | None = None) -> int:
    return _run("average", list(sys.argv[1:] if argv is None else argv))


def _run(command: str, arguments: list[str]) -> int:
    # Hardly any of our garbage is cyclic, so frequent collections would only cost time.
    gc.freeze()
    gc.set_threshold(100_000)
    return console.guarded(lambda: import_module(f"{__name__}.{command}").run(arguments))
