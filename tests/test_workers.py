"""Several processes give what one would, also where the system allows no more than one."""

import multiprocessing
import os
import threading
import time
import unittest
from unittest import mock

from parseme_eval.cli.parallel import map_in_order


def process_of(number):
    return number, os.getpid()


def fail_slowly(seconds):
    time.sleep(seconds)
    raise ValueError(seconds)


class WorkersTest(unittest.TestCase):
    def tearDown(self):
        self.assertEqual(multiprocessing.active_children(), [])

    def processes(self):
        numbers, processes = zip(*map_in_order(process_of, range(7), "items", jobs=3))
        self.assertEqual(numbers, tuple(range(7)))
        return set(processes)

    def test_the_work_is_shared(self):
        self.assertEqual(len(self.processes() - {os.getpid()}), 3)

    def test_the_first_error_is_that_of_the_first_item(self):
        self.assertRaisesRegex(ValueError, "0.1", map_in_order, fail_slowly, [0.1, 0], "items", 2)

    def test_a_worker_that_dies_is_out_of_memory(self):
        self.assertRaises(MemoryError, map_in_order, os._exit, [1, 1], "items", 2)

    def test_no_semaphore_is_needed(self):
        with mock.patch.dict("sys.modules", {"multiprocessing.synchronize": None}):
            self.assertNotIn(os.getpid(), self.processes())

    def test_one_process_if_too_few_can_start(self):
        start, started = multiprocessing.Process.start, []

        def only_one(process):
            if started:
                raise BlockingIOError
            started.append(start(process))

        with mock.patch.object(multiprocessing.Process, "start", only_one):
            self.assertEqual(self.processes(), {os.getpid()})

    @unittest.skipUnless(multiprocessing.get_start_method() == "fork", "workers must share a patch")
    def test_one_process_if_no_thread_can_start(self):
        with mock.patch.object(threading.Thread, "start", side_effect=RuntimeError):
            self.assertEqual(self.processes(), {os.getpid()})
