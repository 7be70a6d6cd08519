"""The fast scan against the plain reader. Set MUTANTS for a longer run."""

import os
import random
import unittest
import warnings
from contextlib import ExitStack
from unittest import mock

from parseme_eval import InputError, read
from parseme_eval.corpus.builder import Dialect, Role
from parseme_eval.corpus.cupt import reader, scan
from parseme_eval.corpus.reading import read_sentences
from parseme_eval.diagnostics import Diagnostics
from parseme_eval.files import reading
from parseme_eval.scoring.training import SeenIndex

from .support import HEADER, annotated, cupt, mutate, random_mwes, score, stream

MUTANTS = int(os.environ.get("MUTANTS", "400"))
WORDS = ["a", "b/c", "é", "e\u0301", "#", "*", "_", "x/_", "买", "-", "."]


def random_file(rng):
    text = HEADER
    for _ in range(rng.randint(1, 12)):
        length = rng.randint(1, 7)
        words = annotated(rng.choices(WORDS, k=length), random_mwes(rng, length, most=2)).split()
        for extra, chance in (
            ("1-2@r", 0.3),
            ("1-2@r=_", 0.2),
            ("1-1@r=1:VID", 0.03),
            ("1.1@e", 0.05),
        ):
            if rng.random() < chance:
                words.insert(rng.randrange(length), extra)
        text += "# text = a # b\n" * rng.randint(0, 2) + cupt(" ".join(words)).removeprefix(HEADER)
    text = text.replace("\tb\tc\t", f"\tb\t{rng.choice(['c', 'c', '', ' ', ' c'])}\t", 1)
    return text.replace("\n", rng.choice(["\n", "\n", "\r\n"])).encode()


def meaning(data, role, corrected):
    """All that the rest of the product learns from a file."""
    diagnostics = Diagnostics()
    file = stream(data, "file")
    try:
        if role is Role.TRAIN:
            return vars(SeenIndex([file], Dialect(corrected), diagnostics)), diagnostics.findings
        if role is Role.ANY:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                return read(file, corrected=corrected), [str(each.message) for each in caught]
        return [
            (each.forms, each.lemmas, list(each.mwes), each.empty_nodes, each.line, lines(each))
            for each in read_sentences(file, role, Dialect(corrected), diagnostics)
        ], diagnostics.findings
    except InputError as error:
        return str(error), diagnostics.findings


def lines(sentence):
    return [sentence.line_of(position) for position in range(len(sentence.forms))]


class ScanTest(unittest.TestCase):
    def assert_readers_agree(self, data, rng):
        corrected = rng.random() < 0.3
        for role in (Role.GOLD, Role.PRED, Role.TRAIN, Role.ANY):
            with mock.patch.object(reader, "can_scan", lambda columns: False):
                expected = meaning(data, role, corrected)
            with ExitStack() as patches:
                size = rng.choice([rng.randint(1, 400), 1 << 15])
                patches.enter_context(mock.patch.object(reading, "CHUNK_SIZE", size))
                patches.enter_context(mock.patch.object(reader, "SMALLEST_HALF", 2))
                self.assertEqual(meaning(data, role, corrected), expected, (data, role, size))

    def test_wherever_block_boundaries_fall(self):
        rng = random.Random(3)
        with mock.patch.object(scan, "Scan", wraps=scan.Scan) as scanned_blocks:
            for _ in range(100):
                self.assert_readers_agree(random_file(rng), rng)
        self.assertGreater(scanned_blocks.call_count, 300)

    def test_mutants_end_in_a_report_or_a_located_error(self):
        rng = random.Random(4)
        reports = errors = 0
        for _ in range(MUTANTS):
            original = mutant = random_file(rng)
            for _ in range(rng.randint(1, 3)):
                mutant = mutate(mutant, rng)
            self.assert_readers_agree(mutant, rng)
            files = [original, original, original]
            files[rng.randrange(3)] = mutant
            try:
                self.assertIn("## Global", str(score(*files, corrected=rng.random() < 0.5)))
                reports += 1
            except InputError as error:
                if error.kind not in ("empty-file", "blind-file"):
                    self.assertGreater(error.line, 0)
                errors += 1
        self.assertGreater(min(reports, errors), MUTANTS // 10)
