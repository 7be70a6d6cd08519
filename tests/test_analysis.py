import math
import random
import re

from .support import FolderTest, corpus_text, cupt, random_corpus, run, score

GOLD = cupt("a=1:VID b=1 c=2:IRV", "a=1:VID b=1", "d=1:VID x e=1", "f/_=1:VID g", "F/f=1:VID")
PRED = cupt("a=1:VID b=1 c=2:VID", "a=1:VID b=1", "d=1:VID x=1 e", "f g/other=1:IRV", "F")


class AnalysisTest(FolderTest):
    def analyze(self, gold, pred, *options):
        return run("analyze", *self.pair(gold, pred), *options)

    def test_worked_example(self):
        train = self.write("train.cupt", cupt("a=1:VID b=1", "b=1:VID a=1"))
        found = self.analyze(GOLD, PRED, "--train", train, "--format", "json").json
        self.assertEqual(
            found["outcomes"],
            {
                "exact": 3,
                "wrong_category": 1,
                "gold_partial": 1,
                "missed": 2,
                "pred_partial": 1,
                "spurious": 1,
            },
        )
        self.assertIn({"gold": ["IRV"], "pred": ["VID"], "count": 1}, found["confusion"])
        self.assertEqual(found["recall_by_gap"]["0"], {"correct": 3, "gold": 5, "recall": 0.6})
        self.assertEqual(
            found["recall_by_frequency"]["2-4"], {"correct": 2, "gold": 2, "recall": 1}
        )
        missed = [(each["lemmas"], each["count"], each["line"]) for each in found["most_missed"]]
        self.assertEqual(missed, [(["f"], 2, 13), (["d", "e"], 1, 9)])
        self.assertEqual([each["lemmas"] for each in found["most_spurious"]], [["d", "x"], ["g"]])
        entropy = math.log(3) - 2 / 3 * math.log(2)
        self.assertEqual(found["diversity"]["richness"], 2)
        self.assertAlmostEqual(found["diversity"]["entropy"], entropy)
        self.assertAlmostEqual(found["diversity"]["evenness"], entropy / math.log(2))

    def test_outcomes_add_up_to_the_report(self):
        rng = random.Random(7)
        for _ in range(20):
            corpus = random_corpus(rng, 15, annotations=2)
            gold, pred = corpus_text(corpus, 1), corpus_text(corpus, 2)
            found = self.analyze(gold, pred, "--format", "json").json
            exact, _, gold_partial, missed, pred_partial, spurious = found["outcomes"].values()
            totals = exact, exact + pred_partial + spurious, exact + gold_partial + missed
            self.assertEqual(totals, score(gold, pred).mwe)
            self.assertEqual(
                sum(each["count"] for each in found["most_missed"]), gold_partial + missed
            )

    def outcomes(self, gold, pred):
        found = self.analyze(cupt(gold), cupt(pred), "--format", "json").json["outcomes"]
        return {outcome: count for outcome, count in found.items() if count}

    def test_an_exact_match_makes_no_neighbour_partial(self):
        one, two = "a=1:VID b=1 c", "a=1:VID b=1;2:VID c=2"
        self.assertEqual(self.outcomes(two, one), {"exact": 1, "missed": 1})
        self.assertEqual(self.outcomes(one, two), {"exact": 1, "spurious": 1})

    def test_one_shared_category_is_enough(self):
        self.assertEqual(self.outcomes("a=1:VID;2:IRV", "a=1:VID;2:MVC"), {"exact": 1})

    def test_train_counts_two_categories_on_the_same_words_once(self):
        train, text = self.write("train", cupt("a=1:VID;2:IRV")), cupt("a=1:VID")
        found = self.analyze(text, text, "--train", train, "--format", "json").json
        golds = {name: each["gold"] for name, each in found["recall_by_frequency"].items()}
        self.assertEqual(golds, {"0": 0, "1": 1, "2-4": 0, "5-9": 0, "10+": 0})

    def test_seen_goes_by_golds_lemmas(self):
        train = self.write("train", cupt("a=1:VID x=2:VID"))
        gold, pred = cupt("a=1:VID b"), cupt("a/z b/x=1:VID")
        page = self.analyze(gold, pred, "--train", train, "--format", "html").out
        self.assertEqual(re.findall('data-seen="(.*?)"', page), ["seen", "unseen"])

    def test_expressions_that_are_missed_equally_often_go_by_their_lemmas(self):
        words = "cddab"
        gold = cupt(*(f"{word}=1:VID" for word in words))
        missed = self.analyze(gold, cupt(*words), "--format", "json").json["most_missed"]
        self.assertEqual([each["lemmas"] for each in missed], [["d"], ["a"], ["b"], ["c"]])

    def test_errors_come_in_order_of_position(self):
        gold = cupt(" ".join(f"w={at}:VID" for at in range(12)))
        lines = self.analyze(gold, cupt("w " * 12), "--list").out.splitlines()
        self.assertEqual(
            [int(line.split("\t")[0].rpartition(":")[2]) for line in lines], [*range(2, 14)]
        )

    def test_bins_of_gaps(self):
        text = cupt(*(f"a=1:VID {'x ' * gap}b=1" for gap in (0, 1, 2, 3, 4, 4, 5, 9)))
        found = self.analyze(text, text, "--format", "json").json["recall_by_gap"]
        golds = {name: each["gold"] for name, each in found.items()}
        self.assertEqual(golds, {"0": 1, "1": 1, "2": 1, "3-4": 3, "5+": 2})

    def test_confusion_is_a_grid_until_it_would_be_mostly_zeros(self):
        self.assertIn("Gold,IRV,VID,(none)\n", self.analyze(GOLD, PRED, "--format", "csv").out)
        text = cupt(*(f"a=1:C{number}" for number in range(70)))
        out = self.analyze(text, text, "--format", "csv").out
        self.assertIn("Gold,Predicted,MWEs\nCategories on the same words,C0,C0,1\n", out)

    def test_page_is_named_and_shows_no_path(self):
        page = self.analyze(GOLD, PRED, "--format", "html").out
        self.assertIn("<title>Errors: pred</title>", page)
        self.assertNotIn(self.folder.name, page)
        page = self.analyze(GOLD, PRED, "--format", "html", "--name", "<A>").out
        self.assertIn("<title>&lt;A&gt;</title>", page)

    def test_list_has_one_line_per_error(self):
        rows = [line.split("\t") for line in self.analyze(GOLD, PRED, "--list").out.splitlines()]
        self.assertEqual(len(rows), 6)
        self.assertEqual(
            rows[0],
            [f"{self.folder / 'gold.cupt'}:4", "wrong_category", "IRV", "VID", "c", "a b [c]"],
        )

    def test_list_shows_an_excerpt_of_a_very_long_sentence(self):
        for length, shown in ((1000, "a b c [d] e f" + " x" * 994), (1001, "... b c [d] e f ...")):
            text = "a b c d=1:VID e f" + " x" * (length - 6)
            out = self.analyze(cupt(text), cupt(text.replace("=1:VID", "")), "--list").out
            self.assertEqual(out.split("\t")[-1], f"{shown}\n")

    def test_every_format_with_no_mwes_or_a_longer_prediction(self):
        for pred in (cupt("a"), cupt("a=1:VID b")):
            for name in ("text", "markdown", "latex", "csv", "json", "html"):
                self.assertIn("spurious", self.analyze(cupt("a"), pred, "--format", name).out)

    def test_page_keeps_input_as_text_and_its_direction(self):
        gold, pred = cupt('<i>=1:"><b>', "X کار=1:VID کرد=1"), cupt("<i>", "X کار کرد")
        page = self.analyze(gold, pred, "--format", "html").out
        self.assertNotIn("<i>", page)
        self.assertIn("gold &quot;&gt;&lt;b&gt;</li>", page)
        self.assertIn('dir="rtl">X <span data-mwes="0"><mark class="gold">کار</mark>', page)

    def test_a_limit_that_cuts_through_a_tie_says_so(self):
        words = "aabbcde"
        files = self.pair(cupt(*(f"{word}=1:VID" for word in words)), cupt(*words))
        for name in ("text", "html"):
            for limit, told in ((1, ["1 more has"]), (2, []), (3, ["2 more have"]), (5, [])):
                out = run("analyze", *files, "--limit", limit, "--format", name).out
                self.assertEqual(re.findall(r"(\d more \w+) the same count", out), told)
            for words in ("lemmas, sorted", "by no wrong prediction", "with any category"):
                self.assertIn(words, out)

    def test_sixty_predicted_categories_still_make_a_grid(self):
        for number, is_grid in ((60, True), (61, False)):
            text = cupt(*(f"a=1:C{at}" for at in range(number)))
            self.assertEqual("gold in rows" in self.analyze(text, text).out, is_grid)

    def test_an_example_has_two_words_around_each_word_of_the_mwe(self):
        words = "a b c d=1:VID e f g h i j k=1 l m n"
        out = self.analyze(cupt(words), cupt(re.sub(r"=\S+", "", words))).out
        self.assertRegex(
            out, r"lines of .*gold.cupt\n.*\n.* \.{3} b c \[d\] e f \.{3} i j \[k\] l m \.{3}\n"
        )

    def test_recall_by_frequency_needs_train_data(self):
        text = cupt("a=1:VID")
        self.assertNotIn("by frequency", self.analyze(text, text).out)
        self.assertIn(
            "by frequency", self.analyze(text, text, "--train", self.write("t", text)).out
        )

    def test_the_page_shows_sentences_with_errors_and_labels_each_mwe(self):
        gold, pred = (
            cupt("a=1:VID", "b=1:VID c", "שלום=1:VID"),
            cupt("a=1:VID", "b c=1:IRV", "שלום"),
        )
        page = self.analyze(
            gold, pred, "--format=html", "--train", self.write("t", cupt("b=1:VID"))
        ).out
        self.assertEqual(re.findall("<article( hidden)?>", page), [" hidden", "", ""])
        self.assertEqual(
            re.findall('class="sentence" lang="" dir="(...)"', page), ["ltr", "ltr", "rtl"]
        )
        self.assertEqual(
            re.findall("</bdi> (.*?)</li>", page)[:3],
            ["gold VID, predicted VID, unseen", "gold VID, seen", "predicted IRV, unseen"],
        )
