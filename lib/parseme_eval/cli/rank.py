"""evaluate.py rank: rank many systems on many languages."""

from __future__ import annotations

from ..averaging.means import DOCUMENTED, RULES
from ..campaign.results import hash_data, read_languages
from ..ranking.leaderboard import Leaderboard
from ..ranking.output import EVERYTHING, EXTENTS, SUMMARY, RankingTables, ranking_fields
from ..ranking.page import RankingPage
from ..scoring.phenomena import DEFAULT_LABEL
from ..signature import format_signature
from ..tables.render import render
from . import options
from .campaign import find, score_languages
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
    if not arguments.gold:
        reason = "needs --gold, since saved reports cannot be scored again"
        call.refuse(reason, "--corrected", "--split", "--bio")
    found = find(call, lambda task: task.systems(arguments.systems))
    fields = {}
    if arguments.gold:
        languages = score_languages(call, found, options.scoring_options(arguments), forgiving=True)
        fields = {"corrected": arguments.corrected, "data": hash_data(languages)}
    else:
        languages = read_languages(found, call.diagnostics)
    board = Leaderboard(languages, RULES[arguments.rules or DOCUMENTED.name])
    if not arguments.gold and arguments.label not in (DEFAULT_LABEL, board.label):
        message = "saved reports keep their own label; give --gold to score them again"
        call.diagnostics.warn("--label", None, "unused-label", message)
    measures = call.measures(board.lines)
    board.test(measures[:1], arguments.seed)
    if arguments.gold or board.has_several_runs:
        fields["seed"] = arguments.seed
    signature = format_signature(rules=board.rules.name, languages=len(languages), **fields)

    if arguments.format == "json":
        return call.finish_with_json(ranking_fields(board, measures), signature)
    if arguments.format == "html":
        page = RankingPage(board, measures, arguments.as_percent)
        return call.finish(page.html(arguments.name, signature))
    extent = arguments.show or (SUMMARY if measures or arguments.format == "text" else EVERYTHING)
    output = RankingTables(board, measures, arguments.as_percent)
    notes = [*output.notes(), signature]
    if arguments.format == "text":
        hints = [] if arguments.show else ["For more, add --show languages or --show all."]
        notes = [*output.verdicts(), "", *notes, *hints]
    tables = output.tables(extent, for_csv=arguments.format == "csv")
    return call.finish(render(tables, arguments.format, notes))


def _parser() -> Parser:
    abbreviations = {"--o": "--output"}
    parser = Parser("rank", "SYSTEMS [--gold GOLD]", DESCRIPTION, EXAMPLES, abbreviations)
    parser.add_input("systems", "the folder of submissions", "SYSTEMS")
    parser.add_input("--gold", "the folder of gold files", "GOLD")
    options.add_folders(parser)
    options.add_scoring(parser)
    options.add_averaging(parser)
    options.add_seed(parser)
    options.add_measures(parser)
    parser.output.add_argument(
        "--show",
        choices=EXTENTS,
        metavar="WHAT",
        help="how much to show: summary, languages or all",
    )
    options.add_name(parser)
    options.add_output(parser, (*options.TABLE_FORMATS, "html"))
    return parser
