"""How the tables and the page of a ranking name the failures that lowered their figures."""

import csv
import re
import shutil

from .support import TaskTest, cupt

LANGUAGES = ("DE", "EL", "EU", "FR", "GA", "HE")


class LoweredMeansTest(TaskTest):
    def setUp(self):
        """Two systems with two runs each. Only German has an IAV, and a seen MWE."""
        super().setUp()
        for language in LANGUAGES:
            text = cupt("a=1:VID", "b=1:IAV" if language == "DE" else "c=1:VID")
            self.write(f"gold/{language}/test.cupt", text)
            self.write(f"gold/{language}/train.cupt", cupt("b=1:IAV"))
            for run in ("a/1", "a/2", "b/1", "b/2"):
                self.write(f"s/{run}/{language}/test.system.cupt", text)

    def remove(self, run, *languages):
        for language in languages:
            shutil.rmtree(self.folder / "s" / run / language)

    def marks(self, *options, show="languages"):
        """The cells `Counted as 0` of system a, in the order of the tables."""
        tables = self.rank("--format", "csv", "--show", show, *options).out.split("\n\n")
        rows = [row for table in tables for row in csv.DictReader(table.splitlines())]
        return [row["Counted as 0"] for row in rows if row["System"] == "a"]

    def test_a_table_names_only_the_languages_of_its_own_measures(self):
        self.remove("a/2", "FR")
        french = "FR: missing in 1 of 2 runs"
        self.assertEqual(self.marks(), [french, french])
        self.assertEqual(self.marks("--measures", "IAV"), ["", ""])
        self.assertEqual(self.marks("--measures", "IAV", "VID"), [french, "", french])
        self.remove("a/2", "DE")
        german, both = "DE: missing in 1 of 2 runs", f"DE {french}"
        self.assertEqual(self.marks("--measures", "IAV", "VID"), [both, german, both])

    def test_a_language_that_counts_0_for_every_system_is_not_blamed(self):
        self.remove("a/2", "DE", "FR")
        options = "--rules", "published", "--measures", "seen"
        german = "DE: missing in 1 of 2 runs"
        self.assertEqual(self.marks(*options), [german, german])
        self.assertEqual(self.marks(*options, show="all")[0], german)

    def test_the_page_marks_only_the_failures_that_lowered_a_mean(self):
        def marks(address):
            page = self.rank("--rules", "published", "--format", "html").out
            view = re.search(f'(?s)id="all/{address}".*?</section>', page)[0]
            return re.findall(r"<bdi>(\w)</bdi><small.*?>(.*?)</small>", view)

        for run in ("b/1", "b/2"):
            self.remove(run, "FR")
        self.assertEqual(marks("macro/mwe"), [("b", "missing: French (FR)")])
        self.assertEqual(marks("macro/Seen-in-train"), [])
        self.remove("a/1", "DE")  # The leader's loss is no reason to mark the other row.
        for run in ("b/1", "b/2"):
            self.write(f"s/{run}/DE/test.system.cupt", cupt("a", "b"))
        german = "German (DE): missing in 1 of 2 runs"
        self.assertEqual(marks("macro/Seen-in-train"), [("a", german)])

    def test_a_table_by_language_names_all_that_its_cells_do_not_mark(self):
        self.remove("a/2", *LANGUAGES[1:])
        self.assertEqual(
            self.marks(),
            ["5 languages: missing in 1 of 2 runs", "EL EU FR GA HE: missing in 1 of 2 runs"],
        )
        self.remove("a/1", *LANGUAGES[1:])
        self.remove("b/1", "DE")
        self.assertEqual(self.marks(), ["missing: 5 languages"] * 2)

    def test_the_page_has_one_note_under_its_means_by_measure(self):
        def notes():
            page = self.rank("--format", "html").out
            figure = re.search("(?s)F score by measure.*?</figure>", page)[0]
            self.assertEqual(page.count("in these means"), figure.count("in these means"))
            return re.findall("For (.*?), a language with no result counts 0", figure)

        self.assertEqual(notes(), [])
        self.remove("a/2", "EL", "FR")
        self.assertEqual(notes(), ["a"])
        self.remove("b/1", "HE")
        self.remove("b/2", "HE")
        self.assertEqual(notes(), ["a and b"])
