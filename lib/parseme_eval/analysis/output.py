"""An error analysis as tables, JSON or a list."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import groupby

from ..counts import Counts
from ..diagnostics import escape_controls
from ..json_output import Fields
from ..tables.table import Number, Table, score
from .outcomes import OUTCOMES, Analysis, Case, Categories, Expression

CONTEXT_WORDS = 2
MOST_CONFUSION_COLUMNS = 60
NO_MATCH = "(none)"
NO_MATCH_MEANING = (
    f"{NO_MATCH} means that the other file has no MWE on just these words. Predicted {NO_MATCH} is "
    f"missed plus partly found, and gold {NO_MATCH} is spurious plus partly right."
)


def analysis_tables(analysis: Analysis, limit: int, percent: bool) -> list[Table]:
    outcomes = [
        [name, Number(count), OUTCOMES[name]] for name, count in analysis.outcomes().items()
    ]
    tables = [
        Table("Outcomes", ["Outcome", "MWEs", "Meaning"], outcomes),
        confusion_table(analysis, lambda pair, count: Number(count)),
        *recall_tables(analysis, percent),
        _expression_table("Most missed", analysis.most_missed()[:limit]),
        _expression_table("Most spurious", analysis.most_spurious()[:limit]),
        diversity_table(analysis),
    ]
    return [table._replace(keys=[("Table", table.title)]) for table in tables]


def analysis_fields(analysis: Analysis, limit: int | None) -> Fields:
    by_frequency = analysis.recall_by_frequency()
    return {
        "outcomes": analysis.outcomes(),
        "confusion": [
            {"gold": gold, "pred": pred, "count": count}
            for (gold, pred), count in sorted(analysis.confusion().items())
        ],
        "recall_by_gap": _recall_fields(analysis.recall_by_gap()),
        "recall_by_frequency": by_frequency and _recall_fields(by_frequency),
        "most_missed": [_expression_fields(each) for each in analysis.most_missed()[:limit]],
        "most_spurious": [_expression_fields(each) for each in analysis.most_spurious()[:limit]],
        "diversity": analysis.diversity._asdict(),
    }


def format_error_list(analysis: Analysis) -> str:
    return "".join(
        list_line(
            case, case.outcome, *map(category_name, (case.gold_categories, case.pred_categories))
        )
        for case in analysis.errors
    )


def list_line(case: Case, *details: str) -> str:
    """One line of a list: the place, the details, the lemmas and the sentence, joined by tabs."""
    cells = (
        "{}:{}".format(*case.place),
        *details,
        " ".join(case.lemmas),
        " ".join(case.marked_words),
    )
    return "\t".join(map(escape_controls, cells)) + "\n"


def category_name(categories: Categories) -> str:
    return ";".join(categories) or NO_MATCH


def confusion_table(
    analysis: Analysis, cell: Callable[[tuple[Categories, Categories], int], Number]
) -> Table:
    confusion = analysis.confusion()
    golds, preds = (
        sorted({pair[side] for pair in confusion}, key=lambda names: (not names, names))
        for side in (0, 1)
    )
    if len(preds) > MOST_CONFUSION_COLUMNS:  # A grid would be all zeros, and grow quadratically.
        pairs = [
            [*map(category_name, pair), cell(pair, confusion[pair])] for pair in sorted(confusion)
        ]
        header = ["Gold", "Predicted", "MWEs"]
        return Table("Categories on the same words", header, pairs, caveats=[NO_MATCH_MEANING])
    rows = [
        [category_name(gold), *(cell((gold, pred), confusion[gold, pred]) for pred in preds)]
        for gold in golds
    ]
    title = "Categories: gold in rows, predicted on the same words in columns"
    return Table(title, ["Gold", *map(category_name, preds)], rows, caveats=[NO_MATCH_MEANING])


def recall_tables(analysis: Analysis, percent: bool) -> list[Table]:
    kinds = [
        ("Recall by gap length", "Words in gaps", analysis.recall_by_gap()),
        ("Recall by frequency in train", "Times in train", analysis.recall_by_frequency()),
    ]
    return [
        _recall_table(title, quantity, bins, percent) for title, quantity, bins in kinds if bins
    ]


def diversity_table(analysis: Analysis) -> Table:
    richness, entropy, evenness = analysis.diversity
    row = [Number(richness), score(entropy), score(evenness)]
    return Table("Diversity of the exact matches", ["Richness", "Entropy", "Evenness"], [row])


def _recall_table(title: str, quantity: str, bins: Mapping[str, Counts], percent: bool) -> Table:
    found = [Number(f"{counts.correct} of {counts.gold}") for counts in bins.values()]
    recall = [score(counts.recall if counts.gold else None, percent) for counts in bins.values()]
    names = [name.replace("-", " to ") for name in bins]  # A spreadsheet reads 2-4 as a date.
    return Table(title, [quantity, *names], [["Found", *found], ["Recall", *recall]])


def _recall_fields(bins: Mapping[str, Counts]) -> Fields:
    return {
        name: {"correct": counts.correct, "gold": counts.gold, "recall": counts.recall}
        for name, counts in bins.items()
    }


def _expression_table(title: str, expressions: list[Expression]) -> Table:
    rows = [
        [Number(count), " ".join(lemmas), Number(example.place[1]), excerpt(example)]
        for lemmas, count, example in expressions
    ]
    if expressions:
        title += f", with lines of {expressions[0].example.place[0]}"
    return Table(title, ["Count", "Lemmas", "Line", "Example"], rows)


def _expression_fields(expression: Expression) -> Fields:
    lemmas, count, example = expression
    file, line = example.place
    sentence = " ".join(example.marked_words)
    return {"lemmas": lemmas, "count": count, "example": sentence, "file": file, "line": line}


def excerpt(case: Case) -> str:
    """The words of the MWE, with a little context around each."""
    near = {at + step for at in case.positions for step in range(-CONTEXT_WORDS, CONTEXT_WORDS + 1)}
    runs = groupby(enumerate(case.marked_words), key=lambda word: word[0] in near)
    return " ".join(
        " ".join(word for _, word in run) if is_near else "..." for is_near, run in runs
    )
