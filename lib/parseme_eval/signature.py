"""The signature: one line that names the data and the settings behind a score."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator

from .model import CheckedSentence
from .scoring.scorer import Scorer
from .scoring.training import SeenIndex
from .version import VERSION

_to_json = json.JSONEncoder(check_circular=False).encode


def format_signature(**fields: object) -> str:
    words = {
        key: ("no", "yes")[value] if isinstance(value, bool) else value
        for key, value in fields.items()
    }
    return "|".join([f"parseme-eval:{VERSION}", *(f"{key}:{word}" for key, word in words.items())])


def parse_signature(signature: str) -> dict[str, str]:
    return dict(field.partition(":")[::2] for field in signature.split("|"))


def digest(values: Iterable[object]) -> str:
    """A short hash of what was read, so that line ends and compression do not change it."""
    return hashlib.sha256("".join(map(_to_json, values)).encode()).hexdigest()[:8]


def hash_train(train: SeenIndex | None) -> str:
    if not train or not train.has_corpora:
        return "none"
    return digest([sorted(train.frequencies.items()), sorted(train.spans)])


class GoldHash:
    """Hashes gold sentences while they are scored. `str` gives the hash."""

    def __init__(self) -> None:
        self._state = hashlib.sha256()
        self._waiting: list[CheckedSentence] = []

    def watch(self, golds: Iterable[CheckedSentence]) -> Iterator[CheckedSentence]:
        for gold in golds:
            self._waiting.append(gold)
            if gold.cells:  # A file may be too large to keep. Objects wait until someone asks.
                self._catch_up()
            yield gold

    def __str__(self) -> str:
        self._catch_up()
        return self._state.hexdigest()[:8]

    def _catch_up(self) -> None:
        for gold in self._waiting:
            content = [gold.forms, gold.lemmas, sorted(set(gold.mwes)), gold.empty_nodes]
            self._state.update(_to_json(content).encode())
        self._waiting.clear()


def sign_scores(scorer: Scorer, gold: GoldHash) -> str:
    corrected = scorer.options.corrected
    return format_signature(corrected=corrected, gold=gold, train=hash_train(scorer.train))
