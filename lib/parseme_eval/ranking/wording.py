"""The titles of rankings, and the marks and caveats that their tables and their page share."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..campaign import caveats
from ..campaign.caveats import MOST_NAMED
from ..diagnostics import as_title, counted
from ..names import CATEGORIES, language_title
from ..scoring.measures import heading, short_name
from ..scoring.phenomena import phenomenon_named
from ..scoring.results import MWE, Line
from ..tables.table import Score, score
from .leaderboard import Leaderboard
from .standings import Failure, Ranking, Standing


def in_track(board: Leaderboard, track: str, subject: str) -> str:
    """Put the track before a title, unless no system has a track."""
    if board.has_tracks:
        return f"Track {track}: {subject}"
    return as_title(subject)


def scope_title(language: str | None) -> str:
    return language_title(language) if language else "Average of all languages"


def measure_title(line: Line) -> str:
    if line.is_phenomenon:
        return f"{short_title(line)} MWEs"
    subject = "All MWEs" if line.is_global else f"Category {line.name}"
    return subject if line.unit == MWE else f"{subject}, word by word"


def short_title(line: Line) -> str:
    """The heading of a narrow column, for a global line or a phenomenon."""
    if line.is_global:
        return "All" if line.unit == MWE else "Word by word"
    return short_name(line).capitalize()


def measure_meaning(board: Leaderboard, line: Line) -> str:
    selection = ""
    if line.is_phenomenon and (phenomenon := phenomenon_named(line.name)):
        data = caveats.seen_data(board.train_files, board.label or "")
        selection = f"Only MWEs that {phenomenon.meaning.format(data)}. "
    elif line.is_category and line.name in CATEGORIES:
        selection = f"{line.name} stands for {CATEGORIES[line.name]}. "
    if line.unit == MWE:
        return f"{selection}An MWE is right if it has exactly the gold words (MWE-based score)."
    return f"{selection}Each word shared with a gold MWE earns partial credit (token-based score)."


def f_cell(board: Leaderboard, ranking: Ranking, row: Standing, percent: bool) -> Score:
    """A system's F, with its deviation. An average over only some languages is marked."""
    cell = Score.of(row.scores.f1, row.deviation, percent)
    if ranking.language is None:
        cell.over(len(row.in_mean), len(board.languages))
    return cell


def failures(
    failed: Iterable[Failure],
    name: Callable[[str], str] = str,
    separator: str = " ",
    by_language: bool = False,
) -> list[str]:
    """Say which languages count 0 for a system, and why. A large group gets only its size.

    A table `by_language` names all that fail in only some runs, since their cells do not show it.
    """
    groups: dict[tuple[str, int, int], list[Failure]] = {}
    for failure in sorted(failed):
        groups.setdefault((failure.status, failure.runs, failure.out_of), []).append(failure)
    notes = []
    for _, group in sorted(groups.items()):
        first = group[0]
        if len(group) <= MOST_NAMED or (by_language and not first.is_in_every_run):
            languages = separator.join(name(failure.language) for failure in group)
        else:
            languages = f"{len(group)} languages"
        if first.is_in_every_run:
            notes.append(f"{first.status}: {languages}")
        else:
            notes.append(f"{languages}: {status_in_runs(first)}")
    return notes


def status_in_runs(failure: Failure) -> str:
    if failure.is_in_every_run:
        return failure.status
    return f"{failure.status} in {failure.runs} of {failure.out_of} runs"


def beside_the_leader(board: Leaderboard, ranking: Ranking, row: Standing, percent: bool) -> str:
    """Say what a system that lacks languages scores on its others, and what the leader does."""
    leader = ranking.rows[0]
    overlap = board.overlap(ranking, leader, row) if row.losses and row is not leader else None
    if not (overlap and overlap.shared):
        return ""
    ours, theirs = (score(overlap.scores[each.name], percent) for each in (row, leader))
    languages = counted(len(overlap.shared), "language")
    return f"{ours} against {theirs} for {leader.name}, on the {languages} that both cover"


def misleading_leads(board: Leaderboard, rankings: Iterable[Ranking], percent: bool) -> list[str]:
    """Qualify the best scores of a table, where they come from means over other languages."""
    pairings = []
    for ranking in rankings:
        is_mean = ranking.language is None
        if not is_mean or len(ranking.leaders) < 2 or board.gold_mwes(ranking) == 0:
            continue
        leader, *rivals = ranking.leaders
        for rival in rivals:
            overlap = board.overlap(ranking, leader, rival)
            scores = {row.name: row.scores.f1 for row in (leader, rival)}
            pairings.append(caveats.Pairing(f"{heading(ranking.line)} F", scores, overlap))
    return caveats.misleading_means(pairings, percent)


def names_of_runs(board: Leaderboard) -> list[str]:
    sentences = []
    for system in board.systems:
        name = f"{system.name}.{system.track}" if len(board.tracks) > 1 else system.name
        sentences += caveats.names_of_runs(name, [run.name for run in system.runs])
    return sentences
