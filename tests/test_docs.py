"""The docs' examples run, and print what the docs show."""

import contextlib
import doctest
import io
import os
import re
import shlex
import shutil

from . import ROOT
from .support import EXAMPLES, FolderTest, run, run_average

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = {"./evaluate.py": run, "./average_of_evaluations.py": run_average}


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

    def test_the_tagger_trains_is_scored_and_writes_a_valid_submission(self):
        [(_, source)] = blocks("python")
        with contextlib.redirect_stdout(io.StringIO()) as out:
            exec(source, {})
        # Of the three MWEs in dev, train has two, and nothing else matches: P = 1 and R = 2/3.
        self.assertEqual(out.getvalue(), "F = 0.80\n")
        blind = "docs/examples/task/gold/EN/test.blind.cupt"
        outcome = run("validate", "test.system.cupt", "--gold", blind, "--strict")
        self.assertIn("2 MWEs (LVC.full 1, VPC.full 1)", outcome.out)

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

    def test_every_kind_of_message_is_documented(self):
        source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("lib/**/*.py"))
        call = r"(?:warn|error|at_word|Error|Remark|BadLine)\((?:[^()\"]|\([^()]*\)|\"[-<]\S*\")*"
        kinds = set(re.findall(call + r'"([a-z]+(?:-[a-z0-9]+)+|underscore)",', source))
        page = (ROOT / "docs" / "input.md").read_text(encoding="utf-8")
        self.assertGreater(len(kinds), 40)
        self.assertEqual({kind for kind in kinds if f"| `{kind}` |" not in page}, set())
