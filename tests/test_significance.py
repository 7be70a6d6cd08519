import random
import unittest
from fractions import Fraction
from itertools import combinations, product
from math import atan, comb, cos, pi
from statistics import mean, variance

from parseme_eval.counts import Counts
from parseme_eval.significance.evidence import Runs, weigh
from parseme_eval.significance.p_values import (
    holm,
    least_p_value_of_runs,
    p_value_of_runs,
    p_value_of_sentences,
)
from parseme_eval.significance.series import Series
from parseme_eval.significance.welch import mean_difference


def series(*languages):
    return Series([dict(enumerate(sentences)) for sentences in languages], range(len(languages)))


def p_of(test_sets):
    return p_value_of_sentences(*(series(*side) for side in zip(*test_sets)), seed=0)


def exact_f(sentences):
    correct, pred, gold = map(sum, zip(*sentences))
    return Fraction(2 * correct, pred + gold) if correct else 0


def swapped_differences(test_sets):
    """The size of the difference for every way to swap sentences. The first is as observed."""

    def differences(first, second):
        ways = product(*([(a, b), (b, a)] for a, b in zip(first, second)))
        return [exact_f(ours) - exact_f(theirs) for ours, theirs in (zip(*way) for way in ways)]

    return [abs(sum(way)) for way in product(*(differences(*pair) for pair in test_sets))]


def exact_p(test_sets):
    totals = swapped_differences(test_sets)
    return sum(total >= totals[0] for total in totals) / len(totals)


def chance_beyond(bound, centre, noise, freedom):
    """The chance that `centre` plus Student's t, scaled by the root of `noise`, passes ±`bound`."""

    def area_to(angle):  # The angle atan(t / √freedom) has a density of cos ** (freedom - 1).
        return angle * sum(cos(angle * (step + 0.5) / 50) ** (freedom - 1) for step in range(50))

    low, high = (atan((end - centre) / (noise * freedom) ** 0.5) for end in (-bound, bound))
    return 1 - (area_to(high) - area_to(low)) / (2 * area_to(pi / 2))


def one_mwe_each(own, shared):
    """300 sentences with one gold and one predicted MWE each, so F is the share that is right."""
    return [Counts(int(at in own or 100 <= at < 100 + shared), 1, 1) for at in range(300)]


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
            first, second = variance(f_scores[:2]) / 2, variance(f_scores[2:]) / 3
            freedom = float((first + second) ** 2 / (first**2 / 1 + second**2 / 2))
            totals = swapped_differences([(ours, theirs)])
            observed = min(totals[0], abs(mean(f_scores[:2]) - mean(f_scores[2:])))
            expected = mean(
                chance_beyond(observed, total, first + second, freedom) for total in totals
            )
            self.assertAlmostEqual(evidence.p_values["sentences"], expected, delta=0.02)
            self.assertEqual(evidence.p, max(evidence.p_values.values()))

    def test_seeds_and_sentences_together_explain_what_neither_does_alone(self):
        # One system alone is right in 41 sentences, and the other in 23: swaps alone give 0.033.
        # Each run is also right in about 100 others, with a sample variance of 90.
        ours, theirs = (
            self.runs(*(one_mwe_each(own, shared) for shared in (88, 94, 100, 106, 112)))
            for own in (range(41), range(41, 64))
        )
        noise = 90 / 5 + 90 / 5
        ways = sum(comb(64, k) * chance_beyond(41 - 23, 2 * k - 64, noise, 8) for k in range(65))
        evidence = weigh(ours, theirs, seed=0)
        self.assertAlmostEqual(evidence.p, ways / 2**64, delta=0.01)
        self.assertEqual(evidence.failed_tests, ["sentences"])

    def test_a_run_that_tags_most_words_does_not_make_a_chance_difference_significant(self):
        # The means are 134/300 and 104/300. The flood sinks the F of the second sum to 0.12.
        ours = [one_mwe_each(range(34), shared) for shared in range(98, 103)]
        theirs = [one_mwe_each(range(34, 64), shared) for shared in (98, 99, 101, 102)]
        for wrong_mwes in (0, 1, 20):
            pair = self.runs(*ours), self.runs(*theirs, [Counts(0, wrong_mwes, 1)] * 300)
            for first, second in (pair, pair[::-1]):
                evidence = weigh(first, second, seed=0)
                self.assertEqual(evidence.failed_tests, ["sentences"])
                self.assertGreater(evidence.p, 0.25)

    def test_a_difference_of_the_means_alone_is_no_evidence_from_sentences(self):
        # The means are 1/2 and 1/3, but both sums have P = R = 1/2.
        half = [Counts(1, 1, 1), Counts(0, 1, 1)] * 20
        silent, bold = [Counts(0, 0, 1)] * 40, [Counts(1, 2, 1)] * 40
        evidence = weigh(self.runs(half, half), self.runs(silent, bold), seed=0)
        self.assertEqual(evidence.p_values["sentences"], 1)

    def test_the_noise_has_welchs_scale_and_degrees_of_freedom(self):
        for first, second, expected in [
            # s² is 8 and 9, so v is 4 and 3.
            ([1, 5], [4, 7, 10], (-4, 7**0.5, 7**2 / (4**2 / 1 + 3**2 / 2))),
            # The single run takes s² = 9 and its two degrees of freedom, so v is 9 and 3.
            ([9], [4, 7, 10], (2, 12**0.5, 12**2 / (9**2 / 2 + 3**2 / 2))),
            ([4, 7, 10], [9], (-2, 12**0.5, 12**2 / (9**2 / 2 + 3**2 / 2))),
            # Two equal runs do show their variance, which is 0.
            ([9, 9], [4, 7, 10], (2, 3**0.5, 2)),
        ]:
            for found, value in zip(mean_difference(first, second), expected):
                self.assertAlmostEqual(found, value)
        self.assertIsNone(mean_difference([0.1] * 3, [0.7]))

    def test_the_noise_is_students_t(self):
        # Tables of t give 4.303 for two degrees of freedom and 5%. A normal draw has 0.002% beyond.
        rng, difference = random.Random(0), mean_difference([9, 9], [4, 7, 10])
        beyond = sum(abs(difference.noise(rng)) > 4.303 * 3**0.5 for _ in range(20_000))
        self.assertAlmostEqual(beyond / 20_000, 0.05, delta=0.005)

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
