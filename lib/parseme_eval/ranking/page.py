"""The HTML page of a leaderboard: an overview of each track, and a view for every ranking."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from ..campaign import caveats
from ..diagnostics import counted, listed
from ..names import language_title
from ..scoring.measures import short_name
from ..scoring.results import GLOBAL_MWE, Line
from ..tables.html import (
    NOTICE,
    Markup,
    NumericMarkup,
    escape,
    glossary,
    link,
    page,
    select,
    table_html,
)
from ..tables.table import BLANK, Number, Table, score
from . import wording
from .glossary import terms
from .leaderboard import Leaderboard
from .standings import Ranking, Standing
from .verdict import verdict
from .wording import measure_title, scope_title

MACRO, OVERVIEW = "macro", "overview"
BAR, HEAT = "bar", "heat"  # The shapes in which a score is drawn.

_TRACKS = {
    "closed": "In the closed track, systems learn only from the data that the task provides.",
    "open": "In the open track, systems may also use other data and pretrained models.",
}
_HEADER = (
    "Rank",
    "System",
    "F score",
    "Precision",
    "Recall",
    "Runs",
    "p-value against next",
    "p comes from",
)


class RankingPage:
    def __init__(self, board: Leaderboard, measures: Sequence[Line], percent: bool) -> None:
        self._board = board
        self._percent = percent
        self._lines = list(dict.fromkeys([GLOBAL_MWE, *(measures or board.lines)]))
        self._rankings = list(board.rankings(self._lines))
        sizes = {track: len(board.macro[track][GLOBAL_MWE].rows) for track in board.tracks}
        self._tracks = sorted(board.tracks, key=lambda track: -sizes[track])
        self._first = self._first_address(measures)

    def html(self, title: str | None, signature: str) -> str:
        body = [
            f'<p class="lead">{escape(self._introduction())}</p>',
            self._chooser(),
            NOTICE,
            "<main>",
            *(self._view(ranking) for ranking in self._rankings),
            *(self._overview(track) for track in self._tracks),
            "</main>",
            f"<nav><h2>Every ranking</h2>{''.join(self._index())}</nav>",
            f"<h2>How to read this</h2>{glossary(terms(self._board, self._rankings))}",
        ]
        return page(title or "MWE identification results", body, signature, __package__)

    def _first_address(self, measures: Sequence[Line]) -> str:
        """The view to open on: the first measure if there is one, in the largest track."""
        for track in self._tracks:
            if measures and measures[0] in self._board.macro[track]:
                return _address(track, None, measures[0])
        return _address(self._tracks[0])

    def _introduction(self) -> str:
        languages = counted(len(self._board.languages), "language")
        text = (
            f"How well each system finds multiword expressions (MWEs), in {languages}. "
            f"Scores run from 0 to {100 if self._percent else 1}."
        )
        if len(self._tracks) > 1:
            text += f" The tracks {listed(self._tracks)} are ranked apart."
        return text

    def _chooser(self) -> str:
        tracks = {_part(track): track for track in self._tracks}
        scopes = {MACRO: scope_title(None)}
        scopes.update({_part(each): scope_title(each) for each in self._board.languages})
        measures = {_part(line.measure): measure_title(line) for line in self._lines}
        aliases = {_part(line.measure): _part(short_name(line)) for line in self._lines}
        controls = [
            select("Track", "track", tracks, is_hidden=not self._board.has_tracks),
            select("Language", "language", scopes),
            select("Measure", "measure", {OVERVIEW: "Overview", **measures}, aliases),
        ]
        return f'<form class="needs-script" autocomplete="off">{"".join(controls)}</form>'

    def _index(self) -> Iterator[str]:
        """Links to all that the chooser offers, for a reader without JavaScript."""
        groups = groupby(self._rankings, key=lambda each: (each.language, each.track))
        for (language, track), rankings in groups:
            links = [link(_address_of(each), measure_title(each.line)) for each in rankings]
            items = "".join(f"<li>{each}</li>" for each in links)
            title = escape(wording.in_track(self._board, track, scope_title(language)))
            yield f"<details><summary>{title}</summary><ul>{items}</ul></details>\n"

    def _overview(self, track: str) -> str:
        main = self._board.macro[track][GLOBAL_MWE]
        by_language, by_measure = {}, {}
        for ranking in self._rankings:
            if ranking.track != track:
                continue
            if ranking.language and ranking.line == GLOBAL_MWE:
                by_language[scope_title(ranking.language)] = ranking
            elif not ranking.language and not ranking.line.is_category:
                by_measure[wording.short_title(ranking.line)] = ranking
        notes = caveats.lowered_means([row.name for row in main.rows if row.losses])
        content = [
            self._ranking(main, "All MWEs, averaged over languages."),
            self._heat_map("F score by language", main, by_language),
            self._heat_map("F score by measure, averaged over languages", main, by_measure, notes),
            '<p class="lead">Each column of a heat map leads to its ranking.</p>',
        ]
        if others := [link(_address(each), each) for each in self._tracks if each != track]:
            content.append(f'<p class="lead">Other tracks: {", ".join(others)}.</p>')
        return self._section("overview", _address(track), track, "overview", "".join(content))

    def _view(self, ranking: Ranking) -> str:
        content = self._ranking(ranking, wording.measure_meaning(self._board, ranking.line))
        overview = "Overview of this track" if self._board.has_tracks else "Overview"
        content += f"<p>{link(_address(ranking.track), overview)}</p>"
        subject = f"{scope_title(ranking.language)}, {measure_title(ranking.line)}"
        return self._section("ranking", _address_of(ranking), ranking.track, subject, content)

    def _section(self, kind: str, address: str, track: str, subject: str, content: str) -> str:
        classes = f"{kind} first" if address == self._first else kind
        title = escape(wording.in_track(self._board, track, subject))
        if meaning := _TRACKS.get(track.lower()):
            content += f'<p class="lead">{meaning}</p>'
        return (
            f'<section class="{classes}" id="{address}"><h2 tabindex="-1">{title}</h2>\n'
            f"{content}</section>"
        )

    def _ranking(self, ranking: Ranking, meaning: str) -> str:
        """The verdict and the table of one ranking."""
        board = self._board
        split = f" of the {board.split} split" if board.split else ""
        gold_mwes = counted(board.gold_mwes(ranking), "gold MWE")
        title = f"{meaning} The scores rest on {gold_mwes}{split}."
        rows = [self._row(ranking, row) for row in ranking.rows]
        remarks = board.missing_data([ranking])
        table = table_html(Table(title, _HEADER, rows, caveats=remarks), name_column=1)
        return f'<p class="verdict">{escape(verdict(board, ranking, self._percent))}</p>{table}'

    def _row(self, ranking: Ranking, row: Standing) -> list[str]:
        precision = recall = runs = BLANK
        test = ""
        if row.has_results:
            precision = score(row.scores.precision, self._percent)
            recall = score(row.scores.recall, self._percent)
        if self._board.has_several_runs:
            runs = Number(len(row.runs))
            test = row.test or ""
        remark = caveats.TOO_FEW_RUNS if row.has_too_few_runs else ""
        p = NumericMarkup(score(row.p) + _note(remark))
        system, f1 = self._system(ranking, row), self._figure(ranking, row, BAR)
        return [Number(row.rank), system, f1, precision, recall, runs, p, test]

    def _heat_map(
        self, title: str, order: Ranking, columns: dict[str, Ranking], notes: Sequence[str] = ()
    ) -> str:
        cells = [
            {row.name: self._figure(ranking, row, HEAT) for row in ranking.rows}
            for ranking in columns.values()
        ]
        header = ["System", *(link(_address_of(each), name) for name, each in columns.items())]
        rows = [[row.name, *(each.get(row.name, BLANK) for each in cells)] for row in order.rows]
        remarks = [*notes, *self._board.missing_data(list(columns.values()))]
        return table_html(Table(title, header, rows, caveats=remarks))

    def _figure(self, ranking: Ranking, row: Standing, shape: str) -> Markup:
        """A system's F as a bar or as a cell of a heat map, with what qualifies it."""
        notes = ""
        if ranking.language:
            notes = "".join(_note(wording.status_in_runs(each)) for each in row.failures)
            if not row.has_results:
                return NumericMarkup(notes)
        f1 = wording.f_cell(self._board, ranking, row, self._percent)
        deviation = f" <small>± {f1.deviation}</small>" if f1.deviation else ""
        content = Markup(f"<span>{f1}{deviation}{_note(f1.coverage, 'coverage')}{notes}</span>")
        if shape == HEAT:  # The heading of the column is the one Tab stop for all its cells.
            content = link(_address_of(ranking), content, is_tab_stop=False)
        cell = NumericMarkup(content)
        cell.attributes = f' data-shape="{shape}" style="--score:{row.scores.f1:.4f}"'
        return cell

    def _system(self, ranking: Ranking, row: Standing) -> Markup:
        """A system's name, with the failures that lowered its mean, so no scrolling hides them."""
        html = f"<bdi>{escape(row.name)}</bdi>"
        if not ranking.language:
            failures = wording.failures(row.losses, language_title, ", ")
            html += "".join(_note(each) for each in failures)
            fair_scores = wording.beside_the_leader(self._board, ranking, row, self._percent)
            html += _note(fair_scores, "coverage")
        return Markup(html)


def _note(text: str, kind: str = "failure") -> str:
    return f'<small class="{kind}">{escape(text)}</small>' if text else ""


def _part(name: str) -> str:
    """A name as a part of an address."""
    return quote(name, safe=":", errors="backslashreplace")


def _address(track: str, language: str | None = None, line: Line | None = None) -> str:
    measure = line.measure if line else OVERVIEW
    return f"{_part(track)}/{_part(language or MACRO)}/{_part(measure)}"


def _address_of(ranking: Ranking) -> str:
    return _address(ranking.track, ranking.language, ranking.line)
