"""A reader's code and marks: through edits of the course, resets, and a file that carries them to another browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.questions import choose, one_answer, served
from tests.browser.support import axe_violations
from tests.support import Course

STORED = "Object.fromEntries(Object.entries(localStorage))"


def lab(prompt="", starter="", check=""):
    fences = [f"```python{role}\n{code}\n```\n" for role, code in [("", starter), (" check", check)] if code]
    return f"/// lab | four\n{prompt}\n\n{''.join(fences)}///\n\n"


MARKED = lab("Set x.", "x = 0", "assert x == 2")


def editors(page):
    return page.get_by_role("textbox", name="Code", exact=True)


def opened(visit, address, **options):
    """Typing would start Python, which most of these tests do not need."""
    page = visit(address, **options)
    page.route("**/python/*", lambda route: route.fulfill(body=""))
    return page


def code_in(page):
    """What each editor holds, with None for its starter; then the code that is in no lab."""
    page.evaluate("$require('model/lab-code').codes.load()")
    held = editors(page).evaluate_all("all => all.map(one => one.value === one.defaultValue ? null : one.value)")
    return held, page.locator(".other-code pre").all_text_contents()


A, B = lab("Try A."), lab("Try B.")
EDITS = {
    "a lab is put above": (A, B + A, [None, "mine"]),
    "a lab with no prompt is put above": ("Old.\n\n" + lab(), f"New.\n\n{lab()}Old.\n\n{lab()}", [None, "mine"]),
    "a typo in the starter": (lab("A", "pritn(1)"), lab("B", "pritn(1)") + lab("A", "print(1)"), [None, "mine"]),
    "two labs change places": (A + B, B + A, [None, "mine"]),
    "the check changes": (MARKED, MARKED.replace("== 2", "== 3"), ["mine"]),
    "the same question is put above": (MARKED, MARKED.replace("Set x", "Warm up") + MARKED, [None, "mine"]),
    "the lab goes, and its neighbour stays": (A + B, B, [None]),
    "the lab is rewritten": (lab("A", "a = 1"), lab("B", "b = 1"), [None]),
    "two labs fit equally well": (lab("A"), lab("B") + lab("C"), [None, None]),
}


def test_code_follows_its_lab_through_an_edit_or_is_still_offered(visit, course):
    course.scenario("four")
    for number, (before, _, _) in enumerate(EDITS.values()):
        course.lesson(before.replace("x == 2", f"x == 2 + {number}"), name=f"edit{number}")
    course.lesson(A, name="emptied")
    course.lesson(lab("Renamed."), name="old-name")
    course.lesson(lab("Moved.", check="assert moved"), name="moved-from")
    with served(course.build()) as address:
        page = opened(visit, address)
        for slug in [*(f"edit{number}" for number in range(len(EDITS))), "emptied", "old-name", "moved-from"]:
            page.goto(f"{address}/{slug}.html")
            editors(page).first.evaluate("one => { one.value = 'mine'; one.dispatchEvent(new Event('input')) }")
            code_in(page)

        for number, (_, after, _) in enumerate(EDITS.values()):
            course.lesson(after.replace("x == 2", f"x == 2 + {number}"), name=f"edit{number}")
        (course.root / "lessons/old-name.md").rename(course.root / "lessons/new-name.md")
        course.lesson("No lab.", name="emptied")
        course.lesson("No lab.", name="moved-from")
        course.lesson(lab("Moved.", check="assert moved"), name="moved-to")
        course.build()
        for number, (edit, (_, _, held)) in enumerate(EDITS.items()):
            page.goto(f"{address}/edit{number}.html")
            assert code_in(page) == (held, [] if "mine" in held else ["mine"]), edit
        for slug in ("new-name", "moved-to"):
            page.goto(f"{address}/{slug}.html")
            assert code_in(page) == (["mine"], [])

        page.goto(address)
        page.get_by_text("Other code that you saved (4)").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").first.click()
        assert download.value.path().read_text() == "mine"
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Delete").first.click()
        page.reload()
        expect(page.get_by_text("Other code that you saved (3)")).to_be_visible()


def test_a_tab_with_the_old_lesson_does_not_take_the_code_back(visit, course):
    course.scenario("four")
    course.lesson(lab("Old words."))
    with served(course.build()) as address:
        old = opened(visit, f"{address}/intro.html")
        editors(old).fill("mine")
        course.lesson(lab("New words."))
        course.build()
        new = old.context.new_page()
        new.goto(f"{old.url}?new")
        expect(old.locator(".other-code pre")).to_have_text("mine")
        assert code_in(new) == (["mine"], []) and code_in(old) == ([None], ["mine"])


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("work"))
    course.scenario("four")
    course.lesson(MARKED + A + one_answer("First?") + one_answer("Second?"))
    with served(course.build()) as address:
        yield address


def test_a_mark_stays_with_the_code_that_earned_it_and_a_verdict_only_with_its_own(visit, address):
    page = visit(f"{address}/intro.html")
    marked, editor, score = page.locator("[data-lab]").first, editors(page).first, page.locator("[data-progress]")
    verdict = marked.locator(".lab-verdict")

    def run(code):
        editor.fill(code)
        editor.press("Control+Enter")

    run("x = 2")
    expect(marked).to_have_attribute("data-result", "right", timeout=60_000)
    editor.fill("x = 3")
    expect(verdict).to_be_empty()
    assert marked.get_attribute("data-result") is None
    run("x = 3")
    expect(marked).to_have_attribute("data-result", "wrong")
    expect(score).to_contain_text("1 of 3 questions right")
    editor.fill("x = 4")
    expect(verdict).to_be_empty()
    marked.get_by_text("What the last run said").click()
    expect(marked.locator(".lab-last-run")).to_contain_text("assert x == 2")

    run("import time; print('begun'); time.sleep(0.5); x = 2 # 5")
    expect(marked.get_by_role("log")).to_contain_text("begun")
    editor.fill("x = 5")
    expect(marked.locator(".lab-passed")).to_contain_text("# 5")
    expect(verdict).to_be_empty()
    run("while True: pass")
    expect(verdict).to_contain_text("unning")
    marked.get_by_role("button", name="Stop").click()
    expect(verdict).to_contain_text("Stopped")
    assert marked.get_attribute("data-result") is None

    page.reload()
    expect(marked.get_by_text("you keep that mark")).to_be_visible()
    expect(verdict).to_be_empty()
    page.get_by_role("button", name="Reset progress").click()
    choose(page.locator("[data-quiz]").first, "Bad")
    page.reload()
    expect(score).to_contain_text("0 of 3 questions right")
    expect(editor).to_have_value("while True: pass")
    expect(marked.locator(".lab-passed")).to_contain_text("# 5")


def test_a_reset_on_the_home_page_keeps_code_that_was_stored_as_an_answer(visit, address):
    page = opened(visit, f"{address}/intro.html")
    key = page.locator("[data-lab]").first.get_attribute("data-key")
    entry = json.dumps({"version": 1, "result": "right", "answer": "x = 2"})
    page.evaluate("items => Object.assign(localStorage, items)", {f"explainer:progress/Test%20course/{key}": entry})
    page.goto(address)
    page.get_by_role("button", name="Reset progress").click()
    page.goto(f"{address}/intro.html")
    assert code_in(page) == (["x = 2", None], [])


def test_a_lab_says_when_its_code_cannot_be_saved(visit, address):
    page = opened(visit, f"{address}/intro.html")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    editors(page).last.fill("mine")
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    assert code_in(page) == ([None, "mine"], [])


def work_in(visit, address, code, options):
    page = opened(visit, f"{address}/intro.html", phone=True)
    for editor, text in zip(editors(page).all(), code, strict=False):
        editor.fill(text)
    for quiz, option in zip(page.locator("[data-quiz]").all(), options, strict=False):
        choose(quiz, option)
    page.goto(address)
    return page


def saved_file(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my work").click()
    return download.value.path().read_bytes()


def load(page, content):
    page.get_by_label("Load my work").set_input_files({"name": "work.json", "mimeType": "", "buffer": content})
    return page.locator("[data-saved-work] [aria-live]")


def test_a_file_carries_work_to_another_browser_and_never_lowers_a_mark_or_loses_code(visit, address):
    file = saved_file(work_in(visit, address, ["x = 1  # año", "print('<b>')"], ["Good", "Bad"]))
    assert json.loads(file)["version"] == 1
    for own_code, own_options, others, score in [([], [], [], 1), (["x = 7"], ["Bad", "Good"], ["x = 1  # año"], 2)]:
        page = work_in(visit, address, own_code, own_options)
        for _ in range(2):
            expect(load(page, file)).to_have_text("Your work is loaded. Answers: 2. Labs with code: 2.")
        expect(page.locator("[data-progress]")).to_contain_text(f"{score} of 3 questions right")
        assert not others or axe_violations(page) == []
        page.goto(f"{address}/intro.html")
        assert code_in(page) == ([*(own_code or ["x = 1  # año"]), "print('<b>')"], others)
        expect(page.locator("[data-quiz]").first.get_by_label("Good")).to_be_checked()


def test_a_damaged_or_foreign_file_is_named_and_changes_nothing(visit, address):
    file = saved_file(work_in(visit, address, ["x = 1"], ["Good"]))
    work = json.loads(file)
    page = work_in(visit, address, ["x = 7"], ["Bad"])
    before = page.evaluate(STORED)
    for content, said in [
        (file[:-40], "or it is damaged"),
        (file.replace(b"x = 1", b"x = \xf1"), "or it is damaged"),
        (b"", "not made by"),
        (b"null", "not made by"),
        ({"version": 1, "cells": []}, "not made by"),
        (work | {"course": "<b>Other</b>"}, "another course, “<b>Other</b>”"),
        (work | {"version": 2}, "newer version"),
        (work | {"answers": []}, "is damaged"),
        (work | {"answers": work["answers"] | {"last": {"version": 1, "result": "best", "answer": ""}}}, "is damaged"),
        (work | {"code": work["code"] | {"intro/last": {"version": 2, "code": 7}}}, "is damaged"),
    ]:
        status = load(page, content if isinstance(content, bytes) else json.dumps(content).encode())
        expect(status).to_contain_text(said)
        expect(status).to_contain_text("Nothing was changed.")
        assert page.evaluate(STORED) == before
