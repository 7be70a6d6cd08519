"""The signature: one line that names the data and the settings behind a score."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator

from .model import CheckedSentence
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
    state = hashlib.sha256()
    for value in values:
        state.update(_to_json(value).encode())
    return state.hexdigest()[:8]


def hash_gold(golds: Iterable[CheckedSentence]) -> str:
    return digest(map(_content, golds))


def hash_train(train: SeenIndex | None) -> str:
    if not train or not train.has_corpora:
        return "none"
    return digest([sorted(train.frequencies.items()), sorted(train.spans)])


class GoldHash:
    """Works out `hash_gold` of sentences as they stream by to be scored. `str` gives the hash."""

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
            self._state.update(_to_json(_content(gold)).encode())
        self._waiting.clear()


def sign_scores(corrected: bool, gold_hash: GoldHash | str, train_hash: str, **more: object) -> str:
    """The signature of scores on one test set."""
    return format_signature(corrected=corrected, gold=gold_hash, train=train_hash, **more)


def _content(gold: CheckedSentence) -> object:
    return [gold.forms, gold.lemmas, sorted(set(gold.mwes)), gold.empty_nodes]
