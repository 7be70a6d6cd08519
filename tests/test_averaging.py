import json
import os
import sys
import textwrap
from unittest import mock

from parseme_eval.cli import console
from parseme_eval.files import reading

from .support import Failure, FolderTest, cupt, report, run, run_average, score

# P=1, R=1/2, F=0.6667, with no single-token MWE.
FIRST = score(cupt("a=1:VID b=1 c=2:VID d=2"), cupt("a=1:VID b=1 c d"))
# P=1/2, R=1, F=0.6667, and a category that gold lacks.
SECOND = score(cupt("a=1:IRV b"), cupt("a=1:IRV b=2:VID"))


class AveragingTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.first, self.second = self.write("1.txt", str(FIRST)), self.write("2.txt", str(SECOND))
        self.empty = self.write("empty.txt", "")

    def line(self, title, *arguments):
        outcome = run_average("--operation", "avg", *arguments)
        self.assertEqual(outcome.status, 0, outcome.err)
        lines = dict(line[2:].rpartition(": ")[::2] for line in outcome.out.split("\n"))
        return lines.get(title)

    def test_f_and_languages_without_gold(self):
        for rules, global_f, category, single in [
            ("documented", "0.6667", "P=1.0000 R=0.5000 F=0.6667  @(1/2)", "F=0.6667  @(1/2)"),
            ("published", "0.7500", "P=0.5000 R=0.2500 F=0.3333  @(2/2)", "F=0.6667  @(1/2)"),
            ("original", "0.7500", "P=0.5000 R=0.2500 F=0.3333  @(2/2)", "F=0.3333  @(2/2)"),
        ]:
            arguments = self.first, self.second, "--rules", rules
            self.assertEqual(
                self.line("MWE-based", *arguments), f"P=0.7500 R=0.7500 F={global_f}  @(2/2)"
            )
            self.assertEqual(self.line("VID: MWE-based", *arguments), category)
            self.assertIn(single, self.line("Single-token: MWE-based", *arguments))

    def test_language_with_no_results(self):
        halved, whole = "P=0.5000 R=0.2500 F=0.3333  @(2/2)", "P=1.0000 R=0.5000 F=0.6667  @(1/"
        for extra in ([self.empty], ["--languages", "2"]):
            self.assertEqual(self.line("MWE-based", self.first, *extra), halved)
            self.assertEqual(self.line("Continuous: MWE-based", self.first, *extra), halved)
            self.assertEqual(self.line("VID: MWE-based", self.first, *extra), whole + "2)")
            self.assertIsNone(self.line("Single-token: MWE-based", self.first, *extra))
            self.assertEqual(
                self.line("MWE-based", self.first, *extra, "--rules", "original"), whole + "1)"
            )
            self.assertIn("rank", run_average(self.first, *extra).err)
        self.assertEqual(self.line("MWE-based", self.empty), "P=0.0000 R=0.0000 F=0.0000  @(1/1)")

    def test_operations(self):
        both = self.first, self.second
        self.assertIn(
            "P=0.7500(±0.3536) R=0.7500(±0.3536) F=0.6667(±0.0000)", run_average(*both).out
        )
        self.assertIn(
            "R=0.5000(±inf) F=0.6667  @", run_average(self.first, "--rules", "original").out
        )
        self.assertIn(
            "P=[1.0000,0.5000] R=[0.5000,1.0000]", run_average(*both, "--operation", "list").out
        )

    def test_note_on_published_rules(self):
        self.assertRegex(
            run_average(self.first, self.second).err, r"\A.*--rules published.*0\.7500\n\Z"
        )
        self.assertEqual(run_average(self.first, self.second, "--rules", "documented").err, "")
        self.assertEqual(run_average(self.first).err, "")

    def test_json(self):
        document = run_average(self.first, self.second, "--format", "json").json
        self.assertEqual((document["format"], document["rules"]), (1, "documented"))
        self.assertEqual(document["global"]["mwe"]["precision"], 0.75)
        self.assertEqual(document["global"]["mwe"]["values"]["recall"], [0.5, 1])
        for rules, languages in (("published", 3), ("original", 2)):
            reports = self.first, self.second, self.empty
            other = run_average(*reports, "--rules", rules, "--format", "json").json
            self.assertEqual(
                (other["languages"], other["global"]["mwe"]["stddev"]["f1"]), (languages, None)
            )
        self.assertEqual(document["categories"]["IRV"]["token"]["languages"], 1)

    def test_reports_that_do_not_belong_together(self):
        text = cupt("a=1:VID")
        train, traindev = (
            self.write(name, str(score(text, text, text, label=name)))
            for name in ("train", "traindev")
        )
        with self.refused("traindev:1: .*mixed-labels"):
            run_average(train, traindev)
        self.assertEqual(run_average(train, traindev, "--rules", "original").status, 0)
        with self.refused("too-many-reports"):
            run_average(train, self.first, "--languages", "1")
        with self.refused("twice.*same-file"):
            run_average(train, self.folder / "." / "train")
        self.assertRegex(run_average(train, self.first).err, "1.txt:1: .*missing-train")

    def test_colour(self):
        for choice, expected in (("always", True), ("never", False), ("auto", False)):
            with mock.patch.dict(os.environ, COLOR_STDOUT=choice):
                self.assertEqual("\x1b[" in run_average(self.first).out, expected)


