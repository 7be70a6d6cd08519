import os
import subprocess
import sys
import unittest
from unittest import mock

from parseme_eval.cli import SUBCOMMANDS

from . import ROOT
from .support import FolderTest, cupt, run

GOLD, PRED = cupt("é=1:VID b=1 c"), cupt("é b=1:VID c=1")


def start(*arguments, **options):
    command = [sys.executable, ROOT / "evaluate.py", *arguments]
    return subprocess.Popen(
        command, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    )


class UsageTest(FolderTest):
    def test_each_failure_is_one_line(self):
        gold = self.write("gold.cupt", GOLD)
        for arguments, pattern in [
            (["--gold", gold], "--pred"),
            (["--gold", gold, "--pred", self.folder], "folder"),
            (["--gold", gold, "--pred", self.folder / "absent"], "absent"),
            (["--gold", "-", "--pred", "-"], "twice"),
            (["--g", gold, "--p", gold, "--d", "--format", "json"], "--debug"),
            (["--g", gold, "--p", gold, "--label", ""], "--label"),
            (["rank", self.folder, "--corrected"], "--gold"),
        ]:
            outcome = run(*arguments)
            self.assert_refused(outcome, pattern, status=2)
            self.assertEqual(outcome.err.count("\n"), 1)

    def test_every_command_has_examples(self):
        for command in SUBCOMMANDS:
            self.assertIn(f"\n  {command} ", run("--help").out)
            self.assertIn("examples:", run(command, "--help").out)

    def test_several_train_files_add_up(self):
        a, b, c = (self.write(word, cupt(f"{word}=1:VID")) for word in "abc")
        text = cupt("a=1:VID b=2:VID c=3:VID d=4:VID")
        outcome = run(*self.pair(text, text), "--train", a, b, "--t", c)
        self.assertIn("* Seen-in-train: MWE-proportion: gold=3/4=75%", outcome.out)

    def test_combinatorial(self):
        self.assertEqual(
            run(*self.pair(GOLD, PRED), "--combinatorial"), run(*self.pair(GOLD, PRED))
        )
        crowd = cupt(
            f"a={';'.join(f'{n}:V' for n in range(9))} " + " ".join(f"b={n}" for n in range(9))
        )
        self.assert_refused(
            run(*self.pair(crowd, crowd), "--combinatorial"), r"pred.cupt:2: ERROR.* 8 "
        )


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

    def test_longer_prediction(self):
        self.assertIn(
            "ONLY pred (MWE-based): a [+b+]\n", self.trace(cupt("a"), cupt("a b=1:VID"), "1")
        )


class ProcessTest(FolderTest):
    def test_standard_input_and_utf8_in_any_locale(self):
        gold = self.write("gold.cupt", cupt("a=1:é"))
        environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
        with start(
            "--gold", gold, "--pred", "-", stdin=subprocess.PIPE, env=environment
        ) as process:
            out, err = process.communicate(gold.read_bytes())
        self.assertIn("* é: MWE-based: P=1/1=1.0000 R=1/1=1.0000 F=1.0000\n".encode(), out)
        self.assertEqual((process.returncode, err), (0, b""))

    def test_closed_pipe_is_quiet(self):
        text = cupt(*["a=1:VID b=1"] * 500)
        with start(*self.pair(text, text), "--debug") as process:
            self.assertIn(b"LEGEND", process.stdout.readline())
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 141))

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_full_disk(self):
        with open("/dev/full", "wb") as full, start(*self.pair(GOLD, PRED), stdout=full) as process:
            self.assertRegex(process.stderr.read(), rb"\A<stdout>: ERROR: .*space.*\n\Z")
            self.assertEqual(process.wait(), 2)

    def test_plain_run_loads_no_other_command(self):
        environment = {**os.environ, "PYTHONVERBOSE": "1"}
        with start(*self.pair(GOLD, PRED), env=environment) as process:
            log = process.communicate()[1].decode(errors="replace")
        self.assertIn("import 'parseme_eval.scoring'", log)
        others = "api|analysis|significance|ranking|averaging|events|signature|tables|document"
        self.assertNotRegex(log, f"import 'parseme_eval.({others})")
