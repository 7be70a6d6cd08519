"""One submission of many languages, and how folders and zips are found."""

import csv
import gzip
import io
import lzma
import math
import random
import re
import sys
import tracemalloc
import unittest
import zipfile
from contextlib import closing
from unittest import mock

from parseme_eval import evaluate
from parseme_eval.cli import parallel
from parseme_eval.corpus.cupt import blocks
from parseme_eval.files.folders import open_folder

from .support import (
    FolderTest,
    corpus_text,
    cupt,
    own_process,
    random_corpus,
    run,
    run_average,
    run_to_error,
    zipped,
)

EN = "EN/test.system.cupt"


class SubmissionTest(FolderTest):
    def setUp(self):
        super().setUp()
        rng = random.Random(10)
        self.gold, self.files = self.folder / "gold", {}
        for language in ("EN", "FR"):
            self.write(f"gold/{language}/train.cupt", corpus_text(random_corpus(rng, 3)))
            for split in ("dev", "test"):
                corpus = random_corpus(rng, 9, annotations=2)
                self.write(f"gold/{language}/{split}.cupt", corpus_text(corpus, 1))
                self.files[f"{language}/{split}.system.cupt"] = corpus_text(corpus, 2)
        self.mine = self.unpacked("mine", self.files)

    def unpacked(self, folder, files):
        for name, content in files.items():
            self.write(f"{folder}/{name}", content)
        return self.folder / folder

    def score(self, submission, *options):
        return run("--gold", self.gold, "--pred", submission, "--format", "json", *options)

    def score_zip(self, files, *options, method=zipfile.ZIP_DEFLATED):
        return self.score(self.write("mine.zip", zipped(files, method)), *options)

    def rank(self, *options):
        return run(
            "rank", self.folder / "systems", "--gold", self.gold, "--format", "json", *options
        )


