import shutil

from parseme_eval.cli.naming import distinct_names, system_name

from .support import FolderTest, cupt, own_process, run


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
        folders = [str(self.write(f"{name}/x", "").parent) for name in ("bert-v1.5", "crf")]
        self.assertEqual(distinct_names(folders), ["bert-v1.5", "crf"])
        self.assertEqual(system_name("/home/ann/mine.open/GA/dev.system.cupt.gz"), "mine.open/GA")
        self.assertEqual(system_name("/mine/GRC/test.system.cupt"), "mine/GRC")
        self.assertEqual(system_name("/mine/GA/bert.cupt"), "bert")
        self.assertEqual(system_name("/home/someone/test.system.cupt"), "test.system")

    def compare(self, *options):
        gold = self.write("gold.cupt", cupt("a=1:VID b=2:IRV c=3:VID d e f"))
        old = self.write("old.cupt", cupt("a=1:VID b=2:IRV c d=3:VID e f=4:VID"))
        new = self.write("new.cupt", cupt("a=1:IRV b c=2:MVC d e=3:IAV f=4:IRV"))
        return run("compare", "--gold", gold, "--pred", old, new, *options)

    def test_list_of_changes(self):
        lines = self.compare("--list", "--train", self.write("train", cupt("b=1:VID e=2:VID"))).out
        self.assertEqual(
            [line.split("\t") for line in lines.splitlines()],
            [
                [f"{self.folder / file}.cupt:{line}", "new", *rest]
                for file, line, *rest in [
                    ("gold", 3, "lost", "IRV", "seen", "b", "a [b] c d e f"),
                    ("gold", 4, "gained", "VID", "unseen", "c", "a b [c] d e f"),
                    ("old", 5, "dropped_spurious", "VID", "unseen", "d", "a b c [d] e f"),
                    ("new", 6, "new_spurious", "IAV", "seen", "e", "a b c d [e] f"),
                ]
            ],
        )
        self.assertIn("\tlost\tIRV\t-\t", self.compare("--list").out)

    def test_chosen_measures_keep_their_figures(self):
        [_, whole], [_, chosen] = (
            self.compare("--format", "json", *options).json["systems"]
            for options in ([], ["--measures", "TOKEN", "vid"])
        )
        self.assertEqual(list(chosen["measures"]), ["token", "category:VID:mwe"])
        self.assertEqual(chosen["measures"]["token"], whole["measures"]["token"])
        self.assertAlmostEqual(chosen["measures"]["category:VID:mwe"]["delta"], -0.4)
        with self.refused("need train data", status=2):
            self.compare("--measures", "unseen")

    def test_another_text_is_refused(self):
        with self.refused("pred.cupt:2: ERROR: .*other-text"):
            run("compare", *self.pair(cupt("a=1:VID", "b"), cupt("w x", "y z")))

    def test_the_title_names_the_gold_file(self):
        self.assertIn("## F on gold.cupt, with", self.compare().out)

    def test_the_list_has_no_other_format_and_no_measures(self):
        for options in (["--format", "csv"], ["--measures", "mwe"]):
            with self.refused("--list", status=2):
                self.compare("--list", *options)

    def test_table(self):
        # Wilson's intervals for 1 of 4 and for 0 of 2 are 0.0456 to 0.6994, and 0 to 0.6576.
        self.assertEqual(
            self.compare("--format", "csv", "--measures", "VID").out.splitlines(),
            [
                "Measure,System,F,Low,High,Difference,p",
                "category:VID:mwe,old,0.4000,0.0872,0.8231,,",
                "category:VID:mwe,new,0.0000,0.0000,0.7935,-0.4000,1.0000",
            ],
        )

    def test_compare_names_the_train_files_that_it_was_given(self):
        files = self.pair(cupt("a=1:VID"), cupt("a=1:VID"))
        train = [self.write(f"{folder}/t.cupt", cupt("a=1:VID")) for folder in "xy"]
        self.assertIn("is in t.cupt or t.cupt (2).", run("compare", *files, "--train", *train).out)


def found(correct, pred, gold):
    """One sentence as gold and as a prediction, whose MWEs are single words."""
    words = [f"w={at + 1}:VID" for at in range(18)]
    predicted = [*words[:correct], *["w"] * (gold - correct), *words[gold : gold + pred - correct]]
    return tuple(" ".join([*each, *["w"] * 18][:18]) for each in (words[:gold], predicted))


