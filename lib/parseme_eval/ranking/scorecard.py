"""One submission as a table or JSON: each language, and the two macro-averages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar

from ..averaging.means import DOCUMENTED, PUBLISHED, Average, average
from ..averaging.output import average_fields
from ..counts import Scores
from ..json_output import Fields
from ..reports.json_report import report_fields
from ..scoring.measures import heading, short_name
from ..scoring.results import GLOBAL_MWE, GLOBAL_TOKEN, Line, Result
from ..tables.table import BLANK, Table, score
from .submissions import SCORED, LanguageResults

Value = TypeVar("Value")

NOTES = (
    "documented: F is the mean of the languages' F, as the task defines it.",
    "published: F comes from mean P and mean R, as on the task's leaderboards.",
)


class Scorecard:
    def __init__(self, languages: Sequence[LanguageResults]) -> None:
        self._results: dict[str, Result] = {}
        self._statuses: dict[str, str] = {}
        for language in languages:
            [(status, report, _)] = language.submissions.values()
            assert report.result is not None
            self._results[language.name], self._statuses[language.name] = report.result, status
        results = list(self._results.values())
        self._means = [average(results, rules) for rules in (DOCUMENTED, PUBLISHED)]
        self.lines = [line for result in results for line in result.scores]

    def table(self, split: str, measures: Sequence[Line]) -> Table:
        """F for each of the measures, or else the usual columns."""
        columns = [(f"{heading(line)} F", line, "f1") for line in measures] or self._usual_columns()

        def cells(scores: Mapping[Line, Scores]) -> list[str]:
            return [
                score(getattr(scores[line], field)) if line in scores else BLANK
                for _, line, field in columns
            ]

        rows = []
        for language, result in self._results.items():
            scores = {line: Scores.of(counts) for line, counts in result.scores.items()}
            status = self._statuses[language]
            rows.append([language, *cells(scores), "" if status == SCORED else status])
        rows += [[f"Macro, {mean.rules.name}", *cells(_scores(mean)), ""] for mean in self._means]
        header = ["Language", *(name for name, _, _ in columns), "Counted as 0"]
        return Table(f"Scores on {split}, by language", header, rows)

    def fields(self, measures: Sequence[Line]) -> Fields:
        def kept(lines: Mapping[Line, Value]) -> dict[Line, Value]:
            return {line: lines[line] for line in measures or lines if line in lines}

        return {
            "languages": {
                language: {
                    "status": self._statuses[language],
                    **report_fields(result._replace(lines=kept(result.lines))),
                }
                for language, result in self._results.items()
            },
            "macro": {
                mean.rules.name: average_fields(mean._replace(lines=kept(mean.lines)))
                for mean in self._means
            },
        }

    def _usual_columns(self) -> list[tuple[str, Line, str]]:
        columns = [(name, GLOBAL_MWE, field) for name, field in zip("PRF", Scores._fields)]
        unseen = {line for line in self.lines if line.label and short_name(line) == "unseen"}
        return [
            *columns,
            ("Token F", GLOBAL_TOKEN, "f1"),
            *(("Unseen F", line, "f1") for line in unseen),
        ]


def _scores(mean: Average) -> dict[Line, Scores]:
    return {line: each.scores for line, each in mean.score_lines.items()}
