"""Tell a warning once where many runs have it."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Sequence

from ..diagnostics import SHOWN_ONCE, Finding
from . import caveats
from .runs import Run


def without_repeats(runs: Iterable[Run], findings: Sequence[Finding]) -> list[Finding]:
    """Keep the first of the warnings that are the same for several runs, and add their number."""
    runs_by_path = {os.path.normpath(run.path): run for run in runs}
    first_findings: dict[Hashable, Finding] = {}
    runs_concerned: dict[Hashable, list[Run]] = {}
    for finding in findings:
        topic: Hashable = finding
        if place := _place_in_run(finding.file, runs_by_path):
            run, file = place
            topic = _topic(finding, file)
            runs_concerned.setdefault(topic, []).append(run)
        first_findings.setdefault(topic, finding)
    return [
        _with_number(finding, runs_concerned.get(topic, []))
        for topic, finding in first_findings.items()
    ]


def _place_in_run(path: str, runs_by_path: dict[str, Run]) -> tuple[Run, str] | None:
    """The run that a path lies in, and the rest of the path."""
    path = folder = os.path.normpath(path)
    while folder not in runs_by_path:
        if os.path.dirname(folder) == folder:
            return None
        folder = os.path.dirname(folder)
    return runs_by_path[folder], path.removeprefix(folder)


def _topic(finding: Finding, file_in_run: str) -> Hashable:
    if finding.kind in SHOWN_ONCE:  # The message is only an example, which may differ by run.
        return file_in_run, finding.kind
    return file_in_run, finding.kind, finding.line, finding.message


def _with_number(finding: Finding, runs: Sequence[Run]) -> Finding:
    if len(runs) < 2:
        return finding
    systems = list(dict.fromkeys(run.system for run in runs))
    remark = caveats.same_for_runs(len(runs), systems)
    return finding._replace(message=f"{finding.message} ({remark})")
