"""What the commands that take folders share: finding the files, and working on each language."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ..campaign.discovery import Language, Task
from ..campaign.predictions import Detail, score_language
from ..campaign.results import LanguageResults
from ..files import name_of
from ..scoring.scorer import Options
from .invocation import Invocation
from .options import usable_cores
from .parallel import map_in_order

Outcome = TypeVar("Outcome")


def find(
    call: Invocation, search: Callable[[Task], list[Language]], blind_gold: bool = False
) -> list[Language]:
    """Search the task that the arguments name, and refuse to write over any of its files."""
    arguments = call.arguments
    train = [] if blind_gold else [name_of(each) for each in arguments.train]
    only = arguments.only or []
    task = Task(arguments.gold, call.split, only, train, call.diagnostics, blind_gold)
    languages = search(task)
    call.protect(task.inputs)
    return languages


def for_each_language(
    call: Invocation, work: Callable[..., Outcome], languages: Sequence[Language], options: Options
) -> list[Outcome]:
    work = partial(work, options=options, strict=call.arguments.strict)
    return map_in_order(work, languages, "languages", call.arguments.jobs or usable_cores())


def score_languages(
    call: Invocation,
    languages: Sequence[Language],
    options: Options,
    detail: Detail,
    forgiving: bool = False,
) -> list[LanguageResults]:
    work = partial(score_language, detail=detail, forgiving=forgiving)
    results = for_each_language(call, work, languages, options)
    for language in results:
        call.diagnostics.merge(language.diagnostics)
    return results
