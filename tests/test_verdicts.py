"""What a verdict, and the notes under a table, say about two systems."""

import random
import re
import shutil
from functools import partial

from .support import TaskTest, cupt, report, run


class SignificanceTest(TaskTest):
    def test_copies_of_two_close_systems_lack_test_data(self):
        self.predict_runs(a=[12] * 4, b=[10] * 4)  # They differ in two sentences, so p is 2/4.
        self.assertAlmostEqual(self.leader()["p"], 0.5, delta=0.02)
        self.assertEqual(self.leader()["test"], "sentences")
        self.assertRegex(self.verdict(), r"is not significant.* would take more test data\.$")

    def test_scattered_runs_lack_runs(self):
        self.predict_runs(a=[20] * 6 + [1, 1], b=[2, 3, 3])
        self.assertEqual(self.leader()["test"], "runs")
        self.assertRegex(self.verdict(), r"is not significant.* would take more runs\.$")

    def test_a_dead_run_that_hides_a_large_gain_may_need_only_more_runs(self):
        for runs in (
            {"a": [20] * 5, "b": [12, 12, 12, 12, 0]},
            {"a": [14, 14, 14, 14, 20], "b": [12] * 5},
        ):
            self.predict_runs(**runs)
            self.assertRegex(self.verdict(), r"would take more runs, more test data, or both\.$")

    def test_both_may_be_short(self):
        self.predict_runs(a=[12] * 2, b=[10] * 2)
        self.assertRegex(self.verdict(), "too few runs.*take more runs, and perhaps more test data")

    def test_a_large_gain_passes_both_tests(self):
        self.predict_runs(a=[20, 19, 18, 19], b=[2, 2, 3, 3])
        self.assertEqual((self.leader()["p"], self.leader()["test"]), (2 / 70, "runs"))
        self.assertRegex(self.verdict(), r"The difference is significant \(p = 0.0286\)\.$")

    def test_single_runs_say_nothing_about_other_seeds(self):
        self.predict(a_EN=20, b_EN=2)
        self.assertRegex(self.verdict(), "is significant.*nothing about other seeds")
        self.assertIn("nothing about other seeds", self.compare().out)

    def test_saved_reports_hold_on_this_test_set_only(self):
        for number in range(4):
            self.write(f"s/a/{number}/EN/results.txt", report((7, 8, 8)))
            self.write(f"s/b/{number}/EN/results.txt", report((1, 8, 8)))
        self.assertRegex(run("rank", self.folder / "s").out, "is significant.*this test set only")
        latex = run("rank", self.folder / "s", "--format", "latex").out
        self.assertRegex(latex, "caption.*this test set only")

    def test_the_legend_says_just_what_the_tests_were(self):
        sentences = ("larger of the two", "Student's t", "about other seeds", "this test set only")
        for runs, expected in [
            ({"a": [12], "b": [10]}, [False, False, True, False]),
            ({"a": [12, 12]}, [True, True, False, False]),
            ({"c": [3]}, [True, True, True, False]),
        ]:
            self.predict_runs(**runs)
            out = self.rank("--format", "markdown").out
            self.assertEqual([each in out for each in sentences], expected)

    def test_only_three_systems_get_holms_adjustment_and_only_two_a_test(self):
        for name, expected in (
            ("a", []),
            ("b", ["p tests"]),
            ("c", ["p (Holm)", "p tests", "p (Holm)"]),
        ):
            self.predict(**{f"{name}_EN": 5})
            self.assertEqual(re.findall(r"p tests|p \(Holm\)", self.compare().out), expected)
        self.assertIn("## Macro-averaged F (documented rules)", self.compare().out)


