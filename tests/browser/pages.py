"""Both pages, as a reader uses them."""

import unittest

from ..support import FolderTest, cupt, report, run
from .chromium import Chromium

GOLD = cupt(
    "a=1:LVC.full b=1 c=2:IAV d=3:VID",
    "e=1:VID f=1 g h",
    "Été/summer=1:VID",
    "k=1:VID",
    *["x=1:IRV"] * 30,
)
PRED = cupt("a b c d=1:VID", "e f=1:IRV g=1 h=2:IRV", "Été/summer", "k=1:VID", *["x"] * 30)
LANGUAGES = ("DE", "EL", "EU", "FR", "GA", "HE", "HI", "IT")
COUNT = ".filters output"


def setUpModule():
    global browser
    browser = Chromium()
    unittest.addModuleCleanup(browser.close)


class PageTest(FolderTest):
    def publish(self, *arguments):
        path = self.folder / "page.html"
        self.assertEqual(run(*arguments, "--format", "html", "--output", path).status, 0)
        self.url = path.as_uri()

    def tearDown(self):
        """No page throws, or asks for anything but itself."""
        events = [(each.get("method"), each.get("params")) for each in browser.events]
        self.assertNotIn("Runtime.exceptionThrown", dict(events))
        urls = {
            each["request"]["url"] for name, each in events if name == "Network.requestWillBeSent"
        }
        self.assertEqual(urls, {self.url})

    def assert_fits_a_phone(self):
        page = "document.documentElement"
        self.assertEqual(browser.value(f"{page}.scrollWidth - {page}.clientWidth"), 0)


class ErrorPageTest(PageTest):
    def setUp(self):
        super().setUp()
        self.publish("analyze", *self.pair(GOLD, PRED), "--train", self.write("t", cupt("c=1:IAV")))
        browser.open(self.url)

    def marks(self):
        return browser.texts(".sentence mark")

    def test_only_the_errors_shown_are_marked(self):
        browser.choose("outcome", "missed")
        browser.choose("gold", "LVC.full")
        self.assertEqual(self.marks(), ["a", "b"])
        self.assertEqual(browser.texts(".sentence .correct"), ["d"])
        self.assertEqual(browser.texts("article b"), ["Missed", "Correct"])
        self.assertRegex(browser.texts(COUNT)[0], "^1 MWE in 1 sentence")

    def test_both_halves_of_a_partial_match_stay_together(self):
        browser.choose("outcome", "gold_partial")
        found = [browser.texts(f".sentence mark.{side}") for side in ("gold", "both", "pred")]
        self.assertEqual(found, [["e"], ["f"], ["g"]])
        self.assertRegex(browser.texts(COUNT)[0], "^1 MWE in")

    def test_seen_and_search(self):
        browser.choose("seen", "seen")
        self.assertEqual(self.marks(), ["c"])
        for word in ("ete", "SUMM"):
            browser.click("form button")
            browser.click("[name=search]")
            browser.type(word)
            self.assertEqual(self.marks(), ["Été"])
        browser.back()
        self.assertRegex(browser.texts(COUNT)[0], "^36 MWEs in 33 sentences. All errors")

    def test_every_link_of_a_table_selects_as_many_as_it_says(self):
        links = browser.value(
            "[...document.querySelectorAll('.grid a')].map(a => [a.hash, a.closest('td') ? a.text"
            ": [...a.closest('tr').querySelectorAll('td')].find(cell => cell.innerText).innerText])"
        )
        self.assertEqual(len(links), 6 + 6 + 5 + 2)
        for address, count in links:
            browser.click(f'a[href="{address}"]')
            self.assertRegex(browser.texts(COUNT)[0], f"^{count} MWE", address)

    def test_the_address_survives_back_and_reload(self):
        browser.choose("outcome", "spurious")
        browser.choose("outcome", "missed")
        for step in (browser.back, browser.reload):
            step()
            self.assertEqual(browser.value("document.querySelector('select').value"), "spurious")
            self.assertEqual(self.marks(), ["h"])

    def test_a_change_starts_at_the_top_of_its_results(self):
        browser.value("scrollTo(0, document.body.scrollHeight)")
        browser.choose("outcome", "missed")
        top = browser.value("document.getElementById('sentences').getBoundingClientRect().top")
        self.assertAlmostEqual(top, 0, delta=1)

    def test_a_printout_says_that_it_is_filtered(self):
        browser.choose("gold", "IAV")
        browser.emulate("print")
        self.assertRegex(browser.texts(COUNT)[0], "Filtered by Gold category: .IAV")
        self.assertEqual(browser.texts("form"), [])

    def test_phone_and_no_script(self):
        browser.open(self.url, width=390, scripts=False)
        self.assertEqual(self.marks()[:8], [*"abcefgh", "Été"])
        self.assertEqual(browser.texts("form"), [])
        self.assert_fits_a_phone()
        browser.open(self.url, width=390)
        self.assert_fits_a_phone()


