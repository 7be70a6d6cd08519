import re
import unittest

from parseme_eval.tables.html import link, table_html
from parseme_eval.tables.render import render
from parseme_eval.tables.table import Number, Score, Table


def shown(name, format_name):
    table = Table(name, [name, "n"], [[name, Number("-0.5")]])
    return table_html(table) if format_name == "html" else render([table], format_name)


class RenderTest(unittest.TestCase):
    def test_names_stay_text_in_titles_headers_and_cells(self):
        for format_name, name, escaped in [
            ("html", "<b>a&b", "&lt;b&gt;a&amp;b"),
            ("markdown", "<b>x|y_*", r"&lt;b&gt;x\|y\_\*"),
            ("latex", "a_b&c%", r"a\_b\&c\%"),
            ("latex", r"[\x<--", r"{[}\textbackslash{}x\textless{}-{}-{}"),
            ("text", "a\x1b\nb", r"a\x1b\nb"),
        ]:
            self.assertEqual(
                shown(name, format_name).replace(r"\allowbreak{}", "").count(escaped), 3
            )

    def test_a_markdown_note_stays_a_paragraph_whatever_name_it_starts_with(self):
        for name, escaped in [
            ("1) parser", r"1\) parser"),
            ("12. parser", r"12\. parser"),
            ("- parser", r"\- parser"),
            ("    + parser", r"\+ parser"),
            ("1.5-parser 1) x", "1.5-parser 1) x"),
        ]:
            table = Table("T", ["x"], [["a"]], caveats=[f"{name} leads."])
            paragraphs = render([table], "markdown", [f"{name} leads."]).rstrip().split("\n\n")
            self.assertEqual(paragraphs[2:], [f"{escaped} leads."] * 2)

    def test_the_text_of_a_link_stays_text(self):
        self.assertEqual(link("a", "<b>"), '<a href="#a">&lt;b&gt;</a>')

    def test_figures_stay_in_line_when_some_say_how_many_languages_they_cover(self):
        table = Table("T", ["F"], [[Score.of(0.5).over(2, 5)], [Score.of(0.25).over(5, 5)]])
        self.assertEqual(render([table], "text"), "## T\n     F\n0.5000 (2 of 5)\n0.2500\n")

    def test_a_wide_latex_table_puts_deviations_below_their_means(self):
        for columns, with_deviation, is_stacked in ((11, 3, True), (10, 3, False), (11, 2, False)):
            row = [Score.of(0.5, 0.1 if at < with_deviation else None) for at in range(columns)]
            latex = render([Table("T", ["x"] * columns, [row] * 21)], "latex")
            self.assertEqual(("shortstack" in latex, latex.count("(continued)")), (is_stacked,) * 2)
            self.assertIn("{tabular}{" + "r" * columns, latex)

    def test_csv_defuses_formulas_but_not_numbers(self):
        self.assertEqual(shown("=1+1,", "csv"), '"\'=1+1,",n\n"\'=1+1,",-0.5\n')
        self.assertIn("a;'=1+1;' @b;c,-0.5", shown("a;=1+1; @b;c", "csv"))

    def test_csv_joins_tables_with_the_same_columns(self):
        tables = [Table("", ["x"], [["1"]], [("key", value)]) for value in "ab"]
        self.assertEqual(
            render([*tables, Table("", ["y"], [["2"]])], "csv"), "key,x\na,1\nb,1\n\ny\n2\n"
        )

    def test_wide_characters_line_up(self):
        table = Table("T", ["verb", "n"], [["看到", Number(1)], ["e\u0301", Number(10)]])
        self.assertEqual(render([table], "text"), "## T\nverb   n\n看到   1\ne\u0301     10\n")

    def test_long_latex_table_is_split(self):
        latex = render([Table("T", ["x"], [["a"]] * 41)], "latex")
        self.assertEqual((latex.count(r"\begin{table}"), latex.count("a \\\\")), (2, 41))

    def test_the_best_score_of_each_column_is_bold(self):
        rows = [
            [Score.of(0.31, 0.02), Score.of(0), Number("0.9")],
            [Score.of(0.31), Score.of(0), Number("0.1")],
            [Score.of(0.3), "missing", Number("0.1")],
        ]
        markdown, latex, text = (
            render([Table("T", "abc", rows)], name) for name in ("markdown", "latex", "text")
        )
        self.assertEqual((markdown.count("**"), markdown.count("**0.3100**")), (4, 2))
        self.assertIn(r"\textbf{0.3100} $\pm$ 0.0200", latex)
        self.assertIn("\n0.3100 ± 0.0200 ", text)

    def test_latex_names_its_preamble_and_shrinks_to_fit(self):
        for word, fonts in (
            ("« ę »", r"\usepackage[T1]{fontenc}"),
            ("کار", r"\usepackage{fontspec}"),
        ):
            preamble, _, rest = shown(word, "latex").partition("\n")
            self.assertIn(rf"needs: \usepackage{{graphicx}} {fonts}", preamble)
            self.assertIn(r"\resizebox", rest)


class MarksTest(unittest.TestCase):
    def test_figures_are_set_right_and_text_left(self):
        table = Table("T", ["name", "size"], [["a", Number(1)]])
        self.assertIn("| ---- | ---: |", render([table], "markdown"))
        self.assertIn(r"\begin{tabular}{lr}", render([table], "latex"))
        self.assertIn('<th scope="row" class="name">a</th><td class="number">1', table_html(table))

    def test_a_caption_explains_brackets_if_there_are_any(self):
        for part, caption in ((2, "T}"), (1, "T. Brackets say")):
            table = Table("T", ["F"], [[Number(1).over(part, 2)]])
            self.assertIn(rf"\caption{{{caption}", render([table], "latex"))

    def test_latex_clears_the_page_after_every_twelve_tables(self):
        out = render([Table("T", ["F"], [[Number(1)]])] * 25, "latex")
        batches = [len(re.findall("begin.table", each)) for each in out.split(r"\clearpage")]
        self.assertEqual(batches, [12, 12, 1])
