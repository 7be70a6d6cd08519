import random
import unittest
from itertools import permutations
from unittest import mock

from parseme_eval import InputError, Mwe, Sentence, from_words
from parseme_eval.corpus import words


def placed(text, *expressions, lemmas=None):
    sentence = Sentence(text.split(), lemmas=lemmas and lemmas.split())
    return [mwe.positions for mwe in from_words(sentence, expressions)]


def by_exhaustive_search(forms, lemmas, expressions):
    found = []
    for expression in expressions:
        ways = []
        for way in permutations(range(len(forms)), len(expression)):
            if all(word in (forms[at], lemmas[at]) for word, at in zip(expression, way)):
                positions = tuple(sorted(way))
                as_forms = sum(word == forms[at] for word, at in zip(expression, way))
                span = positions[-1] - positions[0]
                ways.append((positions in found, -as_forms, way != positions, span, positions))
        found += [min(ways)[-1]] if ways else []
    return found


class FromWordsTest(unittest.TestCase):
    def test_each_preference_beats_the_next(self):
        self.assertEqual(placed("a A2", "a", "a", "a", lemmas="a a"), [(0,), (1,), (0,)])
        self.assertEqual(placed("B2 b a b2", "a b", lemmas="x b a b"), [(1, 2)])
        self.assertEqual(placed("b a x x b", "a b"), [(1, 4)])
        self.assertEqual(placed("a x b a b", "a b"), [(3, 4)])
        self.assertEqual(placed("a b a b", "a b"), [(0, 1)])

    def test_agrees_with_an_exhaustive_search(self):
        rng = random.Random(19)
        for _ in range(700):
            letters = "abcd"[: rng.randint(2, 4)]
            forms = rng.choices(letters, k=rng.randint(1, 7))
            lemmas = [rng.choice([form, rng.choice(letters)]) for form in forms]
            pool = [rng.choices(letters, k=rng.randint(1, 4)) for _ in range(2)]
            expressions = rng.choices(pool, k=rng.randint(1, 5))
            mwes = from_words(Sentence(forms, lemmas=lemmas), expressions)
            self.assertEqual(
                [mwe.positions for mwe in mwes],
                by_exhaustive_search(forms, lemmas, expressions),
                (forms, lemmas, expressions),
            )

    def test_case_and_normal_form_do_not_matter_but_accents_do(self):
        self.assertEqual(
            placed("Cafe\u0301 Straße İş attı", "café STRASSE iş ATTI"), [(0, 1, 2, 3)]
        )
        self.assertEqual(placed("café x", "cafe", "caf", "_", lemmas="café _"), [])

    def test_what_cannot_be_placed_is_left_out_with_its_category(self):
        sentence = Sentence(["10 000", "side", "by"])
        found = from_words(sentence, ["", "side by side", ["10 000"], "by  x", "by"], list("ABCDE"))
        self.assertEqual(found, [Mwe((0,), "C"), Mwe((2,), "E")])
        self.assertEqual(from_words(sentence, ["by"], ""), [Mwe((2,), None)])
        self.assertEqual(from_words(sentence, iter(["by"]), "VID"), [Mwe((2,), "VID")])

    def test_the_search_takes_few_steps_on_a_long_sentence(self):
        rng = random.Random(22)
        forms, lemmas = rng.choices("ab", k=200), rng.choices("ab", k=200)
        with mock.patch.object(words, "heappop", wraps=words.heappop) as steps:
            from_words(Sentence(forms, lemmas=lemmas), [rng.choices("ab", k=10) for _ in range(3)])
        self.assertLess(steps.call_count, 150)

    def test_past_the_bound_the_words_are_still_placed(self):
        rng = random.Random(20)
        forms, expression = rng.choices("ab", k=60), rng.choices("ab", k=8)
        with mock.patch.object(words, "MOST_STEPS", 1):
            mwes = from_words(Sentence(forms), [expression] * 3)
        self.assertEqual([[forms[at] for at in mwe.positions] for mwe in mwes], [expression] * 3)

    def test_bad_arguments_say_what_was_expected(self):
        sentence = Sentence(["a"])
        for arguments, pattern in [
            ((["a"], ["a"]), "expected a parseme_eval.Sentence"),
            ((sentence, "a"), "a list of expressions.*not str"),
            ((sentence, None), "a list of expressions"),
            ((sentence, [{"words": "a"}]), "string or a list of strings, not dict"),
            ((sentence, [[0]]), r"string or a list of strings, not \[0\]"),
            ((sentence, ["a"], ["A", "B"]), "one per expression, but there are 2 for 1"),
            ((sentence, ["a"], 3), "one category, or a list"),
            ((sentence, ["a"], "A;B"), "a category is"),
        ]:
            self.assertRaisesRegex(InputError, pattern, from_words, *arguments)
