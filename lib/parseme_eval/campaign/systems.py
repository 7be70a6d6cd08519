"""A system's runs over all the languages, and the languages on which two systems compare."""

from __future__ import annotations

import statistics
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..averaging.means import AveragedLine, Rules, average_line
from ..counts import Counts
from ..scoring.results import Line, Result
from ..significance.series import Series
from . import caveats
from .results import SCORED, LanguageResults, RunResult


class WholeRun(NamedTuple):
    """One run's results in every language."""

    name: str
    languages: dict[str, RunResult]

    def mean(self, line: Line, rules: Rules) -> AveragedLine | None:
        return average_line(line, [each.report.result for each in self.languages.values()], rules)

    def statuses(self, mean: AveragedLine | None) -> dict[str, str]:
        """The status of each language that is in one of this run's means."""
        names = list(self.languages)
        members = [names[index] for index in mean.members] if mean else []
        return {name: self.languages[name].status for name in members}

    def without_gold(self, line: Line, mean: AveragedLine | None) -> set[str]:
        """The languages that count 0 in the mean of a line, because gold has no such MWE."""
        results = {name: self.languages[name].report.result for name in self.statuses(mean)}
        return {name for name, result in results.items() if result and not _has_gold(result, line)}

    def f1_on(self, languages: Sequence[str], line: Line, rules: Rules) -> float:
        """F over some of the languages that are in the run's mean."""
        results = [self.languages[name].result for name in languages]
        if len(results) == 1:  # An average rounds first, and could differ in the last digit.
            return results[0].scores.get(line, Counts()).f1
        mean = average_line(line, results, rules)
        assert mean is not None
        return mean.scores.f1

    def series(self, line: Line, rules: Rules | None) -> Series:
        """The counts of one line, ready to be tested. Without rules, there is one test set."""
        counts = [each.by_sentence.get(line, {}) for each in self.languages.values()]
        if rules is None:
            return Series(counts, members=[0])
        mean = self.mean(line, rules)
        return Series(counts, mean.members if mean else [], rules.f_is_mean)


class System(NamedTuple):
    name: str
    track: str
    runs: list[WholeRun]

    def statuses(self, line: Line, rules: Rules) -> list[dict[str, str]]:
        """For each run, the status of each language that is in its mean of a line."""
        return [run.statuses(run.mean(line, rules)) for run in self.runs]

    def without_gold(self, line: Line, rules: Rules) -> set[str]:
        return set().union(*(run.without_gold(line, run.mean(line, rules)) for run in self.runs))

    def f1_on(self, languages: Sequence[str], line: Line, rules: Rules) -> float:
        return statistics.fmean(run.f1_on(languages, line, rules) for run in self.runs)


def systems_in(languages: Sequence[LanguageResults]) -> list[System]:
    """Regroup the results by system, in the order in which the systems were found."""
    systems: dict[tuple[str, str], System] = {}
    for run in languages[0].runs:
        system = systems.setdefault((run.system, run.track), System(run.system, run.track, []))
        system.runs.append(WholeRun(run.name, {each.name: each.runs[run] for each in languages}))
    return list(systems.values())


def overlap_of(first: System, second: System, line: Line, rules: Rules) -> caveats.Overlap | None:
    """Compare two systems on the languages that both cover, unless their means already do."""
    our_statuses = first.statuses(line, rules)
    their_statuses = second.statuses(line, rules)
    by_run = our_statuses + their_statuses
    in_means = [set(statuses) for statuses in by_run]
    covered = [_scored(statuses) for statuses in by_run]
    in_every_mean = set.intersection(*in_means)
    uneven = set.union(*in_means) - in_every_mean
    shared = set.intersection(*covered)
    # Where gold has no such MWE, a system loses nothing by having no result.
    no_gold = first.without_gold(line, rules) | second.without_gold(line, rules)
    if not uneven and all(languages <= shared | no_gold for languages in covered):
        return None
    gaps = gap_of(first.name, our_statuses, no_gold), gap_of(second.name, their_statuses, no_gold)
    extras = (
        _extra(first, our_statuses, uneven, no_gold),
        _extra(second, their_statuses, uneven, no_gold),
    )
    scores = {}
    if shared:
        scores = {each.name: each.f1_on(sorted(shared), line, rules) for each in (first, second)}
    return caveats.Overlap(
        systems=(first.name, second.name),
        gaps=tuple(gap for gap in gaps if gap),
        extras=tuple(extra for extra in extras if extra.languages),
        shared=tuple(sorted(shared)),
        scores=scores,
    )


def _extra(
    system: System, statuses_by_run: Collection[dict[str, str]], uneven: set[str], no_gold: set[str]
) -> caveats.Extra:
    """Those of the `uneven` languages that are in a system's mean."""
    languages = uneven.intersection(set().union(*statuses_by_run))
    return caveats.Extra(system.name, tuple(sorted(languages)), lack_gold=languages <= no_gold)


def gap_of(
    system: str, statuses_by_run: Collection[dict[str, str]], apart_from: Collection[str] = ()
) -> caveats.Gap | None:
    """The languages that count 0 because a system has no result for them, if there are any."""
    by_run = [set(each).difference(_scored(each), apart_from) for each in statuses_by_run]
    languages = set.union(*by_run)
    if not languages:
        return None
    is_in_every_run = all(each == languages for each in by_run)
    return caveats.Gap(system, tuple(sorted(languages)), is_in_every_run)


def _has_gold(result: Result, line: Line) -> bool:
    return line in result.lines and result.lines[line].gold > 0


def _scored(statuses: dict[str, str]) -> set[str]:
    return {language for language, status in statuses.items() if status == SCORED}
