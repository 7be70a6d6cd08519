import os
import re
from unittest import mock

from .support import FolderTest, cupt, run

GOLD, PRED = cupt("é=1:VID b=1 c"), cupt("é b=1:VID c=1")


class TraceTest(FolderTest):
    def trace(self, gold, pred, no_color):
        with mock.patch.dict(os.environ, NO_COLOR=no_color):
            return run(*self.pair(gold, pred), "--debug").out

    def test_first_box(self):
        self.assertEqual(
            self.trace(GOLD, PRED, "1").split("\n")[3:15],
            [
                "DEBUG: |ID          GOLD               PRED               WORD",
                "DEBUG: |t1          1:VID                                 é",
                "DEBUG: |t2          1                  1:VID              b",
                "DEBUG: |t3                             1                  c",
                "DEBUG: +" + "=" * 60,
                "DEBUG: | Global: gold = {t1_t2}",
                "DEBUG: | Global: pred = {t2_t3}",
                "DEBUG: | Global: Mapping gold=>pred (MWE-based): {}  @@ P+=0/1 R+=0/1",
                "DEBUG: | Global: => FAIL: ONLY gold (MWE-based): [-é-] [-b-] c",
                "DEBUG: | Global: => FAIL: ONLY pred (MWE-based): é [+b+] [+c+]",
                "DEBUG: | Global: Mapping gold=>pred (Tok-based): {t1_t2=>t2_t3}  @@ P+=1/2 R+=1/2",
                "DEBUG: | Global: => MATCH gold/pred (Tok-based): [-é-] [=b=] [+c+]",
            ],
        )

    def test_colours_stay_in_a_pipe(self):
        self.assertIn("\x1b[48;5;214mé\x1b[m", self.trace(GOLD, PRED, ""))

    def test_control_characters_are_escaped(self):
        text = cupt("a\x1b\u200c=1:\x07")
        trace = self.trace(text, text, "1").partition("## Global")[0]
        self.assertIn("[=a\\x1b\u200c=]", trace)
        self.assertNotRegex(trace, "[\x1b\x07]")

    def test_lone_mwes_are_paired_only_if_they_share_a_word(self):
        self.assertNotIn("MATCH", self.trace(cupt("a=1:VID b"), cupt("a b=1:VID"), "1"))

    def test_matches_come_in_order_of_position(self):
        text = cupt(" ".join(f"w{at}={at}:VID" for at in range(12)))
        for unit in ("MWE", "Tok"):
            found = re.findall(
                rf"Global: => MATCH.*{unit}-based.*=w(\d+)=", self.trace(text, text, "1")
            )
            self.assertEqual(found, list(map(str, range(12))))

    def test_a_prediction_is_shown_on_golds_words(self):
        trace = self.trace(cupt("a 1.1@e b c"), cupt("A B=1:VID"), "1")
        self.assertIn("ONLY pred (MWE-based): a e [+b+] c\n", trace)
        self.assertRegex(trace, r"\|t2 +e\n.*\|t3 +1:VID +b\n.*\|t4 +c\n")

    def test_goes_to_the_output_file_with_the_report(self):
        arguments, target = (*self.pair(GOLD, PRED), "--debug"), self.folder / "trace.txt"
        self.assertEqual(run(*arguments, "--output", target).out, "")
        self.assertEqual(target.read_text(encoding="utf-8"), run(*arguments).out)
        self.assertIn("\n* Tok-based: P=1/2=0.5000 R=1/2", run(*arguments).out)

    def test_the_trace_has_one_legend_and_a_box_for_each_category(self):
        out = run(*self.pair(cupt("a=1:VID", "b"), cupt("a", "b")), "--debug").out
        self.assertEqual(
            (out.count("LEGEND"), out.count(": gold = "), out.count("| Category")), (1, 11, 6)
        )

    def test_the_trace_never_pairs_mwes_that_share_no_word(self):
        out = run(*self.pair(cupt("a=1:V b=2:V c"), cupt("a=1:V b c=2:V")), "--debug").out
        self.assertIn("Global: Mapping gold=>pred (Tok-based): {t1=>t1} ", out)
