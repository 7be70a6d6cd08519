"""evaluate.py compare: test whether systems really differ."""

from __future__ import annotations

from ..comparison.estimates import compare, count_by_sentence
from ..comparison.output import NOTES, comparison_fields, comparison_table
from ..diagnostics import Diagnostics
from ..document import format_document
from ..files import name_of
from ..scoring.results import GLOBAL_LINES
from ..signature import hash_gold, sign_scores
from ..tables.render import render
from . import console
from .arguments import TABLE_FORMATS, Parser, build_scorer
from .naming import distinct_names

DESCRIPTION = """\
Compare systems with a baseline on one test set: each F with its 95% confidence
interval, its difference from the baseline's, and the p-value of that difference."""

EXAMPLES = """\
examples:
  {prog} --gold test.cupt --pred old.cupt new.cupt --train train.cupt
  {prog} --gold test.cupt --pred runs/*/test.system.cupt --format latex
"""


def run(argv: list[str]) -> int:
    parser = Parser("compare", DESCRIPTION, EXAMPLES)
    parser.add_corpora(many_systems=True)
    parser.add_seed()
    parser.add_output_options(TABLE_FORMATS)
    arguments = parser.parse_args(argv)

    diagnostics = Diagnostics(strict=arguments.strict)
    scorer = build_scorer(arguments, diagnostics)
    golds = list(scorer.read_gold(arguments.gold, diagnostics))
    signature = sign_scores(
        arguments.corrected, hash_gold(golds), scorer.train, seed=arguments.seed
    )
    lines = [*GLOBAL_LINES, *scorer.phenomenon_lines]
    systems = {}
    for name, source in zip(distinct_names(list(map(name_of, arguments.pred))), arguments.pred):
        results = scorer.score(golds, scorer.read_pred(source, diagnostics), diagnostics)
        systems[name] = count_by_sentence(results, lines)
    comparison = compare(systems, arguments.seed)

    if arguments.format == "json":
        output = format_document(comparison_fields(comparison), signature, diagnostics.findings)
    else:
        output = render([comparison_table(comparison)], arguments.format, [*NOTES, signature])
    console.tell_all(diagnostics.findings)
    console.write(output)
    return console.OK
