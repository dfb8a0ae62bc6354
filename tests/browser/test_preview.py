from playwright.sync_api import expect

from tests.browser.support import DESKTOP, axe_violations
from tests.site.serving import serving

PROSE = "A paragraph that takes up room.\n\n" * 40


def test_a_save_keeps_the_authors_place_even_through_an_error(course, browser):
    course.scenario("four")
    folds = "/// details | Open me\nOne\n///\n\n/// details | Leave me\nTwo\n///\n\n/// code | four\n///\n\n"
    course.scenario("tree", 'algorithm = "hierarchical"\nk = 2\n[data]\npoints = [0, 1, 3, 7, 15]')
    folds += "/// player | tree\n    step: last\n    vary: linkage = single, complete\n///\n\n"
    players = f"{PROSE}/// player | four\n///\n\n/// player | four\n///\n\n{folds}{PROSE}"
    course.lesson(players + "First ending")
    with serving(course.root) as server, browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.goto(server.url + "intro.html")
        page.get_by_role("slider", name="History").nth(0).fill("1")
        page.get_by_role("slider", name="History").nth(1).fill("3")
        page.get_by_text("Open me").click()
        page.get_by_role("tab").last.click()
        tree = page.locator("[data-player=tree]")
        tree.get_by_label("linkage").select_option(index=2)
        expect(tree).to_have_attribute("data-place", "step-5-with-complete")
        tree.get_by_role("slider", name="Height of the cut").press("ArrowDown")
        expect(tree).to_have_attribute("data-place", "step-5-cut-3-with-complete")
        layer = page.locator("[data-layer]").first
        layer.set_checked(checked := not layer.is_checked())
        page.evaluate("scrollTo({top: 1500, behavior: 'instant'})")

        def expect_the_same_place(ending):
            expect(page.locator("main")).to_contain_text(ending, timeout=30_000)
            expect(page.locator("[data-player]").nth(0)).to_have_attribute("data-step", "1")
            expect(page.locator("[data-player]").nth(1)).to_have_attribute("data-step", "3")
            expect(page.locator("details.fold[open] summary")).to_have_text(["Open me"])
            expect(page.get_by_role("tab").last).to_have_attribute("aria-selected", "true")
            expect(layer).to_be_checked(checked=checked)
            expect(tree).to_have_attribute("data-place", "step-5-cut-3-with-complete")
            page.wait_for_function("scrollY === 1500")

        course.lesson(players + "Second ending")
        expect_the_same_place("Second ending")

        course.lesson(players + "{{ four.inertya }}")
        expect(page.locator("[data-preview-problems] li")).to_contain_text("01-intro.md:185", timeout=30_000)
        assert axe_violations(page) == []

        course.lesson(players + "Third ending")
        expect_the_same_place("Third ending")
        tree.scroll_into_view_if_needed()
        expect(tree.get_by_label("linkage")).to_have_value("2")
        expect(tree.get_by_role("slider", name="Height of the cut")).to_contain_text("3")


def test_a_broken_link_shows_in_the_page_and_a_renamed_lesson_stays_in_the_preview(course, browser):
    course.write("course.toml", 'title = "Course"\nurl = "https://example.org/course/"\n')
    lesson = course.lesson("See [this](#nowhere).")
    with serving(course.root) as server, browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.goto(server.url + "intro.html")
        notes = page.locator("[data-preview-notes]")
        expect(notes).to_contain_text("01-intro.md:3")
        expect(notes).to_contain_text("nowhere")
        assert axe_violations(page) == []

        lesson.write_text("# Renamed\n\nMended.")
        expect(notes).to_have_count(0, timeout=30_000)
        lesson.rename(lesson.with_name("01-new.md"))
        expect(page.locator("h1")).to_have_text("Page not found", timeout=30_000)
        link = page.locator("main").get_by_role("link", name="Renamed")
        assert link.evaluate("link => link.href") == server.url + "new.html"
