import gzip
import re

from .support import HEADER, FolderTest, cupt, run, run_to_error

SCORER = "organisers-scorer"
NARROW = "# global.columns = ID FORM PARSEME:MWE LEMMA\n"


class ValidationTest(FolderTest):
    def test_summary(self):
        path = self.write("a.cupt", cupt("1-2@ab 1@a=1:VID 2@b=1 3@c=2:LS.ICV", "d=1:VID"))
        summary = f"{path}: 2 sentences, 4 words, 3 MWEs (LS.ICV 1, VID 2)\n"
        self.assertEqual(run("validate", path), (0, summary, ""))

    def test_goes_on_past_faults_and_files(self):
        first = self.write("a.cupt", cupt("a=B b=1", "c=1").encode() + b"1\t\xff\n")
        outcome = run_to_error(
            "validate", first, self.write("b.cupt", ""), self.write("c.cupt", "1\ta\n")
        )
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
        with self.refused("a.cupt:2: ERROR"):
            run("validate", path, "--strict")

    def test_blind_files(self):
        blind, mine = self.write("blind", cupt("a=_", "b=_")), self.write("mine", cupt("a", "b"))
        self.assertEqual(run("validate", "--blind", blind).status, 0)
        self.assertEqual(run("validate", mine, "--gold", blind)[::2], (0, ""))
        with self.refused("mine:2: .*not-blind"):
            run("validate", "--blind", mine)
        ranges = self.write("ranges", cupt("1-2@ab=_ 1@a=_ 2@b=_"))
        self.assertEqual(run("validate", "--blind", ranges).err, "")
        self.assertIn("a range has", run("validate", self.write("some", cupt("1-1@a=_ 1@a"))).err)
        with self.refused(r"\A.*--blind.*blind-file.\n\Z"):
            run("validate", ranges)
        with self.refused("sentence-count"):
            run("validate", self.write("short", cupt("a")), "--gold", blind)

    def test_only_near_spellings_are_suggested(self):
        for category, advice in [
            ("MWE", "those of the train data"),
            ("1", "those of the train data"),
            ("vids", '"VID"'),
            ("AV.VPC.full", '"AV.IVPC.full"'),
        ]:
            self.assertIn(advice, run("validate", self.write("a", cupt(f"a=1:{category}"))).err)

    def test_another_text_is_an_error(self):
        gold, pred = self.pair(cupt("a", "b"), cupt("w x", "y z"))[1::2]
        with self.refused(r"\A.*ERROR.*other-text.\n\Z"):
            run("validate", pred, "--gold", gold)

    def test_no_error_is_lost_among_the_warnings_of_its_kind(self):
        gold, pred = self.pair(cupt(*["a b c"] * 13), cupt(*["a b"] * 12, "b=1:VID c=1"))[1::2]
        with self.refused(r"(?s)12 messages.*pred.cupt:38: ERROR: .*sentence-length"):
            run("validate", pred, "--gold", gold)
        zero = self.write("zero", cupt(*["a=1"] * 12, "a=0"))
        with self.refused(r"zero:26: ERROR"):
            run("validate", zero)

    def test_beside_gold_only_what_the_author_can_change_is_warned_of(self):
        text = cupt("a=1:VID 1.1@e 2@b=1")
        gold, pred = self.pair(text.replace("1:VID", "1"), text)[1::2]
        self.assertEqual(run("validate", "--strict", pred, "--gold", gold).err, "")
        self.assertEqual(run("validate", pred).kinds, ["empty-node"])

    def test_a_repeated_category_may_need_its_own_number(self):
        self.assertIn("own number", run("validate", self.write("a", cupt("a=1:VID b=1:VID"))).err)

    def test_what_only_the_organisers_refuse(self):
        filler = cupt(*["1-2@ab 1@a=1:VID 2@b=1 2.1@e 3@c"] * 250)
        end = filler.count("\n")

        def with_sentence(sentence):
            return filler + cupt(sentence).removeprefix(HEADER)

        for content, kind, line in [
            (with_sentence("1-1@a=_ 1@a"), "underscore-on-range", f":{end + 1}"),
            (with_sentence("a 3@b 4@c"), "id-sequence", f":{end + 2}"),
            (with_sentence("a=1:VID b=1:VID"), "repeated-category", f":{end + 2}"),
            ("\n" + filler, "late-header", ":2"),
            (filler.replace("LEMMA", "Lemma"), "lower-case-column", ":1"),
            (filler.encode("utf-16"), "wide-encoding", ""),
            (with_sentence("a 1.1@e=_"), "underscore-on-range", f":{end + 2}"),
            (gzip.compress(filler.encode()), SCORER, ""),
            (filler.replace("\n", "\r\r\n"), SCORER, ":1"),
            (filler.replace("global.columns", "Global.Columns"), SCORER, ":1"),
            (filler.replace("FORM", "WORD"), SCORER, ":1"),
            (filler + "\ufeff" + filler, SCORER, f":{end + 1}"),
            (filler[:-1] + filler, SCORER, f":{end}"),
            (filler + filler.replace("UPOS XPOS", "XPOS UPOS"), SCORER, f":{end + 1}"),
            (with_sentence("a=1:VID;1"), SCORER, f":{end + 1}"),
            (with_sentence("a=1:VID b=1:"), SCORER, f":{end + 2}"),
            (with_sentence("a=1:VID;_2:IRV").replace("_2", " 2"), SCORER, f":{end + 1}"),
            (with_sentence("a=1:VID_;2:IRV").replace("D_", "D "), SCORER, f":{end + 1}"),
            (with_sentence("a=1:<unlabeled>"), SCORER, f":{end + 1}"),
            (with_sentence("a=_*").replace("_*", " *"), SCORER, f":{end + 1}"),
            (f"{NARROW}1\ta\t1:VID\ta\u00a0\n", SCORER, ":2"),
            (f"{NARROW}1\ta\t*\t\n2\tb\t1:VID\tb\n", SCORER, ":2"),
        ]:
            arguments = self.pair(content, content)
            err = run("validate", arguments[3]).err
            self.assertRegex(err, rf"\A.*pred.cupt{line}: WARNING: .*organisers.*\[{kind}\]\n\Z")
            self.assertEqual(run(*arguments).err, "")
        harmless = with_sentence("a=1:VID b=1 c=1").replace("UPOS", "upos") + "# note\u00a0\n"
        for content in (harmless, filler * 2, "\ufeff" + filler, filler.replace("\n", " \t\r\n")):
            self.assertEqual(run("validate", self.write("plain", content)).err, "")

    def test_what_their_validator_refuses(self):
        for sentence in ("a=1", "a 1.1@e=1:VID"):
            err = run("validate", self.write("a", cupt(sentence))).err
            self.assertRegex(err, "WARNING: .*the organisers' validator refuses")

    def test_tags_are_not_for_the_organisers(self):
        outcome = run("validate", self.write("a", cupt("x", "a=B-VID b=I-VID", "c=O")), "--bio")
        self.assertRegex(outcome.err, r"\A.*a:4: WARNING: .*tags.*organisers' scorer.*\n\Z")


