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
    terms = "\n".join(f"| Term {number} | Nothing like a silhouette |" for number in range(60))
    course.lesson(
        f"# Choosing\n\n## The elbow\n\nRun k-means for each k.\n\n## Borders\n\n{FILLER * 9}\n\n"
        "/// details | Shut\nIt is the *bisector*.\n///\n\n/// details | Other\nA solution.\n///\n\n"
        f"## Words\n\n| Word | Meaning |\n|---|---|\n{terms}\n| Silhouette | A score |\n\n"
        "## Trees\n\nWard's method has no use for a bisector.\n\n"
        "## Others\n\nTry $k$-medoids, or **P**AM, for $k + 1$.",
        name="03-choosing",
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
        ("squared shows?", ["Squared", "shows"]),
        ("kmeans", ["k-means"]),
        ("K–Means", ["k-means"]),
        ("<img", ["<img"]),
    ]:
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".search-results mark")).to_have_text(marked)
        assert len(page.locator(".search-results li").inner_text()) < 300


def test_a_search_that_finds_nothing_says_so_and_clearing_it_hides_the_results(site, visit):
    page = visit((site / "index.html").as_uri() + "?q=okapi+<b>zebra", phone=True)
    expect(page.locator(".search-results h2")).to_contain_text("Nothing found for “okapi <b>zebra”")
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


def test_where_few_sections_hold_every_word_those_with_some_follow_and_say_what_they_lack(site, visit):
    page = visit(site / "index.html")
    for query, names, lacking in [
        ("elbow method", ["Choosing › The elbow", "Choosing › Trees"], ["method", "elbow"]),
        ("bisector method", ["Choosing › Trees", "Choosing › Borders"], ["method"]),
        ("measures squared", ["Measures › Inertia", "Measures"], ["squared"]),
    ]:
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".search-results a")).to_have_text(names)
        expect(page.locator(".search-results small")).to_have_text([f"Without: {word}" for word in lacking])


@pytest.mark.parametrize(
    ("query", "section", "hit", "folds"), [("bisector", "Borders", "bisector", 1), ("silhou", "Words", "Silhou", 0)]
)
def test_a_hit_in_a_shut_fold_or_far_down_a_table_is_marked_and_in_view(site, visit, query, section, hit, folds):
    page = visit((site / "index.html").as_uri() + f"?q={query}", phone=True)
    page.locator(".search-results a", has_text=section).click()
    expect(page.locator("mark:focus")).to_have_text(hit)
    expect(page.locator("mark:focus")).to_be_in_viewport(ratio=1)
    expect(page.locator("details[open]")).to_have_count(folds)
    expect(page.locator("#trees + p mark")).to_have_count(0)
    assert page.url.endswith(f"choosing.html#{section.lower()}")


@pytest.mark.parametrize(("query", "marked"), [("k-medoids", ["k", "-medoids"]), ("pam", ["P", "AM"])])
def test_a_hit_that_runs_over_a_formula_or_emphasis_is_marked(site, visit, query, marked):
    page = visit((site / "index.html").as_uri() + f"?q={query}")
    page.locator(".search-results a").click()
    expect(page.locator("#others + p mark")).to_have_text(marked)
    expect(page.locator("#others + p")).to_have_text("Try k-medoids, or PAM, for k+1.")


def test_a_figure_that_is_drawn_above_the_window_does_not_move_the_result(course, visit):
    course.scenario("four")
    notes = "".join(f"    note: four: point {row} | Note {row}\n" for row in (1, 4))
    course.scenario("same", 'k = 1\n[data]\nlike = "four"')
    course.lesson(f"{FILLER * 9}\n\n/// compare | four, same\n{notes}///\n\n## Silhouettes\n\n{FILLER * 9}")
    page = visit((course.build() / "index.html").as_uri() + "?q=silhouette")
    page.locator(".search-results a").click()
    expect(page.locator(".note-list .placed")).to_have_count(2)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.locator("#silhouettes").bounding_box()["y"] == pytest.approx(24, abs=2)


def test_only_the_home_page_carries_the_index(site):
    assert [page.name for page in site.glob("*.html") if 'id="data-search"' in page.read_text("utf-8")] == [
        "index.html"
    ]
