"""Stream the sentences of a file, by the fast scan where it applies and line by line elsewhere."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import starmap

from ...diagnostics import InputError
from ...files import Source, read_chunks
from ...model import Stretch
from ..builder import SentenceBuilder
from .blocks import LONGEST_SENTENCE, SentenceTooLong, sentence_blocks
from .columns import EDITION_1_0
from .plain import LineReader, Watcher
from .scan import Irregular, Words, can_scan, scan

SMALLEST_HALF = 1 << 11


def read_cupt(
    source: Source, builder: SentenceBuilder, whole: bool, watcher: Watcher | None
) -> Iterator[Stretch]:
    """Read a file's sentences. Unless they must be `whole`, words outside MWEs may be left out."""
    file = builder.file
    columns = EDITION_1_0 if ".parsemetsv" in os.path.basename(file) else None
    plain = LineReader(builder, columns, watcher)
    line = 1

    def try_scan(block: bytes) -> tuple[list[Words], int] | None:
        # Rows with `*` are what tells a train file from a blind one, so the first must be seen.
        only_coded = not whole and builder.is_annotated
        if plain.columns and can_scan(plain.columns) and not watcher:
            with suppress(Irregular):
                return scan(block, line, plain.columns.width, only_coded)
        return None

    def read_block(block: bytes) -> Iterator[Stretch]:
        nonlocal line
        if block.isspace():
            line += block.count(b"\n")
        elif scanned := try_scan(block):
            sentences, line_count = scanned
            yield from starmap(builder.build, sentences)
            line += line_count
        elif (cut := block.rfind(b"\n\n", 0, len(block) // 2) + 2) > SMALLEST_HALF:
            # Often just one line is irregular, such as a header: close in on it.
            yield from read_block(block[:cut])
            yield from read_block(block[cut:])
        else:
            yield from plain.read(block, line)
            line += block.count(b"\n")

    try:
        for block in sentence_blocks(read_chunks(source, file, (watcher or Watcher()).saved_as)):
            yield from read_block(block)
    except SentenceTooLong:
        message = (
            f"the sentence that starts here is over the limit of {LONGEST_SENTENCE >> 20} MiB; "
            "give each word a line, and end each sentence with a blank line"
        )
        raise InputError(file, line, "sentence-too-long", message) from None
    builder.finish()
