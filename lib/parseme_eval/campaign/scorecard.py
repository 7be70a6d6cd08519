"""One submission as a table or JSON: each language, and the macro-averages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar

from ..averaging.means import Rules, average
from ..averaging.output import average_fields
from ..json_output import Fields
from ..reports.json_report import report_fields
from ..scoring.diversity import Diversity
from ..scoring.measures import heading, short_name
from ..scoring.results import GLOBAL_MWE, GLOBAL_TOKEN, Line
from ..tables.table import BLANK, Number, Table, score
from .results import SCORED, LanguageResults, train_caveats

Value = TypeVar("Value")
Column = tuple[str, Line, str]  # A heading, a line of the report, and which of its three scores.

DIVERSITY = Line("Diversity", "diversity", "mwe")

_NOTES = {
    "documented": "documented: F is the mean of the languages' F, as the task defines it.",
    "published": "published: F comes from mean P and mean R, as on the task's leaderboards.",
}


class Scorecard:
    def __init__(self, languages: Sequence[LanguageResults], rules: Sequence[Rules]) -> None:
        self._languages = languages
        self._runs = {each.name: run for each in languages for run in each.submissions.values()}
        results = [run.result for run in self._runs.values()]
        self._means = [average(results, each) for each in rules]
        self.lines = [*(line for each in results for line in each.scores), DIVERSITY]
        self.notes = [_NOTES[each.name] for each in rules]

    def table(self, split: str, measures: Sequence[Line], percent: bool) -> Table:
        """A table of F for each of the measures, or else of the usual scores."""
        usual = [] if set(measures) - {DIVERSITY} else self._usual_columns()
        columns = usual + [column for line in measures for column in _columns(line)]
        rows = []
        for language, run in self._runs.items():
            cells = [self._cell(language, line, field, percent) for _, line, field in columns]
            rows.append([language, *cells, "" if run.status == SCORED else run.status])
        for mean in self._means:
            cells = [
                score(getattr(each.scores, field), percent).over(len(each.members), each.out_of)
                if (each := mean.lines.get(line))
                else BLANK
                for _, line, field in columns
            ]
            rows.append([f"Macro, {mean.rules.name}", *cells, ""])
        header = ["Language", *(name for name, _, _ in columns), "Counted as 0"]
        caveats = train_caveats(self._languages, [line for _, line, _ in columns])
        return Table(f"Scores on {split}, by language", header, rows, caveats=caveats)

    def fields(self, measures: Sequence[Line]) -> Fields:
        def kept(lines: Mapping[Line, Value]) -> dict[Line, Value]:
            chosen = [line for line in measures if line != DIVERSITY]
            return {line: lines[line] for line in chosen or lines if line in lines}

        return {
            "languages": {
                language: {
                    "status": run.status,
                    **report_fields(run.result._replace(lines=kept(run.result.lines))),
                    "diversity": run.diversity and run.diversity._asdict(),
                }
                for language, run in self._runs.items()
            },
            "macro": {
                mean.rules.name: average_fields(mean._replace(lines=kept(mean.lines)))
                for mean in self._means
            },
        }

    def _cell(self, language: str, line: Line, field: str, percent: bool) -> Number:
        if line == DIVERSITY:
            value = getattr(self._runs[language].diversity, field)
            return Number(value) if isinstance(value, int) else score(value)
        counts = self._runs[language].result.lines.get(line)
        return score(getattr(counts, field), percent) if counts else BLANK

    def _usual_columns(self) -> list[Column]:
        unseen = {line for line in self.lines if line.label and short_name(line) == "unseen"}
        return [
            ("P", GLOBAL_MWE, "precision"),
            ("R", GLOBAL_MWE, "recall"),
            ("F", GLOBAL_MWE, "f1"),
            ("Token F", GLOBAL_TOKEN, "f1"),
            *(("Unseen F", line, "f1") for line in unseen),
        ]


def _columns(line: Line) -> list[Column]:
    if line == DIVERSITY:
        return [(field.capitalize(), line, field) for field in Diversity._fields]
    return [(f"{heading(line)} F", line, "f1")]
