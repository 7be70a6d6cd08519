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
            (cupt("a b c", "d e f"), 6, r"2 sentences.*sentence 3 \(gold:10\)"),
            (gold + cupt("m"), 19, r"5 sentences.*sentence 5 \(pred:19\)"),
        ]:
            error = refusal(gold, pred)
            self.assertEqual((error.kind, error.line), ("sentence-count", line))
            self.assertRegex(error.message, words)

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
