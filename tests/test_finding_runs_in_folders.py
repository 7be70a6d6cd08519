"""Every prediction in a task's folders is scored once, or named in a message."""

import os
import random
import shutil
import sys
import unittest
from collections import Counter
from unittest import mock

from parseme_eval.campaign.predictions import LanguageScorer
from parseme_eval.files import name_of
from parseme_eval.ranking.leaderboard import Leaderboard

from .support import FolderTest, cupt, report, run, zipped

FILE = "test.system.cupt"
GOLD = cupt("a=1:VID b=2:VID c=3:VID")
HALF = cupt("a=1:VID b c")  # F is 1/2.
links = unittest.skipUnless(os.name == "posix", "needs symbolic links")


class TreeTest(FolderTest):
    def setUp(self):
        super().setUp()
        for language in ("EN", "FR"):
            self.write(f"gold/{language}/test.cupt", GOLD)
        self.systems = self.folder / "s"

    def submit(self, folder, text=GOLD):
        for language in ("EN", "FR"):
            self.write(f"s/{folder}/{language}/{FILE}", text)

    def submit_zip(self, name, wrapper="", text=GOLD):
        return self.write(
            f"s/{name}", zipped({f"{wrapper}{each}/{FILE}": text for each in ("EN", "FR")})
        )

    def rank(self, *options):
        gold = "--gold", self.folder / "gold"
        return run("rank", self.systems, *gold, "--jobs", "1", "--format", "json", *options)

    def result(self):
        """The F and the number of runs of the one system, and each warning's kind and place."""
        document = self.rank().json
        [row] = document["macro"]["all"]["mwe"]
        places = [
            (each["kind"], os.path.relpath(each["file"], self.systems).replace(os.sep, "/"))
            for each in document["warnings"]
        ]
        return row["f1"], row["runs"], places


