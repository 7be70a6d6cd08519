#!/usr/bin/env python3
"""Measure speed and memory, as ratios within one run. Needs POSIX. See docs/performance.md.

With no files it generates its own. Exits with 1 if a figure is over its bound.
"""

import argparse
import os
import random
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial
from itertools import product
from pathlib import Path

if not __package__:
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from tests import ROOT, calibration, synthetic

EVALUATE = [sys.executable, ROOT / "evaluate.py"]
AVERAGE = [sys.executable, ROOT / "average_of_evaluations.py"]
BASELINE = """
import sys
for path in sys.argv[1:]:
    with open(path, encoding="utf-8") as file:
        for line in file:
            line.split("\\t")
"""
# Prints the least time of a few calls, made with the checkout in argv[1].
TIMED_CALL = """
import sys, timeit, warnings
sys.path.insert(0, sys.argv[1])
from parseme_eval import *
warnings.simplefilter("ignore")
call, gold_file, pred_file, train_file = sys.argv[2:]
if "tags" in call:
    gold, tags = read(gold_file), [to_tags(sentence) for sentence in read(pred_file)]
print(min(timeit.repeat(call, globals=globals(), number=1, repeat=5)))
"""
CALLS_TO_COMPARE = {
    "read": ("read(gold_file)", 1.5),
    "tidy files": ("evaluate(gold_file, pred_file)", 1.03),
    "tidy files with train": ("evaluate(gold_file, pred_file, train_file)", 1.03),
    "tags in memory": ("evaluate(gold, tags)", 1.03),
}
API_START = """
import sys
sys.path.insert(0, sys.argv[1])
from parseme_eval import *
gold, pred, out = sys.argv[2:]
[sentence] = read(pred)
"""
API_CALLS = {
    "evaluate": "evaluate(read(gold), [sentence.mwes], TrainIndex([sentence])).to_dict()",
    "tags": "from_tags(to_tags(sentence)); evaluate(gold, [to_tags(sentence)], corrected=True)",
    "write": "write(gold, [sentence], out)",
    "from_words": "from_words(sentence, [[f'w{at}' for at in m[0][:12]] for m in sentence.mwes])",
}
# A child's peak includes that of the process that forked it, so a tiny one does the forking.
PEAK_MEMORY = """
import os, sys
print(os.wait4(os.spawnvp(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss, file=sys.stderr)
"""


