import unittest

from parseme_eval import InputError, Mwe, Sentence, evaluate

from .support import HEADER, FolderTest, cupt, places, refusal, row, run, score, stream

NO_FORMS = "# global.columns = PARSEME:MWE\n"
OF_GOLD = "empty-gold", "empty-node"
GAVE_UP = "He gave=1:VID up=1 very early"


class PairingTest(unittest.TestCase):
    def assert_scored(self, gold, pred, *kinds):
        """All predicted MWEs are right, with these warnings."""
        result = score(cupt(gold), cupt(pred))
        self.assertEqual(result.token, score(cupt(gold), cupt(gold)).token, pred)
        found = [warning.kind for warning in result.warnings if warning.kind not in OF_GOLD]
        self.assertEqual(found, list(kinds), pred)

    def assert_refused(self, gold, pred, kind):
        self.assertEqual(refusal(cupt(gold), cupt(pred)).kind, kind, pred)


class PartnersTest(PairingTest):
    def test_the_way_with_more_equal_words_is_taken(self):
        gold = "He 1.1@did 2@give=1:VID 3@up=1 4@now"
        self.assert_scored(gold, "He give=1:VID up=1 now", "other-empty-nodes")
        self.assert_scored(gold, "He did give=1:VID up=1 now")
        self.assert_scored(gold, "He did give=1:VID up=1", "sentence-length")
        self.assert_scored(gold, "He give=1:VID up=1 now too", "sentence-length")

    def test_in_a_tie_rows_are_in_place_only_if_an_empty_node_is_numbered_as_a_word(self):
        gold = "a b 2.1@c 3@d=1:VID"
        self.assert_scored(gold, "a b x y=1:VID", "other-word")
        self.assert_scored(gold, "a b y=1:VID", "other-empty-nodes", "other-word")
        self.assert_scored(gold, "a b y=1:VID 3.1@x", "other-empty-nodes", "other-word")

    def test_empty_nodes_are_paired_by_their_ids(self):
        gold = "a 1.1@b 1.2@c=1:VID 2@d=1"
        self.assert_scored(gold, "0.1@x 1@a 1.1@b 1.2@c=1:VID 2@d=1", "other-empty-nodes")
        self.assert_refused(gold, "a d=1 2.1@c=1:VID", "other-word")

    def test_an_empty_node_stays_one_whatever_the_prediction_makes_of_it(self):
        gold = "a=1:VID 1.1@e=1"
        self.assertEqual(score(cupt(gold), cupt("a=1:VID e=1"), corrected=True).token, (1, 1, 1))
        self.assert_scored("a=1:VID 1.1@e", "a=1:VID", "other-empty-nodes")

    def test_ids_with_a_decimal_point(self):
        self.assert_scored("He gave=1:VID up=1", "1.0@He 2.0@gave=1:VID 3.0@up=1")
        self.assert_refused("He gave=1:VID up=1", "1.0@gave=1:VID 2.0@up=1", "sentence-length")

    def test_without_forms_only_sentences_of_one_length_are_paired(self):
        two, one = f"{NO_FORMS}1:VID\n*\n", f"{NO_FORMS}1:VID\n"
        for gold, pred in ((two, one), (cupt("_=1:VID b"), one), (two, cupt("_=1:VID b c"))):
            self.assertEqual(refusal(gold, pred).kind, "sentence-length")
        self.assertEqual(score(two, cupt("_=1:VID b")).mwe, (1, 1, 1))
        error = refusal(cupt("a", "b", "c"), f"{NO_FORMS}*\n\n*\n")
        self.assertIn("the prediction ends after sentence 2", error.message)
        self.assertEqual(score(cupt("_=1:VID b"), two).mwe, (1, 1, 1))

    def test_tags_may_leave_out_the_empty_nodes_and_nothing_else(self):
        gold = [Sentence(["a", "e", "b"], [Mwe([2], "VID")], empty_nodes=[1])]
        for tags in (["O", "O", "B-VID"], ["O", "B-VID"]):
            self.assertEqual(evaluate(gold, [tags]).mwe, (1, 1, 1))
        for tags in (["O"], ["O"] * 4):
            self.assertRaisesRegex(InputError, "tag-count", evaluate, gold, [tags])

    def test_an_answer_that_does_not_fit_may_be_for_another_sentence(self):
        gold, mwes = [Sentence(["a", "b"], [Mwe([0], "VID")])], [Mwe([1, 2], "VID")]
        too_long = gold[0]._replace(mwes=mwes)
        advice = "check that the sentences are gold's, in order"
        for pred in (["O", "B-VID", "I-VID"], mwes, too_long):
            self.assertRaisesRegex(InputError, advice, evaluate, gold, [pred])
        for corpora in (([too_long], gold), (gold, [[Mwe([0], "A;B")]])):
            self.assertRaisesRegex(InputError, f"^(?!.*{advice})", evaluate, *corpora)


