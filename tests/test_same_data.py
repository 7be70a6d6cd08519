"""The same data gives the same result, whether it comes as a file or as objects."""

import copy
import pickle
import random

from parseme_eval import InputError, Mwe, Sentence, evaluate, read

from .support import HEADER, FolderTest, annotated, cupt, places, random_mwes, stream

WORDS = ["a", "A/a", "b/_", "c/b", "\u00e9", "e\u0301"]
WAYS_IN = {
    "open file": lambda path, corrected: stream(path.read_bytes(), str(path)),
    "read": lambda path, corrected: read(path, corrected=corrected),
    "slice": lambda path, corrected: read(path, corrected=corrected)[:],
    "copy": lambda path, corrected: iter(copy.deepcopy(read(path, corrected=corrected))),
    "pickle": lambda path, corrected: pickle.loads(pickle.dumps(read(path, corrected=corrected))),
}


def random_sentence(rng, words, range_cells):
    items = annotated(words, random_mwes(rng, len(words))).split()
    for at, item in enumerate(items):
        slip = rng.random()
        if slip < 0.1 and item.endswith("=1"):
            items[at] += ":IRV"  # A second category, or a late one.
        elif slip < 0.2:
            items[at] = item.replace("1:VID", "1").replace(":IRV", rng.choice([":irv", ": IRV"]))
    if rng.random() < 0.3:
        items.insert(rng.randrange(len(items)), f"1-1@r={rng.choice(range_cells)}")
    if rng.random() < 0.1:  # An empty node that the other files may lack.
        items.append("9.1@z=_")
    return " ".join(items)


def random_texts(rng, size):
    """The sentences of gold, a prediction and train. Train has no codes on ranges."""
    texts = [], [], []
    for _ in range(size):
        words = ["a", *rng.choices([*WORDS, "1.1@e"], k=rng.randint(0, 4)), "d"]
        own_words = [rng.choice(WORDS) if rng.random() < 0.05 else word for word in words]
        texts[0].append(random_sentence(rng, words, ["*", "_", "7:VID"]))
        texts[1].append(random_sentence(rng, own_words, ["*", "_", "7:VID"]))
        texts[2].append(random_sentence(rng, rng.choices(WORDS, k=3), ["*", "_"]))
    return texts


def outcome(corpora, **options):
    result = evaluate(*corpora, **options)
    return str(result), result.signature, kinds(result)


def kinds(result):
    return {warning.kind for warning in result.warnings}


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
            expected = outcome(paths, corrected=corrected)
            met |= expected[2]
            for name, load in [*WAYS_IN.items(), ("mixed", None)]:
                loads = [load or rng.choice([*WAYS_IN.values()]) for _ in paths]
                corpora = [each(path, corrected) for each, path in zip(loads, paths)]
                self.assertEqual(outcome(corpora, corrected=corrected), expected, (number, name))
        self.assertLessEqual(
            {"late-category", "empty-node", "code-on-range", "missing-lemma", "not-nfc"}, met
        )
        self.assertLessEqual({"two-categories", "sentence-length", "odd-category"}, met)

    def test_a_shuffled_part_equals_a_file_of_those_sentences(self):
        rng = random.Random(18)
        for number in range(40):
            texts, chosen, corrected = random_texts(rng, 6), rng.sample(range(6), 3), number % 2 > 0
            whole = [read(path, corrected=corrected) for path in self.save(texts)]
            paths = self.save([[each[at] for at in chosen] for each in texts], "part")
            parts = [[each[at] for at in chosen] for each in whole]
            self.assertEqual(
                outcome(parts, corrected=corrected), outcome(paths, corrected=corrected)
            )

    def test_the_exception_codes_on_a_range_in_train_count_once_read(self):
        gold, train = self.save([["a=1:VID b=1"], ["1-2@ab=1:VID a b"]])
        for corrected, by_path in ((False, 0), (True, 1)):
            for corpus, seen in ((train, by_path), (read(train, corrected=corrected), 1)):
                result = evaluate(gold, gold, corpus, corrected=corrected)
                self.assertEqual(result.phenomena["Seen-in-train"]["mwe"].gold, seen)
                self.assertIn("code-on-range", kinds(result))


