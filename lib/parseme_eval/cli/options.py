"""The options that commands share, so that they mean the same everywhere."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence

from ..scoring.phenomena import DEFAULT_LABEL, is_label
from ..scoring.scorer import Options
from .parser import OnePath, Parser, path

TABLE_FORMATS = ("text", "markdown", "latex", "csv", "json")
DEFAULT_SPLIT = "test"


def add_gold(parser: Parser) -> None:
    parser.add_input("--gold", 'the gold file; any one file may be "-"', required=True)


def add_train(parser: Parser, has_folders: bool = False) -> None:
    in_folders = "; in folders, their names" if has_folders else ""
    parser.add_inputs("--train", f"train files, for the seen scores{in_folders}")


def add_bio(parser: Parser) -> None:
    parser.input.add_argument("--bio", action="store_true", help="MWE cells may hold BIO tags")


def add_scoring(parser: Parser) -> None:
    add_bio(parser)
    parser.scoring.add_argument(
        "--label",
        type=_label,
        default=DEFAULT_LABEL,
        metavar="TEXT",
        help="write Seen-in-TEXT for Seen-in-train, and so on",
    )
    parser.scoring.add_argument(
        "--corrected",
        action="store_true",
        help="follow the definitions where the original scorer does not",
    )


def scoring_options(arguments: argparse.Namespace) -> Options:
    return Options(arguments.corrected, arguments.label, arguments.bio)


def add_folders(parser: Parser) -> None:
    parser.input.add_argument(
        "--split", metavar="NAME", help=f"in folders, which split (default: {DEFAULT_SPLIT})"
    )
    parser.input.add_argument(
        "--only", nargs="+", action="extend", metavar="LANG", help="in folders, which languages"
    )


def add_averaging(parser: Parser, default: str = "documented") -> None:
    parser.scoring.add_argument(
        "--rules",
        choices=("documented", "published"),
        metavar="NAME",
        help=f"average languages as documented or as published (default: {default})",
    )
    parser.scoring.add_argument(
        "--jobs",
        type=positive_integer,
        metavar="N",
        help="languages to work on at once (default: one per core)",
    )


def add_measures(parser: Parser) -> None:
    parser.output.add_argument(
        "--measures",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="show these measures, such as: mwe token unseen VID",
    )


def add_name(parser: Parser) -> None:
    parser.output.add_argument("--name", metavar="TEXT", help="the title of the HTML page")


def add_seed(parser: Parser) -> None:
    parser.scoring.add_argument(
        "--seed", type=int, default=0, metavar="N", help="seed of the resampling (default: 0)"
    )


def add_output(parser: Parser, formats: Sequence[str]) -> None:
    parser.output.add_argument(
        "--format",
        choices=formats,
        default="text",
        metavar="NAME",
        help=f"text (default), {', '.join(formats[1:])}",
    )
    if "latex" in formats:
        parser.output.add_argument(
            "--as-percent", action="store_true", help="in tables, show 70.14 for 0.7014"
        )
    parser.output.add_argument(
        "--output",
        type=path,
        action=OnePath,
        metavar="FILE",
        help="write to this file; an error leaves it as it was",
    )
    add_strict(parser)


def add_strict(parser: Parser) -> None:
    parser.output.add_argument("--strict", action="store_true", help="make every warning an error")


def usable_cores() -> int:
    """The cores that this process may use, which on a cluster are not all that the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def _label(text: str) -> str:
    if not is_label(text):
        raise argparse.ArgumentTypeError(f"expected a label on one line, not {text!r}")
    return text
