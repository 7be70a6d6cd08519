import unittest

from parseme_eval import evaluate

from .support import cupt, places, refusal, score, stream


class AlignmentTest(unittest.TestCase):
    def test_other_words_are_shown(self):
        [warning] = score(cupt("a=1:VID b"), cupt("a c")).warnings
        self.assertRegex(str(warning), r'^pred:3: WARNING: .*"c".*"b" at gold:3')

    def test_another_length_is_an_error_only_if_it_moves_an_mwe(self):
        gold = cupt("A=1:VID b=1 c d")
        for pred in ("a=1:VID b=1", "a=1:VID b=1 cd", "a=1:VID b=1 c d e"):
            result = score(gold, cupt(pred))
            self.assertEqual(result.token, (2, 2, 2))
            self.assertEqual([warning.kind for warning in result.warnings], ["sentence-length"])
        for pred, line, words in [
            ("a=1:VID bc=1 d", 3, '"bc" here, but "b" at gold:3'),
            ("x a=1:VID b=1 c d", 2, '"x" here, but "A" at gold:2'),
            ("a b c d e=1:VID", 6, '"e" here, but the end of the sentence at gold:5'),
        ]:
            self.assertRegex(str(refusal(gold, cupt(pred))), f"^pred:{line}: .*{words}.*-length")

    def test_without_forms_any_mwe_may_have_moved(self):
        header = "# global.columns = PARSEME:MWE\n"
        self.assertEqual(refusal(f"{header}1:VID\n*\n", f"{header}1:VID\n").kind, "sentence-length")

    def test_a_wrong_number_of_sentences_is_the_cause_to_show(self):
        error = refusal(cupt("a b", "c=1:VID d e", "f"), cupt("c=1:VID d e", "f"))
        self.assertEqual(error.kind, "sentence-count")

    def test_equally_long_sentences_are_paired_by_position_unless_they_are_swapped(self):
        gold = cupt("a=1:VID b", "c d=1:VID")
        self.assertEqual(score(gold, cupt("w=1:VID x", "y z=1:VID")).mwe, (2, 2, 2))
        error = refusal(gold, cupt("c d=1:VID", "a=1:VID b"))
        self.assertRegex(str(error), "^pred:2: .*gold has it at gold:5.*sentence-order")

    def test_where_the_files_part(self):
        gold = cupt("a b c", "d e f", "g h i", "j k l")
        for pred, line, words in [
            (cupt("a b X", "d e f", "j k l"), 10, r"3 sentences here, but 4 in gold.*sentence 3,"),
            (cupt("a b c", "d e", "f", "g h i", "j k l"), 6, r"5 sentences.*sentence 2,"),
            (
                cupt("a b X", "d e f", "g h i"),
                10,
                r"3 sen.*prediction ends after sentence 3,.* gold:14;",
            ),
            (cupt("a b c", "d e f", "g h X"), 10, r"3 sentences.*sentence 3, which is"),
            (
                cupt("a b c", "d e f"),
                6,
                r"2 sentences.*prediction ends after sentence 2,.* gold:10;",
            ),
            (gold + cupt("m"), 19, r"5 sentences.*gold ends after sentence 4,.* pred:19;"),
        ]:
            error = refusal(gold, pred)
            self.assertEqual((error.kind, error.line), ("sentence-count", line))
            self.assertRegex(error.message, words)

    def test_gold_without_forms_has_no_other_words(self):
        gold = "# global.columns = PARSEME:MWE\n1:VID\n"
        self.assertEqual(score(gold, cupt("a")).warnings, [])

    def test_the_first_step_out_of_line_is_named_and_not_a_later_one(self):
        error = refusal(cupt("a b", "c d", "e f", "g h", "i j"), cupt("c d", "c d", "g h", "i j"))
        self.assertIn("at sentence 1,", error.message)

    def test_names_that_look_swapped(self):
        for gold, pred, expected in [
            ("test.system.cupt", "test.cupt", 1),
            ("mine.cupt", "test.cupt", 1),
            ("gold/test.cupt", "mine/test.cupt", 0),
            ("a/test.system.cupt", "b/test.system.cupt", 0),
            ("dev.cupt", "out-test.cupt", 0),
            ("system/dev.cupt", "test.system.cupt", 0),
        ]:
            result = evaluate(stream(cupt("a=1:VID"), gold), stream(cupt("a"), pred))
            self.assertEqual(places(result), [("swapped-files", gold, None)] * expected)

    def test_merged_sentences_name_the_lost_blank_line(self):
        start = "one two three four five six"
        whole, merged = cupt(start, "x y", "z"), cupt(f"{start} x y", "z")
        message = refusal(whole, merged).message
        self.assertIn('"... four five six x y" here and "... four five six" at gold:2', message)
        self.assertIn("a blank line seems to be lost before pred:8;", message)
        self.assertIn(
            "lost before gold:8, or to be one too many here", refusal(merged, whole).message
        )

    def test_another_text_is_one_whose_sentences_are_mostly_unlike_golds(self):
        gold = cupt("a=1:VID", "b", "c", "d")
        error = refusal(gold, cupt("x", "x y", "x y", "x y"))
        self.assertEqual((error.kind, error.line), ("other-text", 4))
        for pred, count in ((["a", "b", "x y", "x y"], 2), (["a .", "b .", "c .", "d ."], 4)):
            kinds = [warning.kind for warning in score(gold, cupt(*pred)).warnings]
            self.assertEqual(kinds, ["sentence-length"] * count)
