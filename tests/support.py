"""Small corpora, and ways to run the product on them."""

import contextlib
import io
import json
import re
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from parseme_eval import InputError, Mwe, Sentence, cli, evaluate
from parseme_eval.counts import Counts
from parseme_eval.reports.text import format_report
from parseme_eval.scoring.phenomena import phenomena
from parseme_eval.scoring.results import CATEGORY_BLOCK, GLOBAL_LINES, Line, build_result

from . import ROOT

EXAMPLES = ROOT / "docs" / "examples"
SCORER = sys.executable, "-S", ROOT / "evaluate.py"
HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
CATEGORIES = ("VID", "IRV", "LVC.full")
SPLINTERS = [
    *(b"\t", b"\n", b"\n\n", b" ", b"\r", b"#", b"*", b"_", b"-", b".", b";", b":", b"1", b"\xff"),
    *(
        b"\xc2\xa0",
        b"\xef\xbb\xbf",
        b"\t*\n",
        b"\t" * 10 + b"\n",
        HEADER.encode(),
        HEADER.encode()[:-1],
    ),
]


def row(word_id, form, lemma, cell):
    return f"{word_id}\t{form}\t{lemma}\t_\t_\t_\t_\t_\t_\t_\t{cell}\n"


def cupt(*sentences):
    """Words are written `[ID@]form[/lemma][=cell]`. The first one lands on line 2."""
    text = HEADER
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            word_id, _, word = word.rpartition("@")
            word, _, cell = word.partition("=")
            form, _, lemma = word.partition("/")
            text += row(word_id or number, form, lemma or form, cell or "*")
        text += "\n"
    return text


def annotated(words, mwes, numbers=None):
    """A sentence for `cupt`, from its words and its (positions, category) pairs."""
    cells = [[] for _ in words]
    for number, (positions, category) in zip(numbers or range(1, len(mwes) + 1), mwes):
        for position in positions:
            cells[position].append(
                f"{number}:{category}" if position == min(positions) else str(number)
            )
    return " ".join(f"{word}={';'.join(cell)}" for word, cell in zip(words, cells))


def random_mwes(rng, length, most=3):
    return [
        (
            tuple(sorted(rng.sample(range(length), rng.randint(1, min(3, length))))),
            rng.choice(CATEGORIES),
        )
        for _ in range(rng.randint(0, most))
    ]


def random_corpus(rng, size, annotations=1):
    """For each sentence, its words and then one list of MWEs per annotation."""
    corpus = []
    for _ in range(size):
        words = rng.choices(["a", "b", "B/b", "c", "C/c"], k=rng.randint(1, 6))
        corpus.append((words, *(random_mwes(rng, len(words)) for _ in range(annotations))))
    return corpus


def random_sentence(rng):
    """With MWEs that overlap, nest, cross and repeat."""
    names = ("VID", "VID", "IRV", "LVC.full", None, None, "-a_b:c", "I2")
    length = rng.randint(1, 8)
    mwes = [
        Mwe(tuple(sorted(rng.sample(range(length), rng.randint(1, length)))), rng.choice(names))
        for _ in range(rng.randint(0, 6))
    ]
    return Sentence([f"w{at}" for at in range(length)], mwes)


def mutate(data, rng):
    """Drop, double, swap or add a byte, a line or a cell."""
    separator = rng.choice([b"", b"\n", b"\t"])
    items = data.split(separator) if separator else [bytes([byte]) for byte in data]
    at, other = rng.randrange(len(items)), rng.randrange(len(items))
    action = rng.choice(["drop", "double", "swap", "add"])
    if action == "swap":
        items[at], items[other] = items[other], items[at]
    else:
        replacements = {
            "drop": [],
            "double": [items[at]] * 2,
            "add": [rng.choice(SPLINTERS), items[at]],
        }
        items[at : at + 1] = replacements[action]
    return separator.join(items) or b"\n"


def corpus_text(corpus, annotation=1):
    return cupt(*(annotated(sentence[0], sentence[annotation]) for sentence in corpus))


