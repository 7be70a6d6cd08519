"""What the HTML pages claim, read without a browser."""

import html
import re

from .support import FolderTest, cupt, report, run


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def tables_of(markup):
    """Each table as rows of texts, the header first."""
    return [
        [
            list(map(text_of, re.findall("(?s)<t[hd](?: [^>]*)?>(.*?)</t[hd]>", row)))
            for row in table.split("<tr>")[1:]
        ]
        for table in re.findall("(?s)<table>.*?</table>", markup)
    ]


class RankingPageTest(FolderTest):
    def page(self, *options):
        return run("rank", self.folder / "s", "--jobs", "1", "--format", "html", *options).out

    def view(self, address, *options):
        return re.search(f'(?s)id="{address}">.*?</section>', self.page(*options))[0]

    def verdict(self, address, *options):
        return text_of(re.search('class="verdict">(.*?)</p>', self.view(address, *options))[1])

    def save(self, label=None, **counts):
        """Each keyword is a path, with `_` between its folders."""
        for name, each in counts.items():
            others = {"LVC.full": each, f"Unseen-in-{label}": each} if label else {}
            self.write(f"s/{name.replace('_', '/')}/results.txt", report(each, label, **others))

    def predict(self, **right):
        """How many of 20 MWEs a system finds in a language. It adds none."""
        for name, count in right.items():
            self.write(f"gold/{name[-2:]}/test.cupt", cupt(*["a=1:VID"] * 20))
            pred = cupt(*["a=1:VID"] * count, *["a"] * (20 - count))
            self.write(f"s/{name.replace('_', '/')}/test.system.cupt", pred)
        return "--gold", self.folder / "gold"

    def test_every_figure_stands_under_its_heading(self):
        self.save(a_GA=(1, 2, 8), a_FR=(3, 4, 12), b_GA=(2, 2, 8))
        ranking, by_language, by_measure = tables_of(self.view("all/macro/overview"))
        b = "b missing: French (FR) 0.4000 against 0.2000 for a, on the 1 language that both cover"
        self.assertEqual(
            ranking,
            [
                ["Rank", "System", "F score", "Precision", "Recall"],
                ["1", "a", "0.2875", "0.6250", "0.1875"],
                ["2", b, "0.2000", "0.5000", "0.1250"],
            ],
        )
        self.assertEqual(
            by_language,
            [
                ["System", "French (FR)", "Irish (GA)"],
                ["a", "0.3750", "0.2000"],
                ["b", "missing", "0.4000"],
            ],
        )
        self.assertEqual(
            [row[:2] for row in by_measure], [["System", "All"], ["a", "0.2875"], ["b", "0.2000"]]
        )
        self.assertEqual(
            tables_of(self.view("all/FR/mwe", "--as-percent"))[0][1:],
            [["1", "a", "37.50", "75.00", "25.00"], ["2", "b", "missing", "", ""]],
        )
        self.assertIn("from 0 to 100.", self.page("--as-percent"))
        for address, gold in (("macro/overview", 20), ("GA/mwe", 8), ("FR/token", 12)):
            self.assertIn(f"rest on {gold} gold MWEs", self.view(f"all/{address}"))

    def test_a_lead_that_comes_from_a_skipped_language(self):
        gold = self.predict(a_EN=12, a_TR=20, b_EN=20)
        verdict = self.verdict("all/macro/overview", *gold)
        self.assertRegex(verdict, "^On the 1 language .* b leads a.* a leads b.*is significant")
        self.assertNotIn("--only", self.page(*gold))
        self.assertIn(verdict, run("rank", self.folder / "s", *gold, "--jobs", "1").out)

    def test_other_verdicts(self):
        gold = self.predict(a_EN=12)
        self.assertRegex(self.verdict("all/macro/mwe", *gold), "a is the only system")
        self.predict(b_EN=10)  # They differ in two sentences, so p is 2/4.
        self.assertRegex(self.verdict("all/macro/mwe", *gold), r"not significant \(p = 0.[45]\d+\)")
        self.assertRegex(self.verdict("all/macro/token", *gold), 'not tested.*only on "All MWEs"')
        self.assertIn(
            "not significant", self.verdict("all/macro/token", *gold, "--measures", "token")
        )
        self.save(a_EN=(2, 2, 8), b_EN=(1, 2, 8))
        self.assertRegex(self.verdict("all/macro/mwe"), "^a leads b.*not tested.*saved reports")

    def test_runs(self):
        self.save(**{f"a_{run}_{name}": (6, 8, 8) for run in "123" for name in ("EN", "FR")})
        self.save(**{f"b_{run}_{name}": (1, 8, 8) for run in "123" for name in ("EN", "FR")})
        self.assertRegex(
            self.verdict("all/macro/mwe"), "There are too few runs to tell.*3 against 3"
        )
        self.assertEqual(
            tables_of(self.view("all/macro/mwe"))[0][1][5:],
            ["3", "0.1000 too few runs to tell", "runs"],
        )
        self.save(a_4_EN=(6, 8, 8), b_4_EN=(1, 8, 8), b_4_FR=(1, 8, 8))  # p is 2 of 70 ways.
        self.assertRegex(
            self.verdict("all/macro/mwe"), r"in some runs.*is significant \(p = 0.0286\)"
        )
        self.assertIn(
            "But a has no result for French (FR) in some runs", self.verdict("all/FR/mwe")
        )
        self.assertIn(
            "French (FR): missing in 1 of 4 runs", tables_of(self.view("all/macro/mwe"))[0][1][1]
        )
        self.assertEqual(
            tables_of(self.view("all/FR/mwe"))[0][1][2], "0.5625 ± 0.3750 missing in 1 of 4 runs"
        )

    def test_seen_names_the_data_that_counts(self):
        for label, data in (
            ("train", "training data"),
            ("traindev", "training or development data"),
        ):
            self.save(label, a_EN=(1, 2, 8))
            self.assertIn(f"no MWE in the {data}.", self.view(f"all/EN/Unseen-in-{label}"))
            self.assertIn(f"same lemmas is in the {data}.", self.page())
        gold = self.predict(a_EN=12, a_FR=12)
        for split, data in (("train", "training data"), ("dev", "training or development data")):
            self.write(f"gold/EN/{split}.cupt", cupt("b=1:VID"))
            self.assertIn(f"no MWE in the {data}.", self.view("all/EN/Unseen-in-train", *gold))
        for address, is_said in [
            ("macro/overview", True),
            ("FR/Unseen-in-train", True),
            ("EN/Unseen-in-train", False),
            ("FR/mwe", False),
        ]:
            self.assertEqual(
                "no train data for French" in self.view(f"all/{address}", *gold), is_said
            )

    def test_each_view_is_named_and_explained_by_its_own_measure(self):
        self.save("train", a_GA=(1, 2, 8))
        self.write("s/a/FR/results.txt", report((1, 2, 9), "train", XYZ=(1, 2, 9)))
        for address, pattern in [
            ("GA/mwe", r"Irish \(GA\), All MWEs a .* exactly the gold words"),
            ("macro/token", "all languages, All MWEs, word by word .* partial credit"),
            ("GA/Unseen-in-train", "Unseen MWEs .* Only MWEs that have the lemmas of no"),
            ("FR/category:XYZ:mwe", "Category XYZ a .* test. An MWE is right"),
        ]:
            self.assertRegex(text_of(self.view(f"all/{address}")), pattern)
        self.assertIn('<a href="#all/FR/mwe" tabindex="-1">', self.view("all/macro/overview"))
        self.assertNotIn("Category", self.view("all/macro/overview"))
        self.assertIn('<option value="GA"', self.page())
        self.assertNotIn("Unseen", self.page("--measures", "token"))
        self.assertIn('<h1 dir="auto">A &amp; B</h1>', self.page("--name", "A & B"))

    def test_each_track_shows_its_own_systems(self):
        self.save(**{"a.closed_GA": (1, 2, 8), "b.open_GA": (2, 2, 8)})
        for track, other, row in (
            ("closed", "open", ["a", "0.2000"]),
            ("open", "closed", ["b", "0.4000"]),
        ):
            view = self.view(f"{track}/macro/overview")
            self.assertEqual([table[1][:2] for table in tables_of(view)[1:]], [row, row])
            self.assertIn(f"Other tracks: {other} .", text_of(view))

    def test_the_glossary_explains_only_what_the_page_has(self):
        def terms(*options):
            return re.findall("<dt>([A-Za-z-]+)", self.page(*options))[2:]

        self.save(a_EN=(1, 2, 8), b_EN=(2, 2, 8))
        self.assertEqual(terms(), [])
        self.assertNotRegex(self.page(), "Runs|ranked apart|to 100")
        self.assertRegex(
            self.page(*self.predict(a_EN=3, b_EN=4)),
            "next row, by approximate randomisation on the sentences",
        )
        self.save("train", c_1_FR=(1, 2, 9), c_2_FR=(2, 2, 9), d_FR=(2, 2, 9))
        self.assertEqual(terms(), ["Missing", "Seen", "p-value", "Runs"])
        self.assertIn("tests are run only on", self.verdict("all/FR/mwe"))

    def test_a_language_that_nobody_has_and_a_measure_that_one_track_lacks(self):
        self.save(**{"a.open_GA": (1, 2, 8), "b.open_GA": (1, 2, 8)})
        self.write("s/c.closed/GA/results.txt", report((1, 2, 8), VID=(0, 2, 0)))
        self.write("s/c.closed/FR/results.txt", "")
        self.assertIn("rest on 8 gold MWEs", self.view("open/macro/overview"))
        page = self.page("--measures", "VID", "--rules", "published")
        self.assertEqual(re.findall(' first" id="(.*?)"', page), ["closed/macro/category:VID:mwe"])

    def test_many_missing_languages_are_counted(self):
        self.save(**{f"a_L{at}": (1, 2, 8 + at) for at in range(5)}, b_L0=(1, 2, 8), c_XX=(0, 0, 9))
        rows = tables_of(self.view("all/macro/mwe"))[0]
        self.assertIn("missing: 5 languages", rows[2][1])
        self.save(b_XX=(0, 0, 9))
        self.assertIn("missing: L1, L2, L3, L4 ", tables_of(self.view("all/macro/mwe"))[0][2][1])

    def test_names_and_the_first_view(self):
        self.save("train", **{f"{name}_GA": (1, 2, 8) for name in ("a.closed", "b.open", "c.open")})
        self.assertIn("LVC.full stands for light verb", self.view("open/GA/category:LVC.full:mwe"))
        self.assertIn("may also use other data", self.view("open/macro/overview"))
        self.assertIn("<title>MWE identification results</title>", self.page())
        for options, first in (
            ([], "overview"),
            (["--measures", "unseen", "mwe"], "Unseen-in-train"),
        ):
            self.assertEqual(
                re.findall(' first" id="(.*?)"', self.page(*options)), [f"open/macro/{first}"]
            )


