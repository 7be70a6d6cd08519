"""The Python API. It never prints or exits: it returns warnings, and raises InputError."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Union, cast

from . import model
from .counts import Counts
from .cupt import Role, read_sentences
from .diagnostics import Diagnostics, Finding, InputError
from .files import Source
from .memory import Sentence, build_sentences
from .phenomena import DEFAULT_LABEL, is_label
from .reports.document import document
from .reports.json_report import nest, report_fields
from .reports.text import format_report
from .results import Result
from .scoring import Options, Scorer
from .signature import Signature
from .training import SeenIndex

Corpus = Union[Source, Iterable[Sentence]]


class TrainIndex:
    """The MWEs of train data, read once for any number of calls to `evaluate`."""

    def __init__(self, *corpora: Corpus, corrected: bool = False) -> None:
        if not corpora:
            raise InputError("<train>", None, "bad-argument", "give at least one train corpus")
        self._corrected = corrected
        self._diagnostics = Diagnostics()
        sentences = (_read(corpus, Role.TRAIN, self._diagnostics, corrected) for corpus in corpora)
        self._seen = SeenIndex(chain.from_iterable(sentences), corrected, self._diagnostics)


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
    pred: Corpus,
    train: Corpus | Iterable[Corpus] | TrainIndex | None = None,
    *,
    corrected: bool = False,
    label: str = DEFAULT_LABEL,
    strict: bool = False,
) -> Evaluation:
    """Score a prediction. Each corpus is a path, an open file, or an iterable of `Sentence`.

    `train` may also be a list of corpora or a `TrainIndex`. The options are the command line's.
    """
    if not (isinstance(label, str) and is_label(label)):
        raise InputError("<label>", None, "bad-argument", f"expected one word, not {label!r}")
    diagnostics = Diagnostics(strict=strict)
    index = None if train is None else _index(train, corrected)
    if index:
        diagnostics.merge(index._diagnostics)
    scorer = Scorer(index._seen if index else None, Options(corrected, label))
    signature = Signature(scorer)
    golds = scorer.check_gold(_read(gold, Role.GOLD, diagnostics, corrected), diagnostics)
    preds = _read(pred, Role.PRED, diagnostics, corrected)
    result = scorer.total(scorer.score(signature.watch(golds), preds, diagnostics))
    return Evaluation(result, str(signature), diagnostics.findings)


def _index(train: Any, corrected: bool) -> TrainIndex:
    if isinstance(train, TrainIndex):
        if train._corrected != corrected:
            message = f"build the TrainIndex with corrected={corrected}, as given to evaluate"
            raise InputError("<train>", None, "bad-argument", message)
        return train
    if _is_file(train) or not isinstance(train, Iterable):
        return TrainIndex(train, corrected=corrected)
    items = list(train)
    is_one_corpus = not items or isinstance(items[0], Sentence)
    return TrainIndex(*([items] if is_one_corpus else items), corrected=corrected)


def _read(
    corpus: Corpus, role: Role, diagnostics: Diagnostics, corrected: bool
) -> Iterator[model.Sentence]:
    if _is_file(corpus):
        return read_sentences(cast(Source, corpus), role, diagnostics, corrected)
    if isinstance(corpus, Iterable):
        return build_sentences(corpus, role, diagnostics, corrected)
    message = f"expected a path, an open file or sentences, not {type(corpus).__name__}"
    raise InputError(f"<{role.name.lower()}>", None, "bad-argument", message)


def _is_file(corpus: object) -> bool:
    return isinstance(corpus, (str, os.PathLike)) or hasattr(corpus, "read")
