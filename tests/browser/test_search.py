import pytest
from playwright.sync_api import expect

from tests.browser.support import axe_violations
from tests.support import Course

FILLER = "Points gather round their centres, and then they settle. " * 20


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("search"))
    course.lesson(f"# The idea\n\nInertia comes later.\n\n## Cafés\n\n{FILLER} Maß für ΟΔΟΣ. {FILLER}")
    course.lesson(
        "# Measures\n\n## Inertia\n\nSquared distances, as `<img src=x>` shows.\n\n"
        "## 身長と体重\n\nクラスタの重心を求める。",
        name="02-café 2",
    )
    return course.build()


def test_the_form_of_a_lesson_leads_to_results_that_link_to_sections(site, visit):
    page = visit(site / "intro.html")
    page.get_by_role("searchbox").fill("inertia")
    page.keyboard.press("Enter")
    results = page.locator(".search-results a")
    expect(results).to_have_text(["Measures › Inertia", "The idea"])
    expect(results.first).to_be_in_viewport()
    assert axe_violations(page) == []
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_contain_text("Inertia")


def test_search_ignores_case_and_accents_in_any_script(site, visit):
    page = visit(site / "index.html")
    for query, marked in [
        ("CAFES", ["Cafés"]),
        ("fur mass", ["Maß", "für"]),
        ("οδός", ["ΟΔΟΣ"]),
        ("重心", ["重心"]),
        ("measures squared?", ["Measures", "Squared"]),
        ("<img", ["<img"]),
    ]:
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".search-results mark")).to_have_text(marked)
        assert len(page.locator(".search-results li").inner_text()) < 300


def test_a_search_that_finds_nothing_says_so_and_clearing_it_hides_the_results(site, visit):
    page = visit((site / "index.html").as_uri() + "?q=inertia+<b>zebra", phone=True)
    expect(page.locator(".search-results h2")).to_contain_text("Nothing found for “inertia <b>zebra”")
    expect(page.locator(".search-results h2")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("")
    expect(page.locator(".search-results")).to_be_hidden()


def test_going_back_from_a_result_shows_the_results_again(site, visit):
    page = visit(site / "index.html")
    page.get_by_role("searchbox").press_sequentially("squared")
    page.locator(".search-results a").click()
    expect(page.locator(":target")).to_be_visible()
    page.go_back()
    expect(page.locator(".search-results mark")).to_have_text("Squared")


def test_only_the_home_page_carries_the_index(site):
    assert [page.name for page in site.glob("*.html") if 'id="data-search"' in page.read_text("utf-8")] == [
        "index.html"
    ]
