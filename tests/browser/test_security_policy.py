"""The Content-Security-Policy in docs/reference/publishing.md is enough for the pages."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from PIL import Image
from playwright.sync_api import expect

from tests.support import REPOSITORY

[POLICY] = re.findall(
    r"^default-src .*", (REPOSITORY / "docs/reference/publishing.md").read_text("utf-8"), re.MULTILINE
)
LESSON = r"""
    ![Shades](../data/shades.png) and $\sum_i x_i$

    /// player | four
    ///

    /// player | shades
    ///

    /// playground
    ///

    /// lab | four
    ///

    /// quiz | Which?
    - [x] Good
    - [ ] Bad
    ///
"""


class Host(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", POLICY)
        super().end_headers()


def test_pages_work_under_the_documented_policy(course, visit):
    Image.radial_gradient("L").resize((16, 16)).save(course.write("data/shades.png", b""))
    course.scenario("four")
    course.scenario("shades", 'k = 2\n[data]\nimage = "../data/shades.png"')
    course.write("templates/scripts/custom.js", "document.body.dataset.custom = 'ran';")
    course.lesson(LESSON)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=course.build(draft=False))) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            # Chromium reports each refusal as a console error, which fails the test.
            page = visit(f"http://127.0.0.1:{server.server_port}/intro.html")
            expect(page.locator("body")).to_have_attribute("data-custom", "ran")
            assert page.get_by_alt_text("Shades", exact=True).evaluate("image => image.naturalWidth") == 16
            for name in ("four", "shades"):
                player = page.locator(f"[data-player={name}]")
                player.get_by_role("button", name="Step", exact=True).click()
                expect(player).to_have_attribute("data-step", "1")
            page.get_by_label("Good").check()
            page.locator("[data-quiz]").get_by_role("button", name="Check").click()
            expect(page.locator("[data-quiz]")).to_have_attribute("data-result", "right")
            page.locator("[data-lab]").get_by_role("button", name="Run").click()
            expect(page.locator("[data-lab]")).to_have_attribute("data-result", "done", timeout=60_000)
            page.goto(f"http://127.0.0.1:{server.server_port}/index.html")
            expect(page.locator("html")).to_have_class("js")
        finally:
            server.shutdown()
