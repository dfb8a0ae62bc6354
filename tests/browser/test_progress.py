import json

import pytest
from playwright.sync_api import expect

from tests.browser.questions import choose, one_answer, served
from tests.browser.support import axe_violations
from tests.support import Course

FIRST = one_answer("First?", shuffle=True) + one_answer("Second?")
STORED = "Object.fromEntries(Object.entries(localStorage))"


def write_course(course):
    course.write("course.toml", 'title = "Test course"\nid = "k/means"')
    course.lesson("# One\n\n" + FIRST, name="01-one")
    course.lesson("# Two\n\n" + one_answer("Second?"), name="02-two")
    course.lesson("# Three\n\nNothing is asked.", name="03-three")
    return course.build()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return write_course(Course(tmp_path_factory.mktemp("progress")))


def quizzes(page):
    return page.locator("[data-quiz]").all()


def badge(page, slug):
    return page.locator(f"[data-lesson={slug}] [data-lesson-status]")


def test_the_stored_form_is_pinned(visit, site):
    page = visit(site / "one.html")
    first, second = quizzes(page)
    choose(first, "Good")
    choose(second, "Bad")
    page.wait_for_function("localStorage.length === 2")
    assert {key: json.loads(value) for key, value in page.evaluate(STORED).items()} == {
        "explainer:progress/k%2Fmeans/de4133c830": {"version": 1, "result": "right", "answer": "1"},
        "explainer:progress/k%2Fmeans/c548f4f84b@one": {"version": 1, "result": "wrong", "answer": "0"},
    }


def test_a_shuffled_answer_is_back_on_its_own_option_after_every_reload(visit, site):
    page = visit(site / "one.html")
    first = quizzes(page)[0]
    choose(first, "Bad")
    for _ in range(5):
        page.reload()
        expect(first.get_by_label("Bad")).to_be_checked()
        expect(first).to_have_attribute("data-result", "wrong")


def test_scores_show_in_the_lesson_and_at_home_with_what_to_review(visit, site):
    page = visit(site / "one.html")
    first, second = quizzes(page)
    choose(first, "Good")
    choose(second, "Bad")
    expect(page.locator("[data-progress]")).to_contain_text("1 of 2 questions right.")
    page.goto((site / "three.html").as_uri())
    expect(badge(page, "three")).to_have_text("✓")
    page.goto((site / "index.html").as_uri())
    expect(page.locator("[data-lesson-status]")).to_have_text(["1/2", "", "✓"])
    expect(page.locator("[data-progress]")).to_contain_text("1 of 3 lessons done. 1 of 3 questions right.")
    assert axe_violations(page) == []
    page.get_by_role("link", name="One, question 2").click()
    expect(page.locator(":target")).to_contain_text("Second?")
    expect(page.locator(":target").get_by_text("Question 2")).to_be_visible()


def test_a_home_page_that_sees_no_storage_shows_no_zeros(visit, site):
    page = visit(site / "index.html")
    page.evaluate("$require('lib/storage').settled")
    expect(page.locator("[data-lesson-status]")).to_have_text(["", "", ""])
    expect(page.locator("[data-progress]")).to_be_hidden()


def test_a_reset_clears_its_own_lesson_or_the_course_and_can_be_undone(visit, site):
    page = visit(site / "two.html")
    choose(quizzes(page)[0], "Good")
    page.goto((site / "one.html").as_uri())
    first = quizzes(page)[0]
    choose(first, "Bad")
    page.get_by_role("button", name="Reset progress").click()
    expect(page.locator(":checked, [data-result]")).to_have_count(0)
    expect(badge(page, "two")).to_have_text("✓")
    page.get_by_role("button", name="Undo").click()
    expect(first.get_by_label("Bad")).to_be_checked()

    page.goto((site / "index.html").as_uri())
    page.get_by_role("button", name="Reset progress").click()
    page.wait_for_function("localStorage.length === 0")


def test_undoing_a_reset_brings_back_an_answer_that_the_reader_had_begun_to_change(visit, site):
    page = visit(site / "two.html")
    [question] = quizzes(page)
    choose(question, "Good")
    question.get_by_label("Bad").check()
    page.get_by_role("button", name="Reset progress").click()
    page.get_by_role("button", name="Undo").click()
    expect(question.get_by_label("Good")).to_be_checked()
    expect(question).to_have_attribute("data-result", "right")


def test_two_tabs_keep_each_others_answers(visit, site):
    with served(site) as address:
        page = visit(f"{address}/one.html")
        other = page.context.new_page()
        other.goto(page.url)
        choose(quizzes(page)[0], "Good")
        choose(quizzes(other)[1], "Good")
        expect(page.locator("[data-result=right]")).to_have_count(2)
        other.reload()
        expect(other.locator("[data-result=right]")).to_have_count(2)


def test_answers_follow_a_renamed_lesson_but_not_an_edited_question_or_another_course(visit, course):
    page = visit(write_course(course) / "one.html")
    choose(quizzes(page)[0], "Good")

    def right_answers_in(name):
        page.goto((course.build() / name).as_uri())
        choose(quizzes(page)[-1], "Bad")
        page.evaluate("$require('lib/storage').settled")
        return page.locator("[data-result=right]").count()

    (course.root / "lessons/01-one.md").unlink()
    course.lesson(one_answer("New?") + FIRST, name="01-renamed")
    assert right_answers_in("renamed.html") == 1
    expect(page.locator("[data-result=right]")).to_contain_text("First?")
    course.lesson(FIRST.replace("First?", "First, now?"), name="01-renamed")
    assert right_answers_in("renamed.html") == 0
    course.lesson(FIRST, name="01-renamed")
    course.write("course.toml", 'title = "Test course"\nid = "k"')
    assert right_answers_in("renamed.html") == 0


BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
def test_quizzes_and_scores_work_when_storage_does_not(visit, site, fault):
    page = visit("about:blank")
    page.add_init_script(fault)
    page.goto((site / "one.html").as_uri())
    for question in quizzes(page):
        choose(question, "Good")
    page.evaluate("$require('lib/storage').settled")
    expect(badge(page, "one")).to_have_text("✓")


def test_damaged_and_newer_entries_count_as_unanswered(visit, site):
    with served(site) as address:
        page = visit(f"{address}/two.html")
        [question] = quizzes(page)
        choose(question, "Good")
        [key] = page.evaluate(STORED)
        newer = '{"version": 2, "result": "right", "answer": "0"}'
        for damaged in ["{", "[]", "7", '{"version": 1, "result": "right", "answer": 3}', newer]:
            page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, damaged])
            page.reload()
            expect(page.locator("[data-progress]")).to_contain_text("This lesson has 1 question.")
            expect(page.locator(":checked")).to_have_count(0)
        choose(question, "Good")


@pytest.mark.parametrize(("first", "count"), [("01-one", "1 of 1 lesson done."), ("one", "1 of 2 lessons done.")])
def test_an_unnumbered_page_counts_as_a_lesson_only_when_none_has_a_number(visit, course, first, count):
    course.lesson(one_answer("First?"), name=first)
    course.lesson("# Glossary\n\nSome words.", name="glossary")
    site = course.build()
    page = visit(site / "one.html")
    choose(quizzes(page)[0], "Good")
    page.wait_for_function("localStorage.length")
    page.goto((site / "index.html").as_uri())
    expect(page.locator("[data-progress]")).to_contain_text(count)
