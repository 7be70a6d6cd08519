"""`evaluate`, what it takes as train data, and what it returns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Union

from ..corpus.builder import Dialect
from ..corpus.public import Mwe, Sentence
from ..corpus.reading import is_file
from ..counts import Counts
from ..diagnostics import Diagnostics, Finding, InputError, counted
from ..files import Source
from ..json_output import document
from ..model import plain_text
from ..reports.json_report import nest, report_fields
from ..reports.text import format_report
from ..scoring.phenomena import DEFAULT_LABEL, is_label
from ..scoring.results import Result
from ..scoring.scorer import Options, Scorer
from ..scoring.training import SeenIndex
from ..signature import GoldHash, hash_train, sign_scores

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

    def __init__(
        self,
        result: Result,
        warnings: list[Finding],
        corrected: bool,
        gold_hash: GoldHash,
        train_hash: str,
    ) -> None:
        scores = nest(result.scores)
        self.mwe: Counts = scores["global"]["mwe"]
        self.token: Counts = scores["global"]["token"]
        self.categories: dict[str, dict[str, Counts]] = scores["categories"]
        self.phenomena: dict[str, dict[str, Counts]] = scores["phenomena"]
        self.warnings = warnings
        self._result = result
        self._corrected = corrected
        self._gold_hash = gold_hash
        self._train_hash = train_hash

    @property
    def signature(self) -> str:
        """One line that names the data and the settings."""
        return sign_scores(self._corrected, self._gold_hash, self._train_hash)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds gold's hash, and not the sentences that wait to be hashed."""
        return {**vars(self), "_gold_hash": str(self._gold_hash)}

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
    seen, train_hash = None, hash_train(None)
    if train is not None:
        index = _index(train, corrected)
        diagnostics.merge(index._diagnostics)
        seen, train_hash = index._seen, index._hash
    scorer = Scorer(seen, Options(corrected, plain_text(label)))
    gold_hash = GoldHash()
    golds = gold_hash.watch(scorer.read_gold(gold, diagnostics))
    result = scorer.total(scorer.score(golds, pred, diagnostics))
    return Evaluation(result, diagnostics.findings, corrected, gold_hash, train_hash)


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
            continue
        items = list(argument)
        is_one_corpus = not items or isinstance(items[0], Sentence)
        if is_one_corpus:
            yield items or argument  # A used-up iterator must not pass for an empty list.
        else:
            yield from items
