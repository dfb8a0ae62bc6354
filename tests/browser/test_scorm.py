import pytest
from playwright.sync_api import expect

from tests.browser.lms import launch, running_lms
from tests.browser.questions import choose, one_answer
from tests.browser.support import axe_violations
from tests.support import Course


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("scorm"))
    course.lesson("# One\n\n" + one_answer("First?") + one_answer("Second?"), name="01-one")
    course.lesson("# Two\n\nNothing is asked.", name="02-café 2")
    with running_lms(course.root, course.folder) as address:
        yield address


def reported(page):
    """What the LMS would store, and hand back at the next launch."""
    cmi = page.evaluate("API.renderCMIToJSONObject().cmi")
    core = {key: cmi["core"][key] for key in ("lesson_location", "lesson_status", "score")}
    return {"suspend_data": cmi["suspend_data"], "core": core}


def standing(page):
    core = reported(page)["core"]
    return core["lesson_status"], core["score"]["raw"]


def test_score_and_completion_are_reported_and_a_later_launch_resumes(visit, address):
    page, course = launch(visit, address)
    course.get_by_role("link", name="One").click()
    assert standing(page) == ("incomplete", "")
    first, second = (course.locator("[data-quiz]").nth(index) for index in range(2))
    choose(first, "Good")
    choose(second, "Bad")
    course.locator("header button").last.click()
    assert standing(page) == ("incomplete", "50")
    course.locator("a[rel=next]").click()
    expect(course.locator("[data-lesson-status]")).to_have_text(["1/2", "✓"])
    assert standing(page) == ("completed", "50")
    expect(page.frame_locator("iframe").get_by_role("alert")).to_be_hidden()
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0

    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("API.isTerminated()")
    assert page.evaluate("API.renderCMIToJSONObject().cmi.core.exit") == "suspend"

    page, course = launch(visit, address, reported(page))
    expect(course.get_by_role("heading", level=1)).to_have_text("Two")
    course.locator("a[rel=prev]").click()
    second = course.locator("[data-quiz]").nth(1)
    expect(second.get_by_label("Bad")).to_be_checked()
    choose(second, "Good")
    assert standing(page) == ("completed", "100")
    course.get_by_role("button", name="Reset progress").click()
    choose(second, "Bad")
    assert standing(page) == ("completed", "100")


def test_damaged_suspend_data_starts_afresh_and_no_credit_reports_no_score(visit, address):
    record = {"suspend_data": "v=1&marks=zz&=&%", "core": {"credit": "no-credit", "lesson_location": "one"}}
    page, course = launch(visit, address, record)
    choose(course.locator("[data-quiz]").first, "Good")
    assert standing(page)[1] == ""
    expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("will not change your grade")


def test_without_an_lms_the_course_works_and_says_that_nothing_is_reported(visit, address):
    page = visit(f"{address}/package/scorm/launch.html")
    expect(page.get_by_role("alert")).to_contain_text("not reaching")
    course = page.frame_locator("iframe")
    course.get_by_role("link", name="One").click()
    choose(course.locator("[data-quiz]").first, "Good")
    assert page.evaluate("localStorage.length") == 0
    assert axe_violations(page) == []


ROUND_TRIP = """async ([stored, names, later, layout]) => {
  const {suspend, resume} = await $import("site/scorm/suspend-data");
  const text = suspend(new Map(Object.entries(stored)), names, "0123456789");
  return [text, Object.fromEntries(resume(text, later, layout))];
}"""


def test_every_result_of_a_course_of_any_size_fits_and_lands_on_its_own_question(visit, address):
    page = visit(f"{address}/package/scorm/launch.html")

    def round_trip(count, edited=False):
        names = [f"{number:010x}" for number in range(count)]
        results = ["right", "wrong", "read", "right", "wrong"]
        stored = {name: {"version": 1, "result": results[at % 5], "answer": "1.2"} for at, name in enumerate(names)}
        stored[names[0]]["answer"] = "Long & 長い " * 900
        later = [["new", *names], "other"] if edited else [names, "0123456789"]
        text, resumed = page.evaluate(ROUND_TRIP, [stored, names, *later])
        assert len(text) <= 4096 and text.isascii()
        assert all(entry["result"] == stored[name]["result"] for name, entry in resumed.items())
        return len(resumed), sum(entry["answer"] == "1.2" for entry in resumed.values())

    assert round_trip(201) == (201, 200)
    assert round_trip(201, edited=True) == (200, 200)
    assert round_trip(8000)[0] == 8000


def test_a_lab_counts_in_the_score_even_when_its_code_does_not_fit(visit, course):
    course.scenario("four")
    course.lesson("/// lab | four\n```python check\nassert x\n```\n///", name="01-one")
    with running_lms(course.root, course.folder) as address:
        record = {"core": {"lesson_location": "one"}}
        page, lesson = launch(visit, address, record)
        lesson.get_by_label("Code", exact=True).fill(f"x = 1  # {'long ' * 1000}")
        lesson.get_by_role("button", name="Run").click()
        expect(lesson.locator("[data-lab]")).to_have_attribute("data-result", "right", timeout=60_000)
        assert standing(page) == ("completed", "100") and "long" not in reported(page)["suspend_data"]
        _, lesson = launch(visit, address, reported(page))
        expect(lesson.locator("[data-lab]")).to_have_attribute("data-result", "right")
