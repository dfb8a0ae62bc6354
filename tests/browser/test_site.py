import random
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

import explainer
from explainer.theme import Theme
from tests.browser.support import axe_violations
from tests.support import Course

LESSON = """
    # The idea

    Some text with $x^2$ and `code`.

    ## A run

    /// player | four
    ///

    /// note | Note
    ```python
    print("a", 1)  # comment
    ```
    ///

    /// quiz | When does the run stop?
    - [x] When no point changes cluster
    - [ ] When the clusters are the same size
    ///
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("site"))
    course.write("course.toml", 'title = "A course with a fairly long title"\naccent = "#ffcc00"')
    course.scenario("four")
    course.lesson(LESSON)
    course.lesson("# Second", "02-second")
    return course.build(draft=False)


def test_a_lesson_mailed_alone_plays_scrubs_and_marks_its_quiz(site, visit, tmp_path):
    page = visit(shutil.copy(site / "intro.html", tmp_path / "alone.html"))
    player, quiz = page.locator("[data-player=four]"), page.locator("[data-quiz]")
    player.get_by_role("button", name="Play", exact=True).click()
    expect(player).to_have_attribute("data-step", "2")
    player.get_by_role("slider", name="History").fill("1")
    expect(player).to_have_attribute("data-step", "1")
    quiz.get_by_label("no point changes").check()
    quiz.get_by_role("button", name="Check").click()
    expect(quiz).to_have_attribute("data-result", "right")


@pytest.mark.parametrize(
    ("name", "phone", "dark"), [("index", True, False), ("intro", False, False), ("intro", True, True)]
)
def test_pages_fit_and_are_accessible_even_with_a_pale_accent(site, visit, name, phone, dark):
    page = visit(site / f"{name}.html", phone=phone, dark=dark)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert axe_violations(page) == []


def test_the_theme_switch_is_remembered(site, visit):
    page = visit(site / "second.html")
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("link", name="Previous").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")


def test_the_lesson_menu_opens_on_a_phone_without_javascript(site, visit):
    page = visit(site / "intro.html", phone=True, java_script_enabled=False)
    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("navigation", name="Lessons").get_by_role("link", name="Second").click()
    expect(page.locator("h1")).to_have_text("Second")


def test_a_trace_shows_as_a_player_in_a_notebook(visit, tmp_path):
    trace = explainer.kmeans([[1, 1], [1, 3], [4, 1], [4, 3]], 2)
    (tmp_path / "cell.html").write_text(f"<!doctype html><meta charset=utf-8>{trace._repr_html_()}", encoding="utf-8")
    frame = visit(tmp_path / "cell.html").frame_locator("iframe")
    frame.get_by_role("button", name="Step", exact=True).click()
    expect(frame.locator("[data-player]")).to_have_attribute("data-step", "1")


def test_scripts_write_numbers_as_python_does(site, visit):
    rng = random.Random(0)
    numbers = [0, 0.5, 1.0625, -2.5, 999.95, 1000.5, 99999.5, 1e-4, 9.99996e-5, 1e15, 1234567.891, -1e300, 1.23456e-300]
    numbers += [round(rng.uniform(-10, 10), rng.randrange(7)) * 10.0 ** rng.randrange(-7, 17) for _ in range(500)]
    script = "numbers => numbers.map($require('lib/strings').formatNumber)"
    assert visit(site / "intro.html").evaluate(script, numbers) == list(map(Theme().strings.number, numbers))


def test_links_search_and_players_work_under_a_subpath(site, visit, tmp_path):
    shutil.copytree(site, tmp_path / "class/week3")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        page = visit(f"http://127.0.0.1:{server.server_port}/class/week3/second.html")
        page.get_by_role("searchbox").fill("run")
        page.keyboard.press("Enter")
        page.locator(".search-results a").first.click()
        page.get_by_role("button", name="Step", exact=True).click()
        expect(page.locator("[data-player]")).to_have_attribute("data-step", "1")
        assert page.url.endswith("/class/week3/intro.html#a-run")
        server.shutdown()