class RowsTest(FolderTest):
    def kinds(self, text, *options, name="file"):
        return run("validate", self.write(name, text), *options).kinds

    def test_the_ids_of_empty_nodes_are_in_sequence_too(self):
        for node, kinds in (("1.1", []), ("2.1", ["id-sequence"]), ("1.x", ["id-sequence"])):
            self.assertEqual(self.kinds(cupt(f"a=1:VID {node}@e 2@b")), kinds)

    def test_ids_that_gold_has_too_are_to_be_left(self):
        path = self.write("file", cupt("a=1:VID b 1@c"))
        outcome = run("validate", path, "--gold", path)
        self.assertRegex(outcome.err, "leave the IDs that gold has too.*id-sequence")

    def test_an_underscore_is_judged_by_its_row(self):
        self.assertEqual(self.kinds(cupt("a=1:VID b=_")), ["underscore"])
        outcome = run("validate", self.write("file", cupt("a=1:VID 1.1@e=_")))
        self.assertRegex(outcome.err, r"\A.*an empty node has .*underscore-on-range.\n\Z")
        self.assertEqual(self.kinds(cupt("1-2@ab=_ 1@a=_ 2@b=_"), "--blind"), [])
        self.assertEqual(self.kinds("1\ta\t_\t_\n", "--blind", name="a.parsemetsv"), [])

    def test_a_row_that_looks_usual_is_still_checked(self):
        for old, new in (("\ta\ta", "\ta\rb\ta"), ("\n1\t", "\n 1\t")):
            self.assertIn("organisers-scorer", self.kinds(cupt("a b=1:VID").replace(old, new)))

    def test_each_fault_has_one_warning(self):
        self.assertEqual(self.kinds(cupt("a=1 b=1")), ["no-category"])
        self.assertEqual(self.kinds(cupt("a=1:VID").removeprefix("# ")), ["no-hash"])
        self.assertEqual(self.kinds(cupt("a=1:VID b=1"), "--bio"), [])
        self.assertEqual(
            self.kinds("# global.columns = FORM PARSEME:MWE\na\t*\n"), ["organisers-scorer"]
        )
        self.assertRegex(run("validate", self.write("file", cupt("a"))).out, "1 word, 0 MWEs\n")

    def test_a_malformed_range_is_scored_but_not_valid(self):
        for name in ("1-", "1-x", "1-2-3", "2-1", "-2", "1-2.1"):
            path = self.write("file", cupt(f"{name}@ab 1@a=1:VID 2@b=1"))
            self.assertEqual(run("--gold", path, "--pred", path, "--strict").status, 0)
            self.assertIn("organisers-scorer", run("validate", path).kinds, name)
