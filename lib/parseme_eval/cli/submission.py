"""evaluate.py with folders: score a whole submission."""

from __future__ import annotations

from ..ranking.scorecard import NOTES, Scorecard
from ..scoring.scorer import Options
from ..signature import format_signature
from ..tables.render import render
from .campaign import Campaign, hash_data, score_languages
from .invocation import Invocation
from .options import DEFAULT_SPLIT, usable_cores


def score_submission(call: Invocation, options: Options) -> int:
    arguments = call.arguments
    call.refuse("is for one pair of files; a folder has its own train.cupt", "--train")
    call.refuse("is for one pair of files, and cannot trace a whole submission", "--debug")
    found = Campaign(call).one_submission(arguments.pred)
    languages = score_languages(call, found, options, usable_cores(), forgiving=False)
    scorecard = Scorecard(languages)
    measures = call.measures(scorecard.lines)
    signature = format_signature(
        languages=len(languages), corrected=options.corrected, data=hash_data(languages)
    )
    if arguments.format == "json":
        return call.finish_with_json(scorecard.fields(measures), signature)
    table = scorecard.table(arguments.split or DEFAULT_SPLIT, measures)
    return call.finish(render([table], arguments.format, [*NOTES, signature]))
