"""Notes that were written for GitHub, Jupyter, Quarto, MyST or MkDocs."""

import base64
import re
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont

from explainer.authoring.check import check
from explainer.errors import AuthorError
from tests.support import tree


def article(course, markdown):
    course.lesson(markdown)
    return course.html().article


def notices(course):
    return [(notice.place.line, notice.message) for notice in course.report.notices]


def test_front_matter_gives_the_title_and_holds_back_a_draft(course):
    course.write("lessons/1-a.md", '---\npage-layout: full\ntitle: "A: *one*"\nauthor: Unseen\n---\nText')
    course.write("lessons/2-b.md", "---\ntitle: B\ndraft: false\n...\n\n# B\nText")
    course.write("lessons/3-c.md", "---\ndraft: true\n---\n# Unseen\n/// player | four\n///")
    course.write("lessons/4-d.md", '+++\ntitle = "Unseen"\ndraft = true\n+++\nText')
    course.write("lessons/5-e.md", "\n+++\nDraft = true\n+++\n# Unseen")
    course.write("lessons/6-f.md", "<!-- To do:\nall -->\n\n---\ndraft: true\n---\n# Unseen")
    course.write("lessons/7-g.md", "---\n# Not yet\npublished: false\n---\n# Unseen")
    course.write("lessons/8-h.md", "---\nStatus: draft\n---\n# Unseen")
    course.write("lessons/9-i.md", "---\npublished: 2024-03-01\n---\n# I\n```\ndraft: true\n```")
    course.scenario("four")
    assert course.html("i").h1.text == "I"
    assert [[h1.text for h1 in course.html(slug).select("h1")] for slug in "ab"] == [["A: one"], ["B"]]
    assert not [name for name, content in tree(course.out).items() if b"Unseen" in content or "four" in name]
    assert check(course.root, None) == []


@pytest.mark.parametrize("text", ["# A comment\n---\ndraft: true\n---\n", "Title: A\n\nPublished: false\n# A"])
def test_a_draft_mark_outside_front_matter_stops_the_build(course, text):
    course.write("lessons/1-a.md", text)
    [problem] = course.problems()
    assert problem.startswith("lessons/1-a.md:3: ") and "is not in front matter" in problem


def test_what_only_another_tool_could_run_gets_a_note(course):
    course.write("lessons/2-b.ipynb", "{}")
    chunks = "```{r}\nknitr::include_graphics('a.png')\n```\n```{r, fig.cap='A'}\nplot(x)\n```\n"
    article(course, chunks + "```{python}\n#| fig-cap: A\n```\nOf `r < 1`,\n`r nrow(d)` rows and `{python} n`.")
    found = [(line, message.partition(". ")[2].split()[0]) for line, message in notices(course)]
    assert sorted(found) == [(1, "Export"), (3, "Save"), (6, "Save"), (9, "Save"), (13, "Write"), (13, "Write")]


def test_footnotes_are_numbered_by_first_mention_and_link_both_ways(course):
    page = article(course, "One[^b] two[^a][^b].\n\n[^a]: Ay $x$\nlazy.\n\n    More.\n[^b]: Bee.\n\nThe end.")
    assert [mark.text for mark in page.select("sup")] == ["1", "2", "1"]
    notes = [page.select_one(mark["href"]) for mark in page.select("sup a")]
    assert [note.div.text.split() for note in notes[:2]] == [["Bee."], ["Ay", "x", "lazy.", "More."]]
    assert page.select_one(notes[0].a["href"]) is page.sup.a
    assert page.find_parent("html").select_one("meta[name=description]")["content"] == "One two."


def test_a_footnote_in_a_fold_stays_in_the_fold(course):
    assert "Four" in article(course, "::: solution\nSee[^1]\n\n[^1]: Four\n:::").details.ol.text


def test_a_fenced_callout_may_define_footnotes_links_and_equations(course):
    inside = "See[^1] [this].\n\n[^1]: Four\n\n[this]: https://e.org\n\n$$x \\label{a}$$"
    page = article(course, f"As \\eqref{{a}} and \\eqref{{b}}.\n\n```{{note}}\n{inside}\n```\n$$y$$ {{#b}}")
    assert [link["href"] for link in page.select("p a")] == ["#a", "#b", "#footnote-F1", "https://e.org"]
    assert notices(course) == []


def test_a_task_list_has_boxes(course):
    boxes = article(course, "- [x] done\n- [ ] to do").select("li input[type=checkbox][disabled]")
    assert [(box.has_attr("checked"), box.parent.text.strip()) for box in boxes] == [(True, "done"), (False, "to do")]


