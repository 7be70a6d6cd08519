"""Warnings and errors that know their file and line."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from .model import Stretch

WARNING = "WARNING"
ERROR = "ERROR"
SHOWN_PER_KIND = 10
LONGEST_QUOTE = 60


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
        self.file, self.line, self.kind, self.message = file, line, kind, message

    def __str__(self) -> str:
        return str(as_finding(self))


class AccessError(InputError):
    """A file that cannot be opened, read or written."""


def as_finding(error: InputError) -> Finding:
    return Finding(error.file, error.line, error.kind, error.message, ERROR)


class Diagnostics:
    """Collects findings. An error is raised, unless we `keep_going` to list them all."""

    def __init__(self, *, strict: bool = False, keep_going: bool = False) -> None:
        self.strict = strict
        self._keep_going = keep_going
        self._shown: list[Finding] = []
        self._totals: Counter[str] = Counter()

    def warn(self, file: str, line: int | None, kind: str, message: str) -> None:
        if self.strict:
            self.error(file, line, kind, message)
        else:
            self.record(Finding(file, line, kind, message))

    def error(self, file: str, line: int | None, kind: str, message: str) -> None:
        if not self._keep_going:
            raise InputError(file, line, kind, message)
        self.record(Finding(file, line, kind, message, ERROR))

    def at_word(
        self, sentence: Stretch, position: int, kind: str, message: str, severity: str = WARNING
    ) -> None:
        """Like `warn` or `error`, but looks the line up only if it will be shown."""
        if self._totals[kind] >= SHOWN_PER_KIND:
            self._totals[kind] += 1
        else:
            report = self.error if severity == ERROR else self.warn
            report(sentence.file, sentence.line_of(position), kind, message)

    def record(self, finding: Finding) -> None:
        if self._totals[finding.kind] < SHOWN_PER_KIND:
            if finding in self._shown:
                return
            self._shown.append(finding)
        self._totals[finding.kind] += 1

    def merge(self, other: Diagnostics) -> None:
        for finding in other._shown:
            if self.strict:
                self.error(*finding[:4])
            self.record(finding)
        self._totals += other._totals - Counter(finding.kind for finding in other._shown)

    @property
    def findings(self) -> list[Finding]:
        """The first few of each kind, then the total of each kind that has more."""
        last_shown = {finding.kind: finding for finding in self._shown}
        return self._shown + [
            last_shown[kind]._replace(
                line=None,
                message=f"{total} messages of this kind in all; only the first ones are shown",
            )
            for kind, total in self._totals.items()
            if total > SHOWN_PER_KIND
        ]


def escape_controls(text: str) -> str:
    """Make Unicode category Cc visible, so that input cannot drive a terminal or break a line."""
    if text.isprintable():
        return text
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: ascii(match[0])[1:-1], text)


def quote(text: str) -> str:
    """A piece of input, fit for a message."""
    return f'"{text[:LONGEST_QUOTE]}..."' if len(text) > LONGEST_QUOTE else f'"{text}"'


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
