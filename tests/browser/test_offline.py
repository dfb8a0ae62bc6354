"""A course saved from a server under a subpath, with the documented Content-Security-Policy."""

import json
import re
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.questions import choose, one_answer
from tests.browser.support import PHONE, axe_violations
from tests.browser.test_scorm_moodle import eventually
from tests.browser.test_security_policy import Host
from tests.support import Course, tree

SCOPES = "async () => (await navigator.serviceWorker.getRegistrations()).map(one => new URL(one.scope).pathname).sort()"
SAVED = """async () => (await Promise.all((await caches.keys()).map(async name => (await caches.open(name)).keys())))
  .flat().map(request => decodeURI(new URL(request.url).pathname))"""


class CachingHost(Host):
    """It lets browsers keep a page for ten minutes, as GitHub Pages does."""

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def send_head(self):
        # A test publishes twice within the second that a date can tell apart.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_message(self, *arguments):
        pass


class FaultyHost(CachingHost):
    def do_GET(self):
        self.send_error(503)


@contextmanager
def hosted(folder, port=0, host=CachingHost):
    with ThreadingHTTPServer(("127.0.0.1", port), partial(host, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def port_of(address):
    return int(address.rpartition(":")[2])


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_context(**PHONE) as context:
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
        yield context.new_page()
    assert errors == []


def publish(folder, path, title, **lessons):
    course = Course(folder / title)
    course.write("course.toml", f'title = "{title}"')
    course.scenario("four")
    shutil.rmtree(course.root / "lessons", ignore_errors=True)
    for name, text in lessons.items():
        course.lesson(text, name=name)
    course.out = folder / "host" / path
    return course.build()


def save(page):
    page.get_by_role("button", name="Save for offline").click()
    expect(page.get_by_text("The course is saved on this device")).to_be_visible(timeout=60_000)


def saved(page):
    return page.evaluate(SAVED)


def heading(page, address):
    page.goto(address)
    return page.get_by_role("heading", level=1).inner_text()


def test_every_lesson_opens_and_a_lab_runs_with_the_server_stopped(page, tmp_path):
    lessons = {"one": "# One\n\n/// player | four\n///", "café 2": "# Two\n\n/// lab | four\n///"}
    publish(tmp_path, "school/year 1", "Maths", **lessons)
    with hosted(tmp_path / "host") as host:
        address = f"{host}/school/year%201/"
        page.goto(address)
        expect(page.locator("[data-offline]")).to_be_visible()
        stated = float(re.search(r"takes ([\d.]+)\sMB", page.locator("[data-offline]").inner_text())[1])
        assert page.evaluate(SCOPES) == [] and saved(page) == [] and axe_violations(page) == []
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["manifest"]["startUrl"] == address

        page.get_by_label("With Python").uncheck()
        save(page)
        assert not any("python/" in path for path in saved(page))
        page.get_by_label("With Python").check()
        save(page)
        sizes = [(tmp_path / "host" / path[1:]).stat().st_size for path in saved(page) if "offline.json" not in path]
        assert stated == pytest.approx(sum(sizes) / 1e6, abs=0.1)

    assert heading(page, address) == heading(page, f"{address}index.html?q=two") == "Maths"
    assert heading(page, f"{address}one#top") == "One"
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.locator("[data-player]")).to_have_attribute("data-step", "1")
    assert heading(page, f"{address}café 2.html") == "Two"
    page.get_by_role("button", name="Run").click()
    expect(page.locator("[data-lab]")).to_have_attribute("data-result", "done", timeout=60_000)


def test_a_republished_course_is_seen_at_the_next_visit_and_the_copy_follows(page, tmp_path):
    site = publish(tmp_path, "a", "Maths", one="# One", two="# Two", gone="# Gone")
    old_two = (site / "two.html").read_bytes()
    with hosted(tmp_path / "host") as host:
        page.goto(f"{host}/a/")
        save(page)
        assert heading(page, f"{host}/a/one.html") == "One"

        # While the upload is incomplete, the earlier copy stays whole, but for the page that was seen.
        publish(tmp_path, "a", "Maths", one="# New one", two="# New two", three="# Three")
        third = (site / "three.html").rename(tmp_path / "three.html")
        assert heading(page, f"{host}/a/one.html") == "New one"
    assert [heading(page, f"{host}/a/{slug}.html") for slug in ("one", "two", "gone")] == ["New one", "Two", "Gone"]

    # The upload goes on, and now only one lesson is still the old one.
    third.rename(site / "three.html")
    new_two = (site / "two.html").read_bytes()
    (site / "two.html").write_bytes(old_two)
    with hosted(tmp_path / "host", port_of(host)):
        page.goto(f"{host}/a/")
        eventually(lambda: "/a/three.html" in saved(page))
        page.evaluate("navigator.locks.request(`explainer:${location.href}`, () => {})")
        (site / "two.html").write_bytes(new_two)
        page.reload()
        eventually(lambda: "/a/gone.html" not in saved(page))
    with hosted(tmp_path / "host", port_of(host), FaultyHost):
        assert [heading(page, f"{host}/a/{slug}.html") for slug in ("two", "three")] == ["New two", "Three"]


def test_courses_on_one_host_keep_their_own_copies_and_removing_one_keeps_the_work(page, tmp_path):
    publish(tmp_path, "a", "Outer", one="# Outer one\n\n" + one_answer("First?"))
    publish(tmp_path, "a/b", "Inner", one="# Inner one\n\n" + one_answer("First?"))
    with hosted(tmp_path / "host") as host:
        for path in ("a", "a/b"):
            page.goto(f"{host}/{path}/")
            save(page)
        assert page.evaluate(SCOPES) == ["/a/", "/a/b/"]
    assert [heading(page, f"{host}/{path}/one.html") for path in ("a", "a/b")] == ["Outer one", "Inner one"]
    choose(page.locator("[data-quiz]"), "Good")

    page.goto(f"{host}/a/b/")
    page.get_by_role("button", name="Remove offline copy").click()
    expect(page.get_by_text("The offline copy is removed")).to_be_visible()
    assert page.evaluate(SCOPES) == ["/a/"] and not any(path.startswith("/a/b/") for path in saved(page))
    assert page.evaluate("localStorage.length") == 1
    page.get_by_role("button", name="Save for offline").click()
    expect(page.get_by_text("could not be saved")).to_be_visible()
    assert heading(page, f"{host}/a/one.html") == "Outer one"


def test_a_file_offers_no_copy_and_an_edit_changes_no_other_lesson(visit, tmp_path):
    before = tree(publish(tmp_path, "a", "Maths", one="# One\n\nOld.", two="# Two"))
    site = publish(tmp_path, "a", "Maths", one="# One\n\nNew.", two="# Two")
    changed = {name for name, content in tree(site).items() if content != before[name]}
    assert changed == {"one.html", "index.html", "offline.json"}
    assert json.loads(before["offline.json"])["version"] != json.loads(tree(site)["offline.json"])["version"]
    page = visit(site / "index.html")
    expect(page.get_by_role("button", name="Save my work")).to_be_visible()
    expect(page.get_by_role("button", name="Save for offline")).to_have_count(0)


def test_other_browsers_save_a_course_too(engine, tmp_path):
    publish(tmp_path, "a", "Maths", one="# One")
    with hosted(tmp_path / "host") as host:
        engine.open(f"{host}/a/")
        engine.wait_for("[data-offline]:not([hidden])")
        engine.click("[data-do=save]")
        engine.wait_for("[data-offline] p", "node.textContent.includes('is saved')")
    engine.open(f"{host}/a/one.html")
    engine.wait_for("h1", "node.textContent === 'One'")
