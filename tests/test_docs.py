"""The docs' examples run, and print what the docs show."""

import ast
import contextlib
import doctest
import io
import os
import re
import shlex
import shutil
import sys
from unittest import mock

from parseme_eval import read

from . import ROOT, fake_transformers
from .support import EXAMPLES, FolderTest, cupt, run, run_average

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = {"./evaluate.py": run, "./average_of_evaluations.py": run_average}
# Strings that have the shape of a kind: an encoding, a split, CSS classes and the trace's legend.
LOOK_LIKE_KINDS = {"utf-8", "train-dev", "no-match", "not-found", "seen-meaning"}
LOOK_LIKE_KINDS |= {"only-correct", "none-passes", "gold-only", "pred-only", "gold-pred-matched"}


def kinds_in(path):
    """Strings of hyphenated words, those in brackets after a message, and all given as a kind."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from re.findall(r"(?:^|\w \[)([a-z][a-z0-9]*(?:-[a-z0-9]+)+)\]?$", node.value)
        elif isinstance(node, ast.Call) and len(node.args) >= 4:
            is_report = re.search("(warn|error|at_word|Error|Finding)$", ast.unparse(node.func))
            if is_report:
                words = [each.value for each in node.args[1:3] if isinstance(each, ast.Constant)]
                yield from (word for word in words if str(word).isalpha() and word is not None)


def blocks(language):
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for block in re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text):
            yield page.name, block


class DocsTest(FolderTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLES, self.folder / "docs" / "examples")
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def test_shell_examples(self):
        """In a `console` block, the lines after a command are part of what it prints."""
        checked = 0
        for page, block in [*blocks("sh"), *blocks("console")]:
            for example in re.split(r"(?m)^(?:\$ |(?=\./))", block.replace("\\\n", ""))[1:]:
                command, _, shown = example.partition("\n")
                command, _, target = command.partition(" | ")[0].partition(" > ")
                program, *arguments = shlex.split(command)
                with self.subTest(command, page=page):
                    outcome = COMMANDS[program](*arguments)
                    self.assertEqual(outcome.status, 0, outcome.err)
                    if target:
                        self.write(target, outcome.out)
                    if block.startswith("$ "):
                        self.assertIn(shown, outcome.err + outcome.out)
                checked += 1
        self.assertGreater(checked, 10)

    def test_python_examples(self):
        source = "\n".join(block for _, block in blocks("pycon"))
        test = doctest.DocTestParser().get_doctest(source, {}, "docs", None, 0)
        failed, attempted = doctest.DocTestRunner().run(test)
        self.assertEqual(failed, 0)
        self.assertGreater(attempted, 5)

    def run_recipe(self, number):
        names, (_, source) = {}, list(blocks("python"))[number]
        with contextlib.redirect_stdout(io.StringIO()) as out:
            exec(source, names)
        return out.getvalue(), names

    def test_a_tagger_and_answers_in_words_lead_to_a_score_and_a_valid_submission(self):
        for number in (0, 1):
            # Of the three MWEs in dev, two are known, and nothing else matches: P = 1 and R = 2/3.
            self.assertEqual(self.run_recipe(number)[0], "F = 0.80\n")
            blind = "docs/examples/task/gold/EN/test.blind.cupt"
            outcome = run("validate", "test.system.cupt", "--gold", blind, "--strict")
            self.assertIn("2 MWEs (LVC.full 1, VPC.full 1)", outcome.out)
            os.remove("test.system.cupt")

    def run_classifier(self, **settings):
        """Train on made-up data, with a stand-in for `transformers`."""
        data = "docs/examples/task/gold/EN"
        self.write(f"{data}/train.cupt", cupt("gave=1:VID up=1"))
        self.write(f"{data}/dev.cupt", cupt("We \u200c surely gave=1:VID it up=1", "go=1:MVC"))
        self.write(f"{data}/test.blind.cupt", cupt("\u200c=_ Everyone=_ gave=_ up=_"))
        with mock.patch.dict(sys.modules, transformers=fake_transformers.module(**settings)):
            return self.run_recipe(2)[1]["trainer"].metrics

    def test_the_sub_word_classifier_places_tags_by_word_ids(self):
        # Of dev's two MWEs, the model knows one, unless truncation cuts it: P = 1 and R = 1/2.
        for settings, f1 in [
            ({}, 2 / 3),
            ({"longest": 4, "cuts_left": True}, 2 / 3),
            ({"longest": 3}, 0),
        ]:
            self.assertEqual(self.run_classifier(**settings), {"f1": f1, "unseen_f1": 0})
        self.run_classifier()
        self.assertEqual(read("test.system.cupt")[0].mwes, [((2, 3), "VID")])
        blind = "docs/examples/task/gold/EN/test.blind.cupt"
        self.assertEqual(run("validate", "test.system.cupt", "--gold", blind, "--strict").err, "")

    def test_the_sub_word_classifier_refuses_other_rows_than_one_for_each_sentence(self):
        for rows, pattern in ((lambda rows: rows * 2, "4 rows for 2"), (reversed, "in order")):
            self.assertRaisesRegex(ValueError, pattern, self.run_classifier, change_rows=rows)

    def test_links_stay_in_the_repository_and_lead_somewhere(self):
        checked = 0
        for page in PAGES:
            for path, anchor in re.findall(
                r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
            ):
                target = (page.parent / path).resolve() if path else page
                self.assertTrue(target.is_relative_to(ROOT) and target.exists(), (page.name, path))
                if anchor:
                    headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                    self.assertIn(anchor, [each.replace(" ", "-") for each in headings], page.name)
                checked += 1
        self.assertGreater(checked, 30)

    def test_the_kinds_of_message_in_the_docs_are_those_in_the_code(self):
        page = (ROOT / "docs" / "input.md").read_text(encoding="utf-8")
        documented = set(re.findall(r"(?m)^\| `([a-z0-9-]+)` \|", page))
        in_code = {kind for path in ROOT.glob("lib/**/*.py") for kind in kinds_in(path)}
        self.assertEqual(documented, in_code - LOOK_LIKE_KINDS)
