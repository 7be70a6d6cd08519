import os
import runpy
import subprocess
import sys
import unittest
from functools import partial
from unittest import mock

from parseme_eval.cli import SUBCOMMANDS

from . import ROOT
from .support import FolderTest, cupt, run, run_average, start

GOLD, PRED = cupt("é=1:VID b=1 c"), cupt("é b=1:VID c=1")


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
            (["--g", gold, "--p", gold, "--split", "dev"], "--split needs a folder"),
            (["--g", gold, "--p", gold, "--format", "latex"], "needs folders"),
            (["rank", self.folder, "--corrected"], "--gold"),
            (["rank", "-"], "not a folder"),
            (["analyze", "--g", gold, "--p", gold, "--list", "--format", "csv"], "--list"),
            (["compare", "--g", gold, "--p", gold, "--list"], "baseline"),
        ]:
            with self.refused(rf"\A.*{pattern}.*\n\Z", status=2):
                run(*arguments)

    def test_any_empty_path_is_refused(self):
        gold = self.write("gold.cupt", GOLD)
        for arguments in [
            ["validate", gold, "--gold", ""],
            ["validate", ""],
            ["--gold", gold, "--pred", gold, "--train", ""],
            ["--gold", gold, "--pred", gold, "--output", ""],
            ["rank", ""],
            ["rank", self.folder, "--gold", ""],
            ["events", "--gold", gold, "--pred", gold, "--wsd-verbs", ""],
        ]:
            with self.refused("the path is empty", status=2):
                run(*arguments)
        with self.refused("the path is empty", status=2):
            run_average("")

    def test_every_help_has_examples_and_fits_a_screen(self):
        for command in SUBCOMMANDS:
            self.assertIn(f"\n  {command} ", run("--help").out)
        for outcome in (run("-h"), run_average("-h"), *(run(name, "-h") for name in SUBCOMMANDS)):
            self.assertRegex(outcome.out, r"(?s)\ninput:\n.*\noutput:\n.*\nexamples:\n")
            self.assertLessEqual(outcome.out.count("\n"), 40)

    def test_a_path_given_twice_is_warned_of(self):
        *gold, _, pred = self.pair(GOLD, PRED)
        outcome = run(*gold, "--pred", gold[1], "--pred", pred)
        self.assertEqual(
            (outcome.out, outcome.kinds), (run(*gold, "--p", pred).out, ["repeated-option"])
        )
        self.assertEqual(run(*gold, "--pred", pred, "--pred", pred).err, "")
        with self.refused("--pred: ERROR"):
            run(*gold, "--p", gold[1], "--p", pred, "--strict")

    def test_a_pattern_is_expanded_unless_it_names_a_file(self):
        paths = [self.write(f"[a]/{name}.cupt", GOLD) for name in ("x", "y")]
        self.assertEqual(run("validate", self.folder / "[a]" / "*.cupt"), run("validate", *paths))
        self.assertEqual(
            run("validate", "--", self.folder / "[a]" / "?.cupt"), run("validate", *paths)
        )
        with self.refused("cannot-read", status=2):
            run("validate", self.folder / "*.none")
        if os.name == "posix":
            self.assertEqual(run("validate", self.write("[a]/*.cupt", GOLD)).out.count("\n"), 1)

    def test_the_five_abbreviations_of_the_original(self):
        _, gold, _, pred = self.pair(GOLD, PRED)
        self.assertEqual(
            run("--g", gold, "--p", pred, "--t", gold, "--d", "--c"),
            run("--gold", gold, "--pred", pred, "--train", gold, "--debug", "--combinatorial"),
        )

    def test_old_pythons_get_one_line(self):
        for name in ("evaluate.py", "average_of_evaluations.py"):
            with (
                mock.patch.object(sys, "version_info", (3, 8, 18)),
                self.assertRaises(SystemExit) as stop,
            ):
                runpy.run_path(str(ROOT / name), run_name="__main__")
            self.assertRegex(stop.exception.code, r"\A.*needs Python 3\.9.*\Z")

    def test_starts_on_a_python_without_cpythons_collector(self):
        script = (
            "import gc, sys; del gc.set_threshold, gc.freeze; sys.implementation.name = 'pypy';"
            "from parseme_eval.cli import evaluate_main; evaluate_main()"
        )
        command = [sys.executable, "-c", script, "--version"]
        self.assertRegex(subprocess.check_output(command, cwd=ROOT / "lib"), rb"^parseme-eval \d")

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
        with self.refused(r"pred.cupt:2: ERROR.* 8 "):
            run(*self.pair(crowd, crowd), "--combinatorial")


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

    def test_the_package_runs_as_the_scorer(self):
        arguments = self.pair(GOLD, PRED)
        done = subprocess.run(
            [sys.executable, "-m", "parseme_eval", *arguments],
            cwd=ROOT / "lib",
            capture_output=True,
        )
        self.assertEqual((done.returncode, done.stdout.decode()), (0, run(*arguments).out))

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

    @unittest.skipUnless(os.name == "posix", "needs a limit on the size of files")
    def test_a_disk_that_fills_up_under_unbuffered_output(self):
        import resource

        arguments, path = self.pair(GOLD, PRED), self.folder / "report.txt"
        whole = run(*arguments).out.encode()
        environment = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        for room, status, message in (
            (len(whole) - 1, 2, rb"\A<stdout>: ERROR: .*\[cannot-write\]\n\Z"),
            (len(whole), 0, rb"\A\Z"),
        ):
            limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
            with (
                open(path, "wb") as file,
                start(*arguments, stdout=file, env=environment, preexec_fn=limit) as process,
            ):
                self.assertRegex(process.stderr.read(), message)
            self.assertEqual((process.returncode, path.read_bytes()), (status, whole[:room]))

    def test_plain_run_loads_no_other_command(self):
        environment = {**os.environ, "PYTHONVERBOSE": "1"}
        with start(*self.pair(GOLD, PRED), env=environment) as process:
            log = process.communicate()[1].decode(errors="replace")
        self.assertIn("import 'parseme_eval.scoring'", log)
        others = "api|analysis|significance|ranking|averaging|events|signature|tables|campaign"
        self.assertNotRegex(log, f"import 'parseme_eval.({others}|files.folders|cli.parallel)")
