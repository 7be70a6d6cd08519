"""evaluate.py analyze: show what a system gets wrong."""

from __future__ import annotations

from ..analysis.outcomes import Analysis
from ..analysis.output import analysis_fields, analysis_tables, format_error_list
from ..analysis.page import analysis_page
from ..diagnostics import Diagnostics
from ..document import format_document
from ..files import name_of
from ..signature import hash_gold_while, sign_scores
from ..tables.render import render
from . import console
from .arguments import TABLE_FORMATS, Parser, build_scorer, positive_integer

DESCRIPTION = """\
Show what a system gets wrong: outcomes, confused categories, recall by gap length and
by frequency in train, and the expressions most often missed or wrongly predicted."""

EXAMPLES = """\
examples:
  {prog} --gold test.cupt --pred system.cupt --train train.cupt
  {prog} --gold test.cupt --pred system.cupt --list | grep -w missed
  {prog} --gold test.cupt --pred system.cupt --format html > errors.html
"""

DEFAULT_LIMIT = 5


def run(argv: list[str]) -> int:
    parser = Parser("analyze", DESCRIPTION, EXAMPLES)
    parser.add_corpora()
    parser.add_argument(
        "--limit",
        type=positive_integer,
        metavar="N",
        help=f"how many expressions to list (default: {DEFAULT_LIMIT}, and all in JSON)",
    )
    parser.add_argument("--list", action="store_true", help="print every error on a line instead")
    parser.add_output_options((*TABLE_FORMATS, "html"))
    arguments = parser.parse_args(argv)
    if arguments.list and arguments.format != "text":
        parser.error(f"--list prints text, so it cannot go with --format {arguments.format}")

    diagnostics = Diagnostics(strict=arguments.strict)
    scorer = build_scorer(arguments, diagnostics)
    preds = scorer.read_pred(arguments.pred, diagnostics)
    analysis, gold_hash = hash_gold_while(
        scorer.read_gold(arguments.gold, diagnostics),
        lambda golds: Analysis(scorer.score(golds, preds, diagnostics), scorer.train),
    )
    signature = sign_scores(arguments.corrected, gold_hash, scorer.train)

    limit = arguments.limit or DEFAULT_LIMIT
    if arguments.list:
        output = format_error_list(analysis)
    elif arguments.format == "json":
        fields = analysis_fields(analysis, arguments.limit)
        output = format_document(fields, signature, diagnostics.findings)
    elif arguments.format == "html":
        files = f"{name_of(arguments.pred)} against {name_of(arguments.gold)}"
        output = analysis_page(analysis, limit, files, signature)
    else:
        output = render(analysis_tables(analysis, limit), arguments.format)
    console.tell_all(diagnostics.findings)
    console.write(output)
    return console.OK
