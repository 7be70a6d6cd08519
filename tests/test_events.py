import json
import unittest
from collections import Counter

from parseme_eval.counts import Counts, f_score
from parseme_eval.events.scoring import Accuracy, EventScores, rank_systems

from .support import FolderTest, run

# The table of the task's report, in its order: chunk P, R and F, then event "Micro" and "Macro".
PUBLISHED = {
    "480a": (80.91, 77.91, 79.38, 53.76, 52.12),
    "480b": (80.91, 76.95, 78.88, 52.05, 50.59),
    "109": (63.50, 57.39, 60.29, 23.05, 22.85),
    "347": (58.33, 53.32, 55.71, 20.19, 20.33),
    "348": (58.33, 53.32, 55.71, 20.23, 20.05),
    "350": (58.33, 53.32, 55.71, 20.22, 20.05),
    "349": (58.33, 53.32, 55.71, 20.14, 20.05),
}

X = {"start": 1, "end": 2, "constituent": "np", "function": "S", "argument": "x"}
Y = {"start": 4, "end": 4, "constituent": "np", "function": "O", "argument": "y"}
EVENT = {"id": "1", "verb": "开", "formula": "open(x, y)", "explanation": "打开", "chunks": [X, Y]}
OTHER_SENSE = {**EVENT, "id": "2", "explanation": "驾驶", "chunks": []}


def accuracy(per_verb, macro):
    """A rare and a frequent verb, whose plain and weighted means are the given percentages."""
    plain, weighted = round(100 * per_verb), round(100 * macro)
    right = Counter(rare=3 * plain - 2 * weighted, frequent=3 * (2 * weighted - plain))
    return Accuracy(right, Counter(rare=10_000, frequent=30_000))


class PublishedTableTest(unittest.TestCase):
    def test_f_follows_from_p_and_r(self):
        for precision, recall, f1, *_ in PUBLISHED.values():
            self.assertEqual(round(f_score(precision, recall), 2), f1)

    def test_order(self):
        systems = {name: accuracy(*PUBLISHED[name][3:]) for name in sorted(PUBLISHED)}
        for name, event in systems.items():
            self.assertEqual(
                (float(100 * event.per_verb), float(100 * event.macro)), PUBLISHED[name][3:]
            )
        ranked = rank_systems(
            {name: EventScores(each, Counts(), each) for name, each in systems.items()}
        )
        self.assertEqual([(each.rank, each.name) for each in ranked], list(enumerate(PUBLISHED, 1)))


