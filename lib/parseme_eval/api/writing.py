"""`write`: a prediction as a file that can be submitted."""

from __future__ import annotations

import os

from ..corpus.builder import Dialect
from ..corpus.reading import is_file, read_pairs
from ..corpus.template import Template
from ..diagnostics import Diagnostics, Finding, InputError
from ..files import Source, name_of
from ..files.writing import refuse_input, write_whole
from ..scoring.alignment import align
from .evaluation import Prediction


def write(template: Source, pred: Prediction, path: str | os.PathLike[str]) -> list[Finding]:
    """Copy the template, usually the blind file, with the prediction in its MWE cells.

    Returns the warnings, such as that a sentence's words are not the template's.
    """
    if not is_file(template) or not isinstance(path, (str, os.PathLike)):
        message = "expected write(template, pred, path), with a file first and a path last"
        raise InputError("<template>", None, "bad-argument", message)
    refuse_input(path, [template, pred])
    blank = Template(template)
    diagnostics = Diagnostics()
    # The template's MWEs are overwritten, so they must not count towards the limit on MWEs.
    words = [each._replace(mwes=()) for each in blank.sentences]
    pairs = read_pairs(words, pred, Dialect(), diagnostics)
    mwes = [predicted.mwes for _, predicted in align(pairs, diagnostics, checks_lemmas=False)]
    write_whole(name_of(path), [blank.filled(mwes)])
    return diagnostics.findings