class ScoresTest(SubmissionTest):
    def test_equal_to_scoring_file_by_file(self):
        for split, seen in (("test", ["train", "dev"]), ("dev", ["train"])):
            document, paths = self.score(self.mine, "--split", split).json, []
            for language, found in document["languages"].items():
                gold, *train = (self.gold / language / f"{name}.cupt" for name in (split, *seen))
                result = evaluate(gold, self.mine / language / f"{split}.system.cupt", train)
                for key in ("global", "categories", "phenomena"):
                    self.assertEqual(found[key], result.to_dict()[key])
                paths.append(self.write(f"{language}.txt", str(result)))
            for rules in ("documented", "published"):
                mean = run_average(*paths, "--rules", rules, "--format", "json").json
                self.assertLessEqual(document["macro"][rules].items(), mean.items())

    def test_zips_equal_the_folder(self):
        expected = self.score(self.mine)
        wrapped = {f"upload/{name.replace('FR', 'fr')}": text for name, text in self.files.items()}
        for files in [
            self.files,
            {**wrapped, f"__MACOSX/upload/{EN}": "junk", "upload/._a.zip": "junk"},
            {name.replace("/", "\\"): text for name, text in self.files.items()},
            {f"./{name}.gz": gzip.compress(text.encode()) for name, text in self.files.items()},
        ]:
            self.assertEqual(self.score_zip(files), expected)
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
            self.assertEqual(self.score_zip(self.files, method=method), expected)

    def test_gold_may_be_a_zip_but_is_not_searched_for(self):
        files = {
            path.relative_to(self.folder).as_posix(): path.read_bytes()
            for path in self.gold.glob("*/*")
        }
        arguments = "--pred", self.mine, "--format", "json"
        self.assertEqual(
            run("--gold", self.write("g.zip", zipped(files)), *arguments), self.score(self.mine)
        )
        with self.refused("empty-folder"):
            run("--gold", self.folder, *arguments)

    @own_process()
    def test_workers_change_nothing(self):
        expected = self.score(self.mine, "--jobs", "1")
        self.assertEqual(self.score_zip(self.files, "--jobs", "2"), expected)

    def test_dev_is_never_its_own_train_data(self):
        self.write("gold/EN/train.cupt", cupt("a=1:VID"))
        for name in ("gold/EN/dev", "gold/EN/test", "mine/EN/dev.system", "mine/EN/test.system"):
            self.write(f"{name}.cupt", cupt("a=1:VID b=2:VID"))
        for split, unseen in (("dev", 1), ("test", 0)):
            found = self.score(self.mine, "--split", split, "--only", "en").json["languages"]
            self.assertEqual(list(found), ["EN"])
            self.assertEqual(found["EN"]["phenomena"]["Unseen-in-train"]["mwe"]["gold"], unseen)

    def test_one_run_is_a_ranking_with_one_system(self):
        self.write(
            "systems/a.zip", zipped({f"w/{name}": text for name, text in self.files.items()})
        )
        for rules in ("documented", "published"):
            [row] = self.rank("--rules", rules).json["macro"]["all"]["token"]
            expected = self.score(self.mine).json["macro"][rules]["global"]["token"]["f1"]
            self.assertEqual((row["f1"], row["runs"], row["stddev"]), (expected, 1, None))

    def test_table_with_a_missing_language(self):
        self.write("gold/EN/test.cupt", cupt("a=1:VID x=2:VID y=2 z=3:VID w=4:VID"))
        self.write("gold/EN/train.cupt", cupt("a=1:VID"))
        self.write("gold/FR/test.cupt", cupt("z=1:VID"))
        half = self.unpacked("half", {EN: cupt("a x=1:VID y=1 z w")})
        self.assertEqual(
            self.score(half, "--format", "csv").out.splitlines(),
            [
                "Language,P,R,F,Token F,Unseen F,Counted as 0",
                "EN,1.0000,0.2500,0.4000,0.5714,0.5000,",
                "FR,0.0000,0.0000,0.0000,0.0000,0.0000,missing",
                '"Macro, documented",0.5000,0.1250,0.2000,0.2857,0.2500,',
                '"Macro, published",0.5000,0.1250,0.2000,0.2857,0.2499,',  # R is 0.1666.
            ],
        )
        chosen = self.score(half, "--format", "csv", "--measures", "token", "seen").out
        self.assertIn(
            "Language,Token-based F,Seen-in-train F,Counted as 0\nEN,0.5714,0.0000,", chosen
        )
        chosen = self.score(half, "--measures", "token").json
        self.assertEqual(list(chosen["languages"]["EN"]["global"]), ["token"])
        self.assertEqual(self.score(half).json["languages"]["FR"]["status"], "missing")

    def test_a_cell_that_no_mean_counts_is_blank(self):
        # English misses a single-token MWE, which is seen. French has neither kind in gold.
        self.write("gold/EN/test.cupt", cupt("a=1:VID"))
        self.write("gold/EN/train.cupt", cupt("a=1:VID"))
        self.write("gold/FR/test.cupt", cupt("x=1:VID y=1 z"))
        self.unpacked("mine", {EN: cupt("a"), "FR/test.system.cupt": cupt("x y z=1:IRV")})

        def cells(measure, *options):
            table = self.score(self.mine, "--format", "csv", "--measures", measure, *options).out
            return [row.split(",")[1] for row in table.splitlines()[1:3]]

        self.assertEqual(cells("single-token"), ["0.0000", ""])
        self.assertEqual(cells("seen"), ["0.0000", "0.0000"])  # The published mean counts French.
        self.assertEqual(cells("seen", "--rules", "documented"), ["0.0000", ""])
        self.assertEqual(cells("IRV"), ["", "0.0000"])
        self.assertEqual(cells("IRV", "--rules", "documented"), ["", ""])
        french = self.score(self.mine).json["languages"]["FR"]
        self.assertEqual(french["phenomena"]["Single-token"]["mwe"]["f1"], 0)

        text = "--format", "text", "--measures", "single-token", "diversity"
        self.assertNotIn("no such MWE", self.score(self.mine, *text).out)
        self.assertIn(
            "\nThere is no Single-token F, since gold has no such MWE.\n",
            self.score(self.mine, *text, "--only", "FR").out,
        )

    def test_a_missing_language_is_named_only_if_one_of_its_cells_counts(self):
        # English and French are missing. French gold has no single-token MWE.
        for language, words in (("DE", "a=1:VID"), ("EN", "a=1:VID"), ("FR", "x=1:VID y=1")):
            self.write(f"gold/{language}/test.cupt", cupt(words))
        german = self.unpacked("german", {"DE/test.system.cupt": cupt("a")})

        def marks(*measures):
            table = self.score(german, "--format", "csv", "--measures", *measures).out
            return [row["Counted as 0"] for row in csv.DictReader(table.splitlines())][:3]

        self.assertEqual(marks("single-token"), ["", "missing", ""])
        self.assertEqual(marks("multi-token", "mwe"), ["", "missing", "missing"])
        self.assertEqual(marks("single-token", "diversity"), ["", "missing", "missing"])

    def test_the_table_for_a_paper(self):
        # EN finds a, a and b of four MWEs, with no gap. FR finds one with a gap, and adds three.
        self.write("gold/EN/test.cupt", cupt("a=1:VID a=2:VID b=3:VID c=4:VID"))
        self.write("gold/FR/test.cupt", cupt("a=1:VID b c=1 d e"))
        preds = "a=1:VID a=2:VID b=3:VID c", "a=1:VID b=2:VID c=1 d=3:VID e=4:VID"
        self.unpacked("mine", {EN: cupt(preds[0]), "FR/test.system.cupt": cupt(preds[1])})

        def rows(*options, format_name="csv"):
            return self.score(self.mine, "--format", format_name, *options).out.splitlines()

        # Mean P is 5/8 and mean R is 7/8.
        published = rows("--rules", "published", "--as-percent", "--measures", "mwe")
        self.assertEqual(published[1:], ["EN,85.71,", "FR,40.00,", '"Macro, published",72.92,'])
        entropy = math.log(3) - 2 / 3 * math.log(2)
        self.assertEqual(
            rows("--measures", "diversity", "mwe", "--as-percent", "--rules", "published"),
            [
                "Language,Richness,Entropy,Evenness,MWE-based F,Counted as 0",
                f"EN,2,{entropy:.4f},{entropy / math.log(2):.4f},85.71,",
                "FR,1,0.0000,,40.00,",
                '"Macro, published",,,,72.92,',
            ],
        )
        self.write("mine/FR/test.system.cupt", cupt(preds[1].replace("VID", "MVC")))
        self.assertEqual(rows("--measures", "MVC")[1:3], ["EN,,", "FR,0.0000,"])
        self.assertEqual(
            self.score(self.mine, "--measures", "MVC").json["languages"]["EN"]["categories"], {}
        )
        self.assertRegex(
            rows("--split", "dev", "--rules", "published", format_name="text")[0], "on dev"
        )
        self.assertRegex(rows(format_name="text")[-1], r"^parseme-eval:[\d.]+\|languages:2")
        self.assertIn("|rules:published|", rows("--rules", "published", format_name="text")[-1])
        self.assertNotIn("no train data", "".join(rows(format_name="text")))
        self.assertRegex(rows("--measures", "diversity")[0], "^Language,P,.*Unseen F,Richness")
        document = self.score(self.mine, "--as-percent", "--measures", "diversity").json
        self.assertEqual(document, self.score(self.mine).json)
        self.assertAlmostEqual(document["languages"]["EN"]["diversity"]["entropy"], entropy)
        for name, marks in (("text", 1), ("markdown", 1), ("latex", 1), ("csv", 0)):
            text = "\n".join(rows("--measures", "discontinuous", "mwe", format_name=name))
            self.assertEqual((text.count("1.0000 (1 of 2)"), text.count(" of 2")), (marks, marks))

    def test_a_language_without_train_data_is_all_unseen(self):
        for split in ("train", "dev"):
            (self.gold / "FR" / f"{split}.cupt").unlink()
        self.write(
            "mine/FR/test.system.cupt", self.files["FR/test.system.cupt"].replace("b\t_", "x\t_")
        )
        outcome = self.score(self.mine)
        self.assertRegex(outcome.err, r"(?m)^.*WARNING.*\(FR\).*unseen.*--only.*missing-train")
        named = self.score(self.mine, "--train", "train.cupt")
        self.assertEqual(named.kinds.count("missing-train"), 1)
        self.assertNotIn("FR/test", outcome.err.replace("\\", "/"))
        for found in (outcome.json, self.score(self.mine, "--only", "FR").json):
            french = found["languages"]["FR"]
            self.assertEqual(french["phenomena"]["Unseen-in-train"]["mwe"], french["global"]["mwe"])
        for mean in outcome.json["macro"].values():
            self.assertEqual(mean["phenomena"]["Unseen-in-train"]["mwe"]["languages"], 2)
        for command in self.commands():
            for name in ("text", "markdown", "latex"):
                for measure, times in (("unseen", 1), ("token", 0)):
                    out = run(*command, "--format", name, "--measures", measure).out
                    self.assertEqual(
                        len(re.findall(r"(?m)^(?!%).*no train data for French", out)), times
                    )
        self.assertEqual(self.score(self.mine, "--only", "EN").kinds.count("missing-train"), 0)

    def test_a_task_without_train_data_has_no_seen_scores(self):
        for path in [*self.gold.glob("*/train.cupt"), *self.gold.glob("*/dev.cupt")]:
            path.unlink()
        outcome = self.score(self.mine)
        self.assertEqual((outcome.err, "Unseen" in outcome.out), ("", False))

    def test_the_signature_names_the_data_and_not_the_prediction(self):
        def signature():
            return self.score(self.mine).json["signature"]

        signatures = [signature()]
        self.write(f"mine/{EN}", (self.gold / "EN" / "test.cupt").read_bytes())
        self.assertEqual(signature(), signatures[0])
        for name in ("test", "train"):
            self.write(f"gold/FR/{name}.cupt", self.files["FR/test.system.cupt"])
            signatures.append(signature())
        self.assertEqual(len(set(signatures)), 3)

    def test_usage_errors(self):
        runs = self.unpacked("runs", {f"{seed}/{EN}": self.files[EN] for seed in "12"})
        for arguments, pattern in [
            ([self.mine, "--debug"], "--debug"),
            ([self.mine, "--only", "EN", "XX"], '"XX".*EN FR'),
            ([self.mine / EN], "not a folder or a zip"),
            ([runs], "2 runs.*rank.*runs if they are different systems.*above it if they are runs"),
            ([self.mine, "--output", self.gold / "FR" / "dev.cupt"], "it is the input"),
        ]:
            with self.refused(pattern, status=2):
                self.score(*arguments)

    def test_an_error_stops_the_run(self):
        for text, kind in [
            (cupt("a=B"), "bad-code"),
            ("", "empty-file"),
            (cupt(*["t u v w x y z"] * 9), "other-text"),
        ]:
            with self.refused(f"mine.zip/{EN}.*ERROR.*{kind}"):
                self.score_zip({EN: text})
        with self.refused("<LANG>/x.cupt"):
            self.score(self.mine, "--split", "x")
        with self.refused("<LANG>/test.system.cupt"):
            self.score_zip({"EN/x.cupt": ""})

    def test_a_terminal_shows_progress(self):
        with mock.patch.object(sys, "stderr", io.StringIO()) as terminal:
            terminal.isatty = lambda: True
            self.assertEqual(parallel.map_in_order(str.upper, "ab", "languages", 1), ["A", "B"])
        self.assertRegex(terminal.getvalue(), r"0 of 2 .*1 of 2 languages done.*\r +\r\Z")

    def test_train_and_dev_in_one_file_are_the_train_data_of_the_test_split(self):
        expected = self.score(self.mine).json
        train, dev = (self.gold / "FR" / f"{name}.cupt" for name in ("train", "dev"))
        self.write("gold/FR/train-dev.cupt", train.read_bytes() + dev.read_bytes())
        self.write("gold/EN/train-dev.cupt", "not read, since there is a train.cupt")
        train.unlink()
        self.assertEqual(self.score(self.mine).json, expected)
        self.assertNotIn("There is no", self.score(self.mine, "--format", "text").out)
        french = self.score(self.mine, "--split", "dev").json["languages"]["FR"]
        self.assertEqual(french["phenomena"]["Seen-in-train"]["mwe"]["gold"], 0)

    def commands(self):
        self.unpacked("systems/a", self.files)
        folders = "--gold", self.gold, "--pred", self.mine
        return folders, ("compare", *folders), ("rank", self.folder / "systems", *folders[:2])

    def test_train_names_the_files_that_count_as_seen(self):
        for language in ("EN", "FR"):
            self.write(f"gold/{language}/train.cupt", cupt("a=1:VID"))
            self.write(f"gold/{language}/dev.cupt", cupt("b=1:VID"))
            self.write(f"gold/{language}/test.cupt", cupt("a=1:VID b=2:VID c=3:VID d=4:VID"))
            self.files[f"{language}/test.system.cupt"] = cupt("a b c=1:VID d")
        self.write("gold/EN/more.cupt", cupt("d=1:VID"))
        self.unpacked("mine", self.files)
        for command in self.commands():
            unseen = *command, "--measures", "unseen"
            for names, f1, has_advice in [
                ([], "0.6667", True),
                (["train.cupt", "dev.cupt"], "0.6667", True),
                (["train.cupt"], "0.5000", False),
                (["train.cupt", "more.cupt"], "0.583", False),  # 2/3 for EN, and 1/2 for FR.
            ]:
                out = run(*unseen, *(["--train", *names] if names else [])).out
                self.assertIn(f1, out)
                self.assertEqual("give --train train.cupt" in out, has_advice)
            with self.refused("gold: ERROR: no file <LANG>/trian.cupt.*empty-folder"):
                run(*unseen, "--train", "train.cupt", "trian.cupt")
            with self.refused("--train takes the name .* not a path", status=2):
                run(*unseen, "--train", self.folder / "gold/EN/train.cupt")
        with self.refused("--train needs --gold", status=2):
            run("rank", self.folder / "systems", "--train", "train.cupt")

    def test_a_language_that_lacks_a_named_train_file_is_named(self):
        for language in ("EN", "FR"):
            self.write(f"gold/{language}/extra.cupt", cupt("a=1:VID"))
        (self.gold / "FR" / "dev.cupt").unlink()
        names = "--train", "train.cupt", "dev.cupt", "extra.cupt"
        outcome = self.score(self.mine, *names, "--format", "text")
        self.assertNotIn("here is no", outcome.out + outcome.err)
        (self.gold / "FR" / "train.cupt").unlink()
        note = "no train.cupt for French (FR), so only extra.cupt counts as seen"
        for command in self.commands():
            outcome = run(*command, *names, "--measures", "unseen")
            self.assertEqual(outcome.kinds.count("missing-train"), 1)
            self.assertEqual((outcome.err.count(note), outcome.out.count(note)), (1, 1))

    def test_train_and_dev_in_one_file_replace_no_other_file_that_is_named(self):
        self.write("gold/EN/test.cupt", cupt("a=1:VID b=2:VID c=3:VID"))
        self.write(f"mine/{EN}", cupt("a b c"))
        self.write("gold/EN/train-dev.cupt", cupt("a=1:VID"))
        self.write("gold/EN/extra.cupt", cupt("b=1:VID"))
        outcome = self.score(self.mine, "--only", "EN", "--train", "train-dev.cupt", "extra.cupt")
        seen = outcome.json["languages"]["EN"]["phenomena"]["Seen-in-train"]
        self.assertEqual(seen["mwe"]["gold"], 2)

    def test_a_named_train_file_is_not_written_over(self):
        train = self.write("gold/EN/extra.txt", cupt("a=1:VID"))
        with self.refused("it is the input", status=2):
            self.score(self.mine, "--train", "extra.txt", "--output", train)

    def test_only_the_terminal_has_the_advice_on_edition_1_1(self):
        for command in self.commands():
            for name in ("text", "markdown", "latex"):
                out = run(*command, "--measures", "unseen", "--format", name).out
                self.assertIn("is in train.cupt or dev.cupt", out)
                self.assertEqual("edition 1.1" in out, name == "text")
            self.assertNotIn("edition 1.1", run(*command, "--measures", "mwe").out)
        self.assertNotIn("edition 1.1", run(*command, "--format", "html").out)

    def test_the_averager_says_that_the_json_already_has_averages(self):
        with self.refused("whole submission, and already holds its averages.*bad-report"):
            run_average(self.write("mine.json", self.score(self.mine).out))

    def test_every_format_but_csv_names_the_split(self):
        for command in self.commands():
            for split in ("dev", "test"):
                arguments = *command, "--split", split, "--measures", "mwe", "--format"
                self.assertEqual(run(*arguments, "json").json["split"], split)
                for name in ("text", "markdown", "latex"):
                    self.assertRegex(run(*arguments, name).out, rf"(?m)^(?!%).* on {split}\b")
        self.assertIn("gold MWEs of the test split", run(*arguments, "html").out)

    def test_a_table_with_seen_scores_names_a_language_that_has_only_dev(self):
        (self.gold / "FR" / "train.cupt").unlink()
        note = "no train.cupt for French (FR), so only dev.cupt counts as seen"
        for command in self.commands():
            self.assertIn(note, run(*command, "--measures", "unseen").out)
            self.assertNotIn(note, run(*command, "--measures", "mwe").out)
        tables = run(*command, "--measures", "unseen", "--show", "all").out.split("## ")
        self.assertEqual([note in each for each in tables if each[2:3] == ","], [False, True])

    def test_a_missing_language_has_the_corrected_gold_counts(self):
        self.write("gold/FR/test.cupt", cupt("a=1:VID 1.1@e b=1"))
        half = self.unpacked("half", {EN: self.files[EN]})
        french = self.score(half, "--corrected").json["languages"]["FR"]
        self.assertEqual(french["phenomena"]["Continuous"]["mwe"]["gold"], 1)


