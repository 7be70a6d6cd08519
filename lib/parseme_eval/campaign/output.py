"""One submission as a table or JSON: each language, and the macro-averages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..averaging.means import Average, Rules, average
from ..averaging.output import average_fields
from ..json_output import Fields
from ..reports.json_report import report_fields
from ..scoring.diversity import Diversity
from ..scoring.measures import heading, short_name
from ..scoring.results import GLOBAL_MWE, GLOBAL_TOKEN, MWE, Line
from ..tables.table import BLANK, Number, Table, score
from . import caveats
from .results import SCORED, LanguageResults, train_files
from .systems import systems_in

Value = TypeVar("Value")

DIVERSITY = Line("Diversity", "diversity", MWE)

_MEANINGS = {
    "documented": "documented: F is the mean of the languages' F, as the task defines it.",
    "published": "published: F comes from mean P and mean R, as on the task's leaderboards.",
}


class Column(NamedTuple):
    """A column that shows one `field` of a line's scores, such as `f1`."""

    heading: str
    line: Line
    field: str


class Scorecard:
    """The scores of a submission that has one run."""

    def __init__(self, languages: Sequence[LanguageResults], rules: Sequence[Rules]) -> None:
        [system] = systems_in(languages)
        [run] = system.runs
        self._run = run
        self._languages = run.languages
        self._train = train_files(languages)
        results = [each.result for each in self._languages.values()]
        self._means = [average(results, each) for each in rules]
        self.lines = [line for result in results for line in result.scores] + [DIVERSITY]

    def table(self, split: str, measures: Sequence[Line], percent: bool) -> Table:
        """A table of F for each of the measures, or else of the usual scores."""
        columns = [column for line in measures for column in _columns_of(line)]
        if not _without_diversity(measures):
            columns = self._usual_columns() + columns
        rows = []
        for language, run in self._languages.items():
            cells = [self._language_cell(language, column, percent) for column in columns]
            counts_0 = run.status != SCORED and any(cell != BLANK for cell in cells)
            rows.append([language, *cells, run.status if counts_0 else ""])
        for mean in self._means:
            cells = [_mean_cell(mean, column, percent) for column in columns]
            rows.append([f"Macro, {mean.rules.name}", *cells, ""])
        lines = [column.line for column in columns]
        meanings = [_MEANINGS[mean.rules.name] for mean in self._means]
        return Table(
            f"Scores on {split}, by language",
            ["Language", *(column.heading for column in columns), "Counted as 0"],
            rows,
            caveats=caveats.missing_train(self._train, lines) + self._no_gold(lines),
            legend=meanings + caveats.what_is_seen(self._train, lines),
            advice=caveats.advice_on_dev(self._train, lines),
        )

    def fields(self, measures: Sequence[Line]) -> Fields:
        chosen = _without_diversity(measures)
        languages = {}
        for language, run in self._languages.items():
            assert run.diversity is not None
            result = run.result._replace(lines=_only(chosen, run.result.lines))
            languages[language] = {
                "status": run.status,
                **report_fields(result),
                "diversity": run.diversity._asdict(),
            }
        macro = {
            mean.rules.name: average_fields(mean._replace(lines=_only(chosen, mean.lines)))
            for mean in self._means
        }
        return {"languages": languages, "macro": macro}

    def _language_cell(self, language: str, column: Column, percent: bool) -> Number:
        """A language's figure. A score that none of the table's means counts is left blank."""
        run = self._languages[language]
        if column.line == DIVERSITY:
            value = getattr(run.diversity, column.field)
            return Number(value) if isinstance(value, int) else score(value)
        means = [mean.lines.get(column.line) for mean in self._means]
        if not any(language in self._run.statuses(mean) for mean in means):
            return BLANK
        return score(getattr(run.result.lines[column.line], column.field), percent)

    def _no_gold(self, lines: Sequence[Line]) -> list[str]:
        averaged = {line for mean in self._means for line in mean.lines}
        blank = [line for line in _without_diversity(lines) if line not in averaged]
        sentences = caveats.no_score(blank)
        for mean in self._means:
            languages = {line: self._run.without_gold(line, mean.lines.get(line)) for line in lines}
            sentences += [f"{mean.rules.name}: {each}" for each in caveats.no_gold(languages)]
        return sentences

    def _usual_columns(self) -> list[Column]:
        columns = [
            Column("P", GLOBAL_MWE, "precision"),
            Column("R", GLOBAL_MWE, "recall"),
            Column("F", GLOBAL_MWE, "f1"),
            Column("Token F", GLOBAL_TOKEN, "f1"),
        ]
        unseen = {line for line in self.lines if line.label and short_name(line) == "unseen"}
        return columns + [Column("Unseen F", line, "f1") for line in unseen]


def _columns_of(line: Line) -> list[Column]:
    if line == DIVERSITY:
        return [Column(field.capitalize(), line, field) for field in Diversity._fields]
    return [Column(f"{heading(line)} F", line, "f1")]


def _mean_cell(mean: Average, column: Column, percent: bool) -> Number:
    if column.line not in mean.lines:
        return BLANK
    averaged = mean.lines[column.line]
    cell = score(getattr(averaged.scores, column.field), percent)
    return cell.over(len(averaged.members), averaged.out_of)


def _without_diversity(measures: Sequence[Line]) -> list[Line]:
    return [line for line in measures if line != DIVERSITY]


def _only(chosen: Sequence[Line], values: Mapping[Line, Value]) -> dict[Line, Value]:
    """The values of the chosen lines, or of all lines if none is chosen."""
    if not chosen:
        return dict(values)
    return {line: values[line] for line in chosen if line in values}
