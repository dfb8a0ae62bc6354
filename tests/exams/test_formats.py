"""What Moodle's importer, Canvas's importer and a printer need."""

import re
import zipfile
from base64 import b64decode
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from lxml import etree
from PIL import Image

from explainer.errors import AuthorError
from explainer.exams.command import write_exam
from tests.exams.support import EVERY_KIND, GRID, SUFFIXES, bank, make, read_bank, said, words

# Moodle's list of grades, as percentages.
GRADES = [0, 5, 10, 100 / 9, 12.5, 100 / 7, 100 / 6, 20, 25, 30, 100 / 3, 40, 50, 60, 70, 75, 80, 90, 100]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    return {kind: write_exam(EVERY_KIND, 2, 918273645, kind, folder / f"x{end}") for kind, end in SUFFIXES.items()}


@pytest.fixture(scope="module")
def moodle(written):
    return read_bank(written["moodle"].files[0])


def test_moodle_has_a_category_for_each_question_with_its_marks_and_feedback(moodle):
    kinds = [(q.category, q.element.get("type"), q.element.findtext("defaultgrade")) for q in moodle]
    assert kinds[:7] == [
        *[("01a. One round by hand", "numerical", "2")] * 2,
        *[("01b. One round by hand", "multichoice", "1")] * 2,
        ("02a. What always holds", "multichoice", "1.5"),
        ("02b. What always holds", "ordering", "1"),
        ("02c. What always holds", "essay", "3"),
    ]
    assert ("05. Predict: move (y)", "numerical", "0.5") in kinds
    number, _, choice, _, several, order, essay = moodle[:7]
    assert number.fractions == [100, 0] and "have moved" in number.element.findtext("answer[2]/feedback/text")
    assert "smallest squared" in number.element.findtext("hint/text")
    assert "Now the centroids" in choice.stem and "Now the centroids" not in number.stem
    assert "Eight shops" in choice.stem and "<mfrac>" in choice.html and "<table" in several.html
    assert several.fractions == [33.33333, 33.33333, 33.33333, -100]
    assert [option.split()[0] for option in order.options] == ["Measure", "Give", "Move"]
    assert order.element.findtext("gradingtype") == "ALL_OR_NOTHING" and order.element.findtext("shownumcorrect")
    assert "than the mean" in essay.element.findtext("graderinfo/text")


def test_any_number_of_right_options_gets_grades_that_moodle_has(course):
    options = ["\n".join(f"- [{'x' if at < right else ' '}] Item {at}" for at in range(21)) for right in range(2, 21)]
    for question in bank(course, "\n".join(f"/// quiz | Which?\n{listed}\n///" for listed in options)):
        assert all(min(abs(abs(fraction) - grade) for grade in GRADES) < 0.001 for fraction in question.fractions)
        assert sum(fraction for fraction in question.fractions if fraction > 0) == pytest.approx(100, abs=0.001)


def test_a_picture_travels_with_its_question_and_has_a_text_alternative(moodle):
    images = [(q, image) for q in moodle for image in BeautifulSoup(q.html, "html.parser").select("img")]
    assert len(images) == 48
    for question, image in images:
        name = re.fullmatch(r"@@PLUGINFILE@@/([0-9a-f]{16}\.webp)", image["src"])[1]
        picture = Image.open(BytesIO(b64decode(question.element.findtext(f"questiontext/file[@name='{name}']"))))
        assert picture.size == (2 * int(image["width"]), 2 * int(image["height"]))
        assert re.fullmatch(r"A plot of \d+ points\D*", image["alt"])


