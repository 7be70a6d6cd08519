"""evaluate.py: score one prediction."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from ..diagnostics import UsageError
from ..files import is_folder, name_of
from ..model import CheckedSentence
from ..reports.text import format_report
from ..scoring.scorer import Scorer, SentenceResult, Tally
from . import console, options
from .invocation import Invocation
from .parser import Parser
from .subcommands import SUBCOMMANDS

DESCRIPTION = """\
Score predicted multiword expressions (MWEs) against gold, as in the PARSEME shared
tasks: precision, recall and F, overall, by category and by phenomenon."""

EXAMPLES = """\
examples:
  {prog} --gold test.cupt --pred system.cupt --train train.cupt dev.cupt
  {prog} --gold data --pred submission.zip --split dev

other commands ({prog} COMMAND --help):
"""

_FOLDER_OPTIONS = ("--split", "--only", "--measures", "--rules")


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv)
    arguments, diagnostics = call.arguments, call.diagnostics
    settings = options.scoring_options(arguments)._replace(combinatorial=arguments.combinatorial)
    if is_folder(arguments.gold) or os.path.isdir(name_of(arguments.pred)):
        from .score_folder import score_folder

        return score_folder(call, settings)
    call.refuse("needs a folder as --gold, and a folder or a zip as --pred", *_FOLDER_OPTIONS)
    if arguments.format not in ("text", "json"):
        raise UsageError(f"--format {arguments.format} needs folders; two files give text or json")
    if arguments.format == "json":
        call.refuse("prints text, so it cannot go with --format json", "--debug")
    scorer = Scorer.trained_on(arguments.train, settings, diagnostics)
    golds = scorer.read_gold(arguments.gold, diagnostics)
    if arguments.format == "json":
        return _finish_with_json(golds, scorer, call)
    sentences = scorer.score(golds, arguments.pred, diagnostics)
    if arguments.debug:
        call.write(_trace_and_report(sentences, scorer, call))
        return console.OK
    return call.finish(format_report(scorer.total(sentences)))


def _parser() -> Parser:
    commands = "".join(f"  {name:<10}{purpose}\n" for name, purpose in SUBCOMMANDS.items())
    parser = Parser("", "--gold GOLD --pred PRED", DESCRIPTION, EXAMPLES + commands)
    parser.add_input(
        "--gold", "a gold file, or a folder of <LANG>/test.cupt", "GOLD", required=True
    )
    parser.add_input(
        "--pred",
        "a prediction, or a folder or zip of <LANG>/test.system.cupt",
        "PRED",
        required=True,
    )
    options.add_train(parser, has_folders=True)
    options.add_folders(parser)
    options.add_scoring(parser)
    parser.scoring.add_argument(
        "--combinatorial",
        "--c",  # The original's users type this, and it is also the start of --corrected.
        action="store_true",
        help="cross-check the pairing by exhaustive search",
    )
    parser.output.add_argument("--debug", action="store_true", help="first trace every sentence")
    options.add_averaging(parser, "both")
    options.add_measures(parser)
    options.add_output(parser, options.TABLE_FORMATS)
    return parser


def _finish_with_json(golds: Iterable[CheckedSentence], scorer: Scorer, call: Invocation) -> int:
    # A text report starts faster without these.
    from ..reports.json_report import report_fields
    from ..signature import GoldHash, hash_train, sign_scores

    gold_hash = GoldHash()
    sentences = scorer.score(gold_hash.watch(golds), call.arguments.pred, call.diagnostics)
    result = scorer.total(sentences)
    signature = sign_scores(scorer.options.corrected, gold_hash, hash_train(scorer.train))
    return call.finish_with_json(report_fields(result), signature)


def _trace_and_report(
    sentences: Iterable[SentenceResult], scorer: Scorer, call: Invocation
) -> Iterator[str]:
    from ..reports import trace

    marks = trace.PLAIN_MARKS if console.colour_is_refused() else trace.COLOURS
    tally = Tally()
    for number, sentence in enumerate(sentences):
        if number == 0:
            yield trace.format_legend(marks)
        yield from trace.format_sentence(sentence, scorer, marks)
        tally.update(sentence.scores.items())
    call.tell_findings()
    yield format_report(scorer.add_up(tally))
