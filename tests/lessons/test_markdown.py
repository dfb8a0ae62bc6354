import random

import pytest


def body(course, markdown):
    course.lesson(markdown)
    article = course.html().article
    return "".join(map(str, article.h1.find_next_siblings(lambda tag: tag.name != "nav" and not is_progress(tag))))


def is_progress(tag):
    return "progress" in str(tag.attrs)


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("Text\n- a\n- b", "<p>Text</p><ul><li>a</li><li>b</li></ul>"),
        ("- a\n  - b\n- c", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("- a\n    - b\n        - c", "<ul><li>a<ul><li>b<ul><li>c</li></ul></li></ul></li></ul>"),
        ("- a\n\t- b", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("3. a\n   * b\n4. c", '<ol start="3"><li>a<ul><li>b</li></ul></li><li>c</li></ol>'),
        ("1) a\n2) b", "<ol><li>a</li><li>b</li></ol>"),
        ("- a\n\n- b", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
        ("- a\n1. b", "<ul><li>a</li></ul><ol><li>b</li></ol>"),
        ("- a\nlazy", "<ul><li>alazy</li></ul>"),
        ("It was\n1957. Then", "<p>It was1957. Then</p>"),
        ("- a\n  ```\n  - b\n  ```", '<ul><li>a<pre tabindex="0"><code>- b</code></pre></li></ul>'),
        ("> a\n> - b", "<blockquote><p>a</p><ul><li>b</li></ul></blockquote>"),
        ("* * *", "<hr/>"),
        ("#hashtag", "<p>#hashtag</p>"),
        ("**Bold** start", "<p><strong>Bold</strong> start</p>"),
        ("~~gone~~", "<p><del>gone</del></p>"),
        ("Tea is $3, cake $5", "<p>Tea is $3, cake $5</p>"),
        ("From $3-$5, or \\$x\\$", "<p>From $3-$5, or $x$</p>"),
        ("`$x$ {{ a.k }}`", "<p><code>$x$ {{ a.k }}</code></p>"),
        ("{% include 'x' %} {# y #}", "<p>{% include 'x' %} {# y #}</p>"),
        ("```\n{{ x }}\n/// note\n```", '<pre tabindex="0"><code>{{ x }}/// note</code></pre>'),
        ("Text\n\n    {{ x }}", '<p>Text</p><pre tabindex="0"><code>{{ x }}</code></pre>'),
        ("a <!-- secret --> b\n<!-- more\n\n/// quiz\n-->", "<p>a  b</p>"),
        ("`<!-- kept -->`", "<p><code>&lt;!-- kept --&gt;</code></p>"),
        (
            "See https://example.org/a_b_c.",
            '<p>See <a href="https://example.org/a_b_c">https://example.org/a_b_c</a>.</p>',
        ),
        ("- [a][r]\n\n[r]: https://example.org", '<ul><li><a href="https://example.org">a</a></li></ul>'),
        ("##\N{NO-BREAK SPACE}A\nb\n\N{NO-BREAK SPACE}\nc", '<h2 id="a">A</h2><p>b</p><p>c</p>'),
        ("## C#", '<h2 id="c">C#</h2>'),
        ("a\\\nb", "<p>a<br/>b</p>"),
        ("If x<y and y>z, use <b>a</b> <script>", "<p>If x&lt;y and y&gt;z, use <b>a</b> &lt;script&gt;</p>"),
        ("a <code>{{ x }}</code>", "<p>a <code>{{ x }}</code></p>"),
        ("[Aside]: $1 or \\{{ 2 }}, say", "<p>[Aside]: $1 or {{ 2 }}, say</p>"),
        ("```\na\tb\n> ```\n    ```\n```", '<pre tabindex="0"><code>a\tb&gt; ```    ```</code></pre>'),
        ("    ```\n\n<!-- secret -->", '<pre tabindex="0"><code>```</code></pre>'),
        (
            "(https://e.org/A_(b)?c&copy=1)",
            '<p>(<a href="https://e.org/A_(b)?c&amp;copy=1">https://e.org/A_(b)?c&amp;copy=1</a>)</p>',
        ),
        ("While i<n, set j=0 and stop once k>2.", "<p>While i&lt;n, set j=0 and stop once k&gt;2.</p>"),
        ("If i<n and j=0 and k>2", "<p>If i&lt;n and j=0 and k&gt;2</p>"),
        ("<p>If i<n and k>2</p>", "<p>If i&lt;n and k&gt;2</p>"),
        ("Run it on <marks.csv> or <?> now", "<p>Run it on &lt;marks.csv&gt; or &lt;?&gt; now</p>"),
        ("[1]\n\n[1]:\n  ab:c", '<p><a href="ab:c">1</a></p>'),
        ("[1]\n\n> Q\n>\n> [1]: ab:c", '<p><a href="ab:c">1</a></p><blockquote><p>Q</p></blockquote>'),
        ("[1] [2]\n\n[1]: ab:c\n[2]: xy:z", '<p><a href="ab:c">1</a> <a href="xy:z">2</a></p>'),
        ("Tea is $ 3 and cake $ 5", "<p>Tea is $ 3 and cake $ 5</p>"),
        ("Tea = $ 3 and cake = $ 5", "<p>Tea = $ 3 and cake = $ 5</p>"),
        ("\\[1\\] and \\[a\\_b\\] \\(see above\\)", "<p>[1] and [a_b] (see above)</p>"),
        ("[a](https://e.org/b\\(1\\))", '<p><a href="https://e.org/b(1)">a</a></p>'),
        ("[a](ab:c/$d/$e) $ 5", '<p><a href="ab:c/$d/$e">a</a> $ 5</p>'),
        ("https://e.org?$a=1&$b=2", '<p><a href="https://e.org?$a=1&amp;$b=2">https://e.org?$a=1&amp;$b=2</a></p>'),
        ('<a href="https://e.org/$a/$b">c</a>', '<p><a href="https://e.org/$a/$b">c</a></p>'),
        ("k*, n*, and p* or a*(b)*c", "<p>k*, n*, and p* or a*(b)*c</p>"),
        ('*k*, **n**. *"p"* 是**“a”**', '<p><em>k</em>, <strong>n</strong>. <em>"p"</em> 是<strong>“a”</strong></p>'),
        ("df$x + df$y, d$a_b + f(d)$c", "<p>df$x + df$y, d$a_b + f(d)$c</p>"),
        ("10$, 20$ or 10 $ y 20 $, in $ or $", "<p>10$, 20$ or 10 $ y 20 $, in $ or $</p>"),
        ("Set $HOME for:\n- 5 $", "<p>Set $HOME for:</p><ul><li>5 $</li></ul>"),
        ("Pay $5 for:\n- tea, 3$", "<p>Pay $5 for:</p><ul><li>tea, 3$</li></ul>"),
        ("\\[ \\] In \\[m/s\\]\n\n\\[Figure here\\]", "<p>[ ] In [m/s]</p><p>[Figure here]</p>"),
        ("## Split {a, b}", '<h2 id="split-a-b">Split {a, b}</h2>'),
        ("## Starts {#first .unnumbered}", '<h2 id="first">Starts</h2>'),
        ("<div>\n\n- a\n\n</div>", "<div><ul><li>a</li></ul></div>"),
    ],
)
def test_markdown_reads_as_on_github(course, markdown, html):
    assert body(course, markdown).replace("\n", "") == html


def test_headings_get_github_anchors_and_fill_the_contents(course):
    course.lesson("# Title\n## What's *new*?\n## 身長 と Größe\n## Again\n## Again\nSetext\n---")
    page = course.html()
    anchors = ["whats-new", "身長-と-größe", "again", "again-1", "setext"]
    assert [heading["id"] for heading in page.select("article h2[id]")][:5] == anchors
    assert [link["href"][1:] for link in page.select(".lesson-list ul a")] == anchors


def test_maths_becomes_mathml_even_with_doubled_braces_or_list_marks(course):
    course.lesson("Inline $\\frac{{a}}{b_i}$ and\n$$\nx\n- y\n$$\n\n```math\nz\n```")
    page = course.html()
    assert page.select_one("math mfrac msub")
    assert len(page.select("math[display=block]")) == 2
    assert not page.select("article li")


def test_code_is_highlighted_and_tables_scroll(course):
    course.lesson("```python\nimport numpy\n```\n\nStraight above:\n| a | b |\n|---|---|\n| 1 | 2 |")
    page = course.html()
    assert page.select_one("pre .kn").text == "import"
    assert [cell.text for cell in page.select(".scroll-x td")] == ["1", "2"]


def test_an_escaped_bar_is_a_bar_in_a_cells_code(course):
    course.lesson("| `a \\| b` | c |\n|---|---|\n| **`x \\|> f()`** | \\| |\n\n`a \\| b`")
    assert [code.text for code in course.html().select("article code")] == ["a | b", "x |> f()", "a \\| b"]


def test_search_keeps_the_cells_of_a_table_apart(course):
    course.lesson("| Term | Meaning |\n|---|---|\n| Elbow | A bend |")
    assert '"Term · Meaning · Elbow · A bend"' in course.html("index").select_one("#data-search").text


def test_blocks_nest_with_the_same_or_more_slashes(course):
    course.lesson("//// details | Outer *one*\n    open: true\n/// note\n/// note | In\ntext\n///\n///\n////")
    fold = course.html().select_one("details.fold[open]")
    assert fold.summary.em.text == "one"
    assert fold.select_one(".note .note").text.split() == ["In", "text"]


@pytest.mark.parametrize("unit", ["[a](", "![", "<svg>", "<div><pre ", "<div><h1>", "*a **a "])
def test_thousands_of_unclosed_marks_build_or_are_reported(course, unit):
    course.lesson(unit * 3000)
    assert all(problem.startswith("lessons/01-intro.md:3: ") for problem in course.problems())


def test_values_stay_text_in_attributes_and_may_come_from_a_dotted_name(course):
    course.scenario("Run v1.2", "title = '\"><b>'\nk = 1\n[data]\npoints = [1]")
    course.lesson('[Aside]: {{ Run v1.2.k }} is <abbr title="{{ Run v1.2.title }}">k</abbr>')
    abbreviation = course.html().abbr
    assert (abbreviation["title"], abbreviation.parent.text) == ('"><b>', "[Aside]: 1 is k")


def test_a_picture_is_inlined_whatever_its_alt_text_holds(course):
    course.write("data/p.svg", "<svg/>")
    course.lesson('![$k$ groups](../data/p.svg) <img alt="a < b" src="../data/p.svg">')
    pictures = [(picture["alt"], picture["src"][:5]) for picture in course.html().select("article img")]
    assert pictures == [("k groups", "data:"), ("a < b", "data:")]


def test_any_jumble_of_markup_builds_or_is_reported(course):
    starts = ["", "  ", "    ", "- ", "1. ", "> ", "# ", "\t"]
    ends = ["", "a", "```", "/// note", "///", "$$", "$x", "<div>", "{{", "---", "[a](", "| a |", "-", "<!-- -->", "\\"]
    rng = random.Random(0)
    for number in range(150):
        lines = ["".join(rng.choices(starts, k=2)) + rng.choice(ends) for _ in range(8)]
        course.lesson("# T\n" + "\n".join(lines), f"{number}-l{number}")
    assert all(1 < int(problem.split(":")[1]) <= 9 for problem in course.problems())
