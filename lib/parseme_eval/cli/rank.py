"""evaluate.py rank: rank many systems on many languages."""

from __future__ import annotations

from collections.abc import Sequence

from ..averaging import checks
from ..averaging.means import DOCUMENTED, PUBLISHED, RULES
from ..diagnostics import Diagnostics
from ..ranking.leaderboard import Leaderboard, rank
from ..ranking.output import (
    EVERYTHING,
    EXTENTS,
    SUMMARY,
    ranking_fields,
    ranking_notes,
    ranking_tables,
)
from ..ranking.page import ranking_page
from ..ranking.submissions import LanguageResults, read_language, scored_reports
from ..scoring.phenomena import DEFAULT_LABEL
from ..scoring.results import Line
from ..signature import format_signature
from ..tables.render import render
from . import options
from .campaign import Campaign, hash_data, score_languages
from .invocation import Invocation
from .parser import Parser

DESCRIPTION = """\
Rank systems by every measure, for each language and as macro-averages. A submission
that is missing or cannot be scored counts 0, and is marked."""

EXAMPLES = """\
folders:
  GOLD/<LANG>/test.cupt, with train.cupt and dev.cupt if there are any
  SYSTEMS/<name>.<track>/<LANG>/test.system.cupt, or results.txt without --gold
  A system's folder may be a zip, and may hold one folder for each of several runs.

examples:
  {prog} systems --gold data --format html --output rankings.html
  {prog} runs --gold data --measures mwe unseen --format latex
"""


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv)
    arguments = call.arguments
    if arguments.gold:
        found = Campaign(call).predictions(arguments.systems)
        settings = options.scoring_options(arguments)
        languages = score_languages(call, found, settings, arguments.jobs, forgiving=True)
        data = {
            "corrected": settings.corrected,
            "data": hash_data(languages),
            "seed": arguments.seed,
        }
    else:
        reason = "needs --gold, since saved reports cannot be scored again"
        call.refuse(reason, "--corrected", "--split", "--bio")
        found = Campaign(call).reports(arguments.systems)
        languages = [read_language(language, call.diagnostics) for language in found]
        _check_reports(languages, arguments.label, call.diagnostics)
        data = {}
    board = rank(languages, RULES[arguments.rules], arguments.seed)
    if board.has_several_runs:
        data["seed"] = arguments.seed
    signature = format_signature(rules=arguments.rules, languages=len(languages), **data)

    measures = call.measures(board.lines)
    if arguments.format == "json":
        return call.finish_with_json(ranking_fields(board, measures), signature)
    if arguments.format == "html":
        return call.finish(ranking_page(board, measures, arguments.name, signature))
    return call.finish(_tables(board, measures, arguments.show, arguments.format, signature))


def _parser() -> Parser:
    abbreviations = {"--o": "--output"}
    parser = Parser("rank", "SYSTEMS [--gold GOLD]", DESCRIPTION, EXAMPLES, abbreviations)
    parser.add_input("systems", "the folder of submissions", "SYSTEMS")
    parser.add_input("--gold", "the folder of gold files", "GOLD")
    options.add_folders(parser)
    parser.scoring.add_argument(
        "--rules",
        choices=(DOCUMENTED.name, PUBLISHED.name),
        default=DOCUMENTED.name,
        metavar="NAME",
        help="average as documented (default), or as published",
    )
    options.add_scoring(parser)
    options.add_seed(parser)
    parser.scoring.add_argument(
        "--jobs",
        type=options.positive_integer,
        default=options.usable_cores(),
        metavar="N",
        help="languages to score at once (default: one per core)",
    )
    options.add_measures(parser)
    parser.output.add_argument(
        "--show", choices=EXTENTS, metavar="WHAT", help="summary, languages too, or all rankings"
    )
    options.add_name(parser)
    options.add_output(parser, (*options.TABLE_FORMATS, "html"))
    return parser


def _check_reports(languages: list[LanguageResults], label: str, diagnostics: Diagnostics) -> None:
    reports = scored_reports(
        each for language in languages for each in language.submissions.values()
    )
    checks.refuse_mixed_labels(reports)
    checks.warn_of_missing_train(reports, diagnostics)
    checks.warn_of_mixed_corrections(reports, diagnostics)
    for one_run in languages[0].submissions:
        own = scored_reports(language.submissions[one_run] for language in languages)
        checks.warn_of_repeated_language(own, diagnostics)
    labels = {each.result.label for each in reports if each.result}
    if label not in (DEFAULT_LABEL, *labels):
        message = "saved reports keep their own label; give --gold to score them again"
        diagnostics.warn("--label", None, "unused-label", message)


def _tables(
    board: Leaderboard, measures: Sequence[Line], show: str | None, format_name: str, signature: str
) -> str:
    extent = show or (SUMMARY if measures or format_name == "text" else EVERYTHING)
    notes = [*ranking_notes(board, shows_p=extent == EVERYTHING or not measures), signature]
    if format_name == "text" and not show:
        notes.append("For more, add --show languages or --show all.")
    return render(ranking_tables(board, extent, measures, format_name == "csv"), format_name, notes)
