import os

from parseme_eval import TrainIndex, evaluate

from .support import FolderTest, cupt, places, run, score


def distinct(count):
    return cupt(*(f"w{number}=1:VID" for number in range(count)))


class MixupTest(FolderTest):
    def test_gold_is_a_train_file(self):
        gold, pred = self.write("gold", distinct(1)), self.write("pred", distinct(1))
        for train in ([pred, self.folder / "." / "gold"], TrainIndex(gold)):
            self.assertEqual(
                places(evaluate(gold, pred, train)), [("gold-in-train", str(gold), None)]
            )
        self.assertEqual(places(evaluate(gold, pred, pred)), [])

    def test_train_has_the_forms_of_every_gold_mwe(self):
        for gold, train, expected in [(20, 25, 1), (19, 25, 0), (21, 20, 0)]:
            result = score(distinct(gold), distinct(gold), distinct(train))
            self.assertEqual(places(result), [("gold-in-train", "gold", None)] * expected)

    def test_one_new_mwe_anywhere_shows_that_gold_is_not_in_train(self):
        gold = distinct(25).replace("w0", "new")
        self.assertEqual(places(score(gold, gold, distinct(25))), [])

    def test_train_without_lemmas(self):
        gold = cupt("a=1:VID b=1")
        for others, expected in [("c/_=1:VID d/_=1 e/_=1", 1), ("c/_=1:VID e/_ f/_ d/_=1", 0)]:
            for corrected in (False, True):
                result = score(gold, gold, cupt("a=1:VID b=1", others), corrected=corrected)
                self.assertEqual(
                    places(result), [("train-without-lemmas", "train", None)] * expected
                )

    def test_gold_without_mwes(self):
        self.assertEqual(places(score(cupt("a"), cupt("a=1:VID"))), [("empty-gold", "gold", None)])

    def test_another_corpus_has_a_category_in_two_spellings(self):
        result = score(cupt("a", "b=1:Idiom", "c"), cupt("a=1:idiom", "b=1:IRV", "c=1:idiom"))
        self.assertEqual(places(result), [("odd-category", "pred", 2)])
        self.assertRegex(result.warnings[0].message, '"idiom" is not "Idiom" of gold:4')
        self.assertEqual(result.categories["Idiom"]["mwe"], (0, 0, 1))

    def test_a_train_file_that_is_written_anew_is_another_file(self):
        for other, keeps_time in (("b=1:VID", True), ("a=1:VID", False), ("a=1:VID b=2:VID", True)):
            path = self.write("fold", cupt("a=1:VID"))
            os.utime(path, (1, 1))
            index = TrainIndex(path)
            self.assertEqual(
                [each[0] for each in places(evaluate(path, path, index))], ["gold-in-train"]
            )
            self.write("fold", cupt(other))
            os.utime(path, (1, 1 if keeps_time else 2))
            self.assertNotIn("gold-in-train", str(evaluate(path, path, index).warnings))

    def test_gold_is_found_in_train_with_and_without_corrections(self):
        path = self.write("gold", cupt("e\u0301=1:VID"))
        for options in ([], ["--corrected"]):
            outcome = run("--gold", path, "--pred", path, "--train", path, *options)
            self.assertIn("gold-in-train", outcome.kinds)
