import pytest
from playwright.sync_api import expect

from tests.browser.lms import launch, running_lms, unzip_package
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
  const {text} = suspend({entries: new Map(Object.entries(stored)), codes: new Map()}, names, "0123456789", 1);
  return [text, Object.fromEntries(resume(text, later, layout).entries)];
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
    assert round_trip(201, edited=True) == (201, 200)
    assert round_trip(8000)[0] == 8000


def test_code_that_does_not_fit_is_offered_as_a_file_that_a_later_launch_loads(visit, course):
    course.scenario("four")
    course.lesson("/// lab | four\n```python check\nassert x\n```\n///\n\n/// lab | four\n///", name="01-one")
    long = f"x = 1  # {'long ' * 1000}"
    with running_lms(course.root, course.folder) as address:
        page, lesson = launch(visit, address, {"core": {"lesson_location": "one"}})
        launch_page, editors = page.frame_locator("iframe"), lesson.get_by_label("Code", exact=True)
        editors.last.fill("print('año')")
        expect(launch_page.get_by_role("alert")).to_be_hidden()
        editors.first.fill(long)
        expect(launch_page.get_by_role("alert")).to_contain_text("no room")
        lesson.get_by_role("button", name="Run").first.click()
        expect(lesson.locator("[data-lab]").first).to_have_attribute("data-result", "right", timeout=60_000)
        assert standing(page) == ("completed", "100") and "long" not in reported(page)["suspend_data"]
        with page.expect_download() as download:
            launch_page.get_by_role("button", name="Save my work").click()

        _, lesson = launch(visit, address, reported(page))
        expect(lesson.get_by_label("Code", exact=True).last).to_have_value("print('año')")
        expect(lesson.get_by_text("you keep that mark").first).to_be_visible()
        expect(lesson.locator("[data-result]")).to_have_count(0)
        lesson.get_by_role("link", name="Test course").first.click()
        expect(lesson.get_by_role("button", name="Save for offline")).to_have_count(0)
        lesson.get_by_label("Load my work").set_input_files(download.value.path())
        expect(lesson.get_by_text("Your work is loaded")).to_be_visible()
        lesson.get_by_role("link", name="A lesson").click()
        expect(lesson.get_by_label("Code", exact=True).first).to_have_value(long)

        # A file gives another student no marks.
        page, lesson = launch(visit, address)
        lesson.get_by_label("Load my work").set_input_files(download.value.path())
        expect(lesson.get_by_text("does not change your marks")).to_be_visible()
        assert standing(page) == ("incomplete", "")


def test_score_and_completion_fall_only_when_an_upload_adds_questions(visit, course):
    course.lesson(one_answer("First?"), name="01-one")
    with running_lms(course.root, course.folder) as address:
        page, lesson = launch(visit, address, {"core": {"lesson_location": "one"}})
        choose(lesson.locator("[data-quiz]"), "Good")
        finished = reported(page)
        lesson.get_by_role("button", name="Reset progress").click()
        practising = reported(page)
        released = finished | {"suspend_data": finished["suspend_data"].replace("&n=1", "")}

        def relaunched(record):
            page, _ = launch(visit, address, record)
            page.wait_for_function("API.renderCMIToJSONObject().cmi.core.exit")
            return page

        course.lesson(one_answer("First, reworded?"), name="01-one")
        course.lesson("Nothing is asked.", name="02-two")
        unzip_package(course.root, course.folder)
        assert [standing(relaunched(record)) for record in (finished, released)] == [("completed", "100")] * 2

        course.lesson(one_answer("First?"), name="01-one")
        course.lesson("".join(one_answer(f"New {number}?") for number in range(3)), name="02-two")
        unzip_package(course.root, course.folder)
        for record in (finished, released, practising):
            page = relaunched(record)
            assert standing(page) == ("incomplete", "25")
        expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("new questions")
        assert standing(relaunched(reported(page))) == ("incomplete", "25")