class LikeWithLikeTest(TaskTest):
    def test_no_leader_is_named_without_a_caveat_if_it_loses_where_both_have_results(self):
        rng, reversals = random.Random(27), 0
        for _ in range(120):
            shutil.rmtree(self.folder / "s", ignore_errors=True)
            golds = {"AA": 9, "BB": 8, "CC": 0, "DD": 0}
            scores = {"a": {}, "b": {}}
            for system, own in scores.items():
                for number, (language, gold) in enumerate(golds.items()):
                    if language != "AA" and rng.random() < 0.2:
                        continue
                    irv = {}
                    if gold or rng.random() < 0.4:
                        correct = rng.randint(0, gold)
                        irv = {"IRV": (correct, gold or 1, gold)}  # So P = R = F.
                        own[language] = correct / (gold or 1)
                    text = report((1, 20, 20 + number), **irv)
                    self.write(f"s/{system}/{language}/results.txt", text)
            out = run("rank", self.folder / "s", "--rules=published", "--measures", "IRV").out
            verdict = re.search("IRV F: (.*)", out)[1]
            shared = scores["a"].keys() & scores["b"].keys()
            sums = {
                name: round(sum(own[each] for each in shared), 3) for name, own in scores.items()
            }
            if sums["a"] != sums["b"]:
                winner = max(sums, key=sums.get)
                self.assertEqual(re.findall(r"(\w) leads", verdict)[0], winner, verdict)
                reversals += not verdict.startswith(f"{winner} leads")
            self.assertEqual("different languages" in verdict, set(scores["a"]) != set(scores["b"]))
        self.assertGreater(reversals, 10)

    def test_the_reversal_comes_first(self):
        self.predict(a_EN=12, a_TR=20, b_EN=20)
        self.assertRegex(
            self.verdict(),
            r"^On the 1 language that both cover, b leads a, with 1.0000 against 0.7500. Yet in "
            r"this ranking, a leads b, with 0.8750 against 0.5000. .*b has no result for Turkish "
            r"\(TR\).* the difference is significant.* --only EN\.$",
        )

    def test_text_and_page_say_that_the_reversal_is_not_tested(self):
        for found, expected in ((20, True), (5, False)):
            self.predict(a_EN=12, a_TR=20, b_EN=found)
            for name in ("text", "html"):
                out = self.rank("--format", name).out
                self.assertEqual("both cover is not tested" in out, expected)

    def test_every_table_tells_of_a_reversal(self):
        self.predict(a_EN=12, a_TR=20, b_EN=20)
        pattern = r"(?m)^(?!%).*b leads a, with 1.0000 against 0.7500. The same holds for [Tt]oken"
        for name in ("markdown", "latex"):
            for command in (self.rank, self.compare):
                self.assertRegex(
                    command("--measures", "mwe", "token", f"--format={name}").out, pattern
                )
        self.assertEqual(self.rank("--measures", "mwe").out.count("b leads a"), 1)
        self.predict(b_EN=5)  # The order is now the same, and the table marks what is missing.
        for command in (self.rank, self.compare):
            self.assertNotIn("both cover", command("--format", "markdown").out)

    def test_systems_with_no_language_in_common(self):
        self.predict(a_EN=12, b_FR=10)
        self.assertRegex(self.verdict(), r"There is no language that both cover\.(?!.*--only)")

    def test_systems_with_no_language_in_common_to_all_their_runs(self):
        self.predict(a_1_EN=12, a_2_FR=12, b_EN=10, b_FR=10)
        self.assertIn("There is no language that both cover in every run.", self.verdict())

    def test_a_language_that_both_lack_needs_no_caveat(self):
        self.predict(a_EN=12, b_EN=10, c_FR=1)
        self.assertNotIn("different languages", self.verdict())

    def test_systems_that_lack_the_same_language_in_some_runs(self):
        self.predict(a_1_EN=12, a_1_FR=12, a_2_EN=12, b_1_EN=10, b_2_EN=10)
        different = "the means of a and b cover different languages: "
        self.assertIn(different, self.verdict())  # No run of b has French.
        self.predict(b_1_FR=10)
        self.assertIn(
            "But the means of a and b do not cover the same languages in every run: a has no "
            "result for French (FR) in some runs, and counts 0 there; b has no result for French",
            self.verdict(),
        )
        self.predict(a_1_TR=12, a_2_TR=12, b_1_TR=10)
        self.assertIn(different, self.verdict())

    def test_a_language_in_only_one_mean_outweighs_what_both_lack_in_some_runs(self):
        self.predict(a_1_EN=12, a_1_FR=12, a_2_EN=12, b_1_EN=10, b_1_FR=10, b_2_EN=10)
        self.write("gold/FA/test.cupt", cupt("a=1:IRV"))
        for each in ("a/1", "a/2"):
            self.write(f"s/{each}/FA/test.system.cupt", cupt("a=1:VID"))
        verdict = self.verdict("--rules", "published", "--measures", "VID")
        self.assertRegex(verdict, "cover different languages: .*the mean of a also includes Pers")

    def test_ties_are_named_or_counted(self):
        self.predict(a_EN=12, b_EN=12, c_EN=12, d_EN=12, e_EN=3)
        self.assertEqual(self.verdict(), "a, b, c and d are level at 0.7500.")
        self.predict(e_EN=12)
        self.assertEqual(self.verdict(), "a, b, c and 2 more are level at 0.7500.")
        self.predict(e_EN=20, a_EN=1)
        self.assertRegex(self.verdict(), r"^e leads b, c and d, with .* The difference from b is")

    def test_there_is_no_verdict_without_gold_mwes_or_results(self):
        self.predict(a_EN=12, b_EN=10)
        verdict = self.verdict("--rules", "published", "--measures", "discontinuous")
        self.assertEqual(verdict, "Gold has no such MWE, so there is nothing to compare.")
        self.write("s/b/EN/test.system.cupt", "")
        self.assertEqual(self.verdict(), "There are no results here but those of a.")
        self.write("s/a/EN/test.system.cupt", "")
        self.assertEqual(self.verdict(), "There are no results here.")

    def test_a_score_on_one_language_is_that_languages_figure(self):
        # F is 2/7 and 2/9. From P and R at four decimals, the first would be 0.2858.
        for name, counts in {"a/EN": (1, 1, 6), "a/FR": (7, 7, 7), "b/EN": (1, 3, 6)}.items():
            self.write(f"s/{name}/results.txt", report(counts))
        page = run("rank", self.folder / "s", "--rules", "published", "--format", "html").out
        self.assertIn("0.2222 against 0.2857 for a, on the 1 language", page)
        self.assertNotRegex(page, "0.2223|0.2858")

    def test_a_language_that_is_in_only_one_mean_is_named_in_every_table(self):
        self.predict(a_EN=20, b_EN=3)
        for name, cell in {
            "gold/FA/test": "IRV",
            "s/a/FA/test.system": "VID",
            "s/b/FA/test.system": "IRV",
        }.items():
            self.write(f"{name}.cupt", cupt(f"a=1:{cell}"))
        options = "--rules", "published", "--measures", "VID"
        pattern = (
            r"different languages: the mean of a also includes Persian \(FA\) at 0, since a pre"
        )
        for out in (
            self.verdict(*options),
            self.rank(*options, "--format=latex").out,
            self.compare(*options).out,
        ):
            self.assertRegex(out, pattern)

    def test_systems_may_be_level_where_both_have_results(self):
        self.predict(a_EN=12, a_FR=12, b_EN=12)
        self.assertIn(
            "French (FR), and counts 0 there. On the 1 language that both cover, a and b are level",
            self.verdict(),
        )
        self.assertRegex(
            self.rank("--measures", "mwe", "token").out, "For Token-based F.*are level"
        )

    def test_one_language_is_not_compared_on_other_languages(self):
        self.predict(a_EN=12, a_FR=12, b_EN=10)
        page = self.rank("--format", "html").out
        self.assertNotIn("But", re.search('(?s)id="all/EN/mwe".*?</section>', page)[0])
        self.assertEqual(
            re.search('(?s)id="all/macro/mwe".*?</section>', page)[0].count(" for a,"), 1
        )

    def test_a_table_names_no_leader_where_gold_has_no_such_mwe(self):
        self.predict(a_EN=12, a_FR=12, b_EN=10, b_FR=10)
        self.write("s/a/EN/test.system.cupt", cupt(*["a=1:IRV"] * 20))
        self.write("s/b/FR/test.system.cupt", cupt(*["a=1:IRV"] * 20))
        out = self.rank("--rules", "published", "--measures", "mwe", "IRV").out
        self.assertNotIn("leads", out.partition("MWE-based F:")[0])
        self.assertRegex(out, r"For IRV F, .* and the system predicts one: in English .* French")

    def test_languages_that_count_0_for_want_of_gold_mwes_are_named(self):
        self.predict(a_EN=12, a_FR=12, b_EN=10, b_FR=10, b_TR=10)
        for language, word in (("EN", "a"), ("FR", "other"), ("TR", "other")):
            self.write(f"gold/{language}/train.cupt", cupt(f"{word}=1:VID"))
        seen = "--measures", "seen"
        caveat = "no such MWE: in French (FR) and Turkish (TR)."
        submission = partial(run, "--gold", self.folder / "gold", "--pred", self.folder / "s/b")
        for command in (self.rank, self.compare, submission):
            for name in ("text", "markdown", "latex", "csv", *["html"] * (command == self.rank)):
                for rules in ("published", "documented"):
                    out = command(*seen, "--rules", rules, "--format", name).out
                    self.assertEqual(caveat in out, rules == "published" and name != "csv", out)
        out = self.rank(*seen, "--rules", "published").out
        self.assertIn("a leads b, with 0.2500 against 0.2222. The difference", out)  # F / 3.
        ranking = self.rank("--rules", "published", "--format", "json").json["macro"]["all"]
        self.assertEqual(ranking["Seen-in-train"][0]["no_gold"], ["FR", "TR"])
        self.assertEqual(ranking["mwe"][0]["no_gold"], [])

    def test_a_language_with_no_gold_mwe_is_not_blamed_beside_one_that_has_some(self):
        self.predict(a_EN=20, b_EN=5, b_FR=5, b_TR=5)
        for language, word in (("EN", "a"), ("FR", "a"), ("TR", "other")):
            self.write(f"gold/{language}/train.cupt", cupt(f"{word}=1:VID"))
        out = self.rank("--measures", "seen", "--rules", "published").out
        self.assertIn("a has no result for French (FR), and counts 0 there", out)

    def test_a_language_with_gold_mwes_is_not_said_to_count_0(self):
        seen = report((1, 2, 3), "train", **{"Seen-in-train": (1, 2, 3)})
        for name, text in {
            "a/EN": seen,
            "a/FR": seen,
            "b/EN": seen,
            "b/FR": report((1, 2, 3)),
        }.items():
            self.write(f"s/{name}/results.txt", text)
        out = run("rank", self.folder / "s", "--measures", "seen").out
        self.assertIn("the mean of a also includes French (FR). On the 1 language", out)
