"""What users stored with a release still opens whole.

The files in tests/release/ were written by 0.1.0 (commit f3fe5df), and those in its folder 0.2.0/ by commit 85801bd.
Never edit or regenerate them.
"""

import json

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from explainer.scenarios import load_run, trace_json
from explainer.site.build import build
from tests.browser.lms import launch, running_lms
from tests.browser.playground_reader import Reader
from tests.browser.questions import served
from tests.support import REPOSITORY

RELEASE = REPOSITORY / "tests/release"
COURSE = RELEASE / "course"
QUESTIONS = "[data-quiz], [data-challenge]"


def stored(name):
    return json.loads((RELEASE / name).read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    build(COURSE, folder / "site", draft=True)
    return folder


@pytest.mark.parametrize("name", sorted(path.stem for path in (RELEASE / "traces").iterdir()))
def test_a_scenario_keeps_its_trace_key_for_key(name):
    run = load_run(COURSE / "scenarios" / f"{name}.toml")
    assert json.loads(b"".join(trace_json.trace_chunks(run))) == stored(f"traces/{name}.json")


def test_questions_keep_their_keys(folder):
    page = BeautifulSoup((folder / "site/questions.html").read_text(encoding="utf-8"), "html.parser")
    keys = [question.get("data-quiz") or question["data-key"] for question in page.select(QUESTIONS)]
    assert keys == [question["key"] for question in stored("questions.json")]


def assert_answers_are_shown(page):
    saved = stored("questions.json")
    expect(page.locator(QUESTIONS)).to_have_count(len(saved))
    answered = [pair for pair in zip(page.locator(QUESTIONS).all(), saved, strict=True) if pair[1]["result"]]
    assert len(answered) == 10
    for question, was in answered:
        question.scroll_into_view_if_needed()
        expect(question).to_have_attribute("data-result", was["result"])
        ticked = question.locator("label:has(input:checked)").all_text_contents()
        assert len(ticked) == len(was["ticked"])
        for now, then in zip(ticked, was["ticked"], strict=True):
            assert then in " ".join(now.split())
        assert [box.input_value() for box in question.get_by_role("textbox").all()] == was["typed"]


def test_a_readers_saved_answers_open(visit, folder):
    with served(folder) as address:
        page = visit(f"{address}/site/index.html")
        page.evaluate("items => Object.assign(localStorage, items)", stored("local-storage.json"))
        page.goto(f"{address}/site/questions.html")
        assert_answers_are_shown(page)


def test_a_scorm_record_opens(visit, folder):
    with running_lms(COURSE, folder) as address:
        assert_answers_are_shown(launch(visit, address, stored("scorm-record.json"))[1])


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    folder = tmp_path_factory.mktemp("second")
    build(RELEASE / "0.2.0/course", folder / "site", draft=True)
    return folder


def test_the_other_algorithms_questions_keep_their_keys(second):
    page = BeautifulSoup((second / "site/algorithms.html").read_text(encoding="utf-8"), "html.parser")
    keys = [question.get("data-quiz") or question["data-key"] for question in page.select(QUESTIONS)]
    assert keys == stored("0.2.0/questions.json")


def assert_code_is_shown(page, labs):
    for index, was in enumerate(labs):
        lab = page.locator("[data-lab]").nth(index)
        lab.scroll_into_view_if_needed()
        expect(lab.get_by_role("textbox", name="Code", exact=True)).to_have_value(was["code"])
        if was["result"]:
            expect(lab).to_have_attribute("data-result", was["result"])


def test_a_readers_lab_code_and_playground_work_open(visit, second):
    with served(second) as address:
        page = visit(f"{address}/site/index.html")
        page.evaluate("items => Object.assign(localStorage, items)", stored("0.2.0/local-storage.json"))
        page.evaluate("items => Object.assign(sessionStorage, items)", stored("0.2.0/session-storage.json"))
        page.goto(f"{address}/site/labs.html")
        assert_code_is_shown(page, stored("0.2.0/labs.json"))

        page.goto(f"{address}/site/playground.html")
        reader, work = Reader(page), stored("0.2.0/playground.json")
        expect(reader.figure).to_have_attribute("data-step", str(work["step"]))
        assert reader.saved() == (work["points"], work["init"])


def test_a_scorm_record_with_labs_opens(visit, second):
    with running_lms(RELEASE / "0.2.0/course", second) as address:
        _, course = launch(visit, address, stored("0.2.0/scorm-record.json"))
        # An LMS was given only the labs that are marked.
        assert_code_is_shown(course, [lab for lab in stored("0.2.0/labs.json") if lab["result"]])