class ReportsTest(FolderTest):
    def average(self, *texts, options=()):
        return run_average(*(self.write(f"{at}", each) for at, each in enumerate(texts)), *options)


class RulesTest(ReportsTest):
    def mean(self, rules, *reports):
        paths = [self.write(f"{number}.txt", text) for number, text in enumerate(reports)]
        return run_average(*paths, "--rules", rules, "--format", "json").json

    def test_printed_values_are_averaged(self):
        reports = report((1, 3, 7)), report((2, 7, 9)), report((1, 9, 13))
        documented = self.mean("documented", *reports)["global"]["mwe"]
        self.assertAlmostEqual(documented["precision"], (0.3333 + 0.2857 + 0.1111) / 3, 12)
        self.assertAlmostEqual(documented["recall"], (0.1429 + 0.2222 + 0.0769) / 3, 12)
        self.assertAlmostEqual(documented["f1"], (0.2 + 0.25 + 0.0909) / 3, 12)
        for rules in ("published", "original"):  # Mean P and R are rounded in turn.
            f1 = self.mean(rules, *reports)["global"]["mwe"]["f1"]
            self.assertAlmostEqual(f1, 2 * 0.2434 * 0.1473 / (0.2434 + 0.1473), 12)

    def test_language_with_no_gold_for_a_line(self):
        lines = {"Discontinuous": (1, 3, 7), "Single-token": (1, 3, 7), "VID": (1, 3, 7)}
        reports = report((1, 3, 7), **lines), report((0, 2, 0), **dict.fromkeys(lines, (0, 2, 0)))
        for rules, expected in {
            "documented": [0.3333 / 2, 0.3333, 0.3333, 0.3333],
            "published": [0.3333 / 2, 0.3333 / 2, 0.3333, 0.3333 / 2],
            "original": [0.3333 / 2] * 4,
        }.items():
            mean = self.mean(rules, *reports)
            groups = {**mean["phenomena"], **mean["categories"]}
            found = [each["mwe"]["precision"] for each in (mean["global"], *map(groups.get, lines))]
            self.assertEqual(found, expected, rules)

    def test_original_counts_the_reports_that_have_the_block(self):
        seen = report((1, 3, 7), "train", **{"Seen-in-train": (1, 3, 7)})
        paths = self.write("a", seen), self.write("b", report((2, 7, 9)))
        for rules, share in (("original", "1/1"), ("published", "1/2")):
            out = run_average(*paths, "--rules", rules).out
            self.assertRegex(out, rf"Seen-in-train: MWE-based: P=0.3333.*@\({share}\)")

    def test_shares_are_averaged_as_whole_percents(self):
        first, second = report((1, 3, 7), VID=(1, 1, 2)), report((2, 7, 9), VID=(1, 2, 4))
        out = run_average(self.write("a", first), self.write("b", second), "--operation", "avg").out
        self.assertIn("* VID: MWE-proportion: gold=36.5000% pred=31.0000%", out)  # 29 44, 33 29

    def test_only_the_original_rules_print_an_infinite_deviation(self):
        for rules in ("documented", "published", "original"):
            out = self.average(str(FIRST), options=["--rules", rules]).out
            self.assertEqual("±inf" in out, rules == "original")

    def test_a_language_with_no_results_is_in_no_proportion(self):
        out = self.average(str(FIRST), "", options=["--operation", "avg"]).out
        self.assertIn("Continuous: MWE-proportion: gold=100.0000% pred=100.0000%  @(1/2)", out)

    def test_the_original_rules_say_what_they_do_with_empty_reports(self):
        original = ["--rules", "original"]
        with self.refused("every report is empty"):
            self.average("", options=original)
        self.assertIn("not counted", self.average(str(FIRST), "", options=original).err)


