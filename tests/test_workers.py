"""Several processes give what one would."""

import multiprocessing
import os
import subprocess
import sys
import time
import unittest
from multiprocessing.process import BaseProcess
from unittest import mock

from parseme_eval.cli.parallel import map_in_order
from parseme_eval.diagnostics import UsageError

from . import ROOT
from .support import EXAMPLES, FolderTest, own_process, run

# Python runs this as it starts, in the command and in each worker.
SPAWNING = """
import multiprocessing, pathlib, sys
if "--multiprocessing-fork" in sys.argv:
    pathlib.Path("a worker ran").touch()
else:
    multiprocessing.set_start_method("spawn", force=True)
"""


def process_of(number):
    return number, os.getpid()


def fail_slowly(seconds):
    time.sleep(seconds)
    raise ValueError(seconds)


def fail(error):
    raise error


class WorkersTest(unittest.TestCase):
    def setUp(self):
        ours = own_process()
        ours.start()
        self.addCleanup(ours.stop)

    def test_other_processes_do_the_work_and_keep_its_order(self):
        numbers, processes = zip(*map_in_order(process_of, range(7), "items", jobs=3))
        self.assertEqual(numbers, tuple(range(7)))
        self.assertNotIn(os.getpid(), processes)
        self.assertEqual(multiprocessing.active_children(), [])

    def test_the_first_error_is_that_of_the_first_item(self):
        self.assertRaisesRegex(ValueError, "0.1", map_in_order, fail_slowly, [0.1, 0], "items", 2)

    def test_an_error_of_the_work_is_not_blamed_on_the_pool(self):
        for error in (PermissionError, RecursionError):
            self.assertRaises(error, map_in_order, fail, [error, error], "items", 2)

    def test_a_worker_that_dies_is_out_of_memory(self):
        self.assertRaises(MemoryError, map_in_order, os._exit, [1, 1], "items", 2)

    def test_if_no_pool_can_start_the_error_names_the_remedy(self):
        for error in (BlockingIOError, NotImplementedError):
            with mock.patch("multiprocessing.process.BaseProcess.start", side_effect=error):
                self.assertRaisesRegex(UsageError, "--jobs 1", map_in_order, abs, [1, 2], "", 2)

    def test_a_pool_that_cannot_start_leaves_no_worker(self):
        workers = []

        def start_only_one(worker, start=BaseProcess.start):
            start(worker)
            self.addCleanup(worker.kill)
            workers.append(worker)
            raise OSError

        with mock.patch.object(BaseProcess, "start", start_only_one):
            self.assertRaises(UsageError, map_in_order, abs, [1, 2], "items", 2)
        workers[0].join(10)
        self.assertEqual(multiprocessing.active_children(), [])


class SpawnTest(FolderTest):
    def test_the_command_has_workers_where_they_start_by_spawn(self):
        self.write("sitecustomize.py", SPAWNING)
        task, mark = EXAMPLES / "task", self.folder / "a worker ran"
        path = os.pathsep.join(map(str, [self.folder, ROOT / "lib"]))
        options = {"env": {**os.environ, "PYTHONPATH": path}, "cwd": self.folder}
        for program, words in [
            ([ROOT / "evaluate.py"], ["--pred", task / "submission.zip"]),
            (["-m", "parseme_eval"], ["rank", task / "systems"]),
        ]:
            arguments = *words, "--gold", task / "gold", "--jobs", "2"
            command = [sys.executable, "-B", *program, *arguments]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
            self.assertEqual((done.returncode, done.stdout, done.stderr), run(*arguments))
            self.assertTrue(mark.exists())
            mark.unlink()
