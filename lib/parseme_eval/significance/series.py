"""A system's counts by language and sentence, and the macro-averaged F that they give."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..counts import Counts, add_up, f_score, ratio

# By the number of the sentence. A sentence that has no counts is left out.
SentenceCounts = Mapping[int, Counts]
# P, R and F. A test makes so many of these that a named tuple would slow it down.
Triple = tuple[float, float, float]

NO_COUNTS = Counts()


class Series(NamedTuple):
    """One system's counts on one measure, for each language.

    Its F is an average over the languages whose indices are `members`.
    """

    languages: Sequence[SentenceCounts]
    members: Sequence[int]
    f_is_mean: bool = True

    def macro_f(self, by_language: Sequence[Triple]) -> float:
        """Average the scores of some languages. Nothing is rounded, since that would make ties."""
        precisions, recalls, f_scores = zip(*by_language)
        # Unlike `sum`, `fsum` gives the same digits on every Python.
        if self.f_is_mean:
            return math.fsum(f_scores) / len(by_language)
        return f_score(math.fsum(precisions), math.fsum(recalls)) / len(by_language)


def triple(correct: int, pred: int, gold: int) -> Triple:
    precision, recall = ratio(correct, pred), ratio(correct, gold)
    return precision, recall, f_score(precision, recall)


def pooled(runs: Sequence[Series], factor: int) -> Series:
    """Add up a system's runs, sentence by sentence, and multiply the counts by a factor."""
    languages = []
    for language in range(len(runs[0].languages)):
        by_run = [run.languages[language] for run in runs]
        languages.append(_pooled_sentences(by_run, factor))
    members = {language for run in runs for language in run.members}
    return Series(languages, sorted(members), runs[0].f_is_mean)


def _pooled_sentences(by_run: Sequence[SentenceCounts], factor: int) -> SentenceCounts:
    numbers = {number for sentences in by_run for number in sentences}
    return {
        number: add_up(sentences.get(number, NO_COUNTS) for sentences in by_run).times(factor)
        for number in numbers
    }
