"""How ranks, means over runs and their tables come about."""

import json
import re
import shutil

from .support import FolderTest, cupt, report, run, score


def ranks(rows):
    return [(row["rank"], row["system"]) for row in rows]


class LeaderboardTest(FolderTest):
    def save(self, **reports):
        """Each keyword is a path, with `_` between its folders."""
        for name, text in reports.items():
            self.write(f"systems/{name.replace('_', '/')}/results.txt", text)

    def rank(self, *options):
        return run("rank", self.folder / "systems", "--jobs", "1", *options)

    def board(self, *options):
        return self.rank("--format", "json", *options).json


class RanksTest(LeaderboardTest):
    def test_f_is_compared_at_four_decimals(self):
        # F is 0.66667, 0.66670 and 0.66660.
        self.save(
            a_EN=report((6000, 8000, 10_000)),
            b_EN=report((6667, 10_000, 10_000)),
            c_EN=report((6666, 10_000, 10_000)),
        )
        rows = self.board()["languages"]["EN"]["all"]["mwe"]
        self.assertEqual(ranks(rows), [(1, "a"), (1, "b"), (3, "c")])

    def test_absent_system_ranks_after_one_that_scores_zero(self):
        self.save(a_EN=report((1, 3, 7)), z_EN=report((2, 3, 7)), z_FR=report((0, 2, 9)))
        self.assertEqual(ranks(self.board()["languages"]["FR"]["all"]["mwe"]), [(1, "z"), (2, "a")])
        self.assertIn("all,FR,mwe,2,a,0.0000", self.rank("--format", "csv").out)

    def test_a_language_that_nobody_has_results_for(self):
        self.save(a_EN=report((1, 3, 7), Continuous=(1, 3, 7)), a_FR="")
        macro = self.board()["macro"]["all"]
        self.assertEqual([macro[name][0]["f1"] for name in ("mwe", "Continuous")], [0.1, 0.1])

    def test_a_language_follows_the_rules(self):
        self.save(a_EN=report((1, 3, 7), Continuous=(1, 2, 7), Discontinuous=(0, 1, 0)))
        for rules, expected in [
            ("documented", ["Continuous"]),
            ("published", ["Continuous", "Discontinuous", "Multi-token"]),
        ]:
            measures = self.board("--rules", rules)["languages"]["EN"]["all"]
            self.assertEqual(list(measures), ["mwe", "token", *expected])

    def test_a_category_that_is_only_predicted_gives_no_zero(self):
        self.save(
            a_EN=report((1, 3, 7), VID=(1, 3, 7)),
            b_EN=report((2, 3, 7), VID=(2, 3, 7)),
            b_FR=report((0, 2, 9), VID=(0, 2, 0), IRV=(0, 0, 9)),
        )
        rows = self.board("--rules", "published")["macro"]["all"]["category:VID:mwe"]
        found = {row["system"]: (row["precision"], row["in_mean"], row["failed"]) for row in rows}
        self.assertEqual(found, {"a": (0.3333, 1, {}), "b": (0.6667 / 2, 2, {})})

    def test_only_languages_in_the_mean_are_named_as_zeros(self):
        self.save(
            a_EN=report((1, 3, 7), VID=(1, 3, 7)),
            b_FR=report((2, 3, 9), VID=(2, 3, 9)),
            b_GA=report((2, 3, 5), IRV=(2, 3, 5)),
        )
        out = self.rank("--format", "csv").out
        self.assertRegex(out, "macro,mwe,2,a,.*,1,3,missing: FR GA\n")
        self.assertRegex(out, "macro,category:VID:mwe,2,a,.*,1,2,missing: FR\n")

    def test_p_follows_the_rules(self):
        """Every F is 1/2, but only `a` has mean P and R of 2/3."""
        right, wrong = "a=1:VID b c", "a b=1:VID c"
        for language, sentences in {
            "EN": [right, "a b c", "a b c"] * 30,
            "FR": ["a=1:VID b=2:VID c=3:VID"] * 90,
        }.items():
            self.write(f"gold/{language}/test.cupt", cupt(*[right] * 90))
            self.write(f"systems/a/{language}/test.system.cupt", cupt(*sentences))
            self.write(f"systems/b/{language}/test.system.cupt", cupt(*[right, wrong] * 45))
        documented, published = (
            self.board("--gold", self.folder / "gold", "--rules", rules)["macro"]["all"]["mwe"][0]
            for rules in ("documented", "published")
        )
        self.assertEqual((documented["p"], documented["test"]), (1, "sentences"))
        self.assertLess(published["p"], 0.05)

    def test_a_language_is_submitted_only_if_it_has_a_result(self):
        self.save(a_EN=report((1, 3, 7)), b_FR=report((1, 3, 8)))
        rows = self.board()["languages"]["EN"]["all"]["mwe"]
        self.assertEqual([(row["system"], row["submitted"]) for row in rows], [("a", 1), ("b", 0)])

    def test_a_skipped_language_counts_0_in_a_phenomenon_that_its_gold_lacks(self):
        self.save(
            a_EN=report((1, 3, 7), "dev"),
            a_FR=report((1, 3, 8), "dev"),
            b_EN=report((1, 3, 7), "dev"),
        )
        out = self.rank("--rules", "published", "--measures", "seen")
        self.assertEqual(out.kinds, [])
        self.assertIn("is in the development data.", out.out)


