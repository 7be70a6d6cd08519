"""Put the MWEs of one predicted sentence on gold's words. docs/scoring.md gives the rule."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category, combining, normalize

from ..corpus.codes import NO_MWE
from ..diagnostics import Finding, loosely
from ..model import CheckedSentence, Stretch, moved
from . import differences

Partners = dict[int, int]  # From positions in the prediction to positions in gold.

FEWEST_WORDS_TO_TELL_BY = 3


class Misfit(NamedTuple):
    """How a predicted sentence differs from gold's. `line` and `quotes` show the first place.

    `is_as_long`: every real word, on either side, has a partner.
    `is_respelt`: it is as long, both sides have forms, and some word does not equal its partner.
    `is_another`: it has so little in common with gold's that it seems to be another sentence.
    """

    findings: list[Finding]
    is_as_long: bool
    is_respelt: bool
    is_another: bool
    text: str
    gold_text: str
    line: int
    quotes: str


def fit(gold: Stretch, pred: Stretch) -> tuple[CheckedSentence, Misfit]:
    """Put a prediction's MWEs on gold's words, and judge how its own words differ."""
    partners = _partners(gold, pred)
    equal = _equal(gold, pred, partners)
    suspects = sorted(pred.mwe_words.difference(equal))
    is_as_long = {*pred.real_words} <= {*partners} and {*gold.real_words} <= {*partners.values()}
    has_forms = gold.has_forms and pred.has_forms
    line, quotes = differences.contrast(gold, pred)
    if not is_as_long:
        findings = [differences.of_length(gold, pred, line, quotes, moves_an_mwe=bool(suspects))]
    elif has_forms and (strays := _have_moved(suspects, gold, pred, equal)):
        findings = [differences.of_place(gold, pred, partners, strays[0])]
    else:
        findings = list(differences.of_words(gold, pred, partners))
    is_respelt = is_as_long and has_forms and equal != partners
    is_another = _is_another(gold, pred, is_as_long)
    text, gold_text = (loosely(" ".join(each.real_forms)) for each in (pred, gold))
    misfit = Misfit(findings, is_as_long, is_respelt, is_another, text, gold_text, line, quotes)
    return _on_partners(gold, pred, partners), misfit


def fit_answer(gold: Stretch, pred: Stretch) -> CheckedSentence:
    """Give gold's words to a prediction that has none. It may leave out the empty nodes."""
    if len(pred.forms) == len(gold.forms):
        return with_golds_words(gold, pred)
    if len(pred.forms) != len(gold.real_words):
        raise differences.of_tag_count(gold, pred)
    return _on_partners(gold, pred, _partners(gold, pred))


def with_golds_words(gold: Stretch, pred: Stretch) -> CheckedSentence:
    """The prediction with gold's words. It must have as many rows as gold."""
    words = Stretch(
        pred.file, pred.line_of, gold.forms, gold.lemmas, pred.cells, pred.mwes, gold.empty_nodes
    )
    return CheckedSentence(words)


def _partners(gold: Stretch, pred: Stretch) -> Partners:
    """Pair the rows by their IDs, or in place: some systems number an empty node as a word."""
    positions = {row_id: at for at, row_id in enumerate(_ids(gold))}
    by_id = {own: positions[row_id] for own, row_id in enumerate(_ids(pred)) if row_id in positions}
    in_place = {at: at for at in range(min(len(gold.forms), len(pred.forms)))}
    ways = [by_id, in_place]  # In a tie, the first is taken.
    if len(gold.forms) == len(pred.forms) and len(gold.empty_nodes) != len(pred.empty_nodes):
        ways.reverse()
    return max(ways, key=lambda way: len(_equal(gold, pred, way)))


def _ids(sentence: Stretch) -> Iterator[tuple[int, int]]:
    """The IDs of a tidy file: (5, 0) for the fifth word, and (5, 1) for an empty node after it."""
    empty_nodes = set(sentence.empty_nodes)
    word = node = 0
    for position in range(len(sentence.forms)):
        word, node = (word, node + 1) if position in empty_nodes else (word + 1, 0)
        yield word, node


def _equal(gold: Stretch, pred: Stretch, partners: Partners) -> Partners:
    """The partners that are known to be equal words."""
    if not (gold.has_forms and pred.has_forms):
        return {}
    ours, theirs = [*map(_spelling, pred.forms)], [*map(_spelling, gold.forms)]
    return {own: at for own, at in partners.items() if ours[own] == theirs[at]}


def _have_moved(suspects: list[int], gold: Stretch, pred: Stretch, equal: Partners) -> list[int]:
    """The suspects that are not simply respelt: they were shifted, or split at another place."""
    ours = [own for own in range(len(pred.forms)) if own not in equal]
    theirs = sorted(set(range(len(gold.forms))).difference(equal.values()))
    if _joined(pred, ours) & _joined(gold, theirs):
        return suspects
    displaced = {_spelling(gold.forms[at]) for at in theirs}
    return [own for own in suspects if _spelling(pred.forms[own]) in displaced]


def _joined(sentence: Stretch, positions: list[int]) -> set[str]:
    """How these rows are spelt as one word, both with their empty nodes and without them."""
    real_words = sorted(set(positions).difference(sentence.empty_nodes))
    texts = ("".join(sentence.forms[at] for at in rows) for rows in (positions, real_words))
    return {_spelling(text) for text in texts if text}


def _is_another(gold: Stretch, pred: Stretch, is_as_long: bool) -> bool:
    """Whether the two share so few words that the prediction is another sentence."""
    ours, theirs = ({*map(_letters, each.forms)} - {""} for each in (pred, gold))
    fewer = min(len(ours), len(theirs))
    if is_as_long and fewer < FEWEST_WORDS_TO_TELL_BY:
        return False
    return len(ours & theirs) < fewer / 2 and not _has_golds_letters(gold, pred)


def _has_golds_letters(gold: Stretch, pred: Stretch) -> bool:
    """Whether the prediction's letters occur in order in gold's, and are at least half of them."""
    ours, theirs = ("".join(map(_letters, each.forms)) for each in (pred, gold))
    unread = iter(theirs)  # Each search goes on from where the last one stopped.
    return len(ours) >= len(theirs) / 2 and all(letter in unread for letter in ours)


def _on_partners(gold: Stretch, pred: Stretch, partners: Partners) -> CheckedSentence:
    sources = {at: own for own, at in partners.items()}
    rows = range(len(gold.forms)) if pred.is_from_a_file else ()
    placed = pred._replace(
        line_of=lambda position: pred.line_of(sources.get(position, 0)),
        cells=[pred.cells[sources[at]] if at in sources else NO_MWE for at in rows],
        mwes=moved(pred.mwes, partners),
    )
    return with_golds_words(gold, placed)


def _spelling(form: str) -> str:
    """What makes two words equal: their letters or, if they have none, the form as written."""
    return _letters(form) or form


@lru_cache(maxsize=4096)
def _letters(form: str) -> str:
    """The form without case, accents, digits and punctuation. Vowel signs, as in Hindi, stay."""
    parts = normalize("NFKD", form)
    letters = "".join(each for each in parts if category(each)[0] in "LM" and not combining(each))
    # Folding comes last, or it would turn the Greek iota subscript, an accent, into a letter.
    return letters.casefold()
