import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.support import axe_violations
from tests.support import Course, inflated

LESSON = """
    ## A run

    /// player | four
    ///

    /// details | The solution
    <figure id="Folded">Not for the room.</figure>
    ///

    ## A question

    /// quiz | How many?
    - [x] Two
    - [ ] Three
    ///

    /// story | four
    @ 0
    They start.

    @ 2
    They move.
    ///

    <div data-full-screen id="Long"><p style="height: 150vh">A block of an author's own.</p></div>

    /// data | four
    ///
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("screen"))
    course.scenario("four")
    course.lesson(LESSON)
    Image.new("RGB", (40, 30)).save(course.root / "lessons/dot.png")
    course.lesson("![Alone](dot.png)\n\nIn a sentence, ![a dot](dot.png) is no figure.", name="03-picture")
    return course.build()


def enter(page, selector):
    page.locator(selector).get_by_role("button", name="Full screen").click()
    expect(page.locator(f"{selector}.presented")).to_be_visible()


def press(page, key, selector):
    page.keyboard.press(key)
    expect(page.locator(f"{selector}.presented")).to_be_visible()


def test_a_clicker_steps_through_each_figure_and_goes_on_to_the_next(site, visit):
    page = visit(site / "intro.html", reduced_motion="reduce")
    enter(page, ".player")
    page.wait_for_function("document.fullscreenElement")
    expect(page.get_by_role("heading")).to_have_text("A run")
    press(page, "PageUp", ".player[data-step='0']")
    # Left on History, the focus would have the browser jump a tenth of the run.
    page.get_by_label("History").focus()
    last = int(page.get_by_label("History").get_attribute("max"))
    for step in range(1, last + 1):
        press(page, "PageDown", f".player[data-step='{step}']")
    press(page, "PageDown", ".quiz")
    expect(page.get_by_role("heading")).to_have_text("A question")
    expect(page.locator(".full-screen-bar")).to_contain_text("2 of 5")
    expect(page.locator(".quiz")).to_be_focused()
    press(page, "PageDown", ".story[data-step='0']")
    press(page, "PageDown", ".story[data-step='2']")
    expect(page.locator(".passage:visible")).to_have_text("They move.")
    press(page, "PageDown", "#Long")
    press(page, "PageDown", "#Long")
    assert page.evaluate("scrollY") > 0
    press(page, "PageDown", ".tables")
    press(page, "PageDown", ".tables")
    for selector in ["#Long", ".story[data-step='2']", ".story[data-step='0']", ".quiz"]:
        press(page, "PageUp", selector)
    press(page, "PageUp", f".player[data-step='{last}']")
    press(page, "PageUp", f".player[data-step='{last - 1}']")
    page.get_by_role("button", name="Next figure or question").click()
    expect(page.locator(".quiz.presented")).to_be_visible()


def test_a_question_can_be_answered_there_and_leaving_returns_to_it(site, visit):
    page = visit(site / "intro.html", dark=True)
    enter(page, ".player")
    assert axe_violations(page) == []
    page.get_by_role("button", name="Next figure or question").click()
    page.get_by_label("Two").check()
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".quiz")).to_have_attribute("data-result", "right")
    page.evaluate("document.exitFullscreen()")
    expect(page.locator(".quiz").get_by_role("button", name="Full screen")).to_be_focused()
    expect(page.locator(".quiz")).to_be_in_viewport(ratio=1)
    before = page.evaluate("scrollY")
    page.keyboard.press("PageDown")
    page.wait_for_function(f"scrollY > {before}")


def test_without_the_browsers_full_screen_a_story_fills_the_window_and_keeps_its_passage(site, visit):
    page = visit(site / "intro.html", phone=True, reduced_motion="reduce")
    page.evaluate("delete Element.prototype.requestFullscreen")
    page.locator(".passage").first.evaluate("passage => passage.scrollIntoView()")
    enter(page, ".story")
    page.get_by_role("button", name="Next passage").click()
    page.keyboard.press("Escape")
    expect(page.locator(".site-header")).to_be_visible()
    expect(page.get_by_text("They move.")).to_be_in_viewport()
    expect(page.locator(".story")).to_have_attribute("data-step", "2")


def test_a_picture_by_itself_is_a_figure(site, visit):
    page = visit(site / "picture.html")
    page.get_by_role("button", name="Full screen").click()
    assert page.get_by_alt_text("Alone").bounding_box()["height"] > 600


@pytest.mark.parametrize(("width", "height", "least"), [(1920, 1080, 24), (1024, 768, 17)])
def test_each_figure_fits_a_projector_with_large_text(site, visit, width, height, least):
    page = visit(site / "intro.html", viewport={"width": width, "height": height})
    enter(page, ".player")
    for words in [".status", "legend", ".passage.current", "#Long p", "td"]:
        size = page.locator(f"{words}:visible").first.evaluate("words => parseFloat(getComputedStyle(words).fontSize)")
        assert size >= least, words
        assert (page.evaluate("document.documentElement.scrollHeight") > height) == (words == "#Long p")
        page.get_by_role("button", name="Next figure or question").dispatch_event("click")


def test_its_rules_stay_deflated_and_a_courses_own_rules_still_win(course, visit):
    course.write("templates/styles/custom.css", ".full-screen-bar { position: static }")
    course.lesson('<figure id="Own">A figure.</figure>')
    path = course.build() / "intro.html"
    assert ".presented" not in path.read_text("utf-8")
    enter(page := visit(path), "#Own")
    expect(page.locator(".full-screen-bar")).to_have_css("display", "flex")
    expect(page.locator(".full-screen-bar")).to_have_css("position", "static")


def test_a_home_page_with_no_figure_carries_none_of_it(site):
    assert "full-screen" not in inflated((site / "index.html").read_text("utf-8"))
