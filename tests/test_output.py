"""--output loses no file."""

import contextlib
import errno
import io
import os
import unittest
from unittest import mock

from parseme_eval import cli

from .support import EXAMPLES, FolderTest, cupt, run, run_average, start, zipped

TEXT = cupt("a=1:VID")
posix_only = unittest.skipUnless(os.name == "posix", "needs links, devices and modes")


class OutputTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.files = self.pair(TEXT, TEXT)
        self.report = run(*self.files).out

    def commands(self):
        """Each with its arguments, and one of the files that it reads."""
        gold, train = self.write("g/EN/test.cupt", TEXT), self.write("g/EN/train.cupt", TEXT)
        pred = self.write("s/a/EN/test.system.cupt", TEXT)
        saved = self.write("s/a/EN/results.txt", self.report)
        events = self.write("events", (EXAMPLES / "events" / "gold.jsonl").read_bytes())
        golds, systems = self.folder / "g", self.folder / "s"
        yield run, [*self.files, "--train", train], train
        yield run, ["analyze", *self.files], self.files[3]
        yield run, ["compare", *self.files], self.files[1]
        yield run, ["events", "--gold", events, "--pred", events], events
        yield run, ["--gold", golds, "--pred", systems / "a"], pred
        archive = self.write("s/b.zip", zipped({"EN/test.system.cupt": TEXT}))
        yield run, ["--gold", golds, "--pred", archive], archive
        yield run, ["compare", "--gold", golds, "--pred", archive, systems / "a"], pred
        yield run, ["rank", systems], saved
        for path in (gold, train, pred, archive):
            yield run, ["rank", systems, "--gold", golds], path
        yield run_average, [saved], saved

    def test_every_command_writes_what_it_prints_but_never_over_an_input(self):
        target = self.folder / "out"
        for command, arguments, source in self.commands():
            with self.subTest(arguments):
                self.assertEqual(command(*arguments, "--output", target)[:2], (0, ""))
                self.assertEqual(target.read_bytes().decode(), command(*arguments).out)
                before = source.read_bytes()
                with self.refused("the input", status=2):
                    command(*arguments, "--output", source)
                self.assertEqual(source.read_bytes(), before)

    @posix_only
    def test_under_any_of_its_names(self):
        gold = self.files[1]
        os.link(gold, self.folder / "hard")
        os.symlink(gold, self.folder / "soft")
        for name in ("hard", "soft"):
            with self.refused("input", status=2):
                run(*self.files, "--output", self.folder / name)
        with open(gold, "ab") as log, start(*self.files, stdout=log) as process:
            self.assertEqual(process.wait(), 2)
        arguments = "--gold", "-", *self.files[2:], "--output", gold
        with open(gold, "rb") as source, start(*arguments, stdin=source) as process:
            self.assertEqual(process.wait(), 2)
        self.assertEqual(gold.read_text(), TEXT)

    @posix_only
    def test_a_link_is_followed_and_the_mode_kept(self):
        target, link = self.write("target", "old"), self.folder / "link"
        target.chmod(0o640)
        link.symlink_to(target)
        run(*self.files, "--output", link)
        self.assertTrue(link.is_symlink())
        self.assertEqual((target.read_text(), target.stat().st_mode & 0o777), (self.report, 0o640))

    def test_a_dash_is_standard_output_and_a_number_is_a_name(self):
        self.assertEqual(run(*self.files, "--output", "-").out, self.report)
        self.assertEqual(run(*self.files, "--output", self.write("1", "old")), (0, "", ""))
        self.assertEqual((self.folder / "1").read_text(), self.report)

    @posix_only
    def test_a_device_may_be_both_input_and_output(self):
        self.assertEqual(run(*self.files, "--train", os.devnull, "--output", os.devnull).status, 0)

    def test_a_read_only_file_stays(self):
        target = self.write("target", "old")
        target.chmod(0o444)
        with self.refused("read-only", status=2):
            run(*self.files, "--output", target)
        self.assertEqual(target.read_text(), "old")

    @posix_only
    def test_a_pipe_is_written_into(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
            self.assertEqual(run(*self.files, "--output", pipe), (0, "", ""))
            self.assertEqual((reader.read(), pipe.is_fifo()), (self.report, True))

    @posix_only
    def test_devices_that_the_shell_has_opened_are_appended_to(self):
        log = self.write("log", "old\n")
        with open(log, "ab") as file:
            for path, options in [
                ("/dev/stdout", {"stdout": file}),
                (f"/dev/fd/{file.fileno()}", {"pass_fds": [file.fileno()]}),
            ]:
                with start(*self.files, "--output", path, **options) as process:
                    self.assertEqual(process.wait(), 0)
        self.assertEqual(log.read_text(), "old\n" + self.report * 2)


class RefusalsTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.files = [str(each) for each in self.pair(cupt("a=1:VID"), cupt("a=1:VID"))]

    def score_into(self, stdout):
        with contextlib.redirect_stdout(stdout), contextlib.redirect_stderr(io.StringIO()) as err:
            return cli.evaluate_main(self.files), err.getvalue()

    def test_standard_output_may_not_be_an_input(self):
        with open(self.folder / "gold.cupt", "a") as gold:
            status, err = self.score_into(gold)
        self.assertEqual((status, "it is the input" in err), (2, True))

    def test_a_closed_pipe_is_quiet_but_a_full_disk_is_not(self):
        for number, expected in ((errno.EPIPE, (141, False)), (errno.ENOSPC, (2, True))):
            broken = io.StringIO()
            broken.write = mock.Mock(side_effect=OSError(number, "reason"))
            status, err = self.score_into(broken)
            self.assertEqual((status, bool(err)), expected)
        self.assertEqual(self.score_into(None)[0], 2)

    def test_a_file_that_others_may_write_but_we_may_not_is_refused_before_any_work(self):
        target = self.write("out", "old")
        self.write("pred.cupt", "broken")
        with (
            mock.patch.object(os, "access", return_value=False),
            self.refused("read-only", status=2),
        ):
            run(*self.files, "--output", target)

    def test_a_folder_is_no_file_to_read_or_write(self):
        with self.refused("this is a folder", status=2):
            run(*self.files, "--train", self.folder)
        with self.refused("read: No such", status=2):
            run(*self.files, "--train", self.folder / "x")
        with self.refused("no file", status=2):
            run(*self.files, "--output", f"{self.folder}/new/")

    @unittest.skipUnless(os.path.isdir("/dev/fd"), "needs /dev/fd")
    def test_a_file_that_the_shell_has_opened_is_appended_to(self):
        with open(self.write("log", "old\n"), "a") as log:
            run(*self.files, "--output", f"/dev/fd/{log.fileno()}")
            other = self.write(str(log.fileno()), "old\n")
            run(*self.files, "--output", other)
        self.assertRegex((self.folder / "log").read_text(), "^old\n## Global")
        self.assertRegex(other.read_text(), "^## Global")

    def test_no_arguments_are_a_usage_error(self):
        with self.refused("(?<!score): ERROR: .*--gold", status=2):
            run()

    def test_a_folder_as_prediction_needs_a_folder_as_gold(self):
        with self.refused("or folders alone", status=2):
            run(*self.files[:3], self.folder)