class RunsTest(LeaderboardTest):
    def setUp(self):
        super().setUp()
        # P = R = F. The runs' macro F are 0.65, 0.75 and 0.4 (with FR as 0), and 0.25.
        self.save(
            big_s1_EN=report((7, 10, 10)),
            big_s1_FR=report((3, 5, 5)),
            big_s2_EN=report((7, 10, 10)),
            big_s2_FR=report((4, 5, 5)),
            big_s3_EN=report((8, 10, 10)),
            one_EN=report((3, 10, 10)),
            one_FR=report((1, 5, 5)),
        )

    def test_means_deviations_and_p(self):
        board = self.board()
        big, one = board["macro"]["all"]["mwe"]
        self.assertAlmostEqual(big["f1"], 0.6)
        self.assertAlmostEqual(big["stddev"], ((0.05**2 + 0.15**2 + 0.2**2) / 2) ** 0.5)
        self.assertEqual((big["runs"], big["submitted"], big["failed"]), (3, 1, {"FR": "missing"}))
        # Of four ways, the lone run differs from the others' mean by 0.35 only when it is 0.25.
        self.assertEqual((big["p"], big["test"]), (1 / 4, "runs"))
        self.assertEqual((one["f1"], one["runs"], one["stddev"], one["p"]), (0.25, 1, None, None))
        self.assertAlmostEqual(board["languages"]["FR"]["all"]["mwe"][0]["recall"], 1.4 / 3)

    def test_tables_show_the_deviation_and_the_test(self):
        self.assertRegex(
            self.rank().out,
            r"big +0.6000 ± 0.1803 .* 0.2500 +runs +3 +1/2 .*FR: missing in 1 of 3 runs",
        )
        self.assertIn("permutation test", self.rank().out)
        header, row, _ = self.rank("--format", "csv", "--measures", "mwe").out.splitlines()
        self.assertEqual(
            header, "Rules,Track,Rank,System,MWE-based,Runs,Counted as 0,p,MWE-based SD"
        )
        self.assertEqual(
            row, "documented,all,1,big,0.6000,3,FR: missing in 1 of 3 runs,0.2500,0.1803"
        )

    def by_language(self, format_name, *options):
        """The output after the summary."""
        out = self.rank("--show", "languages", "--format", format_name, *options).out
        table_start = {"latex": r"\\end\{table\}", "csv": "\n\n"}.get(format_name, "by language")
        return re.split(table_start, out, maxsplit=1)[1]

    def test_the_table_by_language_marks_a_failure_in_some_runs(self):
        for status, content in (("missing", None), ("empty", ""), ("broken", "crashed")):
            if content is not None:
                self.write("systems/big/s3/FR/results.txt", content)
            for name in ("text", "markdown", "latex", "csv"):
                for options in ([], ["--measures", "token"]):
                    table = self.by_language(name, *options)
                    self.assertRegex(table, f"big.*0.4667.*FR: {status} in 1 of 3 runs")

    def test_the_table_by_language_has_no_more_columns_if_its_cells_say_all(self):
        self.save(big_s3_FR=report((2, 5, 5)), part_s1_EN=report((1, 10, 10)))
        header, *_, last_row = self.by_language("csv").splitlines()
        self.assertEqual(header, "Rules,Track,System,EN,FR,EN SD,FR SD")
        self.assertEqual(last_row, "documented,all,part,0.1000,missing,,")

    def test_a_run_that_left_nothing_is_warned_of(self):
        self.write("systems/big/s4/EN/log.txt", "crashed")
        (self.folder / "systems" / "big" / "s5").mkdir()
        self.write("systems/big/s6/log.txt", "crashed")
        self.write("systems/big/s1/logs/log.txt", "fine")
        self.assertRegex(self.rank().err, r"\A(.*s[456]: WARNING.*not counted as a run.*\n){3}\Z")

    def test_only_the_lower_of_two_has_runs(self):
        self.save(one_EN=report((10, 10, 10)), one_FR=report((5, 5, 5)))
        first, _ = self.board()["macro"]["all"]["mwe"]
        # A lone run is 0.4 from the mean of the others if it is 1 or 0.4.
        self.assertEqual((first["system"], first["p"], first["test"]), ("one", 2 / 4, "runs"))

    def test_percent_leaves_p_alone(self):
        out = self.rank("--as-percent").out
        self.assertRegex(out, r"big +60.00 ± 18.03 +60.00 +60.00 +60.00 ± 18.03 +0.2500")
        self.assertIn("big leads one, with 60.00 against 25.00.", out)

    def test_the_notes_and_the_signature_say_only_what_holds(self):
        out = self.rank("--show", "languages").out
        self.assertRegex(
            out,
            r"(?s)MWE-based F by language.*System +EN +FR +Counted as 0\n"
            ".*means over each system's runs",
        )
        self.assertEqual(out.count("leads"), 2)
        self.assertEqual(out.count("For big, p against the next row cannot"), 1)
        self.assertRegex(out, r"(?s)permutation test.*\|seed:0\n\Z")
        self.assertNotIn("leads", self.rank("--format", "markdown").out)
        for run_name in ("s2", "s3"):
            shutil.rmtree(self.folder / "systems" / "big" / run_name)
        for options in ([], ["--measures", "mwe"]):
            self.assertNotRegex(
                self.rank(*options).out, "Runs|means over|p tests|too few|seed|macro, "
            )

    def test_too_few_runs_to_tell(self):
        for name in ("text", "markdown", "html"):
            self.assertIn("too few runs to tell", self.rank("--format", name).out)
        self.assertNotIn("is not significant", self.rank().out)


