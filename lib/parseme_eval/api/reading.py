"""`read`: a file as `Sentence` objects."""

from __future__ import annotations

import warnings

from ..corpus.builder import Dialect, Role
from ..corpus.public import Sentence, public_mwes
from ..corpus.reading import is_file, read_sentences
from ..diagnostics import Diagnostics, InputError
from ..files import Source
from ..model import MISSING, Stretch
from ..scoring.departures import with_corrected_words


def read(corpus: Source, *, corrected: bool = False, bio: bool = False) -> list[Sentence]:
    """Read the sentences of a file, blind or not. Its warnings go through Python's `warnings`.

    `corrected` fills in missing lemmas and normalises the text. With `bio`, cells may hold tags.
    """
    if not is_file(corpus):
        message = f"expected a path or an open file, not {type(corpus).__name__}"
        raise InputError("<corpus>", None, "bad-argument", message)
    diagnostics = Diagnostics()
    sentences = [
        _as_value(with_corrected_words(words) if corrected else words)
        for words in read_sentences(corpus, Role.ANY, Dialect(corrected, bio), diagnostics)
    ]
    for finding in diagnostics.findings:
        warnings.warn(str(finding), stacklevel=2)
    return sentences


def _as_value(words: Stretch) -> Sentence:
    mwes = public_mwes(words.mwes)
    return Sentence(
        words.forms, mwes, words.lemmas, words.empty_nodes, words.ranges, _is_blind(words)
    )


def _is_blind(words: Stretch) -> bool:
    if MISSING not in "".join(words.cells):
        return False
    return any(words.cells[at].strip() == MISSING for at in words.real_words)
