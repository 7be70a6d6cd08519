"""The wording of all that qualifies the scores of a task, a ranking or a comparison.

Warnings, verdicts, tables and pages take their caveats from here. A function that returns a list
gives whole sentences, and none if its caveat does not apply.
"""

from __future__ import annotations

from collections.abc import Collection, Container, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, Optional

from ..diagnostics import as_title, counted, listed
from ..names import language_title
from ..scoring.measures import heading
from ..scoring.results import Line
from ..significance.evidence import BY_RUNS, BY_SENTENCES, LEVEL, Evidence
from ..significance.intervals import RESAMPLES
from ..significance.p_values import TRIALS
from ..tables.table import score
from .layout import DEV, TRAIN, TRAIN_AND_DEV

MOST_NAMED = 4

SUBMISSION_COUNTS_0 = "this submission counts 0"


def as_sentence(clause: str) -> str:
    return f"{as_title(clause)}."


def _languages(codes: Sequence[str], most: int | None = None) -> str:
    return listed([language_title(code) for code in codes], most)


# What counts as seen.

# For each language, the names of its train files. They are None if we do not know them.
TrainFiles = Mapping[str, Optional[Sequence[str]]]


def only_some_train(languages: Sequence[str], lacking: Iterable[str], names: Iterable[str]) -> str:
    """Say which train files these languages are `lacking`, and the `names` of those they have."""
    fault = f"there is no {' or '.join(lacking)} for {_languages(languages)}"
    return f"{fault}, so only {' or '.join(names)} counts as seen there"


def all_unseen(languages: Sequence[str]) -> str:
    return f"there is no train data for {_languages(languages)}, so all MWEs there count as unseen"


def missing_train(
    train: TrainFiles, lines: Iterable[Line], shown: Container[str] | None = None
) -> list[str]:
    """Name the languages that are `shown` and lack train data, if one of the lines needs it."""
    if not any(line.label for line in lines):
        return []
    languages_by_names: dict[tuple[str, ...], list[str]] = {}
    for language, files in train.items():
        if files is not None and (shown is None or language in shown):
            languages_by_names.setdefault(tuple(files), []).append(language)
    clauses = []
    for names, languages in sorted(languages_by_names.items()):
        if not names:
            clauses.append(all_unseen(languages))
        elif lacking := _only_in_other_languages(names, train):
            clauses.append(only_some_train(languages, lacking, names))
    return [as_sentence(clause) for clause in clauses]


def _only_in_other_languages(names: Sequence[str], train: TrainFiles) -> list[str]:
    """The train files, apart from dev, that some language has and that are not among `names`."""
    covered = {*names, DEV}
    if TRAIN in names or TRAIN_AND_DEV in names:  # Either stands for the other.
        covered |= {TRAIN, TRAIN_AND_DEV}
    return [name for name in _train_names(train) if name not in covered]


def what_is_seen(train: TrainFiles, lines: Iterable[Line]) -> list[str]:
    """Say which data counts as seen, if one of the lines depends on that."""
    label = next((line.label for line in lines if line.label), None)
    if label is None:
        return []
    names = _train_names(train)
    place = " or ".join(names) if names else f"the {seen_data(train, label)}"
    return [f"An MWE counts as seen if one with the same lemmas is in {place}."]


def advice_on_dev(train: TrainFiles, lines: Iterable[Line]) -> list[str]:
    """Say how to keep dev from counting as seen, if it counts for one of the lines."""
    names = _train_names(train)
    if any(line.label for line in lines) and (DEV in names or TRAIN_AND_DEV in names):
        return [f"For edition 1.1, where dev is not seen, give --train {TRAIN} alone."]
    return []


def seen_data(train: TrainFiles, label: str) -> str:
    """Describe the data that counts as seen. Of saved reports we know only the label."""
    clue = " ".join(_train_names(train)) or label.lower()
    if "dev" not in clue:
        return "training data"
    return "training or development data" if "train" in clue else "development data"


def _train_names(train: TrainFiles) -> list[str]:
    return list(dict.fromkeys(name for names in train.values() for name in names or ()))


# Languages that lack gold MWEs of a kind.


def no_score(lines: Iterable[Line]) -> list[str]:
    return [f"There is no {heading(line)} F, since gold has no such MWE." for line in lines]


