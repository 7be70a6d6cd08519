"""Input that is easily misread gives the right number, or a message that names the cause."""

import enum
import json
import os
import pickle
import threading
import unittest
from unittest import mock

from parseme_eval import (
    InputError,
    Mwe,
    Sentence,
    TrainIndex,
    evaluate,
    from_tags,
    from_words,
    read,
    to_tags,
    write,
)
from parseme_eval.corpus.cupt import blocks

from .support import HEADER, FolderTest, cupt, places, refusal, row, run, score, stream, zipped

GOLD = cupt("a=1:VID b=2:VID")


class Text(str, enum.Enum):
    CATEGORY = "Own"
    TAG = "B-Own"
    CODE = "1:Own"
    WORD = "word"
    LABEL = "all"


def with_cell(cell):
    return HEADER + row(1, "a", "a", cell)


def with_lemmas(*lemmas):
    return HEADER + row(1, "gave", lemmas[0], "1:VID") + row(2, "up", lemmas[1], "1")


class ObjectsTest(FolderTest):
    def test_a_subclass_of_str_stands_for_its_text(self):
        gold = [Sentence([Text.WORD], [Mwe([0], Text.CATEGORY)], [Text.WORD])]
        plain = [Sentence(["word"], [Mwe([0], "Own")], ["word"])]
        self.assertEqual(to_tags(gold[0]), ["B-Own"])
        for [mwe] in (from_tags([Text.TAG]), from_words(gold[0], [Text.WORD], Text.CATEGORY)):
            self.assertIs(type(mwe.category), str)
        expected = evaluate(plain, plain, plain, label="all")
        for pred in (gold, [[Text.TAG]], [[Text.CODE]], [gold[0].mwes]):
            found = evaluate(gold, pred, gold, label=Text.LABEL)
            self.assertEqual((str(found), found.signature), (str(expected), expected.signature))
            write(stream(cupt("word=_"), "blind"), pred, self.folder / "out")
            self.assertEqual((self.folder / "out").read_text(), cupt("word=1:Own"))
        self.assertIn('"word"', evaluate(gold, [Sentence(["other"])]).warnings[0].message)

    def test_equal_gold_has_one_signature_in_any_types(self):
        path = self.write("gold", cupt("a/_=1:VID 1.1@e b=1;2:IRV"))
        for corrected in (False, True):
            expected = evaluate(path, path, corrected=corrected).signature
            [sentence] = read(path, corrected=corrected)
            for collection in (list, set, lambda positions: positions[::-1]):
                mwes = tuple(Mwe(collection(each), name) for each, name in sentence.mwes[::-1])
                same = [Sentence(sentence.forms, mwes, tuple(sentence.lemmas))]
                self.assertEqual(evaluate(same, path, corrected=corrected).signature, expected)

    def test_a_thread_may_ask_for_the_signature_while_another_works_it_out(self):
        path = self.write("gold", cupt(*["a=1:VID"] * 3))
        result, expected, found = evaluate(read(path), path), evaluate(path, path).signature, []
        other = threading.Thread(target=lambda: found.append(result.signature))

        def interrupting(value):
            if other.ident is None:
                other.start()
                other.join()
            return json.dumps(value)

        with mock.patch("parseme_eval.signature._to_json", interrupting):
            found.append(result.signature)
        self.assertEqual(found, [expected] * 2)

    def test_every_protocol_of_pickle(self):
        gold = read(stream(cupt("1-2@du de=1:VID le=1 2.1@e"), "file"))
        result = evaluate(gold, gold, gold)
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            again, index, kept = pickle.loads(
                pickle.dumps((gold, TrainIndex(gold), result), protocol)
            )
            self.assertEqual(evaluate(again, again, index).to_dict(), result.to_dict())
            self.assertEqual(kept.to_dict(), result.to_dict())
            self.assertEqual(from_words(again[0], ["du"]), [Mwe((0, 1))])

    def test_a_train_file_that_is_written_anew_is_another_file(self):
        for other, keeps_time in (("b=1:VID", True), ("a=1:VID", False), ("a=1:VID b=2:VID", True)):
            path = self.write("fold", cupt("a=1:VID"))
            os.utime(path, (1, 1))
            index = TrainIndex(path)
            self.assertEqual(
                [each[0] for each in places(evaluate(path, path, index))], ["gold-in-train"]
            )
            self.write("fold", cupt(other))
            os.utime(path, (1, 1 if keeps_time else 2))
            self.assertNotIn("gold-in-train", str(evaluate(path, path, index).warnings))

    def test_a_template_past_the_limit_is_not_read_to_its_end(self):
        template = stream(HEADER + "x" * 2_000_000, "template")
        with mock.patch.object(blocks, "LONGEST_SENTENCE", 100_000):
            self.assertRaisesRegex(InputError, "too-long", write, template, [], self.folder / "out")
        self.assertLess(template.tell(), 500_000)


