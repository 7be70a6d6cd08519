"""evaluate.py rank: rank many systems on many languages."""

from __future__ import annotations

from functools import partial

from ..averaging.means import DOCUMENTED, RULES
from ..campaign.predictions import Detail
from ..campaign.repeats import without_repeats
from ..campaign.results import LanguageResults, hash_data
from ..campaign.saved_reports import read_languages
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
    languages = _results(call)
    split = call.split if arguments.gold else None
    board = Leaderboard(languages, RULES[arguments.rules or DOCUMENTED.name], split)
    if not arguments.gold and arguments.label not in (DEFAULT_LABEL, board.label):
        message = "saved reports keep their own label; give --gold to score them again"
        call.diagnostics.warn("--label", None, "unused-label", message)
    measures = call.measures(board.lines)
    board.test(measures[:1], arguments.seed)

    settings = {"rules": board.rules.name, "languages": len(languages)}
    if arguments.gold:
        settings.update(corrected=arguments.corrected, data=hash_data(languages))
    if arguments.gold or board.has_several_runs:
        settings.update(seed=arguments.seed)
    signature = format_signature(**settings)

    if arguments.format == "json":
        return call.finish_with_json(ranking_fields(board, measures), signature)
    if arguments.format == "html":
        page = RankingPage(board, measures, arguments.as_percent)
        return call.finish(page.html(arguments.name, signature))
    output = RankingTables(board, measures, arguments.as_percent, arguments.format)
    usual_extent = SUMMARY if measures or arguments.format == "text" else EVERYTHING
    tables = output.tables(arguments.show or usual_extent)
    notes = [*output.notes(), signature]
    if arguments.format == "text" and not arguments.show:
        notes.append("For more, add --show languages or --show all.")
    return call.finish(render(tables, arguments.format, notes, output.verdicts()))


def _results(call: Invocation) -> list[LanguageResults]:
    """Score the predictions or, without gold, read the saved reports."""
    arguments = call.arguments
    if not arguments.gold:
        reason = "needs --gold, since saved reports cannot be scored again"
        call.refuse(reason, "--corrected", "--split", "--bio", "--train")
    found = find(call, lambda task: task.systems(arguments.systems))
    call.shorten = partial(without_repeats, list(found[0].files))
    if not arguments.gold:
        return read_languages(found, call.diagnostics)
    settings = options.scoring_options(arguments)
    return score_languages(call, found, settings, Detail.COUNTS_BY_SENTENCE, forgiving=True)


def _parser() -> Parser:
    parser = Parser("rank", "SYSTEMS [--gold GOLD]", DESCRIPTION, EXAMPLES)
    parser.add_input("systems", "the folder of submissions", "SYSTEMS")
    parser.add_input("--gold", "the folder of gold files", "GOLD")
    parser.add_inputs("--train", "what is seen (default: train.cupt dev.cupt)", "NAME")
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
