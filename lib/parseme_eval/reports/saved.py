"""Find the reports in a file as people save it: among banners, warnings, colours and traces."""

from __future__ import annotations

import json
import re

from ..diagnostics import Diagnostics, InputError, quote
from ..files import Source, decode_line, name_of
from ..scoring.results import GLOBAL_BLOCK, SavedReport
from ..signature import parse_signature
from .json_report import parse_report
from .pieces import Piece, is_report_line, read_pieces
from .text_parser import (
    ALREADY_AN_AVERAGE,
    BadLine,
    TextReport,
    is_cut_heading,
    is_heading,
    parse_line,
)

_SCORES = re.compile(rb"(?:-based|-proportion)\W{1,6}(?:P|gold)\W{1,4}[0-9]")
# The end of our own error line: a kind in brackets, or the advice after bad usage.
_END_OF_ERROR = re.compile(rb"(?:\[(?:[a-z]+(?:-[a-z0-9]+)+|underscore)\]|; see --help)$")
# The start of an error about a corpus. A console may have wrapped the line, and so moved its end.
_ERROR_IN_A_CORPUS = re.compile(
    rb"\.(?:cupt|parsemetsv)(?:\.(?:gz|bz2|xz|zip|zst))?(?::\d+)?: ?ERROR:"
)
_ORGANISERS_ERROR = re.compile(
    rb":\d+: ERROR: Prediction file is (?:larger|smaller)"
    rb"|===> ERROR when reading "
    rb"|: file is not in the required format"
    rb"|\b(?:parseme_)?evaluate(?:\.py)?: error: "
    rb'|File "(?:[^"]*[/\\])?(?:parseme_)?evaluate\.py", line \d'  # A line of a traceback.
)
_JSON_MARK = re.compile(rb'"format"\s*:\s*[0-9]')


def read_reports(source: Source) -> list[SavedReport]:
    """Every text or JSON report in the file. An empty file gives one report without a result."""
    file = name_of(source)
    finder = _ReportFinder(file)
    first = last = None
    for piece in read_pieces(source):
        first = first or piece
        last = piece
        try:
            finder.feed(piece)
        except BadLine as error:
            raise InputError(file, piece.line, error.kind, str(error)) from None
    if first is None or last is None:
        return [SavedReport(file, None, None)]
    ending = last.text.decode(errors="replace")
    if is_cut_heading(ending):
        message = f"the heading {quote(ending)} is cut short; score again"
        raise InputError(file, last.line, "bad-report", message)
    if not finder.reports:
        message = f'there is text but no "## {GLOBAL_BLOCK}" line; give what the scorer printed'
        raise InputError(file, first.line, "not-a-report", message)
    return finder.finish()


class _ReportFinder:
    """Gathers the reports of one file, a piece at a time."""

    def __init__(self, file: str) -> None:
        self.reports: list[TextReport | SavedReport] = []
        self._file = file
        self._text_report: TextReport | None = None  # The one that is being read.
        self._line_before = b""

    def feed(self, piece: Piece) -> None:
        if piece.text.startswith(b"{") and _JSON_MARK.search(piece.text):
            self.reports.append(_read_json(piece, self._file))
            self._text_report = None
        elif piece.text.startswith(b"## "):
            self._feed_heading(piece)
        elif is_report_line(piece.text):
            self._feed_scores(piece)
        elif _SCORES.search(piece.text):
            message = (
                'this looks like scores, but the line does not start with "* "; give the report '
                "as the scorer printed it"
            )
            raise BadLine("unread-scores", message)
        elif _is_error_of_a_scorer(piece.text, self._line_before):
            message = (
                "the scorer failed here, so a language would drop out of the mean; score it again, "
                "or remove the lines of this error"
            )
            raise BadLine("failed-run", message)
        self._line_before = piece.text

    def finish(self) -> list[SavedReport]:
        return [
            self._saved(each) if isinstance(each, TextReport) else each for each in self.reports
        ]

    def _feed_heading(self, piece: Piece) -> None:
        block = piece.text.removeprefix(b"## ").decode(errors="replace")
        if block == GLOBAL_BLOCK:
            self._text_report = TextReport(piece.line)
            self.reports.append(self._text_report)
        elif self._text_report and is_heading(block):
            self._text_report.add_heading(block)
        elif self._text_report and "(partition of" in block:
            raise BadLine("bad-report", f"the heading {quote(block)} is damaged; score again")

    def _feed_scores(self, piece: Piece) -> None:
        text = decode_line(piece.text, self._file, piece.line, Diagnostics())
        if self._text_report is None:
            parse_line(text)  # If it is damaged, or an average, that is the better message.
            raise BadLine("not-a-report", f'no "## {GLOBAL_BLOCK}" line comes before this score')
        self._text_report.add_line(text)

    def _saved(self, report: TextReport) -> SavedReport:
        result = report.result if report.result.lines else None
        return SavedReport(self._file, report.first_line, result)


def _is_error_of_a_scorer(line: bytes, line_before: bytes) -> bool:
    if _ERROR_IN_A_CORPUS.search(line_before + line):  # It may be wrapped before "ERROR".
        return True
    if b": ERROR: " in line and _END_OF_ERROR.search(line):
        return True
    return bool(_ORGANISERS_ERROR.search(line))


def _read_json(piece: Piece, file: str) -> SavedReport:
    line = piece.line
    try:
        document = json.loads(piece.text.decode())
        if "rules" in document:
            raise BadLine("average-as-report", ALREADY_AN_AVERAGE)
        if "macro" in document:
            message = (
                "this is the JSON of a whole submission, and already holds its averages; read them "
                'under "macro"'
            )
            raise BadLine("bad-report", message)
        settings = parse_signature(str(document.get("signature")))
        return SavedReport(file, line, parse_report(document), settings)
    except json.JSONDecodeError as error:
        line_in_object = min(error.lineno, piece.text.count(b"\n"))
        line += line_in_object - 1
        reason = error.msg
    except (ValueError, RecursionError) as error:
        reason = str(error)
    message = f"this is not a complete JSON report of the scorer: {reason}; score again"
    raise InputError(file, line, "bad-report", message)
