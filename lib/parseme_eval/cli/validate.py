"""evaluate.py validate: check files before they are submitted."""

from __future__ import annotations

from ..corpus import Role
from ..diagnostics import ERROR, Diagnostics, counted, escape_controls
from ..files import name_of
from ..model import category_order
from ..validation.census import Census, read_reference, validate
from . import console
from .arguments import Parser

DESCRIPTION = """\
Check .cupt files and list their faults. If none is an error, print the size of each
file and exit with 0; otherwise exit with 1."""

EXAMPLES = """\
examples:
  {prog} test.system.cupt --gold test.blind.cupt
  {prog} --blind test.blind.cupt
"""


def run(argv: list[str]) -> int:
    parser = Parser("validate", DESCRIPTION, EXAMPLES)
    parser.add_argument(
        "files", type=parser.source, nargs="+", metavar="FILE", help="what to check"
    )
    parser.add_file("--gold", "a gold or blind file that they must align with", required=False)
    parser.add_argument("--blind", action="store_true", help='expect "_" for every MWE cell')
    parser.add_output_options(())
    arguments = parser.parse_intermixed_args(argv)

    diagnostics = Diagnostics(strict=arguments.strict, keep_going=True)
    reference = read_reference(arguments.gold, diagnostics) if arguments.gold else None
    failed = _tell(diagnostics)
    role = Role.BLIND if arguments.blind else Role.PRED
    summaries = []
    for source in arguments.files:
        # Each file has its own cap on messages, so that a bad one does not hide the next.
        diagnostics = Diagnostics(strict=arguments.strict, keep_going=True)
        summaries.append(_summary(name_of(source), validate(source, role, reference, diagnostics)))
        failed |= _tell(diagnostics)
    if failed:
        return console.BAD_INPUT
    console.write("".join(summaries))
    return console.OK


def _tell(diagnostics: Diagnostics) -> bool:
    """Print the findings, and return whether one is an error."""
    console.tell_all(diagnostics.findings)
    return any(finding.severity == ERROR for finding in diagnostics.findings)


def _summary(file: str, census: Census) -> str:
    categories = census.categories
    sizes = [
        (census.sentences, "sentence"),
        (census.words, "word"),
        (sum(categories.values()), "MWE"),
    ]
    summary = f"{file}: " + ", ".join(counted(*size) for size in sizes)
    if categories:
        names = sorted(categories, key=category_order)
        summary += f" ({', '.join(f'{name} {categories[name]}' for name in names)})"
    return escape_controls(summary) + "\n"
