import json

import pytest
from playwright.sync_api import expect

from tests.browser.support import axe_violations
from tests.support import Course


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("code"))
    course.scenario("blobs", 'k = 3\n[data]\ngenerator = "blobs"\n')
    course.lesson("""
        /// code | blobs
        ///

        /// timeline
        - Between 1956 and 1957: Two people find the same loop.
          > A reference with averyveryveryveryveryveryveryveryveryveryveryverylongword.
        - 1967: It gets its name.
        ///
    """)
    return course.build() / "intro.html"


def test_the_arrow_keys_choose_a_library_and_copy_takes_its_code(lesson, visit):
    page = visit(lesson, permissions=["clipboard-read", "clipboard-write"])
    expect(page.get_by_role("tabpanel")).to_contain_text("import explainer")
    page.get_by_role("tab", name="explainer").press("ArrowRight")
    expect(page.get_by_role("tab", name="scikit-learn", selected=True)).to_be_focused()
    page.get_by_role("button", name="Copy").click()
    expect(page.locator(".listing-copied")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "KMeans(" in copied and "explainer" not in copied and "Inertia: " not in copied
    compile(copied, "copied", "exec")


def test_a_tab_leaves_the_browsers_own_shortcuts_alone(lesson, visit):
    tab = visit(lesson).get_by_role("tab", name="explainer")
    tab.press("Alt+ArrowRight")
    expect(tab).to_have_attribute("aria-selected", "true")


def test_without_a_clipboard_the_code_is_selected(lesson, visit):
    page = visit(lesson)
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("getSelection().toString()").startswith("import numpy as np\nimport explainer")


def test_without_javascript_both_programs_show_and_the_notebook_downloads(lesson, visit):
    page = visit(lesson, java_script_enabled=False)
    expect(page.locator(".listing-code:visible")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("link", name="notebook").click()
    assert download.value.suggested_filename == "blobs.ipynb"
    assert json.loads(download.value.path().read_bytes())["nbformat"] == 4


def test_both_blocks_fit_a_dark_phone_and_pass_axe(lesson, visit):
    page = visit(lesson, phone=True, dark=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe_violations(page) == []
