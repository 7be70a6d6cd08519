import random
import unittest
from fractions import Fraction
from itertools import combinations, product

from parseme_eval.counts import Counts
from parseme_eval.significance import confidence_intervals, holm, p_value, p_value_of_runs


def mean_f(scores):
    return sum(each.f1 for each in scores) / len(scores)


def exact_f(sentences):
    correct, pred, gold = map(sum, zip(*sentences))
    return Fraction(2 * correct, pred + gold) if correct else 0


def exact_p(test_sets):
    """The share of all ways to swap sentences that give at least the observed difference."""

    def differences(first, second):
        ways = product(*([(a, b), (b, a)] for a, b in zip(first, second)))
        return [exact_f(ours) - exact_f(theirs) for ours, theirs in (zip(*way) for way in ways)]

    totals = [abs(sum(way)) for way in product(*(differences(*pair) for pair in test_sets))]
    return sum(total >= totals[0] for total in totals) / len(totals)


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
            self.assertAlmostEqual(
                p_value(test_sets, mean_f, seed=0), exact_p(test_sets), delta=0.02
            )

    def test_a_tie_survives_rounding(self):
        # The sums of F are 1/3 apart in two of the four ways to swap, and 1 apart in the others.
        test_sets = [([Counts(1, 1, 2)], [Counts(0, 1, 2)]), ([Counts(0, 1, 5)], [Counts(1, 1, 5)])]
        offsets = iter([1e-15])

        def noisy_mean(scores):
            """Makes the observed difference, which comes first, a rounding error larger."""
            return mean_f(scores) + next(offsets, 0)

        self.assertEqual(p_value(test_sets, noisy_mean, seed=0), 1)

    def test_least_p(self):
        perfect, silent = [Counts(1, 1, 1)] * 60, [Counts(0, 0, 1)] * 60
        self.assertEqual(p_value([(perfect, silent)], mean_f, seed=0), 1 / 10_001)

    def test_interval_of_a_proportion(self):
        # F is the share of right sentences, so the interval is 0.5 ± 1.96 * sqrt(0.25 / 100).
        half, perfect = [Counts(1, 1, 1), Counts(0, 1, 1)] * 50, [Counts(2, 2, 2)] * 100
        (low, high), certain = confidence_intervals([half, perfect], seed=0)
        self.assertAlmostEqual(low, 0.402, delta=0.015)
        self.assertAlmostEqual(high, 0.598, delta=0.015)
        self.assertEqual(certain, (1, 1))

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