class LayoutsTest(TreeTest):
    def test_a_zip_is_a_run_unless_its_folder_lies_beside_it(self):
        self.submit("x/seed1")
        self.submit_zip("x/seed2.ZIP", "out/exp/final/", HALF)
        self.assertEqual(self.result(), (0.75, 2, []))
        self.submit_zip("x/seed1.zip", text=HALF)
        self.assertEqual(self.result(), (0.75, 2, [("two-candidates", "x/seed1.zip")]))

    def test_a_zip_for_each_language(self):
        self.write("s/x/EN.zip", zipped({f"EN/{FILE}": GOLD}))
        self.write("s/x/FR.zip", zipped({FILE: HALF}))
        self.assertEqual(self.result(), (0.75, 1, []))

    def test_a_run_inside_a_run(self):
        self.submit("x", HALF)
        self.write(f"s/x/seed2/EN/{FILE}", GOLD)
        self.assertEqual(self.result(), (0.5, 1, [("unused-file", f"x/seed2/EN/{FILE}")]))
        self.assertRegex(self.rank().err, "inside .*x, which has languages")
        with self.refused("seed2.*ERROR.*remove it .unused-file"):
            self.rank("--strict")

    def test_stray_files_make_no_language(self):
        self.submit("x/w/seed1")
        self.submit("x/w/seed2", HALF)
        strays = [f"{each}{FILE}" for each in ("", "x/", "x/w/", "x/w/seed1/", "x/w/seed1/EN/old/")]
        for stray in strays:
            self.write(f"s/{stray}", GOLD)
        self.assertEqual(self.result(), (0.75, 2, [("unused-file", each) for each in strays]))
        self.assertEqual(self.rank().err.count("not directly in the folder of a language"), 5)

    def test_stray_reports_make_no_language(self):
        for name in ("seed1/EN", "seed1/zz", "seed2/en", "seed2/zz", "seed1"):
            self.write(f"s/x/{name}/results.txt", report((1, 2, 3 + len(name.partition("z")[2]))))
        outcome = run("rank", self.systems, "--format", "json")
        self.assertEqual(
            (list(outcome.json["languages"]), outcome.kinds), (["EN", "zz"], ["unused-file"])
        )

    def test_hidden_folders_are_named_and_not_scored(self):
        self.submit("x/seed1")
        hidden = [f".old/EN/{FILE}", f"x/.seed2/EN/{FILE}", f"x/seed1/.FR/{FILE}"]
        for name in [*hidden, "x/.git/HEAD", "x/._seed1.zip"]:
            self.write(f"s/{name}", HALF)
        self.assertEqual(self.result(), (1, 1, [("unused-file", each) for each in hidden]))
        self.assertEqual(self.rank().err.count("in a hidden folder"), 3)
        self.write("s/.broken.zip", "")
        self.assertEqual(self.result()[2][0], ("bad-zip", ".broken.zip"))

    def test_what_cannot_be_looked_into_is_named(self):
        self.submit("x/seed1")
        for name in ("seed2.zip", "seed3.tar.gz"):
            self.write(f"s/x/{name}", "")
        self.write("s/x/seed4.zip", zipped({"inner.zip": ""}))
        expected = [
            ("bad-zip", "x/seed2.zip"),
            ("not-a-zip", "x/seed3.tar.gz"),
            ("not-a-zip", "x/seed4.zip/inner.zip"),
            ("nothing-found", "x/seed4.zip"),
        ]
        self.assertEqual(self.result(), (1, 1, expected))
        shutil.rmtree(self.systems / "x" / "seed1")
        self.assertEqual(self.rank().json["macro"]["all"]["mwe"][0]["failed"]["EN"], "broken")

    def test_the_languages_are_golds_whatever_their_names(self):
        self.write("gold/Irish/test.cupt", GOLD)
        self.write("gold/.old/test.cupt", GOLD)
        for name in ("seed1/Irish", "seed1", "seed2/irish"):
            self.write(f"s/x/{name}/{FILE}", GOLD)
        self.assertEqual(self.result(), (1 / 3, 2, [("unused-file", f"x/seed1/{FILE}")]))

    def test_languages_with_long_names_need_no_gold(self):
        self.write("s/x/Irish/results.txt", report((1, 2, 3)))
        self.write(f"s/x/Welsh/{FILE}", GOLD)
        board = run("rank", self.systems, "--format", "json").json
        self.assertEqual(
            (list(board["languages"]), list(board["macro"])), (["Irish", "Welsh"], ["all"])
        )

    def test_only_broken_systems_are_still_ranked(self):
        self.write("s/x.zip", "")
        self.assertEqual(self.result(), (0, 1, [("bad-zip", "x.zip")]))
        with self.refused("give --gold"):
            run("rank", self.systems)

    def test_a_zip_of_gold_has_one_folder_of_languages(self):
        self.submit("x")

        def rank(*names):
            gold = self.write("g.zip", zipped({f"{name}/test.cupt": GOLD for name in names}))
            return run("rank", self.systems, "--gold", gold)

        self.assertIn("1.0000", rank("EN", "old/EN").out)
        with self.refused("empty-folder"):
            rank("a/EN", "b/EN")

    def test_files_that_are_not_read_may_be_written_again(self):
        self.submit("x")
        for name in ("gold/EN/test.cupt.txt", "s/x/EN/test.system.cupt.txt", "s/results.txt"):
            self.assertEqual(self.rank("--output", self.write(name, "old")).status, 0)

    def test_validate_checks_every_run_and_needs_no_train_data(self):
        self.write("gold/EN/train.cupt", GOLD)
        self.submit("x/seed1")
        self.submit("x/seed2")
        outcome = run("validate", self.systems / "x", "--gold", self.folder / "gold")
        self.assertEqual((outcome.out.count("1 sentence"), outcome.err), (4, ""))

    def test_the_hash_of_a_language_without_train_data_is_that_of_version_1_1_0(self):
        self.write("gold/EN/train.cupt", GOLD)
        self.submit("x")
        self.assertRegex(self.rank().json["signature"], r"\|data:c5428557\|seed:0$")

    def test_the_limit_of_depth(self):
        self.submit_zip("x.zip", "w/" * 19)
        self.assertEqual(self.result(), (1, 1, []))
        path = self.submit_zip("x.zip", "w/" * 20)
        with self.refused("20 levels.*too-deep"):
            run("--gold", self.folder / "gold", "--pred", path)

    @links
    def test_links_count_once_and_may_loop(self):
        self.submit("x/seed1")
        self.submit("x/seed2", HALF)
        (self.systems / "x" / "copy").mkdir()
        for link, target in {
            "best": "seed1",
            "copy/EN": "../seed2/EN",
            "self": "self",
            "seed1/here": ".",
            "seed1/EN/here": ".",
            "seed2/up": "../..",
        }.items():
            os.symlink(target, self.systems / "x" / link)
        self.assertEqual(self.result(), (0.75, 2, []))
        os.symlink("../seed2/FR", self.systems / "x" / "copy" / "FR")
        self.assertEqual(self.result(), (0.75, 2, []))

    @links
    def test_a_run_or_a_language_may_lie_elsewhere(self):
        self.submit("../elsewhere", HALF)
        self.write(f"s/x/seed1/EN/{FILE}", GOLD)
        os.symlink(self.folder / "elsewhere", self.systems / "x" / "seed2")
        os.symlink("../seed2/FR", self.systems / "x" / "seed1" / "FR")
        self.assertEqual(self.result(), ((0.75 + 0.5) / 2, 2, []))


