"""The HTML page of an analysis: summary tables that select among the sentences below them."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from urllib.parse import urlencode

from ..diagnostics import escape_controls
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
    PRED_PARTIAL,
    SPURIOUS,
    WRONG_CATEGORY,
    Analysis,
    Case,
    Categories,
    Expression,
)
from .output import (
    NO_MATCH,
    NO_MATCH_MEANING,
    category_name,
    confusion_table,
    diversity_table,
    excerpt,
    recall_tables,
)

EVERY_OUTCOME = "all"

_OUTCOMES = {
    EXACT: ("Correct", "The same words and category"),
    WRONG_CATEGORY: ("Wrong category", "The same words; right in the global score"),
    GOLD_PARTIAL: ("Partly found", "Gold, and overlapped by a wrong prediction"),
    MISSED: ("Missed", "Gold, and overlapped by none"),
    PRED_PARTIAL: ("Partly right", "Predicted, and overlapping an unfound gold MWE"),
    SPURIOUS: ("Spurious", "Predicted, and overlapping none"),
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
        _expression_table("Most often not found", analysis.most_missed()[:limit], "pred"),
        _expression_table("Most often wrongly predicted", analysis.most_spurious()[:limit], "gold"),
    ]
    folded = [*recall_tables(analysis, percent), diversity_table(analysis)]
    used = {name for case in analysis.cases for name in case.gold_categories + case.pred_categories}
    names = {name: CATEGORIES[name] for name in sorted(used & CATEGORIES.keys())}
    sentences = groupby(analysis.cases, key=lambda case: id(case.sentence))
    body = [
        '<p class="lead">What became of each multiword expression (MWE). '
        '<span class="needs-script">Links in the tables select sentences.</span> '
        f"{link('sentences', 'Go to the sentences')}.</p>",
        f'<section id="tables"><h2 tabindex="-1">Tables</h2>{_grid(tables)}',
        f"<details><summary>Recall and diversity</summary>{_grid(folded)}</details>",
        f"<details><summary>Names of the categories</summary>{glossary(names)}</details>"
        * bool(names),
        '</section><section id="sentences"><h2 tabindex="-1">Sentences</h2>',
        _LEGEND,
        _filters(analysis.cases),
        *(_sentence(list(cases)) for _, cases in sentences),
        "</section>",
    ]
    return page(title, body, signature, __package__)


def _grid(tables: Iterable[Table]) -> str:
    return f'<div class="grid">{"".join(table_html(table) for table in tables if table.rows)}</div>'


def _selecting(text: str, **filters: str) -> Markup:
    return link(urlencode({name: escape_controls(filters[name]) for name in filters}), text)


def _outcome_table(cases: Sequence[Case]) -> Table:
    golds = Counter(case.outcome for case in cases if case.gold_categories)
    preds = Counter(case.outcome for case in cases if case.pred_categories)
    rows: list[list[str]] = [
        [
            _selecting(name, outcome=outcome),
            BLANK if outcome in (PRED_PARTIAL, SPURIOUS) else Number(golds[outcome]),
            BLANK if outcome in (GOLD_PARTIAL, MISSED) else Number(preds[outcome]),
            meaning,
        ]
        for outcome, (name, meaning) in _OUTCOMES.items()
    ]
    rows.append(["Total", Number(sum(golds.values())), Number(sum(preds.values())), ""])
    return Table("MWEs by outcome", ["Outcome", "In gold", "Predicted", "Meaning"], rows)


def _confusion_cell(pair: tuple[Categories, Categories], count: int) -> Number:
    gold, pred = map(category_name, pair)
    if not count:
        return Number(0)
    return NumericMarkup(_selecting(str(count), outcome=EVERY_OUTCOME, gold=gold, pred=pred))


def _expression_table(title: str, expressions: Sequence[Expression], lacking_side: str) -> Table:
    rows = [
        [
            _selecting(_isolated(name, lemmas), lemmas=name, **{lacking_side: NO_MATCH}),
            Number(count),
            _isolated(excerpt(example), example.sentence.forms),
        ]
        for lemmas, count, example in expressions
        for name in [" ".join(lemmas)]
    ]
    return Table(title, ["Lemmas", "MWEs", "Example"], rows)


def _filters(cases: Sequence[Case]) -> str:
    def choices(values: Iterable[str]) -> dict[str, str]:
        return {"": "Any", **{value: value for value in sorted(set(values))}}

    outcomes = {outcome: name for outcome, (name, _) in _OUTCOMES.items()}
    golds = (category_name(case.gold_categories) for case in cases)
    preds = (category_name(case.pred_categories) for case in cases)
    controls = [
        select(
            "Outcome",
            "outcome",
            {"": "All errors", **outcomes, EVERY_OUTCOME: "Errors and correct"},
        ),
        select("Gold category", "gold", choices(golds)),
        select("Predicted category", "pred", choices(preds)),
    ]
    if any(case.is_seen is not None for case in cases):
        controls.append(select("Seen or unseen", "seen", choices(["seen", "unseen"])))
    return (
        f'<div class="filters"><form class="needs-script" autocomplete="off">{"".join(controls)}'
        '<label><span>Whole words or lemmas of the MWE</span><input name="search" type="search" '
        'dir="auto"></label><input name="lemmas" type="hidden"><button type="button">Clear filters'
        f'</button></form>{NOTICE}<div class="status"><output></output><span class="active"></span>'
        f"{link('tables', 'Up to the tables')}</div>"
        f'<p class="lead no-match" hidden>{NO_MATCH_MEANING}</p></div>'
    )


def _sentence(cases: list[Case]) -> str:
    """One sentence and its MWEs. Each word lists its MWEs, so that the script can mark it."""
    result = cases[0].sentence
    forms = result.forms
    memberships: dict[int, list[int]] = {}
    for index, case in enumerate(cases):
        for position in case.positions:
            memberships.setdefault(position, []).append(index)
    words = (
        _word(form, memberships[at], cases) if at in memberships else escape(form)
        for at, form in enumerate(forms)
    )
    direction = _direction(forms)
    is_correct = all(case.outcome == EXACT for case in cases)
    items = "\n".join(_item(case, cases, forms, direction) for case in cases)
    return (
        f'<article{" hidden" * is_correct}><div class="place">gold line {result.gold.line}, '
        f"prediction line {result.pred.line}</div>\n"
        f'<p class="sentence" lang="" dir="{direction}">{" ".join(words)}</p>\n'
        f"<ul>{items}</ul></article>"
    )


def _word(form: str, indices: list[int], cases: list[Case]) -> str:
    errors = [cases[index] for index in indices if cases[index].outcome != EXACT]
    kind = ' class="correct"' if len(errors) < len(indices) else ""
    return f'<span{kind} data-mwes="{" ".join(map(str, indices))}">{_marked(form, errors)}</span>'


def _item(case: Case, cases: list[Case], forms: list[str], direction: str) -> str:
    halves = {GOLD_PARTIAL, PRED_PARTIAL}
    partners = [
        str(index)
        for index, other in enumerate(cases if case.outcome in halves else ())
        if {case.outcome, other.outcome} == halves and set(case.positions) & set(other.positions)
    ]
    gold, pred = category_name(case.gold_categories), category_name(case.pred_categories)
    data = {
        "outcome": case.outcome,
        "gold": gold,
        "pred": pred,
        "seen": case.novelty,
        "lemmas": " ".join(case.lemmas),
        "partners": " ".join(partners),
    }
    attributes = "".join(f' data-{name}="{escape(value)}"' for name, value in data.items())
    labels = [f"gold {gold}"] * bool(case.gold_categories)
    labels += [f"predicted {pred}"] * bool(case.pred_categories)
    labels += [case.novelty] * (case.is_seen is not None)
    words = " ".join(forms[position] for position in case.positions)
    text = (
        f'<span class="correct">{escape(words)}</span>'
        if case.outcome == EXACT
        else _marked(words, [case])
    )
    return (
        f'<li{attributes}><b>{_OUTCOMES[case.outcome][0]}</b> <bdi lang="" dir="{direction}">{text}'
        f"</bdi> {escape(', '.join(labels))}</li>"
    )


def _marked(text: str, errors: Sequence[Case]) -> str:
    in_gold = any(case.gold_categories for case in errors)
    in_pred = any(case.pred_categories for case in errors)
    kind = "both" if in_gold and in_pred else "gold" if in_gold else "pred"
    return f'<mark class="{kind}">{escape(text)}</mark>' if errors else escape(text)


def _isolated(text: str, words: Iterable[str]) -> Markup:
    return Markup(f'<bdi lang="" dir="{_direction(words)}">{escape(text)}</bdi>')


def _direction(words: Iterable[str]) -> str:
    """The writing direction of most letters. One Latin name at the start misleads `dir=auto`."""
    classes = Counter(map(unicodedata.bidirectional, "".join(words)))
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "ltr"
