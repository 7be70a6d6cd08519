import os
import random
from collections import Counter
from unittest import mock

from parseme_eval import InputError, Mwe, Sentence, evaluate, read, to_tags, write
from parseme_eval.corpus.cupt import blocks

from .support import HEADER, FolderTest, cupt, random_sentence, row, run, stream

TEXT = cupt("1-2@ab a/x=1:VID 1.1@e b/_=1", "e\u0301=1:IRV")


class ReadTest(FolderTest):
    def test_the_words_of_the_file(self):
        first = Sentence(
            ["a", "e", "b"], [Mwe((0, 2), "VID")], ["x", "e", "_"], (1,), ((0, 2, "ab"),)
        )
        second = Sentence(["e\u0301"], [Mwe((0,), "IRV")], ["e\u0301"])
        self.assertEqual(read(self.write("a", TEXT)), [first, second])
        self.assertEqual(
            read(stream(TEXT, "a"), corrected=True),
            [first._replace(lemmas=["x", "e", "b"]), second._replace(forms=["é"], lemmas=["é"])],
        )
        blind = read(stream(cupt("a=_"), "blind"))
        self.assertEqual(blind, [Sentence(["a"], [], ["a"], is_blind=True)])
        self.assertRaisesRegex(InputError, "bad-argument", read, blind)

    def test_warnings_go_to_python_and_are_not_repeated_later(self):
        with self.assertWarnsRegex(UserWarning, r"^a:3: .*\[late-category\]") as caught:
            gold = read(stream(cupt("a=1 b=1:VID"), "a"))
        self.assertEqual((caught.filename, evaluate(gold, gold).warnings), (__file__, []))

    def test_a_change_after_reading_counts(self):
        for change in (
            lambda gold: gold[0].mwes.append(Mwe([0], "IRV")),
            lambda gold: gold[1].forms.__setitem__(0, "z"),
            lambda gold: gold[0].lemmas.reverse(),
            lambda gold: gold.pop(),
        ):
            gold = read(stream(TEXT, "a"))
            before = evaluate(gold, gold).signature
            change(gold)
            self.assertEqual(evaluate(gold, gold).to_dict(), evaluate(gold[:], gold[:]).to_dict())
            self.assertNotEqual(evaluate(gold, gold).signature, before)

    def test_a_file_of_tags(self):
        text = cupt("a=B-VID b=O c=I-VID")
        self.assertEqual(read(stream(text, "a"), bio=True)[0].mwes, [Mwe((0, 2), "VID")])
        self.assertRaisesRegex(InputError, r"read\(path, bio=True\)", read, stream(text, "a"))