def report(counts, label=None, **others):
    """A text report from (correct, pred, gold): global, and of phenomena or categories by name."""
    blocks = {row.name: row.block for row in phenomena(label)}
    scores = dict.fromkeys(GLOBAL_LINES, Counts(*counts))
    for name, each in others.items():
        scores[Line(blocks.get(name, CATEGORY_BLOCK), name, "mwe")] = Counts(*each)
    return format_report(build_result(scores, label))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def stream(content, name):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    return file


def score(gold, pred, train=None, **options):
    train = None if train is None else stream(train, "train")
    return evaluate(stream(gold, "gold"), stream(pred, "pred"), train, **options)


def refusal(*corpora, **options):
    try:
        score(*corpora, **options)
    except InputError as error:
        return error
    raise AssertionError("the input was scored")


def places(result):
    return [(warning.kind, warning.file, warning.line) for warning in result.warnings]


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def kinds(self):
        return re.findall(r"(?m)\[([a-z0-9-]+)\]$", self.err)


class Failure(AssertionError):
    """A command that did not exit with 0. It fails the test, unless the test expects it."""

    def __init__(self, outcome):
        super().__init__(f"exit status {outcome.status}: {outcome.err}")
        self.outcome = outcome


def _run(main, arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    outcome = Run(status, out.getvalue(), err.getvalue())
    if status != 0:
        raise Failure(outcome)
    return outcome


def run(*arguments):
    return _run(cli.evaluate_main, arguments)


def run_average(*arguments):
    return _run(cli.average_main, arguments)


def run_to_error(*arguments):
    """What a command prints that must exit with 1, for bad input."""
    try:
        run(*arguments)
    except Failure as failure:
        if failure.outcome.status != 1:
            raise
        return failure.outcome
    raise AssertionError("the command succeeded")


def own_process():
    """Say that the process is the scorer's own, so that it may start workers."""
    return mock.patch("parseme_eval.cli.process.is_ours", True)


def start(*arguments, **options):
    """evaluate.py as a process of its own."""
    command = [*SCORER, *arguments]
    return subprocess.Popen(
        command, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    )


class FolderTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def pair(self, gold, pred):
        return "--gold", self.write("gold.cupt", gold), "--pred", self.write("pred.cupt", pred)

    @contextlib.contextmanager
    def refused(self, pattern, status=1):
        """Expect the command in the block to fail with this message, and with no output."""
        with self.assertRaises(Failure) as caught:
            yield
        outcome = caught.exception.outcome
        self.assertEqual((outcome.status, outcome.out), (status, ""))
        self.assertRegex(outcome.err, pattern)


class TaskTest(FolderTest):
    """Systems under `s/` that find some of the MWEs under `gold/`."""

    def predict(self, **right):
        """How many of 20 MWEs a run finds in a language. A keyword is a path, with `_` for `/`."""
        for name, count in right.items():
            self.write(f"gold/{name[-2:]}/test.cupt", cupt(*["a=1:VID"] * 20))
            pred = cupt(*["a=1:VID"] * count, *["a"] * (20 - count))
            self.write(f"s/{name.replace('_', '/')}/test.system.cupt", pred)

    def predict_runs(self, **counts_by_system):
        for system, counts in counts_by_system.items():
            self.predict(**{f"{system}_run{at}_EN": each for at, each in enumerate(counts)})

    def rank(self, *options):
        return run("rank", self.folder / "s", "--gold", self.folder / "gold", "--jobs=1", *options)

    def leader(self):
        return self.rank("--format", "json").json["macro"]["all"]["mwe"][0]

    def verdict(self, *options):
        return re.search(r"(?m)^\S+ F: (.*)", self.rank(*options).out)[1]

    def compare(self, *options):
        preds = sorted((self.folder / "s").iterdir())
        return run(
            "compare", "--gold", self.folder / "gold", "--pred", *preds, "--jobs=1", *options
        )
