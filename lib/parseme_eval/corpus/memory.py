"""Sentences as Python objects or lists of tags. They go through the same checks as a file's."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

from .. import model
from ..diagnostics import Diagnostics, InputError
from ..model import MISSING, UNLABELED, Positions, Stretch, is_category
from ..signature import hash_gold
from .annotation import NO_ANNOTATION, annotation_of
from .builder import Role, SentenceBuilder
from .tags import BadTag, decode

Item = TypeVar("Item")


class Mwe(NamedTuple):
    """A multiword expression: the indices of its words in the sentence, counted from 0."""

    positions: Iterable[int]
    category: str | None = None


class Sentence(NamedTuple):
    """The words of a sentence, with no range lines, and its MWEs."""

    forms: Sequence[str]
    mwes: Iterable[Mwe] = ()
    lemmas: Sequence[str] | None = None


class _FormsWithEmptyNodes(list[str]):
    """`Sentence` has no field for them, and here they outlive the building of a new one."""

    empty_nodes: Positions


class ReadSentences(list[Sentence]):
    """What `read` returns. It keeps what was amiss in its file, to be told when it is scored.

    As gold it is scored at every step of training, so it also keeps its checked form and hash.
    """

    diagnostics: Diagnostics
    _as_read: list[Sentence]
    _as_gold: list[model.CheckedSentence]

    @staticmethod
    def of(sentences: Iterable[model.CheckedSentence], diagnostics: Diagnostics) -> ReadSentences:
        new = ReadSentences()
        new._as_gold = [
            each._replace(file="<gold>", line_of=partial(_sentence_number, number), cells=[])
            for number, each in enumerate(sentences, 1)
        ]
        new._as_read = [
            Sentence(each.forms, public_mwes(each.mwes), each.lemmas) for each in new._as_gold
        ]
        new += map(_public_sentence, new._as_gold)
        new.diagnostics = diagnostics
        return new

    def hash_of(self, golds: list[model.CheckedSentence]) -> str:
        return self._gold_hash if golds == self._as_gold else hash_gold(golds)

    @cached_property
    def _gold_hash(self) -> str:
        return hash_gold(self._as_gold)

    def _is_unchanged(self) -> bool:
        try:
            return self == self._as_read
        except (RuntimeError, ValueError):  # Arrays and tensors have no truth value.
            return False


def _public_sentence(sentence: model.CheckedSentence) -> Sentence:
    forms = list(sentence.forms)
    if sentence.empty_nodes:
        forms = _FormsWithEmptyNodes(forms)
        forms.empty_nodes = sentence.empty_nodes
    return Sentence(forms, public_mwes(sentence.mwes), list(sentence.lemmas))


def public_mwes(mwes: Iterable[model.CheckedMwe]) -> list[Mwe]:
    return [Mwe(positions, None if name == UNLABELED else name) for positions, name in mwes]


def read_objects(items: Iterable[object], builder: SentenceBuilder) -> Iterator[Stretch]:
    """In messages, the line is the sentence's number. Tags give a sentence without forms."""
    sentences: Iterable[Stretch] = _checked(items, builder.file, builder.role is Role.PRED)
    if isinstance(items, ReadSentences):
        builder.diagnostics.merge(items.diagnostics)
        if builder.role is Role.GOLD and items._is_unchanged():
            sentences = items._as_gold
    for sentence in sentences:
        yield builder.accept(
            sentence, annotation_of(sentence.mwes) if sentence.mwes else NO_ANNOTATION
        )
    builder.finish()


def _checked(items: Iterable[object], file: str, may_be_tags: bool) -> Iterator[Stretch]:
    for number, item in enumerate(items, 1):
        line_of = partial(_sentence_number, number)
        if may_be_tags and not isinstance(item, Sentence):
            length, mwes = read_tags(item, file, number)
            blanks = [MISSING] * length
            yield Stretch(file, line_of, blanks, blanks, [], tuple(mwes), (), False, True)
        else:
            forms, lemmas, mwes, nodes = read_sentence(item, file, number)
            yield Stretch(file, line_of, forms, lemmas, [], tuple(mwes), nodes, True, True)


def read_tags(tags: object, file: str, number: int | None) -> tuple[int, list[model.CheckedMwe]]:
    """The number of words, and the MWEs."""
    try:
        if not isinstance(tags, list):
            if isinstance(tags, (str, Set, Mapping)) or not isinstance(tags, Iterable):
                raise TypeError
            tags = list(tags)
        return len(tags), decode(tags)
    except BadTag as error:
        message = f"at word {error.position + 1}, {error}"
        raise InputError(file, number, "bad-tag", message) from None
    except (TypeError, ValueError):
        message = f"expected a Sentence, or a list with one tag per word, not {type(tags).__name__}"
        raise InputError(file, number, "bad-sentence", message) from None


def read_sentence(
    sentence: object, file: str, number: int | None
) -> tuple[list[str], list[str], list[model.CheckedMwe], Positions]:
    """The forms, the lemmas, the MWEs and the empty nodes."""
    try:
        if not isinstance(sentence, Sentence):
            raise TypeError(f"expected a parseme_eval.Sentence, not {type(sentence).__name__}")
        forms = _words(sentence.forms, "forms")
        lemmas = (
            [MISSING] * len(forms) if sentence.lemmas is None else _words(sentence.lemmas, "lemmas")
        )
        if len(lemmas) != len(forms):
            raise ValueError(f"there are {len(forms)} forms but {len(lemmas)} lemmas")
        mwes = [_mwe(mwe, len(forms)) for mwe in _listed(sentence.mwes, "mwes")]
        return forms, lemmas, mwes, _empty_nodes(sentence.forms)
    except (TypeError, ValueError) as error:
        raise InputError(file, number, "bad-sentence", str(error)) from None


def _sentence_number(number: int, position: int) -> int:
    return number


def _empty_nodes(forms: Sequence[str]) -> Positions:
    if not isinstance(forms, _FormsWithEmptyNodes):
        return ()
    return tuple(node for node in forms.empty_nodes if node < len(forms))


def _mwe(mwe: Mwe, length: int) -> model.CheckedMwe:
    positions, category = mwe
    positions = _listed(positions, "positions")
    indices = sorted(set(map(operator.index, positions)))
    is_mask = indices == [0, 1] and len(positions) == length > 2
    if is_mask or bool in map(type, positions):
        raise TypeError("positions are the indices of an MWE's words, not a flag for each word")
    if not indices or indices[0] < 0 or indices[-1] >= length:
        raise ValueError(f"positions run from 0 to {length - 1}, but an MWE has {indices}")
    if category is not None and not is_category(category):
        raise ValueError(f'a category is one line of text with no ";" or padding, not {category!r}')
    return model.CheckedMwe(tuple(indices), category or UNLABELED)


def _words(words: Sequence[str], name: str) -> list[str]:
    listed = _listed(words, name)
    try:
        if listed and not isinstance(words, str) and "\t" not in "".join(listed):
            return listed
    except TypeError:  # Only strings can be joined.
        pass
    raise TypeError(f"{name} must be a list of one or more strings with no tabs")


def _listed(items: Iterable[Item], name: str) -> list[Item]:
    if iter(items) is items:  # It would be silently empty when the sentence is scored again.
        raise TypeError(f"{name} must be a list, not an iterator")
    return list(items)
