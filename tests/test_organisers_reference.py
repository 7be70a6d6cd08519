"""Our two scripts print, byte for byte, what the organisers' scripts printed for the same files."""

import subprocess
import sys
import unittest

from . import ROOT

REFERENCE = ROOT / "tests" / "data" / "organisers-reference"


def printed(script, *arguments):
    command = [sys.executable, "-S", ROOT / script, *arguments]
    return subprocess.run(command, capture_output=True, check=True).stdout


class OrganisersReferenceTest(unittest.TestCase):
    def test_the_scorer(self):
        for folder in (REFERENCE / "XA", REFERENCE / "XB"):
            report = printed(
                "evaluate.py",
                f"--gold={folder / 'test.cupt'}",
                f"--pred={folder / 'test.system.cupt'}",
                f"--train={folder / 'train.cupt'}",
            )
            self.assertEqual(report, (folder / "report.txt").read_bytes())

    def test_the_averager(self):
        reports = [REFERENCE / name / "report.txt" for name in ("XA", "XB")]
        average = printed("average_of_evaluations.py", "--rules", "original", *reports)
        self.assertEqual(average, (REFERENCE / "average.txt").read_bytes())
