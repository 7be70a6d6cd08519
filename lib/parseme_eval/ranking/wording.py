"""What a ranking means, in sentences. Every format takes its verdicts and caveats from here."""

from __future__ import annotations

from collections.abc import Callable

from ..diagnostics import counted
from ..names import CATEGORIES, language_title
from ..scoring.measures import heading, short_name
from ..scoring.phenomena import phenomenon_named
from ..scoring.results import MWE, Line
from ..significance import LEVEL
from ..tables.table import score
from .leaderboard import Leaderboard, Ranking, Standing

TOO_FEW_RUNS = "too few runs to tell"
MOST_LANGUAGES_NAMED = 4


def verdict(board: Leaderboard, ranking: Ranking, percent: bool) -> str:
    """Name the two leaders, and say whether their difference is significant."""
    if len(ranking.rows) < 2:
        return f"{ranking.rows[0].system} is the only system here, so there is nothing to test."
    first, second = ranking.rows[:2]
    lead = _lead({row.system: row.scores.f1 for row in (first, second)}, percent)
    sentences = [f"{lead}.", _significance(board, first, second)]
    if failed := [row for row in (first, second) if row.failures]:
        sentences.append(f"But a missing result counts 0, and {' and '.join(map(_lack, failed))}.")
    if failed and (shared := _complete_languages(first) & _complete_languages(second)):
        scores = {row.system: board.f1_on(ranking, row.system, shared) for row in (first, second)}
        sentences.append(
            f"On the {counted(len(shared), 'language')} that both have, {_lead(scores, percent)}."
        )
    return " ".join(sentences)


def failures(row: Standing, name: Callable[[str], str] = str, separator: str = " ") -> list[str]:
    """Which languages count 0 for a system, and why."""
    groups: dict[tuple[str, int], list[str]] = {}
    for (language, status), runs in row.failed_runs.items():
        groups.setdefault((status, runs), []).append(name(language))
    notes = []
    for (status, runs), names in sorted(groups.items()):
        languages, is_always = _listed(names, separator), runs == len(row.runs)
        notes.append(
            f"{status}: {languages}" if is_always else f"{languages}: {in_runs(status, runs, row)}"
        )
    return notes


def in_runs(status: str, runs: int, row: Standing) -> str:
    return status if runs == len(row.runs) else f"{status} in {runs} of {len(row.runs)} runs"


def own_average(board: Leaderboard, ranking: Ranking, row: Standing, percent: bool) -> str | None:
    """What a system that lacks some languages scores on the others."""
    if not (row.failures and (languages := _complete_languages(row))):
        return None
    f1 = score(board.f1_on(ranking, row.system, languages), percent)
    return f"{f1} on the {counted(len(languages), 'language')} that it has"


def seen_data(board: Leaderboard) -> str:
    """The data in which an MWE must occur to count as seen."""
    splits = " ".join(split for each in board.results for split in each.train_splits or ())
    names = splits or (board.label or "").lower()
    if "dev" not in names:
        return "training data"
    return "training or development data" if "train" in names else "development data"


def scope_title(language: str | None) -> str:
    return language_title(language) if language else "Average of all languages"


def measure_title(line: Line) -> str:
    if line.is_phenomenon:
        return f"{short_name(line).capitalize()} MWEs"
    subject = "All MWEs" if line.is_global else f"Category {line.name}"
    return subject if line.unit == MWE else f"{subject}, word by word"


def measure_meaning(board: Leaderboard, line: Line) -> str:
    selection = ""
    if line.is_phenomenon and (row := phenomenon_named(line.name)):
        selection = f"Only MWEs that {row.meaning.format(seen_data(board))}. "
    elif line.is_category and line.name in CATEGORIES:
        selection = f"{line.name} stands for {CATEGORIES[line.name]}. "
    if line.unit == MWE:
        return f"{selection}An MWE is right if it has exactly the gold words (MWE-based score)."
    return f"{selection}Each word shared with a gold MWE earns partial credit (token-based score)."


def _lead(scores: dict[str, float], percent: bool) -> str:
    first, second = sorted(scores, key=lambda system: -round(scores[system], 4))
    ours, theirs = score(scores[first], percent), score(scores[second], percent)
    if ours == theirs:
        return f"{first} and {second} are level at {ours}"
    return f"{first} leads {second}, with {ours} against {theirs}"


def _significance(board: Leaderboard, first: Standing, second: Standing) -> str:
    if first.has_too_few_runs:
        runs = f"{len(first.runs)} against {len(second.runs)}"
        return f"There are {TOO_FEW_RUNS} whether the difference is significant ({runs})."
    if first.p is not None:
        return (
            f"The difference is {'' if first.p < LEVEL else 'not '}significant (p = {first.p:.4f})."
        )
    if board.has_sentences or len(first.runs) + len(second.runs) > 2:
        tested = " and ".join(map(heading, board.tested))
        return f"This was not tested: tests are run only on {tested} F, averaged over languages."
    return (
        "This was not tested: saved reports have no sentences to test, and these are single runs."
    )


def _complete_languages(row: Standing) -> set[str]:
    return row.in_mean.difference(row.failures)


def _lack(row: Standing) -> str:
    names = _listed(list(map(language_title, row.failures)), ", ")
    in_some_runs = any(runs < len(row.runs) for runs in row.failed_runs.values())
    return f"{row.system} has none for {names}" + " in some runs" * in_some_runs


def _listed(languages: list[str], separator: str) -> str:
    is_long = len(languages) > MOST_LANGUAGES_NAMED
    return f"{len(languages)} languages" if is_long else separator.join(languages)
