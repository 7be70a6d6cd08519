import random
import unittest
from collections import Counter

from parseme_eval import InputError, Mwe, Sentence, evaluate, from_tags, read, to_tags
from parseme_eval.diagnostics import Diagnostics
from parseme_eval.scoring.scorer import Options, Scorer

from .support import FolderTest, cupt, places, random_sentence, run, score, stream


def tags(length, *mwes):
    return " ".join(to_tags(Sentence(["w"] * length, mwes)))


class EncodingTest(unittest.TestCase):
    def test_plain_bio_where_that_is_enough(self):
        mwes = Mwe([4, 5], "VID"), Mwe([0, 2], "VID"), Mwe([1, 3], "IRV")
        self.assertEqual(tags(7, *mwes), "B-VID B-IRV I-VID I-IRV B-VID I-VID O")

    def test_numbers_count_back(self):
        self.assertEqual(tags(3, Mwe([0, 2], "V"), Mwe([0, 1], "V")), "B-V;B-V I2-V I-V")
        self.assertEqual(tags(3, Mwe([0, 1, 2], "V"), Mwe([1], "V")), "B-V I-V;B-V I2-V")
        self.assertEqual(tags(4, Mwe([0, 3]), Mwe([1], "V"), Mwe([2])), "B B-V B I3")

    def test_any_mwes_survive_the_round_trip(self):
        rng = random.Random(11)
        for _ in range(1000):
            sentence = random_sentence(rng)
            self.assertEqual(Counter(from_tags(to_tags(sentence))), Counter(sentence.mwes))


class DecodingTest(unittest.TestCase):
    def test_what_other_models_emit(self):
        for text, expected in {
            "B_A o o-A I_A": [((0, 3), "A")],
            "I-A I-B I-A": [((0, 2), "A"), ((1,), "B")],
            "B-A B-A I7-A I1-A": [((0, 2), "A"), ((1, 3), "A")],
            "B-A U-A L-A E-A I-A": [((0, 2), "A"), ((1,), "A"), ((3,), "A"), ((4,), "A")],
            "B-A S-B I": [((0, 2), "A"), ((1,), "B")],
            "B-A B-A E-A;I2-A I-A": [((0, 2, 3), "A"), ((1, 2), "A")],
            "B-A B-A;I-A": [((0, 1), "A"), ((1,), "A")],
            "B I-A I;E": [((0,), None), ((1, 2), "A")],
            "B b i o I": [((0, 4), None), ((1, 2), None)],
            "B:A b:A I:A i:A b-B i": [((0, 2), "A"), ((1, 3), "A"), ((4, 5), "B")],
            "B-A i-A * _ I-A": [((0, 4), "A"), ((1,), "A")],
        }.items():
            self.assertEqual(from_tags(text.split()), expected, text)

    def test_any_valid_tags_decode(self):
        rng = random.Random(12)
        parts = [
            start + end for start in ("B", "I", "I2", "I9", *"SUEL") for end in ("", "-A", "_B")
        ]
        for _ in range(1000):
            sequence = [";".join(rng.choices(parts, k=rng.randint(0, 3))) or "O" for _ in range(7)]
            mwes = from_tags(sequence)
            tagged = {at for at, tag in enumerate(sequence) if tag != "O"}
            self.assertEqual({at for mwe in mwes for at in mwe.positions}, tagged)
            self.assertEqual(Counter(from_tags(to_tags(Sentence(sequence, mwes)))), Counter(mwes))

    def test_anything_else_is_an_error_with_the_place(self):
        for tag in (
            "PAD",
            "",
            "B-",
            "s-A",
            "B2-A",
            "I0",
            "O-A",
            "B-A;",
            "B-A ;I",
            "B-A\nB",
            "1:VID",
            3,
            [],
        ):
            with self.subTest(tag), self.assertRaises(InputError) as caught:
                evaluate([Sentence(["a"]), Sentence(["a", "b"])], [["O"], ["O", tag]])
            error = caught.exception
            self.assertEqual((error.kind, error.file, error.line), ("bad-tag", "<pred>", 2))
            self.assertIn("at word 2", error.message)
        for wrong in ("BIO", None, {"O"}, ["O", 1]):
            self.assertRaises(InputError, from_tags, wrong)


