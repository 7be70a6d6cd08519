import re

from .support import FolderTest, cupt, run


class ValidationTest(FolderTest):
    def test_summary(self):
        path = self.write("a.cupt", cupt("1-2@ab 1@a=1:VID 2@b=1 3@c=2:LS.ICV", "d=1:VID"))
        summary = f"{path}: 2 sentences, 4 words, 3 MWEs (LS.ICV 1, VID 2)\n"
        self.assertEqual(run("validate", path), (0, summary, ""))

    def test_goes_on_past_faults_and_files(self):
        first = self.write("a.cupt", cupt("a=B b", "c=1").encode() + b"1\t\xff\n")
        outcome = run("validate", first, self.write("b.cupt", ""), self.write("c.cupt", "1\ta\n"))
        self.assertEqual((outcome.status, outcome.out), (1, ""))
        self.assertEqual(
            re.findall(r"(\w\.cupt(?::\d+)?): .*\[(.*)\]", outcome.err),
            [
                ("a.cupt:2", "bad-code"),
                ("a.cupt:5", "no-category"),
                ("a.cupt:7", "not-utf8"),
                ("a.cupt:7", "column-count"),
                ("b.cupt", "empty-file"),
                ("c.cupt:1", "no-mwe-column"),
            ],
        )

    def test_unknown_category(self):
        path = self.write("a.cupt", cupt("a=1:lvc.ful b=2:AV.IRV"))
        outcome = run("validate", path)
        self.assertEqual(outcome.status, 0)
        self.assertRegex(outcome.err, r'\A.*a.cupt:2: WARNING.*"LVC.full".*\n\Z')
        self.assert_refused(run("validate", path, "--strict"), "a.cupt:2: ERROR")

    def test_blind_files(self):
        blind, mine = self.write("blind", cupt("a=_", "b=_")), self.write("mine", cupt("a", "b"))
        self.assertEqual(run("validate", "--blind", blind).status, 0)
        self.assertEqual(run("validate", mine, "--gold", blind)[::2], (0, ""))
        self.assert_refused(run("validate", "--blind", mine), "mine:2: .*not-blind")
        self.assert_refused(run("validate", blind), "blind-file")
        self.assert_refused(
            run("validate", self.write("short", cupt("a")), "--gold", blind), "sentence-count"
        )
