"""evaluate.py compare: test whether systems really differ."""

from __future__ import annotations

from itertools import chain

from ..comparison.changes import format_changes
from ..comparison.estimates import compare
from ..comparison.output import NOTES, comparison_fields, comparison_table
from ..files import name_of
from ..scoring.results import GLOBAL_LINES
from ..scoring.scorer import Scorer
from ..signature import GoldHash, sign_scores
from ..tables.render import render
from . import options
from .invocation import Invocation
from .naming import distinct_names
from .parser import Parser

DESCRIPTION = """\
Compare systems with a baseline on one test set: each F with its 95% confidence
interval, its difference from the baseline's, and the p-value of that difference."""

EXAMPLES = """\
examples:
  {prog} --gold test.cupt --pred old.cupt new.cupt --train train.cupt
  {prog} --gold test.cupt --pred old.cupt new.cupt --list | grep -w lost
"""


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv)
    arguments, diagnostics = call.arguments, call.diagnostics
    if arguments.format != "text" or arguments.measures:
        call.refuse("prints its own lines, so it takes neither --format nor --measures", "--list")
    if len(arguments.pred) < 2:
        call.refuse("needs a baseline and a system after --pred", "--list")
    scorer = Scorer.trained_on(arguments.train, options.scoring_options(arguments), diagnostics)
    gold_hash = GoldHash()
    golds = list(gold_hash.watch(scorer.read_gold(arguments.gold, diagnostics)))
    names = distinct_names(list(map(name_of, arguments.pred)))
    results = (list(scorer.score(golds, source, diagnostics)) for source in arguments.pred)
    if arguments.list:
        return call.finish(format_changes(dict(zip(names, results)), scorer.train))

    scores = {name: [each.scores for each in sentences] for name, sentences in zip(names, results)}
    usual = [*GLOBAL_LINES, *scorer.phenomenon_lines]
    scored = (line for system in scores.values() for sentence in system for line in sentence)
    comparison = compare(scores, call.measures(chain(usual, scored)) or usual, arguments.seed)

    signature = f"{sign_scores(scorer, gold_hash)}|seed:{arguments.seed}"
    if arguments.format == "json":
        return call.finish_with_json(comparison_fields(comparison), signature)
    return call.finish(
        render([comparison_table(comparison)], arguments.format, [*NOTES, signature])
    )


def _parser() -> Parser:
    usage = "--gold FILE --pred FILE..."
    parser = Parser("compare", usage, DESCRIPTION, EXAMPLES, {"--l": "--label"})
    options.add_gold(parser)
    parser.add_inputs("--pred", "the systems' predictions, the baseline's first", required=True)
    options.add_train(parser)
    options.add_scoring(parser)
    options.add_seed(parser)
    options.add_measures(parser)
    parser.output.add_argument(
        "--list", action="store_true", help="print each MWE that a system gains or loses instead"
    )
    options.add_output(parser, options.TABLE_FORMATS)
    return parser
