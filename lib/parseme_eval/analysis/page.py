"""The HTML page of an analysis: summary tables that select among the sentences below them."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from urllib.parse import urlencode

from ..diagnostics import as_title, escape_controls
from ..names import CATEGORIES
from ..tables.html import (
    NOTICE,
    Markup,
    NumericMarkup,
    escape,
    glossary,
    link,
    page,
    select,
    table_html,
)
from ..tables.table import BLANK, Number, Table
from .outcomes import (
    EXACT,
    GOLD_PARTIAL,
    MISSED,
    OUTCOMES,
    PRED_PARTIAL,
    SPURIOUS,
    WRONG_CATEGORY,
    Analysis,
    Case,
    Categories,
    Expression,
)
from .output import (
    LEMMAS_MEANING,
    NO_MATCH,
    NO_MATCH_MEANING,
    SEEN_MEANING,
    category_name,
    confusion_table,
    diversity_table,
    excerpt,
    expression_caveat,
    recall_tables,
)

EVERY_OUTCOME = "all"

_NAMES = {
    EXACT: "Correct",
    WRONG_CATEGORY: "Wrong category",
    GOLD_PARTIAL: "Partly found",
    MISSED: "Missed",
    PRED_PARTIAL: "Partly right",
    SPURIOUS: "Spurious",
}
# The page counts a wrong category apart from the correct MWEs, so that its rows add up.
_MEANINGS = {
    **OUTCOMES,
    EXACT: "the same words and category",
    WRONG_CATEGORY: "the same words; right in the global score",
}
# The script shows each of these when it applies.
_HINTS = {
    "no-match": NO_MATCH_MEANING,
    "seen-meaning": SEEN_MEANING,
    "only-correct": (
        "Some correct MWEs pass the other filters, but are hidden. To see them, choose the outcome "
        '"Errors and correct".'
    ),
    "not-found": (
        "No MWE that passes the other filters has all these words. Each must match a whole form or "
        "lemma, with its accents."
    ),
    "none-passes": "No MWE passes all these filters. Remove one of them to see more.",
}
_LEGEND = (
    '<p class="lead">The words of the errors listed are marked: <mark class="gold">in gold</mark>, '
    '<mark class="pred">in the prediction</mark>, <mark class="both">in both</mark>. '
    'Those of <span class="correct">correct MWEs</span> are only underlined.</p>'
)


def analysis_page(analysis: Analysis, limit: int, percent: bool, title: str, signature: str) -> str:
    tables = [
        _outcome_table(analysis.cases),
        confusion_table(analysis, _confusion_cell),
        _expression_table("Most often not found", analysis.most_missed(), limit, "pred"),
        _expression_table("Most often wrongly predicted", analysis.most_spurious(), limit, "gold"),
    ]
    folded = [*recall_tables(analysis, percent), diversity_table(analysis)]
    sentences = groupby(analysis.cases, key=lambda case: id(case.sentence))
    body = [
        '<p class="lead">What became of each multiword expression (MWE). '
        '<span class="needs-script">Links in the tables select sentences.</span> '
        f"{link('sentences', 'Go to the sentences')}.</p>",
        f'<section id="tables"><h2 tabindex="-1">Tables</h2>{_grid(tables)}',
        f"<details><summary>Recall and diversity</summary>{_grid(folded)}</details>",
        _category_names(analysis.cases),
        '</section><section class="results" id="sentences"><h2 tabindex="-1">Sentences</h2>',
        _LEGEND,
        _filters(analysis.cases),
        # The button stays in sight within this, and so never covers the filters.
        '<div class="list">',
        *(_sentence(list(cases)) for _, cases in sentences),
        '<button class="to-filters needs-script">\u2191 Filters</button></div></section>',
    ]
    return page(title, body, signature, __package__)


def _grid(tables: Iterable[Table]) -> str:
    return f'<div class="grid">{"".join(table_html(table) for table in tables if table.rows)}</div>'


def _category_names(cases: Sequence[Case]) -> str:
    used = {name for case in cases for name in case.gold_categories + case.pred_categories}
    names = {name: CATEGORIES[name] for name in sorted(used) if name in CATEGORIES}
    if not names:
        return ""
    return f"<details><summary>Names of the categories</summary>{glossary(names)}</details>"


def _selecting(text: str, filters: dict[str, str]) -> Markup:
    """A link that sets these filters."""
    return link(urlencode({name: escape_controls(value) for name, value in filters.items()}), text)


def _outcome_table(cases: Sequence[Case]) -> Table:
    golds = Counter(case.outcome for case in cases if case.gold_categories)
    preds = Counter(case.outcome for case in cases if case.pred_categories)
    rows: list[list[str]] = [
        [
            _selecting(name, {"outcome": outcome}),
            BLANK if outcome in (PRED_PARTIAL, SPURIOUS) else Number(golds[outcome]),
            BLANK if outcome in (GOLD_PARTIAL, MISSED) else Number(preds[outcome]),
            as_title(_MEANINGS[outcome]),
        ]
        for outcome, name in _NAMES.items()
    ]
    rows.append(["Total", Number(sum(golds.values())), Number(sum(preds.values())), ""])
    return Table("MWEs by outcome", ["Outcome", "In gold", "Predicted", "Meaning"], rows)


def _confusion_cell(pair: tuple[Categories, Categories], count: int) -> Number:
    gold, pred = map(category_name, pair)
    if not count:
        return Number(0)
    filters = {"outcome": EVERY_OUTCOME, "gold": gold, "pred": pred}
    return NumericMarkup(_selecting(str(count), filters))


def _expression_table(
    title: str, expressions: Sequence[Expression], limit: int, lacking_side: str
) -> Table:
    rows = []
    for lemmas, count, example in expressions[:limit]:
        name = " ".join(lemmas)
        name_cell = _selecting(_isolated(name, lemmas), {"lemmas": name, lacking_side: NO_MATCH})
        rows.append(
            [name_cell, Number(count), _isolated(excerpt(example), example.sentence.gold.forms)]
        )
    header = ["Lemmas", "MWEs", "Example"]
    remarks = expression_caveat(expressions, limit)
    return Table(title, header, rows, caveats=remarks, legend=[LEMMAS_MEANING])


def _filters(cases: Sequence[Case]) -> str:
    def choices(values: Iterable[str]) -> dict[str, str]:
        return {"": "Any", **{value: value for value in sorted(set(values))}}

    outcomes = {"": "All errors", **_NAMES, EVERY_OUTCOME: "Errors and correct"}
    golds = (category_name(case.gold_categories) for case in cases)
    preds = (category_name(case.pred_categories) for case in cases)
    controls = [
        select("Outcome", "outcome", outcomes),
        select("Gold category", "gold", choices(golds)),
        select("Predicted category", "pred", choices(preds)),
    ]
    if any(case.is_seen is not None for case in cases):
        controls.append(select("Seen or unseen", "seen", choices(["seen", "unseen"])))
    controls += [
        "<label><span>Whole words or lemmas of the MWE</span>"
        '<input name="search" type="search" dir="auto"></label>',
        '<input name="lemmas" type="hidden">',
        '<button type="button">Clear filters</button>',
    ]
    parts = [
        f'<form class="needs-script" autocomplete="off">{"".join(controls)}</form>',
        NOTICE,
        '<div class="status"><output></output><span class="active"></span>',
        f"{link('tables', 'Up to the tables')}</div>",
        *(f'<p class="lead" data-hint="{name}" hidden>{text}</p>' for name, text in _HINTS.items()),
    ]
    return f'<div class="filters">{"".join(parts)}</div>'


def _sentence(cases: list[Case]) -> str:
    """One sentence and its MWEs. Each word lists its MWEs, so that the script can mark it."""
    result = cases[0].sentence
    forms = result.gold.forms
    memberships: dict[int, list[int]] = {}
    for index, case in enumerate(cases):
        for position in case.positions:
            memberships.setdefault(position, []).append(index)
    words = (
        _word(form, memberships[at], cases) if at in memberships else escape(form)
        for at, form in enumerate(forms)
    )
    direction = _direction(forms)
    start = "<article hidden>" if all(case.outcome == EXACT for case in cases) else "<article>"
    halves = _other_halves(cases)
    items = "\n".join(_item(case, halves[index], direction) for index, case in enumerate(cases))
    return (
        f'{start}<div class="place">gold line {result.gold.line}, '
        f"prediction line {result.pred.line}</div>\n"
        f'<p class="sentence" lang="" dir="{direction}">{" ".join(words)}</p>\n'
        f"<ul>{items}</ul></article>"
    )


def _word(form: str, indices: list[int], cases: list[Case]) -> str:
    errors = [cases[index] for index in indices if cases[index].outcome != EXACT]
    kind = ' class="correct"' if len(errors) < len(indices) else ""
    return f'<span{kind} data-mwes="{" ".join(map(str, indices))}">{_marked(form, errors)}</span>'


def _item(case: Case, other_halves: list[int], direction: str) -> str:
    gold, pred = category_name(case.gold_categories), category_name(case.pred_categories)
    data = {
        "outcome": case.outcome,
        "gold": gold,
        "pred": pred,
        "seen": case.novelty,
        "lemmas": " ".join(case.lemmas),
        "partners": " ".join(map(str, other_halves)),
    }
    attributes = "".join(f' data-{name}="{escape(value)}"' for name, value in data.items())
    labels = []
    if case.gold_categories:
        labels.append(f"gold {gold}")
    if case.pred_categories:
        labels.append(f"predicted {pred}")
    if case.is_seen is not None:
        labels.append(case.novelty)
    words = " ".join(case.sentence.gold.forms[position] for position in case.positions)
    if case.outcome == EXACT:
        text = f'<span class="correct">{escape(words)}</span>'
    else:
        text = _marked(words, [case])
    return (
        f'<li{attributes}><b>{_NAMES[case.outcome]}</b> <bdi lang="" dir="{direction}">{text}'
        f"</bdi> {escape(', '.join(labels))}</li>"
    )


def _other_halves(cases: list[Case]) -> list[list[int]]:
    """For each MWE, the indices of the MWEs with which it makes a partial match."""
    golds, preds = (
        {index: set(case.positions) for index, case in enumerate(cases) if case.outcome == outcome}
        for outcome in (GOLD_PARTIAL, PRED_PARTIAL)
    )
    halves: list[list[int]] = [[] for _ in cases]
    for gold, pred in product(golds, preds):
        if not golds[gold].isdisjoint(preds[pred]):
            halves[gold].append(pred)
            halves[pred].append(gold)
    return halves


def _marked(text: str, errors: Sequence[Case]) -> str:
    if not errors:
        return escape(text)
    in_gold = any(case.gold_categories for case in errors)
    in_pred = any(case.pred_categories for case in errors)
    if in_gold and in_pred:
        kind = "both"
    elif in_gold:
        kind = "gold"
    else:
        kind = "pred"
    return f'<mark class="{kind}">{escape(text)}</mark>'


def _isolated(text: str, words: Iterable[str]) -> Markup:
    return Markup(f'<bdi lang="" dir="{_direction(words)}">{escape(text)}</bdi>')


def _direction(words: Iterable[str]) -> str:
    """The writing direction of most letters. One Latin name at the start misleads `dir=auto`."""
    classes = Counter(map(unicodedata.bidirectional, "".join(words)))
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "ltr"
