"""Warn of files that are each well formed, but hardly meant to be scored together."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from ..diagnostics import Diagnostics, loosely, quote
from ..model import CheckedSentence
from .training import SeenIndex

FEWEST_MWES_FOR_A_LEAK = 20  # Fewer may all be in train by chance.


class Place(NamedTuple):
    sentence: CheckedSentence
    position: int

    def __str__(self) -> str:
        return f"{self.sentence.file}:{self.sentence.line_of(self.position)}"


class Mixups:
    """Notes each pair of sentences with an MWE, and at the end warns about the files as a whole."""

    def __init__(self, train: SeenIndex | None) -> None:
        self._train = train
        # Where each category is first used, in gold and in the prediction.
        self._first_uses: tuple[dict[str, Place], dict[str, Place]] = {}, {}
        self._gold_file = ""
        self._gold_mwes = 0
        self._is_any_seen = False
        self._is_all_in_train = True

    def note(self, gold: CheckedSentence, pred: CheckedSentence) -> None:
        for sentence, first_uses in zip((gold, pred), self._first_uses):
            for positions, category in sentence.mwes:
                if category not in first_uses:
                    first_uses[category] = Place(sentence, positions[0])
        if train := self._train:
            self._gold_file = gold.file
            for positions in gold.position_sets:
                self._gold_mwes += 1
                self._is_any_seen = self._is_any_seen or train.frequency(gold, positions) > 0
                self._is_all_in_train = self._is_all_in_train and train.has_span(gold, positions)

    def warn(self, diagnostics: Diagnostics) -> None:
        self._warn_of_spellings(diagnostics)
        if self._gold_mwes and not self._is_any_seen:
            message = "none of these MWEs is seen in train; is --train the right file, with lemmas?"
            diagnostics.warn(self._gold_file, None, "nothing-seen", message)
        if self._is_all_in_train and self._gold_mwes >= FEWEST_MWES_FOR_A_LEAK:
            warn_of_gold_in_train(self._gold_file, diagnostics)

    def _warn_of_spellings(self, diagnostics: Diagnostics) -> None:
        first_spellings: dict[str, tuple[str, Place]] = {}
        for first_uses in self._first_uses:
            for category, place in first_uses.items():
                first, first_place = first_spellings.setdefault(
                    loosely(category), (category, place)
                )
                if category != first:
                    message = (
                        f"the category {quote(category)} is not {quote(first)} of {first_place}, "
                        "so each is scored separately; spell them alike"
                    )
                    diagnostics.at_word(place.sentence, place.position, "odd-category", message)


def warn_of_gold_in_train(gold_file: str, diagnostics: Diagnostics) -> None:
    message = (
        "all the MWEs of this gold file are in train, which spoils the seen and unseen scores; "
        "leave gold, and files that hold it, out of --train"
    )
    diagnostics.warn(gold_file, None, "gold-in-train", message)


def warn_if_swapped(gold_file: str, pred_file: str, diagnostics: Diagnostics) -> None:
    gold, pred = os.path.basename(gold_file), os.path.basename(pred_file)
    gold_looks_predicted = "system" in gold and "system" not in pred
    pred_looks_gold = pred.startswith("test.cupt") and not re.search("test|dev|train|gold", gold)
    if gold_looks_predicted or pred_looks_gold:
        message = (
            f"this is given as gold, and {pred_file} as the prediction; "
            "their names suggest that --gold and --pred are swapped"
        )
        diagnostics.warn(gold_file, None, "swapped-files", message)
