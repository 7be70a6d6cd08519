"""The HTML page of a leaderboard: an overview of each track, and a view for every ranking."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from ..campaign.results import train_caveats
from ..diagnostics import counted
from ..names import language_title
from ..scoring.measures import short_name
from ..scoring.results import GLOBAL_MWE, Line
from ..significance import LEVEL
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
from .leaderboard import BY_RUNS, BY_SENTENCES, Leaderboard, Ranking, Standing
from .output import f_cell
from .wording import measure_title, scope_title

MACRO, OVERVIEW = "macro", "overview"

_TESTS = {
    BY_SENTENCES: "swapping the two systems' answers on random sentences",
    BY_RUNS: "dealing the runs to the two systems at random",
}
_TRACKS = {
    "closed": "In the closed track, systems learn only from the data that the task provides.",
    "open": "In the open track, systems may also use other data and pretrained models.",
}


class RankingPage:
    def __init__(self, board: Leaderboard, measures: Sequence[Line], percent: bool) -> None:
        self._board = board
        self._percent = percent
        self._lines = list(dict.fromkeys([GLOBAL_MWE, *(measures or board.lines)]))
        self._rankings = list(board.rankings(self._lines))
        self._tracks = sorted(board.macro, key=lambda each: -len(board.macro[each][GLOBAL_MWE]))
        firsts = [
            _address(track, None, line)
            for line in measures[:1]
            for track in self._tracks
            if line in board.macro[track]
        ]
        self._first = firsts[0] if firsts else _address(self._tracks[0])

    def html(self, title: str | None, signature: str) -> str:
        lead = (
            "How well each system finds multiword expressions (MWEs), in "
            f"{counted(len(self._board.languages), 'language')}. "
            f"Scores run from 0 to {100 if self._percent else 1}."
        )
        body = [
            f'<p class="lead">{lead}</p>',
            self._chooser(),
            NOTICE,
            "<main>",
            *map(self._view, self._rankings),
            *map(self._overview, self._tracks),
            "</main>",
            f"<nav><h2>Every ranking</h2>{''.join(self._index())}</nav>",
            f"<h2>How to read this</h2>{glossary(self._terms())}",
        ]
        return page(title or "MWE identification results", body, signature, __package__)

    def _chooser(self) -> str:
        scopes = {
            _part(each or MACRO): scope_title(each) for each in (None, *self._board.languages)
        }
        measures = {_part(line.measure): measure_title(line) for line in self._lines}
        aliases = {_part(line.measure): _part(short_name(line)) for line in self._lines}
        controls = [
            select("Track", "track", {_part(track): track for track in self._tracks}),
            select("Language", "language", scopes),
            select("Measure", "measure", {OVERVIEW: "Overview", **measures}, aliases),
        ]
        return f'<form class="needs-script" autocomplete="off">{"".join(controls)}</form>'

    def _index(self) -> Iterator[str]:
        """Links to all that the chooser offers, for a reader without JavaScript."""
        for (language, track), rankings in groupby(self._rankings, key=lambda each: each[:2]):
            items = "".join(
                f"<li>{link(_address(track, language, line), measure_title(line))}</li>"
                for _, _, line, _ in rankings
            )
            title = escape(f"{scope_title(language)}, track {track}")
            yield f"<details><summary>{title}</summary><ul>{items}</ul></details>\n"

    def _overview(self, track: str) -> str:
        own = [each for each in self._rankings if each.track == track]
        by_language = {
            scope_title(each.language): each for each in own[1:] if each.line == GLOBAL_MWE
        }
        by_kind = {
            measure_title(each.line).removesuffix(" MWEs").replace("All MWEs, word", "Word"): each
            for each in own
            if not (each.language or each.line.is_category)
        }
        others = ", ".join(link(_address(each), each) for each in self._tracks if each != track)
        content = [
            self._ranking(own[0], "All MWEs, averaged over languages."),
            self._heat_map("F score by language", own[0], by_language),
            self._heat_map("F score by measure, averaged over languages", own[0], by_kind),
            '<p class="lead">Each column of a heat map leads to its ranking.</p>',
            f'<p class="lead">Other tracks are ranked apart: {others}.</p>' if others else "",
        ]
        return self._section("overview", _address(track), track, "overview", "".join(content))

    def _view(self, ranking: Ranking) -> str:
        language, track, line, _ = ranking
        content = self._ranking(ranking, wording.measure_meaning(self._board, line))
        content += f"<p>{link(_address(track), 'Overview of this track')}</p>"
        subject = f"{scope_title(language)}, {measure_title(line)}"
        return self._section("ranking", _address_of(ranking), track, subject, content)

    def _section(self, kind: str, address: str, track: str, subject: str, content: str) -> str:
        meaning = f'<p class="lead">{_TRACKS[track]}</p>' if track in _TRACKS else ""
        return (
            f'<section class="{kind}{" first" * (address == self._first)}" id="{address}">'
            f'<h2 tabindex="-1">{escape(f"Track {track}: {subject}")}</h2>\n'
            f"{content}{meaning}</section>"
        )

    def _ranking(self, ranking: Ranking, meaning: str) -> str:
        """The verdict and the table of one ranking."""
        board = self._board
        header = ["Rank", "System", "F score", "Precision", "Recall", "Runs"]
        header += ["p-value against next", "Tested on"]
        rows = [
            [
                Number(row.rank),
                self._system(ranking, row),
                self._figure(ranking, row, "bar"),
                *(
                    score(value, self._percent) if row.has_results else BLANK
                    for value in row.scores[:2]
                ),
                Number(len(row.runs)) if board.has_several_runs else BLANK,
                NumericMarkup(score(row.p) + _note(wording.TOO_FEW_RUNS) * row.has_too_few_runs),
                (row.test or "") if board.has_several_runs else "",
            ]
            for row in ranking.rows
        ]
        title = f"{meaning} The scores rest on {counted(board.gold_mwes(ranking), 'gold MWE')}."
        results = [each for each in board.results if ranking.language in (None, each.name)]
        table = Table(title, header, rows, caveats=train_caveats(results, [ranking.line]))
        verdict = escape(wording.verdict(board, ranking, self._percent))
        return f'<p class="verdict">{verdict}</p>{table_html(table, name_column=1)}'

    def _heat_map(self, title: str, order: Ranking, columns: dict[str, Ranking]) -> str:
        cells = [
            {row.system: self._figure(each, row, "heat") for row in each.rows}
            for each in columns.values()
        ]
        header = ["System", *(link(_address_of(each), name) for name, each in columns.items())]
        rows = [
            [row.system, *(each.get(row.system, BLANK) for each in cells)] for row in order.rows
        ]
        caveats = train_caveats(self._board.results, [each.line for each in columns.values()])
        return table_html(Table(title, header, rows, caveats=caveats))

    def _figure(self, ranking: Ranking, row: Standing, shape: str) -> Markup:
        """A system's F as a bar or as a cell of a heat map, with what qualifies it."""
        f1 = f_cell(row, self._percent, 0 if ranking.language else len(self._board.languages))
        failures = row.failed_runs.items() if ranking.language else ()
        notes = "".join(_note(wording.in_runs(status, runs, row)) for (_, status), runs in failures)
        if ranking.language and not row.has_results:
            return NumericMarkup(notes)
        text = f"{f1} <small>± {f1.deviation}</small>" if f1.deviation else f1
        text = Markup(f"<span>{text}{_note(f1.coverage, 'coverage')}{notes}</span>")
        # The heading of a heat map's column is the one Tab stop for all its cells.
        cell = NumericMarkup(link(_address_of(ranking), text, False) if shape == "heat" else text)
        cell.attributes = f' data-shape="{shape}" style="--score:{row.scores.f1:.4f}"'
        return cell

    def _system(self, ranking: Ranking, row: Standing) -> Markup:
        """A system's name, with the languages that it lacks where no scrolling hides them."""
        notes = [] if ranking.language else wording.failures(row, language_title, ", ")
        own = wording.own_average(self._board, ranking, row, self._percent)
        html = "".join([*map(_note, notes), _note(own or "", "coverage")])
        return Markup(f"<bdi>{escape(row.system)}</bdi>{html}")

    def _terms(self) -> dict[str, str]:
        board = self._board
        rows = [row for each in self._rankings for row in each.rows]
        methods = " or ".join(
            _TESTS[test] for test in _TESTS if any(row.test == test for row in rows)
        )
        terms = {
            "Precision, recall and F score": (
                "The share of predicted MWEs that are right, the share of gold MWEs that are "
                "found, and the harmonic mean of the two. F decides the rank."
            ),
            "Averages": (
                f"They follow the {board.rules.name} rules: {board.rules.summary}. A language "
                'whose gold lacks a kind of MWE may be left out of the average for that kind: "2 '
                'of 5" says that it covers two of five languages.'
            ),
        }
        if any(row.failures for row in rows):
            terms["Missing, empty and broken"] = (
                "The file for a language was not submitted, had no content, or could not be "
                "scored. The language then counts 0."
            )
        if any(line.label for line in self._lines):
            terms["Seen and unseen"] = (
                f"An MWE is seen if the {wording.seen_data(board)} has one with the same lemmas. "
                "It is then identical if its forms are the same too, and otherwise a variant."
            )
        if methods:
            terms["p-value against next"] = (
                f"How often chance alone gives at least this gap to the next system, found by "
                f"{methods}. A difference is called significant if p is below {LEVEL}."
            )
        if board.has_several_runs:
            terms["Runs"] = (
                "Scores are means over a system's runs, and ± gives the standard deviation of F. "
                f"With three runs each or fewer, p cannot be below {LEVEL}."
            )
        return terms


def _note(text: str, kind: str = "failure") -> str:
    return f'<small class="{kind}">{escape(text)}</small>' if text else ""


def _part(name: str) -> str:
    return quote(name, safe=":", errors="backslashreplace")


def _address(track: str, language: str | None = None, line: Line | None = None) -> str:
    return "/".join(map(_part, (track, language or MACRO, line.measure if line else OVERVIEW)))


def _address_of(ranking: Ranking) -> str:
    return _address(ranking.track, ranking.language, ranking.line)