class ZipTest(SubmissionTest):
    @unittest.skipUnless(hasattr(zipfile, "ZIP_ZSTANDARD"), "needs Python 3.14")
    def test_a_member_packed_with_zstd(self):
        data = zipped(self.files, zipfile.ZIP_ZSTANDARD)
        self.assertEqual(self.score(self.write("mine.zip", data)), self.score(self.mine))
        with self.refused("bad-zip"):
            self.score(self.write("mine.zip", data.replace(b"\x28\xb5\x2f\xfd", b"\x28abc")))

    def test_bad_zips_get_one_message(self):
        data = zipped(self.files, zipfile.ZIP_STORED)
        encrypted = bytearray(data)
        encrypted[data.index(b"PK\x01\x02") + 8] |= 1
        for content, words in [
            (data[:-30], "cut short"),
            (b"text", "not a zip"),
            (bytes(encrypted), "encrypted"),
            (data.replace(b"VID", b"VIE"), "CRC"),
        ]:
            path = self.write("systems/a.zip", content)
            with self.refused(rf"\A.*a.zip.*ERROR.*{words}.*bad-zip.\n\Z"):
                self.score(path)
            [row] = self.rank().json["macro"]["all"]["mwe"]
            self.assertEqual((row["f1"], row["failed"]), (0, {"EN": "broken", "FR": "broken"}))

    def test_an_endless_line(self):
        for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2):
            with (
                mock.patch.object(blocks, "LONGEST_SENTENCE", 1 << 16),
                self.refused("sentence-too-long"),
            ):
                self.score_zip({EN: "x" * (1 << 20)}, method=method)

    def test_a_bzip2_member_is_expanded_a_little_at_a_time(self):
        # Each block of bzip2 holds 5 MB here, in a few dozen bytes. Together they are 50 MB.
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_BZIP2, compresslevel=1) as archive:
            archive.writestr(EN, b"x" * 50_000_000)
        [(_, member)] = (
            open_folder(str(self.write("a.zip", data.getvalue()))).read().folders["EN"].read().files
        )
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        with closing(member.chunks(1 << 15)) as chunks:
            self.assertEqual(next(chunks)[:4], b"xxxx")
        self.assertLess(tracemalloc.get_traced_memory()[1], 25_000_000)

    def test_names_stay_text_and_nothing_is_unpacked(self):
        path = self.write("a/b.zip", zipped({f"../{EN}": "", f"/\x1b[2J/{EN}": cupt("a=B")}))
        before = sorted(self.folder.rglob("*"))
        with self.refused(r"b.zip/\\x1b\[2J/EN"):
            self.score(path)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_too_little_memory_or_a_missing_module_stops_a_ranking(self):
        packed = {f"{EN}.xz": lzma.compress(self.files[EN].encode())}
        for archive in (zipped(packed), zipped(self.files, zipfile.ZIP_LZMA)):
            self.write("systems/a.zip", archive)
            with (
                mock.patch.object(lzma, "LZMADecompressor", side_effect=MemoryError),
                self.refused("out-of-memory"),
            ):
                self.rank()
            with (
                mock.patch.dict(sys.modules, lzma=None),
                mock.patch.object(zipfile, "lzma", None),
                self.refused("a.zip/EN.*ERROR.*lzma.*missing-module"),
            ):
                self.rank()


