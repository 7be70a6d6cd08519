"""The 95% interval of F."""

import random
import unittest

from parseme_eval.counts import Counts
from parseme_eval.significance import intervals
from parseme_eval.significance.series import Series

from .support import TaskTest, corpus_text, cupt, random_corpus, run


class IntervalTest(TaskTest):
    def test_a_perfect_system_has_wilsons_interval(self):
        rng, checked = random.Random(26), 0
        for rules in ("documented", "published") * 2:
            for language in ("AA", "BB", "CC"):
                text = corpus_text(random_corpus(rng, 6))
                self.write(f"gold/{language}/train.cupt", corpus_text(random_corpus(rng, 6)))
                self.write(f"gold/{language}/test.cupt", text)
                self.write(f"s/a/{language}/test.system.cupt", text)
            folders = "--gold", self.folder / "gold", "--pred", self.folder / "s" / "a"
            languages = run(*folders, "--jobs=1", "--format=json").json["languages"].values()
            [system] = self.compare("--rules", rules, "--format", "json").json["systems"]
            for name, estimate in system["measures"].items():
                lines = [each["phenomena"].get(name, each["global"]) for each in languages]
                if all(line["mwe"]["gold"] for line in lines):
                    size = 3 * 3 / sum(1 / line["mwe"]["gold"] for line in lines)
                    share = size / (size + 1.959964**2)  # The lower bound if all are right.
                    self.assertEqual((estimate["f1"], estimate["ci"][1]), (1, 1))
                    self.assertAlmostEqual(estimate["ci"][0], 2 * share / (1 + share), 6)
                    checked += 1
        self.assertGreater(checked, 20)

    def test_the_interval_holds_f_where_all_resamples_lie_above_it(self):
        # P = 1/2 and R = 1 everywhere. A resample that keeps a language draws its MWE once or more.
        for number in range(40):
            self.write(f"gold/L{number}/test.cupt", cupt("a=1:VID", *["b"] * 9))
            self.write(f"s/a/L{number}/test.system.cupt", cupt("a=1:VID", "b=1:VID", *["b"] * 8))
        [system] = self.compare("--measures", "mwe", "--format", "json").json["systems"]
        low, high = system["measures"]["mwe"]["ci"]
        self.assertAlmostEqual(low, 2 * 0.393 / 1.393, places=3)  # Wilson's bound for 40 of 80.
        self.assertGreater(high, 0.8)


class PartsTest(unittest.TestCase):
    def resampled(self, sentences, seed="0"):
        counts = dict(enumerate(sentences))
        [resampled] = intervals.resample(intervals.Population(len(sentences), [counts]), seed)
        return Series([counts], [0]), [resampled]

    def test_wilsons_interval_is_that_of_the_textbook(self):
        # Newcombe (1998) gives these bounds for 81 of 263, 0 of 20 and 1 of 29.
        for counts, shares in [
            (Counts(81, 144, 200), (0.2553, 0.3662)),
            (Counts(0, 5, 15), (0, 0.1611)),
            (Counts(1, 1, 29), (0.0061, 0.1718)),
        ]:
            bounds = intervals.wilson_interval(
                counts.f1, counts.gold + counts.pred - counts.correct
            )
            self.assertEqual(tuple(round(f1 / (2 - f1), 4) for f1 in bounds), shares)

    def test_a_small_language_makes_a_mean_less_sure(self):
        few, many, none, left_out = (
            {0: counts} for counts in (Counts(1, 2, 2), Counts(50, 80, 120), Counts(), Counts(0, 1))
        )
        languages = [few, many, none, left_out]
        for members, size in ([1], 150), ([0, 1], 4 * 50 / 17), ([0, 1, 2], 9 * 50 / 17), ([2], 0):
            self.assertAlmostEqual(intervals.effective_size(Series(languages, members)), size)

    def test_the_bootstrap_of_a_proportion(self):
        # F is the share of right sentences, so the interval is 0.5 ± 1.96 * sqrt(0.25 / 100).
        half = [Counts(1, 1, 1), Counts(0, 1, 1)] * 50
        low, high = intervals.bootstrap_bounds(*self.resampled(half))
        self.assertAlmostEqual(low, 0.402, delta=0.015)
        self.assertAlmostEqual(high, 0.598, delta=0.015)

    def test_the_bootstrap_decides_where_a_few_sentences_hold_all_the_mwes(self):
        series, resampled = self.resampled([Counts(50, 50, 50), Counts(0, 50, 50)])
        self.assertEqual(intervals.interval(0.5, series, series, resampled), (0, 1))

    def test_a_language_is_left_out_if_no_draw_hits_one_of_its_gold_mwes(self):
        for right, size in ((1, 3), (2, 40), (0, 5), (5, 5)):
            sentences = [Counts(1, 1, 1)] * right + [Counts()] * (size - right)
            [first], [second] = (self.resampled(sentences, seed)[1] for seed in "01")
            expected = (1 - right / size) ** size if right else 0
            self.assertAlmostEqual(first.count(None) / 1000, expected, delta=0.035)
            self.assertEqual(first == second, right in (0, size))
