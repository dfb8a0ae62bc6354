from playwright.sync_api import expect

from tests.browser.support import DESKTOP, axe_violations
from tests.site.serving import serving

PROSE = "A paragraph that takes up room.\n\n" * 40


def test_a_save_keeps_the_scroll_position_and_each_step_even_through_an_error(course, browser):
    course.scenario("four")
    players = f"{PROSE}/// player | four\n///\n\n/// player | four\n///\n\n{PROSE}"
    course.lesson(players + "First ending")
    with serving(course.root) as server, browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.goto(server.url + "intro.html")
        page.get_by_role("slider", name="History").nth(0).fill("1")
        page.get_by_role("slider", name="History").nth(1).fill("3")
        page.evaluate("scrollTo({top: 1500, behavior: 'instant'})")

        def expect_the_same_place(ending):
            expect(page.locator("main")).to_contain_text(ending, timeout=30_000)
            expect(page.locator("[data-player]").nth(0)).to_have_attribute("data-step", "1")
            expect(page.locator("[data-player]").nth(1)).to_have_attribute("data-step", "3")
            page.wait_for_function("scrollY === 1500")

        course.lesson(players + "Second ending")
        expect_the_same_place("Second ending")

        course.lesson(players + "{{ four.inertya }}")
        expect(page.locator("[data-preview-problems] li")).to_contain_text("01-intro.md:169", timeout=30_000)
        assert axe_violations(page) == []

        course.lesson(players + "Third ending")
        expect_the_same_place("Third ending")
