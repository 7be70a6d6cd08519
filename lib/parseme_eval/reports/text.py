"""The text report, byte for byte that of the original scorer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..scoring.results import MWE, SHARE, TOKEN, Entry, Line, Result, Share

UNIT_NAMES = {MWE: "MWE-based", TOKEN: "Tok-based", SHARE: "MWE-proportion"}


def format_report(result: Result) -> str:
    return format_blocks(
        result.blocks, {line: format_entry(entry) for line, entry in result.lines.items()}
    )


def format_blocks(blocks: Iterable[str], values: Mapping[Line, str]) -> str:
    rows = []
    for block in blocks:
        rows.append(f"## {block}")
        rows += [f"* {line_title(line)}: {values[line]}" for line in values if line.block == block]
        rows.append("")
    return "".join(f"{row}\n" for row in rows)


def line_title(line: Line) -> str:
    return f"{line.name}: {UNIT_NAMES[line.unit]}" if line.name else UNIT_NAMES[line.unit]


def format_entry(entry: Entry) -> str:
    if isinstance(entry, Share):
        gold, pred = entry.ratios
        return (
            f"gold={entry.gold}/{entry.gold_total}={gold:.0%} "
            f"pred={entry.pred}/{entry.pred_total}={pred:.0%}"
        )
    return (
        f"P={entry.correct}/{entry.pred}={entry.precision:.4f} "
        f"R={entry.correct}/{entry.gold}={entry.recall:.4f} F={entry.f1:.4f}"
    )