class WordsOfAnMweTest(PairingTest):
    def test_other_words_are_shown(self):
        [warning] = score(cupt("A=1:VID b"), cupt("a c")).warnings
        self.assertRegex(str(warning), r'^pred:3: WARNING: .*"c".*"b" at gold:3.*other-word')

    def test_other_lemmas_are_shown_where_they_would_be_looked_up(self):
        gold, pred = cupt("a=1:VID b=1 c"), cupt("a=1:VID b/x=1 c/x")
        self.assertEqual(places(score(gold, pred, gold)), [("other-lemma", "pred", 3)])
        self.assertEqual(places(score(gold, pred)), [])

    def test_an_equal_word_counts_whatever_happened_to_the_rest(self):
        for pred in (
            "He gave=1:VID up=1",
            "[UNK] gave=1:VID up=1 very",
            "He gave=1:VID up=1 ve ry early",
            "He GÄVE=1:VID up!2=1",
            "He ｇａｖｅ=1:VID up=1",
        ):
            self.assert_scored(GAVE_UP, pred, "sentence-length")
        [warning] = score(cupt(GAVE_UP), cupt(pred)).warnings
        self.assertIn("the forms in predicted MWEs, if any, match gold's", warning.message)

    def test_vowel_signs_are_letters_and_a_word_with_none_is_compared_as_written(self):
        self.assert_refused("कर=1:VID a b", "कार=1:VID a", "sentence-length")
        self.assert_scored("क्र=1:VID a b", "कर=1:VID a", "sentence-length")
        self.assert_refused("1=1:VID a b", "2=1:VID a", "sentence-length")
        self.assert_scored("1=1:VID a b", "1=1:VID a", "sentence-length")

    def test_an_iota_subscript_is_an_accent(self):
        self.assert_scored("ἀρχῇ=1:VID a b", "αρχη=1:VID a", "sentence-length")
        self.assert_refused("ἀρχῇ=1:VID a b", "αρχηι=1:VID a", "sentence-length")

    def test_other_lemmas_are_shown_if_an_empty_node_is_numbered_as_a_word(self):
        gold = cupt("He 1.1@did 2@gave/give=1:VID 3@up=1")
        for lemma, expected in (("give", []), ("gave", [("other-lemma", "pred", 4)])):
            pred = cupt(f"He did/do gave/{lemma}=1:VID up=1")
            self.assertEqual(places(score(gold, pred, gold)), expected)

    def test_another_word_is_refused_in_a_sentence_of_another_length(self):
        for pred, line, words in [
            ("He gave=1:VID upvery=1 early", 4, '"He gave upvery early" here, but "He .* gold:4'),
            ("x He gave=1:VID up=1 very early", 2, '"x He gave .*" here, but "He gave .* gold:2'),
            ("He gave up very early on=1:VID", 7, '"... up very early on" here, but .* gold:6'),
            ("He gave=1:VID [UNK]=1 very", 4, "4 words, and gold's has 5"),
        ]:
            error = refusal(cupt(GAVE_UP), cupt(pred))
            self.assertRegex(str(error), f"^pred:{line}: .*{words}.*cannot be placed.*-length")

    def test_a_respelt_word_counts(self):
        self.assert_scored(GAVE_UP, "He [UNK]=1:VID up=1 very [UNK]", "other-word")
        self.assert_scored("in 19=1:VID or 20", "in 00=1:VID or 00", "other-word")
        self.assert_scored("to go=1:VID to bed", "to to=1:VID to bed", "other-word")

    def test_a_shifted_word_is_refused(self):
        error = refusal(cupt(GAVE_UP), cupt("[CLS] He gave=1:VID up=1 very"))
        self.assertRegex(str(error), r'^pred:4: .*"gave", a word of an MWE, has moved.*other-word')
        self.assert_refused(GAVE_UP, "gave=1:VID up=1 very early [SEP]", "other-word")
        self.assert_scored(GAVE_UP, "He gave=1:VID up=1 early [SEP]", "other-word")

    def test_the_message_points_at_the_word_that_moved(self):
        gold = cupt("café 1.1@e 2@a 3@b 4@c 5@gave=1:VID 6@up=1 7@now")
        error = refusal(gold, cupt("cafe a b c x gave=1:VID up=1"))
        quotes = '"... b c x gave up" here, but "... b c gave up now" at gold:8'
        self.assertRegex(str(error), f'^pred:7: ERROR: "gave", .*has moved: there is {quotes}')

    def test_words_that_are_split_at_another_place_are_refused(self):
        self.assert_refused(GAVE_UP, "He ga=1:VID veup=1 very early", "other-word")
        self.assert_scored(GAVE_UP, "He gave=1:VID up=1 ve ryearly", "other-word")

    def test_an_empty_node_hides_no_split(self):
        gold = "So I cannot=1:VID 3.1@do 4@now"
        self.assert_refused(gold, "So I can=1:VID not=1 now", "other-word")
        self.assert_refused(gold, "So I can=1:VID notdo now", "other-word")
        self.assert_refused(gold, "So Ican not=1:VID now", "other-word")