class ChecksTest(ReportsTest):
    def kinds(self, *contents):
        texts = (each if isinstance(each, str) else json.dumps(each.to_dict()) for each in contents)
        return run_average(*(self.write(str(at), text) for at, text in enumerate(texts))).kinds

    def test_one_language_twice(self):
        gold, twin = cupt("a=1:VID b"), cupt("x=1:VID y")
        perfect, silent, other = score(gold, gold), score(gold, cupt("a b")), score(twin, twin)
        self.assertEqual(self.kinds(perfect, silent), ["same-language"])
        self.assertEqual(self.kinds(perfect, other), [])
        self.assertEqual(self.kinds(str(perfect), other), ["same-language"])
        self.assertEqual(self.kinds(perfect, str(other)), ["same-language"])
        self.assertEqual(self.kinds(str(perfect), str(silent)), ["same-language"])
        self.assertEqual(self.kinds(str(perfect) * 2), ["same-language"])

    def test_a_log_with_two_predictions_for_one_language(self):
        first = report((1, 2, 5), VID=(1, 2, 3), IRV=(0, 0, 2))
        again = report((3, 7, 5), VID=(2, 4, 3), IRV=(1, 1, 2), IAV=(0, 2, 0))
        self.assertEqual(self.kinds(first + again), ["same-language"])
        other_language = report((1, 2, 5), VID=(1, 2, 2), IRV=(0, 0, 3))
        self.assertEqual(self.kinds(first + other_language), [])

    def test_a_language_that_is_scored_again_with_other_train_data(self):
        gold = cupt("a=1:VID b=2:VID c=3:IRV")
        first = str(score(gold, gold, cupt("a=1:VID")))
        again = str(score(gold, gold, cupt("a=1:VID b=2:VID")))
        self.assertEqual(self.kinds(first, again), ["same-language"])
        untrained = str(score(gold, gold))
        self.assertEqual(self.kinds(first, untrained), ["missing-train", "same-language"])

    def test_one_gold_count_does_not_tell_a_language(self):
        first, other = (report((right, 400, 500)).splitlines(True) for right in (200, 300))
        self.assertEqual(self.kinds("".join(first[:2]), "".join(other[:2])), [])
        self.assertEqual(self.kinds("".join(first[:2]), "".join(first[:2])), ["same-language"])
        self.assertEqual(self.kinds("".join(first[:3]), "".join(other[:3])), ["same-language"])

    def test_corrected_beside_default(self):
        gold = cupt("x=1:VID y z")
        with self.refused("mixed-corrections"):
            self.kinds(FIRST, score(gold, gold, corrected=True))
        self.assertEqual(self.kinds(str(FIRST), score(gold, gold, corrected=True)), [])

    def test_a_report_that_stops_before_the_others_is_refused(self):
        first, second = (str(each).splitlines(True) for each in (FIRST, SECOND))
        for end in range(2, len(first) - 3):  # The last lines are of no gold MWE.
            with self.refused(r"1:1: ERROR: .* lacks the line .*cut-report"):
                self.average(str(SECOND), "".join(first[:end]))
        outcome = self.average("".join(first[:3]), "".join(second[:3]), options=["--op", "avg"])
        self.assertIn("* MWE-based: P=0.7500 R=0.7500 F=0.6667  @(2/2)", outcome.out)

    def test_a_report_that_stops_among_its_seen_scores_is_refused(self):
        whole, other = report((1, 2, 3), "train"), report((2, 3, 4), "train")
        for last in ("Seen", "Unseen", "Variant"):
            cut = other[: other.index("\n", other.index(f"* {last}-"))]
            with self.refused(r"1:1: ERROR: .* lacks the line .*cut-report"):
                self.average(whole, cut)

    def test_the_lines_of_a_phenomenon_that_gold_lacks_may_be_left_out(self):
        def without_single_tokens(text):
            return "".join(line for line in text.splitlines(True) if "* Single-token" not in line)

        shorter = without_single_tokens(str(FIRST))
        for rules in ("documented", "published", "original"):
            options = ["--strict", "--rules", rules, "--operation", "avg"]
            out = self.average(shorter, str(SECOND), options=options).out
            self.assertIn("Single-token: MWE-based: P=0.5000 R=1.0000 F=0.6667  @(1/2)", out)
        self.write("s/theirs/EN/results.txt", shorter)
        self.write("s/ours/EN/results.txt", str(FIRST))
        self.assertEqual(run("rank", self.folder / "s", "--strict").err, "")
        with self.refused(r"lacks the line .*Single-token.*cut-report"):
            self.average(str(FIRST), without_single_tokens(str(SECOND)))

    def test_a_phenomenon_that_still_has_its_proportion_is_cut(self):
        whole = str(FIRST)
        with self.refused(r"lacks the line .*Single-token.*cut-report"):
            self.average(str(SECOND), whole[: whole.index("* Single-token: MWE-based")])

    def test_variants_may_be_left_out_if_all_the_seen_mwes_are_identical(self):
        gold, train = cupt("a=1:VID b=2:VID"), cupt("a=1:VID")
        whole = str(score(gold, gold, train))

        def without(name):
            return "".join(line for line in whole.splitlines(True) if f"* {name}" not in line)

        self.assertEqual(
            self.average(whole, without("Variant")).out, self.average(whole, whole).out
        )
        with self.refused(r"lacks the line .*Identical.*cut-report"):
            self.average(whole, without("Identical"))

    def test_a_line_that_is_left_out_counts_as_it_would_if_it_were_there(self):
        whole = str(FIRST).splitlines(True)
        shorter = "".join(line for line in whole if "* Discontinuous" not in line)
        gap = str(score(*[cupt("a=1:VID b c=1")] * 2))
        for rules, f1 in (("documented", 1), ("published", 0.5)):
            for text in ("".join(whole), shorter):
                mean = self.average(text, gap, options=["--rules", rules, "--format=json"]).json
                self.assertEqual(mean["phenomena"]["Discontinuous"]["mwe"]["f1"], f1)

    def test_a_heading_with_no_line_under_it_is_cut(self):
        whole, other = report((1, 2, 3), "train"), report((2, 3, 4), "train")
        with self.refused(r"1:1: ERROR: .* lacks the line .*Seen.*cut-report"):
            self.average(whole, other[: other.index("* Seen-in-train")])

    def test_a_log_with_a_failure_of_the_organisers_scorer(self):
        for line in (
            "sys.cupt:12: ERROR: Prediction file is smaller than the gold file",
            "runs/seed 1:12: ERROR: Prediction file is larger than the gold file",
            '  File "evaluate.py", line 80, in <module>',
            '  File "/my task/bin/evaluate.py", line 80, in run',
            r'  File "C:\task\parseme_evaluate.py", line 80, in run',
            "===> ERROR when reading sys.cupt (line 4)",
            "ERROR: sys.cupt: file is not in the required format: no header",
            "evaluate.py: error: argument --gold: can't open 'x'",
            "parseme_evaluate.py: error: the following arguments are required: --pred",
        ):
            with self.refused("0:2: ERROR: .*failed-run"):
                self.average(f"job 1\n{line}\n{FIRST}")
        for line in (
            "sys.cupt:12: WARNING: an odd category",
            "2026-01-02 10:11:12: ERROR: out of memory",
            "2026-01-02T10:11: ERROR: out of memory",
            "train.py:40: ERROR: no GPU",
            "Makefile:3: ERROR: retrying",
            '  File "plot_evaluate.py", line 80, in run',
            '  File "lib/evaluate/module.py", line 80, in run',
            "reevaluate.py: error: no such option",
            "slurmstepd: error: job cancelled",
        ):
            self.assertIn("@(1/1)", self.average(f"{line}\n{FIRST}").out)

    def test_a_log_with_a_run_that_failed(self):
        for arguments in (self.pair(cupt("a=1:VID"), cupt("a", "b")), ["--gold", "only"]):
            with self.assertRaises(Failure) as caught:
                run(*arguments)
            with self.refused("0:2: ERROR: .*failed-run"):
                self.average(f"job 1\n{caught.exception.outcome.err}{FIRST}")
        self.assertIn("@(1/1)", self.average(f"train.py: ERROR: no GPU [rank0]\n{FIRST}").out)

    def test_a_log_with_an_error_that_the_console_has_wrapped(self):
        message = "python : {}: {}: 2 sentences here, but 3 in gold; check them [sentence-count]"
        for place in ("FR/a.cupt:12", "FR/a.cupt", r"C:\a.parsemetsv.gz:3", "FR/a.cupt.xz"):
            for width in range(20, 70, 3):
                error, warning = (
                    textwrap.fill(message.format(place, level), width, break_on_hyphens=False)
                    for level in ("ERROR", "WARNING")
                )
                with self.refused("failed-run"):
                    self.average(f"{FIRST}{error}\n")
                self.assertIn("@(1/1)", self.average(f"{FIRST}{warning}\n").out)
        for log in (
            "train.py:80: ERROR: no device for dev.cupt",
            "to.cupt.py:80: ERROR: no device",
            "reading dev.cupt\nERROR: no device",
        ):
            self.assertIn("@(1/1)", self.average(f"{log}\n{FIRST}").out)


