"""The parts of a signature: one line that tells whether two scores are comparable."""

from __future__ import annotations

import hashlib
import json

from .version import VERSION


class Digest:
    """A short hash of what was read, so that line ends and compression do not change it."""

    def __init__(self, *values: object) -> None:
        self._hash = hashlib.sha256()
        for value in values:
            self.add(value)

    def add(self, value: object) -> None:
        self._hash.update(json.dumps(value).encode())

    def __str__(self) -> str:
        return self._hash.hexdigest()[:8]


def format_signature(**fields: object) -> str:
    words = {
        key: ("no", "yes")[value] if isinstance(value, bool) else value
        for key, value in fields.items()
    }
    return "|".join([f"parseme-eval:{VERSION}", *(f"{key}:{word}" for key, word in words.items())])