class AnotherSentenceTest(PairingTest):
    def test_the_side_with_fewer_words_must_share_half_of_them(self):
        self.assert_scored("a b c d", "a b x y", "other-word")
        self.assert_refused("a b c d e", "a b x y z", "sentence-order")
        self.assert_scored("a b c d e", "A x", "sentence-length")
        self.assert_scored("a b", "a w x y z", "sentence-length")
        self.assert_refused("a b c d e", "a x y", "sentence-order")

    def test_only_distinct_words_with_letters_count(self):
        self.assert_refused("a b c , . 1 2", "x y z , . 1 2", "sentence-order")
        self.assert_refused("a a a b c", "a a a x y", "sentence-order")
        self.assert_refused("a .", "x . .", "sentence-order")
        self.assert_scored("1 2 3", "4 5", "sentence-length")

    def test_a_sentence_that_is_split_otherwise_or_lost_letters_is_golds_own(self):
        self.assert_scored("Allez-y .", "Allez - y .", "sentence-length")
        self.assert_scored("Thank you !", "Thankyou !", "sentence-length")
        self.assert_scored("Viele schöne=1:VID Grüße", "Viele sch?ne=1:VID Gr??e", "other-word")

    def test_its_letters_must_come_in_golds_order_and_be_half_of_them(self):
        self.assert_scored("abc def", "adf", "sentence-length")
        for gold, pred in [
            ("abc defg", "adf"),
            ("abc def", "afd"),
            ("abc def", "addf"),
            ("abc def", "abcdefg"),
        ]:
            self.assert_refused(gold, pred, "sentence-order")

    def test_the_mwes_of_such_a_sentence_are_still_judged(self):
        self.assert_refused("Allez-y=1:VID .", "Allez=1:VID -=1 y=1 .", "sentence-length")
        self.assert_refused("ab=1:VID cd ef", "a=1:VID bcde f", "other-word")

    def test_sentences_of_one_length_need_three_words_each(self):
        self.assert_scored("a b c", "x y y", "other-word")
        self.assert_scored("a b b", "x y z", "other-word")
        self.assert_refused("a b c", "x y z", "sentence-order")
        self.assert_refused("a b c", "x y", "sentence-order")

    def test_a_file_that_is_respelt_throughout_is_scored(self):
        def files(respelt, others, other="a b c=1:VID"):
            gold = cupt(*["a b c=1:VID"] * (respelt + others))
            return gold, cupt(*["x y z=1:VID"] * respelt, *[other] * others)

        for respelt, others in ((10, 0), (10, 9), (11, 10)):
            self.assertEqual(score(*files(respelt, others)).mwe.f1, 1)
        for pair in (files(9, 0), files(10, 10), files(9, 5, "A b c"), files(9, 5, "a x")):
            self.assertEqual(refusal(*pair).kind, "sentence-order")
        self.assertEqual(refusal(*files(10, 1, "x=1:VID y")).kind, "sentence-length")

    def test_similar_sentences_that_change_places(self):
        for first, second in (
            ("a=1:VID b", "c d=1:VID"),
            ("He said=1:VID no", "He said yes=1:VID"),
            ("He said=1:VID", "He=1:VID said no"),
        ):
            error = refusal(cupt("x", first, second), cupt("x", second, first))
            self.assertRegex(str(error), "not gold's sentence 2: .*sentence-order")

    def test_a_sentence_that_only_looks_like_another_is_in_order(self):
        for gold, pred in (
            (cupt("a b c d", "a b c"), cupt("a b c", "a b")),
            (cupt("a b c", "a b c"), cupt("A b c", "A b c")),
            (HEADER + row(1, "16 500", "_", "*"), cupt("16 500")),
        ):
            self.assertEqual(score(gold, pred).mwe, (0, 0, 0))


