import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import axe_violations
from tests.support import Course

ITEMS = "\n".join(f"{number}. Item {number} of a list that is much too long for one screen" for number in range(1, 31))
LESSON = f"""
A paragraph.

## Text

Words before $$a^2 + b^2$$ and after.

| Name | Value |
|---|---|
| Tabled | 1 |

/// details | The solution
- Folded
///

## Long

{ITEMS}

## Only paragraphs

Nothing to show.

## Written

- Replaced

/// slide | My title
My paragraph.
///

/// quiz | How many?
- [x] Two
- [ ] Three
///

## Runs

/// player | tree
    step: last
    note: point 1 @ 17 | Look here
///

/// player | four
    vary: k = 1, 2, 3
///

/// story | four
@ 0
They start.

@ 2
They move.
///
"""
STATE = """() => {
    const shown = document.querySelector(".presented"), root = document.documentElement;
    return {
        title: document.querySelector(".full-screen-bar h1").innerText,
        text: shown.matches(".player") ? shown.dataset.player : document.querySelector("main").innerText,
        step: Number(shown.dataset.step ?? -1),
        value: shown.querySelector(".vary-value")?.innerText,
        size: root.dataset.slide === "text" && parseFloat(getComputedStyle(shown).fontSize),
        fits: root.scrollHeight <= innerHeight && root.scrollWidth <= innerWidth,
    };
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("slides"))
    course.scenario("four", "k = 2\n[data]\npoints = [[1, 1], [1, 3], [4, 1], [4, 3]]")
    course.scenario("tree", 'algorithm = "hierarchical"\nk = 2\n[data]\ngenerator = "blobs"\nn = 40')
    course.lesson(LESSON)
    course.write("lessons/02-wrapped.md", '<div align="center">\n\n# Wrapped\n\n</div>\n\n- A point\n')
    course.lesson(
        "<p style='height: 400vh'>Far.</p>\n\n/// slide | First\n///\n\n/// playground | four\n    step: last\n///",
        "03-live",
    )
    course.lesson("".join(f"- Item{number}{' long' * 900 * (number == 50)}\n" for number in range(60)), "04-tall")
    return course.build()


def present(visit, path, **options):
    page = visit(path, **{"reduced_motion": "reduce"} | options)
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".slide-cover.presented")).to_be_visible()
    return page


def walk(page, key):
    states = [page.evaluate(STATE)]
    while True:
        page.keyboard.press(key)
        # A figure is drawn, and its `vary` is ready, a frame or two after it comes into view.
        if page.locator(".presented.player").count():
            expect(page.locator(".presented.player canvas").first).to_be_visible()
        if (state := page.evaluate(STATE)) == states[-1]:
            return states
        states.append(state)


def test_two_keys_go_through_the_lesson_and_back(site, visit):
    page = present(visit, site / "intro.html", viewport={"width": 1024, "height": 768})
    states = walk(page, "PageDown")
    words = "\n".join(state["text"] for state in states)
    assert all(shown in words for shown in ["Tabled", "Only paragraphs", "My paragraph.", "How many?", "They move."])
    assert not any(left_out in words for left_out in ["A paragraph.", "Folded", "Nothing to show.", "Replaced"])
    assert "My title" in [state["title"] for state in states]

    listed = [state for state in states if state["title"].startswith("Long (")]
    assert "\n".join(state["text"] for state in listed).split() == [
        word for word in ITEMS.split() if not word.endswith(".")
    ]
    assert all(state["fits"] and state["size"] >= 26 for state in states if state["size"])

    steps = [state["step"] for state in states if state["text"] == "tree"]
    assert len(steps) == 13 and steps[:4] == [0, 1, 2, 3] and steps[-2:] == [39, 40] and 17 in steps
    varied = [state for state in states if state["text"] == "four"]
    assert [state["value"] for state in varied] == ["1", "2", "3"] and all(state["step"] for state in varied)

    def presses(states):
        return [(state["title"], state["text"], state["step"], state["value"]) for state in states]

    assert presses(walk(page, "PageUp")) == presses(states)[::-1]
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Present")).to_be_focused()
    expect(page.locator("[data-player=tree]")).to_have_attribute("data-step", "40")
    expect(page.locator(".vary-value")).to_have_text("2")


def test_one_tall_item_does_not_give_every_item_a_slide_of_its_own(site, visit):
    page, shown = present(visit, site / "tall.html"), []
    for _ in range(45):
        page.keyboard.press("PageDown")
        if (items := re.findall(r"Item\d+", page.inner_text("main"))) != shown[-len(items) :]:
            shown += items
    assert shown == [f"Item{number}" for number in range(60)]
    assert int(re.search(r"/(\d+)\)", page.inner_text(".full-screen-bar"))[1]) < 30


def test_one_press_plays_several_steps_and_a_quick_second_press_loses_none(site, visit):
    page = present(visit, site / "intro.html", reduced_motion="no-preference")
    page.get_by_role("button", name="Runs").click()
    player = page.locator(".presented")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    player.evaluate(
        """player => { window.seen = new Set();
        new MutationObserver(() => seen.add(player.dataset.step)).observe(player, {attributeFilter: ["data-step"]}) }"""
    )
    page.keyboard.press("Space")
    expect(player).to_have_attribute("data-step", "8")
    assert page.evaluate("[...seen]") == ["4", "5", "6", "7", "8"]
    page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    expect(player).to_have_attribute("data-step", "8")


def test_a_slide_shows_only_when_presenting_and_escape_returns_to_its_place(site, visit):
    page = present(visit, site / "intro.html", dark=True)
    assert axe_violations(page) == []
    page.get_by_role("button", name="Long").click()
    page.keyboard.press("PageDown")
    first = page.locator(".presented li:visible").first
    assert first.inner_text().startswith(f"Item {first.get_attribute('value')} of")
    assert axe_violations(page) == []
    page.keyboard.press("Home")
    page.get_by_role("button", name="Written").click()
    expect(page.get_by_text("My paragraph.")).to_be_visible()
    expect(page.locator(".full-screen-bar")).to_contain_text("5 of 9")
    page.keyboard.press("Escape")
    expect(page.get_by_text("Replaced")).to_be_in_viewport()
    expect(page.locator(".slide:visible, .slide-cover, .other-page")).to_have_count(0)
    page.emulate_media(media="print")
    expect(page.locator(".slide:visible, [data-present]:visible")).to_have_count(0)


def test_a_swipe_and_the_buttons_turn_the_slides_of_a_phone(site, visit):
    page = present(visit, site / "wrapped.html", phone=True)
    expect(page.locator(".presented")).to_contain_text("Wrapped")
    touch = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [300]), ("touchMove", [200]), ("touchMove", [100]), ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 500} for x in points]})
    expect(page.locator(".presented")).to_have_text("A point")
    page.get_by_role("button", name="Go back").tap()
    expect(page.locator(".presented")).to_contain_text("Wrapped")


def test_a_playground_that_starts_late_still_opens_at_its_first_step(site, visit):
    page = visit(site / "live.html", reduced_motion="reduce")
    assert page.locator("[data-playground]").get_attribute("data-ready") is None
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".presented")).to_be_visible()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator(".presented[data-playground][data-ready]")).to_have_attribute("data-step", "0")


def test_a_long_list_is_split_to_fit_in_other_engines(site, engine):
    engine.open(site / "intro.html")
    engine.click("[data-present]")
    engine.wait_for(".slide-cover.presented")
    engine.evaluate("document.querySelectorAll('.slide-cover button')[1].click()")
    assert engine.wait_for("ol.presented:has(.other-page)", "document.documentElement.scrollHeight <= innerHeight")
    engine.click("[data-leave]")
    engine.wait_for("html:not(.full-screen)", "!document.fullscreenElement")