class ErrorPageTest(FolderTest):
    def test_every_count_stands_under_its_heading(self):
        gold = cupt("a=1:VID b=2:VID c=3:IRV", "d=1:VID e=1 f", "g=1:IRV h", *["g=1:IRV h"] * 3)
        pred = cupt("a=1:VID b=2:VID c=3:VID", "d=1:VID e=2:IRV f=3:IRV", "g h", *["g h"] * 3)
        page = run("analyze", *self.pair(gold, pred), "--format", "html", "--as-percent").out
        outcomes, categories, missed, spurious, by_gap, _ = tables_of(page)
        self.assertEqual(
            [row[:3] for row in outcomes],
            [
                ["Outcome", "In gold", "Predicted"],
                ["Correct", "2", "2"],
                ["Wrong category", "1", "1"],
                ["Partly found", "1", ""],
                ["Missed", "4", ""],
                ["Partly right", "", "2"],
                ["Spurious", "", "1"],
                ["Total", "8", "6"],
            ],
        )
        self.assertEqual(
            categories,
            [
                ["Gold", "IRV", "VID", "(none)"],
                ["IRV", "0", "1", "4"],
                ["VID", "0", "2", "1"],
                ["(none)", "2", "1", "0"],
            ],
        )
        self.assertEqual(missed[1:], [["g", "4", "[g] h"], ["d e", "1", "[d] [e] f"]])
        self.assertEqual([row[0] for row in spurious[1:]], ["d", "e", "f"])
        self.assertEqual([row[1] for row in by_gap], ["0", "3 of 8", "37.50"])
        self.assertIn('href="#outcome=all&amp;gold=IRV&amp;pred=%28none%29">4<', page)
        self.assertIn('href="#lemmas=g&amp;pred=%28none%29"', page)
        self.assertIn("IRV inherently reflexive verb", text_of(page))
        for output in (page, run("analyze", *self.pair(gold, pred)).out):
            self.assertIn("Predicted (none) is missed plus partly found", output)

    def test_the_marks_and_the_halves_of_a_partial_match(self):
        gold, pred = (
            cupt("a=1:VID b=2:VID c=2 d e=3:VID f=3"),
            cupt("a=1:VID b c=2:VID d=2 e f=3:VID"),
        )
        page = run("analyze", *self.pair(gold, pred), "--format", "html", "--limit", "1").out
        sentence, items = re.search('(?s)class="sentence".*?>(.*?)</p>(.*?)</ul>', page).groups()
        self.assertEqual(
            re.findall(r'class="(\w+)"[^>]*>(\w)<', sentence),
            [
                ("correct", "a"),
                ("gold", "b"),
                ("both", "c"),
                ("pred", "d"),
                ("gold", "e"),
                ("both", "f"),
            ],
        )
        self.assertEqual(re.findall('data-partners="(.*?)"', items), ["", "2", "1", "4", "3"])
        self.assertEqual(
            re.findall(r'<(?:mark|span) class="(\w+)"', items), ["correct", *["gold", "pred"] * 2]
        )
        _, _, missed, _, by_gap, _ = tables_of(page)
        self.assertEqual((len(missed), by_gap[2][1:3]), (2, ["0.3333", ""]))
        self.assertNotIn('name="seen"', page)
        with_train = run(
            "analyze", *self.pair(gold, pred), "--format", "html", "--train", self.write("t", gold)
        )
        self.assertIn('name="seen"', with_train.out)
