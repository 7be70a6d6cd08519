import enum
import gzip
import io
import json
import pickle
import threading
from unittest import mock

import parseme_eval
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

from .support import FolderTest, cupt, places, run, score, stream

GOLD, PRED = cupt("gave/give=1:VPC.full it up=1"), cupt("gave/give=1:VID it=1 up=1")


class Text(str, enum.Enum):
    CATEGORY = "Own"
    TAG = "B-Own"
    CODE = "1:Own"
    WORD = "word"
    LABEL = "all"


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

    def test_a_prediction_has_golds_lemmas(self):
        gold = [sentence(Mwe([0, 2], "VID"))]
        for lemmas in (None, ["_"] * 3, gold[0].forms):
            result = evaluate(gold, [gold[0]._replace(lemmas=lemmas)], gold, strict=True)
            self.assertEqual(result.phenomena["Seen-in-train"]["mwe"], (1, 1, 1))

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
        self.assertEqual(evaluate([Sentence(["w"] * 10_000)], crowd(10_000)).mwe.pred, 10_000)
        self.assertRaisesRegex(InputError, "10,000.*too-many", evaluate, crowd(10_001), [[]])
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
            [sentence] = read(path)
            for collection in (list, set, lambda positions: positions[::-1]):
                mwes = tuple(Mwe(collection(each), name) for each, name in sentence.mwes[::-1])
                same = [sentence._replace(mwes=mwes, lemmas=tuple(sentence.lemmas))]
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

    def test_arguments_of_the_wrong_kind(self):
        gold = [Sentence(["a"], [Mwe([0], "VID")])]
        self.assertRaisesRegex(InputError, "bad-argument", TrainIndex)
        self.assertRaisesRegex(InputError, "bad-argument", evaluate, gold, gold, label=3)
        self.assertRaisesRegex(InputError, "empty-file", evaluate, [], gold, gold)
        self.assertRaisesRegex(InputError, "must be a list", evaluate, [Sentence(3)], gold)
        self.assertIn(("empty-train", "<train>", None), places(evaluate(gold, gold, [])))

    def test_only_the_listed_names_are_public(self):
        self.assertFalse(hasattr(parseme_eval, "evaluation"))

    def test_a_sentence_from_a_file_without_forms_has_no_other_word(self):
        [pred] = read(stream("# global.columns = PARSEME:MWE\n*\n", "file"))
        pred.mwes.append(Mwe([0], "VID"))
        result = evaluate(stream(cupt("a=1:VID"), "gold"), [pred])
        self.assertEqual([warning.kind for warning in result.warnings], ["other-form"])
