"""evaluate.py validate: check files before they are submitted."""

from __future__ import annotations

from ..corpus import Dialect, Role
from ..diagnostics import ERROR, escape_controls
from ..files import name_of
from ..scoring.alignment import OTHER_TEXT
from ..validation.census import read_reference, validate
from . import console, options
from .invocation import Invocation
from .parser import Parser

DESCRIPTION = """\
Check .cupt files and list their faults. If none is an error, print the size of each
file and exit with 0; otherwise exit with 1."""

EXAMPLES = """\
examples:
  {prog} test.system.cupt --gold test.blind.cupt
  {prog} --blind test.blind.cupt
"""


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv, keep_going=True, fatal=[OTHER_TEXT])
    arguments, diagnostics = call.arguments, call.diagnostics
    role, dialect = Role.BLIND if arguments.blind else Role.PRED, Dialect(bio=arguments.bio)
    reference = arguments.gold and read_reference(arguments.gold, dialect, diagnostics)
    summaries = [
        f"{name_of(source)}: {validate(source, role, dialect, reference, diagnostics)}"
        for source in arguments.files
    ]
    if any(finding.severity == ERROR for finding in diagnostics.findings):
        call.tell_findings()
        return console.BAD_INPUT
    return call.finish("".join(escape_controls(summary) + "\n" for summary in summaries))


def _parser() -> Parser:
    parser = Parser(
        "validate", "FILE...", DESCRIPTION, EXAMPLES, {"--b": "--blind", "--s": "--strict"}
    )
    parser.add_inputs("files", "what to check")
    parser.add_input("--gold", "a gold or blind file that they must align with")
    parser.input.add_argument("--blind", action="store_true", help='expect "_" for every MWE cell')
    options.add_bio(parser)
    options.add_strict(parser)
    return parser
