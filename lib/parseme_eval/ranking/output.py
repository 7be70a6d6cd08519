"""A leaderboard as tables or JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ..json_output import Fields
from ..scoring.measures import heading
from ..scoring.results import GLOBAL_MWE, GLOBAL_TOKEN, Line
from ..tables.table import BLANK, Number, Score, Table, numbers, score
from .leaderboard import BY_RUNS, BY_SENTENCES, Leaderboard, Standing
from .submissions import BROKEN, EMPTY, MISSING

SUMMARY, EVERYTHING = "summary", "all"
EXTENTS = (SUMMARY, "languages", EVERYTHING)
MOST_LANGUAGES_NAMED = 4

_SCORES_HEADER = ("Rank", "System", "F", "P", "R")
_TEST_NOTES = {
    BY_SENTENCES: "p tests MWE-based F against the next system's, by approximate randomisation",
    BY_RUNS: "p tests MWE-based F against the next system's, by a permutation test on the runs",
}


def ranking_tables(
    board: Leaderboard, extent: str, measures: Sequence[Line], for_csv: bool
) -> list[Table]:
    if extent == EVERYTHING and for_csv:  # One set of columns, as programs expect.
        return list(_every_ranking(board, measures))
    tables = [
        _by_measure(board, track, measures) if measures else _summary(board, track)
        for track in board.macro
    ]
    if extent != SUMMARY:
        tables += [
            _by_language(board, track, line, with_macro=bool(measures))
            for track in board.macro
            for line in measures or [GLOBAL_MWE]
        ]
    if extent == EVERYTHING:
        tables += _every_ranking(board, measures)
    return tables


def ranking_notes(board: Leaderboard, shows_p: bool) -> list[str]:
    notes = [f"Rules: {board.rules.name}. {board.rules.summary}."]
    if board.has_several_runs:
        notes.append("Scores are means over runs; ± gives the sample standard deviation of F.")
    tests = {row.test for row in board.main_rows}
    for test, note in _TEST_NOTES.items():
        if shows_p and test in tests:
            notes.append(f'Under Test "{test}", {note}.' if board.has_several_runs else f"{note}.")
    return notes


def ranking_fields(board: Leaderboard, measures: Sequence[Line]) -> Fields:
    fields: Fields = {"rules": board.rules.name, "macro": {}, "languages": {}}
    for language, track, line, rows in board.rankings(measures):
        tracks = fields["languages"].setdefault(language, {}) if language else fields["macro"]
        tracks.setdefault(track, {})[line.measure] = list(map(_row_fields, rows))
    return fields


def f_cell(row: Standing) -> Score:
    return Score.of(row.scores.f1, row.deviation)


def failed_languages(row: Standing, status: str, separator: str) -> str:
    """Those that count 0 for this reason: their names, or their number if they are many."""
    names = [language for language, reason in row.failures.items() if reason == status]
    return f"{len(names)} languages" if len(names) > MOST_LANGUAGES_NAMED else separator.join(names)


def failures(row: Standing) -> str:
    marks = [
        f"{status}: {languages}"
        for status in (BROKEN, EMPTY, MISSING)
        if (languages := failed_languages(row, status, " "))
    ]
    is_partial = any(run.statuses != row.runs[0].statuses for run in row.runs)
    return "; ".join(marks) + " (in some runs)" * bool(marks and is_partial)


def _summary(board: Leaderboard, track: str) -> Table:
    rankings = board.macro[track]
    tokens = {row.system: f_cell(row) for row in rankings[GLOBAL_TOKEN]}
    rows = [
        [
            *_scores(row),
            tokens[row.system],
            *_test_cells(board, row),
            Number(f"{row.submitted}/{len(board.languages)}"),
            failures(row),
        ]
        for row in rankings[GLOBAL_MWE]
    ]
    header = [*_SCORES_HEADER, "Token F", *_test_header(board), "Languages", "Counted as 0"]
    return _table(board, track, "macro-average of MWE-based scores", header, rows)


def _by_measure(board: Leaderboard, track: str, measures: Sequence[Line]) -> Table:
    """In the order of the first measure."""
    rankings = board.macro[track]
    columns = [_f_cells(rankings.get(line, [])) for line in measures]
    ranks = {row.system: row.rank for row in rankings.get(measures[0], [])}
    rows = [
        [
            Number(ranks.get(row.system, "")),
            row.system,
            *(column.get(row.system, BLANK) for column in columns),
            Number(len(row.runs)) if board.has_several_runs else BLANK,
            failures(row),
        ]
        for row in _systems(board, track, measures[0])
    ]
    header = ["Rank", "System", *map(heading, measures), "Runs", "Counted as 0"]
    return _table(board, track, "macro-averaged F", header, rows)


def _by_language(board: Leaderboard, track: str, line: Line, with_macro: bool) -> Table:
    columns = [
        (language, {**_f_cells(rows), **_absences(rows, language)})
        for language, tracks in board.languages.items()
        for rows in [tracks[track].get(line, [])]
    ]
    keys = []
    if with_macro:
        columns.append(("Macro", dict(_f_cells(board.macro[track].get(line, [])))))
        keys.append(("Measure", line.measure))
    rows = [
        [row.system, *(cells.get(row.system, BLANK) for _, cells in columns)]
        for row in _systems(board, track, line)
    ]
    header = ["System", *(name for name, _ in columns)]
    return _table(board, track, f"{heading(line)} F by language", header, rows, keys)


def _every_ranking(board: Leaderboard, measures: Sequence[Line]) -> Iterator[Table]:
    header = [*_SCORES_HEADER, *_test_header(board), "Submitted", "In mean", "Counted as 0"]
    for language, track, line, standings in board.rankings(measures):
        rows = [
            [
                *_scores(row),
                *_test_cells(board, row),
                *numbers(row.submitted, row.in_mean),
                failures(row),
            ]
            for row in standings
        ]
        scope = language or "macro"
        keys = [("Language", scope), ("Measure", line.measure)]
        yield _table(board, track, f"{scope}, {line.measure}", header, rows, keys)


def _table(
    board: Leaderboard,
    track: str,
    subject: str,
    header: list[str],
    rows: Sequence[Sequence[str]],
    keys: Sequence[tuple[str, str]] = (),
) -> Table:
    title = f"Track {track}: {subject} ({board.rules.name} rules)"
    return Table(title, header, rows, [("Rules", board.rules.name), ("Track", track), *keys])


def _systems(board: Leaderboard, track: str, line: Line) -> list[Standing]:
    """Their global rows, in the order of the measure. Those that lack it come last."""
    places = {row.system: at for at, row in enumerate(board.macro[track].get(line, []))}
    return sorted(
        board.macro[track][GLOBAL_MWE], key=lambda row: places.get(row.system, len(places))
    )


def _f_cells(rows: Sequence[Standing]) -> Mapping[str, str]:
    return {row.system: f_cell(row) for row in rows}


def _absences(rows: Sequence[Standing], language: str) -> Mapping[str, str]:
    return {row.system: row.failures[language] for row in rows if not row.has_results}


def _scores(row: Standing) -> list[str]:
    precision, recall, _ = row.scores
    return [Number(row.rank), row.system, f_cell(row), Score.of(precision), Score.of(recall)]


def _test_header(board: Leaderboard) -> list[str]:
    return ["p", "Test", "Runs"] if board.has_several_runs else ["p"]


def _test_cells(board: Leaderboard, row: Standing) -> list[str]:
    return [score(row.p), row.test or "", Number(len(row.runs))][: len(_test_header(board))]


def _row_fields(row: Standing) -> Fields:
    return {
        "rank": row.rank,
        "system": row.system,
        **row.scores._asdict(),
        "submitted": row.submitted,
        "in_mean": row.in_mean,
        "failed": row.failures,
        "p": row.p,
        "test": row.test,
        "runs": len(row.runs),
        "stddev": row.deviation,
    }