def no_gold(languages_by_line: Mapping[Line, Collection[str]]) -> list[str]:
    """Name the languages that count 0 in the mean of each line, since gold has no such MWE."""
    measures: dict[tuple[str, bool], list[str]] = {}
    for line, languages in languages_by_line.items():
        if languages:
            case = _languages(sorted(languages)), line.is_category
            measures.setdefault(case, []).append(f"{heading(line)} F")
    sentences = []
    for (names, is_category), titles in measures.items():
        condition = " and the system predicts one" if is_category else ""
        sentences.append(
            f"For {listed(titles)}, the mean counts 0 where gold has no such MWE{condition}: "
            f"in {names}."
        )
    return sentences


# Means that do not cover the same languages.


class Gap(NamedTuple):
    """The languages for which a system has no result."""

    system: str
    languages: tuple[str, ...]
    is_in_every_run: bool = True


class Extra(NamedTuple):
    """The languages that are in one system's mean, but not in every mean that it is compared with.

    If they `lack_gold`, only the system's own wrong MWEs have put them there.
    """

    system: str
    languages: tuple[str, ...]
    lack_gold: bool


class Overlap(NamedTuple):
    """How the means of two systems differ in their languages.

    `scores` has each system's F on the `shared` languages, if there are any.
    """

    systems: tuple[str, str]
    gaps: tuple[Gap, ...]
    extras: tuple[Extra, ...]
    shared: tuple[str, ...]
    scores: Mapping[str, float]

    def is_led_by(self, system: str) -> bool:
        """Whether this system is ahead on the shared languages."""
        return _leader(self.scores) == {system}

    @property
    def differs_only_by_run(self) -> bool:
        """Whether the one difference is that both systems lack the same languages in some runs."""
        lacking = [gap.languages for gap in self.gaps if not gap.is_in_every_run]
        return len(lacking) == 2 and lacking[0] == lacking[1] and not self.extras


def no_result(gap: Gap, most_named: int | None = None) -> str:
    when = "" if gap.is_in_every_run else " in some runs"
    languages = _languages(gap.languages, most_named)
    return f"{gap.system} has no result for {languages}{when}, and counts 0 there"


def lowered_means(systems: Sequence[str]) -> list[str]:
    if not systems:
        return []
    return [f"For {listed(systems)}, a language with no result counts 0 in these means."]


def level(systems: Sequence[str], figure: str) -> str:
    return f"{listed(systems, MOST_NAMED)} are level at {figure}"


def ahead(leader: str, rivals: Sequence[str], ours: str, theirs: str) -> str:
    return f"{leader} leads {listed(rivals, MOST_NAMED)}, with {ours} against {theirs}"


def _lead(scores: Mapping[str, float], percent: bool) -> str:
    """Say which of two systems is ahead."""
    first, second = sorted(scores, key=lambda system: -round(scores[system], 4))
    ours, theirs = score(scores[first], percent), score(scores[second], percent)
    return level([first, second], ours) if ours == theirs else ahead(first, [second], ours, theirs)


def _also_includes(extra: Extra) -> str:
    clause = f"the mean of {extra.system} also includes {_languages(extra.languages, MOST_NAMED)}"
    if extra.lack_gold:
        return f"{clause} at 0, since {extra.system} predicts such MWEs there and gold has none"
    return clause


def unlike_means(overlap: Overlap) -> str:
    """Say how two means differ in their languages."""
    reasons = [no_result(gap, MOST_NAMED) for gap in overlap.gaps]
    reasons += [_also_includes(extra) for extra in overlap.extras]
    means = f"the means of {listed(overlap.systems)}"
    fault = "cover different languages"
    if overlap.differs_only_by_run:
        fault = "do not cover the same languages in every run"
    return f"{means} {fault}: {'; '.join(reasons)}."


def on_shared_languages(overlap: Overlap, percent: bool) -> str:
    """Say who leads on the languages that two systems both cover."""
    if not overlap.shared:
        when = "" if all(gap.is_in_every_run for gap in overlap.gaps) else " in every run"
        return f"There is no language that both cover{when}."
    languages = counted(len(overlap.shared), "language")
    return f"On the {languages} that both cover, {_lead(overlap.scores, percent)}."