class ReadingReportsTest(ReportsTest):
    def test_a_report_may_lack_its_global_mwe_score(self):
        text = "".join(line for line in str(FIRST).splitlines(True) if "* MWE-based" not in line)
        self.assertEqual(self.average(text).status, 0)
        self.write("s/a/EN/results.txt", text)
        self.assertRegex(run("rank", self.folder / "s").err, "counts 0 .cut-report")

    def test_damaged_reports(self):
        document = {**FIRST.to_dict(), "categories": []}
        for text, pattern in [
            (json.dumps(document), '"categories" is not a JSON object'),
            (str(FIRST).replace("MWE continuity", "MWE contin"), "heading .* is damaged"),
            (str(FIRST).replace("Discontinuous", "Disco"), "not a kind of MWE"),
            (str(FIRST).replace("* VID: MWE-prop", "* MWE-prop"), "is damaged"),
            ("one\ntwo\n", ":1: .*not-a-report"),
        ]:
            with self.refused(pattern):
                self.average(text)
        with mock.patch.object(reading, "LONGEST_LINE", 200):
            with self.refused("line-too-long"):
                self.average("x" * 201)
            self.assertEqual(self.average("x" * 200 + f"\n{FIRST}").status, 0)

    def test_banners_may_stand_around_reports_of_both_kinds(self):
        first, second = (json.dumps(each.to_dict(), indent=1) for each in (FIRST, SECOND))
        banner = "## MWE continuity (partition of Global)\n## A (partition of B)\n"
        outcome = self.average(
            f'{banner}"format": 1\n{first}\n{second}\n', options=["--format=json"]
        )
        self.assertEqual((outcome.json["languages"], outcome.kinds), (2, []))

    def test_a_report_that_ends_after_its_first_heading_has_no_results(self):
        self.assertIn("no-results", self.average(str(FIRST), "## Global evaluation\n").kinds)

    def test_a_report_cut_down_to_its_unseen_score_is_not_cut_short(self):
        text = report((1, 2, 3), "train").splitlines(True)
        kept = "".join(line for line in text if "Global eval" in line or "* Unseen" in line)
        self.assertEqual(self.average(kept).kinds, [])


class OptionsTest(ReportsTest):
    def test_the_number_of_languages_has_bounds(self):
        self.assertIn("/10000)", self.average(str(FIRST), options=["--languages", "10000"]).out)
        for number in ("0", "x", "10001"):
            with self.refused("--languages", status=2):
                self.average(str(FIRST), options=["--languages", number])

    def test_colour_is_for_a_terminal_that_does_not_refuse_it(self):
        for no_color, to_file, is_coloured in (
            ("", False, True),
            ("1", False, False),
            ("", True, False),
        ):
            target = self.write("out", "")
            with (
                mock.patch.dict(os.environ, NO_COLOR=no_color, COLOR_STDOUT=""),
                mock.patch.object(console, "is_terminal", lambda stream: stream is sys.stdout),
            ):
                outcome = self.average(str(FIRST), options=["--output", target] if to_file else [])
            self.assertEqual("\x1b[" in outcome.out + target.read_text("utf-8"), is_coloured)
