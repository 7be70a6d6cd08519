"""evaluate.py compare: test whether systems really differ."""

from __future__ import annotations

import os
from functools import partial

from ..averaging.means import DOCUMENTED, RULES, Rules
from ..campaign import caveats
from ..campaign.discovery import Language, gaps_in
from ..campaign.predictions import Detail
from ..campaign.results import LanguageResults, hash_data
from ..campaign.runs import Run
from ..campaign.tracks import DEFAULT_TRACK
from ..comparison.changes import list_changes
from ..comparison.estimates import compare
from ..comparison.output import comparison_fields, comparison_table
from ..files import is_folder, name_of
from ..signature import format_signature, sign_scores
from ..tables.render import render
from . import options
from .campaign import find, for_each_language, score_languages
from .invocation import Invocation
from .naming import distinct_names, file_names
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
    arguments = call.arguments
    settings = options.scoring_options(arguments)
    if arguments.format != "text" or arguments.measures:
        call.refuse("prints its own lines, so it takes neither --format nor --measures", "--list")
    if len(arguments.pred) < 2:
        call.refuse("needs a baseline and a system after --pred", "--list")
    has_folders = any(map(is_folder, [arguments.gold, *arguments.pred]))
    found = _languages(call) if has_folders else [_test_set(call)]
    if arguments.list:
        return _list(call, found)

    languages = score_languages(call, found, settings, Detail.COUNTS_BY_SENTENCE)
    results = [run.result for language in languages for run in language.runs.values()]
    known = list(dict.fromkeys(line for result in results for line in result.scores))
    lines = call.measures(known) or [line for line in known if not line.is_category]
    rules = RULES[arguments.rules or DOCUMENTED.name] if has_folders else None
    jobs = arguments.jobs or min(options.usable_cores(), len(languages))
    estimates = compare(languages, lines, rules, arguments.seed, partial(map_in_order, jobs=jobs))

    signature = _signature(languages, rules, settings.corrected, arguments.seed)
    if arguments.format == "json":
        split = call.split if has_folders else None
        return call.finish_with_json({"split": split, **comparison_fields(estimates)}, signature)
    test_data = call.split if has_folders else os.path.basename(name_of(arguments.gold))
    gaps = gaps_in(found).values()
    table = comparison_table(estimates, test_data, languages, gaps, rules, arguments.as_percent)
    return call.finish(render([table], arguments.format, [signature]))


def _list(call: Invocation, languages: list[Language]) -> int:
    settings = options.scoring_options(call.arguments)
    texts = []
    for text, diagnostics in for_each_language(call, list_changes, languages, settings):
        texts.append(text)
        call.diagnostics.merge(diagnostics)
    return call.finish("".join(texts))


def _signature(
    languages: list[LanguageResults], rules: Rules | None, corrected: bool, seed: int
) -> str:
    if rules is None:
        hashes = languages[0].hashes
        return sign_scores(corrected, hashes["gold"], hashes["train"], seed=seed)
    return format_signature(
        rules=rules.name,
        languages=len(languages),
        corrected=corrected,
        data=hash_data(languages),
        seed=seed,
    )


def _test_set(call: Invocation) -> Language:
    """Single files, as a language with no name."""
    reason = "needs a folder as --gold, and folders or zips as --pred"
    call.refuse(reason, "--split", "--only", "--rules")
    arguments = call.arguments
    names = distinct_names([name_of(file) for file in arguments.pred])
    files = {
        Run(name, DEFAULT_TRACK, name_of(file)): file for name, file in zip(names, arguments.pred)
    }
    train_names = file_names([name_of(file) for file in arguments.train])
    train = dict(zip(train_names, arguments.train)) if arguments.train else None
    return Language("", files, gold=arguments.gold, train=train)


def _languages(call: Invocation) -> list[Language]:
    paths = call.arguments.pred
    systems = dict(zip(distinct_names([name_of(path) for path in paths]), paths))
    languages = find(call, lambda task: task.submissions(systems))
    for run, gap in gaps_in(languages).items():
        advice = "to compare on the other languages, name them with --only"
        message = f"{caveats.no_result(gap)}; {advice}"
        call.diagnostics.warn(run.path, None, "missing-language", message)
    return languages


def _parser() -> Parser:
    parser = Parser("compare", "--gold GOLD --pred PRED...", DESCRIPTION, EXAMPLES)
    parser.add_input(
        "--gold", "a gold file, or a folder of <LANG>/test.cupt", "GOLD", required=True
    )
    parser.add_inputs("--pred", "files, folders or zips; the baseline first", "PRED", required=True)
    options.add_train(parser, has_folders=True)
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
