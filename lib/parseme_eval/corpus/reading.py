"""The one place where a corpus of any kind becomes sentences."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Optional, Union, cast

from ..diagnostics import Diagnostics, InputError
from ..files import Packed, Source, name_of
from ..model import CheckedSentence, Stretch
from .builder import Dialect, Role, SentenceBuilder
from .cupt.plain import Watcher
from .cupt.reader import read_cupt

Corpus = Union[Source, Iterable[object]]
Pairs = Iterator[tuple[Optional[CheckedSentence], Optional[CheckedSentence]]]

# `objects` is imported where it is needed, since the commands never need it.


def read_sentences(
    corpus: Corpus,
    role: Role,
    dialect: Dialect,
    diagnostics: Diagnostics,
    watcher: Watcher | None = None,
) -> Iterator[CheckedSentence]:
    builder = _builder(corpus, f"<{role.value}>", role, dialect, diagnostics)
    sentences = _read_with(builder, corpus, watcher=watcher)
    return cast("Iterator[CheckedSentence]", sentences)


def read_stretches(
    corpus: Corpus, dialect: Dialect, diagnostics: Diagnostics, number: int = 1
) -> Iterator[Stretch]:
    """Read train data. Every line is checked, but words outside the MWEs may be left out."""
    name = "<train>" if number == 1 else f"<train {number}>"
    builder = _builder(corpus, name, Role.TRAIN, dialect, diagnostics)
    return _read_with(builder, corpus, whole=False)


def read_pairs(
    golds: Iterable[CheckedSentence],
    pred: Corpus,
    dialect: Dialect,
    diagnostics: Diagnostics,
) -> Pairs:
    """Read a prediction beside its gold sentences. The side that ends first is padded with None."""
    if is_file(pred):
        return zip_longest(golds, read_sentences(pred, Role.PRED, dialect, diagnostics))
    from .objects import pair_objects

    builder = _builder(pred, "<pred>", Role.PRED, dialect, diagnostics)
    return cast(Pairs, pair_objects(golds, cast("Iterable[object]", pred), builder))


def _read_with(
    builder: SentenceBuilder, corpus: Corpus, whole: bool = True, watcher: Watcher | None = None
) -> Iterator[Stretch]:
    if is_file(corpus):
        return read_cupt(cast(Source, corpus), builder, whole, watcher)
    from .objects import read_objects

    return read_objects(cast("Iterable[object]", corpus), builder)


def is_file(corpus: object) -> bool:
    return isinstance(corpus, (str, os.PathLike, Packed)) or hasattr(corpus, "read")


def _builder(
    corpus: Corpus, anonymous: str, role: Role, dialect: Dialect, diagnostics: Diagnostics
) -> SentenceBuilder:
    name = name_of(corpus, anonymous)
    if not (is_file(corpus) or isinstance(corpus, Iterable)):
        message = f"expected a path, an open file or sentences, not {type(corpus).__name__}"
        raise InputError(name, None, "bad-argument", message)
    is_open_file = is_file(corpus) and not isinstance(corpus, (str, os.PathLike, Packed))
    is_stream = is_open_file or isinstance(corpus, Iterator)  # Reading uses it up.
    return SentenceBuilder(name, role, dialect, diagnostics, is_stream)
