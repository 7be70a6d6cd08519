"""The lines with P, R and F, as users name them and as tables head them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from ..diagnostics import UsageError, quote
from ..model import category_order
from .results import MWE, Line


def in_order(lines: Iterable[Line]) -> list[Line]:
    """Each line once, with the categories last."""
    distinct = dict.fromkeys(lines)
    categories = sorted(
        (line for line in distinct if line.is_category),
        key=lambda line: (category_order(line.name), line.unit),
    )
    return [*(line for line in distinct if not line.is_category), *categories]


def choose(names: Sequence[str], lines: Iterable[Line]) -> list[Line]:
    """The lines with these names, in any letter case. `unseen` stands for `Unseen-in-train`."""
    known = in_order(lines)
    return list(dict.fromkeys(_named(name, known) for name in names))


def short_name(line: Line) -> str:
    if line.is_category:
        return line.name if line.unit == MWE else line.measure
    return re.sub("-(in|of|to)-.*", "", line.measure).lower()


def heading(line: Line) -> str:
    unit = "MWE-based" if line.unit == MWE else "Token-based"
    if line.is_global:
        return unit
    return line.name if line.unit == MWE else f"{line.name}, {unit.lower()}"


def _named(name: str, known: Sequence[Line]) -> Line:
    # An exact spelling wins, since two categories may differ in case alone.
    for line in known:
        if name in (line.measure, short_name(line)):
            return line
    for line in known:
        if name.casefold() in (line.measure.casefold(), short_name(line).casefold()):
            return line
    listed = " ".join(short_name(line) for line in known if not line.is_category)
    lacking = "" if any(line.label for line in known) else "; seen and unseen need train data"
    raise UsageError(
        f"--measures names {quote(name)}, but the measures are {listed}, and each category, as in "
        f"VID or category:VID:token{lacking}"
    )
