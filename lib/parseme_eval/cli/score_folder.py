"""evaluate.py with folders: score a whole submission."""

from __future__ import annotations

from ..averaging.means import DOCUMENTED, PUBLISHED, RULES
from ..campaign.results import hash_data
from ..campaign.scorecard import Scorecard
from ..scoring.scorer import Options
from ..signature import format_signature
from ..tables.render import render
from .campaign import find, score_languages
from .invocation import Invocation
from .options import DEFAULT_SPLIT


def score_folder(call: Invocation, options: Options) -> int:
    arguments = call.arguments
    call.refuse("is for single files; a folder has its own train.cupt", "--train")
    call.refuse("is for one pair of files, and cannot trace a whole submission", "--debug")
    found = find(call, lambda task: task.submissions({"": arguments.pred}))
    languages = score_languages(call, found, options)
    rules = [RULES[arguments.rules]] if arguments.rules else [DOCUMENTED, PUBLISHED]
    scorecard = Scorecard(languages, rules)
    measures = call.measures(scorecard.lines)
    signature = format_signature(
        **{"rules": arguments.rules} if arguments.rules else {},
        languages=len(languages),
        corrected=options.corrected,
        data=hash_data(languages),
    )
    if arguments.format == "json":
        return call.finish_with_json(scorecard.fields(measures), signature)
    table = scorecard.table(arguments.split or DEFAULT_SPLIT, measures, arguments.as_percent)
    return call.finish(render([table], arguments.format, [*scorecard.notes, signature]))
