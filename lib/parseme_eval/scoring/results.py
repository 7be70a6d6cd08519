"""The numbers behind a report, one entry for each of its lines."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, Union

from ..counts import Counts, ratio
from ..model import category_order
from .phenomena import label_in, phenomena, phenomenon_named

GLOBAL_BLOCK = "Global evaluation"
CATEGORY_BLOCK = "Per-category evaluation (partition of Global)"

MWE, TOKEN, SHARE = "mwe", "token", "share"


class Line(NamedTuple):
    """Names a line of the report. `name` is a category or a phenomenon, or empty in Global."""

    block: str
    name: str
    unit: str

    @property
    def is_global(self) -> bool:
        return self.block == GLOBAL_BLOCK

    @property
    def is_category(self) -> bool:
        return self.block == CATEGORY_BLOCK

    @property
    def is_phenomenon(self) -> bool:
        return not (self.is_global or self.is_category)

    @property
    def label(self) -> str | None:
        """The train label, on the lines that need train data."""
        return label_in(self.name) if self.is_phenomenon else None

    @property
    def measure(self) -> str:
        """The line's name in tables and JSON."""
        if self.is_category:
            return f"category:{self.name}:{self.unit}"
        return self.name or self.unit


GLOBAL_MWE = Line(GLOBAL_BLOCK, "", MWE)
GLOBAL_TOKEN = Line(GLOBAL_BLOCK, "", TOKEN)
GLOBAL_LINES = (GLOBAL_MWE, GLOBAL_TOKEN)


class Share(NamedTuple):
    """How many of the gold and of the predicted MWEs fall in a group."""

    gold: int
    gold_total: int
    pred: int
    pred_total: int

    @property
    def ratios(self) -> tuple[float, float]:
        return ratio(self.gold, self.gold_total), ratio(self.pred, self.pred_total)


Entry = Union[Counts, Share]


class Result(NamedTuple):
    """Blocks and lines in the order of the report. A block may have no lines."""

    blocks: list[str]
    lines: dict[Line, Entry]

    @property
    def scores(self) -> dict[Line, Counts]:
        return {line: entry for line, entry in self.lines.items() if isinstance(entry, Counts)}

    @property
    def label(self) -> str | None:
        return next((line.label for line in self.lines if line.label is not None), None)

    def omits_for_lack_of_gold(self, line: Line) -> bool:
        """Whether a phenomenon is absent, and the other one of its block has all the gold MWEs.

        The organisers of edition 1.1 removed the Single-token lines from such reports.
        """
        phenomenon = phenomenon_named(line.name) if line.is_phenomenon else None
        if phenomenon is None or line in self.lines or line._replace(unit=SHARE) in self.lines:
            return False
        parent = phenomenon_named(phenomenon.parent or "")
        whole = self.lines.get(Line(parent.block, parent.name, MWE) if parent else GLOBAL_MWE)
        others = [counts.gold for each, counts in self.scores.items() if each.block == line.block]
        return whole is not None and others == [whole.gold]


def build_result(scores: Mapping[Line, Counts], label: str | None) -> Result:
    """Lay counts out as the whole report. `label` is None where there is no train data."""
    lines: dict[Line, Entry] = {line: scores.get(line, Counts()) for line in GLOBAL_LINES}
    # The counts of each phenomenon, and under None of all MWEs, as the wholes of the shares.
    totals: dict[str | None, Counts] = {None: scores.get(GLOBAL_MWE, Counts())}

    def add_group(block: str, name: str, parent: str | None) -> Counts:
        counts = scores.get(Line(block, name, MWE), Counts())
        whole = totals[parent]
        lines[Line(block, name, SHARE)] = Share(counts.gold, whole.gold, counts.pred, whole.pred)
        lines[Line(block, name, MWE)] = counts
        return counts

    for name in sorted({line.name for line in scores if line.is_category}, key=category_order):
        add_group(CATEGORY_BLOCK, name, None)
        token_line = Line(CATEGORY_BLOCK, name, TOKEN)
        lines[token_line] = scores.get(token_line, Counts())
    for row in phenomena(label):
        totals[row.name] = add_group(row.block, row.name, row.parent)
    blocks = dict.fromkeys([GLOBAL_BLOCK, CATEGORY_BLOCK, *(line.block for line in lines)])
    return Result(list(blocks), lines)


def printed_values(entry: Entry) -> tuple[float, ...]:
    """P, R and F at four decimals, or the gold and predicted shares in whole percent."""
    if isinstance(entry, Share):
        return tuple(float(f"{share:.0%}".removesuffix("%")) for share in entry.ratios)
    return tuple(round(score, 4) for score in (entry.precision, entry.recall, entry.f1))


class SavedReport(NamedTuple):
    """A report as found in a file. Without a result, it stands for a run that wrote nothing.

    `settings` has the fields of the signature, which only JSON reports have.
    """

    file: str
    line: int | None
    result: Result | None
    settings: Mapping[str, str] = {}
