"""Score every run's prediction for one language."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import Enum, auto

from ..counts import Counts
from ..diagnostics import Diagnostics
from ..files import Source, name_of
from ..scoring.diversity import diversity, types_found
from ..scoring.results import Line, SavedReport
from ..scoring.scorer import Options, Scorer, SentenceResult, Tally
from ..scoring.training import SeenIndex
from ..signature import hash_gold, hash_train
from .discovery import Language
from .results import SCORED, LanguageResults, RunResult, load_runs


class Detail(Enum):
    """What a command needs to know of a prediction besides its scores."""

    NOTHING = auto()
    DIVERSITY = auto()
    COUNTS_BY_SENTENCE = auto()


class LanguageScorer:
    """Reads one language's gold and train data once, and scores any number of runs."""

    def __init__(self, language: Language, options: Options, strict: bool) -> None:
        assert language.gold is not None
        self.diagnostics = Diagnostics(strict=strict)
        self.train = None
        if language.train is not None:
            self.train = SeenIndex(list(language.train.values()), options.dialect, self.diagnostics)
        self._scorer = Scorer(self.train, options)
        self.golds = list(self._scorer.read_gold(language.gold, self.diagnostics))

    def sentences(self, source: Source | None) -> Iterator[SentenceResult]:
        """Score a prediction. None stands for one with no MWE."""
        if source is None:
            yield from self._scorer.score_nothing(self.golds)
            return
        # The warnings about a file are dropped if it turns out to have an error.
        own = Diagnostics(strict=self.diagnostics.strict)
        yield from self._scorer.score(self.golds, source, own)
        self.diagnostics.merge(own)

    def result(self, source: Source | None, detail: Detail) -> RunResult:
        # The sentences are not kept, since each holds on to a part of its file.
        tally = Tally()
        types = []
        scores_by_number = {}
        for number, sentence in enumerate(self.sentences(source)):
            if not sentence.scores:
                continue
            tally.update(sentence.scores.items())
            if detail is Detail.DIVERSITY:
                types += types_found(sentence)
            elif detail is Detail.COUNTS_BY_SENTENCE:
                scores_by_number[number] = sentence.scores
        report = SavedReport(name_of(source), None, self._scorer.add_up(tally))
        if detail is Detail.DIVERSITY:
            return RunResult(SCORED, report, diversity=diversity(types))
        return RunResult(SCORED, report, by_sentence=_counts_by_line(scores_by_number))


def score_language(
    language: Language, options: Options, strict: bool, detail: Detail, forgiving: bool
) -> LanguageResults:
    """Score every run. If we are `forgiving`, one with an error counts 0 and gets a warning."""
    scorer = LanguageScorer(language, options, strict)
    runs = load_runs(
        language,
        load=lambda source: scorer.result(source, detail),
        make_zeros=lambda others: scorer.result(None, detail),
        diagnostics=scorer.diagnostics,
        forgiving=forgiving,
    )
    return LanguageResults(
        language.name,
        runs,
        scorer.diagnostics,
        hashes={"gold": hash_gold(scorer.golds), "train": hash_train(scorer.train)},
        train_names=None if language.train is None else list(language.train),
        sentences=len(scorer.golds),
    )


def _counts_by_line(sentences: dict[int, Mapping[Line, Counts]]) -> dict[Line, dict[int, Counts]]:
    by_line: dict[Line, dict[int, Counts]] = {}
    distinct: dict[Counts, Counts] = {}  # Equal counts share one object, which saves much memory.
    for number, scores in sentences.items():
        for line, counts in scores.items():
            by_line.setdefault(line, {})[number] = distinct.setdefault(counts, counts)
    return by_line
