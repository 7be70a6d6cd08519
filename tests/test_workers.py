"""Several processes give what one would."""

import multiprocessing
import os
import time
import unittest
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
