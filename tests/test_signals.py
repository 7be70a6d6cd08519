"""However a run is stopped, it is silent, and leaves no worker and no draft."""

import os
import signal
import subprocess
import sys
import unittest
from contextlib import ExitStack, suppress

from . import ROOT
from .support import SCORER, FolderTest, cupt

PATIENCE_SECONDS = 30


@unittest.skipUnless(os.name == "posix", "needs signals and named pipes")
class SignalTest(FolderTest):
    def setUp(self):
        super().setUp()
        # A background job ignores Ctrl-C, and its children would inherit that.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, before)

    def stop(self, command, pipes, send, number):
        """Signal the run once it reads all the pipes. Its output ends with its last process."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
        with (
            subprocess.Popen(command, cwd=ROOT / "lib", **options) as process,
            ExitStack() as writers,
        ):
            for pipe in pipes:
                writers.enter_context(open(pipe, "wb"))
            send(process.pid, number)
            try:
                return (*process.communicate(timeout=PATIENCE_SECONDS), process.returncode)
            except subprocess.TimeoutExpired:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                raise

    def pipe(self, name):
        path = self.write(name, "")
        path.unlink()
        os.mkfifo(path)
        return path

    def test_workers_end_with_their_parent(self):
        pipes = []
        for language in ("EN", "FR"):
            self.write(f"gold/{language}/test.cupt", cupt("a=1:VID"))
            pipes.append(self.pipe(f"systems/a/{language}/test.system.cupt"))
        arguments = "rank", self.folder / "systems", "--gold", self.folder / "gold", "--jobs", "2"
        for send, number, status in [
            (os.killpg, signal.SIGINT, -signal.SIGINT),
            (os.kill, signal.SIGINT, -signal.SIGINT),
            (os.kill, signal.SIGTERM, -signal.SIGTERM),
            (os.kill, signal.SIGKILL, -signal.SIGKILL),
        ]:
            outcome = self.stop([*SCORER, *arguments], pipes, send, number)
            self.assertEqual(outcome, (b"", b"", status))

    def test_no_draft_is_left(self):
        gold, pred = self.write("gold", cupt("a=1:VID")), self.pipe("pred")
        arguments = "--gold", gold, "--pred", pred, "--debug", "--output", self.folder / "out"
        for number in (signal.SIGINT, signal.SIGTERM):
            self.stop([*SCORER, *arguments], [pred], os.kill, number)
            self.assertEqual(sorted(self.folder.iterdir()), [gold, pred])

    def test_ctrl_c_stops_a_shell_loop_however_the_command_is_started(self):
        gold, pipe = self.write("gold", cupt("a=1:VID")), self.pipe("pipe")
        loop = "bash", "-c", 'for _ in 1; do "$@"; echo went on; done', "bash"
        for command in (
            [*SCORER, "--gold", gold, "--pred"],
            [sys.executable, "-m", "parseme_eval", "--gold", gold, "--pred"],
            [sys.executable, ROOT / "average_of_evaluations.py"],
        ):
            outcome = self.stop([*loop, *command, pipe], [pipe], os.killpg, signal.SIGINT)
            self.assertEqual(outcome, (b"", b"", -signal.SIGINT))

    def test_where_the_signal_cannot_end_us_we_exit_with_130(self):
        pipe = self.pipe("pipe")
        windows, container = "sys.platform = 'win32'", "signal.raise_signal = lambda number: None"
        for system in (windows, container):
            script = (
                "import signal, sys; from parseme_eval.cli import average, average_main;"
                f"{system}; average_main()"
            )
            outcome = self.stop(
                [sys.executable, "-c", script, pipe], [pipe], os.kill, signal.SIGINT
            )
            self.assertEqual(outcome, (b"", b"", 130))
