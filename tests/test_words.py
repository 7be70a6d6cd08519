import random
import unittest
from itertools import permutations
from unittest import mock

from parseme_eval import InputError, Mwe, Sentence, from_words, read
from parseme_eval.answers import placing, search

from .support import HEADER, row, stream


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


def sentence_of(rows):
    """A sentence from a file. Each row is `ID|FORM`, and `+` stands for a space in a form."""
    cells = (each.replace("+", " ").split("|") for each in rows.split())
    text = HEADER + "".join(row(row_id, form, "_", "*") for row_id, form in cells)
    return read(stream(text, "file"))[0]


def quoted(rows, *expressions):
    return [mwe.positions for mwe in from_words(sentence_of(rows), expressions)]


def random_text(rng):
    """The rows of a sentence, and each token of its text with the positions of its words."""

    def word():
        return "".join(rng.choices("abc'", k=rng.randint(1, 2)))

    rows, tokens, number = [], [], 1
    for _ in range(rng.randint(2, 9)):
        form = rng.choice([word(), word(), f"{word()}+{word()}"])
        forms = [form]
        if rng.random() < 0.25:
            forms = [word() for _ in range(rng.randint(2, 3))]
            rows.append(f"{number}-{number + len(forms) - 1}|{form}")
        positions = []
        for each in forms:
            positions.append(sum("-" not in earlier for earlier in rows))
            rows.append(f"{number}|{each}")
            if rng.random() < 0.15:
                rows.append(f"{number}.1|{word()}")
            number += 1
        tokens.append((form.replace("+", " "), positions))
    return " ".join(rows), tokens


def spells(answer, positions, forms, tokens):
    """Whether the words at these positions, taken in some order, are the answer without spaces."""
    if not positions:
        return not answer
    ways = [(forms[at], [at]) for at in positions]
    ways += [token for token in tokens if set(token[1]) <= positions]
    return any(
        spells(answer[len(text) :], positions - set(used), forms, tokens)
        for form, used in ways
        if answer.startswith(text := form.replace(" ", ""))
    )


class QuotationsTest(unittest.TestCase):
    def test_any_stretch_of_the_text_is_placed_on_words_that_spell_it(self):
        rng, exact = random.Random(31), 0
        for _ in range(600):
            rows, tokens = random_text(rng)
            start = rng.randrange(len(tokens))
            stretch = tokens[start : start + rng.randint(1, 4)]
            answer = "".join(form + rng.choice(["", " "]) for form, _ in stretch)
            sentence = sentence_of(rows)
            [mwe] = from_words(sentence, [answer.upper().replace("'", "’")])
            positions = set(mwe.positions)
            self.assertLessEqual(positions, {at for _, words in tokens for at in words}, rows)
            is_spelt = spells(answer.replace(" ", ""), positions, sentence.forms, tokens)
            self.assertTrue(is_spelt, (rows, answer, mwe))
            exact += positions == {at for _, words in stretch for at in words}
        self.assertGreater(exact, 450)

    def test_neighbouring_words(self):
        self.assertEqual(
            placed("il s' en va , s' envole", "s’envole", "S'en va"), [(5, 6), (1, 2, 3)]
        )
        self.assertEqual(placed("x l’ eau", "l'eau", "l' eau"), [(1, 2)] * 2)
        self.assertEqual(placed("give it a go", "givego", "itgive", "giv e", "give i"), [])

    def test_a_range_keeps_its_words_together(self):
        rows = "1|de 2|tombe 3|de 4|haut 5-6|du 5|de 6|le 7|ciel"
        self.assertEqual(quoted(rows, "tombe du ciel", ["tombe du", "ciel"]), [(1, 4, 5, 6)] * 2)
        self.assertEqual(quoted("1-2|du 1|de 2|le 3-4|du 3|de 4|le", "du", "du"), [(0, 1), (2, 3)])
        self.assertEqual(quoted("1|a 2-3|du 2|de", "du"), [])
        rows = "0.1|e 1|va 2-3|dell' 2|di 3|l' 4|acqua"
        self.assertEqual(quoted(rows, "dell'acqua"), [(2, 3, 4)])
        built = Sentence(["di", "l'", "acqua"], ranges=[(0, 1, "dell'")])
        self.assertEqual(from_words(built, ["dell'acqua"]), [Mwe((0, 1, 2))])
        self.assertEqual(quoted("1-2|du 1|de 1.1|e 2|le", "du"), [(0, 2)])

    def test_a_word_with_a_space(self):
        rows = "1|ra 2|đưa+ra 3|đưa 4|quyết+định 5|10+000 6|€"
        self.assertEqual(
            quoted(rows, "đưa ra quyết định", "10 000€", "quyếtđịnh"), [(1, 3), (4, 5)]
        )

    def test_single_words_come_before_joined_ones(self):
        self.assertEqual(quoted("1|a 2-3|du 2|de 3|le 4|x 5|du", "a du"), [(0, 4)])

    def test_an_empty_node_is_the_last_resort(self):
        self.assertEqual(quoted("1|took 2|and 2.1|took 3|baths", "took baths"), [(0, 3)])
        self.assertEqual(quoted("1|and 1.1|took 2|baths", "took baths"), [(1, 2)])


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
        with mock.patch.object(search, "heappop", wraps=search.heappop) as steps:
            from_words(Sentence(forms, lemmas=lemmas), [rng.choices("ab", k=10) for _ in range(3)])
        self.assertLess(steps.call_count, 150)

    def test_past_the_bound_the_words_are_still_placed(self):
        rng = random.Random(20)
        forms, expression = rng.choices("ab", k=60), rng.choices("ab", k=8)
        with mock.patch.object(search, "MOST_STEPS", 1):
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


class BoundTest(unittest.TestCase):
    def test_past_the_bound_the_search_takes_fewer_steps(self):
        sentence, expressions = Sentence(["a", "b"] * 20), [["b", "a"] * 3] * 30
        steps = []
        for bound in (2_000, 3):
            with (
                mock.patch.object(search, "MOST_STEPS", bound),
                mock.patch.object(search, "heappop", wraps=search.heappop) as heappop,
            ):
                from_words(sentence, expressions)
            steps.append(heappop.call_count)
        self.assertLess(steps[1], steps[0] / 2)

    def test_a_malformed_range_spells_nothing(self):
        self.assertEqual(quoted("1-x|du 1|de 2|le", "du"), [])

    def test_an_answer_that_is_longer_than_the_sentence_starts_no_search(self):
        with mock.patch.object(placing, "Search", side_effect=AssertionError):
            self.assertEqual(placed("he gave up", "gave up " * 6000, ["up"] * 4), [])