class RankingPageTest(PageTest):
    def setUp(self):
        super().setUp()
        for number, language in enumerate(LANGUAGES):
            text = report((number + 1, 9, 11), **{"VID" if number else "IRV": (1, 9, 11)})
            for system in ("all.open", "<i>.closed", *["few.open"] * (language == "DE")):
                self.write(f"systems/{system}/{language}/results.txt", text)
        self.publish("rank", self.folder / "systems")
        browser.open(self.url)

    def view(self):
        chosen = browser.value("[...document.querySelectorAll('select')].map(e => e.value).join()")
        return chosen, *browser.texts("main h2")

    def test_choices_have_addresses(self):
        self.assertEqual(self.view(), ("closed,macro,overview", "Track closed: overview"))
        self.assertEqual(browser.texts("tbody th"), ["<i>"] * 3)
        for name, value in (("track", "open"), ("language", "GA"), ("measure", "category:VID:mwe")):
            browser.choose(name, value)
        expected = "open,GA,category:VID:mwe", "Track open: Irish (GA), Category VID"
        self.assertEqual(self.view(), expected)
        browser.choose("language", "DE")  # It has no VID.
        self.assertEqual(self.view()[0], "open,DE,mwe")
        for step in (browser.back, browser.reload):
            step()
            self.assertEqual(self.view(), expected)

    def test_heat_maps_lead_to_rankings(self):
        browser.click('td a[href="#closed/FR/mwe"]')
        self.assertEqual(self.view()[0], "closed,FR,mwe")
        self.assertEqual(browser.texts("td"), ["1", "0.4000", "0.4444", "0.3636"])
        browser.back()
        self.assertEqual(self.view()[0], "closed,macro,overview")

    def test_keyboard(self):
        browser.press("Tab")
        browser.press("ArrowDown")
        stops = []
        for _ in range(5):
            browser.press("Tab")
            stops.append(
                browser.value("document.activeElement.name || document.activeElement.text")
            )
        self.assertEqual(stops, ["language", "measure", "closed", "DE", "EL"])
        browser.press("Enter")
        self.assertEqual(browser.texts(":focus"), ["Track open: Greek (EL), All MWEs"])

    def test_a_phone_keeps_the_names_and_hints_at_more(self):
        browser.open(f"{self.url}#open/macro/overview", width=390)
        self.assert_fits_a_phone()
        hint, left = browser.value(
            "{ const figure = document.querySelectorAll('.current figure')[1];"
            "figure.querySelector('.scroll').scrollLeft = 999;"
            "[getComputedStyle(figure.firstChild, '::after').display,"
            "figure.querySelector('tbody th').getBoundingClientRect().left] }"
        )
        self.assertEqual((hint, left), ("block", 16))
        self.assertIn("7 languages: not submitted", browser.texts("tbody th")[1])

    def test_no_script(self):
        browser.open(self.url, scripts=False)
        self.assertEqual(len(browser.texts("main h2")), 2)
        browser.click("nav summary")
        browser.click('nav a[href="#closed/macro/token"]')
        title = "Track closed: Average of all languages, All MWEs, word by word"
        self.assertEqual(browser.texts("main h2"), [title])
