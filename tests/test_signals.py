"""However a run is stopped, it is silent, and leaves no worker and no draft."""

import os
import signal
import subprocess
import unittest
from contextlib import ExitStack, suppress

from .support import FolderTest, cupt, start

PATIENCE_SECONDS = 30


@unittest.skipUnless(os.name == "posix", "needs signals and named pipes")
class SignalTest(FolderTest):
    def setUp(self):
        super().setUp()
        # A background job ignores Ctrl-C, and its children would inherit that.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, before)

    def stop(self, arguments, pipes, send, number):
        """Signal the run once it reads all the pipes. Its output ends with its last process."""
        with start(*arguments, start_new_session=True) as process, ExitStack() as writers:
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
            (os.killpg, signal.SIGINT, 130),
            (os.kill, signal.SIGINT, 130),
            (os.kill, signal.SIGTERM, -signal.SIGTERM),
            (os.kill, signal.SIGKILL, -signal.SIGKILL),
        ]:
            self.assertEqual(self.stop(arguments, pipes, send, number), (b"", b"", status))

    def test_no_draft_is_left(self):
        gold, pred = self.write("gold", cupt("a=1:VID")), self.pipe("pred")
        arguments = "--gold", gold, "--pred", pred, "--debug", "--output", self.folder / "out"
        for number in (signal.SIGINT, signal.SIGTERM):
            self.stop(arguments, [pred], os.kill, number)
            self.assertEqual(sorted(self.folder.iterdir()), [gold, pred])
