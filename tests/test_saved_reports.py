import json
import random
import re
import unittest
from itertools import product

from parseme_eval import InputError
from parseme_eval.counts import Counts
from parseme_eval.json_output import format_document
from parseme_eval.reports.json_report import report_fields
from parseme_eval.reports.saved import read_reports
from parseme_eval.reports.text import format_report
from parseme_eval.scoring.phenomena import phenomena
from parseme_eval.scoring.results import (
    CATEGORY_BLOCK,
    GLOBAL_LINES,
    GLOBAL_MWE,
    Line,
    build_result,
)

from . import ROOT
from .support import mutate, report, stream

NAMES = [
    "VID",
    "a b",
    " c",
    "x: MWE-based",
    "P=1/2",
    "a|b",
    "买",
    "فعل",
    "Continuous",
    "{",
    "<unlabeled>",
]


def random_result(rng, label="train", names=NAMES):
    lines = [*GLOBAL_LINES, *(Line(row.block, row.name, "mwe") for row in phenomena(label))]
    for name in rng.sample(names, rng.randint(0, 4)):
        lines += [Line(CATEGORY_BLOCK, name, unit) for unit in ("mwe", "token")]
    counts = {}
    for line in lines:
        correct = rng.choice([0, rng.randrange(500)])
        counts[line] = Counts(
            correct, correct + rng.randrange(3) ** 7, correct + rng.randrange(3) ** 6
        )
    return build_result(counts, label)


def as_json(result):
    return format_document(report_fields(result), "signature", [])


def read(content):
    return [each.result for each in read_reports(stream(content, "saved"))]


class SavedReportTest(unittest.TestCase):
    def setUp(self):
        self.rng = random.Random(5)
        self.result = random_result(self.rng)
        self.text = format_report(self.result)

    def test_printing_and_parsing_gives_back_the_counts(self):
        for _ in range(100):
            result = random_result(self.rng, self.rng.choice([None, "train", "traindev", "a (b)"]))
            self.assertEqual(read(format_report(result)), [result])
            self.assertEqual(read(as_json(result)), [result])

    def test_as_people_save_them(self):
        noise = "=====\n* * *\n## Run 3\n{'loss': 0.1}\n{ open\nDEBUG: * x\nf:1: WARNING: odd\n"
        for content in (
            "\ufeff" + self.text.replace("\n", "\r\n"),
            self.text.encode("utf-16"),
            self.text.replace("F=", "\x1b[1mF\x1b[m="),
            self.text.replace("\n\n", "\n" + noise),
            b"caf\xe9\n" + self.text.encode(),
            self.text.rstrip(),
            "f:1: WARNING: odd\n" + as_json(self.result),
            json.dumps(json.loads(as_json(self.result)), sort_keys=True),
        ):
            self.assertEqual(read(content), [self.result])

    def test_through_a_markdown_editor(self):
        text = report((1, 3, 7), **{"<unlabeled>": (1, 2, 3), "a_b": (0, 1, 4)})
        escaped = re.sub(r"([*#<>_])", r"\\\1", text)
        for content in (escaped, *(text.replace("\n* ", f"\n{mark} ") for mark in "-+•")):
            self.assertEqual(read(content + "- done\n"), read(text))

    def test_scores_are_never_passed_over(self):
        for old, new, line in (("\n* ", "\n1. ", 2), ("\n* Tok", "\nTok", 3)):
            with self.assertRaisesRegex(InputError, f"saved:{line}: .*unread-scores"):
                read(self.text.replace(old, new))

    def test_json_that_lacks_lines(self):
        document = json.loads(as_json(self.result))
        del document["phenomena"]["Single-token"], document["phenomena"]["Seen-in-train"]
        [result] = read(json.dumps(document))
        lacking = {
            (line.name, line.unit) for line in self.result.lines.keys() - result.lines.keys()
        }
        shares = ("Single-token", "Seen-in-train", "Variant-of-train", "Identical-to-train")
        self.assertEqual(lacking, {*product(shares, ["share"]), *product(shares[:2], ["mwe"])})
        self.assertLessEqual(result.lines.items(), self.result.lines.items())

    def test_many_in_one_file(self):
        content = self.text + as_json(self.result) + "\ufeff" + self.text
        self.assertEqual(read(content), [self.result] * 3)

    def test_headings_lost_to_grep(self):
        result = random_result(self.rng, names=NAMES[:4])
        lines = [
            line
            for line in format_report(result).split("\n")
            if "Global e" in line or "-based" in line
        ]
        self.assertEqual(read("\n".join(lines))[0].scores, result.scores)

    def test_every_cut(self):
        for end in range(1, len(self.text)):
            content = self.text[:end]
            if "\n" in self.text[end - 1 : end + 1]:
                [result] = read(content)
                self.assertEqual(len(result.lines) if result else 0, content.count("\n* "))
            else:
                with self.assertRaises(InputError, msg=content) as caught:
                    read(content)
                self.assertEqual(caught.exception.line, content.count("\n") + 1)

    def test_refusals(self):
        for content, kind in [
            ("hello\n", "not-a-report"),
            (self.text.replace("MWE continuity", "MWE contin"), "bad-report"),
            (self.text.partition("\n")[2], "not-a-report"),
            (self.text + self.text.partition("\n")[2], "bad-report"),
            (
                "## Global evaluation\n* MWE-based: P=1/2=0.5000 R=1/2=0.5000 F=0.9000\n",
                "bad-report",
            ),
            (
                "## Global evaluation\n* MWE-based: P=3/2=1.5000 R=3/2=1.5000 F=1.5000\n",
                "bad-report",
            ),
            ("## Global evaluation\n* MWE-based: P=0.5 R=0.5 F=0.5  @(1/1)\n", "average-as-report"),
            ('{"format": 1, "rules": "documented"}', "average-as-report"),
            ('{"format": 1, "outcomes": {}}', "bad-report"),
            (re.sub('(?<="gold": )[0-9]+', str(10**400), as_json(self.result)), "bad-report"),
            (as_json(self.result)[:-20], "bad-report"),
            (as_json(self.result).replace('"format": 1', '"format": 2'), "bad-report"),
            (as_json(self.result).replace('"correct": ', '"correct": 9999'), "bad-report"),
        ]:
            with self.subTest(content), self.assertRaises(InputError) as caught:
                read(content)
            self.assertEqual(caught.exception.kind, kind)

    def test_damage_ends_in_a_result_or_a_located_error(self):
        for _ in range(600):
            content = self.rng.choice([self.text, as_json(self.result)]).encode()
            for _ in range(self.rng.randint(1, 3)):
                content = mutate(content, self.rng)
            try:
                self.assertTrue(read(content))
            except InputError as error:
                self.assertGreater(error.line, 0)

    def test_reports_stored_by_a_release_still_open(self):
        """These files are never regenerated. They score the worked example of the docs."""
        for name in ("format-1.txt", "format-1.json"):
            [result] = read((ROOT / "tests" / "data" / name).read_bytes())
            self.assertEqual((result.scores[GLOBAL_MWE], len(result.scores)), ((3, 5, 6), 16))
