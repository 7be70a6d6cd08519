"""A slip in the input gives the report of the tidy file, or an error. It never gives a third."""

import copy
import random
import re
import unittest
import warnings
from dataclasses import dataclass, field

from parseme_eval import InputError, Mwe, Sentence, evaluate, from_tags, read, to_tags, write

from .support import (
    HEADER,
    FolderTest,
    cupt,
    places,
    random_mwes,
    refusal,
    row,
    run,
    score,
    stream,
)

WORDS = [("Gave", "give"), ("give", "give"), ("up", "up"), ("#up", "up"), ("Été", "_"), ("x", "_")]


@dataclass
class Row:
    form: str
    lemma: str
    codes: dict = field(default_factory=dict)  # For each MWE's number, its category or None.
    kind: str = "word"  # Or "node", "node as a range" or "range".


def tidy_sentence(rng, words):
    """Rows with random MWEs on the real words."""
    rows = copy.deepcopy(words)
    real = [each for each in rows if each.kind == "word"]
    for number, (positions, category) in enumerate(random_mwes(rng, len(real)), 1):
        for at in positions:
            real[at].codes[number] = category if at == positions[0] else None
    return rows


def tidy_corpora(rng, words_of):
    """Gold, a prediction and train."""
    texts = [words_of(rng) for _ in range(12)]
    for words in texts:
        if rng.random() < 0.4:
            words.insert(rng.randrange(len(words)) + 1, Row("e", "e", kind="node"))
    return [[tidy_sentence(rng, words) for words in part] for part in (texts[:6],) * 2 + (texts,)]


def common_words(rng):
    return [Row(*word) for word in rng.choices(WORDS, k=rng.randint(1, 5))]


def as_text(corpus, columns=("ID", "FORM", "LEMMA"), glued=()):
    text = f"# global.columns = {' '.join(columns)} PARSEME:MWE\n"
    for index, rows in enumerate(corpus):
        text += "# text = a sentence\n"
        number = 0
        for each in rows:
            number += each.kind == "word"
            row_id = {
                "word": f"{number}",
                "node": f"{number}.1",
                "node as a range": f"{number}-1",
                "range": f"{number + 1}-{number + 1}",
            }[each.kind]
            cells = {"ID": row_id, "FORM": each.form, "LEMMA": each.lemma}
            codes = ";".join(f"{n}:{name}" if name else f"{n}" for n, name in each.codes.items())
            text += "\t".join([*map(cells.get, columns), codes or "*"]) + "\n"
        text += "" if index in glued else "\n"
    return text


# Each slip changes the rows of one sentence.


def category_in_another_case(rng, rows):
    for each in rows:
        for number, name in each.codes.items():
            each.codes[number] = name and rng.choice([name.lower(), name.title(), f" {name}"])


def category_on_a_later_word(rng, rows):
    holders = [each for each in rows if 1 in each.codes]
    if holders and holders[0].codes[1]:
        name, holders[0].codes[1] = holders[0].codes[1], None
        holders[-1].codes[1] = name


def marked_as_no_mwe(rng, rows):
    rng.choice([each for each in rows if each.kind == "word"]).codes[9] = "NotMWE"


def codes_on_a_range(rng, rows):
    if rows[0].kind == "word":
        rows.insert(0, Row("r", "_", rows[0].codes, "range"))
        rows[1].codes = {}


def empty_lemma(rng, rows):
    for each in rows:
        each.lemma = rng.choice(["", " "]) if each.lemma == "_" else each.lemma


def other_lemmas(rng, rows):
    for each in rows:
        each.lemma = rng.choice(["_", each.form, "give"])


def other_forms(rng, rows):
    for each in rows:
        each.form = each.form.lower()


def no_empty_nodes(rng, rows):
    rows[:] = [each for each in rows if each.kind != "node"]


def own_empty_node(rng, rows):
    rows.insert(rng.randint(0, len(rows)), Row("own", "own", kind="node"))


def empty_node_as_a_range(rng, rows):
    for each in rows:
        each.kind = "node as a range" if each.kind == "node" else each.kind


OF_ANY_FILE = [
    category_in_another_case,
    category_on_a_later_word,
    marked_as_no_mwe,
    empty_lemma,
    codes_on_a_range,
]
OF_A_PREDICTION = [
    other_lemmas,
    other_forms,
    no_empty_nodes,
    empty_node_as_a_range,
    *OF_ANY_FILE[:-1],
    own_empty_node,
]


def with_slips(rng, corpus, slips):
    corpus = copy.deepcopy(corpus)
    for rows in corpus:
        for slip in slips:
            if rng.random() < 0.3:
                slip(rng, rows)
    columns = rng.choice([("ID", "FORM", "LEMMA"), ("FORM", "LEMMA", "ID")])
    return as_text(corpus, columns, glued=rng.sample(range(len(corpus)), 2))


