"""evaluate.py events: score SemEval-2010 Task 11."""

from __future__ import annotations

from ..events.output import event_fields, event_signature, event_tables
from ..events.reading import read_events, read_verbs
from ..events.scoring import ambiguous_verbs, rank_systems, score_system
from ..files import name_of
from ..tables.render import render
from . import options
from .invocation import Invocation
from .naming import distinct_names, stem
from .parser import Parser

DESCRIPTION = """\
Score and rank systems on SemEval-2010 Task 11, event detection in Chinese news
sentences: verb senses (WSD), argument chunks, and whole events."""

EXAMPLES = """\
files have one JSON object per line, such as:
  {"id": "s1", "verb": "...", "formula": "...", "explanation": "...", "chunks":
   [{"start": 1, "end": 2, "constituent": "np", "function": "S", "argument": "x"}]}

examples:
  {prog} --gold gold.jsonl --pred first.jsonl second.jsonl
  {prog} --gold gold.jsonl --pred first.jsonl --by-verb
"""


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv)
    arguments, diagnostics = call.arguments, call.diagnostics
    gold = {event.id: event for event in read_events(arguments.gold, diagnostics.for_reading())}
    if arguments.wsd_verbs:
        wsd_verbs = read_verbs(arguments.wsd_verbs, gold.values(), diagnostics)
    else:
        wsd_verbs = ambiguous_verbs(gold.values())
    paths = list(map(name_of, arguments.pred))
    names = list(map(stem, paths))
    if len(set(names)) < len(names):
        names = distinct_names(paths)
    scores = {}
    for name, source in zip(names, arguments.pred):
        reading = diagnostics.for_reading()
        scores[name] = score_system(gold, read_events(source, reading), wsd_verbs, reading)
    systems = rank_systems(scores)

    signature = event_signature(gold.values(), wsd_verbs)
    if arguments.format == "json":
        return call.finish_with_json(event_fields(systems, arguments.by_verb), signature)
    tables = event_tables(systems, arguments.by_verb)
    return call.finish(render(tables, arguments.format, [signature]))


def _parser() -> Parser:
    parser = Parser("events", "--gold FILE --pred FILE...", DESCRIPTION, EXAMPLES)
    options.add_gold(parser)
    parser.add_inputs("--pred", "the systems' events", required=True)
    parser.add_input(
        "--wsd-verbs",
        "the verbs for WSD, one per line (default: those with several senses)",
    )
    parser.output.add_argument("--by-verb", action="store_true", help="add each verb's accuracies")
    options.add_output(parser, options.TABLE_FORMATS)
    return parser
