"""What verdicts, p-values and intervals may say about the counts."""

import random
import re
import shutil

from parseme_eval.campaign.tracks import name_systems
from parseme_eval.diagnostics import Diagnostics
from parseme_eval.files.folders import Folder

from .support import FolderTest, corpus_text, cupt, random_corpus, report, run

SIZE = 20


class ClaimsTest(FolderTest):
    def predict(self, **right):
        """How many of 20 MWEs a run finds in a language. A keyword is a path, with `_` for `/`."""
        for name, count in right.items():
            self.write(f"gold/{name[-2:]}/test.cupt", cupt(*["a=1:VID"] * SIZE))
            pred = cupt(*["a=1:VID"] * count, *["a"] * (SIZE - count))
            self.write(f"s/{name.replace('_', '/')}/test.system.cupt", pred)

    def predict_runs(self, **counts_by_system):
        for system, counts in counts_by_system.items():
            self.predict(**{f"{system}_run{at}_EN": each for at, each in enumerate(counts)})

    def rank(self, *options):
        return run("rank", self.folder / "s", "--gold", self.folder / "gold", "--jobs=1", *options)

    def leader(self):
        return self.rank("--format", "json").json["macro"]["all"]["mwe"][0]

    def verdict(self, *options):
        return re.search(r"(?m)^\S+ F: (.*)", self.rank(*options).out)[1]

    def compare(self, *options):
        preds = sorted((self.folder / "s").iterdir())
        return run(
            "compare", "--gold", self.folder / "gold", "--pred", *preds, "--jobs=1", *options
        )


class SignificanceTest(ClaimsTest):
    def test_copies_of_two_close_systems_lack_test_data(self):
        self.predict_runs(a=[12] * 4, b=[10] * 4)  # They differ in two sentences, so p is 2/4.
        self.assertAlmostEqual(self.leader()["p"], 0.5, delta=0.02)
        self.assertEqual(self.leader()["test"], "sentences")
        self.assertRegex(self.verdict(), r"is not significant.* would take more test data\.$")

    def test_scattered_runs_lack_runs(self):
        self.predict_runs(a=[20, 20, 20, 1], b=[2, 2, 3, 3])
        self.assertEqual(self.leader()["test"], "runs")
        self.assertRegex(self.verdict(), r"is not significant.* would take more runs\.$")

    def test_both_may_be_short(self):
        self.predict_runs(a=[12] * 2, b=[10] * 2)
        self.assertRegex(self.verdict(), "too few runs.*take more runs and more test data")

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


class IntervalTest(ClaimsTest):
    def test_a_perfect_system_has_the_interval_1_to_1(self):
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
                    self.assertEqual((estimate["f1"], estimate["ci"]), (1, [1, 1]), (rules, name))
                    checked += 1
        self.assertGreater(checked, 20)

    def test_the_interval_holds_f_where_all_resamples_lie_above_it(self):
        # P = 1/2 and R = 1 everywhere. A resample that keeps a language draws its MWE once or more.
        for number in range(40):
            self.write(f"gold/L{number}/test.cupt", cupt("a=1:VID", *["b"] * 9))
            self.write(f"s/a/L{number}/test.system.cupt", cupt("a=1:VID", "b=1:VID", *["b"] * 8))
        [system] = self.compare("--measures", "mwe", "--format", "json").json["systems"]
        low, high = system["measures"]["mwe"]["ci"]
        self.assertAlmostEqual(low, 2 / 3, places=4)
        self.assertGreater(high, 0.8)

    def test_measures_on_fewer_than_20_gold_mwes_are_named(self):
        self.predict(a_EN=12)
        for name in ("text", "markdown", "latex"):
            self.assertNotIn("narrow", self.compare("--measures", "mwe", "--format", name).out)
        self.write("gold/EN/test.cupt", cupt(*["a=1:VID"] * 19, "a"))
        for name in ("text", "markdown", "latex"):
            out = self.compare("--measures", "mwe", "token", "--format", name).out
            self.assertRegex(out, r"narrow.* mwe \(19 gold MWEs\) and token \(19 gold MWEs\)")


class LikeWithLikeTest(ClaimsTest):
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
                self.assertEqual(re.findall(r"(\w) leads", verdict)[-1], winner, verdict)
                reversals += not verdict.startswith(f"{winner} leads")
            self.assertEqual("different languages" in verdict, set(scores["a"]) != set(scores["b"]))
        self.assertGreater(reversals, 10)

    def test_the_reversal_comes_before_the_test(self):
        self.predict(a_EN=12, a_TR=20, b_EN=20)
        self.assertRegex(
            self.verdict(),
            r"^a leads b, with 0.8750 against 0.5000. But .*b has no result for Turkish \(TR\).* "
            r"both cover, b leads a, with 1.0000 against 0.7500. In the ranking as it stands, the "
            r"difference is significant.* --only EN\.$",
        )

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
        self.assertRegex(self.verdict(), r"There is no language that both cover(?!.*--only)")

    def test_a_language_that_both_lack_needs_no_caveat(self):
        self.predict(a_EN=12, b_EN=10, c_FR=1)
        self.assertNotIn("different languages", self.verdict())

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


