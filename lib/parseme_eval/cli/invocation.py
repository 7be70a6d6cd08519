"""One call of a command: its arguments, its findings, and where its output goes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..diagnostics import Diagnostics, Finding, UsageError
from ..files.writing import refuse_input, refuse_read_only, write_whole
from ..scoring.results import Line
from . import console
from .options import DEFAULT_SPLIT
from .parser import Parser


class Invocation:
    """Parses the arguments, and refuses a bad place for the output before any work is done."""

    def __init__(self, parser: Parser, argv: Sequence[str], keep_going: bool = False) -> None:
        self.arguments = parser.parse(argv)
        self.diagnostics = Diagnostics(strict=self.arguments.strict, keep_going=keep_going)
        # A command may replace this, to tell fewer warnings than JSON lists.
        self.shorten: Callable[[list[Finding]], list[Finding]] = list
        output = getattr(self.arguments, "output", None)
        self.path: str | None = None if output == "-" else output
        self.protect(parser.inputs)
        if self.path:
            refuse_read_only(self.path)
        for option in parser.repeated_options:
            message = f"{option} takes one path, so all but the last are dropped; give it once"
            self.diagnostics.warn(option, None, "repeated-option", message)

    @property
    def split(self) -> str:
        """The split that is looked for in folders."""
        return self.arguments.split or DEFAULT_SPLIT

    def protect(self, inputs: Iterable[object]) -> None:
        """Refuse to go on if the output would replace one of these files."""
        refuse_input(self.path or sys.stdout, inputs)

    def measures(self, lines: Iterable[Line]) -> list[Line]:
        """The lines that --measures names. Without the option, there are none."""
        from ..scoring.measures import choose

        return choose(self.arguments.measures, lines)

    def refuse(self, reason: str, *options: str) -> None:
        """Stop with a usage error if one of these options is given."""
        for option in options:
            if getattr(self.arguments, option.removeprefix("--")):
                raise UsageError(f"{option} {reason}")

    def write(self, pieces: Iterable[str]) -> None:
        if self.path:
            write_whole(self.path, pieces)
        else:
            for piece in pieces:
                console.write(piece)

    def tell_findings(self) -> None:
        for finding in self.shorten(self.diagnostics.findings):
            console.tell(str(finding))

    def finish(self, output: str) -> int:
        self.tell_findings()
        self.write([output])
        return console.OK

    def finish_with_json(self, fields: Mapping[str, Any], signature: str) -> int:
        from ..json_output import format_document  # A text report starts faster without it.

        return self.finish(format_document(fields, signature, self.diagnostics.findings))
