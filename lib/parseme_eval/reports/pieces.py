"""Cut a file of saved reports into lines and JSON objects, as the scorer printed them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..files import Source, read_lines

LONGEST_JSON = 16 << 20

_TRACE = b"DEBUG:"
_COLOUR_OR_BYTE_ORDER_MARK = re.compile(rb"\x1b\[[0-9;]*[mK]|^(?:\xef\xbb\xbf)+")
_REPORT_LINE = re.compile(rb"## |\*$|\* (?!.*\*$)")  # `* * *` is a banner.
# What a Markdown editor makes of a heading, of the `*` before scores, and of punctuation.
_EDITED_HEADING = re.compile(rb"\\#\\?# ")
_EDITED_STAR = re.compile(rb"(?:[-+]|\\\*|\xe2\x80\xa2)\s+(?=.*-(?:based|proportion):)")
_ESCAPED_PUNCTUATION = rb"\\([!-/:-@\[-`]|$)"
_JSON_STRING = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"?')


class Piece(NamedTuple):
    """A line that is not blank, or all the lines of a JSON object."""

    line: int
    text: bytes


def is_report_line(text: bytes) -> bool:
    return _REPORT_LINE.match(text) is not None


def read_pieces(source: Source) -> Iterator[Piece]:
    json_text = bytearray()  # The object that is still open, if there is one.
    json_start = open_braces = 0
    for number, raw in read_lines(source):
        line = _TRACE if raw.startswith(_TRACE) else _as_printed(raw)  # A trace can be huge.
        if json_text and (is_report_line(line) or len(json_text) > LONGEST_JSON):
            yield Piece(json_start, bytes(json_text))  # The brace never closed.
            json_text.clear()
        if not json_text:
            if not line.startswith(b"{"):
                if line:
                    yield Piece(number, line)
                continue
            json_start, open_braces = number, 0
        json_text += line + b"\n"
        outside_strings = _JSON_STRING.sub(b"", line)
        open_braces += outside_strings.count(b"{") - outside_strings.count(b"}")
        if open_braces <= 0:
            yield Piece(json_start, bytes(json_text))
            json_text.clear()
    if json_text:
        yield Piece(json_start, bytes(json_text))


def _as_printed(line: bytes) -> bytes:
    """The line without colours, and without what a Markdown editor does to it."""
    line = _COLOUR_OR_BYTE_ORDER_MARK.sub(b"", line).strip()
    for pattern, start in ((_EDITED_HEADING, b"## "), (_EDITED_STAR, b"* ")):
        if edited := pattern.match(line):
            return start + re.sub(_ESCAPED_PUNCTUATION, rb"\1", line[edited.end() :])
    return line
