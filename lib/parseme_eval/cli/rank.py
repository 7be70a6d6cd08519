"""evaluate.py rank: rank many systems on many languages."""

from __future__ import annotations

import argparse
import os
from functools import partial
from pathlib import Path

from ..averaging.checks import (
    refuse_mixed_labels,
    warn_of_missing_train,
    warn_of_mixed_corrections,
    warn_of_repeated_language,
)
from ..averaging.means import DOCUMENTED, PUBLISHED, RULES
from ..diagnostics import Diagnostics
from ..ranking import output as report
from ..ranking.folders import find_predictions, find_reports
from ..ranking.leaderboard import Leaderboard, rank
from ..ranking.submissions import SCORED, LanguageResults, read_language, score_language
from ..reports.saved import read_reports
from ..scoring.phenomena import DEFAULT_LABEL
from ..signature import digest, format_signature
from ..tables.render import render
from . import options
from .invocation import Invocation
from .parallel import map_in_order
from .parser import Parser

DESCRIPTION = """\
Rank systems by every measure, for each language and as macro-averages. A submission
that is missing or cannot be scored counts 0, and is marked."""

EXAMPLES = """\
folders:
  SYSTEMS/<name>.<track>/<LANG>/test.system.cupt   scored when --gold is given
  SYSTEMS/<name>.<track>/<LANG>/results.txt        read when it is not
  GOLD/<LANG>/test.cupt                            with train.cupt and dev.cupt, if any

examples:
  {prog} systems --gold gold
  {prog} systems --gold gold --format html --output rankings.html
  {prog} reports --rules published --show languages --format latex
"""


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv)
    arguments, diagnostics = call.arguments, call.diagnostics
    if arguments.corrected and not arguments.gold:
        call.parser.error("--corrected needs --gold, since saved reports cannot be scored again")

    languages = _load(call)
    for language in languages:
        diagnostics.merge(language.diagnostics)
    if not arguments.gold:
        _check_reports(languages, arguments.label, diagnostics)
    board = rank(languages, RULES[arguments.rules], arguments.seed)

    signature = _signature(languages, arguments)
    if arguments.format == "json":
        return call.finish_with_json(report.ranking_fields(board), signature)
    return call.finish(_format(board, arguments, signature))


def _parser() -> Parser:
    parser = Parser("rank", "SYSTEMS [--gold GOLD]", DESCRIPTION, EXAMPLES, {"--o": "--output"})
    parser.add_input("systems", "the folder of submissions", "SYSTEMS")
    parser.add_input("--gold", "the folder of gold files", "GOLD")
    parser.add_argument(
        "--rules",
        choices=(DOCUMENTED.name, PUBLISHED.name),
        default=DOCUMENTED.name,
        help="average as the task defines it (default), or as its published tables do",
    )
    options.add_scoring(parser)
    options.add_seed(parser)
    parser.add_argument(
        "--jobs",
        type=options.positive_integer,
        default=os.cpu_count() or 1,
        metavar="N",
        help="how many languages to score at once (default: one per core)",
    )
    parser.add_argument(
        "--show",
        choices=report.EXTENTS,
        help="the summary (default for text), F by language too, or every ranking (default for "
        "other tables); JSON and HTML always have everything",
    )
    options.add_output(parser, (*options.TABLE_FORMATS, "html"))
    return parser


def _load(call: Invocation) -> list[LanguageResults]:
    arguments = call.arguments
    if arguments.gold:
        found = find_predictions(Path(arguments.systems), Path(arguments.gold), call.diagnostics)
    else:
        found = find_reports(Path(arguments.systems))
    call.protect(path for each in found for path in (*each.files.values(), each.gold, *each.train))
    if not arguments.gold:
        return [read_language(each, read_reports, arguments.strict) for each in found]
    score = partial(
        score_language, options=options.scoring_options(arguments), strict=arguments.strict
    )
    return map_in_order(score, found, arguments.jobs, "languages")


def _check_reports(languages: list[LanguageResults], label: str, diagnostics: Diagnostics) -> None:
    submissions = (each for language in languages for each in language.submissions.values())
    reports = [each.report for each in submissions if each.status == SCORED]
    refuse_mixed_labels(reports)
    warn_of_missing_train(reports, diagnostics)
    warn_of_mixed_corrections(reports, diagnostics)
    for system in languages[0].submissions:
        own = [language.submissions[system] for language in languages]
        warn_of_repeated_language(
            [each.report for each in own if each.status == SCORED], diagnostics
        )
    labels = {each.result.label for each in reports if each.result}
    if label not in (DEFAULT_LABEL, *labels):
        message = "saved reports keep their own label; give --gold to score them again"
        diagnostics.warn("--label", None, "unused-label", message)


def _signature(languages: list[LanguageResults], arguments: argparse.Namespace) -> str:
    fields = {"rules": arguments.rules, "languages": len(languages)}
    if arguments.gold:
        fields["corrected"] = arguments.corrected
        fields["data"] = digest([each.name, each.data_hashes] for each in languages)
        fields["seed"] = arguments.seed
    return format_signature(**fields)


def _format(board: Leaderboard, arguments: argparse.Namespace, signature: str) -> str:
    if arguments.format == "html":
        return report.ranking_page(board, signature)
    extent = arguments.show or (report.SUMMARY if arguments.format == "text" else report.EVERYTHING)
    notes = [*report.ranking_notes(board), signature]
    if arguments.format == "text" and not arguments.show:
        notes.append("For more, add --show languages or --show all.")
    tables = report.ranking_tables(board, extent, for_csv=arguments.format == "csv")
    return render(tables, arguments.format, notes)
