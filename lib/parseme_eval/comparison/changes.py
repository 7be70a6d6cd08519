"""The MWEs on which a system differs from the baseline."""

from __future__ import annotations

from collections.abc import Iterator

from ..analysis.outcomes import Case, cases_of
from ..analysis.output import category_name, list_line
from ..campaign.discovery import Language
from ..campaign.results import LanguageScorer
from ..diagnostics import Diagnostics
from ..scoring.scorer import Options, SentenceResult
from ..scoring.training import SeenIndex


def list_changes(language: Language, options: Options, strict: bool) -> tuple[str, Diagnostics]:
    """One line for each MWE on which a system differs from the first, and the warnings."""
    scorer = LanguageScorer(language, options, strict)
    (_, baseline), *others = ((run, scorer.sentences(file)) for run, file in language.files.items())
    lines = (
        list_line(
            case,
            run.system,
            change,
            category_name(case.gold_categories or case.pred_categories),
            case.novelty,
        )
        for run, results in others
        for before, after in zip(baseline, results)
        for change, case in _changes(before, after, scorer.train)
    )
    return "".join(lines), scorer.diagnostics


def _changes(
    before: SentenceResult, after: SentenceResult, train: SeenIndex | None
) -> Iterator[tuple[str, Case]]:
    """The changes in one sentence. As in the global score, categories do not matter."""
    old, new = (
        {case.positions: case for case in cases_of(result, train) if case.pred_categories}
        for result in (before, after)
    )
    for positions in sorted(old.keys() ^ new.keys()):
        if case := new.get(positions):
            yield "gained" if case.is_found else "new_spurious", case
        else:
            yield "lost" if old[positions].is_found else "dropped_spurious", old[positions]
