"""Both pages, as a reader uses them."""

import unittest

from ..support import FolderTest, cupt, report, run
from .chromium import CTRL, SHIFT, Chromium

GOLD = cupt(
    "a=1:LVC.full b=1 c=2:IAV d=3:VID",
    "e=1:VID f=1 g h",
    "Été/summer=1:VID",
    "k=1:VID",
    *["x=1:IRV"] * 30,
)
PRED = cupt("a b c d=1:VID", "e f=1:IRV g=1 h=2:IRV", "Été/summer", "k=1:VID", *["x"] * 30)
LANGUAGES = ("DE", "EL", "EU", "FR", "GA", "HE", "HI", "IT")
WIDTHS = (1200, 390)
COUNT = ".filters output"
# What has the focus, and whether it is outlined, inside the window, and on top at both its ends.
FOCUS = """{
  const element = document.activeElement, box = element.getClientRects()[0];
  const y = box.top + Math.min(box.height / 2, 15);
  const isOnTop = (x) => element.contains(document.elementFromPoint(x, y));
  element === document.body ? null : [
    element.name || element.textContent.slice(0, 30),
    getComputedStyle(element).outlineStyle !== "none" &&
      isOnTop(box.left + 3) && isOnTop(box.right - 3),
  ]
}"""
CUT_BOXES = """[...document.querySelectorAll("select")].flatMap((box) => {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = getComputedStyle(box).font;
  const texts = [...box.options].map((option) => option.text);
  return texts.filter((text) => pen.measureText(text).width > box.clientWidth - 35);
})"""
UNFILLED_CELLS = """[...document.querySelectorAll("table a")].filter((link) => {
  const cell = link.closest("td, th");
  return cell.offsetWidth - link.offsetWidth > 2 || cell.offsetHeight - link.offsetHeight > 2;
}).length"""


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

    def assert_usable_on_a_phone(self, address, fewest_stops):
        """Walk through the page by Tab, and back by Shift+Tab."""
        browser.open(f"{self.url}#{address}", width=390)
        self.assert_fits_a_phone()
        self.assertEqual((browser.value(CUT_BOXES), browser.value(UNFILLED_CELLS)), ([], 0))
        browser.value("document.querySelector('a, select').focus()")
        for modifiers in (0, SHIFT):
            stops = []
            while len(stops) < 200:
                browser.press("Tab", modifiers)
                if not (stop := browser.value(FOCUS)):
                    break
                stops.append(stop)
            self.assertEqual([name for name, is_in_sight in stops if not is_in_sight], [])
            self.assertTrue(fewest_stops <= len(stops) < 200, stops)

    def assert_back_returns_and_ctrl_click_stays(self, link):
        browser.open(self.url, width=390)
        browser.click(link, CTRL)
        top = browser.value("scrollY")
        self.assertEqual((browser.value("location.hash"), top > 100), ("", True))
        browser.click(link)
        self.assertNotEqual(browser.value("scrollY"), top)
        browser.back()
        self.assertEqual(browser.value("scrollY"), top)

    def assert_focus_returns_to(self, link):
        for width in WIDTHS:
            browser.open(self.url, width=width)
            browser.value(f"document.querySelector('{link}').focus()")
            browser.press("Enter")
            self.assertEqual(browser.value("document.activeElement.tagName"), "H2")
            browser.back()
            self.assertTrue(browser.value(f"document.activeElement.matches('{link}')"))
            self.assertTrue(browser.value(FOCUS)[1])

    def assert_back_returns_after_a_fresh_load(self, address, link):
        for width in WIDTHS:
            browser.open(f"{self.url}#{address}", width=width)
            browser.value(f"document.querySelector('{link}').focus(); scrollBy(0, 40)")
            top = browser.value("scrollY")
            browser.press("Enter")
            browser.back()
            self.assertTrue(browser.value(f"document.activeElement.matches('{link}')"))
            self.assertEqual(browser.value("scrollY"), top)

    def press_in(self, box, *keys):
        browser.value(f"document.forms[0].{box}.focus()")
        for key in keys:
            browser.press(key)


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

    def search(self, words):
        browser.click("form button")
        browser.click("[name=search]")
        browser.type(words)
        return self.marks()

    def test_search_finds_whole_words_of_the_mwe(self):
        for words in ("ÉTÉ", "e\u0301te\u0301", " SUMMER été "):
            self.assertEqual(self.search(words), ["Été"])
        self.assertEqual(self.search("b a"), ["a", "b"])
        self.assertEqual(self.search("h"), ["h"])  # Not the other errors of its sentence.
        for words in ("summ", "ete", "a c"):
            self.assertEqual(self.search(words), [])
        browser.back()
        self.assertRegex(browser.texts(COUNT)[0], "^36 MWEs in 33 sentences. All errors")

    def test_counts_follow_the_other_filters_and_each_can_be_removed(self):
        def options(name):
            return browser.value(f"[...document.forms[0].{name}.options].map(e => e.text).join()")

        browser.click('a[href="#outcome=all&gold=VID&pred=%28none%29"]')
        self.assertRegex(options("outcome"), r"^All errors \(2\),Correct \(0\).*Missed \(1\)")
        self.assertRegex(options("pred"), r"^Any \(4\),\(none\) \(2\),IRV \(0\),VID \(2\)")
        self.assertIn("missed plus partly found", browser.texts(".filters")[0])
        browser.click(".active button:last-child")
        self.assertRegex(options("outcome"), r"Correct \(2\).*Errors and correct \(4\)")
        self.assertEqual(len(browser.texts(".active button")), 2)
        browser.click('a[href^="#lemmas=x"]')
        browser.choose("seen", "seen")
        browser.click(".active button:last-child")
        self.assertEqual(self.marks(), ["c"])

    def test_addresses_that_are_not_quite_right(self):
        for address, notice in (("outcome=Missed&gold=iav", ""), ("gold=IAV&pred=X", "pred=X")):
            browser.open(f"{self.url}#{address}")
            self.assertEqual(self.marks(), ["c"])
            self.assertRegex(browser.texts(".notice")[0], notice or "^$")

    def test_keyboard_back_and_the_way_up(self):
        self.assert_usable_on_a_phone("outcome=missed&search=x", 25)
        self.assert_back_returns_and_ctrl_click_stays('a[href^="#lemmas=x"]')
        browser.click('a[href="#tables"]')
        self.assertEqual(browser.texts(":focus"), ["Tables"])
        self.assertLess(browser.value("scrollY"), 200)

    def test_focus_returns_to_the_link(self):
        self.assert_focus_returns_to('a[href^="#lemmas=x"]')

    def test_one_step_back_undoes_all_the_arrow_keys_in_a_box(self):
        for width in WIDTHS:
            browser.open(self.url, width=width)
            self.press_in("outcome", *["ArrowDown"] * 4)
            self.press_in("gold", "ArrowDown", "ArrowDown")
            self.assertEqual(browser.value("location.hash"), "#outcome=missed&gold=IAV")
            for address, box in (("#outcome=missed", "gold"), ("", "outcome")):
                browser.back()
                self.assertEqual(browser.value("location.hash"), address)
                self.assertEqual(browser.value("document.activeElement.name"), box)

    def test_hints_show_when_they_apply(self):
        for width in WIDTHS:
            for address, pattern in [
                ("search=summer", "^$"),
                ("search=ete", "whole form or lemma, with its accents"),
                ("search=k", "^Some correct MWEs .* are hidden"),
                ("search=k&outcome=all", "^$"),
                ("outcome=spurious&gold=VID", "^No MWE passes all these filters"),
                ("gold=IRV&pred=VID", "^No MWE passes all these filters"),
                ("seen=unseen", "seen if one with the same lemmas.*gold's lemmas"),
            ]:
                browser.open(f"{self.url}#{address}", width=width)
                self.assertRegex("".join(browser.texts(".filters .lead")), pattern)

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

    def test_the_filters_scroll_away_and_one_tap_or_key_brings_them_back(self):
        bar_bottom = "document.querySelector('.filters').getBoundingClientRect().bottom"
        for width in (*WIDTHS, 640):
            browser.open(f"{self.url}#sentences", width=width)
            self.press_in("outcome")
            browser.value("scrollBy(0, 2000)")
            self.assertLess(browser.value(bar_bottom), 0)
            browser.value("document.querySelector('.to-filters').focus({preventScroll: true})")
            self.assertTrue(browser.value(FOCUS)[1])
            browser.press("Enter")
            self.assertTrue(0 < browser.value(bar_bottom) < 800)
            browser.press("Tab")
            browser.value("scrollBy(0, 2000)")
            browser.press("Tab")
            self.assertEqual(browser.value(FOCUS), ["gold", True])

    def test_typing_in_the_search_box_does_not_scroll(self):
        for width in (*WIDTHS, 640):
            browser.open(self.url, width=width)
            browser.click("[name=search]")
            top = browser.value("scrollY")
            browser.type("x")
            browser.press("ArrowLeft")
            self.assertEqual(browser.value("[scrollY, location.hash]"), [top, "#search=x"])

    def test_a_half_typed_word_moves_nothing(self):
        search = "document.forms[0].search"
        place = f"[scrollY, {search}.offsetTop, {search}.offsetLeft]"
        for width in (375, 640, *range(880, 1040, 40)):
            browser.open(f"{self.url}#sentences", width=width)
            browser.value(f"{search}.focus(); {search}.scrollIntoView(); scrollBy(0, -20)")
            before = browser.value(place)
            for letter in "summer":  # The list is empty until the last one.
                browser.type(letter)
                self.assertEqual(browser.value(place), before, (width, letter))
            self.assertEqual(self.marks(), ["Été"])

    def test_a_link_to_an_expression_shows_a_sentence_on_a_small_phone(self):
        browser.open(self.url, width=375, height=667)
        # The machine's own font may be DejaVu Sans, which is much wider than a phone's.
        browser.value("document.body.style.fontFamily = 'Arial, Liberation Sans, sans-serif'")
        browser.click('a[href^="#lemmas=x"]')
        sentence = "document.querySelector('article:not([hidden]) .sentence')"
        self.assertLess(browser.value(f"{sentence}.getBoundingClientRect().bottom"), 667)

    def test_a_printout_says_that_it_is_filtered(self):
        browser.choose("gold", "IAV")
        browser.emulate("print")
        self.assertRegex(browser.texts(".status")[0], "filtered by:\\sGold category: .IAV")
        self.assertEqual(browser.texts("form"), [])

    def test_phone_and_no_script(self):
        browser.open(self.url, width=390, scripts=False)
        self.assertEqual(self.marks()[:8], [*"abcefgh", "Été"])
        self.assertEqual(browser.texts("form"), [])
        self.assert_fits_a_phone()
        browser.open(self.url, width=390)
        self.assert_fits_a_phone()

    def test_back_after_a_fresh_load_at_an_address(self):
        self.assert_back_returns_after_a_fresh_load("tables", 'a[href^="#lemmas=x"]')

    def test_focus_starts_at_the_view_of_a_shared_link(self):
        for width in WIDTHS:
            browser.open(f"{self.url}#gold=IAV", width=width)
            browser.press("Tab")
            self.assertEqual(browser.value(FOCUS), ["outcome", True])
            browser.press("Enter")
            self.assertEqual((browser.value("location.hash"), self.marks()), ("#gold=IAV", ["c"]))

    def test_page_down_passes_over_no_line(self):
        for width in WIDTHS:
            browser.open(f"{self.url}#seen=unseen&pred=(none)", width=width)
            for _ in range(3):
                top = browser.value("scrollY")
                button = "document.querySelector('.to-filters').getBoundingClientRect().top"
                last_free_line = top + browser.value(button)
                browser.press("PageDown")
                self.assertTrue(top + 400 < browser.value("scrollY") <= last_free_line)

    def test_search_takes_a_space_for_a_joiner(self):
        joined = "\u0645\u06cc\u200c\u06a9\u0631\u062f"
        first, second = joined.split("\u200c")
        gold = cupt(f"{joined}=1:VID a=1", f"{first}=1:VID {second}=1", f"{second}=1:VID")
        self.publish(
            "analyze", *self.pair(gold, gold.replace("\t1\n", "\t*\n").replace("1:VID", "*"))
        )
        browser.open(self.url)
        for typed in (joined, f"{first} {second}"):
            self.assertEqual(self.search(typed), [joined, "a", first, second])
        self.assertEqual(self.search(f"a {first} {second}"), [joined, "a"])

    def test_search_takes_the_arabic_kaf_and_yeh_for_the_persian_ones(self):
        word = "\u06a9\u0645\u06cc"
        self.publish("analyze", *self.pair(cupt(f"{word}=1:VID", "a=1:VID"), cupt(word, "a")))
        browser.open(self.url)
        for typed in (word, "\u0643\u0645\u064a", "\u0643\u0645\u0649"):
            self.assertEqual(self.search(typed), [word])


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
        self.assertEqual(self.view(), ("open,macro,overview", "Track open: overview"))
        browser.choose("track", "closed")
        self.assertEqual(browser.texts("tbody th"), ["<i>"] * 3)
        for name, value in (("track", "open"), ("language", "GA"), ("measure", "category:VID:mwe")):
            browser.choose(name, value)
        expected = "open,GA,category:VID:mwe", "Track open: Irish (GA), Category VID"
        self.assertEqual(self.view(), expected)
        browser.choose("language", "DE")  # It has no VID.
        self.assertEqual(
            self.view(), ("open,DE,category:VID:mwe", "Track open: German (DE), All MWEs")
        )
        self.assertIn("Category VID", browser.texts(".notice")[0])
        for step in (browser.back, browser.reload):
            step()
            self.assertEqual(self.view(), expected)
            self.assertEqual(browser.texts(".notice"), [""])
            self.assertTrue(browser.value("document.title").startswith(expected[1]))

    def test_a_language_that_is_chosen_from_the_overview_shows_all_mwes(self):
        browser.choose("language", "GA")
        self.assertEqual(self.view(), ("open,GA,mwe", "Track open: Irish (GA), All MWEs"))
        self.assertEqual(browser.value("location.hash"), "#open/GA/mwe")
        self.assertEqual(browser.texts(".notice"), [""])
        browser.back()
        self.assertEqual(self.view()[0], "open,macro,overview")

    def test_addresses_that_are_not_quite_right(self):
        for address, view, notice in [
            ("closed", "closed,macro,overview", "^$"),
            ("Closed/ga/vid", "closed,GA,category:VID:mwe", "^$"),
            ("closed/GA", "closed,GA,mwe", "^$"),
            ("closed/GA/overview", "closed,GA,mwe", "^$"),
            ("closed/XX/token", "closed,macro,token", '"XX"'),
            ("nowhere", "open,macro,overview", '"nowhere"'),
        ]:
            browser.open(f"{self.url}#{address}")
            self.assertEqual(self.view()[0], view)
            self.assertRegex(browser.texts(".notice")[0], notice)

    def test_keyboard_and_back_on_a_phone(self):
        self.assert_usable_on_a_phone("open/macro/overview", 12)
        self.assert_back_returns_and_ctrl_click_stays('td a[href="#open/DE/mwe"]')

    def test_focus_returns_to_the_link(self):
        self.assert_focus_returns_to('th a[href="#open/EL/mwe"]')

    def test_arrow_keys_make_one_choice_and_keep_the_measure(self):
        for width in WIDTHS:
            browser.open(f"{self.url}#open/macro/VID", width=width)
            self.press_in("language", *["ArrowDown"] * 3)  # By way of DE, which has no VID.
            self.assertEqual(self.view()[0], "open,EU,category:VID:mwe")
            self.assertEqual(browser.texts(".notice"), [""])
            browser.back()
            self.assertEqual(self.view()[0], "open,macro,category:VID:mwe")
            browser.open(f"{self.url}#open/EU/mwe", width=width)
            self.press_in("measure", "ArrowUp")  # One language has no overview.
            self.assertEqual(self.view()[0], "open,EU,mwe")

    def test_the_first_screen_names_the_tracks(self):
        for width in WIDTHS:
            browser.open(self.url, width=width)
            self.assertIn("tracks open and closed", browser.texts(".lead")[0])
            bottom = browser.value("document.querySelector('.lead').getBoundingClientRect().bottom")
            self.assertLess(bottom, 400)

    def test_a_task_with_no_tracks_has_no_box_for_them(self):
        self.write("plain/a/DE/results.txt", report((1, 9, 11)))
        self.publish("rank", self.folder / "plain")
        browser.open(self.url)
        browser.choose("language", "DE")
        self.assertEqual(browser.texts("label span"), ["Language", "Measure"])
        self.assertEqual(browser.texts("main h2"), ["German (DE), All MWEs"])

    def test_heat_maps_lead_to_rankings(self):
        browser.choose("track", "closed")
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
        self.assertEqual(stops, ["language", "measure", "German (DE)", "Greek (EL)", "Basque (EU)"])
        browser.press("Enter")
        self.assertEqual(browser.texts(":focus"), ["Track closed: Basque (EU), All MWEs"])
        self.assertTrue(browser.value(FOCUS)[1])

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
        self.assertIn("missing: 7 languages", browser.texts("tbody th")[1])

    def test_no_script(self):
        browser.open(self.url, scripts=False)
        self.assertEqual(len(browser.texts("main h2")), 2)
        browser.click("nav summary")
        browser.click('nav a[href="#closed/macro/token"]')
        title = "Track closed: Average of all languages, All MWEs, word by word"
        self.assertEqual(browser.texts("main h2"), [title])

    def test_back_after_a_fresh_load_at_an_address(self):
        self.assert_back_returns_after_a_fresh_load(
            "open/macro/overview", '.current th a[href="#open/macro/token"]'
        )

    def test_a_category_comes_back_after_a_language_that_lacks_it(self):
        for width in WIDTHS:
            browser.open(f"{self.url}#open/EU/VID", width=width)
            self.press_in("language", "ArrowUp", "ArrowUp", "Tab")
            self.assertEqual(self.view()[0], "open,DE,category:VID:mwe")
            self.assertIn("all MWEs are shown", browser.texts(".notice")[0])
            browser.press("Tab", SHIFT)
            browser.press("ArrowDown")
            browser.press("ArrowDown")
            self.assertEqual(self.view()[1], "Track open: Basque (EU), Category VID")
            self.assertEqual(browser.texts(".notice"), [""])

    def test_all_mwes_can_be_chosen_while_they_stand_in_for_another_measure(self):
        browser.open(f"{self.url}#open/DE/VID")
        browser.choose("measure", "mwe")
        self.assertEqual(browser.texts(".notice"), [""])
        browser.choose("language", "GA")
        self.assertEqual(self.view()[0], "open,GA,mwe")
