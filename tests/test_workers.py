"""Several processes give what one would."""

import multiprocessing
import os
import signal
import time
import unittest
from multiprocessing.process import BaseProcess
from unittest import mock

from parseme_eval.cli.parallel import map_in_order
from parseme_eval.diagnostics import UsageError


def process_of(number):
    return number, os.getpid()


def fail_slowly(seconds):
    time.sleep(seconds)
    raise ValueError(seconds)


def fail(error):
    raise error


class WorkersTest(unittest.TestCase):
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

    def test_a_pool_that_cannot_start_kills_only_its_own_workers(self):
        bystander = multiprocessing.Process(target=time.sleep, args=[60])
        bystander.start()
        self.addCleanup(bystander.join)
        self.addCleanup(bystander.kill)
        for cause, error in ((OSError, UsageError), (KeyboardInterrupt, KeyboardInterrupt)):
            workers = []

            def start_only_one(worker, workers=workers, cause=cause, start=BaseProcess.start):
                start(worker)
                self.addCleanup(worker.kill)
                workers.append(worker)
                raise cause

            with mock.patch.object(BaseProcess, "start", start_only_one):
                self.assertRaises(error, map_in_order, abs, [1, 2], "items", 2)
            workers[0].join(10)
            self.assertEqual(multiprocessing.active_children(), [bystander])

    def test_a_daemonic_worker_does_the_work_itself(self):
        with multiprocessing.Pool(1) as pool:
            outcomes = pool.apply(map_in_order, [process_of, [0, 1], "items", 2])
            worker = pool.apply(os.getpid)
        self.assertEqual(outcomes, [(0, worker), (1, worker)])

    def test_workers_do_not_run_the_callers_handler_of_sigterm(self):
        before = signal.signal(signal.SIGTERM, print)
        self.addCleanup(signal.signal, signal.SIGTERM, before)
        handlers = map_in_order(signal.getsignal, [signal.SIGTERM] * 2, "items", 2)
        self.assertEqual(handlers, [signal.SIG_DFL] * 2)
