"""Rankings by every measure, for each language and as macro-averages."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..averaging.means import Rules, average, average_line
from ..campaign.results import SCORED, LanguageResults, Submission
from ..comparison.estimates import series_of
from ..counts import Counts, Scores, ranked
from ..scoring.measures import in_order
from ..scoring.results import GLOBAL_LINES, GLOBAL_MWE, MWE, Line
from ..significance import are_too_few, p_value, p_value_of_runs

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
    has_too_few_runs: bool = False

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
    def in_mean(self) -> set[str]:
        return {language for run in self.runs for language in run.statuses}

    @property
    def failed_runs(self) -> Counter[tuple[str, str]]:
        """In how many runs each language counts 0, by language and reason."""
        statuses = sorted(each for run in self.runs for each in run.statuses.items())
        return Counter(each for each in statuses if each[1] != SCORED)

    @property
    def failures(self) -> dict[str, str]:
        """The languages that count 0 in some run, with the reason."""
        return dict(self.failed_runs.keys())

    @property
    def has_results(self) -> bool:
        return any(SCORED in run.statuses.values() for run in self.runs)


Rankings = dict[Line, list[Standing]]


class Ranking(NamedTuple):
    """The systems of one track in order. `language` is None for the macro-average."""

    language: str | None
    track: str
    line: Line
    rows: list[Standing]


class Leaderboard:
    """Every ranking: `macro` has them by track, and `languages` by language and then track."""

    def __init__(self, results: Sequence[LanguageResults], rules: Rules) -> None:
        self.results = results
        self.rules = rules
        self.tested = [GLOBAL_MWE]
        self._tracks: dict[str, Entrants] = {}
        for run in sorted(results[0].submissions, key=lambda run: (run.track, run)):
            by_language = {language.name: language.submissions[run] for language in results}
            self._tracks.setdefault(run.track, {}).setdefault(run.system, []).append(by_language)
        self.macro = self._by_track(partial(_macro_outcomes, rules))
        self.languages = {
            each.name: self._by_track(partial(_language_outcomes, rules, each.name))
            for each in results
        }
        self.lines = in_order(each.line for each in self.rankings())
        self.label = next((line.label for line in self.lines if line.label), None)
        self.has_several_runs = any(
            len(runs) > 1 for entrants in self._tracks.values() for runs in entrants.values()
        )
        self.has_sentences = any(each.by_sentence for each in results[0].submissions.values())

    def rankings(self, measures: Sequence[Line] = ()) -> Iterator[Ranking]:
        for language, tracks in [(None, self.macro), *self.languages.items()]:
            for track, rankings in tracks.items():
                for line in measures or rankings:
                    if line in rankings:
                        yield Ranking(language, track, line, rankings[line])

    def test(self, further_lines: Sequence[Line], seed: int) -> None:
        """Test each system against the next, on macro-averaged MWE-based F and on these lines."""
        self.tested = list(dict.fromkeys([GLOBAL_MWE, *further_lines]))
        for track, rankings in self.macro.items():
            for line in filter(rankings.__contains__, self.tested):
                rows = rankings[line]
                rows[:-1] = map(partial(self._with_p_value, track, line, seed), rows, rows[1:])

    def f1_on(self, ranking: Ranking, system: str, languages: Collection[str]) -> float:
        """A system's macro-averaged F over only some of the languages."""
        means = (
            average_line(
                ranking.line,
                [run[name].report.result for name in run if name in languages],
                self.rules,
            )
            for run in self._tracks[ranking.track][system]
        )
        return statistics.fmean([mean.scores.f1 for mean in means if mean] or [0])

    def gold_mwes(self, ranking: Ranking) -> int:
        """The number of gold MWEs on which a ranking rests."""
        line, first = ranking.line._replace(unit=MWE), ranking.rows[0].system
        run = self._tracks[ranking.track][first][0]
        results = (run[name].report.result for name in run if ranking.language in (None, name))
        return sum(each.lines[line].gold for each in results if each and line in each.lines)

    def _by_track(
        self, outcomes: Callable[[RunResults], Iterator[tuple[Line, Outcome]]]
    ) -> dict[str, Rankings]:
        by_track = {}
        for track, entrants in self._tracks.items():
            tables: dict[Line, dict[str, list[Outcome]]] = {}
            for system, runs in entrants.items():
                for line, outcome in (each for run in runs for each in outcomes(run)):
                    tables.setdefault(line, {}).setdefault(system, []).append(outcome)
            by_track[track] = {line: _in_ranks(tables[line]) for line in in_order(tables)}
        return by_track

    def _with_p_value(
        self, track: str, line: Line, seed: int, row: Standing, other: Standing
    ) -> Standing:
        runs = [run for each in (row, other) for run in self._tracks[track][each.system]]
        if len(runs) > 2:
            p = p_value_of_runs(row.f1_by_run, other.f1_by_run, seed)
            too_few = are_too_few(len(row.runs), len(other.runs))
            return row._replace(p=p, test=BY_RUNS, has_too_few_runs=too_few)
        if not self.has_sentences:
            return row
        ours, theirs = (series_of(list(run.values()), line, self.rules) for run in runs)
        return row._replace(p=p_value(ours, theirs, seed), test=BY_SENTENCES)


def _macro_outcomes(rules: Rules, run: RunResults) -> Iterator[tuple[Line, Outcome]]:
    statuses = [(language, each.status) for language, each in run.items()]
    submitted = sum(status == SCORED for _, status in statuses)
    results = [each.report.result for each in run.values()]
    for line, mean in average(results, rules).score_lines.items():
        yield line, Outcome(mean.scores, dict(statuses[at] for at in mean.members), submitted)


def _language_outcomes(
    rules: Rules, language: str, run: RunResults
) -> Iterator[tuple[Line, Outcome]]:
    status, result = run[language].status, run[language].report.result
    lines = result.scores if result else dict.fromkeys(GLOBAL_LINES, Counts())
    for line, counts in lines.items():
        if rules.keeps(line, counts):
            yield line, Outcome(Scores.of(counts), {language: status}, int(status == SCORED))


def _in_ranks(table: Mapping[str, list[Outcome]]) -> list[Standing]:
    rows = {system: Standing(0, system, runs) for system, runs in table.items()}
    keys = {system: (round(row.scores.f1, 4), row.has_results) for system, row in rows.items()}
    return [rows[system]._replace(rank=place) for place, system in ranked(keys)]
