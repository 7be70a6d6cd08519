"""A leaderboard as tables, JSON or an HTML page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ..document import Fields
from ..scoring.results import GLOBAL_MWE, GLOBAL_TOKEN
from ..tables.html import escape, folded, page, table_html
from ..tables.table import Bar, Heat, Number, Table, numbers, score
from .leaderboard import Leaderboard, Rankings, Standing
from .submissions import BROKEN, EMPTY, MISSING, SCORED

SUMMARY, LANGUAGES, EVERYTHING = EXTENTS = ("summary", "languages", "all")
MOST_LANGUAGES_NAMED = 4

_SCORES_HEADER = ("Rank", "System", "F", "P", "R")


def ranking_tables(board: Leaderboard, extent: str, for_csv: bool) -> list[Table]:
    if extent == EVERYTHING and for_csv:  # One set of columns, as programs expect.
        return list(_every_ranking(board))
    tables = [_summary(board, track) for track in board.macro]
    if extent != SUMMARY:
        tables += [_by_language(board, track) for track in board.macro]
    if extent == EVERYTHING:
        tables += _every_ranking(board)
    return tables


def ranking_notes(board: Leaderboard) -> list[str]:
    notes = [f"Rules: {board.rules.name}. {board.rules.summary}."]
    if any(row.p is not None for rankings in board.macro.values() for row in rankings[GLOBAL_MWE]):
        notes.append("p tests MWE-based F against the next system's, by approximate randomisation.")
    return notes


def ranking_fields(board: Leaderboard) -> Fields:
    def tracks_fields(tracks: Mapping[str, Rankings]) -> Fields:
        return {
            track: {line.measure: list(map(_row_fields, rows)) for line, rows in rankings.items()}
            for track, rankings in tracks.items()
        }

    languages = {language: tracks_fields(tracks) for language, tracks in board.languages.items()}
    return {"rules": board.rules.name, "macro": tracks_fields(board.macro), "languages": languages}


def ranking_page(board: Leaderboard, signature: str) -> str:
    body = [f'<p class="lead">{escape(note)}</p>' for note in ranking_notes(board)]
    for track in board.macro:
        tables = _summary(board, track), _by_language(board, track), _by_phenomenon(board, track)
        body += [f"<h2>Track: {escape(track)}</h2>", *map(table_html, tables)]
    body += [
        '<h2 class="on-screen">Every ranking</h2>',
        folded("Macro-averages", _rankings(board, None)),
    ]
    body += [folded(language, _rankings(board, language)) for language in board.languages]
    return page("MWE identification: rankings", body, signature)


def _summary(board: Leaderboard, track: str) -> Table:
    rankings = board.macro[track]
    tokens = {row.system: score(row.scores.f1) for row in rankings[GLOBAL_TOKEN]}
    rows = [
        [
            *_scores(row),
            tokens[row.system],
            score(row.p),
            Number(f"{row.submitted}/{len(row.statuses)}"),
            _failures(row),
        ]
        for row in rankings[GLOBAL_MWE]
    ]
    header = [*_SCORES_HEADER, "Token F", "p", "Languages", "Counted as 0"]
    return _table(board, track, "macro-average of MWE-based scores", header, rows)


def _by_language(board: Leaderboard, track: str) -> Table:
    columns = {name: tracks[track][GLOBAL_MWE] for name, tracks in board.languages.items()}
    return _matrix(board, track, "MWE-based F by language", columns)


def _by_phenomenon(board: Leaderboard, track: str) -> Table:
    columns = {line.name: rows for line, rows in board.macro[track].items() if line.is_phenomenon}
    return _matrix(board, track, "macro-averaged F by phenomenon", columns)


def _matrix(
    board: Leaderboard, track: str, subject: str, columns: Mapping[str, list[Standing]]
) -> Table:
    def cell(rows: list[Standing], system: str) -> str:
        row = next((row for row in rows if row.system == system), None)
        if row is None:
            return score(None)
        if not row.submitted and len(row.statuses) == 1:
            return next(iter(row.statuses.values()))
        return Heat(score(row.scores.f1))

    systems = [row.system for row in board.macro[track][GLOBAL_MWE]]
    rows = [[system, *(cell(rows, system) for rows in columns.values())] for system in systems]
    return _table(board, track, subject, ["System", *columns], rows)


def _every_ranking(board: Leaderboard) -> Iterator[Table]:
    for language in (None, *board.languages):
        yield from _rankings(board, language)


def _rankings(board: Leaderboard, language: str | None) -> Iterator[Table]:
    """One table per track and measure, for a language or for the macro-average."""
    scope = language or "macro"
    header = [*_SCORES_HEADER, "p", "Submitted", "In mean", "Counted as 0"]
    for track, rankings in (board.languages[language] if language else board.macro).items():
        for line, standings in rankings.items():
            rows = [
                [
                    *_scores(row),
                    score(row.p),
                    *numbers(row.submitted, len(row.statuses)),
                    _failures(row),
                ]
                for row in standings
            ]
            table = _table(board, track, f"{scope}, {line.measure}", header, rows)
            yield table._replace(keys=[*table.keys, ("Language", scope), ("Measure", line.measure)])


def _table(
    board: Leaderboard, track: str, subject: str, header: list[str], rows: Sequence[Sequence[str]]
) -> Table:
    title = f"Track {track}: {subject} ({board.rules.name} rules)"
    return Table(title, header, rows, [("Rules", board.rules.name), ("Track", track)])


def _scores(row: Standing) -> list[str]:
    precision, recall, f1 = map(score, row.scores)
    return [Number(row.rank), row.system, Bar(f1), precision, recall]


def _failures(row: Standing) -> str:
    marks = []
    for status in (BROKEN, EMPTY, MISSING):
        languages = [language for language in row.statuses if row.statuses[language] == status]
        if len(languages) > MOST_LANGUAGES_NAMED:
            marks.append(f"{status}: {len(languages)} languages")
        elif languages:
            marks.append(f"{status}: {' '.join(languages)}")
    return "; ".join(marks)


def _row_fields(row: Standing) -> Fields:
    return {
        "rank": row.rank,
        "system": row.system,
        **row.scores._asdict(),
        "submitted": row.submitted,
        "in_mean": len(row.statuses),
        "failed": {
            language: status for language, status in row.statuses.items() if status != SCORED
        },
        "p": row.p,
    }
