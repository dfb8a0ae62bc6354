"""The bundled course, as a reader gets it."""

import json
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup

import explainer
from explainer.authoring.check import check
from explainer.site.build import build
from tests.browser.screen import on_one_screen
from tests.browser.support import axe_violations
from tests.support import REPOSITORY

CONTENT = REPOSITORY / "content"
LESSONS = [path.stem[3:] for path in sorted(CONTENT.glob("lessons/[0-9]*.md"))]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("course")
    build(CONTENT, out)
    return out


def test_check_is_clean():
    assert check(CONTENT) == []


def test_each_labs_solution_passes_its_task():
    lesson = (CONTENT / "lessons/11-write-it-yourself.md").read_text(encoding="utf-8")
    solutions = re.findall(r"task: (\w+).*?```python solution\n(.*?)```", lesson, re.DOTALL)
    assert len(solutions) == 4
    for task, code in solutions:
        names = {"np": np, "record": lambda *_: None}
        exec(code, names)
        assert explainer.check(task, names[task])


def test_readers_keep_their_answers_except_to_the_questions_that_the_changelog_lists(site):
    released = json.loads((REPOSITORY / "tests/release/0.2.0/bundled-questions.json").read_text(encoding="utf-8"))
    pages = {slug: (site / f"{slug}.html").read_text(encoding="utf-8") for slug in released}
    lost = [slug for slug, keys in released.items() for key in keys if f'="{key}"' not in pages[slug]]
    assert lost == ["choosing-a-method", "mixtures"]


def test_the_photo_lesson_stays_under_a_megabyte(site):
    assert (site / "photo.html").stat().st_size < 1_000_000


@pytest.mark.parametrize(("number", "name"), list(enumerate(["index", *LESSONS, "glossary"])))
def test_each_page_draws_its_figures_fits_a_phone_and_is_accessible(site, visit, number, name):
    page = visit(site / f"{name}.html", phone=True, dark=number % 2 == 1, reduced_motion="reduce")
    for figure in page.locator("[data-player]").all():
        figure.scroll_into_view_if_needed()
        figure.locator("canvas, .matrix-view").first.wait_for()
    page.evaluate("for (const fold of document.querySelectorAll('.fold')) fold.open = true")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe_violations(page) == []
    if name in ("idea", "by-hand"):
        assert page.locator(".scroll-x:has(table)").evaluate_all(
            "all => all.every(n => n.scrollWidth <= n.clientWidth)"
        )
    if name in LESSONS:
        assert page.locator("[data-quiz]").count() >= 3
        assert page.locator(".fold math").count()
        assert page.locator("canvas").count()


def test_neither_length_nor_place_gives_the_right_options_away(site):
    pages = [BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser") for name in LESSONS]
    quizzes = [quiz.select(".question-options > li") for page in pages for quiz in page.select("[data-inputs=choice]")]
    by_length = [sorted(options, key=lambda option: len(option.label.text)) for options in quizzes]
    for orders in (quizzes, by_length):
        one_answer = [options for options in orders if options[0].input["type"] == "radio"]
        for guess in (0, 1, -1):
            assert sum(options[guess].has_attr("data-right") for options in one_answer) < len(one_answer) / 2


def test_the_tenth_lessons_number_stays_on_one_line_when_bold(site, visit):
    number = visit(site / "playground.html").locator("[aria-current] .lesson-number")
    lines = "n => { const all = new Range(); all.selectNodeContents(n); return all.getClientRects().length }"
    assert number.evaluate(lines) == 1


def test_on_a_phone_the_inertia_chart_shares_a_screen_with_the_plot_and_a_lone_chart_takes_the_width(site, visit):
    page = visit(site / "why-it-stops.html", phone=True)
    page.locator("[data-player]").scroll_into_view_if_needed()
    page.locator("[data-chart=sizes] .panel-chart svg").wait_for()
    assert on_one_screen(page, ".plot", "[data-chart=inertia]")
    inertia, sizes = (chart.bounding_box()["width"] for chart in page.locator("[data-chart]").all())
    assert inertia == sizes


def test_the_noise_figure_opens_on_the_colours_that_its_caption_speaks_of(site, visit):
    figure = visit(site / "where-it-fails.html").locator("[data-player=noise]")
    assert "converged" in figure.get_by_role("status").text_content()


def test_without_scripts_a_compared_photo_is_as_large_as_its_frame(site, visit):
    page = visit(site / "photo.html", java_script_enabled=False)
    assert [photo.bounding_box()["width"] for photo in page.locator(".compare-strips img").all()] == [240] * 3


def test_on_a_desktop_the_home_page_opens_beside_its_player_and_pictures_fill_their_cards(site, visit):
    page = visit(site / "index.html")
    title, player = (page.locator(part).bounding_box() for part in ("h1", "[data-player]"))
    assert title["x"] + title["width"] < player["x"]
    assert page.locator(".lesson-picture svg").count() == len(LESSONS)
    card, picture = (page.locator(part).first.bounding_box() for part in (".lesson-cards a", ".lesson-picture"))
    assert picture["width"] == card["width"]