class TracksAndRunsTest(ClaimsTest):
    def tracks(self, *names):
        self.predict(**{f"{name}_EN": 5 for name in names})
        outcome = self.rank("--format", "json")
        shutil.rmtree(self.folder / "s")
        macro = outcome.json["macro"]
        systems = {track: [row["system"] for row in macro[track]["mwe"]] for track in macro}
        return systems, outcome.kinds

    def test_tracks_match_in_any_letter_case(self):
        self.assertEqual(self.tracks("a.Closed", "b.closed"), ({"closed": ["a", "b"]}, []))
        self.assertEqual(self.tracks("a.Closed"), ({"Closed": ["a"]}, []))

    def test_a_name_that_ends_in_another_track_is_warned_of(self):
        for name in ("c.closed.v2", "c.Closed.2", "c-closed"):
            systems, kinds = self.tracks("a.closed", name)
            self.assertEqual((systems["closed"], kinds), (["a"], ["odd-track"]), name)
        for name in ("enclosed", "closed-book.open", "c.closed.closed", "c-all.open"):
            self.assertEqual(self.tracks("a.closed", "b", name)[1], [], name)

    def test_no_track_is_named_if_no_system_has_one(self):
        self.predict(a_EN=12, b_EN=10)
        for name in ("text", "markdown", "latex", "html"):
            self.assertNotRegex(self.rank("--format", name).out, "(?i)track all")
        self.assertIn("\ndocumented,all,", self.rank("--format", "csv").out)
        self.predict(**{"c.open_EN": 3})
        self.assertIn("## Track all: ", self.rank().out)

    def test_the_runs_are_named(self):
        self.predict(a_draft_EN=3, a_final_EN=9, c_EN=1)
        self.predict_runs(b=[4] * 6)
        for name in ("text", "markdown", "latex", "html"):
            out = self.rank("--format", name).out
            self.assertIn("The runs of a are draft and final.", out)
            self.assertIn("The runs of b are run0, run1, run2, run3 and 2 more.", out)
            self.assertNotIn("runs of c", out)

    def test_a_caption_explains_its_table(self):
        self.predict_runs(a=[12, 13, 14], b=[3, 4, 5])
        for split in ("train", "dev"):
            self.write(f"gold/EN/{split}.cupt", cupt("a=1:VID"))
        out = self.rank("--measures", "seen", "mwe", "--format", "latex").out
        self.assertRegex(
            out,
            r"\\caption\{.*means over 3 runs, and \$\\pm\$ gives the sample standard deviation.*"
            "p tests Seen-in-train F against that of the next row.*in train.cupt or dev.cupt",
        )
        self.assertNotIn("counts as seen", self.rank().out)

    def test_compare_names_the_train_files_that_it_was_given(self):
        files = self.pair(cupt("a=1:VID"), cupt("a=1:VID"))
        train = [self.write(f"{folder}/t.cupt", cupt("a=1:VID")) for folder in "xy"]
        self.assertIn("is in t.cupt or t.cupt (2).", run("compare", *files, "--train", *train).out)

    def test_a_warning_of_many_runs_is_told_once(self):
        self.predict_runs(a=[5, 5, 5], b=[5, 5])
        for name in ("a/run0", "a/run1", "b/run0"):
            self.write(f"s/{name}/EN/test.system.cupt", cupt("a=1", *["a"] * 19))
        self.write("s/b/run1/EN/test.system.cupt", cupt("a", "a=1", *["a"] * 18))
        outcome = self.rank("--format", "json")
        first, second = outcome.err.splitlines()
        self.assertRegex(first, r"a.run0.EN.*:2: .*\(3 runs have this warning, from a and b\)")
        self.assertRegex(second, r"b.run1.EN.*:4: (?!.*runs have)")
        self.assertEqual(len(outcome.json["warnings"]), 4)

    def test_a_warning_that_only_gives_an_example_is_the_same_at_any_line(self):
        self.predict_runs(a=[5, 5])
        late = "a=1 b=1:VID"
        self.write("gold/EN/test.cupt", cupt("a=1:VID b", "a b"))
        self.write("s/a/run0/EN/test.system.cupt", cupt(late, late))
        self.write("s/a/run1/EN/test.system.cupt", cupt("a b", late))
        self.assertRegex(self.rank().err, r"\A.*2 runs have this warning, from a\).*\n\Z")


class ErrorTablesTest(FolderTest):
    def test_a_limit_that_cuts_through_a_tie_says_so(self):
        words = "aabbcde"
        files = self.pair(cupt(*(f"{word}=1:VID" for word in words)), cupt(*words))
        for name in ("text", "html"):
            for limit, told in ((1, ["1 more has"]), (2, []), (3, ["2 more have"]), (5, [])):
                out = run("analyze", *files, "--limit", limit, "--format", name).out
                self.assertEqual(re.findall(r"(\d more \w+) the same count", out), told)
            for words in ("lemmas, sorted", "by no wrong prediction", "with any category"):
                self.assertIn(words, out)