class Pairing(NamedTuple):
    """Two scores that stand together in a table, by system, and how their means overlap."""

    measure: str
    scores: Mapping[str, float]
    overlap: Overlap | None


def misleading_means(pairings: Iterable[Pairing], percent: bool) -> list[str]:
    """Qualify the scores in a table, unless its marks for missing results say enough."""
    first_sentences: dict[Hashable, str] = {}
    further_measures: dict[Hashable, list[str]] = {}
    for measure, scores, overlap in pairings:
        if overlap is None:
            continue
        fair_leader = _leader(overlap.scores)
        if fair_leader == _leader(scores) and not overlap.extras:
            continue
        case: Hashable = overlap.systems, overlap.gaps, overlap.extras, overlap.shared, fair_leader
        if case in first_sentences:
            further_measures.setdefault(case, []).append(measure)
        else:
            outcome = on_shared_languages(overlap, percent)
            first_sentences[case] = f"For {measure}, {unlike_means(overlap)} {outcome}"
    for case, measures in further_measures.items():
        first_sentences[case] += f" The same holds for {listed(measures)}, with other figures."
    return list(first_sentences.values())


def _leader(scores: Mapping[str, float]) -> frozenset[str]:
    """The system that is ahead, or both if they are level."""
    best = round(max(scores.values(), default=0), 4)
    return frozenset(system for system, f1 in scores.items() if round(f1, 4) == best)


# Runs.

TOO_FEW_RUNS = "too few runs to tell"


def mean_of_runs(run_counts: Collection[int]) -> list[str]:
    """Explain `±`, if some system has several runs."""
    fewest, most = min(run_counts), max(run_counts)
    if most == 1:
        return []
    runs = f"{most} runs" if fewest == most else f"each system's runs ({fewest} to {most})"
    return [f"Scores are means over {runs}, and ± gives the sample standard deviation of F."]


def names_of_runs(system: str, names: Sequence[str]) -> list[str]:
    if len(names) == 1:
        return []
    return [f"The runs of {system} are {listed(names, most=MOST_NAMED + 1)}."]


def too_few_runs(systems: Sequence[str]) -> list[str]:
    if not systems:
        return []
    return [
        f"For {listed(systems)}, p against the next row cannot be below {LEVEL}: the two rows "
        f"together have {TOO_FEW_RUNS}."
    ]


# Tests and intervals.

NO_OTHER_RUNS = "With one run of each system, p says nothing about other seeds."
NO_OTHER_SENTENCES = "Saved reports have no sentences to test, so p holds on this test set only."

INTERVAL = (
    "Low and High bound a 95% interval of F. It spans both the bootstrap interval "
    f"({RESAMPLES:,} resamples of sentences) and Wilson's score interval."
)
HOLM = "p (Holm) is adjusted for the number of systems, but not for the number of measures."

_METHODS = {
    BY_RUNS: "a permutation test on the runs",
    BY_SENTENCES: "approximate randomisation on the sentences",
}
_RUNS_IN_EACH_TRIAL = (
    "Each trial on the sentences adds noise from Student's t for the variance between runs, which "
    "errs on the safe side when runs share few answers."
)


def how_neighbours_are_tested(subject: str, evidence: Collection[Evidence]) -> list[str]:
    """Say what the p-values of a ranking test, and how."""
    tests = [test for test in _METHODS if any(test in each.p_values for each in evidence)]
    if not tests:
        return []
    methods = " and by ".join(_METHODS[test] for test in tests)
    sentences = [f"p tests {subject} against that of the next row, by {methods}."]
    if len(tests) > 1:
        sentences.append("It is the larger of the two p-values.")
        sentences.append(_RUNS_IN_EACH_TRIAL)
    if BY_SENTENCES not in tests:
        sentences.append(NO_OTHER_SENTENCES)
    if any(BY_RUNS not in each.p_values for each in evidence):
        sentences.append(NO_OTHER_RUNS)
    return sentences


def how_the_baseline_is_tested(baseline: str) -> list[str]:
    method = f"two-sided {_METHODS[BY_SENTENCES]} ({TRIALS:,} trials)"
    return [f"p tests the difference from {baseline}, by {method}.", NO_OTHER_RUNS]


def same_for_runs(runs: int, systems: Sequence[str]) -> str:
    return f"{runs} runs have this warning, from {listed(systems, MOST_NAMED)}"
