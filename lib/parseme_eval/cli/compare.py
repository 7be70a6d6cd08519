"""evaluate.py compare: test whether systems really differ."""

from __future__ import annotations

from functools import partial

from ..averaging.means import DOCUMENTED, RULES
from ..campaign.discovery import Language
from ..campaign.results import hash_data, train_caveats
from ..campaign.runs import DEFAULT_TRACK, Run
from ..comparison.changes import list_changes
from ..comparison.estimates import compare
from ..comparison.output import NOTES, comparison_fields, comparison_table
from ..files import is_folder, name_of
from ..signature import format_signature, sign_scores
from ..tables.render import render
from . import options
from .campaign import find, for_each_language, score_languages
from .invocation import Invocation
from .naming import distinct_names
from .parallel import map_in_order
from .parser import Parser

DESCRIPTION = """\
Compare systems with a baseline, on one test set or averaged over languages: each F with
its 95% interval, its difference from the baseline's, and the p-value of that difference."""

EXAMPLES = """\
examples:
  {prog} --gold test.cupt --pred old.cupt new.cupt --list | grep -w lost
  {prog} --gold data --pred old.zip new.zip --measures mwe unseen
"""


def run(argv: list[str]) -> int:
    call = Invocation(_parser(), argv)
    arguments, settings = call.arguments, options.scoring_options(call.arguments)
    if arguments.format != "text" or arguments.measures:
        call.refuse("prints its own lines, so it takes neither --format nor --measures", "--list")
    if len(arguments.pred) < 2:
        call.refuse("needs a baseline and a system after --pred", "--list")
    has_folders = any(map(is_folder, [arguments.gold, *arguments.pred]))
    found = _languages(call) if has_folders else [_test_set(call)]
    if arguments.list:
        texts, diagnostics = zip(*for_each_language(call, list_changes, found, settings))
        for each in diagnostics:
            call.diagnostics.merge(each)
        return call.finish("".join(texts))

    languages = score_languages(call, found, settings)
    runs = [run for language in languages for run in language.submissions.values()]
    known = list(dict.fromkeys(line for run in runs for line in run.result.scores))
    lines = call.measures(known) or [line for line in known if not line.is_category]
    rules = RULES[arguments.rules or DOCUMENTED.name] if has_folders else None
    jobs = arguments.jobs or min(options.usable_cores(), len(languages))
    comparison = compare(languages, lines, rules, arguments.seed, partial(map_in_order, jobs=jobs))

    if rules:
        subject = f"Macro-averaged F ({rules.name} rules)"
        signature = format_signature(
            rules=rules.name,
            languages=len(languages),
            corrected=settings.corrected,
            data=hash_data(languages),
            seed=arguments.seed,
        )
    else:
        subject, hashes = "F", languages[0].hashes
        signature = sign_scores(
            settings.corrected, hashes["gold"], hashes["train"], seed=arguments.seed
        )
    if arguments.format == "json":
        return call.finish_with_json(comparison_fields(comparison), signature)
    table = comparison_table(comparison, subject, len(languages), arguments.as_percent)
    gaps = [f"{gap}." for gap in _gaps(found).values()]
    table = table._replace(caveats=[*gaps, *train_caveats(languages, lines)])
    return call.finish(render([table], arguments.format, [*NOTES, signature]))


def _test_set(call: Invocation) -> Language:
    """Single files, as a language with no name."""
    call.refuse(
        "needs a folder as --gold, and folders or zips as --pred", "--split", "--only", "--rules"
    )
    arguments = call.arguments
    paths = list(map(name_of, arguments.pred))
    runs = (Run(name, DEFAULT_TRACK, path) for name, path in zip(distinct_names(paths), paths))
    train = {str(number): file for number, file in enumerate(arguments.train)}
    return Language("", dict(zip(runs, arguments.pred)), gold=arguments.gold, train=train or None)


def _languages(call: Invocation) -> list[Language]:
    call.refuse("is for single files; a folder has its own train.cupt", "--train")
    paths = call.arguments.pred
    systems = dict(zip(distinct_names(list(map(name_of, paths))), paths))
    languages = find(call, lambda task: task.submissions(systems))
    for run, gap in _gaps(languages).items():
        message = f"{gap}; to compare on the other languages, name them with --only"
        call.diagnostics.warn(run.path, None, "missing-language", message)
    return languages


def _gaps(languages: list[Language]) -> dict[Run, str]:
    """The caveat for each run that lacks some languages."""
    return {
        run: f"{run.system} has no prediction for {', '.join(names)}, and counts 0 there"
        for run in languages[0].files
        if (names := [each.name for each in languages if not each.files[run]])
    }


def _parser() -> Parser:
    usage, abbreviations = "--gold GOLD --pred PRED...", {"--l": "--label", "--o": "--output"}
    parser = Parser("compare", usage, DESCRIPTION, EXAMPLES, abbreviations)
    parser.add_input(
        "--gold", "a gold file, or a folder of <LANG>/test.cupt", "GOLD", required=True
    )
    parser.add_inputs("--pred", "files, folders or zips; the baseline first", "PRED", required=True)
    options.add_train(parser)
    options.add_folders(parser)
    options.add_scoring(parser)
    options.add_averaging(parser)
    options.add_seed(parser)
    options.add_measures(parser)
    parser.output.add_argument(
        "--list", action="store_true", help="print each MWE that a system gains or loses instead"
    )
    options.add_output(parser, options.TABLE_FORMATS)
    return parser
