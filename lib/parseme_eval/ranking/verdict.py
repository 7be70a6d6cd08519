"""The verdict on a ranking: who leads, whether like is compared with like, and how surely."""

from __future__ import annotations

from collections.abc import Sequence

from ..campaign import caveats
from ..campaign.caveats import MOST_NAMED, Overlap
from ..campaign.systems import gap_of
from ..diagnostics import as_title, listed
from ..significance.evidence import BY_RUNS, BY_SENTENCES, Evidence
from ..tables.table import score
from .leaderboard import Leaderboard
from .standings import Ranking, Standing
from .wording import measure_title

_WHAT_IS_SHORT = {BY_RUNS: "more runs", BY_SENTENCES: "more test data"}


def verdict(board: Leaderboard, ranking: Ranking, percent: bool) -> str:
    if reason := _why_there_is_none(board, ranking):
        return reason
    leader, *rivals = ranking.leaders
    overlaps = [board.overlap(ranking, leader, rival) for rival in rivals]
    sentences = _who_leads(leader, rivals, overlaps, percent)
    if ranking.language:
        sentences += _failed_runs(ranking.leaders)

    if leader.rank == rivals[0].rank:  # There is no difference to test.
        return " ".join(sentences)
    if leader.evidence is None:
        sentences.append(_why_untested(board, leader, rivals[0]))
    else:
        sentences += _significance(leader, leader.evidence, rivals, overlaps[0])
        if any(each and each.is_led_by(rival.name) for rival, each in zip(rivals, overlaps)):
            sentences.append("The reversal on the languages that both cover is not tested.")
    return " ".join(sentences)


def how_to_compare_fairly(board: Leaderboard, ranking: Ranking) -> list[str]:
    """Name the option that tests the first two systems on the languages that both cover."""
    if _why_there_is_none(board, ranking):
        return []
    leader, rival, *_ = ranking.leaders
    overlap = board.overlap(ranking, leader, rival)
    if not (overlap and overlap.shared and leader.evidence):
        return []
    return [
        f"To test on the languages that both cover, rank with --only {' '.join(overlap.shared)}."
    ]


def _why_there_is_none(board: Leaderboard, ranking: Ranking) -> str | None:
    leaders = ranking.leaders
    if not leaders:
        return "There are no results here."
    if board.gold_mwes(ranking) == 0:
        return "Gold has no such MWE, so there is nothing to compare."
    if len(ranking.rows) == 1:
        return f"{leaders[0].name} is the only system here, so there is nothing to test."
    if len(leaders) == 1:
        return f"There are no results here but those of {leaders[0].name}."
    return None


def _who_leads(
    leader: Standing, rivals: Sequence[Standing], overlaps: Sequence[Overlap | None], percent: bool
) -> list[str]:
    """Say who leads. If a rival is ahead on the languages that both cover, say that first."""
    reversals = []
    sentences = [_lead(leader, rivals, percent)]
    for rival, overlap in zip(rivals, overlaps):
        if overlap is None:
            continue
        outcome = caveats.on_shared_languages(overlap, percent)
        if overlap.is_led_by(rival.name):
            reversals.append(outcome)
            sentences.append(as_title(caveats.unlike_means(overlap)))
        else:
            sentences += [f"But {caveats.unlike_means(overlap)}", outcome]
    if reversals:
        sentences[0] = f"Yet in this ranking, {sentences[0]}"
    return reversals + sentences


def _lead(leader: Standing, rivals: Sequence[Standing], percent: bool) -> str:
    ours, theirs = score(leader.scores.f1, percent), score(rivals[0].scores.f1, percent)
    names = [rival.name for rival in rivals]
    if leader.rank == rivals[0].rank:
        return f"{caveats.level([leader.name, *names], ours)}."
    return f"{caveats.ahead(leader.name, names, ours, theirs)}."


def _failed_runs(rows: Sequence[Standing]) -> list[str]:
    gaps = [gap_of(row.name, [run.statuses for run in row.runs]) for row in rows]
    return [f"But {caveats.no_result(gap, MOST_NAMED)}." for gap in gaps if gap]


def _why_untested(board: Leaderboard, leader: Standing, rival: Standing) -> str:
    if board.has_sentences or len(leader.runs) > 1 or len(rival.runs) > 1:
        tested = listed([f'"{measure_title(line)}"' for line in board.tested])
        return f"This was not tested: tests are run only on {tested}, averaged over languages."
    return "This was not tested: these are saved reports of single runs."


def _significance(
    leader: Standing, evidence: Evidence, rivals: Sequence[Standing], overlap: Overlap | None
) -> list[str]:
    difference = "the difference" if len(rivals) == 1 else f"the difference from {rivals[0].name}"
    if evidence.has_too_few_runs:
        runs = f"{len(leader.runs)} against {len(rivals[0].runs)}"
        finding = f"there are {caveats.TOO_FEW_RUNS} whether {difference} is significant ({runs})"
    elif evidence.failed_tests:
        finding = f"{difference} is not significant (p = {evidence.p:.4f})"
    else:
        finding = f"{difference} is significant (p = {evidence.p:.4f})"
    if overlap:
        finding = f"in the ranking as it stands, {finding}"

    sentences = [caveats.as_sentence(finding)]
    if evidence.failed_tests:
        sentences.append(f"To show a difference of this size, it would take {_needs(evidence)}.")
    elif BY_RUNS not in evidence.p_values:
        sentences.append(caveats.NO_OTHER_RUNS)
    if BY_SENTENCES not in evidence.p_values:
        sentences.append(caveats.NO_OTHER_SENTENCES)
    return sentences


def _needs(evidence: Evidence) -> str:
    """Say what it would take to pass the tests. Runs that differ can fail both on any test set."""
    if evidence.failed_tests == [BY_SENTENCES] and evidence.runs_differ:
        return "more runs, more test data, or both"
    return ", and perhaps ".join(_WHAT_IS_SHORT[test] for test in evidence.failed_tests)
