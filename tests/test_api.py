import gzip
import io
import pickle

import parseme_eval
from parseme_eval import InputError, Mwe, Sentence, TrainIndex, evaluate, read

from .support import FolderTest, cupt, places, run, score, stream

GOLD, PRED = cupt("gave/give=1:VPC.full it up=1"), cupt("gave/give=1:VID it=1 up=1")


def sentence(*mwes):
    return Sentence(["gave", "it", "up"], mwes, ["give", "it", "up"])


class ApiTest(FolderTest):
    def test_public_names(self):
        names = ["Evaluation", "InputError", "Mwe", "Sentence", "TrainIndex", "evaluate"]
        names += ["from_tags", "from_words", "read", "to_tags", "write"]
        self.assertEqual(
            [getattr(parseme_eval, name).__name__ for name in parseme_eval.__all__], names
        )

    def test_every_kind_of_corpus_equals_the_command(self):
        arguments = self.pair(GOLD, PRED)
        path = arguments[1]
        train = self.write("train.cupt", GOLD)
        expected = run(*arguments, "--train", train, "--format", "json").json
        self.assertEqual(expected["global"]["token"]["precision"], 2 / 3)
        gold, pred = [sentence(Mwe({2, 0}, "VPC.full"))], [sentence(Mwe(range(3), "VID"))]
        for corpora in [
            (path, str(arguments[3]), [train]),
            (io.StringIO(GOLD), io.BytesIO(PRED.encode()), io.StringIO(GOLD)),
            (gold, iter(pred), gold),
            (path, pred, TrainIndex(gold)),
        ]:
            self.assertEqual(evaluate(*corpora).to_dict(), expected)

    def test_index_is_reusable_and_keeps_its_warnings(self):
        gold = [sentence(Mwe([0], "VID"))]
        index = pickle.loads(pickle.dumps(TrainIndex([sentence(), sentence(Mwe([0]))])))
        for _ in range(2):
            result = evaluate(gold, gold, index)
            self.assertEqual(result.phenomena["Seen-in-train"]["mwe"], (1, 1, 1))
            self.assertEqual(places(result), [("no-category", "<train>", 2)])
        for options in ({"strict": True}, {"corrected": True}):
            with self.assertRaises(InputError):
                evaluate(gold, gold, index, **options)

    def test_one_exception_type(self):
        for pred in [
            self.folder / "absent",
            None,
            [],
            ["gave it up"],
            [Sentence("gave it up")],
            [Sentence([])],
            [Sentence(["a"], lemmas=["a", "b"])],
            [Sentence(["gave", "it", "up"], iter([]))],
            *(
                [sentence(mwe)]
                for mwe in (
                    Mwe([3]),
                    Mwe([-1]),
                    Mwe([]),
                    Mwe([0.5]),
                    Mwe([0], "a;2"),
                    Mwe([0], 3),
                    7,
                )
            ),
            *([sentence(Mwe(mask))] for mask in ([False, True, True], [True], [0, 1, 1])),
            *([sentence(Mwe([0], f"V{mark}ID"))] for mark in "\n\r\t\u2028"),
            [Sentence(["gave", "it", "u\tp"])],
            [Sentence(["gave", "it", 3])],
        ]:
            with self.subTest(pred), self.assertRaises(InputError):
                evaluate([sentence()], pred)

    def test_train_of_the_wrong_kind(self):
        for train in (3, [3]):
            self.assertRaisesRegex(InputError, "bad-argument", TrainIndex, train)

    def test_a_malformed_mwe_names_the_right_form(self):
        for mwe in (("VID", {1, 2}), [0, 1], ([0], "VID", 3), Mwe(iter([0]))):
            for pred in ([sentence(mwe)], [[mwe]]):
                with self.assertRaisesRegex(InputError, r"<pred>:1: .*Mwe\(positions, category\)"):
                    evaluate([sentence()], pred)

    def test_a_prediction_without_lemmas_has_golds(self):
        gold = [sentence(Mwe([0, 2], "VID"))]
        for lemmas, seen in ((None, (1, 1, 1)), (["_"] * 3, (0, 0, 1))):
            result = evaluate(gold, [gold[0]._replace(lemmas=lemmas)], gold)
            self.assertEqual(result.phenomena["Seen-in-train"]["mwe"], seen)
        longer = [Sentence(["gave", "it", "up", "now"], [Mwe([0, 3], "VID")])]
        self.assertEqual(
            evaluate(gold, longer, gold).phenomena["Unseen-in-train"]["mwe"], (0, 1, 0)
        )

    def test_an_index_takes_lists_of_corpora(self):
        a, b, c = (self.write(word, cupt(f"{word}=1:VID")) for word in "abc")
        gold = self.write("gold", cupt("a=1:VID b=2:VID c=3:VID d=4:VID"))
        for index in (TrainIndex([a, b, c]), TrainIndex(iter([a, b]), c)):
            self.assertEqual(evaluate(gold, gold, index).phenomena["Seen-in-train"]["mwe"].gold, 3)

    def test_repr_counts_the_warnings(self):
        self.assertRegex(repr(score(GOLD, PRED)), r"F=0\.8000>$")
        self.assertRegex(repr(score(GOLD, cupt("gave=1 it UP"))), r", 2 warnings>$")

    def test_the_signature_is_that_of_the_data_when_it_was_scored(self):
        gold = [sentence(Mwe([0, 2], "VPC.full"))]
        result, expected = evaluate(gold, gold), score(GOLD, GOLD).signature
        gold[0].forms[0] = gold[0].lemmas[0] = "other"
        self.assertEqual(pickle.loads(pickle.dumps(result)).signature, expected)
        self.assertEqual(result.signature, expected)

    def test_positions_in_any_order(self):
        gold, pred = ([Sentence(["w"] * 9, [Mwe(at, "VID")])] for at in ([1, 8], [8, 1, 8]))
        self.assertEqual(evaluate(gold, pred).phenomena["Discontinuous"]["mwe"], (1, 1, 1))

    def test_limits_hold_in_memory(self):
        def crowd(size):
            return [Sentence(["w"] * size, [Mwe([at], "VID") for at in range(size)])]

        self.assertEqual(evaluate(crowd(500), crowd(500)).mwe.gold, 500)
        self.assertRaisesRegex(InputError, "too-many-mwes", evaluate, crowd(501), crowd(501))
        self.assertRaisesRegex(
            InputError, "bad-argument", evaluate, crowd(1), crowd(1), label="a\n"
        )

    def test_signature(self):
        signature = score(GOLD, PRED, GOLD).signature
        resaved = gzip.compress(GOLD.replace("\n", "\r\n").encode())
        self.assertEqual(score(resaved, GOLD, resaved, label="x").signature, signature)
        others = [score(PRED, PRED, GOLD), score(GOLD, PRED, PRED), score(GOLD, PRED)]
        others.append(score(GOLD, PRED, GOLD, corrected=True))
        self.assertEqual(len({signature, *(other.signature for other in others)}), 5)

    def test_hashes_are_those_of_version_1_0_0(self):
        text = cupt("1-2@ab é/x=1:VID;2 1.1@e 买/_=1;2", 'a\\"=1:IRV', "b")
        for corrected, train in ((False, "78dd11f6"), (True, "da69b40a")):
            signature = score(text, text, text, corrected=corrected).signature
            self.assertEqual(signature.split("|")[2:], ["gold:a864a92f", f"train:{train}"])