class ChecksTest(FolderTest):
    def test_mixed_corrections(self):
        clean = [Sentence(["a"], [Mwe([0], "VID")], ["a"])]
        for corrected in (False, True):
            for at, name in enumerate(["<gold>", "<pred>", "<train>"]):
                corpora = [clean] * 3
                corpora[at] = sentences("a=1:VID", corrected=not corrected)[:]
                found = places(evaluate(*corpora, corrected=corrected))
                self.assertEqual(found, [("mixed-corrections", name, None)])

    def test_mixed_corrections_score_the_words_as_they_were_given(self):
        gold, train = sentences("a/_=1:VID", corrected=True), sentences("a=1:VID")
        self.assertEqual(evaluate(gold, gold, train).phenomena["Seen-in-train"]["mwe"].gold, 1)

    def test_a_blind_prediction_until_mwes_are_added(self):
        gold, blind = sentences("a b", "c=1:VID"), sentences("a=_ b=_", "c=_")
        for pred in (blind, [Sentence(each.forms) for each in blind]):
            self.assertEqual(places(evaluate(gold, pred)), [("blind-file", "<pred>", None)])
        blind[1].mwes.append(Mwe([0], "VID"))
        self.assertEqual(evaluate(gold, blind, strict=True).mwe, (1, 1, 1))

    def test_a_prediction_that_stops_halfway_is_not_blind(self):
        gold, pred = sentences("a=1:VID", "b=1:VID"), sentences("a=1:VID", "b=_")
        self.assertEqual(places(evaluate(gold, pred)), [("underscore", "<pred>", 2)])

    def test_partly_blind_gold(self):
        gold = sentences("a=1:VID 1.1@e=_", "b=1:VID c=_")
        changed = [gold[1]._replace(mwes=[Mwe([0], "IRV")])]
        for part, lines in ((gold, [2]), (gold[:1], []), (gold[1:], [1]), (changed, [1])):
            found = places(evaluate(part, [[]] * len(part)))
            self.assertEqual(found, [("blind-file", "<gold>", line) for line in lines])
        self.assertEqual(kinds(evaluate(sentences("a=_"), [["O"]])), {"blind-file"})

    def test_a_warning_stays_with_its_sentence_until_the_mwes_are_mended(self):
        gold = sentences("a=1:VID", "b=1 c=1:VID")
        for part in (gold[1:], [Sentence(gold[1].forms, gold[1].mwes)]):
            self.assertEqual(places(evaluate(part, [[]])), [("late-category", "file", 5)])
            self.assertRaises(InputError, evaluate, part, [[]], strict=True)
        gold[1].mwes[0] = Mwe([0, 1], "VID")
        self.assertEqual(places(evaluate(gold, [[], []])), [])

    def test_a_warning_about_the_header_stays_with_every_sentence(self):
        gold = read(stream(cupt(*["a=1:VID"] * 13).removeprefix(HEADER), "file"))
        self.assertEqual(places(evaluate(gold[1:], [[]] * 12)), [("no-header", "file", 1)])

    def test_mixed_up_files(self):
        path = self.write("test.system.cupt", cupt("a=1:VID", "a=1:VID"))
        gold, pred = read(path), read(self.write("test.cupt", cupt("a", "a")))
        self.assertEqual(kinds(evaluate(gold, pred)), {"swapped-files"})
        for corpus, train in ((gold, path), (path, gold), (gold[::-1], gold)):
            self.assertIn("gold-in-train", kinds(evaluate(corpus, gold, train)))
        self.assertEqual(kinds(evaluate(gold[:1], gold[:1], gold[1:])), set())

    def test_a_space_before_a_category_has_one_answer(self):
        gold = sentences("a=1:VID")
        spaced = read(stream(cupt("a=1:VID").replace(":VID", ": VID"), "file"))
        for pred in (spaced, [spaced[0].mwes], [["1: VID"]], [Sentence(["a"], spaced[0].mwes)]):
            result = evaluate(gold, pred)
            self.assertEqual(
                (list(result.categories), kinds(result)), ([" VID", "VID"], {"odd-category"})
            )

    def test_a_changed_prediction_keeps_its_underscores(self):
        gold, [pred] = sentences("a=1:VID b"), sentences("a b=_")
        pred.mwes.append(Mwe([0], "VID"))
        self.assertEqual(places(evaluate(gold, [pred])), [("underscore", "<pred>", 1)])

    def test_a_blind_file_with_empty_nodes(self):
        for cell in "*_":
            blind = sentences(f"a=_ 1.1@e={cell}")
            self.assertEqual(kinds(evaluate(sentences("a=1:VID 1.1@e"), blind)), {"blind-file"})
            blind[0].mwes.append(Mwe([0], "VID"))
            self.assertEqual(kinds(evaluate(sentences("a=1:VID 1.1@e"), blind)), set())

    def test_a_sentence_that_is_cut_loses_the_empty_nodes_beyond_its_end(self):
        [sentence] = sentences("a=1:VID 1.1@e")
        del sentence.forms[1], sentence.lemmas[1]
        expected = evaluate(sentences("a=1:VID"), [[]]).signature
        self.assertEqual(evaluate([sentence], [[]]).signature, expected)

    def test_a_prediction_with_empty_nodes_of_its_own_is_not_fitted(self):
        gold, [pred] = sentences("0.1@e a=1:VID b"), sentences("a 1.1@e")
        pred.mwes.append(Mwe([0], "VID"))
        self.assertIn("sentence-length", kinds(evaluate(gold, [pred])))

    def test_a_changed_sentence_keeps_its_empty_nodes(self):
        [sentence] = sentences("a=1:VID 1.1@e b=1")
        gold = [sentence._replace(mwes=[Mwe([0, 2], "IRV")])]
        self.assertEqual(evaluate(gold, [["B-IRV", "I-IRV"]]).mwe, (1, 1, 1))
        [sentence] = sentences("a=1:VID 1.1@e b=1", corrected=True)
        gold = [sentence._replace(mwes=[Mwe([0, 1], "IRV")])]
        self.assertEqual(evaluate(gold, gold, corrected=True).token, (2, 2, 2))
