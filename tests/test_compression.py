"""A compressed file gives its whole content or an error, and never a part."""

import bz2
import gzip
import lzma
import random
import unittest
from collections import Counter

from parseme_eval import InputError, read
from parseme_eval.files.reading import CHUNK_SIZE

from .support import HEADER, cupt, stream

MAGIC_LENGTHS = {gzip: 2, bz2: 3, lzma: 6}


def three_parts(rng, sentences):
    def part():
        return cupt(*(f"w{rng.getrandbits(40)}=1:VID up=1" for _ in range(sentences)))

    return [part().encode(), *(part().removeprefix(HEADER).encode() for _ in range(2))]


def outcome(data):
    try:
        return read(stream(data, "file"))
    except InputError as error:
        return error.kind


def flipped(data, byte, bit):
    damaged = bytearray(data)
    damaged[byte] ^= 1 << bit
    return bytes(damaged)


class CompressionTest(unittest.TestCase):
    def test_a_flipped_bit_in_any_byte_of_three_streams(self):
        rng = random.Random(28)
        parts = three_parts(rng, 3)
        whole = outcome(b"".join(parts))
        self.assertEqual(len(whole), 9)
        for module, magic_length in MAGIC_LENGTHS.items():
            data, refused = b"".join(map(module.compress, parts)), Counter()
            self.assertEqual(outcome(data), whole)
            for byte in range(len(data)):
                found = outcome(flipped(data, byte, rng.randrange(8)))
                if byte < magic_length:  # Nothing then says that the file is compressed.
                    self.assertIn(found, ("not-utf8", "no-mwe-column"))
                else:
                    is_refused = isinstance(found, str)  # Nonsense may be met before a checksum.
                    self.assertTrue(is_refused or found == whole, (module, byte))
                refused[found == "bad-compression"] += 1
            self.assertGreater(refused[True], 0.9 * len(data))

    def test_damage_in_a_long_file_is_refused(self):
        rng = random.Random(29)
        parts = three_parts(rng, 1200)
        self.assertGreater(len(parts[0]), 2 * CHUNK_SIZE)
        for module in MAGIC_LENGTHS:
            data = b"".join(map(module.compress, parts))
            for _ in range(6):
                damaged = flipped(data, rng.randrange(30, len(data) // 4), rng.randrange(8))
                self.assertIsInstance(outcome(damaged), str)

    def test_a_fault_in_the_text_keeps_its_own_message(self):
        self.assertEqual(outcome(gzip.compress(cupt("a=x").encode())), "bad-code")

    def test_zeros_may_follow_a_stream_wherever_a_chunk_ends(self):
        first, second, _ = three_parts(random.Random(30), 3)
        for module in MAGIC_LENGTHS:
            packed = module.compress(first)
            for zeros in (4, *(CHUNK_SIZE - len(packed) + step for step in (-2, 0, 2, CHUNK_SIZE))):
                data = packed + bytes(zeros) + module.compress(second) + bytes(zeros)
                self.assertEqual(outcome(data), outcome(first + second))

    def test_a_later_stream_that_is_cut_short(self):
        for module in MAGIC_LENGTHS:
            packed = module.compress(cupt("a=1:VID").encode())
            for length in range(1, len(packed), 5):
                self.assertEqual(outcome(packed + packed[:length]), "bad-compression")
