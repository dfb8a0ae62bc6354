"""The bundled course, as a reader gets it."""

import pytest

from explainer.authoring.check import check
from explainer.site.build import build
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


def test_the_photo_lesson_stays_under_a_megabyte(site):
    assert (site / "photo.html").stat().st_size < 1_000_000


@pytest.mark.parametrize(("number", "name"), list(enumerate(["index", *LESSONS, "glossary"])))
def test_each_page_draws_its_figures_fits_a_phone_and_is_accessible(site, visit, number, name):
    page = visit(site / f"{name}.html", phone=True, dark=number % 2 == 1, reduced_motion="reduce")
    for figure in page.locator("[data-player]").all():
        figure.scroll_into_view_if_needed()
        figure.locator("canvas").first.wait_for()
    page.evaluate("for (const fold of document.querySelectorAll('.fold')) fold.open = true")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe_violations(page) == []
    if name in LESSONS:
        assert page.locator("[data-quiz]").count() >= 3
        assert page.locator(".fold math").count()
        assert page.locator("canvas").count()
