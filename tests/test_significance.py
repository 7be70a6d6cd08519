import random
import unittest
from fractions import Fraction
from itertools import combinations, product
from math import comb
from statistics import NormalDist, variance

from parseme_eval.counts import Counts
from parseme_eval.significance.evidence import Runs, weigh
from parseme_eval.significance.p_values import (
    holm,
    least_p_value_of_runs,
    p_value_of_runs,
    p_value_of_sentences,
)
from parseme_eval.significance.series import Series


def series(*languages):
    return Series([dict(enumerate(sentences)) for sentences in languages], range(len(languages)))


def p_of(test_sets):
    return p_value_of_sentences(*(series(*side) for side in zip(*test_sets)), seed=0)


def exact_f(sentences):
    correct, pred, gold = map(sum, zip(*sentences))
    return Fraction(2 * correct, pred + gold) if correct else 0


def exact_p(test_sets, noise=0):
    """The share of all ways to swap sentences that give at least the observed difference.

    `noise` is the variance of a normal draw that is added to each.
    """

    def differences(first, second):
        ways = product(*([(a, b), (b, a)] for a, b in zip(first, second)))
        return [exact_f(ours) - exact_f(theirs) for ours, theirs in (zip(*way) for way in ways)]

    totals = [abs(sum(way)) for way in product(*(differences(*pair) for pair in test_sets))]
    if noise:
        return sum(chance_beyond(totals[0], total, noise) for total in totals) / len(totals)
    return sum(total >= totals[0] for total in totals) / len(totals)


def chance_beyond(bound, mean, noise):
    normal = NormalDist(mean, noise**0.5)
    return normal.cdf(-bound) + 1 - normal.cdf(bound)


def random_test_set(rng, size):
    golds = [rng.randint(0, 3) for _ in range(size)]
    corrects = ([rng.randint(0, gold) for gold in golds] for _ in range(2))
    return tuple(
        [Counts(c, c + rng.randint(0, 2), g) for c, g in zip(each, golds)] for each in corrects
    )


class SignificanceTest(unittest.TestCase):
    def test_p_agrees_with_exact_enumeration(self):
        rng = random.Random(6)
        for sizes in [[1], [3], [5], [8], [10], [10], [4, 5], [2, 3, 3]]:
            test_sets = [random_test_set(rng, size) for size in sizes]
            self.assertAlmostEqual(p_of(test_sets), exact_p(test_sets), delta=0.02)

    def test_a_tie_survives_rounding(self):
        # F is 0.1, 0.2 and 0.3 or else 0, so swapping all three changes only the order of a sum.
        found = [[Counts(correct, 10, 10)] for correct in (1, 2, 3, 3)]
        nothing = [Counts(0, 10, 10)]
        test_sets = [
            (found[0], nothing),
            (found[1], nothing),
            (nothing, found[2]),
            (found[3], nothing),
        ]
        self.assertAlmostEqual(p_of(test_sets), exact_p(test_sets), delta=0.02)

    def test_least_p(self):
        perfect, silent = [Counts(1, 1, 1)] * 60, [Counts(0, 0, 1)] * 60
        self.assertEqual(p_of([(perfect, silent)]), 1 / 10_001)

    def test_holm(self):
        self.assertEqual(holm([0.25, 0.0625, 0.1875, 0.75]), [0.5625, 0.25, 0.5625, 0.75])
        self.assertEqual(holm([0.75, 0.75]), [1, 1])


