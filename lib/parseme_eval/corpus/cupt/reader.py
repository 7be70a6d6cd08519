"""Stream the sentences of a file, by the fast scan where it applies and line by line elsewhere."""

from __future__ import annotations

import os
from collections.abc import Iterator

from ...diagnostics import InputError
from ...files import Source, read_chunks
from ...model import Stretch
from ..builder import SentenceBuilder
from .blocks import LONGEST_SENTENCE, SentenceTooLong, sentence_blocks
from .columns import EDITION_1_0
from .plain import LineReader, Watcher
from .scan import Irregular, Scan, can_scan, scan

SMALLEST_HALF = 1 << 11


def read_cupt(
    source: Source, builder: SentenceBuilder, whole: bool, watcher: Watcher | None
) -> Iterator[Stretch]:
    """Read a file's sentences. Unless they must be `whole`, words outside MWEs may be left out."""
    reader = _BlockReader(builder, whole, watcher)
    chunks = read_chunks(source, builder.file, watcher.saved_as if watcher else None)
    try:
        for block in sentence_blocks(chunks):
            yield from reader.read(block)
    except SentenceTooLong:
        message = (
            f"the sentence that starts here is over the limit of {LONGEST_SENTENCE >> 20} MiB; "
            "give each word a line, and end each sentence with a blank line"
        )
        raise InputError(builder.file, reader.line, "sentence-too-long", message) from None
    builder.finish()


class _BlockReader:
    """Reads one block after another. `line` is the number of the next block's first line."""

    def __init__(self, builder: SentenceBuilder, whole: bool, watcher: Watcher | None) -> None:
        is_edition_1_0 = ".parsemetsv" in os.path.basename(builder.file)
        self.line = 1
        self._builder = builder
        self._whole = whole
        self._is_watched = watcher is not None
        self._plain = LineReader(builder, EDITION_1_0 if is_edition_1_0 else None, watcher)

    def read(self, block: bytes) -> Iterator[Stretch]:
        if block.isspace():
            self.line += block.count(b"\n")
            return
        if scanned := self._scan(block):
            for words in scanned.sentences:
                yield self._builder.build(*words)
            self.line += scanned.line_count
            return
        # Often just one line is irregular, such as a header. Halving the block closes in on it.
        cut = block.rfind(b"\n\n", 0, len(block) // 2) + len(b"\n\n")
        if cut > SMALLEST_HALF:
            yield from self.read(block[:cut])
            yield from self.read(block[cut:])
        else:
            yield from self._plain.read(block, self.line)
            self.line += block.count(b"\n")

    def _scan(self, block: bytes) -> Scan | None:
        columns = self._plain.columns
        if self._is_watched or columns is None or not can_scan(columns):
            return None
        # Rows with `*` are what tells a train file from a blind one, so the first must be seen.
        only_coded = not self._whole and self._builder.is_annotated
        try:
            return scan(block, self.line, columns.width, only_coded, self._builder.keeps_ranges)
        except Irregular:
            return None
