from parseme_eval.cli.naming import distinct_names, system_name

from .support import FolderTest, cupt, run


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
        self.assertEqual(system_name("/home/ann/mine.open/GA/dev.system.cupt.gz"), "mine.open/GA")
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
        self.assert_refused(self.compare("--measures", "unseen"), "need train data", status=2)

    def test_table(self):
        self.assertEqual(
            self.compare("--format", "csv", "--measures", "VID").out.splitlines(),
            [
                "Measure,System,F,Low,High,Difference,p",
                "category:VID:mwe,old,0.4000,0.4000,0.4000,,",
                "category:VID:mwe,new,0.0000,0.0000,0.0000,-0.4000,1.0000",
            ],
        )
