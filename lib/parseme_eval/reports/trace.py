"""The --debug trace: how each sentence adds to each line of the report."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from ..corpus.codes import split_cell
from ..counts import Counts
from ..diagnostics import CONTROLS, escape_controls
from ..model import Positions, category_order
from ..scoring.counting import Sides
from ..scoring.matching import Pair, fuzzy_counts, fuzzy_pairs, strict_counts, strict_pairs
from ..scoring.phenomena import phenomena
from ..scoring.results import GLOBAL_MWE, MWE, TOKEN, Line
from ..scoring.scorer import Scorer, SentenceResult
from .text import UNIT_NAMES

_THICK_RULE = "+" + "=" * 60
_THIN_RULE = "+" + "-" * 36
_ROWS_PER_PIECE = 32


class Marks(NamedTuple):
    """Templates for a word that is in the gold MWE only, in the predicted one only, or in both."""

    gold: str
    pred: str
    both: str


COLOURS = Marks(
    "\x1b[48;5;214m{}\x1b[m", "\x1b[48;5;183m{}\x1b[m", "\x1b[1;38;5;231;48;5;28m{}\x1b[m"
)
PLAIN_MARKS = Marks("[-{}-]", "[+{}+]", "[={}=]")


def format_legend(marks: Marks) -> str:
    gold = marks.gold.format("gold-only")
    pred = marks.pred.format("pred-only")
    both = marks.both.format("gold-pred-matched")
    return f"DEBUG:  LEGEND:  normal-text {gold} {pred} {both}\nDEBUG:\n"


def format_sentence(result: SentenceResult, scorer: Scorer, marks: Marks) -> Iterator[str]:
    """Yield the trace of one sentence in small pieces, since it can be very long."""
    rows = (f"DEBUG: {row}\n" for row in _rows(result, scorer, marks))
    lines = chain(rows, ["DEBUG:\n"])
    while piece := "".join(islice(lines, _ROWS_PER_PIECE)):
        yield piece


def _rows(result: SentenceResult, scorer: Scorer, marks: Marks) -> Iterator[str]:
    words = [_escape(form) for form in result.gold.forms]
    yield _THICK_RULE
    yield from _word_table(result, words)
    yield _THICK_RULE
    pair_up = cache(fuzzy_pairs)  # It is costly, and many boxes have the same MWEs.
    for title, (gold, pred) in _boxes(result, scorer):
        token_pairs = pair_up(frozenset(gold), frozenset(pred), scorer.solve)
        for row in _box((gold, pred), token_pairs, words, marks):
            yield f"| {_escape(title)}: {row}"
        yield _THIN_RULE


def _escape(text: str) -> str:
    return escape_controls(text, CONTROLS)  # All else stays as the original prints it.


def _word_table(result: SentenceResult, words: list[str]) -> Iterator[str]:
    template = "|{:<10}  {:<17}  {:<17}  {}"
    yield template.format("ID", "GOLD", "PRED", "WORD")
    rows = zip(words, result.gold.cells, result.pred.cells)
    for number, (word, gold_cell, pred_cell) in enumerate(rows, 1):
        yield template.format(f"t{number}", _codes(gold_cell), _codes(pred_cell), word)


def _codes(cell: str) -> str:
    distinct = set(split_cell(cell))
    return _escape(";".join(sorted(distinct)))


def _boxes(result: SentenceResult, scorer: Scorer) -> Iterator[tuple[str, Sides]]:
    nothing: Sides = set(), set()
    groups = scorer.groups(result)
    yield "Global", groups.get(GLOBAL_MWE, nothing)
    categories = {line.name: sides for line, sides in groups.items() if line.is_category}
    for name in sorted(categories, key=category_order):
        yield f"Category {name}", categories[name]
    for row in phenomena(scorer.label):
        yield row.name, groups.get(Line(row.block, row.name, MWE), nothing)


def _box(sides: Sides, token_pairs: list[Pair], words: list[str], marks: Marks) -> Iterator[str]:
    gold, pred = sides
    yield f"gold = {_braces(map(_name, gold))}"
    yield f"pred = {_braces(map(_name, pred))}"
    matchings: list[tuple[str, list[Pair], Counts]] = [
        (UNIT_NAMES[MWE], strict_pairs(gold, pred), strict_counts(gold, pred)),
        (UNIT_NAMES[TOKEN], token_pairs, fuzzy_counts(gold, pred, token_pairs)),
    ]
    for unit, pairs, counts in matchings:
        mapping = _braces(f"{_name(left)}=>{_name(right)}" for left, right in pairs)
        yield (
            f"Mapping gold=>pred ({unit}): {mapping}  "
            f"@@ P+={counts.correct}/{counts.pred} R+={counts.correct}/{counts.gold}"
        )
        for left, right in pairs:
            yield f"=> MATCH gold/pred ({unit}): {_marked(words, left, right, marks)}"
        for left in sorted(gold - {left for left, _ in pairs}):
            yield f"=> FAIL: ONLY gold ({unit}): {_marked(words, left, (), marks)}"
        for right in sorted(pred - {right for _, right in pairs}):
            yield f"=> FAIL: ONLY pred ({unit}): {_marked(words, (), right, marks)}"


def _marked(words: list[str], gold: Positions, pred: Positions, marks: Marks) -> str:
    shown = list(words)
    both = set(gold).intersection(pred)
    for position in set(gold) - both:
        shown[position] = marks.gold.format(words[position])
    for position in set(pred) - both:
        shown[position] = marks.pred.format(words[position])
    for position in both:
        shown[position] = marks.both.format(words[position])
    return " ".join(shown)


@lru_cache(maxsize=1024)  # An MWE is named again in each of its boxes.
def _name(positions: Positions) -> str:
    return "_".join(f"t{position + 1}" for position in positions)


def _braces(items: Iterable[str]) -> str:
    return "{" + ", ".join(sorted(items)) + "}"
