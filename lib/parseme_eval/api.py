"""The Python API. It never prints or exits: it returns warnings, and raises InputError."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Union

from .corpus import Dialect, is_file, read_pairs
from .corpus.cupt.template import Template
from .corpus.memory import (
    Mwe,
    Sentence,
    check_category,
    check_list,
    check_sentence,
    public_mwes,
    refused_as,
)
from .corpus.origin import read_with_origins
from .corpus.tags import BadTag, decode, encode
from .corpus.words import place_all
from .counts import Counts
from .diagnostics import Diagnostics, Finding, InputError, counted
from .files import Source
from .files.writing import refuse_input, write_whole
from .json_output import document
from .reports.json_report import nest, report_fields
from .reports.text import format_report
from .scoring import departures
from .scoring.alignment import align
from .scoring.phenomena import DEFAULT_LABEL, is_label
from .scoring.results import Result
from .scoring.scorer import Options, Scorer
from .scoring.training import SeenIndex
from .signature import GoldHash, hash_train, sign_scores

Annotated = Union[Source, Iterable[Sentence]]
Prediction = Union[Source, Iterable[Union[Sentence, Sequence[str], Sequence[Mwe]]]]


class TrainIndex:
    """The MWEs of train data, read once for any number of calls to `evaluate`."""

    def __init__(self, *corpora: Annotated | Iterable[Annotated], corrected: bool = False) -> None:
        if not corpora:
            raise InputError("<train>", None, "bad-argument", "give at least one train corpus")
        self._corrected = corrected
        self._diagnostics = Diagnostics()
        self._seen = SeenIndex(list(_each_corpus(corpora)), Dialect(corrected), self._diagnostics)
        self._hash = hash_train(self._seen)


class Evaluation:
    """The scores of one prediction, laid out as in the JSON report. `str` gives the text report."""

    def __init__(self, result: Result, sign: Callable[[], str], warnings: list[Finding]) -> None:
        scores = nest(result.scores)
        self.mwe: Counts = scores["global"]["mwe"]
        self.token: Counts = scores["global"]["token"]
        self.categories: dict[str, dict[str, Counts]] = scores["categories"]
        self.phenomena: dict[str, dict[str, Counts]] = scores["phenomena"]
        self.warnings = warnings
        self._result = result
        self._sign = sign

    @property
    def signature(self) -> str:
        """One line that names the data and the settings."""
        return self._sign()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_sign": partial(str, self.signature)}

    def __str__(self) -> str:
        return format_report(self._result)

    def __repr__(self) -> str:
        scores = f"MWE-based F={self.mwe.f1:.4f}, token-based F={self.token.f1:.4f}"
        warnings = f", {counted(len(self.warnings), 'warning')}" if self.warnings else ""
        return f"<Evaluation: {scores}{warnings}>"

    def to_dict(self) -> dict[str, Any]:
        """The JSON report."""
        return document(report_fields(self._result), self.signature, self.warnings)


def evaluate(
    gold: Annotated,
    pred: Prediction,
    train: Annotated | Iterable[Annotated] | TrainIndex | None = None,
    *,
    corrected: bool = False,
    label: str = DEFAULT_LABEL,
    strict: bool = False,
) -> Evaluation:
    """Score a prediction. Each corpus is a path, an open file, or an iterable of `Sentence`.

    A sentence of `pred` may also be a list of tags, of codes or of `Mwe`. `train` may also be a
    list of corpora or a `TrainIndex`. The options are those of the command line.
    """
    if not (isinstance(label, str) and is_label(label)):
        message = f"expected a label on one line, not {label!r}"
        raise InputError("<label>", None, "bad-argument", message)
    diagnostics = Diagnostics(strict=strict)
    index = None if train is None else _index(train, corrected)
    if index:
        diagnostics.merge(index._diagnostics)
    scorer = Scorer(index._seen if index else None, Options(corrected, label))
    gold_hash = GoldHash()
    golds = gold_hash.watch(scorer.read_gold(gold, diagnostics))
    result = scorer.total(scorer.score(golds, pred, diagnostics))
    train_hash = index._hash if index else hash_train(None)
    sign = partial(sign_scores, corrected, gold_hash, train_hash)
    return Evaluation(result, sign, diagnostics.findings)


def read(corpus: Source, *, corrected: bool = False, bio: bool = False) -> list[Sentence]:
    """Read the sentences of a file, blind or not. With `bio`, its MWE cells may hold tags."""
    return read_with_origins(
        corpus, Dialect(corrected, bio), lambda each: departures.corrected(each, each.empty_nodes)
    )


def write(template: Source, pred: Prediction, path: str | os.PathLike[str]) -> list[Finding]:
    """Copy the template, usually the blind file, with the prediction in its MWE cells.

    Returns the warnings, such as that a sentence's words are not the template's.
    """
    if not is_file(template) or not isinstance(path, (str, os.PathLike)):
        message = "expected write(template, pred, path), with a file first and a path last"
        raise InputError("<template>", None, "bad-argument", message)
    refuse_input(path, [template, pred])
    blank = Template(template)
    diagnostics = Diagnostics(fatal=["sentence-length"])
    pairs = read_pairs(blank.sentences, pred, Dialect(), diagnostics, for_writing=True)
    mwes = [sentence.mwes for _, sentence in align(pairs, False, diagnostics)]
    write_whole(os.fsdecode(path), [blank.filled(mwes)])
    return diagnostics.findings


def to_tags(sentence: Sentence) -> list[str]:
    """One BIO tag per word, from which `from_tags` gives every MWE back."""
    with refused_as("bad-sentence", "<sentence>"):
        forms, _, mwes = check_sentence(sentence)
    return encode(mwes, len(forms))


def from_tags(tags: Sequence[str]) -> list[Mwe]:
    """The MWEs that a sentence's tags stand for, in the order in which they begin."""
    with refused_as("bad-sentence", "<tags>"):
        try:
            return public_mwes(decode(check_list(tags, "a list with one tag per word"))[0])
        except BadTag as error:
            raise InputError("<tags>", None, "bad-tag", error.with_word) from None


