import unittest

from parseme_eval import evaluate

from .support import cupt, places, refusal, score, stream


class AlignmentTest(unittest.TestCase):
    def test_other_words_are_shown(self):
        [warning] = score(cupt("a=1:VID b"), cupt("a c")).warnings
        self.assertRegex(str(warning), r'^pred:3: WARNING: .*"c".*"b" at gold:3')

    def test_other_length(self):
        result = score(cupt("a=1:VID b"), cupt("a=1:VID b=1 c=1"))
        self.assertEqual(
            (result.token, places(result)), ((1, 3, 1), [("sentence-length", "pred", 2)])
        )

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

    def test_another_text_gets_one_line(self):
        gold = cupt("a=1:VID", "b", "c", "d")
        most, half = cupt("x", "x y", "x y", "x y"), cupt("a", "b", "x y", "x y")
        self.assertEqual(places(score(gold, most)), [("other-text", "pred", 4)])
        self.assertEqual([kind for kind, *_ in places(score(gold, half))], ["sentence-length"] * 2)
        nodes = cupt(*["a=1:VID 1.1@e"] * 3)
        self.assertEqual(
            {kind for kind, *_ in places(score(nodes, cupt(*"aaa")))}, {"sentence-length"}
        )
