"""The signature: one line that names the data and the settings behind a score."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator

from .model import CheckedSentence
from .scoring.training import SeenIndex
from .version import VERSION

HASH_LENGTH = 8

_to_json = json.JSONEncoder(check_circular=False).encode


def format_signature(**fields: object) -> str:
    parts = [f"parseme-eval:{VERSION}"]
    for key, value in fields.items():
        if isinstance(value, bool):
            value = "yes" if value else "no"
        parts.append(f"{key}:{value}")
    return "|".join(parts)


def parse_signature(signature: str) -> dict[str, str]:
    parts = (field.partition(":") for field in signature.split("|"))
    return {key: value for key, _, value in parts}


def digest(values: Iterable[object]) -> str:
    """A short hash of what was read, so that line ends and compression do not change it."""
    state = hashlib.sha256()
    _feed(state, values)
    return state.hexdigest()[:HASH_LENGTH]


def hash_gold(golds: Iterable[CheckedSentence]) -> str:
    return digest(map(_content, golds))


def hash_train(train: SeenIndex | None) -> str:
    if not train or not train.has_corpora:
        return "none"
    return digest([sorted(train.frequencies.items()), sorted(train.spans)])


class GoldHash:
    """Works out `hash_gold` of sentences as they stream by to be scored. Then `str` gives it."""

    def __init__(self) -> None:
        self._state = hashlib.sha256()
        self._waiting: list[CheckedSentence] = []
        self._hash: str | None = None

    def watch(self, golds: Iterable[CheckedSentence]) -> Iterator[CheckedSentence]:
        for gold in golds:
            self._waiting.append(gold)
            # A file may be too large to keep. Objects wait until someone asks for the hash.
            if gold.is_from_a_file:
                _feed(self._state, map(_content, self._waiting))
                self._waiting.clear()
            yield gold

    def __str__(self) -> str:
        if self._hash is None:
            state = self._state.copy()  # Several threads may ask at once.
            _feed(state, map(_content, self._waiting))
            self._hash = state.hexdigest()[:HASH_LENGTH]
        return self._hash


def sign_scores(corrected: bool, gold_hash: GoldHash | str, train_hash: str, **more: object) -> str:
    """The signature of scores on one test set."""
    return format_signature(corrected=corrected, gold=gold_hash, train=train_hash, **more)


def _feed(state: hashlib._Hash, values: Iterable[object]) -> None:
    for value in values:
        state.update(_to_json(value).encode())


def _content(gold: CheckedSentence) -> object:
    return [gold.forms, gold.lemmas, sorted(set(gold.mwes)), gold.empty_nodes]
