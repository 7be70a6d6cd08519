"""An argument parser with one-line errors, which knows the files that a run will read."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from ..diagnostics import UsageError
from ..files import Source
from ..version import VERSION
from . import console


class Parser(argparse.ArgumentParser):
    """Parses one command. Each option goes into the group `input`, `scoring` or `output`.

    `{prog}` in the epilog stands for the command.
    """

    def __init__(self, subcommand: str, usage: str, description: str, epilog: str) -> None:
        prog = console.program(subcommand)
        super().__init__(
            prog=prog,
            usage=f"%(prog)s {usage} [options]",
            description=description,
            epilog=epilog.replace("{prog}", prog),
            add_help=False,
            # A fixed width also spares every run the import of shutil.
            formatter_class=partial(
                argparse.RawDescriptionHelpFormatter, width=96, max_help_position=30
            ),
        )
        self.inputs: list[Source] = []
        self.repeated_options: list[str] = []
        self.input = self.add_argument_group("input")
        self.scoring = self.add_argument_group("scoring")
        self.output = self.add_argument_group("output")
        self.add_argument("-h", "--help", action="help", help=argparse.SUPPRESS)
        self.output.add_argument(
            "--version",
            action="version",
            version=f"parseme-eval {VERSION}",
            help="print the version",
        )

    def parse(self, argv: Sequence[str]) -> argparse.Namespace:
        if "--" in argv:  # No option follows it, which `parse_intermixed_args` may forget.
            return self.parse_args(argv)
        return self.parse_intermixed_args(argv)

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)

    def add_input(self, name: str, help_text: str, metavar: str = "FILE", **settings: Any) -> None:
        self.input.add_argument(
            name, type=self._source, action=OnePath, metavar=metavar, help=help_text, **settings
        )

    def add_inputs(self, name: str, help_text: str, metavar: str = "FILE", **settings: Any) -> None:
        self.input.add_argument(
            name,
            type=self._sources,
            action=_ManyPaths,
            nargs="+",
            default=[],
            metavar=metavar,
            help=help_text,
            **settings,
        )

    def _print_message(self, message: str, file: Any = None) -> None:
        console.write(message)  # argparse itself would ignore a full disk.

    def _source(self, text: str) -> Source:
        source: Source = path(text)
        if text == "-":
            if sys.stdin is None:
                self.error('"-" is given, but standard input is closed')
            source = sys.stdin.buffer
            if source in self.inputs:
                self.error('"-" is given twice, but standard input can be read only once')
        self.inputs.append(source)
        return source

    def _sources(self, text: str) -> list[Source]:
        paths = []
        if ("*" in text or "?" in text) and not os.path.lexists(text):
            from glob import glob  # The shells of Windows leave this to the program.

            pattern = text.replace("[", "[[]")  # A bracket stands for itself.
            paths = sorted(glob(pattern))
        return [self._source(each) for each in paths or [text]]


def path(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty; is a variable unset?")
    return text


class OnePath(argparse.Action):
    """Stores a path, and notes if it replaces another."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option: str | None = None) -> None:
        earlier = getattr(namespace, self.dest)
        if option and earlier is not None and earlier != values:
            parser.repeated_options.append(self.option_strings[0])
        setattr(namespace, self.dest, values)


class _ManyPaths(argparse.Action):
    """Adds paths to a list. Each of the `values` is the list of files that one word stands for."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option: str | None = None) -> None:
        earlier = getattr(namespace, self.dest, None) or []
        added = [source for sources in values for source in sources]
        setattr(namespace, self.dest, earlier + added)