NOTES = {
    "> [!WARNING]\n> Body": "Warning",
    "> [!tip] A *title*\n> Body": "A title",
    "::: {.callout-tip}\nBody\n:::": "Tip",
    '::: {.callout-note title="A title"}\nBody\n:::': "A title",
    ":::{.callout-note}\n\n## A title\nBody\n:::": "A title",
    "::: tip A title\nBody\n:::": "A title",
    "!!! note\n\n    Body": "Note",
    '!!! danger inline "A title"\n    Body': "A title",
    "```{note}\nBody\n```": "Note",
    ":::: columns\n::: theorem\nBody\n:::\n::::": "Theorem",
    "- > [!NOTE]\n  > Body": "Note",
}
FOLDS = {
    "::: solution\nBody\n:::": "Solution",
    "::: {#sol-one}\nBody\n:::": "Solution",
    '::: {.callout-tip collapse="true"}\n## A title\nBody\n:::': "A title",
    "> [!note]- A title\n> Body": "A title",
    '??? tip "A title"\n    Body': "A title",
    "!!! solution\n    Body": "Solution",
    "```{admonition} A title\n:class: dropdown\nBody\n```": "A title",
    "::: Lösung\nBody\n:::": "Lösung",
    "```{r, echo=FALSE}\nBody\n```": "Code",
}


def test_callouts_become_notes_and_solutions_become_folds(course):
    page = article(course, "\n\nText\n\n".join([*NOTES, *FOLDS]))
    assert [note.text.split() for note in page.select(".note")] == [[*x.split(), "Body"] for x in NOTES.values()]
    folds = page.select("details:not([open])")
    assert [fold.text.split() for fold in folds] == [[*title.split(), "Body"] for title in FOLDS.values()]


@pytest.mark.parametrize(
    "markdown",
    [
        "::: solution\nSeventeen\n:::",
        "/// details | Solution\nSeventeen\n///",
        '::: {.callout-tip collapse="true"}\n## Worked solution 2\nSeventeen\n:::',
        "> [!note]- **Answers**\n> Seventeen",
        "<details>\n<summary>Show the answer</summary>\n\nSeventeen\n\n</details>",
        "::: solution\nCount them.\n## Seventeen\n:::",
        "::: solution\n/// timeline\n- Seventeen: a\n///\n:::",
        "/// quiz | How many?\n    answer: 17\n> ## Seventeen\n///",
        "/// lab | four\n    task: assign\nHint: Seventeen\n\n> Seventeen\n///",
    ],
)
def test_neither_search_nor_the_contents_give_a_solution_away(course, markdown):
    course.scenario("four")
    course.lesson(f"{markdown}\n\nAfterwards")
    page = course.html()
    assert "Seventeen" in str(page.article) and "Seventeen" not in page.select_one(".lesson-list").text
    index = course.html("index").select_one("#data-search").text
    assert "Afterwards" in index and "Seventeen" not in index


def test_an_image_with_attributes_is_a_sized_figure(course):
    course.write("data/p.svg", "<svg/>")
    figure = article(course, "![A *bend* at $k$](../data/p.svg){#fig-a width=50%}\n\n[See](#fig-a)").figure
    assert (figure.img["style"], figure.figcaption.em.text, figure.text) == ("width:50%", "bend", "A bend at k")
    assert notices(course) == []


@pytest.mark.parametrize("info", ["{python}", "{r first, fig.width=4}", "{.python}", "{code-cell} ipython3"])
def test_a_chunk_is_highlighted(course, info):
    assert article(course, f"```{info}\nif (1): 2\n```").select_one("pre :is(.k, .kr)").text == "if"


def test_what_is_on_the_web_becomes_a_link_with_a_note(course):
    page = article(
        course,
        "![A plot](https://e.org/a.png) [![Open](https://e.org/b.svg)](https://e.org/c)\n\n"
        '<iframe width="5" src="https://www.youtube.com/embed/x_1?rel=0" title="A talk"></iframe>',
    )
    assert [(link.text, link["href"]) for link in page.select("a[href^=https]")] == [
        ("A plot", "https://e.org/a.png"),
        ("Open", "https://e.org/c"),
        ("A talk", "https://www.youtube.com/watch?v=x_1"),
    ]
    assert not page.select("img, iframe")
    assert [notice.place.line for notice in check(course.root, None)] == [3, 3, 5]


RAW = {
    "[see @lloyd82, p. 3]": "citation",
    "As @fig-elbow shows": "Write a link",
    "See \\eqref{none}": "labelled equation",
    "{{< video a.mp4 >}}": "directive",
    "{% include a.html %}": "directive",
    "```{figure} a.png\n```": "directive",
    "See {ref}`starts`": "MyST",
    "Text[^9]": "no footnote",
    "[Text]{.smallcaps}": "Remove it",
    "!!! note": "Indent",
    "Centroid\n: A mean": "definition",
    ": The scores": "caption",
    "*[SSE]: Sum of squared errors": "abbreviation",
    "The ==main point== is": "highlight",
    "In m^2^": "superscript",
    "Text %% the answer %%": "Obsidian",
    "\\newpage": "LaTeX",
    "So $ mean(x) / 2 $ is": "may be maths",
    "The $\\mu and more": "outside maths",
    "| a |\n|---|---|": "no table",
    "<center>**Bold**</center>": "blank line",
    "</details>": "closes nothing",
    "<div>": "never closed",
}


