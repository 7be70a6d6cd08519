"""Find the reports in a file as people save it: among banners, warnings, colours and traces."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from ..diagnostics import Diagnostics, InputError, quote
from ..files import Source, decode_line, name_of, read_lines
from ..scoring.results import GLOBAL_BLOCK, SavedReport
from ..signature import parse_signature
from .json_report import parse_report
from .text_parser import (
    ALREADY_AN_AVERAGE,
    BadLine,
    TextReport,
    is_cut_heading,
    is_heading,
    parse_line,
)

LONGEST_JSON = 16 << 20

_DECORATION = re.compile(rb"\x1b\[[0-9;]*[mK]|^(?:\xef\xbb\xbf)+")
_REPORT_LINE = re.compile(rb"## |\*$|\* (?!.*\*$)")  # `* * *` is a banner.
_SCORES = re.compile(rb"(?:-based|-proportion)\W{1,6}(?:P|gold)\W{1,4}[0-9]")
# What a Markdown editor makes of the start of a heading or a line of scores.
_EDITED = re.compile(rb"(\\#\\?#) |(?:[-+]|\\\*|\xe2\x80\xa2)\s+(?=.*-(?:based|proportion):)")
_JSON_STRING = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"?')
_JSON_MARK = re.compile(rb'"format"\s*:\s*[0-9]')


def read_reports(source: Source, diagnostics: Diagnostics) -> list[SavedReport]:
    """Every text or JSON report in the file. An empty file gives one report without a result."""
    file = name_of(source)
    found: list[TextReport | SavedReport] = []
    unread: dict[int, int] = {}  # After how many reports, and where, scores were passed over.
    first_text = None
    last_number, last_item = 0, b""
    for last_number, last_item in _items(source):
        first_text = first_text or last_number
        try:
            if last_item.startswith(b"{") and _JSON_MARK.search(last_item):
                found.append(_read_json(last_item, file, last_number))
            elif _REPORT_LINE.match(last_item):
                _feed(found, last_item, file, last_number, diagnostics)
            elif _SCORES.search(last_item):
                unread[len(found)] = unread.get(len(found), last_number)
        except BadLine as error:
            raise InputError(file, last_number, error.kind, str(error)) from None
    if first_text is None:
        return [SavedReport(file, None, None)]
    ending = last_item.decode(errors="replace")
    if is_cut_heading(ending) and not is_heading(ending[3:]):
        message = f"the heading {quote(ending)} is cut short; score again"
        raise InputError(file, last_number, "bad-report", message)
    if not found:
        message = f'there is text but no "## {GLOBAL_BLOCK}" line; give what the scorer printed'
        raise InputError(file, first_text, "not-a-report", message)
    for count, line in unread.items():
        _report_unread(found[count - 1] if count else None, file, line, diagnostics)
    return [
        _finish(each, file, diagnostics) if isinstance(each, TextReport) else each for each in found
    ]


def _report_unread(
    report: TextReport | SavedReport | None, file: str, line: int, diagnostics: Diagnostics
) -> None:
    subject = 'this looks like scores, but the line does not start with "* "'
    if isinstance(report, TextReport) and not report.result.lines:
        raise InputError(file, line, "bad-report", f"{subject}; give what the scorer printed")
    message = f"{subject}, so it is left out; give the report as the scorer printed it"
    diagnostics.warn(file, line, "unread-scores", message)


def _as_printed(line: bytes) -> bytes:
    """The line without colours, and without what a Markdown editor does to it."""
    line = _DECORATION.sub(b"", line).strip()
    if edited := _EDITED.match(line):
        rest = re.sub(rb"\\([!-/:-@\[-`]|$)", rb"\1", line[edited.end() :])
        return (b"## " if edited[1] else b"* ") + rest
    return line


def _items(source: Source) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with those of a JSON object joined into one."""
    held, start, depth = bytearray(), 0, 0
    for number, line in read_lines(source):
        line = b"DEBUG:" if line.startswith(b"DEBUG:") else _as_printed(line)
        if held and (_REPORT_LINE.match(line) or len(held) > LONGEST_JSON):
            yield start, bytes(held)  # The brace never closed.
            held.clear()
        if held or line.startswith(b"{"):
            if not held:
                start, depth = number, 0
            held += line + b"\n"
            outside_strings = _JSON_STRING.sub(b"", line)
            depth += outside_strings.count(b"{") - outside_strings.count(b"}")
            if depth <= 0:
                yield start, bytes(held)
                held.clear()
        elif line:
            yield number, line
    if held:
        yield start, bytes(held)


def _feed(
    found: list[TextReport | SavedReport],
    line: bytes,
    file: str,
    number: int,
    diagnostics: Diagnostics,
) -> None:
    report = found[-1] if found and isinstance(found[-1], TextReport) else None
    if line.startswith(b"## "):
        block = line[3:].decode(errors="replace")
        if block == GLOBAL_BLOCK:
            found.append(TextReport(number))
        elif report and is_heading(block):
            report.add_heading(block)
            report.last_line = number
        elif report and "(partition of" in block:
            raise BadLine("bad-report", f"the heading {quote(block)} is damaged; score again")
        return
    text = decode_line(line, file, number, diagnostics)
    if report is None:
        parse_line(text)
        raise BadLine("not-a-report", f'no "## {GLOBAL_BLOCK}" line comes before this score')
    report.add_line(text)
    report.last_line = number


def _finish(report: TextReport, file: str, diagnostics: Diagnostics) -> SavedReport:
    if report.stops_early:
        message = (
            "the report stops here, before the end of its token-count block, and is left out of "
            "the lines that it lacks; was the run cut short?"
        )
        diagnostics.warn(file, report.last_line, "cut-report", message)
    return SavedReport(file, report.first_line, report.result if report.result.lines else None)


def _read_json(text: bytes, file: str, number: int) -> SavedReport:
    try:
        document = json.loads(text.decode())
        if "rules" in document:
            raise BadLine("average-as-report", ALREADY_AN_AVERAGE)
        settings = parse_signature(str(document.get("signature")))
        return SavedReport(file, number, parse_report(document), settings)
    except json.JSONDecodeError as error:
        number, reason = number + min(error.lineno, text.count(b"\n")) - 1, error.msg
    except (ValueError, RecursionError) as error:
        reason = str(error)
    message = f"this is not a complete JSON report of the scorer: {reason}; score again"
    raise InputError(file, number, "bad-report", message)
