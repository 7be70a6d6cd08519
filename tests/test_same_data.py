"""A `Sentence` is a plain value. It gives the result of its file, and equal ones score alike."""

import copy
import pickle
import random
import unittest

from parseme_eval import InputError, Mwe, Sentence, evaluate, from_words, read, write

from .support import FolderTest, annotated, cupt, random_mwes, stream

WORDS = ["a", "A/a", "b/_", "c/b", "\u00e9", "e\u0301"]
WAYS_IN = {
    "open file": lambda path: stream(path.read_bytes(), str(path)),
    "read": read,
    "copy": lambda path: iter(copy.deepcopy(read(path))),
    "pickle": lambda path: pickle.loads(pickle.dumps(read(path))),
    "rebuilt": lambda path: [
        Sentence(tuple(s.forms), s.mwes[::-1], s.lemmas[:], list(s.empty_nodes)) for s in read(path)
    ],
}


def random_texts(rng, size):
    """The sentences of gold, a prediction and train."""
    texts = [], [], []
    for _ in range(size):
        words = ["a", *rng.choices([*WORDS, "1.1@e"], k=rng.randint(0, 4)), "d"]
        for text, its_words in zip(texts, (words, words, rng.sample(words, len(words)))):
            start = rng.choice(["", "1-1@r "])
            text.append(start + annotated(its_words, random_mwes(rng, len(words))))
    return texts


def outcome(corpora, corrected):
    result = evaluate(*corpora, corrected=corrected)
    return str(result), result.signature, {warning.kind for warning in result.warnings}


def sentences(*texts, **options):
    return read(stream(cupt(*texts), "file"), **options)


class RandomCorporaTest(FolderTest):
    def save(self, texts, prefix=""):
        return [self.write(f"{prefix}{at}", cupt(*each)) for at, each in enumerate(texts)]

    def test_every_way_in(self):
        rng, met = random.Random(17), set()
        for number in range(48):
            paths = self.save(random_texts(rng, 5))[: 2 + number % 2]
            corrected = number % 4 > 1
            expected = outcome(paths, corrected)
            met |= expected[2]
            for name, load in [*WAYS_IN.items(), ("mixed", None)]:
                loads = [load or rng.choice([*WAYS_IN.values()]) for _ in paths]
                corpora = [each(path) for each, path in zip(loads, paths)]
                self.assertEqual(outcome(corpora, corrected), expected, (number, name))
            if corrected:
                corpora = [read(path, corrected=True) for path in paths]
                self.assertEqual(outcome(corpora, corrected)[0], expected[0])
        self.assertLessEqual({"empty-node", "missing-lemma", "not-nfc"}, met)

    def test_a_shuffled_part_equals_a_file_of_those_sentences(self):
        rng = random.Random(18)
        for number in range(40):
            texts, chosen, corrected = random_texts(rng, 6), rng.sample(range(6), 3), number % 2 > 0
            whole = [read(path) for path in self.save(texts)]
            paths = self.save([[each[at] for at in chosen] for each in texts], "part")
            parts = [[each[at] for at in chosen] for each in whole]
            self.assertEqual(outcome(parts, corrected), outcome(paths, corrected))


class OneNumberingTest(FolderTest):
    def test_a_perfect_answer_makes_a_perfect_submission(self):
        gold = cupt("He 1.1@did 2@gave/_=1:VID 3@up=1")
        for corrected in (False, True):
            [sentence] = read(stream(gold, "gold"), corrected=corrected)
            pred = [from_words(sentence, ["gave up"], "VID")]
            self.assertEqual(pred, [[Mwe((2, 3), "VID")]])
            self.assertEqual(evaluate([sentence], pred, corrected=corrected).mwe, (1, 1, 1))
            write(stream(gold, "blind"), pred, self.folder / "out")
            self.assertEqual((self.folder / "out").read_text(), gold)

    def test_only_the_scorer_leaves_empty_nodes_out(self):
        gold = [Sentence(["a", "e", "b"], [Mwe([0, 2], "VID")], empty_nodes=[1])]
        for corrected, continuous in ((False, 0), (True, 1)):
            result = evaluate(gold, [["B-VID", "I-VID"]], corrected=corrected)
            self.assertEqual(result.phenomena["Continuous"]["mwe"].correct, continuous)

    def test_positions_that_the_sentence_lacks_are_refused(self):
        for nodes in ([1], [-1], ["0"], 0):
            gold = [Sentence(["a"], empty_nodes=nodes)]
            self.assertRaisesRegex(InputError, "bad-sentence", evaluate, gold, [[]])
        for ranges in ([(0, 1, "ab")], [(0, 0)], [(0, 0, 1)]):
            sentence = Sentence(["a"], ranges=ranges)
            self.assertRaisesRegex(InputError, "range.*bad-sentence", from_words, sentence, [])


class BlindTest(unittest.TestCase):
    def test_a_prediction_is_blind_until_an_mwe_is_added(self):
        gold, blind = sentences("a b", "c=1:VID"), sentences("a=_ b=_", "c=_")
        self.assertRaisesRegex(
            InputError, "<pred>: .*is_blind=False.*blind-file", evaluate, gold, blind
        )
        self.assertRaisesRegex(InputError, "<train>: .*blind-file", evaluate, gold, gold, blind)
        self.assertEqual(evaluate(gold, [Sentence(each.forms) for each in blind]).mwe, (0, 0, 1))
        blind[1].mwes.append(Mwe([0], "VID"))
        self.assertEqual(evaluate(gold, blind, strict=True).mwe, (1, 1, 1))

    def test_gold_is_refused_at_its_first_word_that_is_not_annotated(self):
        gold = sentences("a=1:VID 1.1@e=_", "b=1:VID c=_")
        self.assertEqual([each.is_blind for each in gold], [False, True])
        self.assertRaisesRegex(InputError, "<gold>:2: .*is_blind=False", evaluate, gold, [[], []])
