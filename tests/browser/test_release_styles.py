"""A course that replaced our style sheets with its copies of the first release's still looks right."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support import REPOSITORY, Course

LESSON = """
/// player | blobs
///

/// story | blobs
@ 0
The start.

@ 1
The first assign.
///

/// playground
///
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("release-styles"))
    shutil.copytree(REPOSITORY / "tests/release/styles", course.root / "templates/styles")
    course.scenario("blobs", 'k = 2\n[data]\ngenerator = "blobs"\nn = 30\n')
    course.lesson(LESSON)
    return course.build(draft=False)


def box(page, selector):
    return page.locator(selector).first.evaluate("node => node.getBoundingClientRect().toJSON()")


def test_a_lessons_picture_stands_above_its_title(visit, site):
    page = visit(site / "index.html")
    picture, title = box(page, ".lesson-picture"), box(page, ".lesson-cards strong")
    assert picture["width"] > 200
    assert picture["bottom"] <= title["top"] and picture["left"] < title["left"] < picture["right"]


def test_a_points_card_stays_on_its_plot(visit, site):
    page = visit(site / "intro.html")
    expect(page.locator(".player .plot-card").first).to_be_attached()
    page.locator(".plot").first.press("Enter")
    expect(page.locator(".plot-card").first).to_contain_text("Point")
    card, plot = box(page, ".plot-card"), box(page, ".plot")
    assert plot["left"] <= card["left"] and card["right"] <= plot["right"] and card["bottom"] <= plot["bottom"]


def test_the_fold_of_links_stays_put_and_the_paste_field_is_small_print(visit, site):
    page = visit(site / "intro.html")
    handle = page.locator(".player-more > summary")
    expect(handle).to_be_visible()
    before = box(page, ".player-more > summary")
    handle.click()
    assert box(page, ".player-more > summary")["left"] == before["left"]
    expect(page.locator(".playground-paste")).to_have_css("font-size", "12.8px")


def test_a_story_in_full_screen_shows_one_passage(visit, site):
    page = visit(site / "intro.html")
    page.locator(".story [data-tool=screen]").click()
    expect(page.locator(".passage:visible")).to_have_count(1)


def test_a_strip_names_its_axes_beside_and_under_the_frame(visit, site):
    page = visit(site / "intro.html", java_script_enabled=False)
    frame, across, up = (box(page, f".strip-plot {part}") for part in ("img", "span", "span + span"))
    assert across["top"] >= frame["bottom"] - 1 and up["right"] <= frame["left"] + 1