class RunsTest(unittest.TestCase):
    def test_by_hand(self):
        # Of the 10 ways to deal these, only the observed one has means 0.305 apart or more.
        self.assertEqual(p_value_of_runs([0.71, 0.62], [0.43, 0.37, 0.28], seed=0), 1 / 10)
        # With three a side, the mirror image counts too.
        self.assertEqual(p_value_of_runs([0.71, 0.62, 0.59], [0.43, 0.37, 0.28], seed=0), 2 / 20)
        self.assertEqual(p_value_of_runs([0.37], [0.71, 0.62], seed=0), 1 / 3)

    def test_ties_count_as_in_exact_arithmetic(self):
        rng = random.Random(9)
        for _ in range(200):
            size = rng.randint(1, 4)
            values = [Fraction(rng.randint(1, 9), 10) for _ in range(size + rng.randint(1, 4))]
            gaps = [
                abs(sum(way) / size - (sum(values) - sum(way)) / (len(values) - size))
                for way in combinations(values, size)
            ]
            floats = list(map(float, values))
            expected = sum(gap >= gaps[0] for gap in gaps) / len(gaps)
            self.assertEqual(p_value_of_runs(floats[:size], floats[size:], seed=0), expected)

    def test_many_runs_are_sampled(self):
        # The five 0.6 fall on one side in 2 * C(13, 4) of C(18, 9) ways.
        p = p_value_of_runs([0.6] * 5 + [0.3] * 4, [0.3] * 9, seed=0)
        self.assertAlmostEqual(p, 1430 / 48_620, delta=0.006)
        self.assertEqual(p_value_of_runs([0.6] * 20, [0.3] * 20, seed=0), 1 / 10_001)

    def test_too_few_runs_cannot_get_below_five_percent(self):
        for first, second in product(range(1, 6), [1, 2, 3, 4, 5, 19, 20]):
            least = p_value_of_runs([1] * first, [0] * second, seed=0)
            self.assertAlmostEqual(least_p_value_of_runs(first, second), least, delta=0.001)


class EvidenceTest(unittest.TestCase):
    def runs(self, *runs):
        return Runs([float(exact_f(each)) for each in runs], [series(each) for each in runs])

    def test_runs_are_added_up_and_scaled_before_sentences_are_swapped(self):
        rng = random.Random(24)
        for _ in range(6):
            golds = [rng.randint(1, 3) for _ in range(8)]
            runs = [[Counts(rng.randint(0, g), g + 1, g) for g in golds] for _ in range(5)]
            ours = [Counts(*(3 * sum(each) for each in zip(*row))) for row in zip(*runs[:2])]
            theirs = [Counts(*(2 * sum(each) for each in zip(*row))) for row in zip(*runs[2:])]
            evidence = weigh(self.runs(*runs[:2]), self.runs(*runs[2:]), seed=0)
            f_scores = [exact_f(each) for each in runs]
            noise = variance(f_scores[:2]) / 2 + variance(f_scores[2:]) / 3
            expected = exact_p([(ours, theirs)], noise)
            self.assertAlmostEqual(evidence.p_values["sentences"], expected, delta=0.02)
            self.assertEqual(evidence.p, max(evidence.p_values.values()))

    def test_seeds_and_sentences_together_explain_what_neither_does_alone(self):
        # Each of 300 sentences has one gold and one predicted MWE, so F is the share that is right.
        def run(own, shared):
            return [Counts(int(at in own or 100 <= at < 100 + shared), 1, 1) for at in range(300)]

        # One system alone is right in 41 sentences, and the other in 23: swaps alone give 0.033.
        # Each run is also right in about 100 others, with a sample variance of 90.
        ours, theirs = (
            self.runs(*(run(own, shared) for shared in (88, 94, 100, 106, 112)))
            for own in (range(41), range(41, 64))
        )
        noise = 90 / 5 + 90 / 5
        ways = sum(comb(64, k) * chance_beyond(41 - 23, 2 * k - 64, noise) for k in range(65))
        evidence = weigh(ours, theirs, seed=0)
        self.assertAlmostEqual(evidence.p, ways / 2**64, delta=0.01)  # That is 0.072.
        self.assertEqual(evidence.failed_tests, ["sentences"])

    def test_copying_every_run_never_lowers_p(self):
        rng, significant = random.Random(25), []
        for _ in range(15):
            ours, theirs = random_test_set(rng, 30)
            if rng.random() < 0.3:
                ours = [Counts(each.gold, each.gold, each.gold) for each in ours]
            single = weigh(self.runs(ours), self.runs(theirs), seed=0)
            copies = [self.runs(*[each] * rng.randint(4, 6)) for each in (ours, theirs)]
            copied = weigh(*copies, seed=0)
            self.assertEqual(copied.p_values["sentences"], single.p)
            self.assertGreaterEqual(copied.p, single.p)
            self.assertEqual(bool(copied.failed_tests), single.p >= 0.05)
            significant.append(single.p < 0.05)
        self.assertEqual(set(significant), {True, False})

    def test_one_run_needs_twenty_against_it(self):
        for runs, is_too_few in ((19, True), (20, False)):
            evidence = weigh(Runs([0.9], []), Runs([0.1] * runs, []), seed=0)
            self.assertEqual(evidence.has_too_few_runs, is_too_few)
            self.assertEqual(evidence.failed_tests, ["runs"] if is_too_few else [])
