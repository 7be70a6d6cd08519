"""Rankings by every measure, for each language and as macro-averages."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..averaging.means import Rules, average
from ..counts import Counts, Scores, f_score, ranked
from ..scoring.measures import in_order
from ..scoring.results import GLOBAL_LINES, GLOBAL_MWE, Line
from ..significance import p_value, p_value_of_runs
from .submissions import SCORED, LanguageResults, Submission

BY_SENTENCES, BY_RUNS = "sentences", "runs"

RunResults = dict[str, Submission]  # By language.
Entrants = dict[str, list[RunResults]]  # By system.


class Outcome(NamedTuple):
    """One run's scores on one measure. `statuses` has the languages that they cover."""

    scores: Scores
    statuses: Mapping[str, str]
    submitted: int


class Standing(NamedTuple):
    """A row of a ranking. `p` tests it against the next row, by shuffling what `test` names."""

    rank: int
    system: str
    runs: Sequence[Outcome]
    p: float | None = None
    test: str | None = None

    @property
    def scores(self) -> Scores:
        return Scores(*map(statistics.fmean, zip(*(run.scores for run in self.runs))))

    @property
    def f1_by_run(self) -> list[float]:
        return [run.scores.f1 for run in self.runs]

    @property
    def deviation(self) -> float | None:
        return statistics.stdev(self.f1_by_run) if len(self.runs) > 1 else None

    @property
    def submitted(self) -> int:
        return min(run.submitted for run in self.runs)

    @property
    def in_mean(self) -> int:
        return len({language for run in self.runs for language in run.statuses})

    @property
    def failures(self) -> dict[str, str]:
        """The languages that count 0 in some run, with the reason."""
        statuses = sorted(each for run in self.runs for each in run.statuses.items())
        return {language: status for language, status in statuses if status != SCORED}

    @property
    def has_results(self) -> bool:
        return any(SCORED in run.statuses.values() for run in self.runs)


Rankings = dict[Line, list[Standing]]


class Leaderboard(NamedTuple):
    """`macro` is keyed by track, and `languages` by language and then track."""

    rules: Rules
    macro: dict[str, Rankings]
    languages: dict[str, dict[str, Rankings]]

    @property
    def lines(self) -> list[Line]:
        return in_order(line for _, _, line, _ in self.rankings())

    @property
    def main_rows(self) -> list[Standing]:
        """Every system's row by macro-averaged MWE-based F, which alone is tested."""
        return [row for rankings in self.macro.values() for row in rankings[GLOBAL_MWE]]

    @property
    def has_several_runs(self) -> bool:
        return any(len(row.runs) > 1 for row in self.main_rows)

    def rankings(
        self, measures: Sequence[Line] = ()
    ) -> Iterator[tuple[str | None, str, Line, list[Standing]]]:
        """Each with its language, which is None for the macro-average, its track and measure."""
        for language, tracks in [(None, self.macro), *self.languages.items()]:
            for track, rankings in tracks.items():
                for line in measures or rankings:
                    if line in rankings:
                        yield language, track, line, rankings[line]


def rank(languages: Sequence[LanguageResults], rules: Rules, seed: int) -> Leaderboard:
    tracks: dict[str, Entrants] = {}
    for run in sorted(languages[0].submissions):
        results = {language.name: language.submissions[run] for language in languages}
        tracks.setdefault(run.track, {}).setdefault(run.system, []).append(results)
    board = Leaderboard(rules, {}, {language.name: {} for language in languages})
    for track, entrants in sorted(tracks.items()):
        macro = board.macro[track] = _rankings(entrants, partial(_macro_outcomes, rules))
        macro[GLOBAL_MWE] = _with_p_values(macro[GLOBAL_MWE], entrants, rules, seed)
        for language, by_track in board.languages.items():
            by_track[track] = _rankings(entrants, partial(_language_outcomes, rules, language))
    return board


def _macro_outcomes(rules: Rules, run: RunResults) -> Iterator[tuple[Line, Outcome]]:
    statuses = [(language, each.status) for language, each in run.items()]
    submitted = sum(status == SCORED for _, status in statuses)
    results = [each.report.result for each in run.values()]
    for line, mean in average(results, rules).score_lines.items():
        yield line, Outcome(mean.scores, dict(statuses[at] for at in mean.members), submitted)


def _language_outcomes(
    rules: Rules, language: str, run: RunResults
) -> Iterator[tuple[Line, Outcome]]:
    status, report, _ = run[language]
    lines = report.result.scores if report.result else dict.fromkeys(GLOBAL_LINES, Counts())
    for line, counts in lines.items():
        if rules.keeps(line, counts):
            yield line, Outcome(Scores.of(counts), {language: status}, int(status == SCORED))


def _rankings(
    entrants: Entrants, outcomes: Callable[[RunResults], Iterator[tuple[Line, Outcome]]]
) -> Rankings:
    tables: dict[Line, dict[str, list[Outcome]]] = {}
    for system, runs in entrants.items():
        for run in runs:
            for line, outcome in outcomes(run):
                tables.setdefault(line, {}).setdefault(system, []).append(outcome)
    return {line: _in_ranks(tables[line]) for line in in_order(tables)}


def _in_ranks(table: Mapping[str, list[Outcome]]) -> list[Standing]:
    rows = {system: Standing(0, system, runs) for system, runs in table.items()}
    keys = {system: (round(row.scores.f1, 4), row.has_results) for system, row in rows.items()}
    return [rows[system]._replace(rank=place) for place, system in ranked(keys)]


def _with_p_values(
    rows: list[Standing], entrants: Entrants, rules: Rules, seed: int
) -> list[Standing]:
    def tested(row: Standing, next_row: Standing) -> Standing:
        if len(row.runs) > 1 or len(next_row.runs) > 1:
            p = p_value_of_runs(row.f1_by_run, next_row.f1_by_run, seed)
            return row._replace(p=p, test=BY_RUNS)
        [ours], [theirs] = entrants[row.system], entrants[next_row.system]
        test_sets = [
            (first.by_sentence, second.by_sentence)
            for first, second in zip(ours.values(), theirs.values())
            if first.by_sentence and second.by_sentence
        ]
        if not test_sets:
            return row
        return row._replace(p=p_value(test_sets, partial(_macro_f, rules), seed), test=BY_SENTENCES)

    return [*map(tested, rows, rows[1:]), rows[-1]]


def _macro_f(rules: Rules, languages: Sequence[Scores]) -> float:
    """Unrounded, so that rounding makes no ties in the test."""
    precision, recall, f1 = map(sum, zip(*languages))
    return float(f1 if rules.f_is_mean else f_score(precision, recall)) / len(languages)
