"""How a ranking names its tracks and its runs."""

import re
import shutil

from parseme_eval.campaign.tracks import name_systems
from parseme_eval.diagnostics import Diagnostics
from parseme_eval.files.folders import Folder

from .support import TaskTest, cupt


class TracksAndRunsTest(TaskTest):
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

    def test_the_same_warning_in_two_languages_is_told_for_each(self):
        for sentence in ("a=1 b=1:VID", "a=1 b"):  # One kind is shown once, and one for each line.
            for language in ("EN", "FR"):
                self.write(f"gold/{language}/test.cupt", cupt("a=1:VID b"))
                for name in ("run0", "run1"):
                    self.write(f"s/a/{name}/{language}/test.system.cupt", cupt(sentence))
            english, french = self.rank().err.splitlines()
            self.assertRegex(english, r"run0.EN.*\(2 runs have this warning")
            self.assertRegex(french, r"run0.FR.*\(2 runs have this warning")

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