class PredictionTest(unittest.TestCase):
    def test_tags_take_the_words_of_gold(self):
        gold = cupt("gave/give=1:VPC up=1 x")
        result = evaluate(stream(gold, "g"), [("B-VPC", "I-VPC", "O")], stream(gold, "t"))
        self.assertEqual((str(result), result.warnings), (str(score(gold, gold, gold)), []))

    def test_wrong_number_of_tags(self):
        with self.assertRaisesRegex(
            InputError, '<pred>:2: .*5 tags, but 3 words at g:4.*range.*"O"'
        ):
            evaluate(stream(cupt("a", "a b c"), "g"), [["O"], ["O"] * 5])

    def test_only_a_prediction_may_be_tags(self):
        self.assertRaises(InputError, evaluate, [["B-VID"]], [["B-VID"]])

    def test_aligned_around_empty_nodes(self):
        text = cupt("0.1@e a 1.1@e b=1:VID c=1 d")
        for pred in [
            ["O", "O", "O", "B-VID", "I-VID", "O"],
            ["O", "B-VID", "I-VID", "O"],
            Sentence(list("abcd"), [Mwe([1, 2], "VID")]),
            ["*", "1:VID", "1", "*"],
        ]:
            for corrected in (False, True):
                for gold in (stream(text, "g"), read(stream(text, "g"), corrected=corrected)):
                    result = evaluate(gold, [pred], corrected=corrected)
                    self.assertEqual((result.mwe, places(result)), ((1, 1, 1), []))
        self.assertRaisesRegex(InputError, "tag-count", evaluate, stream(text, "g"), [["O"] * 5])

    def test_a_list_of_mwes_counts_the_words_that_read_gives(self):
        text = cupt("0.1@e a b=1:VID c=1", "d")
        for corrected in (False, True):
            pred = [[Mwe([2, 3], "VID")], []]
            self.assertEqual(evaluate(stream(text, "g"), pred, corrected=corrected).mwe, (1, 1, 1))
        self.assertRaisesRegex(InputError, "0 to 3", evaluate, stream(text, "g"), [[Mwe([4])], []])

    def test_too_many_or_too_few_sentences(self):
        for count in (1, 3):
            with self.assertRaisesRegex(InputError, f"<pred>:{count}: .*sentence-count"):
                evaluate(stream(cupt("a", "b"), "g"), [["O"]] * count)

    def test_no_category_breaks_a_line_of_the_file(self):
        for cell in ("1:A\tB", "1:A\nB", "B-A\nB"):
            self.assertRaises(InputError, evaluate, [Sentence(["a"])], [[cell]])

    def test_cells_mean_the_same_in_a_list_as_in_a_file(self):
        def outcome(pred):
            scorer = Scorer(None, Options(bio=True))
            diagnostics = Diagnostics()
            try:
                golds = scorer.read_gold(stream(gold, "g"), diagnostics)
                result = scorer.total(scorer.score(golds, pred, diagnostics))
            except InputError as error:
                return error.kind
            return result, {each.kind for each in diagnostics.findings}

        rng, gold = random.Random(14), cupt("a=1:VID b=1 c=2:IRV")
        pools = [["O", "*", "B-VID", "I-VID", "I", "b:IRV", "i", "_"], ["*", "1:VID", "1", "2;1"]]
        found = set()
        for _ in range(300):
            cells = ["*", *rng.choices(rng.choice([*pools, [*pools[0], *pools[1], "X"]]), k=2)]
            rng.shuffle(cells)
            text = cupt(" ".join(map("=".join, zip("abc", cells))))
            in_list = outcome([cells])
            self.assertEqual(in_list, outcome(stream(text, "p")), cells)
            found |= in_list[1] if isinstance(in_list, tuple) else {in_list}
        self.assertLessEqual({"bad-tag", "underscore", "iob1-tags", "late-category"}, found)

    def test_an_underscore_among_tags_is_no_mwe_and_is_warned_of(self):
        gold = [Sentence(["a", "b"], [Mwe([0], "V")])]
        for last, kinds in (("_", ["underscore"]), ("I_V", [])):
            self.assertEqual(
                [each.kind for each in evaluate(gold, [["B_V", last]]).warnings], kinds
            )

    def test_most_mwes_begin_with_i(self):
        gold = [Sentence(["a", "b"], [Mwe([0], "V")])] * 4
        for starts, expected in [("IIIB", 1), ("IIBB", 0), ("IOOO", 1), ("iIIb", 1), ("OOOO", 0)]:
            result = evaluate(gold, [["O", "O" if each == "O" else f"{each}-V"] for each in starts])
            self.assertEqual(places(result), [("iob1-tags", "<pred>", 1)] * expected, starts)


class OptionTest(FolderTest):
    CODES = cupt("a=1:VID 2-3@bc b c=1", "d=1:IRV")
    TAGS = cupt("a=B-VID 2-3@bc=B-IRV b=O c=I-VID", "d=1:IRV")

    def test_every_command_reads_tags_in_any_file(self):
        def outputs(text, *options):
            for name in ("gold/EN/test", "gold/EN/train", "systems/a/EN/test.system"):
                self.write(f"{name}.cupt", text)
            gold, systems = self.folder / "gold", self.folder / "systems"
            files = *self.pair(text, text), "--train", gold / "EN" / "train.cupt"
            commands = [files, ("analyze", *files), ("compare", *files), ("validate", files[1])]
            commands += [
                ("rank", systems, "--gold", gold),
                ("--gold", gold, "--pred", systems / "a"),
            ]
            return [run(*command, *options)[:2] for command in commands]

        expected = outputs(self.CODES)
        self.assertEqual({status for status, _ in expected}, {0})
        self.assertEqual(outputs(self.TAGS, "--bio"), expected)

    def test_most_mwes_of_a_file_begin_with_i(self):
        outcome = run(*self.pair(cupt("a=1:V b c=2:V"), cupt("a=I-V b c=I-V")), "--bio")
        self.assertRegex(outcome.err, r"\A.*pred.cupt:2: WARNING: 1 of 1 .*IOB1.*\n\Z")
        right, merged = cupt("a", "a=B-V"), cupt("a", "a=I-V")
        with self.refused("gold.cupt:4: ERROR: .*iob1-tags"):
            run(*self.pair(merged, right), "--bio")
        with self.refused("train:4: ERROR: .*iob1-tags"):
            run(*self.pair(right, right), "--train", self.write("train", merged), "--bio")
        self.assertRaisesRegex(InputError, "iob1-tags", read, stream(merged, "file"), bio=True)

    def test_errors(self):
        with self.refused("--bio"):
            run(*self.pair(self.CODES, self.TAGS))
        for sentence, words in [
            ("a=O b=1:VID", "both tags and codes"),
            ("1-1@a=1:VID a=B-VID", "both tags and"),
            ("a b=X-VID", '"X-VID" is unknown'),
        ]:
            with self.refused(f"pred.cupt:3: ERROR: .*{words}"):
                run(*self.pair(cupt("a b"), cupt(sentence)), "--bio")
