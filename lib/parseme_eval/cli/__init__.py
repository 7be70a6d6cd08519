"""The two commands. Only this package prints or exits; a command's module loads when called."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib import import_module

from . import console, process
from .subcommands import SUBCOMMANDS


def evaluate_main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        process.set_up_if_ours()
        argv = sys.argv[1:]
    if argv and argv[0] in SUBCOMMANDS:
        return _run(argv[0], argv[1:])
    return _run("score", argv)


def average_main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        process.set_up_if_ours()
        argv = sys.argv[1:]
    return _run("average", argv)


def _run(command: str, arguments: Sequence[str]) -> int:
    subcommand = command if command in SUBCOMMANDS else ""

    def load_and_run() -> int:
        module = import_module(f"{__name__}.{command}")
        status: int = module.run(list(arguments))
        return status

    return console.guarded(load_and_run, subcommand)