class WriteTest(FolderTest):
    def written(self, template, pred, name="template"):
        write(stream(template, name), pred, self.folder / "out")
        return (self.folder / "out").read_bytes().decode()

    def test_any_mwes_survive(self):
        rng = random.Random(13)
        sentences = [random_sentence(rng) for _ in range(300)]
        blind = cupt(*(" ".join(f"{form}=_" for form in each.forms) for each in sentences))
        for pred in (sentences, map(to_tags, sentences)):
            with self.assertWarnsRegex(UserWarning, "no-category"):
                again = read(stream(self.written(blind, pred), "out"))
            self.assertEqual([Counter(s.mwes) for s in again], [Counter(s.mwes) for s in sentences])

    def test_the_organisers_can_read_it(self):
        blind = cupt("1-2@ab=_ 1@a=_ 2@b=_ 2.1@e=_ 3@c=_", "d=_").removeprefix(HEADER)
        template = f"\n# note \n{HEADER.lower()}{blind.rstrip()}".replace("\n", "\r\n")
        pred = [Sentence(list("abc"), [Mwe([1, 2], "IRV"), Mwe([0, 2], "VID")]), ["O"]]
        filled = cupt("1-2@ab 1@a=1:VID 2@b=2:IRV 2.1@e 3@c=1;2", "d").removeprefix(HEADER)
        expected = f"{HEADER}\n# note \n{filled.rstrip()}\n"
        self.assertEqual(self.written(template.encode("utf-16"), pred), expected)
        self.assertEqual(run("validate", self.folder / "out").kinds, ["empty-node"])

    def test_an_mwe_without_a_category_and_lines_that_only_look_blank(self):
        template = (
            "# global.columns = id form Other PARSEME:MWE\n1\ta\t_\t_\n \t\n\ufeff# b\n1\tb\t_\t_\n"
        )
        self.assertEqual(
            self.written(template, [[Mwe([0])], []]),
            "# global.columns = ID FORM Other PARSEME:MWE\n1\ta\t_\t1\n\n# b\n1\tb\t_\t*\n",
        )
        self.assertRaisesRegex(InputError, "bad-argument", write, [Sentence(["a"])], [[]], "out")

    def test_warnings_are_returned(self):
        def kinds(pred):
            blind = stream(cupt("a=_ 1.1@e=_ b=_"), "blind")
            return [each.kind for each in write(blind, pred, self.folder / "out")]

        self.assertEqual(kinds([Sentence(["a", "x"], [Mwe([1], "VID")])]), ["other-word"])
        for corrected in (False, True):  # Neither has the empty node.
            self.assertEqual(kinds(read(stream(cupt("a b=1:VID"), "p"), corrected=corrected)), [])
            self.assertEqual(read(self.folder / "out")[0].mwes, [Mwe((2,), "VID")])

    def test_the_templates_own_mwes_do_not_count_towards_the_limit(self):
        template = cupt(" ".join(f"w={number}:VID" for number in range(1, 502)))
        written = self.written(template, [["B-IRV"] * 501])
        self.assertEqual(written, template.replace("VID", "IRV"))

    def test_other_layouts(self):
        first, second = row(1, "a", "a", "*"), row(1, "b", "b", "1:VID")
        pred = [["O"], ["B-VID"]]
        self.assertEqual(
            self.written(f"{first}\n{first}", [["O"]] * 2), f"{HEADER}{first}\n{first}"
        )
        joined = self.written(HEADER + first + HEADER + second, pred)
        self.assertEqual(joined, f"{HEADER}{first}\n{HEADER}{second}")
        narrow = "# global.columns = PARSEME:MWE FORM\n"
        self.assertEqual(
            self.written(f"{narrow}_\ta\n\n_\tb\n", pred), f"{narrow}*\ta\n\n1:VID\tb\n"
        )
        old = self.written("1\ta\n\n1\tb\tnsp\t_\n", pred, "x.parsemetsv")
        self.assertEqual(old, "1\ta\t_\t_\n\n1\tb\tnsp\t1:VID\n")
        with self.assertRaisesRegex(InputError, "template:4: .*mixed-columns"):
            self.written(f"{HEADER}{first}{narrow}_\tb\n", pred)

    def test_a_failure_leaves_every_file_as_it_was(self):
        template, target = self.write("blind", cupt("a=_", "b=_")), self.write("out", "old")
        good, pred_file = [["O"], ["O"]], self.write("pred", cupt("a=7:VID", "b"))
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for pred, path, pattern in [
            ([["O"]], target, "sentence-count"),
            ([["O"], ["O", "O"]], target, "<pred>:2: .*tag-count"),
            ([["O"], Sentence(["c", "b"], [Mwe([1])])], target, "<pred>:2: .*sentence-length"),
            ([["O"], ["X"]], target, "<pred>:2: .*bad-tag"),
            (good, self.folder / "." / "blind", "cannot-write"),
            (good, self.folder / "absent" / "out", "absent.out: .*cannot-write"),
            (pred_file, pred_file, "it is the input .*pred.*cannot-write"),
            (good, "", "cannot-write"),
            (good, None, "bad-argument"),
        ]:
            self.assertRaisesRegex(InputError, pattern, write, template, pred, path)
        with mock.patch.object(os, "replace", side_effect=OSError(28, "No space left")):
            self.assertRaisesRegex(InputError, "out: .*No space", write, template, good, target)
            self.assertRaises(InputError, write, template, good, self.folder / "new")
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_a_template_past_the_limit_is_not_read_to_its_end(self):
        template = stream(HEADER + "x" * 2_000_000, "template")
        with mock.patch.object(blocks, "LONGEST_SENTENCE", 100_000):
            self.assertRaisesRegex(InputError, "too-long", write, template, [], self.folder / "out")
        self.assertLess(template.tell(), 500_000)


class LayoutTest(FolderTest):
    def test_rows_blank_lines_and_empty_cells_stay_as_they_are(self):
        header = "# global.columns = ID PARSEME:MWE FORM\n"
        template = f"{header}1\t_\t\n\n{header}1\t_\tb\n"
        write(stream(template, "blind"), [["O"], ["B-VID"]], self.folder / "out")
        expected = f"{header}1\t*\t\n\n{header}1\t1:VID\tb\n"
        self.assertEqual((self.folder / "out").read_text(), expected)