class CellsTest(unittest.TestCase):
    def test_a_second_code_or_tag_inside_a_category(self):
        codes = [
            "1:IRV|2:VID",
            "1:IRV,2",
            "1:IRV 2:VID",
            "1:IRV+2",
            "1:IRV:2:VID",
            "1:X, 2",
            "1:X/2:Y",
        ]
        tags = ["B-IRV B-VID", "B-IRV|I-VID", "B-X+B-Y", "B-IRV_B-VID", "B-IRV,I", "S-IRV|S-VID"]
        preds = [stream(with_cell(code), "pred") for code in codes]
        preds += [[[cell]] for cell in codes + tags]
        for pred in preds:
            [warning] = evaluate(stream(cupt("a=1:IRV"), "gold"), pred).warnings
            self.assertEqual(warning.kind, "odd-category")
            self.assertIn('join them with ";"', warning.message)

    def test_other_corpora_have_their_own_categories(self):
        for name in (
            "NN_COMP",
            "V-P",
            "V+P",
            "noun compound",
            "type 2",
            "class B",
            "VID2",
            "LS.ICV",
        ):
            text = with_cell(f"1:{name}")
            self.assertEqual(score(text, text, text).warnings, [], name)

    def test_words_marked_as_no_mwe_count_with_a_warning(self):
        text = with_cell("1:NotMWE")
        result = score(text, text, text)
        self.assertEqual(result.mwe, (1, 1, 1))
        self.assertEqual(
            places(result), [("odd-category", file, 2) for file in ("train", "gold", "pred")]
        )

    def test_an_empty_lemma_is_a_lemma_until_it_is_corrected(self):
        clean = with_lemmas("gave", "up")
        for empty in ("", " "):
            text = with_lemmas(empty, "up")
            for gold, train, seen, warned in [
                (text, clean, 0, ["gold", "pred"]),
                (clean, text, 0, ["train"]),
                (text, text, 1, ["train", "gold", "pred"]),
            ]:
                default, corrected = (
                    score(gold, gold, train, corrected=each) for each in (False, True)
                )
                self.assertEqual(default.phenomena["Seen-in-train"]["mwe"].gold, seen)
                files = [file for kind, file, _ in places(default) if kind == "missing-lemma"]
                self.assertEqual(files, warned)
                self.assertEqual(corrected.phenomena["Seen-in-train"]["mwe"].gold, 1)
                self.assertEqual(corrected.warnings, [])
                self.assertEqual(default.signature[-28:], corrected.signature[-28:])
            self.assertEqual(read(stream(text, "a"), corrected=True)[0].lemmas, ["gave", "up"])
        self.assertIn(
            "train-without-lemmas", str(score(clean, clean, with_lemmas("", "")).warnings)
        )

    def test_advice_on_columns(self):
        conllu = row(1, "a", "a", "*").replace("\t*", "")
        for text, kind, words in [
            (HEADER + row(1, "a\tb", "a", "*"), "column-count", "a tab inside a cell"),
            (HEADER + conllu, "column-count", "fill each column"),
            (conllu, "no-mwe-column", "looks like CoNLL-U.*eleventh column"),
            (HEADER.replace(" PARSEME:MWE", "") + conllu, "no-mwe-column", "CoNLL-U.*eleventh"),
            ("1\ta\t*\n", "no-mwe-column", "found; add .*names of your columns"),
        ]:
            error = refusal(GOLD, text)
            self.assertEqual(error.kind, kind)
            self.assertRegex(error.message, words)


class FoldersTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("gold/EN/test.cupt", GOLD)
        self.write("s/x/seed1/EN/test.system.cupt", GOLD)

    def rank(self, systems="s", *options):
        gold = "--gold", self.folder / "gold"
        return run("rank", self.folder / systems, *gold, "--format=json", "--jobs=1", *options)

    def test_a_malformed_range_is_scored_but_not_valid(self):
        for name in ("1-", "1-x", "1-2-3", "2-1", "-2", "1-2.1"):
            path = self.write("file", cupt(f"{name}@ab 1@a=1:VID 2@b=1"))
            self.assertEqual(run("--gold", path, "--pred", path, "--strict").status, 0)
            self.assertIn("organisers-scorer", run("validate", path).kinds, name)

    @unittest.skipUnless(os.name == "posix", "needs symbolic links")
    def test_a_broken_link_is_named_where_a_folder_would_count(self):
        self.write("gold/FR/test.cupt", GOLD)
        named = ["gold/DE", "s/moved", "s/x/seed2", "s/x/seed1/FR"]
        for link in [*named, "s/.old", "gold/.old", "s/x/seed1/model", "s/x/seed1/EN/log"]:
            os.symlink("gone", self.folder / link)
        found = [(each["kind"], each["file"]) for each in self.rank().json["warnings"]]
        self.assertEqual(found, [("cannot-read", str(self.folder / link)) for link in named])

    def test_names_in_a_zip_are_utf_8_whether_it_says_so_or_not(self):
        unmarked = zipped({"syst@@me/EN/test.system.cupt": GOLD})
        for data, name in [
            (zipped({"système/EN/test.system.cupt": GOLD}), "système"),
            (unmarked.replace(b"@@", "è".encode()), "système"),
            (unmarked.replace(b"@@", "èè".encode("cp437")), "systèème"),
        ]:
            self.write("s.zip", data)
            self.assertEqual(self.rank("s.zip").json["macro"]["all"]["mwe"][0]["system"], name)

    def test_a_folder_with_another_split_names_it(self):
        self.write("g/EN/dev.cupt.gz", GOLD)
        self.write("g/EN/train.cupt", GOLD)
        self.write("d/x/EN/dev.system.cupt", GOLD)
        gold, dev_gold, pred = (self.folder / name for name in ("gold", "g", "d/x"))
        for outcome, split in [
            (run("--gold", dev_gold, "--pred", pred), "dev"),
            (run("--gold", gold, "--pred", pred), "dev"),
            (self.rank("d"), "dev"),
            (self.rank("s", "--split", "dev"), "test"),
        ]:
            self.assert_refused(outcome, rf"give --split {split} \[empty-folder")
