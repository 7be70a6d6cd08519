"""A leaderboard as tables or JSON."""

from __future__ import annotations

from collections.abc import Sequence

from ..campaign import caveats
from ..json_output import Fields
from ..scoring.measures import heading
from ..scoring.results import GLOBAL_MWE, GLOBAL_TOKEN, Line
from ..tables.table import BLANK, Number, Score, Table, score
from . import wording
from .leaderboard import Leaderboard
from .standings import Failure, Ranking, Standing
from .verdict import how_to_compare_fairly, verdict

SUMMARY, BY_LANGUAGE, EVERYTHING = "summary", "languages", "all"
EXTENTS = (SUMMARY, BY_LANGUAGE, EVERYTHING)

_SCORES_HEADER = ("Rank", "System", "F", "P", "R")


def ranking_fields(board: Leaderboard, measures: Sequence[Line]) -> Fields:
    fields: Fields = {"split": board.split, "rules": board.rules.name, "macro": {}, "languages": {}}
    for language, track, line, rows in board.rankings(measures):
        tracks = fields["languages"].setdefault(language, {}) if language else fields["macro"]
        tracks.setdefault(track, {})[line.measure] = [_row_fields(row) for row in rows]
    return fields


class RankingTables:
    """The tables of a leaderboard in one format. The main measure gives their order and p."""

    def __init__(
        self, board: Leaderboard, measures: Sequence[Line], percent: bool, format_name: str
    ) -> None:
        self._board = board
        self._measures = measures
        self._main = measures[0] if measures else GLOBAL_MWE
        self._percent = percent
        self._is_csv = format_name == "csv"
        self._has_verdicts = format_name == "text"

    def tables(self, extent: str) -> list[Table]:
        board = self._board
        tables = []
        # A CSV file of every ranking has just one set of columns, as programs expect.
        if not (extent == EVERYTHING and self._is_csv):
            summary = self._by_measure if self._measures else self._summary
            tables += [summary(track) for track in board.tracks]
            if extent != SUMMARY:
                lines = self._measures or [GLOBAL_MWE]
                tables += [self._by_language(each, line) for each in board.tracks for line in lines]
        if extent == EVERYTHING:
            tables += [self._whole_ranking(each) for each in board.rankings(self._measures)]
        return tables

    def verdicts(self) -> list[str]:
        if not self._has_verdicts:
            return []
        verdicts = []
        for track in self._board.tracks:
            for ranking in self._macro(track, [self._main]):
                title = f"{heading(self._main)} F"
                if self._board.has_tracks:
                    title = f"Track {track}, {title}"
                text = f"{title}: {verdict(self._board, ranking, self._percent)}"
                verdicts.append(" ".join([text, *how_to_compare_fairly(self._board, ranking)]))
        return verdicts

    def notes(self) -> list[str]:
        rules = self._board.rules
        return [*wording.names_of_runs(self._board), f"Rules: {rules.name}. {rules.summary}."]

    def _summary(self, track: str) -> Table:
        by_mwe, by_token = self._macro(track, [GLOBAL_MWE, GLOBAL_TOKEN])
        token_cells = self._f_cells(by_token)
        zeros = _counted_as_0([by_mwe, by_token])
        rows = [
            [
                *self._score_cells(by_mwe, row),
                token_cells[row.name],
                *self._test_cells(row),
                Number(f"{row.submitted}/{len(self._board.languages)}"),
                zeros[row.name],
            ]
            for row in by_mwe.rows
        ]
        header = [*_SCORES_HEADER, "Token F", *self._test_header(), "Languages", "Counted as 0"]
        table = self._table(track, "macro-average of MWE-based scores", header, rows)
        return self._explained(table, [by_mwe, by_token], tested=by_mwe)

    def _by_measure(self, track: str) -> Table:
        rankings = self._board.macro[track]
        shown = self._macro(track, self._measures)
        zeros = _counted_as_0(shown)
        columns = [self._f_cells(rankings.get(line)) for line in self._measures]
        main = rankings.get(self._main)
        main_rows = {row.name: row for row in main.rows} if main else {}
        rows = []
        for row in self._systems(track, self._main):
            main_row = main_rows.get(row.name)
            rows.append(
                [
                    Number(main_row.rank) if main_row else BLANK,
                    row.name,
                    *(column.get(row.name, BLANK) for column in columns),
                    Number(len(row.runs)) if self._board.has_several_runs else BLANK,
                    zeros.get(row.name, BLANK),
                    score(main_row.p) if main_row else BLANK,
                ]
            )
        headings = [heading(line) for line in self._measures]
        header = ["Rank", "System", *headings, "Runs", "Counted as 0", "p"]
        table = self._table(track, "macro-averaged F", header, rows)
        return self._explained(table, shown, tested=main)

    def _by_language(self, track: str, line: Line) -> Table:
        names = list(self._board.languages)
        rankings = [tracks[track].get(line) for tracks in self._board.languages.values()]
        keys = []
        if self._measures:
            names.append("Macro")
            rankings.append(self._board.macro[track].get(line))
            keys.append(("Measure", line.measure))
        columns = [self._f_cells(ranking) for ranking in rankings]
        systems = self._systems(track, line)
        if self._means_hide_a_failure():
            names.append("Counted as 0")
            columns.append(_counted_as_0(self._macro(track, [line]), by_language=True))
        rows = [[row.name, *(column.get(row.name, BLANK) for column in columns)] for row in systems]
        table = self._table(track, f"{heading(line)} F by language", ["System", *names], rows, keys)
        return self._explained(table, [ranking for ranking in rankings if ranking])

    def _means_hide_a_failure(self) -> bool:
        """Whether a language fails in only some runs of a system, which its cell cannot show.

        Every track is searched, so that all have the same columns in CSV.
        """
        rows = [row for rankings in self._board.macro.values() for row in rankings[GLOBAL_MWE].rows]
        return any(not failure.is_in_every_run for row in rows for failure in row.failures)

    def _whole_ranking(self, ranking: Ranking) -> Table:
        header = [*_SCORES_HEADER, *self._test_header(), "Submitted", "In mean", "Counted as 0"]
        zeros = _counted_as_0([ranking])
        rows = [
            [
                *self._score_cells(ranking, row),
                *self._test_cells(row),
                Number(row.submitted),
                Number(len(row.in_mean)),
                zeros[row.name],
            ]
            for row in ranking.rows
        ]
        scope, measure = ranking.language or "macro", ranking.line.measure
        keys = [("Language", scope), ("Measure", measure)]
        table = self._table(ranking.track, f"{scope}, {measure}", header, rows, keys)
        return self._explained(table, [ranking], tested=ranking)

    def _table(
        self,
        track: str,
        subject: str,
        header: list[str],
        rows: Sequence[Sequence[str]],
        keys: Sequence[tuple[str, str]] = (),
    ) -> Table:
        rules = self._board.rules.name
        split = f" on {self._board.split}" if self._board.split else ""
        title = wording.in_track(self._board, track, f"{subject}{split} ({rules} rules)")
        return Table(title, header, rows, [("Rules", rules), ("Track", track), *keys])

    def _explained(
        self, table: Table, shown: Sequence[Ranking], tested: Ranking | None = None
    ) -> Table:
        """Add caveats and a legend to a table with the F of some rankings and the p of one."""
        if self._is_csv or not shown:
            return table
        board = self._board
        lines = [ranking.line for ranking in shown]
        without_verdict = [
            each for each in shown if not (self._has_verdicts and each.line == self._main)
        ]
        remarks = wording.misleading_leads(board, without_verdict, self._percent)
        remarks += board.missing_data(shown)
        legend = caveats.mean_of_runs([len(row.system.runs) for row in shown[0].rows])
        if tested:
            remarks += caveats.too_few_runs(
                [row.name for row in tested.rows if row.has_too_few_runs]
            )
            evidence = [row.evidence for row in tested.rows if row.evidence]
            legend += caveats.how_neighbours_are_tested(f"{heading(tested.line)} F", evidence)
        legend += caveats.what_is_seen(board.train_files, lines)
        advice = caveats.advice_on_dev(board.train_files, lines)
        return table._replace(caveats=remarks, legend=legend, advice=advice)

    def _macro(self, track: str, lines: Sequence[Line]) -> list[Ranking]:
        """The macro-averaged rankings by those of the lines that the track has."""
        rankings = self._board.macro[track]
        return [rankings[line] for line in lines if line in rankings]

    def _systems(self, track: str, line: Line) -> list[Standing]:
        """The systems' global rows, in the order of a measure. Those that lack it come last."""
        rankings = self._board.macro[track]
        order = [row.name for row in rankings[line].rows] if line in rankings else []
        places = {name: place for place, name in enumerate(order)}
        return sorted(rankings[GLOBAL_MWE].rows, key=lambda row: places.get(row.name, len(places)))

    def _f_cells(self, ranking: Ranking | None) -> dict[str, str]:
        """Each system's F by its name. In one language, a system with no result gets the reason."""
        if ranking is None:
            return {}
        cells: dict[str, str] = {}
        for row in ranking.rows:
            if ranking.language and not row.has_results:
                cells[row.name] = row.reasons[ranking.language]
            else:
                cells[row.name] = wording.f_cell(self._board, ranking, row, self._percent)
        return cells

    def _score_cells(self, ranking: Ranking, row: Standing) -> list[str]:
        return [
            Number(row.rank),
            row.name,
            wording.f_cell(self._board, ranking, row, self._percent),
            Score.of(row.scores.precision, percent=self._percent),
            Score.of(row.scores.recall, percent=self._percent),
        ]

    def _test_header(self) -> list[str]:
        return ["p", "Test", "Runs"] if self._board.has_several_runs else ["p"]

    def _test_cells(self, row: Standing) -> list[str]:
        if self._board.has_several_runs:
            return [score(row.p), row.test or "", Number(len(row.runs))]
        return [score(row.p)]


def _counted_as_0(rankings: Sequence[Ranking], by_language: bool = False) -> dict[str, str]:
    """For each system by its name, the failures that lowered its score in any of these rankings."""
    losses: dict[str, set[Failure]] = {}
    for ranking in rankings:
        for row in ranking.rows:
            losses.setdefault(row.name, set()).update(row.losses)
    return {
        system: "; ".join(wording.failures(failed, by_language=by_language))
        for system, failed in losses.items()
    }


def _row_fields(row: Standing) -> Fields:
    return {
        "rank": row.rank,
        "system": row.name,
        **row.scores._asdict(),
        "submitted": row.submitted,
        "in_mean": len(row.in_mean),
        "failed": row.reasons,
        "no_gold": sorted(row.without_gold),
        "p": row.p,
        "test": row.test,
        "runs": len(row.runs),
        "stddev": row.deviation,
    }
