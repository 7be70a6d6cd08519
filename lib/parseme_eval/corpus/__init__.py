"""The one place where a corpus of any kind becomes sentences."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Union, cast

from ..diagnostics import Diagnostics, InputError
from ..files import Source, name_of
from ..model import Sentence, Stretch
from .builder import Role, SentenceBuilder
from .cupt.reader import read_cupt

__all__ = ["Corpus", "Role", "is_file", "read_sentences", "read_stretches"]

Corpus = Union[Source, Iterable[object]]


def read_sentences(
    corpus: Corpus, role: Role, diagnostics: Diagnostics, corrected: bool = False
) -> Iterator[Sentence]:
    return cast("Iterator[Sentence]", _read(corpus, role, diagnostics, corrected, whole=True))


def read_stretches(corpus: Corpus, diagnostics: Diagnostics, corrected: bool) -> Iterator[Stretch]:
    """Train data, faster: every line is checked, but words outside the MWEs may be left out."""
    return _read(corpus, Role.TRAIN, diagnostics, corrected, whole=False)


def is_file(corpus: object) -> bool:
    return isinstance(corpus, (str, os.PathLike)) or hasattr(corpus, "read")


def _read(
    corpus: Corpus, role: Role, diagnostics: Diagnostics, corrected: bool, whole: bool
) -> Iterator[Stretch]:
    if is_file(corpus):
        source = cast(Source, corpus)
        builder = SentenceBuilder(name_of(source), role, corrected, diagnostics)
        return read_cupt(source, builder, whole)
    name = f"<{role.name.lower()}>"
    if not isinstance(corpus, Iterable):
        message = f"expected a path, an open file or sentences, not {type(corpus).__name__}"
        raise InputError(name, None, "bad-argument", message)
    from .memory import read_objects  # No command needs it.

    return read_objects(corpus, SentenceBuilder(name, role, corrected, diagnostics))
