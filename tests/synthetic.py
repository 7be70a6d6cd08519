"""Seeded data for the benchmark, with about the line lengths and MWE rate of a French corpus."""

import json
import random
from itertools import accumulate, combinations

from .support import CATEGORIES, HEADER, annotated, cupt

FEATURES = (
    "_",
    "Gender=Masc|Number=Sing",
    "Definite=Def|Gender=Fem|Number=Sing|PronType=Art",
    "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
)
SYLLABLES = (
    "la",
    "de",
    "ré",
    "on",
    "ti",
    "par",
    "ment",
    "que",
    "se",
    "cou",
    "vin",
    "tra",
    "ni",
    "or",
)
VOCABULARY = [a + b + c for c in ("", *SYLLABLES) for b in ("", *SYLLABLES) for a in SYLLABLES]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))


def _random_mwes(rng, length, chance):
    mwes = []
    while rng.random() < chance:
        start = rng.randrange(length - 4)
        mwes.append(((start, start + rng.choice((1, 1, 1, 2, 3, 4))), rng.choice(CATEGORIES)))
    return mwes


def _sentences(rng, size):
    for _ in range(size):
        words = rng.choices(VOCABULARY, cum_weights=ZIPF, k=rng.randint(5, 43))
        yield words, _random_mwes(rng, len(words), 0.24)


def _write(path, sentences):
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w", encoding="utf-8", newline="\n") as file:
        file.write(HEADER)
        for index, (words, mwes) in enumerate(sentences):
            file.write(f"# source_sent_id = generated corpus {index}\n# text = {' '.join(words)}\n")
            for number, item in enumerate(annotated(words, mwes).split(), 1):
                word, cell = item.split("=")
                if word == "ré" and number < len(words):
                    file.write(f"{number}-{number + 1}\tdu" + "\t_" * 8 + "\t*\n")
                middle = f"NOUN\t_\t{FEATURES[len(word) % 4]}\t{number - 1}\tnmod\t_\t_"
                file.write(f"{number}\t{word}\t{word[:4]}\t{middle}\t{cell or '*'}\n")
            file.write("\n")
    return path


def _predict(rng, sentences):
    recall = rng.uniform(0.3, 0.8)
    for words, mwes in sentences:
        found = [mwe for mwe in mwes if rng.random() < recall]
        yield words, found + _random_mwes(rng, len(words), 0.08)


def write_train(path, sentences):
    return _write(path, _sentences(random.Random(1), sentences))


def write_test_set(folder, sentences, systems):
    rng = random.Random(2)
    gold = list(_sentences(rng, sentences))
    preds = [_write(folder / f"{number}.cupt", _predict(rng, gold)) for number in range(systems)]
    return _write(folder / "test.cupt", gold), preds


def write_campaign(folder, systems, languages):
    """The gold, predicted and train file of each submission, all in one track."""
    rng = random.Random(3)
    submissions = []
    for language in (f"L{number}" for number in range(languages)):
        sentences = list(_sentences(rng, 1000))
        gold = _write(folder / "gold" / language / "test.cupt", sentences)
        train = _write(gold.with_name("train.cupt"), _sentences(rng, 3000))
        for system in range(systems):
            path = folder / "systems" / f"s{system}.open" / language / "test.system.cupt"
            submissions.append((gold, _write(path, _predict(rng, sentences)), train))
    return submissions


def write_crowded_sentences(folder):
    """Gold and predicted files of one sentence, at the limits on the number of MWEs."""
    rng = random.Random(4)
    pairs = list(combinations(range(150), 2))
    shapes = {
        "equal overlaps": ((500, 500), lambda side, number: (0, 1 + side * 500 + number)),
        "random overlaps": ((500, 500), lambda side, number: rng.sample(range(40), 8)),
        "nested": ((500, 500), lambda side, number: range(side, side + number + 1)),
        "predicted pairs": ((25, 10_000), lambda side, number: pairs[number]),
        "gold pairs": ((10_000, 25), lambda side, number: pairs[number]),
        "one for each word": ((25, 10_000), lambda side, number: [number]),
    }
    for name, (sizes, shape) in shapes.items():
        sides = [
            [(shape(side, number), rng.choice(CATEGORIES)) for number in range(size)]
            for side, size in enumerate(sizes)
        ]
        length = 1 + max(max(positions) for mwes in sides for positions, _ in mwes)
        paths = folder / "gold/XX/test.cupt", folder / "systems/a/XX/test.system.cupt"
        for path, mwes in zip(paths, sides):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(cupt(annotated([f"w{at}" for at in range(length)], mwes)))
        yield name, *paths


def write_many_categories(folder, size):
    path = folder / "categories.cupt"
    path.write_text(cupt(*(f"a=1:C{number} b=1 c d" for number in range(size))))
    return path


def write_long_sentence(folder, words, mwes):
    path = folder / "long.cupt"
    spans = [((number, number + mwes), "VID") for number in range(mwes)]
    path.write_text(cupt(annotated(["word"] * words, spans)))
    return path


def write_overlapping_ranges(folder, size):
    path = folder / "ranges.cupt"
    path.write_text(cupt("".join(f"1-{size}@r={n % 400}:VID " for n in range(size)) + "w " * size))
    return path


def write_events(folder, size):
    path = folder / f"{size}.jsonl"
    chunk = {"start": 1, "end": 2, "constituent": "np", "function": "S", "argument": "x"}
    with open(path, "w", encoding="utf-8") as file:
        for number in range(size):
            event = {"id": str(number), "verb": f"v{number % 997}", "formula": f"f{number % 3}"}
            print(json.dumps({**event, "explanation": "", "chunks": [chunk] * 2}), file=file)
    return path
