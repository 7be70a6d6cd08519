"""A leaderboard as tables or JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..campaign.results import train_caveats
from ..json_output import Fields
from ..scoring.measures import heading
from ..scoring.results import GLOBAL_MWE, GLOBAL_TOKEN, Line
from ..significance import LEVEL
from ..tables.table import BLANK, Number, Score, Table, score
from .leaderboard import BY_RUNS, BY_SENTENCES, Leaderboard, Standing
from .wording import TOO_FEW_RUNS, failures, verdict

SUMMARY, EVERYTHING = "summary", "all"
EXTENTS = (SUMMARY, "languages", EVERYTHING)

_SCORES_HEADER = ("Rank", "System", "F", "P", "R")
_TESTS = {BY_SENTENCES: "approximate randomisation", BY_RUNS: "a permutation test on the runs"}


def ranking_fields(board: Leaderboard, measures: Sequence[Line]) -> Fields:
    fields: Fields = {"rules": board.rules.name, "macro": {}, "languages": {}}
    for language, track, line, rows in board.rankings(measures):
        tracks = fields["languages"].setdefault(language, {}) if language else fields["macro"]
        tracks.setdefault(track, {})[line.measure] = list(map(_row_fields, rows))
    return fields


def f_cell(row: Standing, percent: bool, languages: int = 0) -> Score:
    """A system's F. Give the number of `languages` if it is an average over them."""
    cell = Score.of(row.scores.f1, row.deviation, percent)
    cell.over(len(row.in_mean), languages)
    return cell


