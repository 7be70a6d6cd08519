"""`read`: a file as `Sentence` objects, each of which remembers what the file said about it."""

from __future__ import annotations

from ..corpus.annotation import Annotation, Dialect
from ..corpus.builder import Role, SentenceBuilder
from ..corpus.origin import GOLD, Forms, Item, Origin, ReadFile, SentenceNumber
from ..corpus.public import Sentence, public_mwes
from ..corpus.reading import corpus_name, read_with
from ..diagnostics import ERROR, Diagnostics, Finding
from ..files import Source, stamp
from ..model import Stretch
from ..scoring import departures

_ABOUT_THE_HEADER = ("no-header", "no-hash", "repeated-column")


def read(corpus: Source, *, corrected: bool = False, bio: bool = False) -> list[Sentence]:
    """Read the sentences of a file, blind or not. With `bio`, its MWE cells may hold tags."""
    collector = _Collector(corpus_name(corpus, "<corpus>"), Dialect(corrected, bio))
    for _ in read_with(collector, corpus):
        pass
    is_blind = all(_is_blind(item) for item in collector.items)
    file = ReadFile(stamp(corpus), len(collector.items), corrected, is_blind)
    return [_sentence(item, number, file) for number, item in enumerate(collector.items, 1)]


def _is_blind(item: Item) -> bool:
    real_words = len(item.words.forms) - len(item.words.empty_nodes)
    return not item.words.mwes and len(item.annotation.underscores) == real_words


def _sentence(item: Item, number: int, file: ReadFile) -> Sentence:
    shown = item.words
    if file.corrected:
        shown = departures.corrected(shown, shown.empty_nodes)
    as_given = Sentence(shown.forms, public_mwes(shown.mwes), shown.lemmas)
    # The user gets copies of the lists, so that a change to them shows.
    forms = Forms(shown.forms)
    forms.origin = Origin(file, number, item, as_given)
    return Sentence(forms, list(as_given.mwes), list(shown.lemmas))


class _Notebook(Diagnostics):
    """Keeps every warning, however many there are of its kind."""

    def __init__(self) -> None:
        super().__init__()
        self._notes: list[Finding] = []

    def record(self, finding: Finding) -> None:
        if finding.severity == ERROR:
            super().record(finding)
        self._notes.append(finding)

    def take_notes(self) -> list[Finding]:
        """The warnings since the last call."""
        notes, self._notes = self._notes, []
        return notes


class _Collector(SentenceBuilder):
    """Keeps each sentence with its annotation, and with the warnings that concern it."""

    keeps_ranges = True

    def __init__(self, file: str, dialect: Dialect) -> None:
        self._notebook = _Notebook()
        super().__init__(file, Role.ANY, dialect, self._notebook, is_file=True)
        self.items: list[Item] = []
        self._header_notes: list[Finding] = []

    def accept(self, sentence: Stretch, annotation: Annotation) -> Stretch:
        super().accept(sentence, annotation)
        notes = self._notebook.take_notes()
        if header_notes := [each for each in notes if each.kind in _ABOUT_THE_HEADER]:
            self._header_notes = header_notes
        line_of = SentenceNumber(len(self.items) + 1)
        words = sentence._replace(file=GOLD, line_of=line_of, cells=[], read_from=sentence.file)
        underscores = tuple(at for at in annotation.underscores if at not in words.empty_nodes)
        # The remarks are among the notes now, with the lines of the file.
        kept = Annotation(words.mwes, underscores, (), annotation.begun_by_i)
        self.items.append(Item(words, kept, (*self._header_notes, *notes)))
        return sentence
