"""The signature: one line that names the data and the settings behind a score."""

from __future__ import annotations

import hashlib
import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from .model import CheckedSentence
from .version import VERSION

if TYPE_CHECKING:
    from .scoring.training import SeenIndex

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_to_json = json.JSONEncoder(check_circular=False).encode


def format_signature(**fields: object) -> str:
    words = {
        key: ("no", "yes")[value] if isinstance(value, bool) else value
        for key, value in fields.items()
    }
    return "|".join([f"parseme-eval:{VERSION}", *(f"{key}:{word}" for key, word in words.items())])


def parse_signature(signature: str) -> dict[str, str]:
    return dict(field.partition(":")[::2] for field in signature.split("|"))


def sign_scores(
    corrected: bool, gold_hash: str, train: SeenIndex | None, **settings: object
) -> str:
    return format_signature(
        corrected=corrected, gold=gold_hash, train=hash_train(train), **settings
    )


def digest(values: Iterable[object]) -> str:
    """A short hash of what was read, so that line ends and compression do not change it."""
    return _digest_while(values, lambda value: value, _exhaust)[1]


def hash_gold(golds: Iterable[CheckedSentence]) -> str:
    return digest(map(_content, golds))


def hash_gold_while(
    golds: Iterable[CheckedSentence], consume: Callable[[Iterator[CheckedSentence]], Outcome]
) -> tuple[Outcome, str]:
    """What `consume` makes of the sentences, and their hash, from one pass over a stream."""
    return _digest_while(golds, _content, consume)


def hash_train(train: SeenIndex | None) -> str:
    return digest([sorted(train.frequencies.items()), sorted(train.spans)]) if train else "none"


def _content(gold: CheckedSentence) -> object:
    return [gold.forms, gold.lemmas, sorted(set(gold.mwes)), gold.empty_nodes]


def _digest_while(
    items: Iterable[Item],
    content: Callable[[Item], object],
    consume: Callable[[Iterator[Item]], Outcome],
) -> tuple[Outcome, str]:
    state = hashlib.sha256()

    def hashed() -> Iterator[Item]:
        for item in items:
            state.update(_to_json(content(item)).encode())
            yield item

    stream = hashed()
    outcome = consume(stream)
    _exhaust(stream)
    return outcome, state.hexdigest()[:8]


def _exhaust(items: Iterator[object]) -> None:
    deque(items, maxlen=0)
