"""evaluate.py validate: check files before they are submitted."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..corpus.builder import Dialect, Role
from ..diagnostics import ERROR, escape_controls
from ..files import Source, is_folder, name_of
from ..validation.validate import read_reference, validate
from . import console, options
from .invocation import Invocation
from .parser import Parser

if TYPE_CHECKING:
    from ..campaign.discovery import Language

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
    call = Invocation(_parser(), argv, keep_going=True)
    arguments, diagnostics = call.arguments, call.diagnostics
    role = Role.BLIND if arguments.blind else Role.PRED
    dialect = Dialect(bio=arguments.bio)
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
    for path in arguments.files:
        for language in _languages_in(path, call):
            if files := [file for file in language.files.values() if file]:
                yield language.gold, files


def _languages_in(submission: Source, call: Invocation) -> list[Language]:
    # Checking single files starts faster without these.
    from ..campaign import caveats
    from ..campaign.discovery import gaps_in
    from .campaign import find

    paths, is_blind = {"this submission": submission}, call.arguments.blind
    languages = find(
        call, lambda task: task.submissions(paths, blind=is_blind, one_run=False), blind_gold=True
    )
    for run, gap in gaps_in(languages).items():
        call.diagnostics.warn(run.path, None, "missing-language", caveats.no_result(gap))
    return languages


def _parser() -> Parser:
    parser = Parser("validate", "FILE...", DESCRIPTION, EXAMPLES)
    parser.add_inputs("files", "files, or the folder or zip of a submission")
    parser.add_input("--gold", "a gold or blind file to align with, or their folder", "GOLD")
    options.add_folders(parser)
    parser.input.add_argument("--blind", action="store_true", help='expect "_" for every MWE cell')
    options.add_bio(parser)
    options.add_strict(parser)
    return parser
