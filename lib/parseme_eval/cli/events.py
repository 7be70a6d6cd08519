"""evaluate.py events: score SemEval-2010 Task 11."""

from __future__ import annotations

from ..diagnostics import Diagnostics
from ..document import format_document
from ..events.output import event_fields, event_signature, event_tables
from ..events.reading import read_events, read_verbs
from ..events.scoring import ambiguous_verbs, rank_systems, score_system
from ..files import name_of
from ..tables.render import render
from . import console
from .arguments import TABLE_FORMATS, Parser
from .naming import distinct_names, stem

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
    parser = Parser("events", DESCRIPTION, EXAMPLES)
    parser.add_file("--gold", 'the gold events; "-" is standard input, for any one file')
    parser.add_files("--pred", "the systems' events")
    parser.add_file(
        "--wsd-verbs",
        "the verbs to score for WSD, one per line (default: those with several senses in gold)",
        required=False,
    )
    parser.add_argument("--by-verb", action="store_true", help="add the accuracies of each verb")
    parser.add_output_options(TABLE_FORMATS)
    arguments = parser.parse_args(argv)

    diagnostics = Diagnostics(strict=arguments.strict)
    gold = {event.id: event for event in read_events(arguments.gold, diagnostics)}
    if arguments.wsd_verbs:
        wsd_verbs = read_verbs(arguments.wsd_verbs, gold.values(), diagnostics)
    else:
        wsd_verbs = ambiguous_verbs(gold.values())
    paths = list(map(name_of, arguments.pred))
    names = list(map(stem, paths))
    if len(set(names)) < len(names):
        names = distinct_names(paths)
    systems = rank_systems(
        {
            name: score_system(gold, read_events(source, diagnostics), wsd_verbs, diagnostics)
            for name, source in zip(names, arguments.pred)
        }
    )

    signature = event_signature(gold.values(), wsd_verbs)
    if arguments.format == "json":
        fields = event_fields(systems, arguments.by_verb)
        output = format_document(fields, signature, diagnostics.findings)
    else:
        output = render(event_tables(systems, arguments.by_verb), arguments.format, [signature])
    console.tell_all(diagnostics.findings)
    console.write(output)
    return console.OK