class MeasuresTest(LeaderboardTest):
    def setUp(self):
        super().setUp()
        # Global F is 5/8 and 1/2 for a, and 1/2 for b; unseen F is twice 2/7, and 3/4.
        for name, counts, unseen in [
            ("a_EN", (5, 7, 9), (1, 3, 4)),
            ("a_FR", (3, 4, 8), (1, 2, 5)),
            ("b_EN", (4, 7, 9), (3, 4, 4)),
        ]:
            self.save(**{name: report(counts, "traindev", **{"Unseen-in-traindev": unseen})})

    def test_systems_by_measures_with_the_best_in_bold(self):
        out = self.rank("--measures", "Unseen", "MWE", "--format", "markdown").out
        rows = [[cell.strip() for cell in line.split("|")[1:5]] for line in out.splitlines()[4:6]]
        self.assertEqual(
            rows, [["1", "b", "**0.3750**", "0.2500"], ["2", "a", "0.2857", "**0.5625**"]]
        )
        self.assertEqual(out.count("###"), 1)

    def test_systems_by_languages_with_the_macro_average_last(self):
        out = self.rank("--measures", "unseen", "--show", "languages", "--format", "csv").out
        self.assertEqual(
            out.splitlines()[-3:],
            [
                "Rules,Track,Measure,System,EN,FR,Macro",
                "documented,all,Unseen-in-traindev,b,0.7500,missing,0.3750",
                "documented,all,Unseen-in-traindev,a,0.2857,0.2857,0.2857",
            ],
        )

    def test_categories_come_last_and_go_by_name(self):
        shutil.rmtree(self.folder / "systems" / "b")
        self.save(a_EN=report((1, 3, 7), VID=(1, 3, 7)), a_FR=report((1, 3, 9), IRV=(1, 3, 9)))
        names = [name for name in self.board()["macro"]["all"] if "-" not in name]
        self.assertEqual(names, ["mwe", "token", "category:IRV:mwe", "category:VID:mwe"])
        out = self.rank("--measures", "irv", "--show", "all", "--format", "markdown").out
        self.assertEqual(out.count("###"), 4)  # By measure, by language, macro and FR.

    def test_an_average_over_some_languages_says_so(self):
        shutil.rmtree(self.folder / "systems" / "b")
        self.save(a_EN=report((1, 3, 7), VID=(1, 3, 7)), a_FR=report((1, 3, 9), IRV=(1, 3, 9)))
        for options in (["--measures", "VID", "mwe"], ["--show", "all"]):
            self.assertRegex(self.rank(*options).out, r"a +0.2000 \(1 of 2\)")
            self.assertNotIn(" of 2", self.rank(*options, "--format", "csv").out)
        self.assertNotIn(" of 2", self.rank("--measures", "mwe", "--show", "all").out)

    def test_json_and_unknown_names(self):
        macro = self.board("--measures", "unseen-in-TRAINDEV", "token")["macro"]["all"]
        self.assertEqual(list(macro), ["Unseen-in-traindev", "token"])
        with self.refused('"unsean".* unseen', status=2):
            self.rank("--measures", "unsean")

    def test_a_categorys_two_scores_have_their_own_names(self):
        text = cupt("a=1:VID")
        self.save(a_GA=str(score(text, text, text, label="traindev")))
        out = self.rank("--measures", "category:VID:token", "VID", "--format", "csv").out
        self.assertIn('System,"VID, token-based",VID,', out)