def from_words(
    sentence: Sentence,
    expressions: Iterable[str | Sequence[str]],
    categories: str | Sequence[str | None] | None = None,
) -> list[Mwe]:
    """Find expressions, given as strings or as lists of words, among a sentence's forms and lemmas.

    `categories` is one for all the expressions, or a list with one for each. An expression with a
    word that the sentence lacks is left out.
    """
    with refused_as("bad-sentence", "<sentence>"):
        forms, lemmas, _ = check_sentence(sentence)
    with refused_as("bad-argument", "<expressions>"):
        listed = check_list(expressions, 'a list of expressions, such as ["gave up"]')
        words = list(map(_words_of, listed))
    with refused_as("bad-argument", "<categories>"):
        is_shared = categories is None or isinstance(categories, str)
        expected = "one category, or a list with one per expression"
        names = [categories] * len(words) if is_shared else check_list(categories, expected)
        if len(names) != len(words):
            raise ValueError(f"expected {expected}, but there are {len(names)} for {len(words)}")
        names = list(map(check_category, names))
    places = place_all(forms, lemmas, words)
    return [Mwe(positions, name or None) for positions, name in zip(places, names) if positions]


def _words_of(expression: object) -> list[str]:
    if isinstance(expression, str):
        return expression.split()
    expected = "an expression to be a string or a list of strings"
    words = check_list(expression, expected)
    if not all(isinstance(word, str) for word in words):
        raise TypeError(f"expected {expected}, not {words!r:.60}")
    return words


def _index(train: Any, corrected: bool) -> TrainIndex:
    if not isinstance(train, TrainIndex):
        return TrainIndex(train, corrected=corrected)
    if train._corrected != corrected:
        message = f"build the TrainIndex with corrected={corrected}, as given to evaluate"
        raise InputError("<train>", None, "bad-argument", message)
    return train


def _each_corpus(arguments: Iterable[Any]) -> Iterator[Any]:
    """The corpora, where each argument is one corpus or a list of them."""
    for argument in arguments:
        if is_file(argument) or not isinstance(argument, Iterable):
            yield argument
        elif (items := list(argument)) and not isinstance(items[0], Sentence):
            yield from items
        else:
            yield items
