import bz2
import gzip
import io
import lzma
import random
import unittest
from unittest import mock

from parseme_eval import InputError, evaluate, read
from parseme_eval.corpus.cupt import blocks, plain
from parseme_eval.files import reading

from .support import HEADER, cupt, places, refusal, row, score, stream

CLEAN = cupt("Léa se=1:IRV tait/taire=1", "2-3@du de le=1:VID lac=1", "rien")
EXPECTED = (2, 2, 2)
ROLES = ("gold", "pred", "train")


def in_role(role, content, others=CLEAN):
    return [content if name == role else others for name in ROLES]


def reorder(text):
    rows = (line.split("\t") for line in text.split("\n")[1:])
    lines = ("\t".join(cells[at] for at in (10, 2, 0, 1)) if cells[0] else "" for cells in rows)
    return "# global.columns = PARSEME:MWE LEMMA ID FORM\n" + "\n".join(lines)


class TrickleFile(io.RawIOBase):
    """Gives one byte at a time, as a slow pipe may."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def read(self, size):
        return self.data.read(1)


class AcceptedTest(unittest.TestCase):
    def test_forms_that_change_nothing(self):
        data = CLEAN.encode()
        forms = {
            "BOM": "\ufeff" + CLEAN,
            "UTF-16": CLEAN.encode("utf-16"),
            "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
            "UTF-32": CLEAN.encode("utf-32"),
            "CRLF": CLEAN.replace("\n", "\r\n"),
            "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
            "CR": CLEAN.replace("\n", "\r"),
            "gzip": gzip.compress(data),
            "bzip2": bz2.compress(data),
            "xz": lzma.compress(data),
            "padded xz": lzma.compress(data) + bytes(4),
            "two xz streams": lzma.compress(data[:99]) + bytes(8) + lzma.compress(data[99:]),
            "two bzip2 streams": bz2.compress(data[:99]) + bz2.compress(data[99:]),
            "two gzip streams": gzip.compress(data[:99]) + b"\0\0" + gzip.compress(data[99:]),
            "no final newline": CLEAN.rstrip(),
            "blank lines": "\n" + CLEAN.replace("\n\n", "\n \t\n\n"),
            "padding": CLEAN.replace("\n", " \t\t\n"),
            "comments": CLEAN.replace("\n", "\n# a\tb\n"),
            "lower-case header": CLEAN.replace(HEADER, HEADER.lower()),
            "upper-case header": CLEAN.replace(HEADER, HEADER.upper()),
            "doubled header": HEADER.strip() + CLEAN,
            "header for a blank line": CLEAN.replace("\n\n", "\n\ufeff" + HEADER),
            "other order": reorder(CLEAN),
            "underscore on a range": CLEAN.replace(
                row("2-3", "du", "du", "*"), row("2-3", "du", "_", "_")
            ),
            "padded star": CLEAN.replace("\t*\n", "\t *\n"),
            "spaces around codes": CLEAN.replace("1:IRV", " 01:IRV ; +1"),
        }
        report = str(score(CLEAN, CLEAN, CLEAN))
        for name, content in forms.items():
            for role in ROLES:
                with self.subTest(name, role=role):
                    result = score(*in_role(role, content))
                    self.assertEqual(result.phenomena["Identical-to-train"]["mwe"], EXPECTED)
                    self.assertEqual((str(result), result.warnings), (report, []))

    def test_compressed_data_that_comes_in_many_pieces(self):
        rng = random.Random(5)
        text = cupt(*(f"w{rng.getrandbits(400)}=1:VID" for _ in range(900)))
        for module in (gzip, bz2, lzma):
            result = score(text, module.compress(text.encode()))
            self.assertEqual((result.mwe, result.warnings), ((900, 900, 900), []))

    def test_a_train_file_whose_first_rows_with_a_star_come_late(self):
        train = cupt(*["a=_"] * 2000, *["a b"] * 2000, *["a=_"] * 2000)
        self.assertIn(("empty-train", "train", None), places(score(CLEAN, CLEAN, train)))

    def test_odd_characters_are_text(self):
        for char in "\u2028\u0085\ufeff\r\x0c":
            gold = HEADER + row(1, f"a{char}b", "x", "1:VID")
            result = score(gold, HEADER + row(1, "a", "x", "1:VID"))
            self.assertEqual((result.mwe, places(result)), ((1, 1, 1), [("other-word", "pred", 2)]))

    def test_prediction_with_only_the_mwe_column(self):
        result = score(cupt("a=1:VID b=1 c"), "# global.columns = PARSEME:MWE\n1:VID\n1\n*\n")
        self.assertEqual((result.mwe, places(result)), ((1, 1, 1), [("other-form", "pred", 2)]))

    def test_other_order_far_into_the_file(self):
        text = cupt(*["x/y=1:VID z"] * 500).replace("FORM LEMMA", "LEMMA FORM")
        self.assertEqual(read(stream(text, "a"))[-1].forms, ["y", "z"])

    def test_edition_1_0(self):
        gold = "1\ta\t_\t1:ID\textra\n2-3\tbc\t_\t1\n2\tb\n3\tc\tnsp\t\n4\td\t_\t_\n"
        pred = "1\ta\t_\t1:ID\n2\tb\t_\t1\n3\tc\t_\t1\n4\td\t_\n"
        result = evaluate(stream(gold, "g.parsemetsv"), stream(pred, "p.parsemetsv.txt"))
        self.assertEqual((result.mwe, result.token, result.warnings), ((1, 1, 1), (3, 3, 3), []))

    def test_category_of_an_mwe(self):
        for sentence, category in {
            "a=1:VID;1 b=1": "VID",
            "a=1:VID;1:IRV b=1": "IRV",
            "a=1: b=1": "<unlabeled>",
            "a=1 b=1:VID": "VID",
            "a=1:x:y b=1:VID": "x:y",
        }.items():
            self.assertEqual(list(score(cupt(sentence), cupt("a b")).categories), [category])

    def test_crlf_stays_on_the_fast_path(self):
        text = cupt(*["a=1:VID b=1 2-3@cd=_ c d"] * 3000).replace("\n", "\r\n")
        with mock.patch.object(plain, "decode_line", wraps=plain.decode_line) as slow_read:
            self.assertEqual(score(text, text, text).mwe, (3000, 3000, 3000))
        self.assertLess(slow_read.call_count, 3 * text.count("\n") / 20)

    def test_a_file_that_comes_byte_by_byte(self):
        expected = read(stream(CLEAN, "a"))
        texts = CLEAN.replace("\n", "\r\n").encode(), CLEAN.replace("\n", "\r").encode()
        for data in (*texts, CLEAN.encode("utf-32"), lzma.compress(CLEAN.encode())):
            with mock.patch.object(reading, "LINE_END_SAMPLE", 200):
                self.assertEqual(read(TrickleFile(data)), expected)

    def test_a_file_without_ids_may_have_empty_cells_and_comments_among_its_rows(self):
        header = "# global.columns = FORM PARSEME:MWE\n"
        [sentence] = read(stream(f"{header}\t1:VID\n# note\n1\t1\n", "a"))
        self.assertEqual((sentence.forms, sentence.mwes), (["", "1"], [((0, 1), "VID")]))
        for text in ("# global.columns = ID PARSEME:MWE\n\t*\n", f"{header}\t\t*\n", "\t*\n"):
            self.assertIn("must be blank", refusal(CLEAN, text).message)

    def test_a_range_that_begins_where_others_end_does_not_overlap_them(self):
        text = cupt("1-1@r=1:VID " * 10 + "a 2-2@r=1 b")
        self.assertEqual(score(text, text).token, (2, 2, 2))

    def test_sentences_are_handed_on_before_the_file_ends(self):
        chunks = iter([b"a\n\nb", b"\n\n"])
        self.assertEqual((next(blocks.sentence_blocks(chunks)), next(chunks)), (b"a\n\n", b"\n\n"))


class WarnedTest(unittest.TestCase):
    def test_in_every_file(self):
        cases = {
            "no-header": (CLEAN.replace(HEADER, "# none\n"), 2),
            "no-category": (CLEAN.replace("1:IRV", "1"), 3),
            "late-category": (CLEAN.replace("\t1\n", "\t1:VID\n", 1).replace("1:IRV", "1"), 4),
            "two-categories": (CLEAN.replace("\t1\n", "\t1:VID\n", 1), 4),
            "code-on-range": (
                CLEAN.replace(row("2-3", "du", "du", "*"), row("2-3", "du", "du", "1:VID")),
                6,
            ),
            "no-hash": (CLEAN.removeprefix("# "), 1),
            "category-spelling": (CLEAN.replace("1:IRV", "1:I\x7fRV"), 3),
            "not-an-mwe": (CLEAN.replace("1:IRV", "1:NotMWE"), 3),
        }
        for kind, (content, line) in cases.items():
            for role in ROLES:
                with self.subTest(kind, role=role):
                    self.assertEqual(places(score(*in_role(role, content))), [(kind, role, line)])
                    error = refusal(*in_role(role, content), strict=True)
                    self.assertEqual((error.kind, error.file, error.line), (kind, role, line))

    def test_lost_blank_line_far_into_any_file(self):
        filler = cupt(*["x y z"] * 500)
        for first_id, expected in (("1", 1), ("1-2", 1), ("10", 0)):
            text = filler + row(1, "a", "a", "1:VID") + "# b\n# c\n" + row(first_id, "b", "b", "*")
            line = filler.count("\n") + 2
            found = sorted(places(score(text, text, text)))
            self.assertEqual(found, [("lost-blank-line", role, line) for role in ROLES] * expected)

    def test_underscore(self):
        content = CLEAN.replace("\t*\n", "\t_\n", 1)
        for role in ("pred", "train"):
            self.assertEqual(places(score(*in_role(role, content))), [("underscore", role, 2)])
        self.assertEqual(refusal(content, CLEAN).line, 2)

    def test_underscore_after_the_first_mwe(self):
        self.assertEqual(refusal(cupt("a=1:VID", "b=_"), cupt("a", "b")).line, 4)

    def test_range_codes_reach_the_following_words(self):
        result = score(cupt("a 1.1@e b=1:VID c=1"), cupt("a 1.1@e 2-3@bc=1:VID b c"))
        self.assertEqual(result.mwe, (1, 1, 1))

    def test_useless_train(self):
        expected = [("empty-train", "train", None), ("nothing-seen", "gold", None)]
        self.assertEqual(places(score(CLEAN, CLEAN, cupt("a b"))), expected)

    def test_each_kind_is_capped(self):
        result = score(cupt(*["a=1:VID"] * 25), cupt(*["a=1"] * 25))
        self.assertEqual([warning.line for warning in result.warnings], [*range(2, 22, 2), None])
        self.assertIn("25", result.warnings[-1].message)


class EndlessFile(io.RawIOBase):
    def __init__(self, piece):
        self.piece = piece * 10_000

    def read(self, size):
        return self.piece


class RefusedTest(unittest.TestCase):
    def test_in_every_file_and_far_into_it(self):
        filler = cupt(*["x=1:VID y z"] * 500)
        first_line = filler.count("\n") + 1
        cases = [
            ("1\ta\tb\t*\n", "column-count", "4 columns, expected 11"),
            (row(1, "a\tb", "c", "*"), "column-count", "12 columns"),
            (row(1, "a", "a", ""), "column-count", "10 columns"),
            (row(1, "a", "a", "*").replace("\t", " "), "column-count", "spaces"),
            ("stray text\n", "column-count", "1 column"),
            (row(1, "a", "a", "B-VID"), "bad-code", "BIO"),
            (row(1, "a", "a", "1:VID;"), "bad-code", '"1:VID;"'),
            (row(1, "a", "a", "x*"), "bad-code", '"x*"'),
            (row(1, "a", "a", "1:VID" + HEADER.strip()), "bad-code", "header"),
            (row("1-2", "a", "a", "1:VID"), "bad-range", "past the end"),
            (row("1-2", "a", "a", "O"), "bad-code", "BIO"),
            (row("1-x", "a", "a", "1:VID"), "bad-range", '"1-x"'),
            ("# global.columns = ID FORM\n", "no-mwe-column", "PARSEME:MWE"),
            (HEADER.strip() + "# text = a\n", "no-mwe-column", "line break"),
            (HEADER.strip() + row(1, "a", "a", "*"), "no-mwe-column", "line break"),
            ("\t*\n", "column-count", "must be blank"),
            ("# a\r" + row(1, "a", "a", "*"), "mixed-line-ends", "CR"),
            (row(1, "a", "a", ";".join(map(str, range(10_001)))), "too-many-mwes", "10,000"),
            (row(1, "é", "a", "*").encode("latin-1"), "not-utf8", "UTF-8"),
        ]
        for fault, kind, words in cases:
            content = (
                filler.encode() + (fault if isinstance(fault, bytes) else fault.encode()) + b"\n"
            )
            for role in ROLES:
                with self.subTest(fault, role=role):
                    error = refusal(*in_role(role, content, filler))
                    self.assertEqual((error.kind, error.file, error.line), (kind, role, first_line))
                    self.assertIn(words, error.message)

    def test_whole_files(self):
        packed = lzma.compress(CLEAN.encode())
        cases = [
            (cupt("a=_ 1.1@e b=_", "c=_"), "blind-file"),
            ("1\ta\t*\n", "no-mwe-column"),
            (packed[:-5], "bad-compression"),
            (packed + packed[:-30], "bad-compression"),
            (bz2.compress(CLEAN.encode())[:-5], "bad-compression"),
            (gzip.compress(CLEAN.encode())[:30], "bad-compression"),
            (gzip.compress(CLEAN.encode())[:-8] + b"checksum", "bad-compression"),
            (b"PK\x03\x04", "bad-compression"),
            (CLEAN.encode("utf-16")[:-1], "not-utf8"),
        ]
        for content, kind in cases:
            for role in ROLES:
                with self.subTest(content, role=role):
                    error = refusal(*in_role(role, content))
                    self.assertEqual((error.kind, error.file), (kind, role))

    def test_empty_files(self):
        for content in ("", "\n\n", HEADER):
            for role in ROLES:
                error = refusal(*in_role(role, content))
                self.assertEqual((error.kind, error.file), ("empty-file", role))

    def test_endless_input(self):
        for piece in (b"x" * 9, row(1, "a", "a", "*").encode()):
            with (
                mock.patch.object(blocks, "LONGEST_SENTENCE", 1 << 20),
                self.assertRaises(InputError) as caught,
            ):
                evaluate(stream(CLEAN, "gold"), EndlessFile(piece))
            self.assertEqual(
                (caught.exception.kind, caught.exception.line), ("sentence-too-long", 1)
            )

    def test_size_limit_is_for_one_sentence(self):
        for separator in ("\n \n", "\n" + HEADER):
            text = cupt(*["a=1:VID b c"] * 3000).replace("\n\n", separator)
            with mock.patch.object(blocks, "LONGEST_SENTENCE", 1000):
                self.assertEqual(score(text, text).mwe.gold, 3000)

    def test_limit_of_overlapping_ranges(self):
        gold = cupt("a=1:VID b=1")
        self.assertEqual(score(gold, cupt("1-2@r=1:VID " * 10 + "a b")).mwe, (1, 1, 1))
        error = refusal(gold, cupt("1-2@r=1:VID " * 11 + "a b"))
        self.assertEqual((error.kind, error.line), ("bad-range", 12))
        apart = cupt("1-1@r=1:VID a " * 11)
        self.assertEqual(score(apart, apart).token, (11, 11, 11))

    def test_the_limits_on_the_mwes_of_a_sentence(self):
        def crowd(size):
            return cupt("w=" + ";".join(f"{number}:VID" for number in range(1, size + 1)))

        for gold, pred in ((500, 500), (25, 10_000), (10_000, 25)):
            self.assertEqual(score(crowd(gold), crowd(pred)).mwe, (1, 1, 1))
        for gold, pred in ((500, 501), (26, 9_616), (1, 10_001)):
            error = refusal(crowd(gold), crowd(pred))
            self.assertEqual((error.kind, error.file, error.line), ("too-many-mwes", "pred", 2))

    def test_a_category_that_comes_again_after_a_word_with_none(self):
        gold = cupt("a=1:VID b=1 c d=1 e=1")
        result = score(gold, cupt("a=1:VID b=1 c d=1:VID e=1"))
        self.assertEqual((result.mwe, places(result)), ((1, 1, 1), [("two-categories", "pred", 5)]))
        self.assertEqual(places(score(gold, cupt("a=1:VID b=1:VID c d=1:VID e=1:VID"))), [])

    def test_advice_on_columns(self):
        conllu = row(1, "a", "a", "*").replace("\t*", "")
        for text, kind, words in [
            (HEADER + row(1, "a\tb", "a", "*"), "column-count", "a tab inside a cell"),
            (HEADER + conllu, "column-count", "fill each column"),
            (conllu, "no-mwe-column", "looks like CoNLL-U.*column 11.*in MISC"),
            (HEADER.replace(" PARSEME:MWE", "") + conllu, "no-mwe-column", "column 11.*in MISC"),
            (HEADER[19:] + row(1, "a", "a", "*"), "no-mwe-column", 'needs "# global.columns ='),
            (HEADER[19:].replace(" ", "\t"), "no-mwe-column", 'needs "# global.columns ='),
            ("1\ta\t*\n", "no-mwe-column", "found; add .*names of your columns"),
        ]:
            error = refusal(CLEAN, text)
            self.assertEqual(error.kind, kind)
            self.assertRegex(error.message, words)

    def test_a_file_that_ends_inside_a_line(self):
        line = row(12, "é 1", "é", "*").encode()
        for end in range(1, line.index(b"*") + 1):
            error = refusal(CLEAN, HEADER.encode() + line[:end])
            self.assertIn(error.kind, ("column-count", "not-utf8"))
            self.assertIn("if the file ends here, check that it was written in full", error.message)
        self.assertNotIn("in full", refusal(CLEAN, HEADER + row(1, "a\tb", "a", "*")).message)

    def test_each_message_names_its_own_cause(self):
        good = row(1, "a", "a", "*")
        for text, pattern in [
            (CLEAN.encode("utf-16-le").replace(b"\xe9", b"e"), "NUL bytes"),
            (HEADER + good.replace("\n", "\r") + good, "lone CR"),
            (HEADER + good.strip()[:-2] + HEADER, "start the header"),
            (HEADER + good.replace("\t", " ", 1), "spaces seem"),
            (HEADER + good.replace("\t*", " *"), "spaces seem"),
            (good.replace("\t*", " *"), "spaces seem .*, and add"),
            (HEADER + "stray\n", 'start a comment with "#"'),
            ("# global.columns = ID FORM\n", "the usual one is"),
            (HEADER + row(1, "a", "a", "1:VID;"), "between two codes"),
            (HEADER + row(1, "a", "a", "#"), 'malformed: write "\\*"'),
            (b"PK\x03\x04", "a zip file"),
            (b"\x28\xb5\x2f\xfd", "a zstd file"),
        ]:
            self.assertRegex(refusal(CLEAN, text).message, pattern)

    def test_a_sentence_over_the_limit_is_refused_even_if_it_ends(self):
        with mock.patch.object(blocks, "LONGEST_SENTENCE", 1000):
            self.assertEqual(
                refusal(cupt("word " * 50, "a=1:VID"), CLEAN).kind, "sentence-too-long"
            )

    def test_a_lone_word_on_a_line_is_no_row_of_edition_1_0(self):
        self.assertRaisesRegex(InputError, "column-count", read, stream("word\n", "a.parsemetsv"))
