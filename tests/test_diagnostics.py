import io
import json

from parseme_eval import evaluate

from .support import FolderTest, cupt, run, score


class CapTest(FolderTest):
    def test_each_file_has_its_own_cap_and_total(self):
        gold = self.write("gold", cupt(*["a=1:VID"] * 25))
        many, few = self.write("many", cupt(*["z"] * 25)), self.write("few", cupt("b", *["a"] * 24))
        lines = run("compare", "--gold", gold, "--pred", many, few, many).err.splitlines()
        self.assertEqual(len(lines), 12)
        self.assertRegex(lines[10], "many: WARNING: 25 messages")
        self.assertRegex(lines[11], 'few:2: WARNING: the form "b"')

    def test_a_file_that_is_read_twice_counts_once(self):
        for count, expected in ((3, 3), (10, 10), (13, 11)):
            path = self.write("a", cupt(*["a=1"] * count))
            warnings = [
                w for w in evaluate(path, path, [path, path]).warnings if w.kind == "no-category"
            ]
            self.assertEqual(len(warnings), expected)
        self.assertRegex(warnings[-1].message, "^13 messages")

    def test_a_cap_holds_for_messages_about_lines_too(self):
        text = cupt("a=1:VID").removeprefix("# ") * 13
        self.assertEqual(len(score(text, cupt(*"a" * 13)).warnings), 11)

    def test_files_without_names_are_told_apart(self):
        gold, pred, *train = (io.StringIO(cupt("a=1")) for _ in range(4))
        files = [warning.file for warning in evaluate(gold, pred, train).warnings]
        self.assertEqual(files, ["<train>", "<train 2>", "<gold>", "<pred>"])

    def test_what_corrected_settles_gets_one_line(self):
        gold = cupt("a=1:VID", *["b/_=1:VID c/_=1"] * 7)
        [warning] = score(gold, cupt("a", *["b c"] * 7), cupt("a=1:VID")).warnings
        self.assertEqual(len(score(cupt("a=1:VID"), cupt("1-1@r=1:VID 1-1@r=1 a")).warnings), 1)
        self.assertRegex(str(warning), r"^gold:4: .*--corrected.*first of 14 .*\[missing-lemma\]")


class EscapeTest(FolderTest):
    def test_a_long_word_is_cut(self):
        [warning] = score(cupt("a=1:VID"), cupt("x" * 99)).warnings
        self.assertIn(f'"{"x" * 60}..."', warning.message)

    def test_nothing_breaks_or_reorders_a_line(self):
        word = "a\u2028\x9b\u202e\u2066\u200c\u200d"
        arguments = "analyze", *self.pair(cupt("Z=1:VID").replace("Z", word), cupt("b"))
        outcome = run(*arguments)
        for text in (outcome.err, outcome.out):
            self.assertIn("a\\u2028\\x9b\\u202e\\u2066\u200c\u200d", text)
        document = run(*arguments, "--format", "json").out
        self.assertNotRegex(document, "[\u2028\x9b\u202e]")
        self.assertEqual(json.loads(document)["most_missed"][0]["lemmas"], [word])
