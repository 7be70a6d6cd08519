"""evaluate.py with folders: score a whole submission."""

from __future__ import annotations

from ..averaging.means import DOCUMENTED, PUBLISHED, RULES
from ..campaign.output import DIVERSITY, Scorecard
from ..campaign.predictions import Detail
from ..campaign.results import hash_data
from ..scoring.scorer import Options
from ..signature import format_signature
from ..tables.render import render
from .campaign import find, score_languages
from .invocation import Invocation


def score_folder(call: Invocation, options: Options) -> int:
    arguments = call.arguments
    call.refuse("is for one pair of files, and cannot trace a whole submission", "--debug")
    found = find(call, lambda task: task.submissions({"": arguments.pred}))
    is_diversity_named = DIVERSITY.name in [name.casefold() for name in arguments.measures]
    shows_diversity = is_diversity_named or arguments.format == "json"
    detail = Detail.DIVERSITY if shows_diversity else Detail.NOTHING
    languages = score_languages(call, found, options, detail)
    rules = [RULES[arguments.rules]] if arguments.rules else [DOCUMENTED, PUBLISHED]
    scorecard = Scorecard(languages, rules)
    measures = call.measures(scorecard.lines)

    settings = {"rules": arguments.rules} if arguments.rules else {}
    settings.update(
        languages=len(languages), corrected=options.corrected, data=hash_data(languages)
    )
    signature = format_signature(**settings)
    if arguments.format == "json":
        return call.finish_with_json({"split": call.split, **scorecard.fields(measures)}, signature)
    table = scorecard.table(call.split, measures, arguments.as_percent)
    return call.finish(render([table], arguments.format, [signature]))
