import re

import pytest
from playwright.sync_api import expect

from tests.browser.questions import check, press
from tests.browser.support import axe_violations
from tests.support import Course

# Step 1 gives centroid 2 all but the first point. It moves to (6, 4), and then (2, 2) and (1, 3) leave it.
SCENARIO = "k = 2\ninit = [[0, 0], [2, 2]]\n[data]\npoints = [[0, 0], [2, 2], [1, 3], [9, 5], [10, 3], [8, 7]]"
LESSON = """
/// challenge | run
    step: 3
    point: 2
///

/// challenge | run
    kind: move
///

/// challenge | run
    kind: switch
///
"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("challenge"))
    course.scenario("run", SCENARIO)
    course.lesson(LESSON)
    return course.build() / "intro.html"


def challenges(page):
    expect(page.locator(".plot")).to_have_count(3)
    return page.locator("[data-challenge]").all()


def start_again(page):
    page.get_by_role("button", name="Reset progress").click()
    expect(page.locator("[data-result]")).to_have_count(0)


def pointing(move, tap):
    """A way to point at a place in the data, from what the fields of `move` read after two trial clicks."""

    def read_at(x, y):
        move.locator(".plot").click(position={"x": x, "y": y})
        return [float(field.input_value()) for field in move.get_by_role("textbox").all()]

    (left, top), (right, _) = read_at(80, 100), read_at(280, 100)
    scale = 200 / (right - left)

    def point_at(challenge, x, y):
        plot, position = challenge.locator(".plot"), {"x": 80 + (x - left) * scale, "y": 100 - (y - top) * scale}
        (plot.tap if tap else plot.click)(position=position)

    return point_at


@pytest.mark.parametrize("phone", [False, True])
def test_every_kind_is_answered_wrongly_and_rightly_on_the_plot(visit, lesson, phone):
    page = visit(lesson, phone=phone, dark=phone, reduced_motion="reduce")
    assign, move, switch = challenges(page)
    point_at = pointing(move, tap=phone)
    wrongly = {assign: [(6, 4)], move: [(8, 5)], switch: [(2, 2)]}
    rightly = {assign: [(0, 0)], move: [(6.1, 3.9)], switch: [(2, 2), (1, 3)]}
    for answers, result in [(wrongly, "wrong"), (rightly, "right")]:
        for challenge, places in answers.items():
            for place in places:
                point_at(challenge, *place)
            check(challenge, result)
        if result == "wrong":
            assert axe_violations(page) == []
            start_again(page)
    expect(page.locator("[data-progress]")).to_contain_text("3 of 3 questions right.")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_every_kind_is_answered_wrongly_and_rightly_by_keyboard(visit, lesson):
    page = visit(lesson)
    wrongly = ["Tab ArrowDown Enter", "Tab Tab Tab ArrowUp Enter", "Tab Space Enter"]
    rightly = ["Tab Space Enter", "Tab 6 Tab 4 Enter", "Tab Tab Space Tab Space Enter"]
    for answers, result in [(wrongly, "wrong"), (rightly, "right")]:
        for challenge, keys in zip(challenges(page), answers, strict=True):
            challenge.locator(".challenge-question").focus()
            press(page, keys)
            expect(challenge).to_have_attribute("data-result", result)
            expect(challenge.locator("[data-another]")).to_be_focused()
        start_again(page)

    move = challenges(page)[1]
    move.locator(".plot").focus()
    press(page, "Alt+ArrowRight")  # The browser's Forward.
    expect(move.get_by_label("x", exact=True)).to_have_value("2")
    press(page, "Shift+ArrowRight " * 3 + "ArrowRight Shift+ArrowUp ArrowUp ArrowUp ArrowUp Enter")
    expect(move).to_have_attribute("data-result", "right")


def test_the_true_step_and_its_arithmetic_wait_for_the_readers_answer(visit, lesson):
    assign, move, _ = challenges(visit(lesson))
    for challenge, prompt in [(assign, "Choose an answer first."), (move, "Move the centroid first.")]:
        challenge.get_by_role("button", name="Check").click()
        expect(challenge.get_by_role("status")).to_have_text(prompt)
    expect(assign).to_have_attribute("data-step", "2")
    expect(assign.get_by_text("2² + 2² = 8")).to_be_hidden()
    assign.get_by_label("Centroid 1").check()
    check(assign, "right")
    expect(assign).to_have_attribute("data-step", "3")
    expect(assign.get_by_text("2² + 2² = 8")).to_be_visible()
    expect(assign.get_by_label("Centroid 2")).to_be_disabled()

    move.get_by_label("x", exact=True).fill("6,000")
    move.get_by_role("button", name="Check").click()
    expect(move.get_by_role("status")).to_contain_text("could be thousands")


def test_a_typed_mean_must_be_exact_and_a_near_click_is_close_enough(visit, lesson):
    page = visit(lesson, reduced_motion="reduce")
    move = challenges(page)[1]
    x, y = move.get_by_role("textbox").all()
    expect(move.get_by_text("marked to the nearest 0.01")).to_be_visible()

    def assert_verdict_lasts(result, verdict):
        check(move, result)
        expect(move.get_by_role("status")).to_have_text(verdict)
        page.wait_for_function("localStorage.length")
        page.reload()
        expect(move).to_have_attribute("data-result", result)
        expect(move.get_by_role("status")).to_have_text(verdict)
        start_again(page)

    for typed, result, verdict in [("6.3", "wrong", "Not quite."), ("30/5", "right", "That’s right.")]:
        x.fill(typed)
        y.fill("4")
        assert_verdict_lasts(result, verdict)
    point_at = pointing(move, tap=False)
    point_at(move, 6.3, 4)
    assert_verdict_lasts("right", "Close enough.")
    point_at(move, 6, 4)
    x.fill("6.01")
    check(move, "wrong")


def test_a_mean_that_does_not_end_is_right_to_the_digits_shown(visit, course):
    course.scenario("run", "k = 2\ninit = [[0, 0], [2, 2]]\n[data]\npoints = [[0, 0], [2, 2], [1, 3], [9, 5]]")
    course.lesson("/// challenge | run\n    kind: move\n///")
    page = visit(course.build() / "intro.html", reduced_motion="reduce")
    move = page.locator("[data-challenge]")
    expect(move.locator(".plot")).to_be_visible()
    for y, result in [("3.33", "right"), ("3.333", "right"), ("10/3", "right"), ("3.35", "wrong"), ("3", "wrong")]:
        move.get_by_label("x", exact=True).fill("4")
        move.get_by_label("y", exact=True).fill(y)
        check(move, result)
        start_again(page)


def test_switch_gives_the_centroids_and_shows_unticked_right_points_as_missed(visit, lesson):
    page = visit(lesson, reduced_motion="reduce")
    switch = challenges(page)[2]
    givens = switch.get_by_text("at (6, 4)")
    assert givens.evaluate("text => text.closest('p').offsetWidth >= text.offsetWidth && text.offsetWidth > 0")
    switch.locator("li:not([data-right]) input").first.check()
    check(switch, "wrong")
    signs = "rows => rows.map(row => getComputedStyle(row.firstElementChild, '::after').content)"
    assert switch.locator("li").evaluate_all(signs).count('"✗"') == 1
    expect(switch.locator("[data-right]")).to_contain_text(["Missed", "Missed"])
    expect(switch.locator(".challenge-question")).to_contain_text("Question 3")


def test_answers_survive_a_reload_and_practice_takes_no_right_answer_away(visit, lesson):
    page = visit(lesson)
    assign, move, _ = challenges(page)
    assign.get_by_label("Centroid 1").check()
    check(assign, "right")
    assign.get_by_role("button", name="Another one").click()
    expect(assign.locator(".challenge-question")).not_to_contain_text("(2, 2)")
    assign.locator("li:not([data-right]) input").check()
    check(assign, "wrong")
    move.get_by_label("x", exact=True).fill("7,5")
    check(move, "wrong")

    page.reload()
    expect(assign).to_have_attribute("data-result", "right")
    expect(move).to_have_attribute("data-result", "wrong")
    expect(move.get_by_label("x", exact=True)).to_have_value("7.5")


def test_without_scripts_a_challenge_gives_its_numbers_and_folds_its_answer_away(visit, lesson):
    move = visit(lesson, java_script_enabled=False).locator("[data-kind=move]")
    expect(move.get_by_text("Its points are (2, 2), (1, 3)")).to_be_visible()
    answer = move.get_by_text("(2 + 1 + 9 + 10 + 8) ÷ 5 = 6")
    expect(answer).to_be_hidden()
    move.get_by_text("Show the answer").click()
    expect(answer).to_be_visible()


RECORD_WRITING = """
const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  clearRect(...area) { this.canvas.written = []; clearRect.apply(this, area); },
  fillText(text, ...place) { (this.canvas.written ??= []).push(text); fillText.call(this, text, ...place); },
});
"""


@pytest.mark.parametrize("copies", [1, 6], ids=["few enough for the plot to name", "too many"])
def test_points_that_have_names_are_offered_by_name_and_labelled_once(visit, course, copies):
    points = [[0, 0], [2, 2], [1, 3], [9, 5], [10, 3], [8, 7]] * copies
    names = [f"town {row}" for row in range(len(points))]
    course.scenario("run", f"k = 2\ninit = [[0, 0], [2, 2]]\n[data]\npoints = {points}\nnames = {names}")
    course.lesson("/// challenge | run\n    kind: switch\n///")
    page = visit(course.build() / "intro.html")
    canvas = page.locator(".plot canvas")
    canvas.wait_for()
    page.evaluate(f"() => {{ {RECORD_WRITING} }}")
    page.get_by_role("checkbox", name="town 1 in cluster 2 at (2, 2)").check()
    page.wait_for_function("canvas => canvas.written?.length", arg=canvas.element_handle())
    written = canvas.evaluate("canvas => canvas.written")
    labels = [text for text in written if re.fullmatch(r"town \d+|[A-F]", text)]
    assert sorted(labels) == sorted(page.locator(".question-option b").all_inner_texts())
