import random
import unittest
from itertools import permutations

from parseme_eval.counts import Counts

from .support import CATEGORIES, annotated, corpus_text, cupt, random_corpus, score


def all_counts(result):
    groups = {
        "": {"mwe": result.mwe, "token": result.token},
        **result.categories,
        **result.phenomena,
    }
    return {(name, unit): counts for name in groups for unit, counts in groups[name].items()}


def counts_by_definition(corpus, holds):
    """Strict and fuzzy counts of the MWEs that pass a filter, with every pairing tried."""
    strict, fuzzy = [0, 0, 0], [0, 0, 0]
    for words, *sides in corpus:
        gold, pred = ({at for at, name in side if holds(words, at, name)} for side in sides)
        few, many = sorted([gold, pred], key=len)
        shared = max(
            sum(len(set(left) & set(right)) for left, right in zip(few, order))
            for order in permutations(many)
        )
        strict = [sum(pair) for pair in zip(strict, [len(gold & pred), len(pred), len(gold)])]
        sizes = [sum(map(len, pred)), sum(map(len, gold))]
        fuzzy = [sum(pair) for pair in zip(fuzzy, [shared, *sizes])]
    return Counts(*strict), Counts(*fuzzy)


def phenomena_by_definition(train):
    def lemmas(words, at):
        return sorted(words[position][-1] for position in at)

    def forms(words, at):
        return [word[0] for word in words[at[0] : at[-1] + 1]]

    def occurs(view, words, at):
        return any(view(words, at) == view(text, mwe) for text, mwes in train for mwe, _ in mwes)

    return {
        "Continuous": lambda w, at, _: at == tuple(range(at[0], at[-1] + 1)),
        "Discontinuous": lambda w, at, _: at != tuple(range(at[0], at[-1] + 1)),
        "Multi-token": lambda w, at, _: len(at) >= 2,
        "Single-token": lambda w, at, _: len(at) == 1,
        "Seen-in-train": lambda w, at, _: occurs(lemmas, w, at),
        "Unseen-in-train": lambda w, at, _: not occurs(lemmas, w, at),
        "Variant-of-train": lambda w, at, _: occurs(lemmas, w, at) and not occurs(forms, w, at),
        "Identical-to-train": lambda w, at, _: occurs(lemmas, w, at) and occurs(forms, w, at),
    }


class PropertyTest(unittest.TestCase):
    def setUp(self):
        self.rng = random.Random(2)

    def trials(self):
        for _ in range(25):
            yield random_corpus(self.rng, 12, annotations=2), random_corpus(self.rng, 4)

    def test_every_line_equals_its_definition(self):
        for corpus, train in self.trials():
            result = score(corpus_text(corpus, 1), corpus_text(corpus, 2), corpus_text(train))
            self.assertEqual(
                (result.mwe, result.token), counts_by_definition(corpus, lambda *_: True)
            )
            for name in CATEGORIES:
                expected = counts_by_definition(
                    corpus, lambda _, at, other, name=name: other == name
                )
                found = result.categories.get(name, {"mwe": Counts(), "token": Counts()})
                self.assertEqual((found["mwe"], found["token"]), expected)
            for name, holds in phenomena_by_definition(train).items():
                self.assertEqual(
                    result.phenomena[name]["mwe"], counts_by_definition(corpus, holds)[0]
                )

    def test_swapping_the_files_swaps_precision_and_recall(self):
        for corpus, train in self.trials():
            one, other = corpus_text(corpus, 1), corpus_text(corpus, 2)
            forward = all_counts(score(one, other, corpus_text(train)))
            backward = all_counts(score(other, one, corpus_text(train)))
            self.assertEqual(
                {line: (counts.precision, counts.recall) for line, counts in forward.items()},
                {line: (counts.recall, counts.precision) for line, counts in backward.items()},
            )

    def test_renumbering_changes_nothing(self):
        for corpus, train in self.trials():
            plain = corpus_text(corpus, 1), corpus_text(corpus, 2), corpus_text(train)
            renumbered = (
                cupt(
                    *(
                        annotated(each[0], each[side], self.rng.sample(range(99), 3))
                        for each in source
                    )
                )
                for source, side in ((corpus, 1), (corpus, 2), (train, 1))
            )
            self.assertEqual(score(*renumbered).to_dict(), score(*plain).to_dict())


class NoveltyTest(unittest.TestCase):
    """The examples in the task's description of its metrics."""

    def phenomena_of(self, sentence):
        result = score(cupt(sentence), cupt(sentence), cupt("has/have=1:LVC.full a new look=1"))
        return {
            name for name, line in result.phenomena.items() if "train" in name and line["mwe"].gold
        }

    def test_identical(self):
        found = self.phenomena_of("has/have=1:LVC.full a new look=1")
        self.assertEqual(found, {"Seen-in-train", "Identical-to-train"})

    def test_variants(self):
        for sentence in (
            "had/have=1:LVC.full an appealing look=1",
            "has/have=1:LVC.full a look=1 of innocence",
            "the look=1:LVC.full that he had/have=1",
        ):
            self.assertEqual(self.phenomena_of(sentence), {"Seen-in-train", "Variant-of-train"})

    def test_unseen(self):
        for sentence in (
            "has/have=1:LVC.full a=1 look=1 at this report",
            "gave/give=1:LVC.full a look=1 to the book",
            "walk=1:LVC.full that he had/have=1",
        ):
            self.assertEqual(self.phenomena_of(sentence), {"Unseen-in-train"})


class PairingTest(unittest.TestCase):
    def test_many_overlapping_mwes_need_no_exhaustive_search(self):
        gold, pred = (
            cupt(annotated("w" * 25, [((0, start + n), "VID") for n in range(12)]))
            for start in (1, 13)
        )
        self.assertEqual(score(gold, pred).token, (12, 24, 24))


class ReportTest(unittest.TestCase):
    def test_layout(self):
        result = score(cupt("a=1:VID b=1 c=1 d=2:IRV"), cupt("a=1:VID b=1 c d=2"))
        self.assertEqual(
            str(result).split("\n")[:11],
            [
                "## Global evaluation",
                "* MWE-based: P=1/2=0.5000 R=1/2=0.5000 F=0.5000",
                "* Tok-based: P=3/3=1.0000 R=3/4=0.7500 F=0.8571",
                "",
                "## Per-category evaluation (partition of Global)",
                "* IRV: MWE-proportion: gold=1/2=50% pred=0/2=0%",
                "* IRV: MWE-based: P=0/0=0.0000 R=0/1=0.0000 F=0.0000",
                "* IRV: Tok-based: P=0/0=0.0000 R=0/1=0.0000 F=0.0000",
                "* <unlabeled>: MWE-proportion: gold=0/2=0% pred=1/2=50%",
                "* <unlabeled>: MWE-based: P=0/1=0.0000 R=0/0=0.0000 F=0.0000",
                "* <unlabeled>: Tok-based: P=0/1=0.0000 R=0/0=0.0000 F=0.0000",
            ],
        )

    def test_label_and_shares_of_seen(self):
        gold = cupt("a=1:VID b=2:VID")
        report = str(score(gold, gold, cupt("a=1:VID"), label="traindev"))
        self.assertIn("## Whether identical to train (partition of Seen-in-traindev)\n", report)
        self.assertIn(
            "* Identical-to-traindev: MWE-proportion: gold=1/1=100% pred=1/1=100%\n", report
        )
