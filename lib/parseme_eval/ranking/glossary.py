"""The terms that the page of a leaderboard explains. It has only those that the page uses."""

from __future__ import annotations

from collections.abc import Sequence

from ..campaign import caveats
from ..significance.evidence import LEVEL
from . import wording
from .leaderboard import Leaderboard
from .standings import Ranking


def terms(board: Leaderboard, rankings: Sequence[Ranking]) -> dict[str, str]:
    rows = [row for ranking in rankings for row in ranking.rows]
    meanings = {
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
        meanings["Missing, empty and broken"] = (
            "The file for a language was not submitted, had no content, or could not be "
            "scored. The language then counts 0."
        )
    if seen := caveats.what_is_seen(board.train_files, [each.line for each in rankings]):
        variants = "It is then identical if its forms are the same too, and otherwise a variant."
        meanings["Seen and unseen"] = " ".join([*seen, variants])
    evidence = [row.evidence for row in rows if row.evidence]
    if methods := caveats.how_neighbours_are_tested("a system's F", evidence):
        meaning = (
            "How often chance alone gives at least this gap to the next system. A difference is "
            f"called significant if p is below {LEVEL}."
        )
        meanings["p-value against next"] = " ".join([meaning, *methods])
    if means := caveats.mean_of_runs([len(system.runs) for system in board.systems]):
        meanings["Runs"] = " ".join([*means, *wording.names_of_runs(board)])
    return meanings