class LayoutTest(SubmissionTest):
    def test_names_of_systems_and_tracks(self):
        for name in ("bert-v1.5", "bert-v1.5.open", "__MACOSX"):
            self.unpacked(f"systems/{name}", self.files)
        self.write("systems/.git/HEAD", "")
        outcome = self.rank()
        systems = {track: each["mwe"][0]["system"] for track, each in outcome.json["macro"].items()}
        self.assertEqual((systems, outcome.err), ({"all": "bert-v1.5", "open": "bert-v1.5"}, ""))
        self.assertEqual(len(outcome.json["macro"]["all"]["mwe"]), 1)

    def test_a_language_in_another_case_is_the_same(self):
        saved = str(evaluate(self.gold / "FR" / "test.cupt", self.mine / "FR" / "test.system.cupt"))
        self.unpacked("systems", {"a/fr/results.txt": saved, "b/FR/results.txt": saved})
        board = run("rank", self.folder / "systems", "--format", "json").json
        self.assertEqual(list(board["languages"]), ["FR"])
        self.assertEqual([row["submitted"] for row in board["macro"]["all"]["mwe"]], [1, 1])

    def test_what_is_not_read_is_warned_of(self):
        self.unpacked("systems/a", {**self.files, f"{EN}.gz": ""})
        self.unpacked("systems", {"a.zip": "", "b/EN/x.cupt": "", "c.tar.gz": "", "d/FR/x": ""})
        self.write(f"systems/d/{EN}", self.files[EN])
        (self.gold / "FR" / "train.cupt").unlink()
        outcome = self.rank()
        for pattern in [
            r"a.zip: WARNING.*systems.a stands for",
            r"c.tar.gz: WARNING.*not-a-zip",
            r"b: WARNING: no file <LANG>/test.system.cupt",
            r"cupt.gz: WARNING.*test.system.cupt stands for",
            r"d.FR: WARNING: no file test.system.cupt",
            r"FR: WARNING.*no train.cupt.*only dev",
        ]:
            self.assertRegex(outcome.err, pattern)
        self.assertEqual(len(outcome.kinds), 6)
        self.assertEqual(outcome.json["macro"]["all"]["mwe"][0]["failed"], {})

    def test_validate(self):
        blind = self.unpacked(
            "blind", {f"{name}/dev.blind.cupt": cupt("a=_") for name in ("EN", "FR")}
        )
        good = self.write("good.zip", zipped({"en/dev.system.cupt": cupt("a=1:VID")}))
        outcome = run("validate", good, "--gold", blind, "--split", "dev")
        self.assertEqual(
            outcome.out, f"{good}/en/dev.system.cupt: 1 sentence, 1 word, 1 MWE (VID 1)\n"
        )
        self.assertRegex(outcome.err, r"\A.*WARNING.*\(FR\).*missing-language.\n\Z")
        self.assertEqual(run("validate", self.mine, "--gold", self.gold).out.count("sentences"), 2)
        self.assertEqual(run("validate", self.mine, "--only", "FR").out.count("sentences"), 1)
        self.assertEqual(run("validate", blind, "--blind", "--split", "dev").status, 0)
        for submission, gold, errors in ((self.mine, blind, 2), (good, self.gold, 1)):
            outcome = run_to_error("validate", submission, "--gold", gold, "--split", "dev")
            self.assertEqual((outcome.status, outcome.kinds.count("sentence-count")), (1, errors))

    def test_the_exact_spelling_of_a_language_beats_another_case(self):
        right, wrong = cupt("a=1:VID"), cupt("a")
        gold = self.write("g.zip", zipped({"en/test.cupt": right}))
        both = self.write("p.zip", zipped({EN: wrong, "en/test.system.cupt": right}))
        outcome = run("--gold", gold, "--pred", both, "--format", "json")
        self.assertEqual(outcome.json["languages"]["en"]["global"]["mwe"]["f1"], 1)
        self.assertEqual(outcome.kinds, ["two-candidates"])
