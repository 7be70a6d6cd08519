"""Turn Python objects into checked sentences, and fit a prediction of any form to gold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from ..diagnostics import Finding, InputError, counted
from ..model import MISSING, CheckedMwe, Stretch
from .annotation import NO_ANNOTATION, Annotation, annotation_of, read_annotation
from .builder import Role, SentenceBuilder
from .memory import Sentence, check_category, check_list, check_mwe, check_sentence
from .origin import GOLD, Origin, numbered, origin_of
from .tags import OUTSIDE, BadTag

_NOTHING = object()
_FORMS_OF_A_PREDICTION = "a Sentence, or a list of tags, of codes or of Mwe"


class ObjectReader:
    """Reads one corpus of objects. In messages, the line is the number of the sentence.

    A sentence that is still as `read` gave it is scored exactly as its file would be, unless we
    are `for_writing` it into another file.
    """

    def __init__(self, builder: SentenceBuilder, for_writing: bool = False) -> None:
        self._builder = builder
        self._file = builder.file
        self._dialect = builder.dialect._replace(bio=True)
        self._for_writing = for_writing
        self._told: set[Finding] = set()

    def sentences(self, items: Iterable[object]) -> Iterator[Stretch]:
        for number, item in enumerate(items, 1):
            yield self._read(item, number, None)
        self._builder.finish()

    def pairs(
        self, golds: Iterable[Stretch], items: Iterable[object]
    ) -> Iterator[tuple[Stretch | None, Stretch | None]]:
        """Each gold sentence with its prediction. The side that ends first is padded with None."""
        gold: Any
        for number, (gold, item) in enumerate(zip_longest(golds, items, fillvalue=_NOTHING), 1):
            if item is _NOTHING:
                yield gold, None
            elif gold is _NOTHING:  # Only its place is of use, for the error that follows.
                yield None, Stretch(self._file, numbered(number), [], [], [], (), (), False)
            else:
                yield gold, self._read(item, number, gold)
        self._builder.finish()

    def _read(self, item: Any, number: int, gold: Stretch | None) -> Stretch:
        try:
            if gold and not isinstance(item, Sentence):
                return self._answer(item, number, gold)
            origin = origin_of(item)
            if not (origin and self._is_as_in_its_file(item, origin)):
                return self._sentence(item, number, gold, origin)
        except BadTag as error:
            raise InputError(self._file, number, "bad-tag", error.with_word) from None
        except (TypeError, ValueError) as error:
            raise InputError(self._file, number, "bad-sentence", str(error)) from None
        words: Stretch = origin.words
        if number != origin.number or self._file != GOLD:
            words = words._replace(file=self._file, line_of=numbered(number))
        if origin.findings:
            self._tell(origin.findings)
        return self._builder.accept(words, origin.annotation)

    def _sentence(
        self, item: Sentence, number: int, gold: Stretch | None, origin: Origin | None
    ) -> Stretch:
        """A sentence that the user has built, or changed since it was read."""
        forms, lemmas, mwes = check_sentence(item)
        filled = lemmas or [MISSING] * len(forms)
        words = Stretch(self._file, numbered(number), forms, filled, [], tuple(mwes), (), True)
        if origin:
            nodes = () if origin.file.corrected else origin.words.empty_nodes
            nodes = tuple(node for node in nodes if node < len(forms))
            words = words._replace(empty_nodes=nodes, has_forms=origin.words.has_forms)
        if gold:
            words = _fitted(words, gold, has_lemmas=lemmas is not None)
        annotation = annotation_of(words.mwes)
        if origin and _equal(item.mwes, origin.as_given.mwes):
            annotation = origin.annotation
            self._tell(origin.findings)
        elif origin:
            annotation = annotation._replace(underscores=origin.annotation.underscores)
        if origin and origin.file.is_blind and self._builder.role is not Role.GOLD:
            return self._builder.accept_filled_in(words, annotation)
        return self._builder.accept(words, annotation)

    def _answer(self, item: object, number: int, gold: Stretch) -> Stretch:
        """A prediction with no words of its own: a list of tags, of codes, or of `Mwe`."""
        items = item if isinstance(item, list) else check_list(item, _FORMS_OF_A_PREDICTION)
        annotation, mwes = NO_ANNOTATION, NO_ANNOTATION.mwes
        if items and not len(gold.forms) == len(items) == items.count(OUTSIDE):
            annotation, places = self._read_answer(items, number, gold)
            mwes = _moved(annotation.mwes, places) if gold.empty_nodes else annotation.mwes
        _, _, forms, lemmas, _, _, nodes, has_forms, _ = gold
        words = Stretch(self._file, numbered(number), forms, lemmas, [], mwes, nodes, has_forms)
        return self._builder.accept(words, annotation)

    def _read_answer(
        self, items: list[Any], number: int, gold: Stretch
    ) -> tuple[Annotation, Sequence[int]]:
        """The annotation, and the position in gold of each word that it counts."""
        places: Sequence[int] = range(len(gold.forms))
        if isinstance(items[0], (tuple, list)):
            places = _real_words(gold) if self._dialect.corrected else places
            return annotation_of([check_mwe(mwe, len(places)) for mwe in items]), places
        annotation = self._read_cells(items)
        if len(items) != len(places) and len(items) != len(places := _real_words(gold)):
            raise InputError(self._file, number, "tag-count", _miscount(items, gold))
        return annotation, places

    def _read_cells(self, cells: list[Any]) -> Annotation:
        try:
            is_printable = "".join(cells).isprintable()
        except TypeError:
            position = [isinstance(cell, str) for cell in cells].index(False)
            raise BadTag(position, cells[position]) from None
        annotation = read_annotation(cells, self._dialect)
        for mwe in () if is_printable else annotation.mwes:
            check_category(mwe.category)  # Unlike a cell of a file, a string can hold a tab.
        if annotation.remarks:  # A message names only the sentence, so add the word.
            remarks = [
                each._replace(message=f"at word {each.position + 1}, {each.message}")
                for each in annotation.remarks
            ]
            return annotation._replace(remarks=tuple(remarks))
        return annotation

    def _is_as_in_its_file(self, item: Sentence, origin: Origin) -> bool:
        if self._for_writing:
            return False
        if origin.file.corrected != self._dialect.corrected:
            message = (
                f"the sentences were read with corrected={origin.file.corrected}, but are scored "
                f"with corrected={self._dialect.corrected}; give both calls the same value"
            )
            self._tell([Finding(self._file, None, "mixed-corrections", message)])
            return False
        return not origin.file.is_blind and _equal(item, origin.as_given)

    def _tell(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            if finding not in self._told:
                self._told.add(finding)
                self._builder.diagnostics.record(finding)


def _fitted(pred: Stretch, gold: Stretch, has_lemmas: bool) -> Stretch:
    """Give a predicted `Sentence` what it may leave out: gold's empty nodes and gold's lemmas."""
    lacking = len(gold.forms) - len(pred.forms)
    if lacking and lacking == len(gold.empty_nodes) and not pred.empty_nodes:
        forms, lemmas, places = list(gold.forms), list(gold.lemmas), _real_words(gold)
        for place, form, lemma in zip(places, pred.forms, pred.lemmas):
            forms[place], lemmas[place] = form, lemma
        mwes = _moved(pred.mwes, places)
        pred = pred._replace(forms=forms, lemmas=lemmas, mwes=mwes, empty_nodes=gold.empty_nodes)
    if has_lemmas or len(pred.forms) != len(gold.forms):
        return pred
    return pred._replace(lemmas=gold.lemmas)


def _real_words(gold: Stretch) -> list[int]:
    """The positions that are not empty nodes."""
    return sorted(set(range(len(gold.forms))).difference(gold.empty_nodes))


def _moved(mwes: Iterable[CheckedMwe], places: Sequence[int]) -> tuple[CheckedMwe, ...]:
    return tuple(CheckedMwe(tuple(places[at] for at in each), name) for each, name in mwes)


def _miscount(cells: list[str], gold: Stretch) -> str:
    return (
        f"the sentence has {counted(len(cells), 'tag')}, but {counted(len(gold.forms), 'word')} at "
        f"{gold.file}:{gold.line}; give one tag per word, with none for a range line such as 2-3 "
        'or for a further sub-word piece, and pad a truncated sentence with "O"'
    )


def _equal(ours: object, theirs: object) -> bool:
    try:
        return bool(ours == theirs)
    except (RuntimeError, ValueError):  # Arrays and tensors have no truth value.
        return False