def random_tree(rng, depth):
    """A folder as a dict. Its values are folders, which may be named as zips, or a file's text."""
    tree = {}
    if rng.random() < 0.25:
        tree[rng.choice([FILE, FILE, f"{FILE}.gz", "log.txt"])] = GOLD
    for language in ("EN", "FR", "en", "XX") if rng.random() < 0.5 else ():
        if rng.random() < (0.7 if language in ("EN", "FR") else 0.15):
            tree[language] = {FILE: GOLD, **(random_tree(rng, 0) if rng.random() < 0.2 else {})}
    for _ in range(rng.randint(0, 2) if depth else 0):
        name = rng.choice(["seed1", "seed2", "out", "EN", ".old"]) + rng.choice(["", "", ".zip"])
        tree[name] = random_tree(rng, depth - 1)
    return tree


def stored(tree):
    """The files of a tree by their paths, with each zip packed."""
    for name, item in tree.items():
        if isinstance(item, str):
            yield name, item
        elif name.endswith(".zip"):
            yield name, zipped(dict(stored(item)))
        else:
            yield from ((f"{name}/{path}", content) for path, content in stored(item))


def predictions(tree, path):
    for name, item in tree.items():
        if isinstance(item, dict):
            yield from predictions(item, f"{path}/{name}")
        elif name.startswith(FILE):
            yield f"{path}/{name}"


@unittest.skipUnless(sys.platform == "linux", "needs names that differ only in case")
class RandomTreesTest(TreeTest):
    def test_each_prediction_is_scored_once_or_named_and_never_written_over(self):
        rng, totals = random.Random(21), Counter()
        for _ in range(60):
            shutil.rmtree(self.systems, ignore_errors=True)
            tree = {"sure": {"EN": {FILE: GOLD}}, "x": random_tree(rng, 3), **random_tree(rng, 2)}
            tree.pop("en", None)
            for path, content in stored(tree):
                self.write(f"s/{path}", content)
            with (
                mock.patch.object(
                    LanguageScorer, "sentences", autospec=True, side_effect=LanguageScorer.sentences
                ) as scoring,
                mock.patch.object(Leaderboard, "test"),
            ):
                named = {
                    each["file"]
                    for each in self.rank().json["warnings"]
                    if each["kind"] != "nothing-found"
                }
            scored = Counter(name_of(call.args[1]) for call in scoring.call_args_list)
            for path in predictions(tree, str(self.systems)):
                is_named = any(path == each or path.startswith(f"{each}/") for each in named)
                self.assertEqual(scored[path] + is_named, 1, (path, tree))
                totals[is_named] += 1
            outputs = {
                path.partition(".zip")[0] + ".zip" * (".zip" in path)
                for path in predictions(tree, "s")
            }
            for path in rng.sample(sorted(outputs), min(4, len(outputs))):
                with self.refused("it is the input", status=2):
                    self.rank("--only", "FR", "--output", self.folder / path)
        self.assertGreater(min(totals[True], totals[False]), 100)


