import pytest
from playwright.sync_api import expect

from tests.browser.support import axe_violations
from tests.samples import BLOBS
from tests.support import Course

STORY = """
/// story | blobs
@ data
Only points.

@ 1 +lines
The first assign.

@ 4 -lines +regions
Two updates on.

@ last
The end.
///
"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("story"))
    course.scenario("blobs", BLOBS.format(k=3, seed=21))
    course.lesson(STORY)
    return course.build() / "intro.html"


def test_scrolling_on_plays_through_the_steps_between_and_scrolling_back_returns(visit, lesson):
    page = visit(lesson)
    story = page.locator("[data-story]")
    expect(story).to_contain_text("300 points")
    story.evaluate("""story => {
        window.seen = new Set();
        new MutationObserver(() => seen.add(story.dataset.step)).observe(story, {attributeFilter: ["data-step"]});
    }""")
    page.get_by_text("Two updates on.").evaluate("text => text.scrollIntoView()")
    expect(story).to_have_attribute("data-step", "4")
    assert page.evaluate("[...seen]") == ["1", "2", "3", "4"]
    expect(page.locator(".plot")).to_be_in_viewport(ratio=1)
    page.mouse.wheel(0, -5000)
    expect(story).to_have_attribute("data-step", "0")
    assert axe_violations(page) == []


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360), (1280, 1400)])
def test_the_keyboard_reaches_every_passage_with_its_text_and_figure_in_view(visit, lesson, width, height):
    page = visit(lesson, phone=True, viewport={"width": width, "height": height}, reduced_motion="reduce")
    story, onward = page.locator("[data-story]"), page.get_by_role("button", name="Next passage")
    for step, words in [(1, "The first assign."), (4, "Two updates on."), (11, "The end.")]:
        onward.press("Enter")
        expect(story).to_have_attribute("data-step", str(step))
        expect(page.locator(".plot")).to_be_in_viewport(ratio=1)
        page.get_by_text(words).click(trial=True)
    expect(onward).to_have_attribute("aria-disabled", "true")
    page.get_by_role("button", name="Previous passage").press("Enter")
    expect(story).to_have_attribute("data-step", "4")


def test_in_the_dark_it_passes_axe_and_in_print_it_is_text_with_the_frames_of_its_steps(visit, lesson):
    page = visit(lesson, phone=True, dark=True)
    expect(page.locator(".plot")).to_be_visible()
    assert axe_violations(page) == []
    page.emulate_media(media="print")
    expect(page.locator(".story-figure")).to_be_hidden()
    assert page.locator(".story-passages").bounding_box()["height"] < 200
    expect(page.locator(".strip li")).to_contain_text(["Start", "Round 1, assign", "Round 2, update", "Last assign"])