class SavedReportsTest(LeaderboardTest):
    def test_only_the_report_that_differs_has_other_gold(self):
        self.save(a_EN=report((1, 3, 7)), b_EN=report((1, 3, 7)), c_EN=report((1, 3, 8)))
        with self.refused(r"\A.*c.EN.*other-gold.\n\Z"):
            self.rank()

    def test_the_gold_count_of_any_line_must_agree(self):
        self.save(a_EN=report((1, 3, 7), "train", VID=(1, 3, 7), **{"Seen-in-train": (1, 1, 2)}))
        for categories, seen, line in [
            ({"VID": (1, 3, 7)}, (1, 1, 3), "Seen-in-train"),
            ({"ID": (1, 3, 7)}, (1, 1, 2), "VID"),
        ]:
            self.save(b_EN=report((1, 3, 7), "train", **categories, **{"Seen-in-train": seen}))
            with self.refused(f'b.EN.*"{line}: MWE-based".*other-gold'):
                self.rank()

    def test_a_label_is_of_no_use_without_gold(self):
        self.save(a_EN=report((1, 3, 7), "traindev", **{"Seen-in-traindev": (1, 3, 7)}))
        self.assertEqual(self.rank("--label", "other").kinds, ["unused-label"])
        self.assertEqual(self.rank("--label", "traindev").kinds, [])
        self.write("g/EN/test.cupt", cupt("a=1:VID"))
        self.write("systems/a/EN/test.system.cupt", cupt("a=1:VID"))
        self.assertEqual(self.rank("--label", "other", "--gold", self.folder / "g").kinds, [])

    def test_a_ranking_of_saved_reports_has_no_hashes(self):
        self.save(a_EN=report((1, 3, 7)))
        self.assertRegex(self.board()["signature"], r"^[^|]*\|rules:documented\|languages:1$")

    def test_csv_of_every_ranking_has_one_header_and_only_text_a_hint(self):
        self.save(a_EN=report((1, 3, 7)))
        self.assertEqual(self.rank("--format", "csv").out.count("Rules,"), 1)
        self.assertIn("For more", self.rank().out)
        self.assertNotIn("For more", self.rank("--format", "markdown").out)

    def test_reports_that_do_not_belong_together(self):
        def kinds(**results):
            self.save(**{name: json.dumps(each.to_dict()) for name, each in results.items()})
            return self.rank().kinds

        gold, other = cupt("a=1:VID"), cupt("b=1:VID")
        first = score(gold, gold, gold)
        self.assertEqual(kinds(a_EN=first, b_EN=first), [])
        for result, pattern in [
            (score(other, other, other), "another gold hash.*other-gold"),
            (score(gold, gold, gold + other), "another train hash.*other-gold"),
            (score(gold, gold, gold, corrected=True), "mixed-corrections"),
        ]:
            with self.refused(pattern):
                kinds(b_EN=result)
        self.assertEqual(kinds(b_EN=first, b_FR=first), ["same-language"])


class ChoiceOfMeasuresTest(LeaderboardTest):
    def test_an_exact_spelling_of_a_measure_beats_one_in_another_case(self):
        self.save(a_EN=report((1, 3, 7), VID=(1, 3, 7), vid=(1, 2, 4)))
        for name, chosen in (("vid", "vid"), ("VID", "VID"), ("Vid", "VID")):
            self.assertEqual(
                list(self.board("--measures", name)["macro"]["all"]), [f"category:{chosen}:mwe"]
            )

    def test_a_category_may_be_named_like_a_phenomenon(self):
        text = cupt("a=1:Single-token b=2:Seen-in-x")
        self.save(
            a_EN=str(score(text, text)),
            a_FR=str(score(cupt("a=1:VID b"), cupt("a b=1:Single-token"))),
        )
        macro = self.board("--rules", "published")["macro"]["all"]
        self.assertEqual(macro["category:Single-token:mwe"][0]["in_mean"], 2)
        self.assertNotIn("counts as seen", self.rank("--show", "all").out)

    def test_a_track_may_lack_the_first_measure(self):
        self.save(**{"a.x_EN": report((1, 3, 7), VID=(1, 3, 7)), "b.y_EN": report((2, 3, 7))})
        for measures in (["VID"], ["VID", "mwe"]):
            out = self.rank("--measures", *measures, "--show", "languages").out
            self.assertEqual(re.findall(r"(?m)^Track (\w), VID F", out), ["x"])
            self.assertEqual(len(re.findall("## Track y", out)), 1 + len(measures))
