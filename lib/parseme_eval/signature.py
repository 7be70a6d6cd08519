"""The signature of scores that come from cupt files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .model import Sentence
from .scoring import Scorer
from .signing import Digest, format_signature


class Signature:
    """Complete once the gold sentences have passed through `watch`."""

    def __init__(self, scorer: Scorer, **settings: object) -> None:
        self._scorer = scorer
        self._settings = settings
        self._gold = Digest()

    def watch(self, golds: Iterable[Sentence]) -> Iterator[Sentence]:
        for gold in golds:
            self._gold.add([gold.forms, gold.lemmas, sorted(set(gold.mwes)), gold.empty_nodes])
            yield gold

    @property
    def hashes(self) -> dict[str, str]:
        train = self._scorer.train
        seen = Digest(sorted(train.frequencies.items()), sorted(train.spans)) if train else "none"
        return {"gold": str(self._gold), "train": str(seen)}

    def __str__(self) -> str:
        corrected = self._scorer.options.corrected
        return format_signature(corrected=corrected, **self.hashes, **self._settings)
