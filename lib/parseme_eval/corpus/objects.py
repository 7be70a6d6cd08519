"""Read a corpus of Python objects. In messages, the number of a sentence stands for its line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ..diagnostics import Finding, InputError
from ..model import Stretch
from . import items
from .builder import Role, SentenceBuilder
from .origin import Item, Origin, SentenceNumber, origin_of
from .public import Sentence
from .tags import BadTag


class ObjectReader:
    """Decides what kind each item is, and hands its words to the builder.

    If we are `for_writing` a prediction into another file, it does not matter how it was read.
    """

    def __init__(self, builder: SentenceBuilder, for_writing: bool = False) -> None:
        self._builder = builder
        self._file = builder.file
        self._corrected = builder.dialect.corrected
        self._dialect_of_answers = builder.dialect._replace(bio=True)
        self._for_writing = for_writing
        self._told: set[Finding] = set()

    def sentences(self, objects: Iterable[object]) -> Iterator[Stretch]:
        for number, each in enumerate(objects, 1):
            yield self._read(each, number, None)
        self._builder.finish()

    def pairs(
        self, golds: Iterable[Stretch], objects: Iterable[object]
    ) -> Iterator[tuple[Stretch | None, Stretch | None]]:
        """Each gold sentence with its prediction. The side that ends first is padded with None."""
        remaining_golds = iter(golds)
        for number, each in enumerate(objects, 1):
            gold = next(remaining_golds, None)
            if gold is None:  # Only its place is of use, for the error that follows.
                yield None, Stretch(self._file, SentenceNumber(number), [], [], [], (), (), False)
            else:
                yield gold, self._read(each, number, gold)
        for gold in remaining_golds:
            yield gold, None
        self._builder.finish()

    def _read(self, given: object, number: int, gold: Stretch | None) -> Stretch:
        try:
            item = self._item(given, number, gold)
        except BadTag as error:
            raise InputError(self._file, number, "bad-tag", error.with_word) from None
        except (TypeError, ValueError) as error:
            raise InputError(self._file, number, "bad-sentence", str(error)) from None
        for finding in item.findings:
            self._tell_once(finding)
        return self._builder.accept(item.words, item.annotation)

    def _item(self, given: Any, number: int, gold: Stretch | None) -> Item:
        if gold and not isinstance(given, Sentence):
            return items.answer(given, gold, self._dialect_of_answers, self._file, number)
        origin = origin_of(given)
        if origin and self._stands_for_its_file(given, origin):
            return items.as_read(origin, self._file, number)
        item = items.built(given, origin, gold, self._file, number)
        if origin and origin.file.is_blind and self._builder.role is not Role.GOLD:
            return items.filled_in(item)
        return item

    def _stands_for_its_file(self, sentence: Sentence, origin: Origin) -> bool:
        if self._for_writing:
            return False
        if origin.file.corrected != self._corrected:
            message = (
                f"the sentences were read with corrected={origin.file.corrected}, but are scored "
                f"with corrected={self._corrected}; give both calls the same value"
            )
            self._tell_once(Finding(self._file, None, "mixed-corrections", message))
            return False
        return not origin.file.is_blind and origin.is_unchanged_in(sentence)

    def _tell_once(self, finding: Finding) -> None:
        if finding not in self._told:
            self._told.add(finding)
            self._builder.diagnostics.record(finding)
