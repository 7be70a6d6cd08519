"""average_of_evaluations.py: macro-average the reports of several languages."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from ..averaging.checks import check_together
from ..averaging.means import DOCUMENTED, ORIGINAL, PUBLISHED, RULES, Average, Rules, average
from ..averaging.output import OPERATIONS, WITH_DEVIATION, average_fields, format_average
from ..diagnostics import Diagnostics, InputError, UsageError, counted
from ..files import Source, identity, name_of
from ..reports.saved import read_reports
from ..scoring.results import GLOBAL_MWE, Result, SavedReport
from ..signature import format_signature
from . import console, options
from .invocation import Invocation
from .parser import Parser

DESCRIPTION = "Macro-average the scorer's text or JSON reports, one per language."

EXAMPLES = """\
rules:
  documented  as the task defines it: F is the mean of the languages' F (default)
  published   as in the task's tables and on Codabench: F comes from mean P and mean R
  original    as the organisers' script prints it: a missing language is not counted

examples:
  {prog} BG/eval.txt DE/eval.txt
  {prog} --rules published --languages 14 */eval.txt
"""

MOST_LANGUAGES = 10_000


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv)
    arguments, diagnostics = call.arguments, call.diagnostics
    if (arguments.languages or 0) > MOST_LANGUAGES:
        raise UsageError(f"--languages is over the limit of {MOST_LANGUAGES}")

    rules = RULES[arguments.rules or DOCUMENTED.name]
    _refuse_repeats(arguments.reports)
    reports = [report for source in arguments.reports for report in read_reports(source)]
    check_together([reports], diagnostics, any_labels=rules is ORIGINAL)
    languages = _languages(reports, arguments.languages, rules, diagnostics)
    mean = average(languages, rules)

    if arguments.format == "json":
        signature = format_signature(rules=rules.name, languages=mean.languages)
        call.finish_with_json(average_fields(mean), signature)
    else:
        call.finish(format_average(mean, arguments.operation, _wants_colour(call)))
    if arguments.rules is None:
        _tell_if_different(mean, average(languages, PUBLISHED))
    return console.OK


def _parser() -> Parser:
    parser = Parser("", "REPORT...", DESCRIPTION, EXAMPLES)
    parser.add_inputs("reports", 'saved reports, or "-"', "REPORT")
    parser.scoring.add_argument("--rules", choices=RULES, metavar="NAME", help="see below")
    parser.scoring.add_argument(
        "--languages",
        type=options.positive_integer,
        metavar="N",
        help="how many the task has; those without a report count 0",
    )
    parser.output.add_argument(
        "--operation",
        choices=OPERATIONS,
        default=WITH_DEVIATION,
        metavar="NAME",
        help="avg+stddev (default), avg, or list for each language's values",
    )
    options.add_output(parser, ("text", "json"))
    return parser


def _refuse_repeats(sources: Sequence[Source]) -> None:
    seen = set()
    for source in sources:
        file = identity(source)
        if file and file in seen:
            message = "this file is given twice, so its language would count twice; give it once"
            raise InputError(name_of(source), None, "same-file", message)
        seen.add(file)


def _languages(
    reports: Sequence[SavedReport], expected: int | None, rules: Rules, diagnostics: Diagnostics
) -> list[Result | None]:
    """One item per language of the task, None for those with no results."""
    expected = expected or len(reports)
    if len(reports) > expected:
        extra = reports[expected]
        message = f"there are {len(reports)} reports, but --languages is {expected}; correct one"
        raise InputError(extra.file, extra.line, "too-many-reports", message)
    if not rules.counts_missing and not any(report.result for report in reports):
        message = "every report is empty, so there is nothing to average; score again"
        raise InputError(reports[0].file, None, "empty-file", message)
    treatment = f"not counted under --rules {rules.name}"
    if rules.counts_missing:
        treatment = (
            "counted as 0; only the Global lines are then exact, as the others depend on the gold "
            'data: "evaluate.py rank" gets them all right'
        )
    for report in reports:
        if report.result is None:
            message = f"the report is empty, and is {treatment}"
            diagnostics.warn(report.file, report.line, "no-results", message)
    absent = expected - len(reports)
    if absent:
        message = f"no report for {counted(absent, 'language')} of {expected}, {treatment}"
        diagnostics.warn("--languages", None, "no-results", message)
    return [report.result for report in reports] + [None] * absent


def _tell_if_different(documented: Average, published: Average) -> None:
    if GLOBAL_MWE not in documented.lines:
        return
    ours = f"{documented.lines[GLOBAL_MWE].scores.f1:.4f}"
    theirs = f"{published.lines[GLOBAL_MWE].scores.f1:.4f}"
    if ours != theirs:
        console.tell(
            "NOTE: with --rules published, as in the shared task's tables, the global "
            f"MWE-based F is {theirs}"
        )


def _wants_colour(call: Invocation) -> bool:
    choice = os.environ.get("COLOR_STDOUT")
    if choice in ("always", "never"):
        return choice == "always"
    return not call.path and console.is_terminal(sys.stdout) and not console.colour_is_refused()
