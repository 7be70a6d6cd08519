import unittest

from .support import cupt, places, score

MWE = "gave/give=1:VPC.full up=1"
NONE, ALL = (0, 0, 0), (1, 1, 1)


class CorrectionTest(unittest.TestCase):
    def check(self, sentences, line, default, warning):
        """By default the line has the original's counts and a warning; corrected, all is right."""
        files = [cupt(sentence) for sentence in sentences]
        result = score(*files)
        self.assertEqual(result.phenomena[line]["mwe"], default)
        self.assertIn("--corrected", result.warnings[places(result).index(warning)].message)
        corrected = score(*files, corrected=True)
        self.assertEqual(corrected.phenomena[line]["mwe"], ALL)
        self.assertFalse([each for each in corrected.warnings if "--corrected" in each.message])

    def test_missing_lemma(self):
        self.check(["gave/_=1:VID up=1"] * 3, "Seen-in-train", NONE, ("missing-lemma", "gold", 2))

    def test_decomposed_accents(self):
        composed, decomposed = "é=1:VID", "e\u0301=1:VID"
        self.check([composed, composed, decomposed], "Seen-in-train", NONE, ("not-nfc", "train", 2))
        self.check(
            [decomposed, decomposed, composed], "Seen-in-train", NONE, ("not-nfc", "gold", 2)
        )

    def test_decomposed_form_or_lemma_alone(self):
        for word in ("e\u0301/x=1:VID", "x/e\u0301=1:VID"):
            found = places(score(*[cupt(word)] * 3))
            self.assertEqual(found, [("not-nfc", file, 2) for file in ("train", "gold", "pred")])

    def test_range_passes_over_a_dropped_empty_node(self):
        gold, pred = cupt("a=1:VID 1.1@e b=1"), cupt("1-2@ab=1:VID a 1.1@e b")
        self.assertEqual(score(gold, pred, corrected=True).token, (2, 2, 2))
        self.assertEqual(score(gold, pred).token, (1, 2, 2))

    def test_empty_node_renumbered_by_the_system(self):
        files = "a=1:VID 1.1@x b=1", "a=1:VID x b=1"
        self.check(files, "Continuous", NONE, ("empty-node", "pred", 3))

    def test_empty_node_at_either_end_of_an_mwe(self):
        for sentence in ("0.1@x=1:VID a=1", "a=1:VID 1.1@x=1"):
            self.assertEqual(places(score(cupt(sentence), cupt(sentence)))[0][0], "empty-node")

    def test_empty_node_in_train(self):
        files = MWE, MWE, MWE.replace(" ", " 1.1@x ")
        self.check(files, "Identical-to-train", NONE, ("empty-node", "train", 3))

    def test_no_alarm_outside_mwes_or_without_train(self):
        text = cupt(f"x/_ e\u0301 1.1@y {MWE}")
        self.assertEqual(score(text, text, text).warnings, [])
        text = cupt("e\u0301/_=1:VID")
        self.assertEqual(score(text, text).warnings, [])

    def test_corrected_scores_give_no_warning_that_they_remove(self):
        text = cupt("e\u0301/_=1:VID 1.1@e b=1")
        self.assertEqual(score(text, text, text, corrected=True).warnings, [])

    def test_train_is_warned_of_whichever_of_its_mwes_is_not_in_nfc(self):
        train = cupt("e\u0301=1:VID a=2:VID")
        self.assertEqual(
            places(score(cupt("a=1:VID"), cupt("a"), train)), [("not-nfc", "train", 2)]
        )
