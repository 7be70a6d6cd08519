"""The Python API. It never prints or exits: it returns warnings, and raises InputError."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from itertools import tee
from typing import Any, Union

from .corpus import Dialect, Role, is_file, read_sentences
from .corpus.cupt.template import Template
from .corpus.memory import Mwe, ReadSentences, Sentence, public_mwes, read_sentence, read_tags
from .corpus.tags import encode
from .counts import Counts
from .diagnostics import Diagnostics, Finding, InputError
from .files import Source
from .files.writing import refuse_input, write_whole
from .json_output import document
from .reports.json_report import nest, report_fields, signed_result
from .reports.text import format_report
from .scoring import departures
from .scoring.alignment import align
from .scoring.phenomena import DEFAULT_LABEL, is_label
from .scoring.results import Result
from .scoring.scorer import Options, Scorer
from .scoring.training import SeenIndex
from .signature import sign_scores

Corpus = Union[Source, Iterable[Sentence]]
Prediction = Union[Source, Iterable[Union[Sentence, Sequence[str]]]]


class TrainIndex:
    """The MWEs of train data, read once for any number of calls to `evaluate`."""

    def __init__(self, *corpora: Corpus, corrected: bool = False) -> None:
        if not corpora:
            raise InputError("<train>", None, "bad-argument", "give at least one train corpus")
        self._corrected = corrected
        self._diagnostics = Diagnostics()
        self._seen = SeenIndex(corpora, Dialect(corrected), self._diagnostics)


class Evaluation:
    """The scores of one prediction, laid out as in the JSON report. `str` gives the text report."""

    def __init__(self, result: Result, signature: str, warnings: list[Finding]) -> None:
        scores = nest(result.scores)
        self.mwe: Counts = scores["global"]["mwe"]
        self.token: Counts = scores["global"]["token"]
        self.categories: dict[str, dict[str, Counts]] = scores["categories"]
        self.phenomena: dict[str, dict[str, Counts]] = scores["phenomena"]
        self.signature = signature
        self.warnings = warnings
        self._result = result

    def __str__(self) -> str:
        return format_report(self._result)

    def __repr__(self) -> str:
        return f"<Evaluation: MWE-based F={self.mwe.f1:.4f}, token-based F={self.token.f1:.4f}>"

    def to_dict(self) -> dict[str, Any]:
        """The JSON report."""
        return document(report_fields(self._result), self.signature, self.warnings)


def evaluate(
    gold: Corpus,
    pred: Prediction,
    train: Corpus | Iterable[Corpus] | TrainIndex | None = None,
    *,
    corrected: bool = False,
    label: str = DEFAULT_LABEL,
    strict: bool = False,
) -> Evaluation:
    """Score a prediction. Each corpus is a path, an open file, or an iterable of `Sentence`.

    A sentence of `pred` may also be a list of tags, and `train` a list of corpora or a
    `TrainIndex`. The options are the command line's.
    """
    if not (isinstance(label, str) and is_label(label)):
        raise InputError("<label>", None, "bad-argument", f"expected one word, not {label!r}")
    diagnostics = Diagnostics(strict=strict)
    index = None if train is None else _index(train, corrected)
    if index:
        diagnostics.merge(index._diagnostics)
    scorer = Scorer(index._seen if index else None, Options(corrected, label))
    if isinstance(gold, ReadSentences):
        golds, scored = tee(scorer.read_gold(gold, diagnostics))
        result = scorer.total(scorer.score(golds, pred, diagnostics))
        signature = sign_scores(corrected, gold.hash_of(list(scored)), scorer.train)
    else:
        result, signature = signed_result(scorer, gold, pred, diagnostics)
    return Evaluation(result, signature, diagnostics.findings)


def read(corpus: Source, *, corrected: bool = False) -> list[Sentence]:
    """The sentences of a file, blind or not, with words as the scorer counts them."""
    diagnostics = Diagnostics()
    sentences = read_sentences(corpus, Role.GOLD_OR_BLIND, Dialect(corrected), diagnostics)
    if corrected:
        sentences = (departures.corrected(each, each.empty_nodes) for each in sentences)
    objects = ReadSentences.of(sentences, diagnostics)
    for file in {finding.file for finding in diagnostics.findings}:
        diagnostics.withdraw(file, "no-category", "odd-category")  # Scoring finds these again.
    return objects


def to_tags(sentence: Sentence) -> list[str]:
    """One BIO tag per word, from which `from_tags` gives every MWE back."""
    forms, _, mwes, _ = read_sentence(sentence, "<sentence>", None)
    return encode(mwes, len(forms))


def from_tags(tags: Sequence[str]) -> list[Mwe]:
    """The MWEs that a sentence's tags stand for, in the order in which they begin."""
    return public_mwes(read_tags(tags, "<tags>", None)[1])


def write(template: Source, pred: Prediction, path: str | os.PathLike[str]) -> None:
    """Copy the template, usually the blind file, with the prediction in its MWE cells."""
    if not is_file(template) or not isinstance(path, (str, os.PathLike)):
        message = "expected write(template, pred, path), with a file first and a path last"
        raise InputError("<template>", None, "bad-argument", message)
    refuse_input(path, [template, pred])
    blank = Template(template)
    diagnostics = Diagnostics(fatal=["sentence-length"])
    preds = read_sentences(pred, Role.PRED, Dialect(), diagnostics)
    mwes = [sentence.mwes for _, sentence in align(blank.sentences, preds, False, diagnostics)]
    write_whole(os.fsdecode(path), [blank.filled(mwes)])


def _index(train: Any, corrected: bool) -> TrainIndex:
    if isinstance(train, TrainIndex):
        if train._corrected != corrected:
            message = f"build the TrainIndex with corrected={corrected}, as given to evaluate"
            raise InputError("<train>", None, "bad-argument", message)
        return train
    if is_file(train) or not isinstance(train, Iterable):
        return TrainIndex(train, corrected=corrected)
    items = train if isinstance(train, list) else list(train)
    is_one_corpus = not items or isinstance(items[0], Sentence)
    return TrainIndex(*([items] if is_one_corpus else items), corrected=corrected)