def test_check_names_markup_that_stays_raw(course):
    for number, markdown in enumerate(RAW):
        course.lesson(markdown, f"{number:02}-l{number}")
    course.lesson("Mail a@b.org, @ann, `[@key]`, \\[@key], C:\\Users\\ann, {1, 2} or a[i][j] for $5!!!", "99-clean")
    course.lesson("If a==b or c == d, 5%% of x^2+y^2, 2^3^{4}, ~3 to ~4 **so** : there", "98-plain")
    course.lesson("**Term**: a meaning\n\n<p><b>Term</b>: a meaning</p>", "97-terms")
    assert course.problems() == []
    with pytest.raises(AuthorError) as error:
        check(course.root, None)
    for problem, words in zip(error.value.problems, RAW.values(), strict=True):
        assert words in problem.message


INLINE = [r"\(x_i\)", r"\\(x_i\\)", "$ x_i $", "$`x_i`$", "<center>$x_i$</center>", "It costs $ 3 = $x_i$"]
DISPLAYED = [
    r"\[ x_i \]",
    "\\[\nx_i\n+ 1\n\\]",
    "\\begin{align*}\nx_i &= 1 \\\\\n- 2\n\\end{align*}",
    "The cost is $$x_i = a\n- b$$ in all",
    "The cost is $$x_i\n=\nb$$ or $$a\n+ b$$",
    "1. Take $$\nx_i\n$$",
    "> $$\n> x_i\n> - 1\n> $$",
    "<div>\n$$x_i &lt; 1$$\n</div>",
    r"$$x_i \text{ if $k$ or $n$ is odd}$$",
]


@pytest.mark.parametrize("markdown", INLINE + DISPLAYED)
def test_every_usual_way_to_write_maths(course, markdown):
    page = article(course, markdown)
    assert (page.math.msub.text, page.math.has_attr("display")) == ("xi", markdown in DISPLAYED)
    assert not page.select("ul, h2")
    assert notices(course) == []


@pytest.mark.parametrize(
    ("markdown", "formulas"),
    [
        ("So $g = a\n- b$ and $c\n+ d$ here\n- $e$", ["g=a−b", "c+d", "e"]),
        ("- So $g = a\n  - b$", ["g=a−b"]),
        ("With $ k $ and $ f(x) + 1 $", ["k", "f(x)+1"]),
        ("So \\[ (x - m) / s \\] and\n\\[x + y\\]", ["(x−m)/s", "x+y"]),
        ("R$^2$, 2$k$, the $n$th, 设$ab$为", ["2", "k", "n", "ab"]),
    ],
)
def test_maths_is_found_across_lines_and_with_no_command(course, markdown, formulas):
    assert [math.text for math in article(course, markdown).select("math")] == formulas
    assert notices(course) == []


def test_equations_are_numbered_and_referred_to_from_anywhere(course):
    page = article(
        course,
        r"""
        See \eqref{b}, @eq-cost, $\eqref{a}$ and \ref{d}.

        $$J = 22 \tag{2} \label{a}$$

        $$
        J = 1
        $$ {#eq-cost}

        \begin{align} x &= 1 \label{b} \\ y &= 2 \\ z &\overset{\eqref{a}}{=} 3 \tag{*}\label{d} \end{align}
        """,
    )
    links = page.h1.find_next("p").select("a")
    assert [link.text for link in links] == ["(3)", "(1)", "(2)", "*"]
    assert [page.find(id=link["href"][1:]).text for link in links] == ["(3)", "(1)", "(2)", "(*)"]
    rows = [[cell.text for cell in row if cell.text] for row in page.select("mtr")]
    assert rows == [["J=22", "(2)"], ["J=1", "(1)"], ["x", "=1", "(3)"], ["y", "=2"], ["z", "=(2)3", "(*)"]]


def test_a_macro_serves_the_rest_of_its_lesson_only(course):
    page = article(
        course,
        r"""
        $$\newcommand{\R}{\mathbb{R}} \renewcommand\vec[1]{\mathbf{#1}} \DeclareMathOperator{\tr}{tr}$$

        \newcommand{\norm}[2][2]{\|#2\|_#1}

        $\def\half#1{\frac{#1}2} \vec x \in \R^\half1$ and $\tr A = \norm{a} + \norm[1]{b}$
        """,
    )
    assert [math.text for math in page.select("math")] == ["𝐱∈ℝ12", "trA=‖a‖2+‖b‖1"]
    assert page.h1.find_next("p").math
    course.lesson(r"$\norm{a}$", "02-next")
    assert "no command \\norm" in course.problems()[0]


def test_only_a_page_with_maths_carries_the_font_and_only_its_own_glyphs(course):
    course.lesson(r"$\left( h + x \right)$")
    packed = re.search(r"data:font/woff;base64,([^)]+)", course.html().style.text)[1]
    font = TTFont(BytesIO(base64.b64decode(packed)))
    assert set(map(chr, font.getBestCmap())) == set("(+)hxℎ𝑥")
    assert font["MATH"].table.MathVariants.VertGlyphCount == 2
    assert "Open Font License" in font["name"].getDebugName(13)
    assert "Lesson Maths" not in course.html("index").style.text
