"""An error analysis as tables, JSON or a list."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from ..counts import Counts
from ..diagnostics import escape_controls
from ..json_output import Fields
from ..tables.table import Number, Table, score
from .outcomes import GOLD_PARTIAL, OUTCOMES, PRED_PARTIAL, Analysis, Case, Categories, Expression

CONTEXT_WORDS = 2
LONGEST_SENTENCE_SHOWN = 1000  # A list repeats the sentence for each of its MWEs.
MOST_CONFUSION_COLUMNS = 60
NO_MATCH = "(none)"
NO_MATCH_MEANING = (
    f"{NO_MATCH} means that the other file has no MWE on just these words. Predicted {NO_MATCH} is "
    f"missed plus partly found, and gold {NO_MATCH} is spurious plus partly right."
)
LEMMAS_MEANING = "MWEs are grouped by gold's lemmas, sorted. Other lemmas make another row."
FOUND_MEANING = "Found counts the MWEs that are predicted on the same words, with any category."
SEEN_MEANING = (
    "An MWE is seen if one with the same lemmas is in the train data. A predicted MWE goes by "
    "gold's lemmas for the predicted words, so a part of a seen MWE may be unseen."
)

_SHORT_NAMES = {GOLD_PARTIAL: "partly found: ", PRED_PARTIAL: "partly right: "}


def analysis_tables(analysis: Analysis, limit: int, percent: bool) -> list[Table]:
    outcomes = [
        [name, Number(count), _SHORT_NAMES.get(name, "") + OUTCOMES[name]]
        for name, count in analysis.outcomes().items()
    ]
    tables = [
        Table("Outcomes", ["Outcome", "MWEs", "Meaning"], outcomes),
        confusion_table(analysis, lambda pair, count: Number(count)),
        *recall_tables(analysis, percent),
        _expression_table("Most missed", analysis.most_missed(), limit),
        _expression_table("Most spurious", analysis.most_spurious(), limit),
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
        "recall_by_frequency": _recall_fields(by_frequency) if by_frequency else None,
        "most_missed": [_expression_fields(each) for each in analysis.most_missed()[:limit]],
        "most_spurious": [_expression_fields(each) for each in analysis.most_spurious()[:limit]],
        "diversity": analysis.diversity._asdict(),
    }


def format_error_list(analysis: Analysis) -> str:
    lines = []
    for case in analysis.errors:
        gold, pred = category_name(case.gold_categories), category_name(case.pred_categories)
        lines.append(list_line(case, case.outcome, gold, pred))
    return "".join(lines)


def list_line(case: Case, *details: str) -> str:
    """One line of a list: the place, the details, the lemmas and the sentence, joined by tabs."""
    file, line = case.place
    cells = [f"{file}:{line}", *details, " ".join(case.lemmas), _marked_sentence(case)]
    return "\t".join(escape_controls(cell) for cell in cells) + "\n"


def category_name(categories: Categories) -> str:
    return ";".join(categories) or NO_MATCH


def confusion_table(
    analysis: Analysis, cell: Callable[[tuple[Categories, Categories], int], Number]
) -> Table:
    confusion = analysis.confusion()
    golds = sorted({gold for gold, _ in confusion}, key=_no_match_last)
    preds = sorted({pred for _, pred in confusion}, key=_no_match_last)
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


def _no_match_last(categories: Categories) -> tuple[bool, Categories]:
    return len(categories) == 0, categories


def recall_tables(analysis: Analysis, percent: bool) -> list[Table]:
    by_gap, by_frequency = analysis.recall_by_gap(), analysis.recall_by_frequency()
    tables = [_recall_table("Recall by gap length", "Words in gaps", by_gap, percent)]
    if by_frequency:
        title = "Recall by frequency in train"
        tables.append(_recall_table(title, "Times in train", by_frequency, percent))
    return tables


def expression_caveat(expressions: Sequence[Expression], limit: int) -> list[str]:
    """Say how many expressions the limit cuts off that are as frequent as the last one shown."""
    if len(expressions) <= limit:
        return []
    last_count = expressions[limit - 1].occurrences
    tied = sum(each.occurrences == last_count for each in expressions[limit:])
    if tied == 0:
        return []
    return [f"{tied} more {'has' if tied == 1 else 'have'} the same count as the last row."]


def diversity_table(analysis: Analysis) -> Table:
    richness, entropy, evenness = analysis.diversity
    row = [Number(richness), score(entropy), score(evenness)]
    return Table("Diversity of the exact matches", ["Richness", "Entropy", "Evenness"], [row])


def _recall_table(title: str, quantity: str, bins: Mapping[str, Counts], percent: bool) -> Table:
    found = [Number(f"{counts.correct} of {counts.gold}") for counts in bins.values()]
    recall = [score(counts.recall if counts.gold else None, percent) for counts in bins.values()]
    names = [name.replace("-", " to ") for name in bins]  # A spreadsheet reads 2-4 as a date.
    rows = [["Found", *found], ["Recall", *recall]]
    return Table(title, [quantity, *names], rows, legend=[FOUND_MEANING])


def _recall_fields(bins: Mapping[str, Counts]) -> Fields:
    return {
        name: {"correct": counts.correct, "gold": counts.gold, "recall": counts.recall}
        for name, counts in bins.items()
    }


def _expression_table(title: str, expressions: list[Expression], limit: int) -> Table:
    rows = [
        [Number(count), " ".join(lemmas), Number(example.place[1]), excerpt(example)]
        for lemmas, count, example in expressions[:limit]
    ]
    if expressions:
        file, _ = expressions[0].example.place
        title += f", with lines of {file}"
    header = ["Count", "Lemmas", "Line", "Example"]
    remarks = expression_caveat(expressions, limit)
    return Table(title, header, rows, caveats=remarks, legend=[LEMMAS_MEANING])


def _expression_fields(expression: Expression) -> Fields:
    lemmas, count, example = expression
    file, line = example.place
    sentence = _marked_sentence(example)
    return {"lemmas": lemmas, "count": count, "example": sentence, "file": file, "line": line}


def _marked_sentence(case: Case) -> str:
    if len(case.sentence.gold.forms) > LONGEST_SENTENCE_SHOWN:
        return excerpt(case)
    words = list(case.sentence.gold.forms)
    for at in case.positions:
        words[at] = f"[{words[at]}]"
    return " ".join(words)


def excerpt(case: Case) -> str:
    """The words of the MWE, with a little context around each."""
    forms, marked = case.sentence.gold.forms, set(case.positions)
    near = {at + step for at in marked for step in range(-CONTEXT_WORDS, CONTEXT_WORDS + 1)}
    cuts = {0, *(at + 1 for at in near)} - near  # The first of some words that are left out.
    pieces = []
    for at in sorted(near | cuts):
        if at in marked:
            pieces.append(f"[{forms[at]}]")
        elif 0 <= at < len(forms):
            pieces.append(forms[at] if at in near else "...")
    return " ".join(pieces)
