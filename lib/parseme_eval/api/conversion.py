"""`to_tags`, `from_tags` and `from_words`: MWEs in the forms that models take and give."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..answers.placing import place_all
from ..corpus.checks import check_category, check_list, check_ranges, check_sentence, refused_as
from ..corpus.public import Mwe, Sentence, public_mwes
from ..corpus.tags import BadTag, decode, encode
from ..diagnostics import InputError


def to_tags(sentence: Sentence) -> list[str]:
    """One BIO tag per word, from which `from_tags` gives every MWE back."""
    with refused_as("bad-sentence", "<sentence>"):
        forms, mwes, _, _ = check_sentence(sentence)
    return encode(mwes, len(forms))


def from_tags(tags: Sequence[str]) -> list[Mwe]:
    """The MWEs that a sentence's tags stand for, in the order in which they begin."""
    with refused_as("bad-sentence", "<tags>"):
        listed = check_list(tags, "a list with one tag per word")
    try:
        return public_mwes(decode(listed).mwes)
    except BadTag as error:
        raise InputError("<tags>", None, "bad-tag", error.with_word) from None


def from_words(
    sentence: Sentence,
    expressions: Iterable[str | Sequence[str]],
    categories: str | Sequence[str | None] | None = None,
) -> list[Mwe]:
    """Find expressions in a sentence. Each is quoted from its text, or lists its forms or lemmas.

    `categories` is one for all the expressions, or a list with one for each. An expression with a
    word that the sentence lacks is left out.
    """
    with refused_as("bad-sentence", "<sentence>"):
        forms, _, lemmas, empty_nodes = check_sentence(sentence)
        ranges = check_ranges(sentence.ranges, len(forms))
    with refused_as("bad-argument", "<expressions>"):
        listed = check_list(expressions, 'a list of expressions, such as ["gave up"]')
        words = [_words_of(expression) for expression in listed]
    with refused_as("bad-argument", "<categories>"):
        names = _one_category_each(categories, len(words))
    places = place_all(words, forms, lemmas or forms, empty_nodes, ranges)
    return [Mwe(positions, name or None) for positions, name in zip(places, names) if positions]


def _words_of(expression: object) -> list[str]:
    if isinstance(expression, str):
        return expression.split()
    expected = "an expression to be a string or a list of strings"
    words = check_list(expression, expected)
    if not all(isinstance(word, str) for word in words):
        raise TypeError(f"expected {expected}, not {words!r:.60}")
    return words


def _one_category_each(categories: object, count: int) -> list[str | None]:
    expected = "one category, or a list with one per expression"
    if categories is None or isinstance(categories, str):
        names = [categories] * count
    else:
        names = check_list(categories, expected)
    if len(names) != count:
        raise ValueError(f"expected {expected}, but there are {len(names)} for {count}")
    return [check_category(name) for name in names]
