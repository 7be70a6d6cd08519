"""The MWEs on which a system differs from the baseline."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ..analysis.outcomes import Case, cases_of
from ..analysis.output import category_name, list_line
from ..scoring.scorer import SentenceResult
from ..scoring.training import SeenIndex


def format_changes(systems: Mapping[str, Sequence[SentenceResult]], train: SeenIndex | None) -> str:
    """The first system is the baseline."""
    (_, baseline), *others = systems.items()
    return "".join(
        list_line(
            case,
            name,
            change,
            category_name(case.gold_categories or case.pred_categories),
            case.novelty,
        )
        for name, results in others
        for before, after in zip(baseline, results)
        for change, case in _changes(before, after, train)
    )


def _changes(
    before: SentenceResult, after: SentenceResult, train: SeenIndex | None
) -> Iterator[tuple[str, Case]]:
    """As in the global score, an MWE is a set of words, whatever its category."""
    old, new = (
        {case.positions: case for case in cases_of(result, train) if case.pred_categories}
        for result in (before, after)
    )
    for positions in sorted(old.keys() ^ new.keys()):
        if case := new.get(positions):
            yield "gained" if case.is_found else "new_spurious", case
        else:
            yield "lost" if old[positions].is_found else "dropped_spurious", old[positions]
