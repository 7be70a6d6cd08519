"""A harmless change of words gives the tidy report. A harmful one gives that, or an error."""

import copy
import random
import unittest
from collections import Counter
from itertools import product

from parseme_eval import InputError, evaluate

from . import test_slips as slips
from .support import cupt, random_mwes, score, stream
from .test_slips import Row, as_text

TRIES = 150
VOCABULARY = ["".join(letters) for letters in product("bdgk", "aeiou", "lmnrs", "tz")]
SLIPS = [
    slips.category_in_another_case,
    slips.category_on_a_later_word,
    slips.other_lemmas,
    slips.empty_lemma,
]


def random_words(rng, length):
    """Words that may come twice, and perhaps an empty node that copies one of them."""
    forms = rng.sample(VOCABULARY, length)
    for _ in range(rng.randint(0, 2)):
        forms[rng.randrange(length)] = rng.choice(forms)
    rows = [Row(form, form) for form in forms]
    if rng.random() < 0.5:
        form = rng.choice([rng.choice(forms), "elided"])
        rows.insert(rng.randint(1, length), Row(form, form, kind="node"))
    return rows


def with_mwes(rng, words):
    """The MWEs may lie on empty nodes."""
    rows = copy.deepcopy(words)
    for number, (positions, category) in enumerate(random_mwes(rng, len(rows), most=2), 1):
        for at in positions:
            rows[at].codes[number] = category if at == positions[0] else None
    return rows


def free_words(rows):
    return [at for at, each in enumerate(rows) if each.kind == "word" and not each.codes]


# These changes keep every MWE on its own words.


def drop_a_word(rng, rows):
    if free := free_words(rows):
        del rows[rng.choice(free)]


def add_a_word(rng, rows):
    rows.insert(rng.randint(0, len(rows)), Row("[CLS]", "_"))


def split_a_word(rng, rows):
    if long := [at for at in free_words(rows) if len(rows[at].form) > 2]:
        at = rng.choice(long)
        rows[at : at + 1] = Row(rows[at].form[:2], "_"), Row(rows[at].form[2:], "_")


def join_two_words(rng, rows):
    free = free_words(rows)
    if firsts := [at for at in free if at + 1 in free]:
        at = rng.choice(firsts)
        rows[at : at + 2] = [Row(rows[at].form + rows[at + 1].form, "_")]


def drop_the_empty_node(rng, rows):
    rows[:] = [each for each in rows if each.kind == "word" or each.codes]


def number_the_empty_node(rng, rows):
    for each in rows:
        each.kind = "word"


def capitalise(rng, rows):
    for each in rows:
        each.form = each.form.upper().replace("A", "Ä")


def mask_a_free_word(rng, rows):
    if free := free_words(rows):
        rows[rng.choice(free)].form = "[UNK]"


def mask_any_word(rng, rows):
    rng.choice(rows).form = "[UNK]"


def truncate(rng, rows):
    for _ in range(rng.randint(1, 3)):
        if not rows[-1].codes:
            rows.pop()


SHIFTS = [drop_a_word, add_a_word, split_a_word, join_two_words]
OF_EMPTY_NODES = [drop_the_empty_node, number_the_empty_node]


def lands_on_its_like(before, after):
    """Whether a row now stands where another with its form stood. Forms cannot show that."""
    views = [
        (before, after),
        [[row for row in rows if row.kind == "word"] for rows in (before, after)],
    ]
    return any(old.form == new.form and old is not new for view in views for old, new in zip(*view))


class ChangedWordsTest(unittest.TestCase):
    def outcomes(self, change, seed, lengths=(7, 10)):
        """Count the tidy reports, and the errors by kind. `change` may return "undecidable"."""
        rng, outcomes = random.Random(seed), Counter()
        for _ in range(TRIES):
            texts = [random_words(rng, rng.randint(*lengths)) for _ in range(3)]
            gold, pred, train = ([with_mwes(rng, words) for words in texts] for _ in range(3))
            gold, train = as_text(gold), as_text(train)
            tidy = str(score(gold, as_text(pred), train))
            if change(rng, pred) == "undecidable":
                continue
            for rows, slip in product(pred, SLIPS):
                if rng.random() < 0.2:
                    slip(rng, rows)
            pred = as_text(pred, glued=[rng.randrange(6)])
            for given in (stream(pred, "pred"), slips.read_quietly(pred)):
                try:
                    result = evaluate(stream(gold, "gold"), given, stream(train, "train"))
                except InputError as error:
                    self.assertIn(error.file, ("pred", "<pred>"))
                    outcomes[error.kind] += 1
                else:
                    self.assertEqual(str(result), tidy, f"\n{gold}\n{pred}")
                    outcomes["tidy"] += 1
        return outcomes

    def test_harmless_changes_are_never_refused(self):
        def change(rng, corpus):
            for rows in corpus:
                respellings = rng.choice([[mask_any_word], [mask_a_free_word, truncate]])
                for step in (*respellings, capitalise, rng.choice(OF_EMPTY_NODES)):
                    if rng.random() < 0.7:
                        step(rng, rows)

        self.assertEqual(self.outcomes(change, seed=42), {"tidy": 2 * TRIES})

    def test_a_short_sentence_with_no_mwe_may_be_split_anywhere(self):
        rng = random.Random(46)
        for _ in range(TRIES):
            words = rng.sample(VOCABULARY, rng.randint(1, 4))
            pred = "".join(letter + rng.choice(["", "", " ", " - "]) for letter in "".join(words))
            result = score(cupt(" ".join(words), "a=1:VID"), cupt(pred, "a=1:VID"))
            self.assertEqual(result.mwe, (1, 1, 1))

    def test_words_that_are_dropped_added_split_or_joined(self):
        def change(rng, corpus):
            rows = rng.choice(corpus)
            before = rows.copy()
            for step in rng.choices(SHIFTS, k=rng.randint(1, 3)):
                step(rng, rows)
            if rng.random() < 0.5:
                drop_the_empty_node(rng, rows)
            return "undecidable" if lands_on_its_like(before, rows) else None

        outcomes = self.outcomes(change, seed=43)
        for outcome in ("tidy", "sentence-length", "other-word"):
            self.assertGreater(outcomes[outcome], 8, outcomes)

    def test_a_word_of_an_mwe_that_is_split_or_joined(self):
        def change(rng, corpus):
            rows = rng.choice(corpus)
            at = rng.randrange(len(rows) - 1)
            first, second = rows[at : at + 2]
            both = first.form + second.form
            cut = rng.choice([2, 6, len(both)])
            first.form, second.form = both[:cut], both[cut:]
            first.codes = {**second.codes, **first.codes}
            if not second.form:
                del rows[at + 1]

        outcomes = self.outcomes(change, seed=44)
        self.assertGreater(min(outcomes["sentence-length"], outcomes["other-word"]), 30, outcomes)

    def test_sentences_that_change_places_or_come_twice(self):
        def change(rng, corpus):
            one, other = rng.sample(range(3), 2)
            replaced, corpus[one] = corpus[one], copy.deepcopy(corpus[other])
            if rng.random() < 0.5:
                corpus[other] = replaced

        for lengths in ((7, 7), (7, 10)):
            outcomes = self.outcomes(change, seed=45, lengths=lengths)
            self.assertEqual(outcomes["sentence-order"] + outcomes["other-text"], 2 * TRIES)
