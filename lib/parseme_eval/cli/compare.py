"""evaluate.py compare: test whether systems really differ."""

from __future__ import annotations

from ..comparison.estimates import compare, count_by_sentence
from ..comparison.output import NOTES, comparison_fields, comparison_table
from ..files import name_of
from ..scoring.results import GLOBAL_LINES
from ..scoring.scorer import Scorer
from ..signature import hash_gold, sign_scores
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
  {prog} --gold test.cupt --pred runs/*/test.system.cupt --format latex
"""


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv)
    arguments, diagnostics = call.arguments, call.diagnostics
    scorer = Scorer.trained_on(arguments.train, options.scoring_options(arguments), diagnostics)
    golds = list(scorer.read_gold(arguments.gold, diagnostics))
    lines = [*GLOBAL_LINES, *scorer.phenomenon_lines]
    systems = {}
    for name, source in zip(distinct_names(list(map(name_of, arguments.pred))), arguments.pred):
        systems[name] = count_by_sentence(scorer.score(golds, source, diagnostics), lines)
    comparison = compare(systems, arguments.seed)

    signature = sign_scores(
        arguments.corrected, hash_gold(golds), scorer.train, seed=arguments.seed
    )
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
    options.add_output(parser, options.TABLE_FORMATS)
    return parser
