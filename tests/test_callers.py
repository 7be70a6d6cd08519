"""A program that runs a script without a subprocess, as a notebook does, is left unharmed."""

import subprocess
import sys

from . import ROOT
from .support import EXAMPLES, FolderTest, cupt, run, run_average

CALLER = """
import atexit, gc, runpy, signal, sys, threading
del sys.argv[0]

def call():
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as end:
        assert end.code == 0
"""
TASK = "--gold", EXAMPLES / "task/gold", "--pred", EXAMPLES / "task/submission.zip", "--jobs", "2"


class CallersTest(FolderTest):
    def output_of(self, program, script, *arguments):
        command = [sys.executable, "-B", "-u", "-c", CALLER + program, ROOT / script, *arguments]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_the_callers_settings_and_output_stay(self):
        program = """
def settings():
    handlers = signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)
    return handlers, gc.get_threshold(), gc.get_freeze_count(), sys.stdout, list(sys.warnoptions)

signal.signal(signal.SIGTERM, print)
before = settings()
atexit.register(lambda: print(settings() == before))  # It runs after any later exit hook.
call()
gc.collect()
call()
"""
        report = ROOT / "tests/data/format-1.txt"
        for script, arguments, expected in [
            ("evaluate.py", TASK, run(*TASK).out),
            ("average_of_evaluations.py", [report], run_average(report).out),
        ]:
            self.assertEqual(self.output_of(program, script, *arguments), expected * 2 + "True\n")

    def test_a_thread_may_run_a_script(self):
        files = self.pair(cupt("a=1:VID"), cupt("a"))
        program = "thread = threading.Thread(target=call); thread.start(); thread.join()"
        self.assertEqual(self.output_of(program, "evaluate.py", *files), run(*files).out)

    def test_an_interrupt_reaches_the_caller_and_leaves_no_draft(self):
        program = """
import os
signal.signal(signal.SIGINT, signal.default_int_handler)
os.replace = lambda draft, target: signal.raise_signal(signal.SIGINT)
try:
    call()
except KeyboardInterrupt:
    print("caught")
"""
        arguments = *self.pair(cupt("a=1:VID"), cupt("a")), "--output", self.folder / "out"
        before = sorted(self.folder.iterdir())
        self.assertEqual(self.output_of(program, "evaluate.py", *arguments), "caught\n")
        self.assertEqual(sorted(self.folder.iterdir()), before)
