"""Rankings by every measure, for each language and as macro-averages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..averaging.means import Rules, average
from ..campaign.caveats import Overlap, missing_train, no_gold
from ..campaign.results import SCORED, LanguageResults, count_gold_mwes, train_files
from ..campaign.systems import System, WholeRun, overlap_of, systems_in
from ..campaign.tracks import DEFAULT_TRACK
from ..counts import Counts, Scores
from ..scoring.measures import in_order
from ..scoring.results import GLOBAL_LINES, GLOBAL_MWE, Line
from ..significance.evidence import Runs, weigh
from .standings import Ranking, RunScores, Standing, in_ranks

Rankings = dict[Line, Ranking]


class Leaderboard:
    """Every ranking: `macro` has them by track, and `languages` by language and then track.

    `split` is None for saved reports, which do not name theirs.
    """

    def __init__(self, results: Sequence[LanguageResults], rules: Rules, split: str | None) -> None:
        self.rules = rules
        self.split = split
        self.train_files = train_files(results)
        self.systems = sorted(systems_in(results), key=lambda each: (each.track, each.name))
        self.tracks = sorted({system.track for system in self.systems})
        self.has_tracks = self.tracks != [DEFAULT_TRACK]
        self.has_several_runs = any(len(system.runs) > 1 for system in self.systems)
        self.has_sentences = results[0].sentences > 0
        self.tested = [GLOBAL_MWE]
        self._results = results
        self.macro = self._by_track(None)
        self.languages = {each.name: self._by_track(each.name) for each in results}
        self.lines = in_order(each.line for each in self.rankings())
        self.label = next((line.label for line in self.lines if line.label), None)

    def rankings(self, measures: Sequence[Line] = ()) -> Iterator[Ranking]:
        """The rankings by these measures, or by all. The macro-averages come first."""
        for tracks in [self.macro, *self.languages.values()]:
            for rankings in tracks.values():
                for line in measures or rankings:
                    if line in rankings:
                        yield rankings[line]

    def test(self, further_lines: Sequence[Line], seed: int) -> None:
        """Test each system against the next, on macro-averaged MWE-based F and on these lines."""
        self.tested = list(dict.fromkeys([GLOBAL_MWE, *further_lines]))
        for ranking in self.rankings(self.tested):
            if ranking.language is not None:
                continue
            rows = ranking.rows
            runs = [self._runs_to_test(row, ranking.line) for row in rows]
            for at in range(len(rows) - 1):
                rows[at] = rows[at]._replace(evidence=weigh(runs[at], runs[at + 1], seed))

    def overlap(self, ranking: Ranking, first: Standing, second: Standing) -> Overlap | None:
        """Compare two rows on the languages that both cover, unless their scores already do."""
        if ranking.language is not None:
            return None
        return overlap_of(first.system, second.system, ranking.line, self.rules)

    def gold_mwes(self, ranking: Ranking) -> int:
        return count_gold_mwes(self._results_in(ranking.language), ranking.line)

    def missing_data(self, rankings: Sequence[Ranking]) -> list[str]:
        """Name the languages in these rankings that lack train data, or gold MWEs of the kind."""
        shown = {each.name for ranking in rankings for each in self._results_in(ranking.language)}
        without_gold = {
            ranking.line: {language for row in ranking.rows for language in row.without_gold}
            for ranking in rankings
            if ranking.language is None
        }
        lines = [ranking.line for ranking in rankings]
        return missing_train(self.train_files, lines, shown) + no_gold(without_gold)

    def _results_in(self, language: str | None) -> list[LanguageResults]:
        return [each for each in self._results if language in (None, each.name)]

    def _by_track(self, language: str | None) -> dict[str, Rankings]:
        return {track: self._rank(language, track) for track in self.tracks}

    def _rank(self, language: str | None, track: str) -> Rankings:
        rows: dict[Line, list[Standing]] = {}
        for system in self.systems:
            if system.track == track:
                for line, runs in self._scores_of(system, language).items():
                    rows.setdefault(line, []).append(Standing(0, system, runs))
        return {
            line: Ranking(language, track, line, in_ranks(rows[line])) for line in in_order(rows)
        }

    def _scores_of(self, system: System, language: str | None) -> dict[Line, list[RunScores]]:
        by_line: dict[Line, list[RunScores]] = {}
        for run in system.runs:
            if language is None:
                scores = _macro_scores(run, self.rules)
            else:
                scores = _language_scores(run, language, self.rules)
            for line, each in scores.items():
                by_line.setdefault(line, []).append(each)
        return by_line

    def _runs_to_test(self, row: Standing, line: Line) -> Runs:
        if not self.has_sentences:
            return Runs(row.f1_by_run, series=[])
        return Runs(row.f1_by_run, [run.series(line, self.rules) for run in row.system.runs])


def _macro_scores(run: WholeRun, rules: Rules) -> dict[Line, RunScores]:
    submitted = sum(each.status == SCORED for each in run.languages.values())
    means = average([each.report.result for each in run.languages.values()], rules)
    return {
        line: RunScores(mean.scores, run.statuses(mean), submitted, run.without_gold(line, mean))
        for line, mean in means.score_lines.items()
    }


def _language_scores(run: WholeRun, language: str, rules: Rules) -> dict[Line, RunScores]:
    status = run.languages[language].status
    result = run.languages[language].report.result
    lines = result.scores if result else dict.fromkeys(GLOBAL_LINES, Counts())
    submitted = 1 if status == SCORED else 0
    return {
        line: RunScores(Scores.of(counts), {language: status}, submitted)
        for line, counts in lines.items()
        if rules.keeps(line, counts)
    }
