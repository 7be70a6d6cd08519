"""`rank` gives the same from predictions as from saved reports, and survives bad submissions."""

import json
import random

from parseme_eval import evaluate

from .support import FolderTest, corpus_text, cupt, own_process, random_corpus, run, run_average

LANGUAGES = ("AA", "BB", "CC")


class RankingTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.systems, self.gold = self.folder / "systems", self.folder / "gold"
        rng = random.Random(8)
        for language in LANGUAGES:
            corpus = random_corpus(rng, 15, annotations=2)
            for name in ("train", "dev"):
                self.write(f"gold/{language}/{name}.cupt", corpus_text(random_corpus(rng, 3)))
            self.write(f"gold/{language}/test.cupt", corpus_text(corpus, 1))
            self.submit("perfect.open", language, corpus_text(corpus, 1))
            self.submit("noisy.open", language, corpus_text(corpus, 2))

    def submit(self, system, language, text):
        return self.write(f"systems/{system}/{language}/test.system.cupt", text)

    def copy_perfect(self, system, languages=LANGUAGES):
        for language in languages:
            self.submit(system, language, (self.gold / language / "test.cupt").read_bytes())

    def save_reports(self):
        for path in list(self.systems.glob("*/*/test.system.cupt")):
            gold = self.gold / path.parent.name
            result = evaluate(gold / "test.cupt", path, [gold / "train.cupt", gold / "dev.cupt"])
            if path.parent.name == "AA":
                self.write(path.with_name("results.json"), json.dumps(result.to_dict()))
            else:
                self.write(path.with_name("results.txt"), str(result))

    def rank(self, *options):
        return run("rank", self.systems, "--jobs", "1", "--format", "json", *options)

    def test_rows_equal_the_averager(self):
        self.copy_perfect("partial.open", ["BB"])
        self.save_reports()
        for rules in ("documented", "published"):
            for source in ([], ["--gold", self.gold]):
                macro = self.rank("--rules", rules, *source).json["macro"]["open"]
                for system in ("noisy", "partial"):
                    reports = sorted(self.systems.glob(f"{system}.open/*/results.*"))
                    mean = run_average(
                        *reports, "--rules", rules, "--languages", "3", "--format", "json"
                    ).json
                    expected = dict(mean["global"])
                    if system == "noisy":
                        expected.update(
                            {name: each["mwe"] for name, each in mean["phenomena"].items()}
                        )
                        expected["category:VID:token"] = mean["categories"]["VID"]["token"]
                    for measure, scores in expected.items():
                        [row] = [row for row in macro[measure] if row["system"] == system]
                        for key in ("precision", "recall", "f1"):
                            self.assertEqual(row[key], scores[key], (rules, system, measure))

    def test_skipped_language_counts_only_where_its_gold_has_the_measure(self):
        self.write("gold/DD/test.cupt", cupt("a=1:MVC b=1"))
        self.copy_perfect("noisy.open", ["DD"])
        macro = self.rank("--gold", self.gold).json["macro"]["open"]
        for measure, f1 in {"mwe": 0.75, "Single-token": 1, "category:MVC:mwe": 0}.items():
            self.assertEqual(
                [row["f1"] for row in macro[measure] if row["system"] == "perfect"], [f1]
            )

    def test_ties_share_a_rank(self):
        self.copy_perfect("a.twin.open")
        self.copy_perfect("trackless")
        macro = self.rank("--gold", self.gold).json["macro"]
        rows = macro["open"]["mwe"]
        self.assertEqual(
            [(row["rank"], row["system"]) for row in rows],
            [(1, "a.twin"), (1, "perfect"), (3, "noisy")],
        )
        self.assertEqual((rows[0]["p"], rows[2]["p"]), (1, None))
        self.assertLess(rows[1]["p"], 0.01)
        self.assertEqual(macro["all"]["mwe"][0]["system"], "trackless")

    def test_failed_submissions_count_zero_and_are_marked(self):
        self.save_reports()
        for language, text in (("AA", "## Global evaluation\n* MWE-b"), ("BB", "")):
            self.write(self.submit("bad.open", language, text).with_name("results.txt"), text)
        for source in ([], ["--gold", self.gold]):
            outcome = self.rank(*source)
            row = outcome.json["macro"]["open"]["mwe"][-1]
            self.assertEqual((row["system"], row["f1"], row["submitted"]), ("bad", 0, 0))
            self.assertEqual(row["failed"], {"AA": "broken", "BB": "empty", "CC": "missing"})
            self.assertRegex(outcome.err, r"bad.open.AA.*:2: .*counts 0.*\n.*bad.open.BB.*counts 0")
            with self.refused("bad.open.AA.*ERROR"):
                self.rank(*source, "--strict")
        for name in ("text", "markdown", "latex", "csv"):
            out = self.rank("--format", name).out
            self.assertIn("broken: AA; empty: BB; missing: CC", out)
            self.assertIn("documented", out)
        self.assertIn(">broken: AA<", self.rank("--format", "html").out)

    @own_process()
    def test_jobs_do_not_change_a_byte(self):
        self.submit("noisy.open", "BB", "broken")
        self.assertEqual(
            self.rank("--gold", self.gold, "--jobs", "4"), self.rank("--gold", self.gold)
        )
        with self.refused("no-mwe-column"):
            self.rank("--gold", self.gold, "--jobs", "4", "--strict")

    def test_output_is_whole_or_absent(self):
        target = self.write("out/page.html", "old")
        with self.refused("--gold"):
            self.rank("--output", target)
        self.assertEqual(target.read_text(), "old")
        self.assertEqual(
            self.rank("--gold", self.gold, "--format", "html", "--output", target), (0, "", "")
        )
        self.assertEqual(list(target.parent.iterdir()), [target])
        self.assertRegex(target.read_text(encoding="utf-8"), r"(?s)\A<!DOCTYPE.*</html>\n\Z")
        self.assertNotRegex(target.read_text(encoding="utf-8"), r'src=|href="[^#]|url\(|@import')
        with self.refused("cannot-write", status=2):
            self.rank("--gold", self.gold, "--output", target / "x")

    def test_mistakes_in_the_folders(self):
        self.save_reports()
        self.submit("noisy.open", "ZZ", cupt("a"))
        self.assertRegex(
            self.rank("--gold", self.gold).err, "open.ZZ.test.system.cupt: WARNING.*no-gold"
        )
        report = self.systems / "noisy.open" / "BB" / "results.txt"
        self.write(report, report.read_bytes() * 2)
        row = self.rank().json["macro"]["open"]["mwe"][-1]
        self.assertEqual(row["failed"], {"BB": "broken", "ZZ": "missing"})
        with self.refused("empty-folder"):
            self.rank("--gold", self.systems)
        with self.refused("cannot-read", status=2):
            self.rank("--gold", self.folder / "absent")
        self.copy_perfect("twice")
        self.copy_perfect("twice.all")
        with self.refused("same-system"):
            self.rank()

    def test_reports_of_different_gold_files(self):
        self.save_reports()
        other = self.write("other.cupt", cupt("a=1:VID"))
        self.write("systems/perfect.open/BB/results.txt", str(evaluate(other, other, other)))
        with self.refused("perfect.open.BB.*other-gold"):
            self.rank()
