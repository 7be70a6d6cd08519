"""The HTML page of a leaderboard: an overview of each track, and a view for every ranking."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from ..diagnostics import counted
from ..scoring.results import GLOBAL_MWE, Line
from ..tables.html import Markup, NumericMarkup, escape, link, page, select, table_html
from ..tables.table import BLANK, Number, Table, score
from .leaderboard import BY_RUNS, BY_SENTENCES, Leaderboard, Standing
from .output import f_cell, failed_languages
from .wording import FAILURES, language_title, measure_meaning, measure_title

MOST_SYSTEMS_IN_TITLE = 3
MACRO, OVERVIEW = "macro", "overview"

_TESTS = {
    BY_SENTENCES: "swapping the two systems' answers on random sentences",
    BY_RUNS: "dealing the runs to the two systems anew",
}

Column = tuple[str, str, list[Standing]]  # A heading, an address and a ranking.


def ranking_page(
    board: Leaderboard, measures: Sequence[Line], name: str | None, signature: str
) -> str:
    lines = list(dict.fromkeys([GLOBAL_MWE, *(measures or board.lines)]))
    lead = (
        "How well each system finds multiword expressions (MWEs), in "
        f"{counted(len(board.languages), 'language')}. Scores run from 0 to 1."
    )
    body = [
        f'<p class="lead">{lead}</p>',
        _chooser(board, lines),
        "<main>",
        *(_view(board, *ranking) for ranking in board.rankings(lines)),
        *(_overview(board, track, lines) for track in board.macro),
        "</main>",
        f"<nav><h2>Every ranking</h2>{''.join(_index(board, lines))}</nav>",
        f"<h2>How to read this</h2><dl>{''.join(_glossary(board))}</dl>",
    ]
    return page(name or _default_title(board), body, signature, __package__)


def _default_title(board: Leaderboard) -> str:
    systems = sorted({row.system for row in board.main_rows})
    named, others = systems[:MOST_SYSTEMS_IN_TITLE], systems[MOST_SYSTEMS_IN_TITLE:]
    return f"Rankings: {', '.join(named)}" + (f" and {len(others)} more" if others else "")


def _part(name: str) -> str:
    return quote(name, safe=":", errors="backslashreplace")


def _address(track: str, language: str | None = None, line: Line | None = None) -> str:
    return "/".join(map(_part, (track, language or MACRO, line.measure if line else OVERVIEW)))


def _chooser(board: Leaderboard, lines: Sequence[Line]) -> str:
    languages = {_part(each or MACRO): language_title(each) for each in (None, *board.languages)}
    measures = {_part(line.measure): measure_title(line) for line in lines}
    controls = [
        select("Track", "track", {_part(track): track for track in board.macro}),
        select("Language", "language", languages),
        select("Measure", "measure", {OVERVIEW: "Overview", **measures}),
    ]
    return f'<form class="needs-script" autocomplete="off">{"".join(controls)}</form>'


def _index(board: Leaderboard, lines: Sequence[Line]) -> Iterator[str]:
    """What the chooser offers, for a reader without JavaScript."""
    for (language, track), rankings in groupby(board.rankings(lines), key=lambda each: each[:2]):
        items = "".join(
            f"<li>{link(_address(track, language, line), measure_title(line))}</li>"
            for _, _, line, _ in rankings
        )
        title = escape(f"{language_title(language)}, track {track}")
        yield f"<details><summary>{title}</summary><ul>{items}</ul></details>\n"


def _overview(board: Leaderboard, track: str, lines: Sequence[Line]) -> str:
    rankings = board.macro[track]
    by_language = [
        (language, _address(track, language, GLOBAL_MWE), tracks[track][GLOBAL_MWE])
        for language, tracks in board.languages.items()
    ]
    by_kind = [
        (_column_title(line), _address(track, None, line), rankings[line])
        for line in lines
        if line in rankings and not line.is_category
    ]
    tables = [
        _ranking_table(board, "All MWEs, averaged over languages", rankings[GLOBAL_MWE], True),
        _heat_map("F score by language", rankings[GLOBAL_MWE], by_language),
        _heat_map("F score by measure, averaged over languages", rankings[GLOBAL_MWE], by_kind),
    ]
    others = [link(_address(other), other) for other in board.macro if other != track]
    lead = f'<p class="lead">Ranked apart: track {", ".join(others)}.</p>' if others else ""
    return (
        f'<section class="overview" id="{_address(track)}">'
        f'<h2 tabindex="-1">Track {escape(track)}: overview</h2>{lead}\n{"".join(tables)}'
        '<p class="lead">Each column of a heat map leads to its ranking.</p></section>'
    )


def _column_title(line: Line) -> str:
    return measure_title(line).removesuffix(" MWEs").replace("All MWEs, word", "Word")


def _view(
    board: Leaderboard, language: str | None, track: str, line: Line, rows: list[Standing]
) -> str:
    table = _ranking_table(board, measure_meaning(line), rows, language is None)
    return (
        f'<section class="ranking" id="{_address(track, language, line)}"><h2 tabindex="-1">'
        f"{escape(f'Track {track}: {language_title(language)}, {measure_title(line)}')}</h2>\n"
        f"{table}<p>{link(_address(track), 'Overview of this track')}</p></section>"
    )


def _ranking_table(
    board: Leaderboard, title: str, standings: list[Standing], is_macro: bool
) -> str:
    rows = []
    for row in standings:
        precision, recall, _ = row.scores
        is_scored = is_macro or row.has_results
        rows.append(
            [
                Number(row.rank),
                _system(row) if is_scored else row.system,
                _figure(row, "bar") if is_scored else _absence(row),
                *((score(precision), score(recall)) if is_scored else (BLANK, BLANK)),
                Number(len(row.runs)) if board.has_several_runs else BLANK,
                score(row.p),
                (row.test or "") if board.has_several_runs else "",
                Number(row.in_mean) if is_macro else BLANK,
            ]
        )
    header = ["Rank", "System", "F score", "Precision", "Recall", "Runs"]
    header += ["p-value against next", "Tested on", "Languages averaged"]
    return table_html(Table(title, header, rows), name_column=1)


def _heat_map(title: str, systems: list[Standing], columns: Sequence[Column]) -> str:
    def cell(system: str, address: str, ranking: list[Standing]) -> str:
        row = next((row for row in ranking if row.system == system), None)
        if row is None:
            return BLANK
        # The heading is the Tab stop of its column.
        return _figure(row, "heat", address) if row.has_results else _absence(row)

    header = ["System", *(link(address, heading) for heading, address, _ in columns)]
    rows = [
        [row.system, *(cell(row.system, address, ranking) for _, address, ranking in columns)]
        for row in systems
    ]
    return table_html(Table(title, header, rows))


def _figure(row: Standing, shape: str, address: str | None = None) -> Markup:
    f1 = f_cell(row)
    text = link(address, f1, is_tab_stop=False) if address else f1
    cell = NumericMarkup(f"{text} <small>± {f1.deviation}</small>" if f1.deviation else text)
    cell.attributes = f' data-shape="{shape}" style="--score:{f1}"'
    return cell


def _absence(row: Standing) -> Markup:
    reasons = dict.fromkeys(FAILURES[status] for status in row.failures.values())
    return NumericMarkup(f'<small class="failure">{", ".join(reasons)}</small>')


def _system(row: Standing) -> Markup:
    """Its failures stand beside its name, where no scrolling hides them."""
    notes = [
        f'<small class="failure">{escape(languages)}: {reason}, so 0</small>'
        for status, reason in FAILURES.items()
        if (languages := failed_languages(row, status, ", "))
    ]
    return Markup(f"<bdi>{escape(row.system)}</bdi>{''.join(notes)}")


def _glossary(board: Leaderboard) -> Iterator[str]:
    tests = {row.test for row in board.main_rows}
    methods = " or ".join(method for test, method in _TESTS.items() if test in tests)
    entries = {
        "Precision, recall and F score": "The share of predicted MWEs that are right, the share of "
        "gold MWEs that are found, and the harmonic mean of the two. F decides the rank.",
        "Averages": f"They follow the {board.rules.name} rules: {board.rules.summary}. A language "
        "whose gold lacks a kind of MWE may be left out of that kind's average.",
        "Seen and unseen": "An MWE is seen if the train data has one with the same lemmas. It is "
        "then identical if its forms are the same too, and otherwise a variant.",
        "p-value against next": methods
        and "How often chance alone gives at least this gap to the "
        f"next system, found by {methods}. Below 0.05 is usually taken for a real difference.",
        "Runs": board.has_several_runs
        and "Scores are means over a system's runs, and ± gives the standard deviation of F.",
    }
    return (f"<dt>{term}</dt><dd>{text}</dd>" for term, text in entries.items() if text)
