"""The phenomena that get scores of their own, in the order of the report."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

DEFAULT_LABEL = "train"
SINGLE_TOKEN = "Single-token"
SEEN = "Seen-in-{}"


class Traits(NamedTuple):
    """The facts about an MWE that decide which phenomena it belongs to."""

    size: int
    gap: int
    is_seen: bool
    has_train_span: bool


class Phenomenon(NamedTuple):
    """A kind of MWE that gets its own scores. Its block divides up the MWEs of its `parent`.

    In a name, `{}` stands for the train label. `meaning` completes "MWEs that", and there `{}`
    stands for the train data.
    """

    name: str
    topic: str
    parent: str | None
    meaning: str
    holds: Callable[[Traits], bool]

    @property
    def block(self) -> str:
        return f"{self.topic} (partition of {self.parent or 'Global'})"


_CONTINUITY, _LENGTH = "MWE continuity", "Number of tokens"
_NOVELTY, _VARIATION = "Whether seen in train", "Whether identical to train"

_TABLE = (
    Phenomenon("Continuous", _CONTINUITY, None, "have no gap", lambda mwe: mwe.gap == 0),
    Phenomenon("Discontinuous", _CONTINUITY, None, "have a gap", lambda mwe: mwe.gap > 0),
    Phenomenon("Multi-token", _LENGTH, None, "have several words", lambda mwe: mwe.size > 1),
    Phenomenon(SINGLE_TOKEN, _LENGTH, None, "are one word", lambda mwe: mwe.size == 1),
    Phenomenon(
        SEEN, _NOVELTY, None, "have the lemmas of an MWE in the {}", lambda mwe: mwe.is_seen
    ),
    Phenomenon(
        "Unseen-in-{}",
        _NOVELTY,
        None,
        "have the lemmas of no MWE in the {}",
        lambda mwe: not mwe.is_seen,
    ),
    Phenomenon(
        "Variant-of-{}",
        _VARIATION,
        SEEN,
        "occur in the {}, but only in other forms",
        lambda mwe: mwe.is_seen and not mwe.has_train_span,
    ),
    Phenomenon(
        "Identical-to-{}",
        _VARIATION,
        SEEN,
        "occur in the {} in the same form",
        lambda mwe: mwe.is_seen and mwe.has_train_span,
    ),
)


@lru_cache(maxsize=16)
def phenomena(label: str | None) -> Sequence[Phenomenon]:
    """The phenomena, named with this train label. With None, only those that need no train data."""
    rows = []
    for row in _TABLE:
        needs_train = "{}" in row.name
        if not needs_train:
            rows.append(row)
        elif label is not None:
            parent = row.parent.format(label) if row.parent else None
            rows.append(row._replace(name=row.name.format(label), parent=parent))
    return rows


def label_in(name: str) -> str | None:
    """The train label in the name of a phenomenon, if it has one."""
    for row in _TABLE:
        prefix, placeholder, _ = row.name.partition("{}")
        if placeholder and name.startswith(prefix):
            return name.removeprefix(prefix)
    return None


def phenomenon_named(name: str) -> Phenomenon | None:
    return next((row for row in phenomena(label_in(name)) if row.name == name), None)


def is_label(text: str) -> bool:
    """Whether a report with this train label can be read back."""
    return bool(text) and text.isprintable()
