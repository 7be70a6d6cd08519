"""evaluate.py validate: check files before they are submitted."""

from __future__ import annotations

from collections.abc import Iterator
from operator import methodcaller

from ..corpus import Dialect, Role
from ..diagnostics import ERROR, escape_controls
from ..files import Source, is_folder, name_of
from ..scoring.alignment import OTHER_TEXT
from ..validation.validate import read_reference, validate
from . import console, options
from .invocation import Invocation
from .parser import Parser

DESCRIPTION = """\
Check .cupt files and list their faults. If none is an error, print the size of each
file and exit with 0; otherwise exit with 1."""

EXAMPLES = """\
examples:
  {prog} test.system.cupt --gold test.blind.cupt
  {prog} submission.zip --gold data
  {prog} --blind test.blind.cupt
"""


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv, keep_going=True, fatal=[OTHER_TEXT])
    arguments, diagnostics = call.arguments, call.diagnostics
    role, dialect = Role.BLIND if arguments.blind else Role.PRED, Dialect(bio=arguments.bio)
    summaries = []
    for gold, sources in _groups(call):
        reference = None if gold is None else read_reference(gold, dialect, diagnostics)
        for source in sources:
            census = validate(source, role, dialect, reference, diagnostics)
            summaries.append(f"{name_of(source)}: {census}")
    if any(finding.severity == ERROR for finding in diagnostics.findings):
        call.tell_findings()
        return console.BAD_INPUT
    return call.finish("".join(escape_controls(summary) + "\n" for summary in summaries))


def _groups(call: Invocation) -> Iterator[tuple[Source | None, list[Source]]]:
    """The files to check, grouped by the file that they must align with."""
    arguments = call.arguments
    if not any(map(is_folder, arguments.files)):
        call.refuse("needs a submission's folder or zip", "--split", "--only")
        yield arguments.gold, arguments.files
        return
    from .campaign import find  # Checking single files starts faster without it.

    for path in arguments.files:
        search = methodcaller("submissions", {"": path}, blind=arguments.blind, one_run=False)
        for language in find(call, search, blind_gold=True):
            for lacking in (run for run, file in language.files.items() if file is None):
                message = f"there is no file for {language.name}, so that language counts 0"
                call.diagnostics.warn(lacking.path, None, "missing-language", message)
            if files := [file for file in language.files.values() if file]:
                yield language.gold, files


def _parser() -> Parser:
    parser = Parser(
        "validate", "FILE...", DESCRIPTION, EXAMPLES, {"--b": "--blind", "--s": "--strict"}
    )
    parser.add_inputs("files", "files, or the folder or zip of a submission")
    parser.add_input("--gold", "a gold or blind file to align with, or their folder", "GOLD")
    options.add_folders(parser)
    parser.input.add_argument("--blind", action="store_true", help='expect "_" for every MWE cell')
    options.add_bio(parser)
    options.add_strict(parser)
    return parser
