import json

from tests.support import explainer

SLIDE = """
    ## A section

    Words of the page.

    /// slide | The *first* of {{ four.k }}
    ### Lecture heading

    - Lecture words, with $x^2$
    ///

    Later words.
"""


def test_a_slide_holds_markdown_and_stays_out_of_search_and_the_contents(course):
    course.scenario("four")
    course.lesson(SLIDE)
    slide = course.html().select_one(".slide")
    assert slide.select_one(".slide-title").decode_contents() == "The <em>first</em> of 2"
    assert slide.select_one("li math")
    index = json.loads(course.html("index").select_one("#data-search").text)
    assert index[1]["sections"][-1] == ["a-section", "A section", "Words of the page. Later words."]


def test_an_empty_slide_and_a_question_in_a_slide_are_mistakes(course):
    course.lesson("/// slide\n///\n\n//// slide | Ask\n/// quiz | Which?\n- [x] This\n- [ ] That\n///\n////")
    empty, asking = course.problems()
    assert empty.startswith("lessons/01-intro.md:3: this slide is empty.")
    assert asking.startswith("lessons/01-intro.md:6: this slide holds a question")


def test_an_exam_leaves_a_slide_out(course, tmp_path):
    lesson = course.lesson("## One\n\n/// slide | Lecture words\n///\n\n/// quiz | Which?\n- [x] This\n- [ ] That\n///")
    bank = tmp_path / "bank.xml"
    assert explainer("exam", lesson, "--format", "moodle", "-o", bank).returncode == 0
    assert "Which?" in bank.read_text("utf-8") and "Lecture" not in bank.read_text("utf-8")
