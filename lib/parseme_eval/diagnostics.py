"""Warnings and errors that know their file and line."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import category, normalize

from .model import Stretch, plain_text

WARNING = "WARNING"
ERROR = "ERROR"
SHOWN_PER_FILE_AND_KIND = 10
LONGEST_QUOTE = 60
# A job that is killed leaves whole buffers, so its file mostly ends inside a line.
IF_CUT_SHORT = "if the file ends here, check that it was written in full"
# A file has these by the hundred, and one remedy serves for all.
SHOWN_ONCE = (
    "missing-lemma",
    "other-lemma",
    "other-form",
    "other-empty-nodes",
    "empty-lemma",
    "not-nfc",
    "empty-node",
    "late-category",
    "category-spelling",
    "not-an-mwe",
    "lost-blank-line",
    "hash-row",
    "code-on-range",
    "blind-file",
)

CONTROLS = r"[\x00-\x1f\x7f-\x9f]"
# Line and paragraph separators, and what overrides the direction of text, can forge a line too.
MISLEADING = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"

# A file, a kind and a severity. Each has its own cap, so that warnings cannot hide an error.
Topic = tuple[str, str, str]


class Finding(NamedTuple):
    """One message. Its kind is a stable name, under which the docs list it."""

    file: str
    line: int | None
    kind: str
    message: str
    severity: str = WARNING

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return escape_controls(f"{place}: {self.severity}: {self.message} [{self.kind}]")


class InputError(Exception):
    """Input that cannot be scored."""

    def __init__(self, file: str, line: int | None, kind: str, message: str) -> None:
        super().__init__(file, line, kind, message)
        self.file = file
        self.line = line
        self.kind = kind
        self.message = message

    def __str__(self) -> str:
        return str(as_finding(self))


class AccessError(InputError):
    """A file that cannot be opened, read or written."""


class SetupError(InputError):
    """A file that may be sound, but that this Python cannot read. No system counts 0 for it."""


class UsageError(Exception):
    """A command that cannot be carried out as it was typed."""


def as_finding(error: InputError) -> Finding:
    return Finding(error.file, error.line, error.kind, error.message, ERROR)


class Diagnostics:
    """Collects findings. An error is raised, unless we `keep_going` to list them all.

    If we are `strict`, every warning is an error.
    """

    def __init__(self, *, strict: bool = False, keep_going: bool = False) -> None:
        self.strict = strict
        self._keep_going = keep_going
        self._shown: dict[Topic, list[Finding]] = {}
        self._counts: Counter[Topic] = Counter()
        # The counts of every pass over a file, our own among them.
        self._readings = [self._counts]

    def for_reading(self) -> Diagnostics:
        """Diagnostics for one pass over a file. A file that is read twice is counted only once."""
        reading = Diagnostics(strict=self.strict, keep_going=self._keep_going)
        reading._shown = self._shown
        reading._readings = self._readings
        self._readings.append(reading._counts)
        return reading

    def warn(self, file: str, line: int | None, kind: str, message: str) -> None:
        self.record(Finding(file, line, kind, message))

    def error(self, file: str, line: int | None, kind: str, message: str) -> None:
        self.record(Finding(file, line, kind, message, ERROR))

    def forgive(self, error: InputError, effect: str) -> None:
        """Turn an error into a warning that says what effect it has, unless we are strict."""
        if self.strict or isinstance(error, SetupError):
            raise error
        self.warn(error.file, error.line, error.kind, f"{error.message}; {effect}")

    def at_word(
        self, words: Stretch, position: int, kind: str, message: str, severity: str = WARNING
    ) -> None:
        """Record a finding at a word. Its line is looked up only if the message will be shown."""
        if self._counts[words.file, kind, severity] >= _most_shown(kind):
            self._counts[words.file, kind, severity] += 1
        else:
            self.record(Finding(words.file, words.line_of(position), kind, message, severity))

    def record(self, finding: Finding) -> None:
        topic = finding.file, finding.kind, finding.severity
        self._show(topic, finding)
        self._counts[topic] += 1

    def merge(self, other: Diagnostics) -> None:
        for topic, findings in other._shown.items():
            for finding in findings:
                self._show(topic, finding)
        self._readings += [counts.copy() for counts in other._readings]

    def withdraw(self, file: str, *kinds: str) -> None:
        """Drop warnings whose common cause has been found."""
        for kind in kinds:
            self._shown.pop((file, kind, WARNING), None)
            for counts in self._readings:
                del counts[file, kind, WARNING]

    @property
    def findings(self) -> list[Finding]:
        """The messages to show: for each topic, the first few and then their total."""
        totals: Counter[Topic] = Counter()
        for counts in self._readings:
            for topic, count in counts.items():
                totals[topic] = max(totals[topic], count)
        findings = []
        for topic, shown in self._shown.items():
            findings += _with_total(shown, totals[topic])
        return findings

    def _show(self, topic: Topic, finding: Finding) -> None:
        if self.strict:
            finding = finding._replace(severity=ERROR)
        if finding.severity == ERROR and not self._keep_going:
            raise InputError(finding.file, finding.line, finding.kind, finding.message)
        shown = self._shown.setdefault(topic, [])
        if len(shown) < _most_shown(finding.kind) and finding not in shown:
            shown.append(finding)


def _most_shown(kind: str) -> int:
    return 1 if kind in SHOWN_ONCE else SHOWN_PER_FILE_AND_KIND


def _with_total(shown: list[Finding], total: int) -> list[Finding]:
    first = shown[0]
    if total <= _most_shown(first.kind):
        return shown
    if first.kind in SHOWN_ONCE:
        return [first._replace(message=f"{first.message} (the first of {total} in this file)")]
    message = f"{total} messages of this kind in all; only the first ones are shown"
    return [*shown, first._replace(line=None, message=message)]


def escape_controls(text: str, characters: str = MISLEADING) -> str:
    """Show control characters as escapes, so that input cannot break or reorder a line."""
    if text.isprintable():
        return text
    return re.sub(characters, lambda match: _as_escapes(match[0]), text)


def _as_escapes(text: str) -> str:
    """Write all but printable ASCII as Python would in a string."""
    with_quotes = ascii(text)
    return with_quotes[1:-1]


def shortened(text: str) -> str:
    return f"{text[:LONGEST_QUOTE]}..." if len(text) > LONGEST_QUOTE else text


def quote(text: str) -> str:
    """Quote a piece of input for a message, and cut it if it is long."""
    return f'"{shortened(plain_text(text))}"'


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def as_title(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, this keeps "MWE" as it is."""
    return text[:1].upper() + text[1:]


def listed(names: Sequence[str], most: int | None = None) -> str:
    """Join names as in "a, b and c". Past the `most` that are shown, the rest are counted."""
    if most is not None and len(names) > most:
        return f"{', '.join(names[: most - 1])} and {len(names) - most + 1} more"
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def loosely(text: str) -> str:
    """The text without differences of case, padding, width, normal form and invisible marks."""
    if not text.isprintable():
        text = "".join(each for each in text if category(each) not in ("Cc", "Cf"))
    return normalize("NFKC", normalize("NFKC", text).casefold()).strip()
