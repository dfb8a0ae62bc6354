"""A player exported as a page, in a frame and in print."""

import pytest
from playwright.sync_api import expect

from explainer import kmeans
from explainer.site.export import export_file
from tests.support import Course


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("export"))
    course.write("course.toml", 'title = "Course"\naccent = "#800020"\n')
    toml = 'k = 2\n[data]\ncolumns = ["hours", "marks"]\npoints = [[0, 0], [0, 1], [9, 0], [9, 1]]'
    export_file(course.scenario("marks", toml), course.folder / "run.html")
    return course.folder / "run.html"


def test_an_export_has_its_courses_accent_and_prints_its_axis_names(visit, exported):
    page = visit(exported)
    expect(page.get_by_role("button", name="Play")).to_have_css("background-color", "rgb(128, 0, 32)")
    page.emulate_media(media="print")
    plot = page.locator(".strip-plot").first
    picture, across, up = (part.bounding_box() for part in plot.locator("> *").all())
    expect(plot.locator("span")).to_have_text(["hours", "marks"])
    assert across["y"] >= picture["y"] + picture["height"] - 1
    assert up["x"] + up["width"] <= picture["x"] + 1 and up["height"] > up["width"]


def test_a_frame_without_the_clipboard_shows_the_link_to_its_step(browser, visit, exported):
    host = exported.with_name("host.html")
    host.write_text("""<iframe src="run.html" allow="clipboard-write 'none'" width="900" height="800"></iframe>""")
    # Not `visit`, because the browser logs its refusal as an error.
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.as_uri())
        frame = page.frame_locator("iframe")
        frame.get_by_role("slider", name="History").fill("2")
        expect(frame.locator(".opening")).to_have_count(0)
        frame.get_by_text("Data and link").click()
        frame.get_by_role("link", name="Link to this step").click()
        field = frame.get_by_role("textbox", name="Link to this step")
        expect(field).to_be_focused()
        expect(visit(field.input_value()).locator("[data-player]")).to_have_attribute("data-step", "2")
        frame.get_by_role("button", name="Back").click()
        expect(field).to_have_count(0)


def test_a_notebooks_player_offers_no_link(visit, tmp_path):
    (tmp_path / "notebook.html").write_text(kmeans([0, 1, 9, 10], 2)._repr_html_(), encoding="utf-8")
    frame = visit(tmp_path / "notebook.html").frame_locator("iframe")
    frame.get_by_text("Data and link").click()
    expect(frame.get_by_role("button", name="Rows CSV")).to_be_visible()
    expect(frame.get_by_role("link", name="Link to this step")).to_have_count(0)
