"""The MWEs on which a system differs from the baseline."""

from __future__ import annotations

from collections.abc import Iterator

from ..analysis.outcomes import Case, cases_of
from ..analysis.output import category_name, list_line
from ..campaign.discovery import Language
from ..campaign.predictions import LanguageScorer
from ..diagnostics import Diagnostics
from ..model import Positions
from ..scoring.scorer import Options, SentenceResult
from ..scoring.training import SeenIndex


def list_changes(language: Language, options: Options, strict: bool) -> tuple[str, Diagnostics]:
    """One line for each MWE on which a system differs from the first, and the warnings."""
    scorer = LanguageScorer(language, options, strict)
    baseline, *others = language.files
    baseline_sentences = list(scorer.sentences(language.files[baseline]))
    lines = []
    for run in others:
        sentences = list(scorer.sentences(language.files[run]))
        for before, after in zip(baseline_sentences, sentences):
            for change, case in _changes(before, after, scorer.train):
                category = category_name(case.gold_categories or case.pred_categories)
                lines.append(list_line(case, run.system, change, category, case.novelty))
    return "".join(lines), scorer.diagnostics


def _changes(
    before: SentenceResult, after: SentenceResult, train: SeenIndex | None
) -> Iterator[tuple[str, Case]]:
    """The changes in one sentence. As in the global score, categories do not matter."""
    old, new = _predicted(before, train), _predicted(after, train)
    for positions in sorted(old.keys() ^ new.keys()):
        if positions in new:
            case = new[positions]
            change = "gained" if case.is_found else "new_spurious"
        else:
            case = old[positions]
            change = "lost" if case.is_found else "dropped_spurious"
        yield change, case


def _predicted(sentence: SentenceResult, train: SeenIndex | None) -> dict[Positions, Case]:
    return {case.positions: case for case in cases_of(sentence, train) if case.pred_categories}
