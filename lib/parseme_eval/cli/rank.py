"""evaluate.py rank: rank many systems on many languages."""

from __future__ import annotations

import argparse
import os
from functools import partial
from pathlib import Path

from ..averaging.checks import refuse_mixed_labels, warn_of_missing_train
from ..averaging.means import DOCUMENTED, PUBLISHED, RULES
from ..diagnostics import Diagnostics, Finding
from ..document import format_document
from ..files.writing import write_whole
from ..ranking import output as report
from ..ranking.folders import find_predictions, find_reports
from ..ranking.leaderboard import Leaderboard, rank
from ..ranking.submissions import SCORED, LanguageResults, read_language, score_language
from ..reports.saved import read_reports
from ..scoring.phenomena import DEFAULT_LABEL
from ..scoring.scorer import Options
from ..signature import digest, format_signature
from ..tables.render import render
from . import console
from .arguments import TABLE_FORMATS, Parser, positive_integer
from .parallel import map_in_order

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
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.corrected and not arguments.gold:
        parser.error("--corrected needs --gold, since saved reports cannot be scored again")

    diagnostics = Diagnostics(strict=arguments.strict)
    languages = _load(arguments, diagnostics)
    for language in languages:
        diagnostics.merge(language.diagnostics)
    if not arguments.gold:
        _check_reports(languages, arguments.label, diagnostics)
    board = rank(languages, RULES[arguments.rules], arguments.seed)

    findings = diagnostics.findings + [each for language in languages for each in language.failures]
    output = _format(board, arguments, _signature(languages, arguments), findings)
    console.tell_all(findings)
    if arguments.output in (None, "-"):
        console.write(output)
    else:
        write_whole(arguments.output, output)
    return console.OK


def _parser() -> Parser:
    parser = Parser("rank", DESCRIPTION, EXAMPLES)
    parser.add_argument("systems", type=Path, metavar="SYSTEMS", help="the folder of submissions")
    parser.add_argument("--gold", type=Path, metavar="GOLD", help="the folder of gold files")
    parser.add_argument(
        "--rules",
        choices=(DOCUMENTED.name, PUBLISHED.name),
        default=DOCUMENTED.name,
        help="average as the task defines it (default), or as its published tables do",
    )
    parser.add_scoring_options()
    parser.add_seed()
    parser.add_argument(
        "--jobs",
        type=positive_integer,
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
    parser.add_argument("--output", metavar="FILE", help="write to this file, whole or not at all")
    parser.add_output_options((*TABLE_FORMATS, "html"))
    return parser


def _load(arguments: argparse.Namespace, diagnostics: Diagnostics) -> list[LanguageResults]:
    if not arguments.gold:
        return [
            read_language(each, read_reports, arguments.strict)
            for each in find_reports(arguments.systems)
        ]
    options = Options(arguments.corrected, arguments.label)
    languages = find_predictions(arguments.systems, arguments.gold, diagnostics)
    score = partial(score_language, options=options, strict=arguments.strict)
    return map_in_order(score, languages, arguments.jobs, "languages")


def _check_reports(languages: list[LanguageResults], label: str, diagnostics: Diagnostics) -> None:
    submissions = (each for language in languages for each in language.submissions.values())
    reports = [each.report for each in submissions if each.status == SCORED]
    refuse_mixed_labels(reports)
    warn_of_missing_train(reports, diagnostics)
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


def _format(
    board: Leaderboard, arguments: argparse.Namespace, signature: str, findings: list[Finding]
) -> str:
    if arguments.format == "json":
        return format_document(report.ranking_fields(board), signature, findings)
    if arguments.format == "html":
        return report.ranking_page(board, signature)
    extent = arguments.show or (report.SUMMARY if arguments.format == "text" else report.EVERYTHING)
    notes = [*report.ranking_notes(board), signature]
    if arguments.format == "text" and not arguments.show:
        notes.append("For more, add --show languages or --show all.")
    tables = report.ranking_tables(board, extent, for_csv=arguments.format == "csv")
    return render(tables, arguments.format, notes)
