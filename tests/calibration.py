"""Simulated tasks, on which the benchmark checks that p-values and intervals keep their word.

A system has a usual answer to each sentence, which its runs mostly repeat. So two systems that are
equal on the whole language still differ on a test set, however many runs they have.
"""

import random
from statistics import fmean

from parseme_eval.counts import Counts, add_up
from parseme_eval.significance import intervals
from parseme_eval.significance.evidence import Runs, weigh
from parseme_eval.significance.series import Series

LANGUAGES = 4
SENTENCES = 400
GOLD_RATE = 0.25  # The share of sentences that have a gold MWE.
SPURIOUS_RATE = 0.05
RECALL = 0.6
LOYALTY = 0.9  # How often a run repeats its system's usual answer to a sentence.
TRUE_F = 2 * GOLD_RATE * RECALL / (GOLD_RATE + GOLD_RATE * RECALL + SPURIOUS_RATE)


def _answer(rng, gold):
    correct = int(gold and rng.random() < RECALL)
    return Counts(correct, correct + (rng.random() < SPURIOUS_RATE), gold)


def _test_sets(rng):
    return [[int(rng.random() < GOLD_RATE) for _ in range(SENTENCES)] for _ in range(LANGUAGES)]


def _steady_run(rng, habits):
    return [
        [each if rng.random() < LOYALTY else _answer(rng, each.gold) for each in usual]
        for usual in habits
    ]


def uneven_run(rng, habits):
    """A run that may be much weaker than the others: it leaves up to 30% of its answers empty."""
    kept = rng.uniform(0.7, 1)
    return [
        [each if rng.random() < kept else Counts(gold=each.gold) for each in usual]
        for usual in habits
    ]


def collapsing_run(rng, habits):
    """A run that collapses one time in ten: it then has five MWEs in each sentence, all wrong."""
    if rng.random() < 0.1:
        return [[Counts(0, 5, each.gold) for each in usual] for usual in habits]
    return _steady_run(rng, habits)


def _system(rng, test_sets, runs, make_run=_steady_run):
    habits = [[_answer(rng, gold) for gold in golds] for golds in test_sets]
    series = []
    for _ in range(runs):
        languages = []
        for answers in make_run(rng, habits):
            languages.append({at: each for at, each in enumerate(answers) if any(each)})
        series.append(Series(languages, range(LANGUAGES)))
    f_scores = [fmean(add_up(each.values()).f1 for each in run.languages) for run in series]
    return Runs(f_scores, series)


def false_alarms(tasks, runs, make_run=_steady_run):
    """For two equal systems, the share of p below 0.05: by our rule, and by the runs alone."""
    rng = random.Random(runs)
    ours, by_runs = 0, 0
    for seed in range(tasks):
        test_sets = _test_sets(rng)
        first, second = (_system(rng, test_sets, runs, make_run) for _ in range(2))
        evidence = weigh(first, second, seed)
        ours += evidence.p < 0.05
        by_runs += evidence.p_values.get("runs", 1) < 0.05
    return ours / tasks, by_runs / tasks


def _holds(true_f, series, sentences, seed):
    """Whether the interval holds the true F. `sentences` has the size of each language."""
    by_language = []
    for number, (counts, size) in enumerate(zip(series.languages, sentences)):
        population = intervals.Population(size, [counts])
        by_language += intervals.resample(population, f"{seed} {number}")
    f1 = fmean(add_up(each.values()).f1 for each in series.languages)
    low, high = intervals.interval(f1, series, series, by_language)
    return low <= true_f <= high


def macro_coverage(tasks):
    """The share of macro intervals that hold the F which the system has on endless test data."""
    rng = random.Random(0)
    covered = 0
    for seed in range(tasks):
        _, [series] = _system(rng, _test_sets(rng), runs=1)
        covered += _holds(TRUE_F, series, [SENTENCES] * LANGUAGES, seed)
    return covered / tasks


def _small_test_set(rng, gold_mwes, true_f):
    sentences = []
    for gold in [1, 0] * gold_mwes:
        correct = int(gold and rng.random() < true_f)
        spurious = rng.random() < (1 - true_f) / 2
        sentences.append(Counts(correct, correct + spurious, gold))
    return dict(enumerate(sentences))


def coverage(tasks, sizes, true_f):
    """The same for languages with so many gold MWEs, in half their sentences, and P = R = F."""
    rng = random.Random(" ".join(map(str, [*sizes, true_f])))
    covered = 0
    for seed in range(tasks):
        languages = [_small_test_set(rng, size, true_f) for size in sizes]
        series = Series(languages, range(len(sizes)))
        covered += _holds(true_f, series, map(len, languages), seed)
    return covered / tasks
