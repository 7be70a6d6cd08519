"""The options that commands share, so that they mean the same everywhere."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from typing import IO, Any, NoReturn

from ..diagnostics import Diagnostics, escape_controls
from ..files import Source
from ..scoring.phenomena import DEFAULT_LABEL, is_label
from ..scoring.scorer import Options, Scorer, read_train
from ..version import VERSION
from . import console

TABLE_FORMATS = ("text", "markdown", "latex", "csv", "json")


class Parser(argparse.ArgumentParser):
    """`{prog}` in the epilog stands for the command. No new option starts with g, p, t or d."""

    def __init__(self, subcommand: str, description: str, epilog: str) -> None:
        prog = f"{console.program()} {subcommand}".strip()
        super().__init__(
            prog=prog,
            description=description,
            epilog=epilog.replace("{prog}", prog),
            # A fixed width also spares every run the import of shutil.
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=88),
        )
        self._reads_stdin = False
        self.add_argument("--version", action="version", version=f"parseme-eval {VERSION}")

    def error(self, message: str) -> NoReturn:
        console.tell(f"{self.prog}: ERROR: {escape_controls(message)}; see --help")
        self.exit(console.BAD_USAGE)

    def _print_message(self, message: str, file: Any = None) -> None:
        console.write(message)  # argparse itself would ignore a full disk.

    def source(self, path: str) -> Source:
        """The argument type of an input file."""
        if path != "-":
            return path
        if self._reads_stdin:
            self.error('"-" is given twice, but standard input can be read only once')
        if sys.stdin is None:
            self.error('"-" is given, but standard input is closed')
        self._reads_stdin = True
        stdin: IO[bytes] = sys.stdin.buffer
        return stdin

    def add_file(self, option: str, help_text: str, *, required: bool = True) -> None:
        self.add_argument(
            option, type=self.source, required=required, metavar="FILE", help=help_text
        )

    def add_files(self, option: str, help_text: str, *, required: bool = True) -> None:
        self.add_argument(
            option,
            type=self.source,
            nargs="+",
            action="extend",
            default=[],
            required=required,
            metavar="FILE",
            help=help_text,
        )

    def add_corpora(self, *, many_systems: bool = False) -> None:
        self.add_file("--gold", 'the gold .cupt file; "-" is standard input, for any one file')
        if many_systems:
            self.add_files("--pred", "the systems' predictions, the baseline's first")
        else:
            self.add_file("--pred", "the system's prediction for the same sentences")
        self.add_files("--train", "train files, for the seen and variant scores", required=False)
        self.add_scoring_options()

    def add_scoring_options(self) -> None:
        self.add_argument(
            "--label",
            type=_label,
            default=DEFAULT_LABEL,
            metavar="WORD",
            help="write Seen-in-WORD for Seen-in-train, and so on (edition 1.2 used traindev)",
        )
        self.add_argument(
            "--corrected",
            action="store_true",
            help="follow the task's definitions where the original scorer departs from them",
        )

    def add_output_options(self, formats: Sequence[str]) -> None:
        if formats:
            self.add_argument("--format", choices=formats, default="text", help="default: text")
        self.add_argument("--strict", action="store_true", help="make every warning an error")

    def add_seed(self) -> None:
        self.add_argument(
            "--seed", type=int, default=0, metavar="N", help="seed of the resampling (default: 0)"
        )


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def build_scorer(
    arguments: argparse.Namespace, diagnostics: Diagnostics, combinatorial: bool = False
) -> Scorer:
    """The scorer that the options of `add_corpora` ask for."""
    train = read_train(arguments.train, arguments.corrected, diagnostics)
    return Scorer(train, Options(arguments.corrected, arguments.label, combinatorial))


def _label(text: str) -> str:
    if not is_label(text):
        raise argparse.ArgumentTypeError(f"expected one word, not {text!r}")
    return text
