"""An open file or an iterator can be read once. The second time is an error, and never a score."""

import tempfile

from parseme_eval import InputError, TrainIndex, evaluate, read

from .support import HEADER, FolderTest, cupt, run, start, stream, zipped

TEXT = cupt("gave/give=1:VID up=1")
USED_UP = r"is empty, or has been read already; .* give a path or a list \[empty-file\]"


class UsedUpInputTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.path = self.write("corpus.cupt", TEXT)

    def streams(self):
        yield stream(TEXT, "file")
        yield (each for each in read(self.path))
        with open(self.path, encoding="utf-8") as file:
            yield file
        with tempfile.NamedTemporaryFile() as file:  # Unlike most open files, it is no iterator.
            file.write(TEXT.encode())
            file.seek(0)
            yield file

    def seen(self, result):
        return result.phenomena["Seen-in-train"]["mwe"].gold

    def test_in_every_role(self):
        for role in ("gold", "pred", "train"):
            for corpus in self.streams():
                corpora = {"gold": self.path, "pred": self.path, "train": self.path, role: corpus}
                self.assertEqual(self.seen(evaluate(**corpora)), 1)
                self.assertRaisesRegex(InputError, USED_UP, evaluate, **corpora)

    def test_as_one_of_several_train_corpora(self):
        for corpus in self.streams():
            TrainIndex([self.path, corpus])
            self.assertRaisesRegex(InputError, USED_UP, TrainIndex, [self.path, corpus])
            self.assertRaisesRegex(InputError, USED_UP, TrainIndex, corpus, self.path)

    def test_an_iterator_of_paths(self):
        corpora = self.path, self.path, self.folder.glob("*.cupt")
        self.assertEqual(self.seen(evaluate(*corpora)), 1)
        self.assertRaisesRegex(InputError, USED_UP, evaluate, *corpora)

    def test_standard_input(self):
        with (
            open(self.write("empty", ""), "rb") as empty,
            start(*self.pair(TEXT, TEXT), "--train", "-", stdin=empty) as process,
        ):
            out, err = process.communicate()
        self.assertEqual((process.returncode, out), (1, b""))
        self.assertRegex(err.decode(), f"^<stdin>: ERROR: .*{USED_UP}")

    def test_train_data_that_is_plainly_empty_gets_a_warning(self):
        empty, header = self.write("empty", ""), self.write("header", HEADER)
        for train in ([], (), [[]], empty, str(header), iter([empty]), stream(cupt("a"), "file")):
            result = evaluate(self.path, self.path, train)
            kinds = [warning.kind for warning in result.warnings]
            self.assertEqual((self.seen(result), kinds), (0, ["empty-train", "nothing-seen"]))

    def test_so_does_an_empty_path_that_has_a_read_method(self):
        class Readable(type(self.path)):  # Like the paths of pytest's `tmpdir`.
            read = None

        result = evaluate(self.path, self.path, Readable(self.write("empty", "")))
        self.assertEqual(result.warnings[0].kind, "empty-train")

    def test_so_does_an_empty_train_file_in_a_zip(self):
        gold = self.write("gold.zip", zipped({"EN/test.cupt": TEXT, "EN/train.cupt": ""}))
        self.write("system/EN/test.system.cupt", TEXT)
        self.assertIn("empty-train", run("--gold", gold, "--pred", self.folder / "system").kinds)
