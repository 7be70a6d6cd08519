"""evaluate.py analyze: show what a system gets wrong."""

from __future__ import annotations

from ..analysis.outcomes import Analysis
from ..analysis.output import analysis_fields, analysis_tables, format_error_list
from ..analysis.page import analysis_page
from ..diagnostics import UsageError
from ..files import is_folder, name_of
from ..scoring.scorer import Scorer
from ..signature import GoldHash, hash_train, sign_scores
from ..tables.render import render
from . import options
from .invocation import Invocation
from .naming import system_name
from .parser import Parser

DESCRIPTION = """\
Show what a system gets wrong: outcomes, confused categories, recall by gap length and
by frequency in train, and the expressions most often missed or wrongly predicted."""

EXAMPLES = """\
examples:
  {prog} --gold test.cupt --pred system.cupt --train train.cupt
  {prog} --gold test.cupt --pred system.cupt --list | grep -w missed
  {prog} --gold test.cupt --pred system.cupt --format html --output errors.html
"""

DEFAULT_LIMIT = 5


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv)
    arguments, diagnostics = call.arguments, call.diagnostics
    if is_folder(arguments.gold) or is_folder(arguments.pred):
        raise UsageError("analyze takes one language at a time; give its gold and predicted files")
    if arguments.format != "text":
        call.refuse(f"prints text, so it cannot go with --format {arguments.format}", "--list")

    scorer = Scorer.trained_on(arguments.train, options.scoring_options(arguments), diagnostics)
    gold_hash = GoldHash()
    golds = gold_hash.watch(scorer.read_gold(arguments.gold, diagnostics))
    analysis = Analysis(scorer.score(golds, arguments.pred, diagnostics), scorer.train)
    signature = sign_scores(arguments.corrected, gold_hash, hash_train(scorer.train))

    limit = arguments.limit or DEFAULT_LIMIT
    percent = arguments.as_percent
    if arguments.list:
        return call.finish(format_error_list(analysis))
    if arguments.format == "json":
        return call.finish_with_json(analysis_fields(analysis, arguments.limit), signature)
    if arguments.format == "html":
        title = arguments.name or f"Errors: {system_name(name_of(arguments.pred))}"
        return call.finish(analysis_page(analysis, limit, percent, title, signature))
    return call.finish(render(analysis_tables(analysis, limit, percent), arguments.format))


def _parser() -> Parser:
    parser = Parser("analyze", "--gold FILE --pred FILE", DESCRIPTION, EXAMPLES)
    options.add_gold(parser)
    parser.add_input("--pred", "the prediction for the same sentences", required=True)
    options.add_train(parser)
    options.add_scoring(parser)
    parser.output.add_argument(
        "--limit",
        type=options.positive_integer,
        metavar="N",
        help=f"how many expressions to list (default: {DEFAULT_LIMIT}, and all in JSON)",
    )
    parser.output.add_argument(
        "--list", action="store_true", help="print each error on a line instead"
    )
    options.add_name(parser)
    options.add_output(parser, (*options.TABLE_FORMATS, "html"))
    return parser
