"""A program that runs a script without a subprocess, as a notebook does, is left unharmed."""

import os
import subprocess
import sys
import unittest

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

    def test_a_script_with_no_main_guard_runs_once_and_gets_no_workers(self):
        program = f"""
import contextlib, multiprocessing, runpy, sys
sys.path.insert(0, {str(ROOT / "lib")!r})
multiprocessing.set_start_method("spawn", force=True)
for epoch in (1, 2):
    print("training")
    with contextlib.suppress(SystemExit):
        runpy.run_module("parseme_eval", run_name="__main__")
"""
        command = [sys.executable, "-B", self.write("caller.py", program), *TASK]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        self.assertEqual((done.stdout, done.stderr), (f"training\n{run(*TASK).out}" * 2, ""))

    @unittest.skipUnless(os.name == "posix", "needs a limit on the size of files")
    def test_a_full_disk_is_an_error_and_the_caller_can_print_afterwards(self):
        program = """
import resource
limits = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
except SystemExit as end:
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    print("status", end.code)
"""
        files, path = self.pair(cupt("a=1:VID"), cupt("a")), self.folder / "out"
        for options in ("-BEu", "-BE"):  # With -E, PYTHONUNBUFFERED has no say.
            command = [sys.executable, options, "-c", CALLER + program, ROOT / "evaluate.py"]
            with open(path, "wb") as out:
                done = subprocess.run([*command, *files], stdout=out, stderr=subprocess.PIPE)
            self.assertRegex(done.stderr, rb"\A<stdout>: ERROR: .*\[cannot-write\]\n\Z")
            self.assertRegex(path.read_text(), r"(?s)\A## Global.*status 2\n\Z")

    def test_a_caller_that_copies_its_output_to_a_log_gets_the_report(self):
        program = """
class Tee:
    log = ""
    def write(self, text):
        Tee.log += text
        return sys.__stdout__.write(text)
    def __getattr__(self, name):
        return getattr(sys.__stdout__, name)

sys.stdout = Tee()
call()
print(Tee.log, end="")
"""
        files = self.pair(cupt("a=1:VID"), cupt("a"))
        self.assertEqual(self.output_of(program, "evaluate.py", *files), run(*files).out * 2)

    def test_a_prompt_that_follows_keeps_its_signals(self):
        files = self.pair(cupt("a=1:VID"), cupt("a"))
        typed = "import signal; print(signal.getsignal(signal.SIGTERM) is signal.SIG_DFL)\n"
        command = [sys.executable, "-B", "-i", ROOT / "evaluate.py", *files]
        done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
        self.assertEqual(done.stdout, run(*files).out + "True\n")
