"""The HTML page of the sentences with errors."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby

from ..model import category_order
from ..tables.html import escape, folded, page, resource, table_html
from .outcomes import EXACT, OUTCOMES, Analysis, Case
from .output import analysis_tables

_LEGEND = (
    '<p class="lead">The words of each error are marked: <mark class="gold">in gold</mark>, '
    '<mark class="pred">in the prediction</mark>, <mark class="both">in both</mark>.</p>'
)


def analysis_page(analysis: Analysis, limit: int, files: str, signature: str) -> str:
    outcomes, *other_tables = analysis_tables(analysis, limit)
    names = {
        name for case in analysis.errors for name in case.gold_categories + case.pred_categories
    }
    # The filter works with numbers, so that no name from the input reaches the script.
    category_ids = {
        name: str(number) for number, name in enumerate(sorted(names, key=category_order))
    }
    by_sentence = groupby(analysis.errors, key=lambda case: id(case.sentence))
    body = [
        f'<p class="lead">{escape(files)}</p>',
        table_html(outcomes),
        folded("Categories, recall, frequent errors and diversity", other_tables),
        "<h2>Sentences with errors</h2>",
        _LEGEND,
        '<div class="filters">',
        _select("Outcome", {name: name for name in OUTCOMES if name != EXACT}),
        _select("Category", category_ids),
        "<output></output></div>",
        *(_sentence(list(cases), category_ids) for _, cases in by_sentence),
        f"<script>\n{resource(__package__, 'filters.js')}</script>",
    ]
    return page("MWE identification: errors", body, signature)


def _select(label: str, values: Mapping[str, str]) -> str:
    options = "".join(f'<option value="{values[name]}">{escape(name)}</option>' for name in values)
    return f'<label>{label} <select><option value="">all</option>{options}</select></label>'


def _sentence(cases: list[Case], category_ids: Mapping[str, str]) -> str:
    result = cases[0].sentence
    forms = result.forms
    gold = {position for case in cases if case.gold_categories for position in case.positions}
    pred = {position for case in cases if case.pred_categories for position in case.positions}
    text = " ".join(_mark(form, at in gold, at in pred) for at, form in enumerate(forms))
    direction = _direction(forms)
    errors = "\n".join(_error(case, direction, category_ids) for case in cases)
    return (
        f'<article><div class="place">gold line {result.gold.line}, '
        f"prediction line {result.pred.line}</div>\n"
        f'<p class="sentence" lang="" dir="{direction}">{text}</p>\n<ul>{errors}</ul></article>'
    )


def _error(case: Case, direction: str, category_ids: Mapping[str, str]) -> str:
    forms = case.sentence.forms
    words = " ".join(forms[position] for position in case.positions)
    marked = _mark(words, bool(case.gold_categories), bool(case.pred_categories))
    sides = {"gold": case.gold_categories, "predicted": case.pred_categories}
    labels = ", ".join(f"{side} {escape(';'.join(sides[side]))}" for side in sides if sides[side])
    ids = " ".join(category_ids[name] for name in case.gold_categories + case.pred_categories)
    return (
        f'<li data-outcome="{case.outcome}" data-categories="{ids}"><b>{case.outcome}</b> '
        f'<bdi lang="" dir="{direction}">{marked}</bdi> {labels}</li>'
    )


def _mark(text: str, in_gold: bool, in_pred: bool) -> str:
    if not (in_gold or in_pred):
        return escape(text)
    kind = "both" if in_gold and in_pred else "gold" if in_gold else "pred"
    return f'<mark class="{kind}">{escape(text)}</mark>'


def _direction(forms: Iterable[str]) -> str:
    """By the majority of letters: `dir=auto` would be misled by one Latin name at the start."""
    classes = Counter(map(unicodedata.bidirectional, "".join(forms)))
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "ltr"