class WholeFileTest(FolderTest):
    def test_the_trace_has_the_predicted_cells_beside_golds_words(self):
        gold = cupt("a 1.1@e 2@b=1:VID 3@c")
        traces = [
            run(*self.pair(gold, cupt(pred)), "--debug").out
            for pred in ("a 1.1@e 2@b=1:IRV 3@c", "a b=1:IRV")
        ]
        self.assertEqual(*traces)

    def test_a_wrong_number_of_sentences_is_the_cause_to_show(self):
        gold, pred = cupt("a b", "c=1:VID d e", "f"), cupt("c=1:VID d e", "f")
        for strict in (False, True):
            self.assertEqual(refusal(gold, pred, strict=strict).kind, "sentence-count")

    def test_where_the_files_part(self):
        gold = cupt("a b c", "d e f", "g h i", "j k l")
        for pred, line, words in [
            (cupt("a b X", "d e f", "j k l"), 10, r"3 sentences here, but 4 in gold.*sentence 3,"),
            (cupt("A b c", "g h i", "j k l"), 6, r"3 sentences.*sentence 2,"),
            (cupt("a b c", "d e", "f", "g h i", "j k l"), 7, r"5 sentences.*sentence 2,"),
            (
                cupt("a b X", "d e f", "g h i"),
                10,
                r"3 sen.*prediction ends after sentence 3,.* gold:14;",
            ),
            (cupt("a b c", "d e f", "g h X"), 12, r"3 sentences.*sentence 3, which is"),
            (
                cupt("a b c", "d e X", "g h i"),
                10,
                r"3 sentences.*prediction ends after sentence 3,",
            ),
            (gold + cupt("m", "n"), 19, r"6 sentences.*gold ends after sentence 4,.* pred:19;"),
        ]:
            error = refusal(gold, pred)
            self.assertEqual((error.kind, error.line), ("sentence-count", line))
            self.assertRegex(error.message, words)

    def test_another_first_sentence_suggests_another_language_or_split(self):
        gold = cupt("a b c", "d e f", "g h i")
        for pred, advice in [
            (["x y", "z"], "check the language and the split.*sentence-count"),
            (["x y z", "u v w", "r s t"], "check the language and the split.*sentence-order"),
            (["a b x", "g h i"], "predict every gold sentence once.*sentence-count"),
            (["a b x", "u v w", "g h i"], "predict every gold sentence once.*sentence-order"),
        ]:
            self.assertRegex(str(refusal(gold, cupt(*pred))), advice)

    def test_gold_without_forms_has_no_other_words(self):
        gold = "# global.columns = PARSEME:MWE\n1:VID\n"
        self.assertEqual(score(gold, cupt("a")).warnings, [])

    def test_the_first_step_out_of_line_is_named_and_not_a_later_one(self):
        error = refusal(cupt("a", "c d", "e", "g h", "i"), cupt("c d", "c d", "g h", "i"))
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
        error = refusal(whole, merged)
        self.assertIn('"... four five six x y" here, but "... four five six" at gold:7', str(error))
        self.assertEqual(error.line, 8)
        for pair in ((whole, merged), (merged, whole)):
            self.assertIn("lost a blank line here", refusal(*pair).message)
        self.assertNotIn("blank line", refusal(whole, cupt("x y", "z")).message)

    def test_a_prediction_that_is_cut_short_ends_inside_a_sentence(self):
        gold = cupt("a b c", "d e f", "g h i", "j k l")
        for second in ("d e f", "d e X", "d e"):
            error = refusal(gold, cupt("a b c", second, "g h"))
            self.assertRegex(error.message, r"ends inside sentence 3, .*written in full\?$")
            self.assertNotIn("blank line", error.message)
        for pred in (
            ["a b c", "d e f", "g h i j k l"],
            ["a b c", "d e f", "g h i", "j k", "l"],
            ["a b c", "d e f", "G h i"],
            ["a b c", "x y z", "g h"],
        ):
            self.assertNotIn("ends inside", refusal(gold, cupt(*pred)).message)

    def test_another_text_is_one_whose_sentences_are_mostly_unlike_golds(self):
        gold = cupt("a=1:VID", "b", "c", "d")
        error = refusal(gold, cupt("x", "x y", "x y", "x y"))
        self.assertRegex(error.message, '^3 of 4 sentences .*"x y" here, but "b"')
        self.assertEqual((error.kind, error.line), ("other-text", 4))
        for pred in (["a", "b", "x y", "x y"], ["a", "x y"]):
            gold = cupt(*"abcd"[: len(pred)])
            self.assertEqual(refusal(gold, cupt(*pred)).kind, "sentence-order")
        self.assertEqual(refusal(cupt("a"), cupt("x y")).kind, "sentence-order")
        self.assertEqual(refusal(cupt(*["a b c"] * 2), cupt(*["x y z"] * 2)).kind, "sentence-order")
        result = score(cupt("a=1:VID", "b"), cupt("a .", "b ."))
        self.assertEqual([warning.kind for warning in result.warnings], ["sentence-length"] * 2)
