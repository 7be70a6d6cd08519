import random
import unittest
from fractions import Fraction
from itertools import product

from parseme_eval.cli.naming import distinct_names
from parseme_eval.counts import Counts
from parseme_eval.significance import confidence_intervals, holm, p_value

from .support import FolderTest, cupt, run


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


class CompareTest(FolderTest):
    def test_command(self):
        gold = self.write("gold.cupt", cupt(*["a=1:VID"] * 4))
        worse = cupt("a=1:VID", "a", "a", "a")
        files = [
            self.write(f"{name}/test.system.cupt", text)
            for name, text in zip("abc", [worse, worse, gold.read_bytes()])
        ]
        outcome = run("compare", "--gold", gold, "--pred", *files, "--format", "json")
        self.assertEqual([each["system"] for each in outcome.json["systems"]], ["a", "b", "c"])
        baseline, twin, better = (each["measures"] for each in outcome.json["systems"])
        self.assertEqual((baseline["mwe"]["f1"], baseline["mwe"]["p"]), (0.4, None))
        self.assertEqual({(each["delta"], each["p"]) for each in twin.values()}, {(0, 1)})
        self.assertAlmostEqual(better["mwe"]["delta"], 0.6)
        self.assertAlmostEqual(better["mwe"]["p"], 2 / 8, delta=0.02)
        self.assertEqual(better["mwe"]["p_holm"], 2 * better["mwe"]["p"])
        self.assertEqual(
            run("compare", "--gold", gold, "--pred", *files, "--format", "json"), outcome
        )

    def test_names(self):
        for paths, names in [
            (["r/a.open/GA/test.cupt", "r/b.open/GA/test.cupt.gz"], ["a.open", "b.open"]),
            (["r/old.cupt", "r/new.cupt"], ["old", "new"]),
            (["r/a/x.cupt", "r/b/y.cupt"], ["a/x", "b/y"]),
            (["out.1", "out.2"], ["out.1", "out.2"]),
            (["x.cupt", "./x.cupt"], ["x", "x (2)"]),
            (["r/x.cupt"], ["x"]),
        ]:
            self.assertEqual(distinct_names(paths), names)