class EdgesTest(FolderTest):
    def test_arguments_of_the_wrong_kind(self):
        gold = [Sentence(["a"], [Mwe([0], "VID")])]
        self.assertRaisesRegex(InputError, "bad-argument", TrainIndex)
        self.assertRaisesRegex(InputError, "bad-argument", evaluate, gold, gold, label=3)
        self.assertRaisesRegex(InputError, "empty-file", evaluate, [], gold, gold)
        self.assertRaisesRegex(InputError, "must be a list", evaluate, [Sentence(3)], gold)
        self.assertIn(("empty-train", "<train>", None), places(evaluate(gold, gold, [])))

    def test_only_the_listed_names_are_public(self):
        self.assertFalse(hasattr(parseme_eval, "evaluation"))

    def test_read_does_not_refuse_what_only_gets_a_warning(self):
        self.assertEqual(read(stream(cupt("a=1"), "file"))[0].mwes, [Mwe((0,))])

    def test_a_sentence_of_another_length_is_not_fitted_around_empty_nodes(self):
        gold = read(stream(cupt("a=1:VID 1.1@e b c"), "file"))
        result = evaluate(gold, [Sentence(["a", "b"], [Mwe([0], "VID")])])
        self.assertEqual(places(result), [("sentence-length", "<pred>", 1)])

    def test_a_changed_sentence_from_a_file_without_forms_has_no_other_word(self):
        [pred] = read(stream("# global.columns = PARSEME:MWE\n*\n", "file"))
        pred.mwes.append(Mwe([0], "VID"))
        self.assertEqual(evaluate(stream(cupt("a=1:VID"), "gold"), [pred]).warnings, [])

    def test_a_sentence_keeps_its_warning_however_many_came_before(self):
        gold = read(stream(cupt(*["a=1"] * 12), "file"))
        self.assertEqual(places(evaluate(gold[11:], [[]])), [("no-category", "file", 24)])
