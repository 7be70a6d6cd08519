"""The rows of one ranking."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..campaign.results import SCORED
from ..campaign.systems import System
from ..counts import Scores, ranked
from ..scoring.results import Line
from ..significance.evidence import Evidence


class RunScores(NamedTuple):
    """One run's scores on one measure. `statuses` has the languages that they are made from."""

    scores: Scores
    statuses: dict[str, str]
    submitted: int
    without_gold: Collection[str] = ()


class Failure(NamedTuple):
    """A language that counts 0, the reason, and in how many of the system's runs it does."""

    language: str
    status: str
    runs: int
    out_of: int

    @property
    def is_in_every_run(self) -> bool:
        return self.runs == self.out_of


class Standing(NamedTuple):
    """A row of a ranking. `evidence` is from the tests against the next row."""

    rank: int
    system: System
    runs: Sequence[RunScores]
    evidence: Evidence | None = None

    @property
    def name(self) -> str:
        return self.system.name

    @property
    def scores(self) -> Scores:
        """The means over the runs."""
        columns = zip(*(run.scores for run in self.runs))
        return Scores(*(statistics.fmean(column) for column in columns))

    @property
    def f1_by_run(self) -> list[float]:
        return [run.scores.f1 for run in self.runs]

    @property
    def deviation(self) -> float | None:
        return statistics.stdev(self.f1_by_run) if len(self.runs) > 1 else None

    @property
    def p(self) -> float | None:
        return self.evidence.p if self.evidence else None

    @property
    def test(self) -> str | None:
        return self.evidence.test if self.evidence else None

    @property
    def has_too_few_runs(self) -> bool:
        return self.evidence is not None and self.evidence.has_too_few_runs

    @property
    def submitted(self) -> int:
        return min(run.submitted for run in self.runs)

    @property
    def in_mean(self) -> set[str]:
        return {language for run in self.runs for language in run.statuses}

    @property
    def without_gold(self) -> set[str]:
        """The languages that count 0 in the mean, because gold has no such MWE."""
        return {language for run in self.runs for language in run.without_gold}

    @property
    def failures(self) -> list[Failure]:
        times = Counter(pair for run in self.runs for pair in run.statuses.items())
        return [
            Failure(language, status, runs, len(self.runs))
            for (language, status), runs in sorted(times.items())
            if status != SCORED
        ]

    @property
    def losses(self) -> list[Failure]:
        """The failures that lowered the score. A language with no such gold MWE gives 0 anyway."""
        without_gold = self.without_gold
        return [each for each in self.failures if each.language not in without_gold]

    @property
    def reasons(self) -> dict[str, str]:
        """For each language that counts 0 in some run, one reason why."""
        return {failure.language: failure.status for failure in self.failures}

    @property
    def has_results(self) -> bool:
        return any(SCORED in run.statuses.values() for run in self.runs)


class Ranking(NamedTuple):
    """The systems of one track in order. `language` is None for the macro-average."""

    language: str | None
    track: str
    line: Line
    rows: list[Standing]

    @property
    def leaders(self) -> list[Standing]:
        """The first two systems that have results, and all that are level with the second."""
        rows = [row for row in self.rows if row.has_results]
        if len(rows) < 2:
            return rows
        return [row for row in rows if row.rank <= rows[1].rank]


def in_ranks(rows: Sequence[Standing]) -> list[Standing]:
    """Order rows by F at four decimals. A system with no results comes after one that scores 0."""
    by_name = {row.name: row for row in rows}
    keys = {row.name: (round(row.scores.f1, 4), row.has_results) for row in rows}
    return [by_name[name]._replace(rank=rank) for rank, name in ranked(keys)]
