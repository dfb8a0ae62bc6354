import pytest
from playwright.sync_api import expect

from tests.browser.questions import check, choose, one_answer, press
from tests.browser.support import axe_violations
from tests.support import Course

OTHER_KINDS = """
/// quiz | Several?
- [x] Red
- [x] Green
- [ ] $x^2$
  > Not a colour.

Hint: Colours.
Hint: Two of them.

> Both are colours.
///

/// quiz | Number?
    answer: 2.5
    tolerance: 0.1
    unit: cm
- [ ] 5
  > That is the sum.
///

/// quiz | Order?
1. Start
2. Assign
3. Update
///

/// quiz | Open?
> The model says so.
///
"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("quiz"))
    course.lesson(one_answer("One?") + OTHER_KINDS)
    return course.build() / "intro.html"


def quiz(page, question):
    return page.locator("[data-quiz]", has_text=question)


def put_in_order(order, push):
    for word in ["Update", "Assign", "Start"]:
        button = order.get_by_role("listitem").filter(has_text=word).locator("[data-move=up]")
        push(button)
        push(button)


def test_one_answer_shows_only_the_chosen_feedback_and_takes_another_try(visit, lesson):
    one = quiz(visit(lesson), "One?")
    one.get_by_role("button", name="Check").click()
    expect(one.get_by_role("status")).to_have_text("Choose an answer first.")
    expect(one.get_by_text("Show the answer")).to_be_hidden()
    choose(one, "Bad")
    expect(one.get_by_text("Think again.")).to_be_visible()
    expect(one.get_by_text("Well done.")).to_be_hidden()
    expect(one.get_by_text("Show the answer")).to_be_visible()
    choose(one, "Good")
    expect(one.get_by_text("Well done.")).to_be_visible()
    expect(one.get_by_text("Think again.")).to_be_hidden()


def test_several_answers_need_all_the_right_ones_and_no_other(visit, lesson):
    several = quiz(visit(lesson), "Several?")
    expect(several.get_by_text("Another hint")).to_be_hidden()
    several.get_by_text("Hint", exact=True).click()
    expect(several.get_by_text("Another hint")).to_be_visible()
    red, green, square = several.get_by_role("checkbox").all()
    red.check()
    check(several, "wrong")
    expect(several.get_by_role("status")).to_contain_text("there is more")
    green.check()
    square.check()
    check(several, "wrong")
    expect(several.get_by_text("Both are colours.")).to_be_hidden()
    square.uncheck()
    check(several, "right")
    expect(several.get_by_text("Both are colours.")).to_be_visible()


def test_a_number_may_have_a_decimal_comma_and_an_ambiguous_one_is_asked_again(visit, lesson):
    number = quiz(visit(lesson), "Number?")
    for typed, result in [("2,5", "right"), ("2.61", "wrong"), ("2.4", "right"), ("5", "wrong")]:
        number.get_by_role("textbox").fill(typed)
        check(number, result)
    expect(number.get_by_text("That is the sum.")).to_be_visible()
    for typed, message in [("2,500", "could be thousands"), ("two", "not a number"), ("", "Type a number")]:
        number.get_by_role("textbox").fill(typed)
        number.get_by_role("button", name="Check").click()
        expect(number.get_by_role("status")).to_contain_text(message)
        assert number.get_attribute("data-result") is None


def test_a_percentage_is_a_share_unless_the_unit_is_per_cent(visit, course):
    options = {"Share?": "0.141", "Unit?": "14.1\n    unit: %", "Words?": "14.1"}
    course.lesson("".join(f"/// quiz | {name}\n    answer: {answer}\n///\n" for name, answer in options.items()))
    page = visit(course.build() / "intro.html")
    for question in quiz(page, "Share?"), quiz(page, "Unit?"):
        for typed, result in ("0.141%", "wrong"), ("14,1 %", "right"):
            question.get_by_role("textbox").fill(typed)
            check(question, result)
    words = quiz(page, "Words?")
    words.get_by_role("textbox").fill("14.1%")
    words.get_by_role("button", name="Check").click()
    expect(words.get_by_role("status")).to_contain_text("without its unit")


def test_an_ordering_and_an_open_question_by_touch_come_back_after_a_reload(visit, lesson):
    page = visit(lesson, phone=True)
    order, essay = quiz(page, "Order?"), quiz(page, "Open?")
    check(order, "wrong")
    put_in_order(order, lambda button: button.tap())
    check(order, "right")

    essay.get_by_role("textbox").fill("<b>Mine</b>")
    expect(essay.get_by_text("The model says so.")).to_be_hidden()
    essay.get_by_role("button", name="Check").tap()
    expect(essay.get_by_text("The model says so.")).to_be_visible()
    for button, result in [("Not yet", "wrong"), ("Yes", "right")]:
        essay.get_by_role("button", name=button).tap()
        expect(essay).to_have_attribute("data-result", result)

    page.reload()
    expect(page.locator("[data-result=right]")).to_have_count(2)
    expect(order.get_by_role("listitem")).to_contain_text(["Start", "Assign", "Update"])
    expect(essay.get_by_role("textbox")).to_have_value("<b>Mine</b>")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_an_open_answer_is_needed_and_keeps_its_mark_and_its_edits(visit, lesson):
    page = visit(lesson)
    essay = quiz(page, "Open?")
    text, model = essay.get_by_role("textbox"), essay.get_by_text("The model says so.")

    def press_and_read(button, status):
        essay.get_by_role("button", name=button).click()
        expect(essay.get_by_role("status")).to_have_text(status)

    def write_and_reload(words):
        text.fill(words)
        page.reload()
        expect(text).to_have_value(words)

    press_and_read("Check", "Write your answer first.")
    write_and_reload("A draft")
    expect(model).to_be_hidden()
    press_and_read("Check", "Compare your answer with the model answer.")
    press_and_read("Yes", "Marked as right.")
    press_and_read("Check", "Marked as right.")
    write_and_reload("A draft, mended")
    expect(essay).to_have_attribute("data-result", "right")
    text.fill(" ")
    press_and_read("Yes", "Write your answer first.")
    expect(page.locator("[data-progress]")).to_contain_text("This lesson has 5 questions.")


def test_a_hint_starts_with_the_languages_word_or_the_english_one_and_the_key_stays(visit, course):
    course.lesson("/// quiz | ¿Cuál?\nPista: Mira.\n\n- [x] Uno\n- [ ] Dos\n\nHint: Mira otra vez.\n///")
    english_key = course.html().select_one("[data-quiz]")["data-quiz"]
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"')
    page = visit(course.build() / "intro.html")
    expect(page.locator("[data-quiz]")).to_have_attribute("data-quiz", english_key)
    for summary, hint in [("Pista", "Mira."), ("Otra pista", "Mira otra vez.")]:
        expect(page.get_by_text(hint, exact=True)).to_be_hidden()
        page.get_by_text(summary, exact=True).click()
        expect(page.get_by_text(hint, exact=True)).to_be_visible()


def test_every_kind_is_answered_wrongly_then_rightly_by_keyboard_alone(visit, lesson):
    page = visit(lesson)

    def answer(question, wrongly, rightly):
        for keys, result in [(wrongly, "wrong"), (rightly, "right")]:
            press(page, keys)
            expect(quiz(page, question)).to_have_attribute("data-result", result)

    def tab_to(element):
        for _ in range(40):
            if element.evaluate("element => element === document.activeElement"):
                return
            press(
                page,
                "Tab"
                if element.evaluate("e => e.compareDocumentPosition(document.activeElement) & 2")
                else "Shift+Tab",
            )
        raise AssertionError("out of the keyboard's reach")

    tab_to(page.get_by_label("Good"))
    answer("One?", "ArrowDown Enter", "ArrowUp Tab Enter")
    tab_to(page.get_by_label("Red"))
    answer("Several?", "Space Enter", "Tab Space Enter")
    tab_to(quiz(page, "Number?").get_by_role("textbox"))
    answer("Number?", "2 Enter", ". 5 Enter")

    order = quiz(page, "Order?")
    tab_to(order.get_by_role("button", name="Check"))
    press(page, "Space")
    expect(order).to_have_attribute("data-result", "wrong")
    put_in_order(order, lambda button: (tab_to(button), press(page, "Enter"), expect(button).to_be_focused()))
    tab_to(order.get_by_role("button", name="Check"))
    press(page, "Space")
    expect(order).to_have_attribute("data-result", "right")

    tab_to(quiz(page, "Open?").get_by_role("textbox"))
    answer("Open?", "a Tab Enter Tab Tab Tab Enter", "Shift+Tab Enter")


def test_marked_quizzes_pass_axe_in_light_and_dark(visit, lesson):
    page = visit(lesson)
    choose(quiz(page, "One?"), "Good")
    page.get_by_label("Red").check()
    for button in page.get_by_role("button", name="Check").all():
        button.click()
    for scheme in ["light", "dark"]:
        page.emulate_media(color_scheme=scheme)
        assert axe_violations(page) == []


def test_without_scripts_each_answer_is_folded_away(visit, lesson):
    page = visit(lesson, java_script_enabled=False)
    expect(page.get_by_role("button", name="Check")).to_have_count(0)
    for question, answer in [("One?", "Well done."), ("Number?", "The answer is 2.5 cm."), ("Open?", "The model says")]:
        expect(page.get_by_text(answer)).to_be_hidden()
        quiz(page, question).locator(".question-answer summary").click()
        expect(page.get_by_text(answer)).to_be_visible()


def test_print_shows_the_questions_without_marks_or_answers(visit, lesson):
    page = visit(lesson)
    choose(quiz(page, "One?"), "Good")
    page.emulate_media(media="print")
    printed = page.locator("main").inner_text()
    assert all(words in printed for words in ["One?", "Worse", "Assign", "Open?"])
    assert not any(words in printed for words in ["Check", "Well done", "2.5", "model says", "The order is", "Colours"])
