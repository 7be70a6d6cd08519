"""Cut a stream into blocks of whole sentences, in bounded memory."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .columns import HEADER_PATTERN

LONGEST_SENTENCE = 16 << 20

# A line break, and then a blank line or a header, which may follow a byte order mark.
_SENTENCE_END = rb"\n(?:[ \t\r]*\n|(?=(?:\xef\xbb\xbf)?%b))" % HEADER_PATTERN.encode()


class SentenceTooLong(Exception):
    """The sentence after the last block is over the limit."""


def sentence_blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    pending = bytearray()
    next_search = 0
    for chunk in chunks:
        pending += chunk
        if len(pending) < next_search:
            continue
        if len(pending) > LONGEST_SENTENCE:
            first_end = re.search(_SENTENCE_END, pending)
            if not first_end or first_end.start() >= LONGEST_SENTENCE:
                raise SentenceTooLong
        if end := _end_of_last_sentence(pending):
            yield bytes(memoryview(pending)[:end])
            pending = pending[end:]
        # Doubling keeps the time linear in a long sentence.
        next_search = min(2 * len(pending), LONGEST_SENTENCE + 1)
    if pending:
        yield bytes(pending)


def _end_of_last_sentence(text: bytearray) -> int:
    blank_line = text.rfind(b"\n\n")
    if blank_line >= 0:
        return blank_line + 2
    return max((match.end() for match in re.finditer(_SENTENCE_END, text)), default=0)