def duration(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def seconds(*commands, check=True):
    quietly = partial(subprocess.run, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return duration(lambda: [quietly(command, check=check) for command in commands])


def time_ratio(command, references, rounds):
    """The median over rounds that run both sides, so that a change in load hits them alike."""
    seconds(command, references[0])
    return statistics.median(seconds(command) / seconds(*references) for _ in range(rounds))


def mebibytes(command):
    measuring = [sys.executable, "-S", "-c", PEAK_MEMORY, *command]
    done = subprocess.run(measuring, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(done.stderr.split()[-1]) / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def scoring(gold, pred, train=None, program=EVALUATE):
    return [*program, "--gold", gold, "--pred", pred, *(["--train", train] if train else [])]


def repeat(source, target, times):
    with open(target, "wb") as output:
        for _ in range(times):
            with open(source, "rb") as copy:
                shutil.copyfileobj(copy, output)
    return target


def main_files(folder, options):
    if options.gold:
        return options.gold, options.pred[0], options.train
    gold, [pred] = synthetic.write_test_set(folder, sentences=1600, systems=1)
    return gold, pred, synthetic.write_train(folder / "train.cupt", sentences=17_600)


def measure_speed(folder, options):
    files = main_files(folder, options)

    def against_baseline(files, program=EVALUATE):
        baseline = [sys.executable, "-c", BASELINE, *files]
        return time_ratio(scoring(*files, program=program), [baseline], options.rounds)

    yield "time / baseline", against_baseline(files), 2
    yield "peak MiB", mebibytes(scoring(*files)), 40
    yield "without train: time / baseline", against_baseline(files[:2]), None
    yield "without train: peak MiB", mebibytes(scoring(*files[:2])), 40
    if options.against:
        other = shlex.split(options.against)
        for name, some in (("time", files), ("without train: time", files[:2])):
            ratio = time_ratio(scoring(*some), [scoring(*some, program=other)], options.rounds)
            yield f"{name} / other scorer's", ratio, None
        yield "other scorer: peak MiB", mebibytes(scoring(*files, other)), None
    crlf = [folder / f"crlf-{number}.cupt" for number in range(3)]
    for source, target in zip(files, crlf):
        target.write_bytes(source.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    yield "CRLF: time / baseline", against_baseline(crlf), None
    large = [repeat(path, folder / f"large-{number}.cupt", 10) for number, path in enumerate(files)]
    yield "ten times the input: time ratio", time_ratio(scoring(*large), [scoring(*files)], 3), 10
    yield "ten times the input: peak MiB", mebibytes(scoring(*large)), 40


def measure_checkouts(folder, options):
    if not options.against:
        print("checkouts: not measured, since it needs --against")
        return
    files = main_files(folder, options)
    other = Path(shlex.split(options.against)[-1]).parent

    def timed(call, checkout):
        command = [sys.executable, "-c", TIMED_CALL, checkout / "lib", call, *files]
        return float(subprocess.run(command, capture_output=True, check=True).stdout)

    for name, (call, bound) in CALLS_TO_COMPARE.items():
        ratios = [timed(call, ROOT) / timed(call, other) for _ in range(options.rounds)]
        yield f"{name} / the other checkout's", statistics.median(ratios), bound


def measure_pairing(folder, options):
    from parseme_eval import Mwe, Sentence, evaluate

    def respelt(length):
        rng = random.Random(length)
        forms = ["".join(rng.choices("abcdefgh", k=8)) for _ in range(length)]
        mwes = [Mwe([at, at + 1], "VID") for at in range(0, 200, 2)]
        pred = Sentence([f"{form}x" for form in forms], mwes)
        return partial(evaluate, [Sentence(forms, mwes)] * 10, [pred] * 10)

    short, long = respelt(5000), respelt(50_000)
    ratios = [duration(long) / duration(short) for _ in range(5)]
    yield "every word respelt, ten times as long: time ratio", statistics.median(ratios), 12


def measure_tags(folder, options):
    from parseme_eval import evaluate, read, to_tags

    try:
        from seqeval.metrics import f1_score
    except ImportError:
        print("tags: not measured, since seqeval is not installed")
        return
    gold, pred = map(read, main_files(folder, options)[:2])
    gold_tags, tags = ([to_tags(sentence) for sentence in side] for side in (gold, pred))

    def ours():
        return evaluate(gold, tags).mwe.f1

    calls = ours, lambda: f1_score(gold_tags, tags)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # seqeval knows no I2.
        rounds = [[duration(call) for call in calls] for _ in range(options.rounds)]
    yield "evaluate on tags / seqeval", statistics.median(a / b for a, b in rounds), 1


def measure_models(folder, options):
    from parseme_eval import Sentence, from_tags, from_words

    rng = random.Random(5)
    shapes = [rng.choices("ab", k=300), ["a", "b"] * 150, ["a"] * 150 + ["b"] * 150]
    calls = [
        partial(from_words, Sentence(forms, lemmas=lemmas), expressions)
        for forms in shapes
        for lemmas in (None, rng.choices("ab", k=300))
        for expressions in ([rng.choices("ab", k=12) for _ in range(20)], [["b", "a"] * 6] * 20)
    ]
    yield "from_words, 20 x 12 words in 300: seconds", max(map(duration, calls)), 1
    joined = ["ab ba aab b abb a ba bb", "a a b a b b a ab"]
    calls = [
        partial(from_words, Sentence(forms), [expression] * 20)
        for forms in (*shapes, rng.choices(["a", "b", "a b", "b a"], k=300))
        for expression in joined
    ]
    yield "the same with joined words: seconds", max(map(duration, calls)), 1
    looping = partial(from_words, Sentence(["He", "gave", "up"]), ["gave up " * 6000])
    yield "from_words, an answer of 12,000 words: seconds", duration(looping), 0.1
    tags = ["B-V"] * 30_000 + ["E-V"] * 30_000
    yield "from_tags, 60,000 tags: seconds", duration(partial(from_tags, tags)), 1


def measure_growth(folder, options):
    path = synthetic.write_many_categories(folder, 3000)
    analyze = scoring(path, path, program=[*EVALUATE, "analyze"])
    yield "analyze with 3,000 categories: peak MiB", mebibytes(analyze), 100
    path = synthetic.write_long_sentence(folder, words=20_000, mwes=100)
    trace = [*scoring(path, path), "--debug", "--output", folder / "trace.txt"]
    yield "trace of 20,000 words and 100 MWEs: peak MiB", mebibytes(trace), 100
    path = synthetic.write_overlapping_ranges(folder, 1500)
    yield "1,500 overlapping ranges: seconds", seconds(scoring(path, path), check=False), 2


def measure_submission(folder, options):
    languages = synthetic.write_campaign(folder, systems=1, languages=14)
    archive = shutil.make_archive(folder / "submission", "zip", folder / "systems" / "s0.open")
    one_by_one = [scoring(*files) for files in languages]
    ratio = time_ratio(scoring(folder / "gold", archive), one_by_one, 3)
    yield "a zip of 14 languages / scoring them one by one", ratio, 1.0


def measure_limits(folder, options):
    """Every command and function on each crowded sentence. Only the costliest is shown."""
    for shape, gold, pred in synthetic.write_crowded_sentences(folder):
        files = ["--gold", gold, "--pred", pred, "--train", pred]
        task = ["--gold", folder / "gold"]
        commands = {
            "scoring": files,
            "JSON": [*files, "--format=json"],
            "a submission": [*task, "--pred", folder / "systems" / "a", "--format=json"],
            "validate": ["validate", pred, "--gold", gold],
            "analyze": ["analyze", *files],
            "analyze --list": ["analyze", *files, "--list"],
            "analyze as JSON": ["analyze", *files, "--format=json"],
            "analyze as HTML": ["analyze", *files, "--format=html"],
            "compare": ["compare", *files, "--pred", pred],
            "compare --list": ["compare", *files, "--pred", pred, "--list"],
            "rank": ["rank", folder / "systems", *task, "--format=html"],
        }
        if shape != "one for each word":  # Its trace has the 10,000 words 100,000 times.
            commands["--debug"] = [*files, "--debug"]
        commands = {name: [*EVALUATE, *arguments] for name, arguments in commands.items()}
        paths = [ROOT / "lib", gold, pred, folder / "out"]
        for name, call in API_CALLS.items():
            commands[name] = [sys.executable, "-c", API_START + call, *paths]
        for unit, cost, bound in (("seconds", seconds, 5), ("peak MiB", mebibytes, 512)):
            costs = {name: cost(command) for name, command in commands.items()}
            if (shape, unit) == ("nested", "seconds"):  # Its trace has 70 MB.
                yield f"{shape}, --debug: {unit}", costs.pop("--debug"), 15
            costliest = max(costs, key=costs.get)
            yield f"{shape}, {costliest}: {unit}", costs[costliest], bound


def measure_compare(folder, options):
    gold, preds, train = options.gold, options.pred, options.train
    if not gold:
        gold, preds = synthetic.write_test_set(folder, sentences=1100, systems=6)
        train = synthetic.write_train(folder / "train.cupt", sentences=600)
    compare = [*EVALUATE, "compare", "--gold", gold, "--train", train, "--pred", *preds]
    one_by_one = [scoring(gold, pred, train) for pred in preds]
    yield f"compare / scoring {len(preds)} one by one", time_ratio(compare, one_by_one, 3), 10


def measure_languages(folder, options):
    synthetic.write_campaign(folder, systems=2, languages=14)
    for train in folder.glob("gold/*/train.cupt"):
        train.unlink()
    gold, preds = folder / "gold", sorted(folder.glob("systems/*"))
    compare = [*EVALUATE, "compare", "--gold", gold, "--pred", *preds]
    ratio = time_ratio(compare, [scoring(gold, pred) for pred in preds], 5)
    yield "compare on 14 languages / scoring both", ratio, 4


def measure_rank(folder, options):
    submissions = synthetic.write_campaign(folder, systems=9, languages=14)
    rank = [*EVALUATE, "rank", folder / "systems", "--gold", folder / "gold", "--jobs", "1"]
    one_by_one = [scoring(*files) for files in submissions]
    yield f"rank / scoring {len(submissions)} one by one", time_ratio(rank, one_by_one, 1), 1.0


def measure_runs(folder, options):
    synthetic.write_campaign(folder, systems=10, languages=14)
    for number, run in enumerate(sorted(folder.glob("systems/*"))):
        system = run.with_name("ab"[number % 2])
        system.mkdir(exist_ok=True)
        run.rename(system / run.name)
    arguments = ["rank", folder / "systems", "--gold", folder / "gold", "--jobs", "1"]
    yield "rank with five runs a side: peak MiB", mebibytes([*EVALUATE, *arguments]), None
    if options.against:
        other = [*shlex.split(options.against), *arguments]
        yield "its time / other scorer's", time_ratio([*EVALUATE, *arguments], [other], 3), 2


def measure_calibration(folder, options):
    tasks = 400
    one_run, _ = calibration.false_alarms(tasks, runs=1)
    yield "equal systems, one run: % of p below 0.05", 100 * one_run, 10
    five_runs, by_runs_alone = calibration.false_alarms(tasks, runs=5)
    yield "equal systems, five runs: % of p below 0.05", 100 * five_runs, 10
    yield "the same, if only the runs were tested", 100 * by_runs_alone, None
    uneven_runs, _ = calibration.false_alarms(tasks, runs=5, make_run=calibration.uneven_run)
    yield "equal systems, five uneven runs: % of p below 0.05", 100 * uneven_runs, 10
    collapsing, _ = calibration.false_alarms(tasks, runs=5, make_run=calibration.collapsing_run)
    yield "equal systems, five runs that may collapse: % of p below 0.05", 100 * collapsing, 10
    yield (
        "macro intervals that miss the true F: %",
        100 * (1 - calibration.macro_coverage(tasks)),
        10,
    )
    one_language = [[5], [10], [25], [50], [200]]
    unequal_languages = [[3, 150], [5, 20, 200], [1, 1, 1, 2, 11, 265, 362, 470]]
    for sizes, true_f in product(
        one_language + unequal_languages, (0.05, 0.2, 0.5, 0.8, 0.9, 0.98)
    ):
        missed = 1 - calibration.coverage(tasks, sizes, true_f)
        yield f"intervals that miss F = {true_f} on {sizes} gold MWEs: %", 100 * missed, 10


def measure_average(folder, options):
    gold, [pred] = synthetic.write_test_set(folder, sentences=1600, systems=1)
    output = subprocess.run([*scoring(gold, pred, gold), "--debug"], capture_output=True).stdout
    trace, heading, report = output.partition(b"## Global")
    (folder / "short.txt").write_bytes(heading + report)
    with open(folder / "long.txt", "wb") as saved:
        saved.writelines([trace] * (1 + 300_000_000 // len(trace)) + [heading + report])
    long, short = (mebibytes([*AVERAGE, folder / name]) for name in ("long.txt", "short.txt"))
    yield "report with a 300 MB trace / without: memory", long / short, 1.2


def measure_events(folder, options):
    large, small = (
        [*EVALUATE, "events", "--gold", path, "--pred", path]
        for path in (synthetic.write_events(folder, size) for size in (100_000, 10_000))
    )
    yield "100,000 events / 10,000: time", time_ratio(large, [small], 3), 12


PARTS = {
    "speed": measure_speed,
    "checkouts": measure_checkouts,
    "pairing": measure_pairing,
    "tags": measure_tags,
    "models": measure_models,
    "growth": measure_growth,
    "submission": measure_submission,
    "limits": measure_limits,
    "compare": measure_compare,
    "languages": measure_languages,
    "rank": measure_rank,
    "runs": measure_runs,
    "calibration": measure_calibration,
    "average": measure_average,
    "events": measure_events,
}


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"default: {' '.join(PARTS)}")
    parser.add_argument(
        "--gold", type=Path, help="with --pred and --train: for speed, checkouts, tags and compare"
    )
    parser.add_argument(
        "--pred", type=Path, nargs="+", help="only compare uses more than the first"
    )
    parser.add_argument("--train", type=Path)
    parser.add_argument("--against", metavar="COMMAND", help="another scorer with the same options")
    parser.add_argument(
        "--rounds", type=int, default=21, help="for speed, checkouts and tags (default: 21)"
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {' '.join(sorted(unknown))}")
    if len({bool(options.gold), bool(options.pred), bool(options.train)}) > 1:
        parser.error("--gold, --pred and --train go together")
    return options


def main():
    options = parse_arguments()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    missed = False
    for part in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            for name, value, bound in PARTS[part](Path(folder), options):
                verdict = (
                    "" if bound is None else f"{'OVER' if value > bound else 'within'} {bound}"
                )
                print(f"{name:<50}{value:8.2f}  {verdict}", flush=True)
                missed |= verdict.startswith("OVER")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
