"""Rankings by every measure, for each language and as macro-averages."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..averaging.means import Rules, average
from ..counts import Counts, f_score, ranked
from ..model import category_order
from ..scoring.results import GLOBAL_LINES, GLOBAL_MWE, SHARE, Line
from ..significance import Scores, p_value
from .submissions import SCORED, LanguageResults, Submission


class Standing(NamedTuple):
    """A row of a ranking. `statuses` has the languages in its means.

    `p` tests it against the next row.
    """

    rank: int
    system: str
    scores: Scores
    statuses: Mapping[str, str]
    submitted: int
    p: float | None = None

    @property
    def has_results(self) -> bool:
        return SCORED in self.statuses.values()


Rankings = dict[Line, list[Standing]]
Entrants = dict[str, dict[str, Submission]]  # By system, then by language.


class Leaderboard(NamedTuple):
    """`macro` is keyed by track, and `languages` by language and then track."""

    rules: Rules
    macro: dict[str, Rankings]
    languages: dict[str, dict[str, Rankings]]


def rank(languages: Sequence[LanguageResults], rules: Rules, seed: int) -> Leaderboard:
    board = Leaderboard(rules, {}, {language.name: {} for language in languages})
    systems = sorted(languages[0].submissions)
    for track in sorted({system.track for system in systems}):
        entrants = {
            system.name: {language.name: language.submissions[system] for language in languages}
            for system in systems
            if system.track == track
        }
        macro = board.macro[track] = _rank_macro(entrants, rules)
        macro[GLOBAL_MWE] = _with_p_values(macro[GLOBAL_MWE], entrants, rules, seed)
        for language, tracks in board.languages.items():
            tracks[track] = _rank_language(entrants, language, rules)
    return board


def _rank_macro(entrants: Entrants, rules: Rules) -> Rankings:
    rows = []
    for system, submissions in entrants.items():
        statuses = [(language, each.status) for language, each in submissions.items()]
        submitted = sum(status == SCORED for _, status in statuses)
        mean = average([each.report.result for each in submissions.values()], rules)
        for line, averaged in mean.lines.items():
            if line.unit != SHARE:
                scores = Scores(*(figure.value for figure in averaged.figures))
                in_mean = dict(statuses[index] for index in averaged.members)
                rows.append((line, Standing(0, system, scores, in_mean, submitted)))
    return _sort(rows)


def _rank_language(entrants: Entrants, language: str, rules: Rules) -> Rankings:
    rows = []
    for system, submissions in entrants.items():
        status, report, _ = submissions[language]
        lines = report.result.scores if report.result else dict.fromkeys(GLOBAL_LINES, Counts())
        for line, counts in lines.items():
            if rules.keeps(line, counts):
                rows.append(
                    (
                        line,
                        Standing(
                            0, system, Scores.of(counts), {language: status}, int(status == SCORED)
                        ),
                    )
                )
    return _sort(rows)


def _sort(rows: Iterable[tuple[Line, Standing]]) -> Rankings:
    """Group the rows by measure, with the categories last, and give them their ranks."""
    tables: dict[Line, dict[str, Standing]] = {}
    for line, row in rows:
        tables.setdefault(line, {})[row.system] = row
    categories = sorted(
        (line for line in tables if line.is_category),
        key=lambda line: (category_order(line.name), line.unit),
    )
    rankings = {}
    for line in [*(line for line in tables if not line.is_category), *categories]:
        order = ranked(
            {
                system: (round(row.scores.f1, 4), row.has_results)
                for system, row in tables[line].items()
            }
        )
        rankings[line] = [tables[line][system]._replace(rank=place) for place, system in order]
    return rankings


def _with_p_values(
    rows: list[Standing], entrants: Entrants, rules: Rules, seed: int
) -> list[Standing]:
    tested = list(rows)
    for place, (row, next_row) in enumerate(zip(rows, rows[1:])):
        test_sets = [
            (ours.by_sentence, theirs.by_sentence)
            for ours, theirs in zip(
                entrants[row.system].values(), entrants[next_row.system].values()
            )
            if ours.by_sentence and theirs.by_sentence
        ]
        if test_sets:
            tested[place] = row._replace(p=p_value(test_sets, partial(_macro_f, rules), seed))
    return tested


def _macro_f(rules: Rules, languages: Sequence[Scores]) -> float:
    """Unrounded, so that rounding makes no ties in the test."""
    precision, recall, f1 = map(sum, zip(*languages))
    return float(f1 if rules.f_is_mean else f_score(precision, recall)) / len(languages)
