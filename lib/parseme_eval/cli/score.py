"""evaluate.py: score one prediction."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..diagnostics import Diagnostics
from ..reports.text import format_report
from ..scoring.scorer import Scorer, SentenceResult
from . import SUBCOMMANDS, console
from .arguments import Parser, build_scorer

DESCRIPTION = """\
Score predicted multiword expressions (MWEs) against gold, as in the PARSEME shared
tasks: precision, recall and F, overall, by category and by phenomenon."""

EXAMPLES = """\
examples:
  {prog} --gold test.cupt --pred system.cupt
  {prog} --gold test.cupt --pred system.cupt --train train.cupt dev.cupt
  {prog} --gold test.cupt --pred system.cupt --debug | less -RS

exit status: 0 scored, 1 bad input, 2 bad usage or a file that cannot be opened

other commands ({prog} COMMAND --help):
"""


def run(argv: list[str]) -> int:
    commands = "".join(f"  {name:<10}{purpose}\n" for name, purpose in SUBCOMMANDS.items())
    parser = Parser("", DESCRIPTION, EXAMPLES + commands)
    parser.add_corpora()
    parser.add_argument("--debug", action="store_true", help="first trace every sentence's matches")
    parser.add_argument(
        "--combinatorial",
        action="store_true",
        help="pair MWEs by exhaustive search, as a cross-check: the scores are the same",
    )
    parser.add_output_options(("text", "json"))
    arguments = parser.parse_args(argv)
    if arguments.debug and arguments.format == "json":
        parser.error("--debug prints text, so it cannot go with --format json")

    diagnostics = Diagnostics(strict=arguments.strict)
    scorer = build_scorer(arguments, diagnostics, arguments.combinatorial)
    golds = scorer.read_gold(arguments.gold, diagnostics)
    preds = scorer.read_pred(arguments.pred, diagnostics)
    if arguments.format == "json":
        from ..document import format_document
        from ..reports.json_report import report_fields
        from ..signature import hash_gold_while, sign_scores

        result, gold_hash = hash_gold_while(
            golds, lambda golds: scorer.total(scorer.score(golds, preds, diagnostics))
        )
        signature = sign_scores(arguments.corrected, gold_hash, scorer.train)
        report = format_document(report_fields(result), signature, diagnostics.findings)
    else:
        sentences = scorer.score(golds, preds, diagnostics)
        report = format_report(
            scorer.total(_traced(sentences, scorer) if arguments.debug else sentences)
        )
    console.tell_all(diagnostics.findings)
    console.write(report)
    return console.OK


def _traced(sentences: Iterable[SentenceResult], scorer: Scorer) -> Iterator[SentenceResult]:
    from ..reports import trace

    marks = trace.PLAIN_MARKS if console.colour_is_refused() else trace.COLOURS
    for number, sentence in enumerate(sentences):
        legend = "" if number else trace.format_legend(marks)
        console.write(legend + trace.format_sentence(sentence, scorer, marks))
        yield sentence