class AdviceTest(TreeTest):
    def test_only_leaves_other_languages_out_in_silence(self):
        self.submit("x")
        self.write(f"s/x/XX/{FILE}", GOLD)
        self.assertEqual((self.rank().kinds, self.rank("--only", "EN").kinds), (["no-gold"], []))

    def test_runs_inside_the_folder_of_a_language(self):
        self.write(f"s/x/EN/seed1/{FILE}", GOLD)
        self.assertRegex(self.rank().err, "no seed1/test.cupt; .* named for its language .no-gold")

    def test_a_blind_file_is_no_gold_to_score_against(self):
        self.submit("x")
        self.write("gold/DE/test.blind.cupt", cupt("a=_"))
        self.assertEqual(list(self.rank().json["languages"]), ["EN", "FR"])

    def test_a_task_may_have_dev_files_and_no_train_files(self):
        self.submit("x")
        for language in ("EN", "FR"):
            self.write(f"gold/{language}/dev.cupt", GOLD)
        self.assertEqual(self.rank().kinds, [])

    def test_a_zip_of_gold_may_have_other_folders_beside_its_wrapper(self):
        self.submit("x")
        gold = self.write("g.zip", zipped({"bin/x/a.py": "", "data/EN/test.cupt": GOLD}))
        self.assertEqual(run("rank", self.systems, "--gold", gold).status, 0)

    def test_a_folder_that_is_too_deep_gets_advice_on_its_level(self):
        self.submit("x")
        self.write("s/x/EN/dev.system.cupt", GOLD)  # The advice on --split must not hide it.
        gold = "--gold", self.folder / "gold"
        for arguments in (
            [*gold, "--pred", self.systems / "x/EN"],
            ["rank", self.systems / "x", *gold],
            ["rank", self.systems / "x"],
        ):
            with self.refused("check the folder's level.*empty-folder"):
                run(*arguments)

    def test_no_split_is_suggested_by_other_files(self):
        for name in ("train.cupt", "notes.txt", "train.system.cupt"):
            self.write(f"s/x/EN/{name}", GOLD)
        folder, gold = self.systems / "x", self.folder / "gold"
        with self.refused("leave out --gold"):
            self.rank()
        with self.refused("rename its predictions"):
            run("--gold", gold, "--pred", folder)
        with self.refused("the folder of gold files"):
            run("--gold", folder, "--pred", folder)
        self.submit("y")
        self.assertRegex(self.rank().err, r"counts 0 \[nothing-found")

    def test_a_name_that_ends_in_a_dot_has_no_track(self):
        self.write("s.zip", zipped({f"x./EN/{FILE}": GOLD}))
        self.systems = self.folder / "s.zip"
        self.assertEqual(list(self.rank().json["macro"]), ["all"])


class LinksZipsAndSplitsTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("gold/EN/test.cupt", GOLD)
        self.write("s/x/seed1/EN/test.system.cupt", GOLD)

    def rank(self, systems="s", *options):
        gold = "--gold", self.folder / "gold"
        return run("rank", self.folder / systems, *gold, "--format=json", "--jobs=1", *options)

    @unittest.skipUnless(os.name == "posix", "needs symbolic links")
    def test_a_broken_link_is_named_where_a_folder_would_count(self):
        self.write("gold/FR/test.cupt", GOLD)
        named = ["gold/DE", "s/moved", "s/x/seed2", "s/x/seed1/FR"]
        for link in [*named, "s/.old", "gold/.old", "s/x/seed1/model", "s/x/seed1/EN/log"]:
            os.symlink("gone", self.folder / link)
        found = [(each["kind"], each["file"]) for each in self.rank().json["warnings"]]
        self.assertEqual(found, [("cannot-read", str(self.folder / link)) for link in named])

    def test_names_in_a_zip_are_utf_8_whether_it_says_so_or_not(self):
        unmarked = zipped({"syst@@me/EN/test.system.cupt": GOLD})
        for data, name in [
            (zipped({"système/EN/test.system.cupt": GOLD}), "système"),
            (unmarked.replace(b"@@", "è".encode()), "système"),
            (unmarked.replace(b"@@", "èè".encode("cp437")), "systèème"),
        ]:
            self.write("s.zip", data)
            self.assertEqual(self.rank("s.zip").json["macro"]["all"]["mwe"][0]["system"], name)

    def test_a_folder_with_another_split_names_it(self):
        self.write("g/EN/dev.cupt.gz", GOLD)
        self.write("g/EN/train.cupt", GOLD)
        self.write("d/x/EN/dev.system.cupt", GOLD)
        gold, dev_gold, pred = (self.folder / name for name in ("gold", "g", "d/x"))
        for arguments, split in [
            (["--gold", dev_gold, "--pred", pred], "dev"),
            (["--gold", gold, "--pred", pred], "dev"),
            (["rank", self.folder / "d", "--gold", gold], "dev"),
            (["rank", self.folder / "s", "--gold", gold, "--split", "dev"], "test"),
        ]:
            with self.refused(rf"give --split {split} \[empty-folder"):
                run(*arguments)