class RankingTables:
    def __init__(self, board: Leaderboard, measures: Sequence[Line], percent: bool) -> None:
        self._board = board
        self._measures = measures
        self._main = measures[0] if measures else GLOBAL_MWE
        self._main_rankings = [each for each in board.rankings([self._main]) if not each.language]
        self._percent = percent
        self._test_header = ["p", "Test", "Runs"] if board.has_several_runs else ["p"]

    def tables(self, extent: str, for_csv: bool) -> list[Table]:
        if extent == EVERYTHING and for_csv:  # One set of columns, as programs expect.
            return list(self._every_ranking())
        tracks, lines = self._board.macro, self._measures or [GLOBAL_MWE]
        tables = list(map(self._by_measure if self._measures else self._summary, tracks))
        if extent != SUMMARY:
            tables += [self._by_language(track, line) for track in tracks for line in lines]
        if extent == EVERYTHING:
            tables += self._every_ranking()
        return tables

    def verdicts(self) -> Iterator[str]:
        for each in self._main_rankings:
            sentences = verdict(self._board, each, self._percent)
            yield f"Track {each.track}, {heading(self._main)} F: {sentences}"

    def notes(self) -> Iterator[str]:
        board, measure = self._board, f"{heading(self._main)} F"
        rows = [row for each in self._main_rankings for row in each.rows]
        if names := [row.system for row in rows if row.has_too_few_runs]:
            yield f"For {', '.join(names)}, p cannot be below {LEVEL}: there are {TOO_FEW_RUNS}."
        yield f"Rules: {board.rules.name}. {board.rules.summary}."
        if board.has_several_runs:
            yield "Scores are means over runs; ± gives the sample standard deviation of F."
        if tests := [_TESTS[test] for test in _TESTS if any(row.test == test for row in rows)]:
            methods = ", or by ".join(tests) + " if either system has several" * (len(tests) > 1)
            yield f"p tests {measure} against the next system's, by {methods}."

    def _summary(self, track: str) -> Table:
        tokens = self._macro_cells(track, GLOBAL_TOKEN)
        rows = [
            [
                *self._scores(row, is_macro=True),
                tokens[row.system],
                *self._test_cells(row),
                Number(f"{row.submitted}/{len(self._board.languages)}"),
                "; ".join(failures(row)),
            ]
            for row in self._board.macro[track][GLOBAL_MWE]
        ]
        header = [*_SCORES_HEADER, "Token F", *self._test_header, "Languages", "Counted as 0"]
        return self._table(track, "macro-average of MWE-based scores", header, rows)

    def _by_measure(self, track: str) -> Table:
        """Systems by measures. The first measure gives the order and the p-values."""
        columns = [self._macro_cells(track, line) for line in self._measures]
        main = {row.system: row for row in self._board.macro[track].get(self._main, [])}
        rows = [
            [
                Number(main[row.system].rank) if row.system in main else BLANK,
                row.system,
                *(column.get(row.system, BLANK) for column in columns),
                Number(len(row.runs)) if self._board.has_several_runs else BLANK,
                "; ".join(failures(row)),
                score(main[row.system].p) if row.system in main else BLANK,
            ]
            for row in self._systems(track, self._main)
        ]
        header = ["Rank", "System", *map(heading, self._measures), "Runs", "Counted as 0", "p"]
        table = self._table(track, "macro-averaged F", header, rows, self._measures)
        return table._replace(new_columns=1)

    def _by_language(self, track: str, line: Line) -> Table:
        def cell(row: Standing, language: str) -> str:
            return f_cell(row, self._percent) if row.has_results else row.failures[language]

        columns = [
            (language, {row.system: cell(row, language) for row in tracks[track].get(line, [])})
            for language, tracks in self._board.languages.items()
        ]
        keys = []
        if self._measures:
            columns.append(("Macro", self._macro_cells(track, line)))
            keys.append(("Measure", line.measure))
        rows = [
            [row.system, *(cells.get(row.system, BLANK) for _, cells in columns)]
            for row in self._systems(track, line)
        ]
        header = ["System", *(name for name, _ in columns)]
        return self._table(track, f"{heading(line)} F by language", header, rows, [line], keys)

    def _every_ranking(self) -> Iterator[Table]:
        header = [*_SCORES_HEADER, *self._test_header, "Submitted", "In mean", "Counted as 0"]
        for language, track, line, standings in self._board.rankings(self._measures):
            rows = [
                [
                    *self._scores(row, is_macro=not language),
                    *self._test_cells(row),
                    Number(row.submitted),
                    Number(len(row.in_mean)),
                    "; ".join(failures(row)),
                ]
                for row in standings
            ]
            scope = language or "macro"
            keys = [("Language", scope), ("Measure", line.measure)]
            yield self._table(track, f"{scope}, {line.measure}", header, rows, [line], keys)

    def _table(
        self,
        track: str,
        subject: str,
        header: list[str],
        rows: Sequence[Sequence[str]],
        lines: Sequence[Line] = (),
        keys: Sequence[tuple[str, str]] = (),
    ) -> Table:
        rules, caveats = self._board.rules.name, train_caveats(self._board.results, lines)
        keys = [("Rules", rules), ("Track", track), *keys]
        return Table(
            f"Track {track}: {subject} ({rules} rules)", header, rows, keys, caveats=caveats
        )

    def _systems(self, track: str, line: Line) -> list[Standing]:
        """The systems' global rows, in the order of a measure. Those that lack it come last."""
        rankings = self._board.macro[track]
        places = {row.system: at for at, row in enumerate(rankings.get(line, []))}
        return sorted(rankings[GLOBAL_MWE], key=lambda row: places.get(row.system, len(places)))

    def _macro_cells(self, track: str, line: Line) -> dict[str, str]:
        rows, languages = self._board.macro[track].get(line, []), len(self._board.languages)
        return {row.system: f_cell(row, self._percent, languages) for row in rows}

    def _scores(self, row: Standing, is_macro: bool) -> list[str]:
        f1 = f_cell(row, self._percent, len(self._board.languages) if is_macro else 0)
        others = (Score.of(value, percent=self._percent) for value in row.scores[:2])
        return [Number(row.rank), row.system, f1, *others]

    def _test_cells(self, row: Standing) -> list[str]:
        return [score(row.p), row.test or "", Number(len(row.runs))][: len(self._test_header)]


def _row_fields(row: Standing) -> Fields:
    return {
        "rank": row.rank,
        "system": row.system,
        **row.scores._asdict(),
        "submitted": row.submitted,
        "in_mean": len(row.in_mean),
        "failed": row.failures,
        "p": row.p,
        "test": row.test,
        "runs": len(row.runs),
        "stddev": row.deviation,
    }