def test_the_qti_package_has_the_same_questions_and_keys(written, moodle):
    package = zipfile.ZipFile(written["qti"].files[0])
    manifest = etree.fromstring(package.read("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.iter("{*}file")} == set(package.namelist()) - {"imsmanifest.xml"}
    text = package.read(manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href"))
    assert set(re.findall(r'\$IMS-CC-FILEBASE\$/([^"]+)', text.decode())) <= set(package.namelist())
    items = list(etree.fromstring(text).iter("{*}item"))
    for item, question in zip(items, moodle, strict=True):
        kind, points = (entry.text for entry in item.iter("{*}fieldentry"))
        group = item.getparent()
        assert group.findtext(".//{*}selection_number") == "1"
        assert points == group.findtext(".//{*}points_per_item") == question.element.findtext("defaultgrade")
        if kind == "essay_question":
            continue
        [test] = [score.getparent()[0] for score in item.iter("{*}setvar")]
        stem = item.findtext("{*}presentation/{*}material/{*}mattext")
        labels = {x.get("ident"): words(x.findtext(".//{*}mattext")) for x in item.iter("{*}response_label")}
        chosen = [equal.text for equal in test.iter("{*}varequal") if not equal.getparent().tag.endswith("}not")]
        if kind == "numerical_question":
            low, high = (float(test.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
            key, tolerance = float(question.right[0]), float(question.element.findtext("answer/tolerance"))
            assert [low, *map(float, chosen), high] == pytest.approx(
                [key - tolerance, key, key + tolerance], abs=5.1e-5
            )
        elif kind == "ordering_question":
            listed = dict(zip("ABC", BeautifulSoup(stem, "html.parser").select("ol li"), strict=True))
            assert [words(str(listed[labels[ident]])) for ident in chosen] == question.options
        else:
            assert [labels[ident] for ident in chosen] == question.right


def test_the_command_says_what_a_platform_cannot_express(written):
    moodle, canvas = ("\n".join(said(written[kind].notices)) for kind in ("moodle", "qti"))
    assert "43: Moodle cannot mark several options all or nothing" in moodle
    assert "82: a platform's numerical question takes one number" in moodle
    assert "11: Canvas gives full marks to every listed number" in canvas
    assert "52: Canvas takes only plain text to put in order" in canvas


def canvas(course, lesson, **options):
    package = zipfile.ZipFile(make(course, lesson, kind="qti", **options).files[0])
    return "".join(package.read(name).decode() for name in package.namelist() if name.endswith(".xml"))


def test_canvas_can_mark_a_small_key_or_the_command_stops(course):
    quiz = "/// quiz | What?\n    answer: {}\n    tolerance: 0.2%\n///"
    with pytest.raises(AuthorError, match="Canvas rounds an answer to four decimals"):
        canvas(course, quiz.format(0.00006879))
    low, high = map(float, re.findall(r"([\d.]+)</var[gl]te>", canvas(course, quiz.format(0.006879))))
    assert 0.0068 < low <= 0.006879 < 0.0069 <= high < 0.007


def test_canvas_gets_a_long_table_whole_and_keeps_worked_answers_back(course):
    course.scenario("long", 'k = 2\n[data]\ngenerator = "blobs"\nn = 100')
    lesson = "## One\n/// data | long\n///\n{}\n/// quiz | $a \\quad b$?\n    answer: {{{{ long.rows[99][0] }}}}\n///"
    written = canvas(course, lesson.format(""), variants=1)
    assert "All 100 rows" in written and "<hide_results>always</hide_results>" in written
    assert "mspace" not in written and "\u2006" * 6 in written
    with pytest.raises(AuthorError, match="Canvas drops one of more than 16,384"):
        canvas(course, lesson.format("Many words. " * 900), variants=1)


def test_papers_hold_no_answer_and_the_key_has_the_working(written, moodle):
    papers, key = (path.read_text(encoding="utf-8") for path in written["html"].files)
    assert written["html"].files[1].name == "x-key.html"
    for secret in ("918273645", "two clusters add", "than the mean", "Squared distance:", 'data-mark="', "Right:"):
        assert secret in key and secret not in papers + "".join(question.html for question in moodle)
    sheets, keys = (BeautifulSoup(html, "html.parser").select(".paper") for html in (papers, key))
    for number, (sheet, answers) in enumerate(zip(sheets, keys, strict=True), 1):
        heads = [re.search(r"Set \w{4} Variant \d+", words(str(one.thead)))[0] for one in (sheet, answers)]
        assert heads[0] == heads[1] and heads[0].endswith(f"Variant {number}")
        assert sheet.h1.text == "Homework: every kind 23.5 marks"
        assert answers.select_one(".answer b").text == f"Answer: {moodle[number - 1].right[0]} km²"
        assert [item["data-mark"] for item in answers.select(".order li")] != ["1", "2", "3"]


def test_a_question_travels_alone_with_its_macros_links_and_footnotes(course):
    course.write("course.toml", 'title = "T"\nurl = "https://example.org/c"')
    course.lesson("Text", "01-intro")
    Image.new("RGB", (4, 4)).save(course.write("data/own.png", ""))
    lesson = """
        # Sums & "more" a/b

        ## First

        See [the lesson](01-intro.md), [this][web] and $\\norm{x}$.[^why] ![Black](../data/own.png) \x01

        /// quiz | Is 1 < 2?
        - [x] Yes
        - [ ] No
        ///

        ## Solutions

        $$\\newcommand{\\norm}[1]{\\|#1\\|} 4711$$

        [web]: https://example.com/a

        [^why]: A *note*.
    """
    [question] = bank(course, lesson)
    links = [link["href"] for link in BeautifulSoup(question.html, "html.parser").select("a")]
    assert links == ["https://example.org/c/intro.html", "https://example.com/a"]
    assert "‖" in question.html and "(A <em>note</em>.)" in question.html and "Is 1 < 2?" in question.stem
    assert len(question.element.findall("questiontext/file")) == 1 and "4711" not in question.html
    assert re.search(r'top/Sums &amp; "more" a//b · \w{4}/1. First<', (course.folder / "out.xml").read_text("utf-8"))


def test_papers_speak_the_language_of_the_course(course):
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"')
    course.scenario("g", GRID)
    lesson = "## Uno\n/// challenge | g\n    kind: move\n    points: 1.5\n///"
    papers, key = (path.read_text(encoding="utf-8") for path in make(course, lesson, 1, "html").files)
    assert "Variante 1" in papers and "1,5 puntos" in papers and "margen de 0,01" in papers
    assert re.search(r"Vale de \d,\d{1,3} a \d,\d{1,3}\.", key)