class SubmissionsTest(FolderTest):
    """For single-token MWEs, old and new have:

    AA  P = 1,   R = 1/2, F = 2/3    P = 1/2, R = 1/2, F = 1/2
    BB  P = 1/3, R = 1,   F = 1/2    P = 3/5, R = 1/2, F = 6/11

    They differ in one sentence of each. Both rules leave out CC, whose gold has no such MWE.
    """

    def setUp(self):
        super().setUp()
        for system, counts, in_cc in [
            ("old", {"AA": [(1, 1, 1), (0, 0, 1), (0, 0, 0)], "BB": [(6, 18, 6)]}, "a=1:VID b=1"),
            ("new", {"AA": [(1, 1, 1), (0, 1, 1), (0, 0, 0)], "BB": [(3, 5, 6)]}, "a=1:VID b"),
        ]:
            for language, sentences in counts.items():
                golds, preds = zip(*(found(*each) for each in sentences))
                self.write(f"gold/{language}/test.cupt", cupt(*golds))
                self.write(f"systems/{system}/{language}/test.system.cupt", cupt(*preds))
            self.write("gold/CC/test.cupt", cupt("a=1:VID b=1"))
            self.write(f"systems/{system}/CC/test.system.cupt", cupt(in_cc))
        self.gold, self.systems = self.folder / "gold", self.folder / "systems"

    def compare(self, *options):
        preds = self.systems / "old", self.systems / "new"
        return run("compare", "--gold", self.gold, "--pred", *preds, "--jobs", "1", *options)

    def single_token(self, rules):
        options = "--measures", "single-token", "--rules", rules, "--format", "json"
        ranking = run("rank", self.systems, "--gold", self.gold, "--jobs", "1", *options).json
        old, new = (
            each["measures"]["Single-token"] for each in self.compare(*options).json["systems"]
        )
        self.assertEqual(ranking["macro"]["all"]["Single-token"][0]["p"], new["p"])
        self.assertEqual((old["in_mean"], "correct" in old), (2, False))
        return old, new

    def test_documented_rules(self):
        old, new = self.single_token("documented")
        self.assertAlmostEqual(old["f1"], 7 / 12, 3)
        self.assertAlmostEqual(new["delta"], 23 / 44 - 7 / 12, 3)
        # Each is ahead in one language, so swapping one sentence only widens the gap.
        self.assertEqual(new["p"], 1)
        # In 7 of the 26 resamples of AA that have a gold MWE, old finds nothing.
        self.assertEqual(old["ci"][0], (0 + 1 / 2) / 2)
        # J is 7/17 of 2 * 2 / (1/2 + 1/18) = 7.2 MWEs, for which Wilson's upper bound is 0.7344.
        self.assertAlmostEqual(old["ci"][1], 2 * 0.7344 / 1.7344, 3)

    def test_published_rules(self):
        old, new = self.single_token("published")
        self.assertAlmostEqual(old["f1"], 12 / 17, 3)
        self.assertAlmostEqual(new["f1"], 11 / 21, 3)
        # Swapping one sentence narrows the gap from 0.18 to 8/13 - 15/28 = 0.08.
        self.assertAlmostEqual(new["p"], 2 / 4, delta=0.02)
        self.assertAlmostEqual(old["ci"][0], 1 / 4)

    def test_table(self):
        out = self.compare("--measures", "single-token", "--as-percent").out
        self.assertRegex(out, r"Single-token +old +58.3\d \(2 of 3\) +25.00 +84.6\d\n")
        self.assertRegex(out, r"new +52.2\d \(2 of 3\) .* -6.06 +1.0000\n")
        self.assertIn("|rules:documented|languages:3|corrected:no|data:", out)

    @own_process()
    def test_jobs_do_not_change_a_byte(self):
        for options in (["--format", "json"], ["--list"]):
            self.assertEqual(self.compare(*options, "--jobs", "3"), self.compare(*options))

    def test_a_language_that_a_system_lacks_counts_zero(self):
        shutil.rmtree(self.systems / "old" / "BB")
        outcome = self.compare("--measures", "single-token")
        self.assertRegex(outcome.err, r"\A.*WARNING: old .* BB.*--only.*missing-language.\n\Z")
        self.assertRegex(outcome.out, r"(?s)old +0.333.*\nold has no result for BB")
        self.assertEqual(self.compare("--list").out.count("\tnew\tgained\t"), 3)
        self.assertEqual(self.compare("--only", "AA", "CC").err, "")

    def test_a_category_that_only_one_system_predicts(self):
        self.write("systems/new/CC/test.system.cupt", cupt("a=1:IRV b=1"))
        for rules, languages in (("documented", 0), ("published", 1)):
            systems = self.compare("--measures", "IRV", "--rules", rules, "--format", "json").json
            [new] = systems["systems"][1]["measures"].values()
            self.assertEqual((new["f1"], new["p"], new["in_mean"]), (0, 1, languages))
            self.assertEqual(new["ci"] == [0, 1], languages == 0)  # Of no MWE, nothing is known.

    def test_usage_errors(self):
        file = self.gold / "AA" / "test.cupt"
        for arguments, pattern in [
            (["compare", "--gold", self.gold, "--pred", self.systems], '2 runs.*"rank"'),
            (["compare", "--gold", self.gold, "--pred", file], "not a folder or a zip"),
            (["compare", "--gold", file, "--pred", self.systems / "old"], "not a folder or a zip"),
            (["compare", "--gold", file, "--pred", file, "--rules", "published"], "--rules needs"),
            (["analyze", "--gold", self.gold, "--pred", file], "analyze: .*one language"),
            (["analyze", "--gold", file, "--pred", self.gold], "one language"),
        ]:
            with self.refused(pattern, status=2):
                run(*arguments)