class WordingTest(ClaimsTest):
    def test_the_legend_says_just_what_the_tests_were(self):
        sentences = ("larger of the two", "nothing about other seeds", "this test set only")
        for runs, expected in [
            ({"a": [12], "b": [10]}, [False, True, False]),
            ({"a": [12, 12]}, [True, False, False]),
            ({"c": [3]}, [True, True, False]),
        ]:
            self.predict_runs(**runs)
            out = self.rank("--format", "markdown").out
            self.assertEqual([each in out for each in sentences], expected)

    def test_a_language_that_is_in_only_one_mean_is_named_in_every_table(self):
        self.predict(a_EN=20, b_EN=3)
        for name, cell in {
            "gold/FA/test": "IRV",
            "s/a/FA/test.system": "VID",
            "s/b/FA/test.system": "IRV",
        }.items():
            self.write(f"{name}.cupt", cupt(f"a=1:{cell}"))
        options = "--rules", "published", "--measures", "VID"
        pattern = r"a and b cover different languages: they do not both include Persian \(FA\)\."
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

    def test_one_name_in_two_spellings_of_a_track_stays_two_systems(self):
        folders = {
            name: Folder(name, None) for name in ("a.OPEN", "a.Open", "a.open", "a.OPEN.Open")
        }
        names = name_systems(folders, Diagnostics())
        self.assertEqual((len(names), {name.track for name in names}), (4, {"open"}))
        self.assertEqual(names["a", "open"].path, "a.open")

    def test_runs_are_named_with_their_track_if_there_are_several(self):
        self.predict(**{"a.x_1_EN": 3, "a.x_2_EN": 3, "a.y_EN": 3})
        self.assertIn("The runs of a.x are 1 and 2.", self.rank().out)

    def test_only_three_systems_get_holms_adjustment_and_only_two_a_test(self):
        for name, expected in (
            ("a", []),
            ("b", ["p tests"]),
            ("c", ["p (Holm)", "p tests", "p (Holm)"]),
        ):
            self.predict(**{f"{name}_EN": 5})
            self.assertEqual(re.findall(r"p tests|p \(Holm\)", self.compare().out), expected)
        self.assertIn("## Macro-averaged F (documented rules)", self.compare().out)

    def test_a_single_test_set_keeps_its_interval_and_one_language_its_draws(self):
        self.write("gold/EN/test.cupt", cupt("a=1:VID", *["b"] * 9))
        self.write("s/a/EN/test.system.cupt", cupt("a=1:VID", *["b"] * 9))
        files = (
            "--gold",
            self.folder / "gold/EN/test.cupt",
            "--pred",
            self.folder / "s/a/EN/test.system.cupt",
        )

        def intervals():
            outcomes = run("compare", *files, "--format=json"), self.compare("--format=json")
            return [each.json["systems"][0]["measures"]["mwe"]["ci"] for each in outcomes]

        self.assertEqual(intervals(), [[0, 1], [1, 1]])
        corpus = random_corpus(random.Random(32), 60, annotations=2)
        self.write("gold/EN/test.cupt", corpus_text(corpus, 1))
        self.write("s/a/EN/test.system.cupt", corpus_text(corpus, 2))
        self.assertEqual(*intervals())

    def test_the_overview_names_the_tracks_and_has_a_column_for_each_measure(self):
        self.predict(**{"a.x_EN": 12, "b.y_EN": 10})
        page = self.rank("--format", "html").out
        self.assertIn("The tracks x and y are ranked apart.", page)
        header = re.search("(?s)F score by measure.*?</thead>", page)[0]
        self.assertEqual(
            re.findall('href="#x/(.*?)">(.*?)<', header),
            [
                ("macro/mwe", "All"),
                ("macro/token", "Word by word"),
                ("macro/Continuous", "Continuous"),
                ("macro/Single-token", "Single-token"),
            ],
        )

    def test_a_table_names_no_leader_where_gold_has_no_such_mwe(self):
        self.predict(a_EN=12, a_FR=12, b_EN=10, b_FR=10)
        self.write("s/a/EN/test.system.cupt", cupt(*["a=1:IRV"] * SIZE))
        self.write("s/b/FR/test.system.cupt", cupt(*["a=1:IRV"] * SIZE))
        out = self.rank("--rules", "published", "--measures", "mwe", "IRV").out
        self.assertNotIn("For IRV", out)

    def test_a_categorys_two_scores_have_their_own_names(self):
        self.predict(a_EN=12)
        out = self.rank("--measures", "category:VID:token", "VID", "--format", "csv").out
        self.assertIn('System,"VID, token-based",VID,', out)