def read_quietly(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return read(stream(text, "file"))


def with_slips_in_memory(rng, text):
    sentences = read_quietly(text)
    for at, each in enumerate(sentences):
        mwes = [Mwe(positions, name.lower()) for positions, name in each.mwes]
        lemmas = [lemma.replace("_", "") for lemma in each.lemmas]
        if rng.random() < 0.5:
            sentences[at] = each._replace(mwes=[*mwes, Mwe([0], "NotMWE")], lemmas=lemmas)
    return sentences


class MixesOfSlipsTest(FolderTest):
    def test_files_and_objects_give_the_tidy_report_and_signature(self):
        rng, met = random.Random(40), set()
        for number in range(120):
            corrected = number % 4 == 0
            corpora = tidy_corpora(rng, common_words)
            tidy = score(*map(as_text, corpora), corrected=corrected)
            slips = OF_ANY_FILE, OF_A_PREDICTION, OF_ANY_FILE
            texts = [with_slips(rng, *each) for each in zip(corpora, slips)]
            as_files = score(*texts, corrected=corrected)
            objects = [with_slips_in_memory(rng, text) for text in texts]
            for result in (as_files, evaluate(*objects, corrected=corrected)):
                self.assertEqual(
                    (str(result), result.signature), (str(tidy), tidy.signature), texts
                )
            met.update(warning.kind for warning in as_files.warnings)
        of_words = {"other-lemma", "other-form", "other-empty-nodes", "empty-lemma"}
        of_cells = {"category-spelling", "late-category", "not-an-mwe", "code-on-range"}
        self.assertLessEqual({*of_words, *of_cells, "lost-blank-line", "hash-row"}, met)

    def test_ids_that_pandas_wrote_as_floats_give_the_tidy_report_and_signature(self):
        rng = random.Random(42)
        for number in range(40):
            corrected, ending = number % 2 == 0, rng.choice([".0", ".0", ".00", ".0 "])
            corpora = tidy_corpora(rng, common_words)
            tidy = score(*map(as_text, corpora), corrected=corrected)
            texts = [as_text(corpus, glued=[2]) for corpus in corpora]
            floats = [re.sub(r"(?m)^\d+(?=\t)", rf"\g<0>{ending}", text) for text in texts]
            result = score(*floats, corrected=corrected)
            self.assertEqual((str(result), result.signature), (str(tidy), tidy.signature), floats)

    def test_write_makes_the_tidy_file(self):
        rng, target = random.Random(41), self.folder / "out"
        for _ in range(40):
            gold, pred, _ = tidy_corpora(rng, common_words)
            write(stream(as_text(gold), "gold"), stream(as_text(pred), "pred"), target)
            tidy = target.read_bytes()
            for rows in gold:
                empty_lemma(rng, rows)
            template = as_text(gold, glued=[0, 3])
            untidy = with_slips(rng, pred, OF_A_PREDICTION)
            write(stream(template, "gold"), stream(untidy, "pred"), target)
            self.assertEqual(read(target), read(stream(tidy, "tidy")))
            self.assertEqual(target.read_bytes().count(b"\n\n"), 6)
            self.assertNotRegex(target.read_bytes(), rb"\t ?\t")


class OneSlipTest(FolderTest):
    def test_one_warning_has_the_tidy_spelling_in_scoring_and_in_validate(self):
        tidy = cupt(*["He gave/give=1:VID up=1 x"] * 3)
        for sentence, kind, words in [
            ("He gave/_=1:VID up=1 x", "other-lemma", '"_" is read as gold\'s "give"'),
            ("he gave/give=1:VID up=1 x", "other-form", '"he" is read as gold\'s "He"'),
            ("He 1.1@e 2@gave/give=1:VID 3@up=1 4@x", "other-empty-nodes", "copy gold's rows"),
            ("He gave/give=1:vid up=1 x", "category-spelling", 'write "VID"'),
            ("He gave/give=1:V\u200bID up=1 x", "category-spelling", 'write "VID"'),
            ("He gave/give=1 up=1:VID x", "late-category", 'write "1:VID" on its first word'),
            ("He gave/give=1:VID up=1 x=2:NotMWE", "not-an-mwe", 'write "*"'),
        ]:
            _, gold, _, pred = files = self.pair(tidy, cupt(*[sentence] * 3))
            scored = run(*files, "--train", self.write("train", tidy))
            self.assertIn("* Identical-to-train: MWE-based: P=3/3=1.0000 R=3/3", scored.out)
            self.assertIn("* VID: MWE-based: P=3/3=1.0000 R=3/3", scored.out)
            for outcome in (scored, run("validate", pred, "--gold", gold)):
                self.assertEqual(outcome.kinds, [kind])
                self.assertIn(words, outcome.err)
                self.assertIn("organisers' scorer", outcome.err)

    def test_a_systems_lemma_has_no_say_in_what_is_seen(self):
        gold, train = cupt("a=1:VID b"), cupt("a=1:VID x=2:VID")
        result = score(gold, cupt("a/z=1:VID b/x=2:VID"), train)
        self.assertEqual(result.phenomena["Seen-in-train"]["mwe"], (1, 1, 1))
        self.assertEqual(result.phenomena["Unseen-in-train"]["mwe"], (0, 1, 0))

    def test_empty_nodes_are_golds(self):
        gold = cupt("a 1.1@e b=1:VID c=1")
        for pred in ("a b=1:VID c=1", "a e b=1:VID c=1", "a b=1:VID 2.1@own=1 c=1"):
            self.assertEqual(score(gold, cupt(pred)).token, (2, 2, 2), pred)
        on_the_node = cupt("0.1@own a 1.1@e=1:VID b=1 c")
        self.assertEqual(score(gold, on_the_node).token, (1, 2, 2))

    def test_an_id_that_ends_in_point_0_is_a_word_but_out_of_sequence(self):
        path = self.write("floats", cupt("0.1@e 1.0@a 1.10@e 10.0@b=1:VID 10.1@e"))
        self.assertEqual(read(path)[0].empty_nodes, (0, 2, 4))
        self.assertEqual(run("validate", path).kinds, ["id-sequence"])

    def test_codes_on_a_range_count_in_train(self):
        gold = cupt("a=1:VID b=1")
        result = score(gold, gold, cupt("1-2@ab=1:VID a b"))
        self.assertEqual(result.phenomena["Identical-to-train"]["mwe"], (1, 1, 1))

    def test_an_empty_lemma_is_a_missing_one(self):
        filled, empty = (HEADER + row(1, "up", lemma, "1:VID") for lemma in ("up", ""))
        for gold, train, seen in ((filled, empty, 1), (empty, filled, 0), (empty, empty, 0)):
            self.assertEqual(score(gold, gold, train).phenomena["Seen-in-train"]["mwe"].gold, seen)

    def test_a_comment_before_the_first_word_ends_no_sentence(self):
        text = cupt("0.1@e 1-2@ab 1@a=1:VID 2@b=1").replace("\n1", "\n# note\n1")
        result = score(text, text)
        self.assertEqual((result.token, result.warnings), ((2, 2, 2), []))

    def test_a_line_that_starts_with_a_hash_is_a_word_only_with_all_its_cells(self):
        header = "# global.columns = FORM LEMMA PARSEME:MWE\n"
        text = f"{header}# a\tb\n# padded\t\t\n#up\tup\t1:VID\n"
        self.assertEqual(read_quietly(text)[0].forms, ["#up"])
        self.assertEqual(read_quietly(cupt("a") + "#" + row(1, "b", "b", "*"))[-1].forms, ["a"])

    def test_tags_in_two_spellings_make_one_mwe(self):
        self.assertEqual(from_tags(["B-vid", "O", "I-Vid"]), [Mwe((0, 2), "VID")])
        self.assertEqual(to_tags(Sentence(["a"], [Mwe([0], "ls.icv")])), ["B-LS.ICV"])
        gold = [Sentence(["a", "b"], [Mwe([0], "VID")])]
        self.assertEqual(evaluate(gold, [["B-VID", "B-NotMWE"]]).mwe, (1, 1, 1))

    def test_other_corpora_have_their_own_categories(self):
        for name in ("NN_COMP", "V-P", "V+P", "noun compound", "type 2", "class B", "VID2"):
            text = HEADER + row(1, "a", "a", f"1:{name}")
            result = score(text, text, text)
            self.assertEqual((list(result.categories), places(result)), ([name], []))


class SeveralMeaningsTest(unittest.TestCase):
    def test_a_second_code_or_tag_inside_a_category(self):
        gold = cupt("a=1:IRV")
        codes = ["1:IRV|2:VID", "1:IRV,2", "1:irv 2", "1:IRV+2", "1:IRV:2:VID", "1:X, 2", "1:X/2:Y"]
        tags = ["B-IRV B-VID", "B-IRV|I-VID", "B-X+B-Y", "B-IRV_B-VID", "B-IRV,I", "S-IRV|S-VID"]
        for code in codes:
            error = refusal(gold, HEADER + row(1, "a", "a", code))
            self.assertRegex(str(error), r'^pred:2: .*join them with ";".*bad-code')
        for cell in codes + tags:
            self.assertRaisesRegex(InputError, '";"', evaluate, stream(gold, "g"), [[cell]])
        with self.assertRaisesRegex(InputError, "second MWE"):
            evaluate(stream(gold, "g"), [[Mwe([0], "IRV,2")]])

    def test_a_number_below_1_is_a_code_only_with_a_category(self):
        for code in ("0", "-1"):
            error = refusal(cupt("a=1:VID b c"), cupt(f"a=1:VID b={code} c={code}"))
            self.assertRegex(str(error), r"^pred:3: .*numbers start at 1.*bad-code")
        self.assertEqual(score(cupt("a=1:VID b=1"), cupt("a=0:VID b=0")).mwe, (1, 1, 1))

    def test_edition_1_0_without_its_third_column(self):
        with self.assertRaisesRegex(InputError, r'parsemetsv:2: .*third cell is "1:VPC"'):
            read(stream("1\tHe\t_\n2\tgave\t1:VPC\n", "a.parsemetsv"))

    def test_a_column_that_is_named_twice(self):
        error = refusal(cupt("a=1:VID"), cupt("a").replace("UPOS", "PARSEME:MWE"))
        self.assertEqual((error.kind, error.line), ("repeated-column", 1))
