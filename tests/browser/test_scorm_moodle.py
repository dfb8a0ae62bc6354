"""Whatever a student does in Moodle, the grade follows, or the page says that it does not."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.lms import unzip_package
from tests.browser.moodle import running_moodle
from tests.browser.questions import choose, one_answer
from tests.browser.support import DESKTOP, axe_violations
from tests.support import Course


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("moodle"))
    questions = one_answer("First?") + one_answer("Second?") + one_answer("Third?")
    course.lesson(f"# One\n\n{questions}/// quiz | Why?\n> Because.\n///", name="01-one")
    course.lesson("# Glossary\n\nSome words.", name="glossary")
    unzip_package(course.root, course.folder)
    return course.folder


@pytest.fixture
def moodle(folder):
    with running_moodle(folder) as moodle:
        moodle.record["cmi.core.lesson_location"] = "one"
        yield moodle


@pytest.fixture
def student(browser):
    """One browser's tabs. Requests are expected here, and so are failed ones, so only script errors fail a test."""
    errors = []
    with browser.new_context(**DESKTOP) as context:
        context.on("weberror", lambda error: errors.append(str(error.error)))
        yield context
    assert errors == []


class Launch:
    def __init__(self, student, moodle):
        self.page = student.new_page()
        self.page.goto(moodle.address)
        self.warning = self.page.frame_locator("iframe").get_by_role("alert")
        self.course = self.page.frame_locator("iframe").frame_locator("iframe")
        self.quizzes = [self.course.locator("[data-quiz]").nth(index) for index in range(4)]

    def answer(self, *options):
        for quiz, option in zip(self.quizzes, options, strict=False):
            choose(quiz, option)

    def answer_the_open_question(self):
        self.quizzes[3].get_by_role("textbox").fill("Mine")
        for name in ["Check", "Yes"]:
            self.quizzes[3].get_by_role("button", name=name).click()


def eventually(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_course_completes_without_its_glossary_and_a_correction_in_review_raises_the_grade(student, moodle):
    first = Launch(student, moodle)
    first.answer("Good", "Good", "Bad")
    assert moodle.standing == ("incomplete", 50)
    first.answer_the_open_question()
    eventually(lambda: moodle.standing == ("completed", 75))
    expect(first.warning).to_be_hidden()
    first.page.close()

    review = Launch(student, moodle)
    expect(review.quizzes[2].get_by_label("Bad")).to_be_checked()
    expect(review.warning).to_be_hidden()
    choose(review.quizzes[2], "Good")
    expect(review.warning).to_contain_text("Your new score, 100%, has been sent.")
    assert moodle.standing == ("completed", 100)
    review.course.get_by_role("link", name="Test course").first.click()
    expect(review.course.locator("[data-progress]")).to_contain_text("1 of 1 lesson done.")


def test_a_lesson_in_a_tab_of_its_own_says_that_it_records_nothing(student, moodle):
    launch = Launch(student, moodle)
    launch.answer("Good")
    expect(launch.course.get_by_role("alert")).to_have_count(0)
    tab = student.new_page()
    tab.goto(moodle.address.replace("player", "package/one.html"))
    choose(tab.locator("[data-quiz]").nth(2), "Good")
    expect(tab.get_by_role("alert")).to_contain_text("not recorded")
    expect(tab.get_by_role("alert")).to_be_in_viewport()
    assert axe_violations(tab) == []


@pytest.mark.parametrize("known_to_browser", [True, False], ids=["offline", "a network that leads nowhere"])
def test_the_last_answer_given_offline_is_sent_when_the_connection_returns(student, moodle, known_to_browser):
    student.clock.install()
    launch = Launch(student, moodle)
    launch.answer_the_open_question()
    launch.answer("Good", "Good")
    moodle.down = True
    student.set_offline(known_to_browser)
    choose(launch.quizzes[2], "Good")
    expect(launch.warning).to_contain_text("not recorded yet")
    assert moodle.standing == ("incomplete", 75)

    moodle.down = False
    student.set_offline(False)
    if not known_to_browser:
        student.clock.run_for(5000)
    expect(launch.warning).to_be_hidden()
    assert moodle.standing == ("completed", 100)
    launch.page.close()
    expect(Launch(student, moodle).course.locator("[data-result=right]")).to_have_count(4)


def test_a_refused_commit_is_said_and_the_next_one_makes_up_for_it(student, moodle):
    launch = Launch(student, moodle)
    moodle.failing = True
    launch.answer("Good")
    expect(launch.warning).to_contain_text("not reaching")
    moodle.failing = False
    choose(launch.quizzes[1], "Bad")
    expect(launch.warning).to_be_hidden()
    assert moodle.standing == ("incomplete", 25)


def test_an_answer_in_the_older_of_two_launches_adds_to_the_newer_ones(student, moodle):
    older, newer = Launch(student, moodle), Launch(student, moodle)
    newer.answer("Good", "Good")
    newer.page.close()
    expect(older.course.locator("[data-result=right]")).to_have_count(2)
    choose(older.quizzes[2], "Good")
    eventually(lambda: moodle.standing == ("incomplete", 75))
    older.page.close()
    expect(Launch(student, moodle).course.locator("[data-result=right]")).to_have_count(3)


def test_a_launch_hears_of_unsent_answers_but_never_of_another_students(student, moodle):
    older = Launch(student, moodle)
    moodle.failing = True
    older.answer("Good")
    expect(older.warning).to_be_visible()
    moodle.failing = False
    newer = Launch(student, moodle)
    expect(newer.course.locator("[data-result=right]")).to_have_count(1)

    moodle.record = {"cmi.core.student_id": "bo", "cmi.core.lesson_status": "", "cmi.core.lesson_location": "one"}
    other = Launch(student, moodle)
    choose(other.quizzes[1], "Good")
    assert moodle.standing == ("incomplete", 25)
    expect(older.course.locator("[data-result=right]")).to_have_count(1)


def test_typing_is_sent_after_a_pause_and_nothing_after_a_long_absence(student, moodle):
    student.clock.install()
    launch = Launch(student, moodle)
    launch.quizzes[3].get_by_role("textbox").fill("Halfway")
    student.clock.run_for(1000)
    eventually(lambda: "Halfway" in moodle.record["cmi.suspend_data"])

    for quiz in launch.quizzes[:2]:
        student.clock.fast_forward("20:00")
        choose(quiz, "Good")
    eventually(lambda: moodle.standing == ("incomplete", 50))

    student.clock.fast_forward("31:00")
    moodle.record |= {"cmi.suspend_data": "newer", "cmi.core.score.raw": 75}
    newer = dict(moodle.record)
    launch.quizzes[2].get_by_label("Good").click(force=True)
    expect(launch.warning).to_contain_text("takes no more answers")
    launch.quizzes[2].get_by_role("button", name="Check").click(force=True)
    expect(launch.course.locator("[data-result=right]")).to_have_count(2)
    launch.page.goto("about:blank")
    assert moodle.record == newer
