"""The one place where a corpus of any kind becomes sentences."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Union, cast

from ..diagnostics import Diagnostics, InputError
from ..files import Packed, Source, name_of
from ..model import CheckedSentence, Stretch
from .annotation import Dialect
from .builder import Role, SentenceBuilder
from .cupt.plain import Watcher
from .cupt.reader import read_cupt

__all__ = ["Corpus", "Dialect", "Role", "is_file", "read_sentences", "read_stretches"]

Corpus = Union[Source, Iterable[object]]


def read_sentences(
    corpus: Corpus,
    role: Role,
    dialect: Dialect,
    diagnostics: Diagnostics,
    watcher: Watcher | None = None,
) -> Iterator[CheckedSentence]:
    builder = SentenceBuilder(name_of(corpus, f"<{role.value}>"), role, dialect, diagnostics)
    return cast("Iterator[CheckedSentence]", _read(corpus, builder, True, watcher))


def read_stretches(
    corpus: Corpus, dialect: Dialect, diagnostics: Diagnostics, number: int = 1
) -> Iterator[Stretch]:
    """Train data, faster: every line is checked, but words outside the MWEs may be left out."""
    name = name_of(corpus, "<train>" if number == 1 else f"<train {number}>")
    return _read(corpus, SentenceBuilder(name, Role.TRAIN, dialect, diagnostics), False, None)


def is_file(corpus: object) -> bool:
    return isinstance(corpus, (str, os.PathLike, Packed)) or hasattr(corpus, "read")


def _read(
    corpus: Corpus, builder: SentenceBuilder, whole: bool, watcher: Watcher | None
) -> Iterator[Stretch]:
    if is_file(corpus):
        return read_cupt(cast(Source, corpus), builder, whole, watcher)
    if not isinstance(corpus, Iterable):
        message = f"expected a path, an open file or sentences, not {type(corpus).__name__}"
        raise InputError(builder.file, None, "bad-argument", message)
    from .memory import read_objects  # No command needs it.

    return read_objects(corpus, builder)