class EventsTest(FolderTest):
    def run_events(self, pred, *options, gold=(EVENT, OTHER_SENSE)):
        paths = [
            self.write(
                name,
                "".join(
                    f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in events
                ),
            )
            for name, events in (("gold.jsonl", gold), ("mine.jsonl", pred))
        ]
        return run("events", "--gold", paths[0], "--pred", paths[1], "--format", "json", *options)

    def scores(self, *pred):
        """Right senses of two, chunk counts, and right events of two."""
        [system] = self.run_events(pred).json["systems"]
        chunks = tuple(system["chunk"][key] for key in ("correct", "pred", "gold"))
        return 2 * system["wsd"]["micro"], chunks, 2 * system["event"]["micro"]

    def test_what_does_not_matter(self):
        chunks = [Y, {**X, "argument": "P"}, X]
        pred = {**EVENT, "formula": " open( x,y )", "chunks": chunks, "note": 1}
        self.assertEqual(self.scores(OTHER_SENSE, "", pred), (2, (2, 2, 2), 2))

    def test_each_way_for_a_chunk_to_be_wrong(self):
        for field, value in {
            "start": 2,
            "end": 3,
            "constituent": "vp",
            "function": "O",
            "argument": "z",
        }.items():
            self.assertEqual(
                self.scores({**EVENT, "chunks": [{**X, field: value}, Y]}), (1, (1, 2, 2), 0)
            )
        self.assertEqual(self.scores({**OTHER_SENSE, "chunks": [X, Y]}), (1, (0, 2, 2), 0))

    def test_each_way_for_an_event_to_be_wrong(self):
        for change, expected in [
            ({"formula": "shut(x,y)"}, (0, (2, 2, 2), 0)),
            ({"explanation": "关"}, (0, (2, 2, 2), 0)),
            ({"chunks": [X]}, (1, (1, 1, 2), 0)),
            ({"chunks": [X, Y, X]}, (1, (2, 3, 2), 0)),
            ({"chunks": [X, Y, {**Y, "argument": "L"}]}, (1, (2, 3, 2), 0)),
        ]:
            self.assertEqual(self.scores({**EVENT, **change}), expected)

    def test_case_width_padding_and_normal_form_do_not_matter(self):
        slips = [{"constituent": "NP"}, {"function": "S "}, {"function": "Ｓ"}, {"start": 1.0}]
        slips += [{"argument": argument} for argument in ("X", " x", "ｘ")]
        events = [{**EVENT, "chunks": [{**X, **slip}, Y]} for slip in slips]
        events += [{**EVENT, "formula": "OPEN（x，y）"}, {**EVENT, "explanation": " 打开"}]
        for event in events:
            self.assertEqual(self.scores(event, OTHER_SENSE), (2, (2, 2, 2), 2))
            outcome = self.run_events([EVENT, OTHER_SENSE], gold=[event, OTHER_SENSE])
            self.assertEqual((outcome.json["systems"][0]["event"]["micro"], outcome.err), (1, ""))
        gold = [{**EVENT, "explanation": "é"}, {**EVENT, "id": "2", "explanation": "e\u0301"}]
        self.assertIsNone(self.run_events(gold, gold=gold).json["systems"][0]["wsd"]["micro"])

    def test_the_signature_is_that_of_version_1_3_0(self):
        signature = self.run_events([EVENT]).json["signature"]
        self.assertEqual(signature.partition("|")[2], "task:events|gold:2158a5ec|wsd:8a05b2fc")

    def test_an_unknown_id_is_an_extra_event_unless_it_may_be_mistyped(self):
        extra = {**EVENT, "id": "9"}
        self.assertEqual(self.scores(EVENT, OTHER_SENSE, extra), (2, (2, 4, 2), 2))
        self.assertEqual(self.run_events([EVENT, OTHER_SENSE, extra]).kinds, ["unknown-id"])
        with self.refused('mine.jsonl:2: ERROR: .*"9".*"1".*unknown-id'):
            self.run_events([OTHER_SENSE, extra])

    def test_ids_that_a_prediction_lacks(self):
        self.assertRegex(
            self.run_events([EVENT]).err, 'mine.jsonl: WARNING: .*1 id of.* 2, first "2"'
        )

    def test_wsd_verbs_and_means(self):
        see = {**EVENT, "id": "3", "verb": "看"}
        gold = EVENT, OTHER_SENSE, see
        [system] = self.run_events([EVENT, see], gold=gold).json["systems"]
        self.assertEqual((system["system"], system["wsd"]["macro"]), ("mine", 0.5))
        self.assertEqual(system["event"], {"micro": 2 / 3, "macro": 2 / 3, "per_verb": 0.75})
        verbs = self.write("verbs.txt", "看\n")
        [system] = self.run_events([see], "--wsd-verbs", verbs, "--by-verb", gold=gold).json[
            "systems"
        ]
        self.assertEqual(system["wsd"]["verbs"], {"看": {"correct": 1, "gold": 1}})
        self.assertIsNone(self.run_events([see], gold=[see]).json["systems"][0]["wsd"]["micro"])

    def test_table_by_verb(self):
        out = self.run_events([EVENT], "--by-verb", "--format", "csv").out
        self.assertTrue(
            out.endswith("\n\nSystem,Verb,Events,WSD,Event\nmine,开,2,50.00,50.00\n"), out
        )

    def test_a_verb_with_one_sense_has_no_wsd_score(self):
        out = self.run_events([EVENT], "--by-verb", "--format", "csv", gold=[EVENT]).out
        self.assertTrue(out.endswith("mine,开,1,-,100.00\n"), out)

    def test_bad_input_is_located(self):
        for line, words in [
            ('{"id": ', "broken JSON"),
            ("[]", "JSON object"),
            ("[" * 100_000, "nested"),
            ('{"id": "1", "id": "2"}', "twice"),
            ({"id": "1"}, 'lacks the field "verb"'),
            ({**EVENT, "id": 1}, '"id".*string'),
            ({**EVENT, "chunks": [{**X, "start": True}]}, '"start".*whole number'),
            ({**EVENT, "chunks": [{**X, "start": 1.5}]}, '"start".*whole number'),
            ({**EVENT, "chunks": [{**X, "start": 3}]}, "start 3 and end 2"),
            ({**EVENT, "chunks": [{**X, "start": 0}]}, "from 1"),
            ({**EVENT, "verb": "看"}, "gold.jsonl:1"),
            (OTHER_SENSE, "already on line 1"),
        ]:
            with self.refused(f"mine.jsonl:2: ERROR: .*{words}"):
                self.run_events([OTHER_SENSE, line])
        with self.refused("empty"):
            self.run_events([])


class OptionsTest(FolderTest):
    def events(self, names, *options, event=EVENT):
        gold = self.write("gold", json.dumps(EVENT))
        preds = [self.write(name, json.dumps(event)) for name in names]
        return run("events", "--gold", gold, "--pred", *preds, *options)

    def test_systems_are_named_by_their_files_unless_those_are_alike(self):
        for paths, names in (
            (["x/a.jsonl", "y/b.jsonl"], ["a", "b"]),
            (["x/a", "y/a"], ["x", "y"]),
        ):
            systems = self.events(paths, "--format", "json").json["systems"]
            self.assertEqual([each["system"] for each in systems], names)

    def test_verbs_are_shown_only_on_request(self):
        self.assertNotIn("by verb", self.events(["a"]).out)
        self.assertIn("by verb", self.events(["a"], "--by-verb").out)

    def test_an_unknown_verb_is_refused_but_an_unscored_argument_is_not(self):
        verbs = self.write("verbs", "开\n看\n")
        with self.refused("verbs:2: .*unknown-verb"):
            self.events(["a"], "--wsd-verbs", verbs)
        event = {**EVENT, "chunks": [X, Y, {**X, "argument": "tgt"}]}
        self.assertEqual(self.events(["a"], event=event).err, "")
