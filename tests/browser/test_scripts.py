"""How scripts reach a page: joined, with the first player ahead of the rest, and a course's own script last."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread

import pytest
from playwright.sync_api import expect

from explainer.files import data_url
from explainer.theme import Theme
from explainer.theme.sources import BUNDLED

LESSON = """
    /// player | four
    ///

    /// player | four
    ///

    /// quiz | Which?
    - [x] Good
    - [ ] Bad
    ///
"""


@pytest.fixture
def course(course):
    course.scenario("four")
    course.lesson(LESSON)
    return course


def step(player):
    player.get_by_role("button", name="Step", exact=True).click()
    expect(player).to_have_attribute("data-step", "1")


def assert_all_works(page):
    for player in page.locator("[data-player]").all():
        step(player)
        expect(player.locator("canvas")).to_have_count(1)
        expect(player.locator(".panel-chart svg").first).to_be_visible()
    page.get_by_label("Good").check()
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-quiz]")).to_have_attribute("data-result", "right")


def test_every_joined_module_exports_what_the_browser_finds_in_it(course, visit):
    folder = BUNDLED / "scripts"
    names = [path.relative_to(folder).with_suffix("").as_posix() for path in sorted(folder.rglob("*.js"))]
    names.remove("site/preview")
    joined = Theme().scripts.elements([], names, [])
    modules = {f"explainer/{name}": data_url("text/javascript", (folder / f"{name}.js").read_bytes()) for name in names}
    import_map = f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
    path = course.build() / "intro.html"
    data = "".join(map(str, course.html().select("style, script[type='application/json']")))
    path.write_text(data + import_map + joined.head + joined.end, encoding="utf-8")
    # An entry point exports nothing, and needs its block on the page.
    entry_point = re.compile(r"(blocks|site)/[\w-]+|blocks/player/first|model/other-metrics")
    libraries = [name for name in names if not entry_point.fullmatch(name)]
    ours, native = visit(path).evaluate(
        """names => Promise.all([$import, name => import(`explainer/${name}`)].map(
          load => Promise.all(names.map(async name => Object.keys(await load(name)).sort()))))""",
        libraries,
    )
    assert all(native) and ours == native


def test_the_first_player_works_before_the_rest_of_the_page_has_arrived(course, visit):
    html = (course.build() / "intro.html").read_bytes()
    cut, may_go_on = html.index(b"</figure>"), Event()

    class Slow(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html[:cut])
            may_go_on.wait(30)
            self.wfile.write(html[cut:])

    with HTTPServer(("127.0.0.1", 0), Slow) as server:
        Thread(target=server.handle_request, daemon=True).start()
        page = visit("about:blank")
        page.goto(f"http://127.0.0.1:{server.server_port}/", wait_until="commit")
        player = page.locator("[data-player]")
        step(player)
        expect(player.locator("canvas")).to_be_visible()
        player.get_by_role("button", name="Back").click()
        may_go_on.set()
        page.wait_for_load_state()
        assert_all_works(page)


def test_a_courses_own_script_runs_last_and_may_use_any_of_the_language(course, visit):
    script = """const step = await document.querySelectorAll("[data-player]")[1].dataset.step;
        document.body.dataset.custom = `${`${step} <!-- <script></script>`}`;"""
    course.write("templates/scripts/custom.js", script)
    page = visit(course.build() / "intro.html")
    expect(page.locator("body")).to_have_attribute("data-custom", "0 <!-- <script></script>")
    assert_all_works(page)


def test_players_work_when_a_courses_template_leaves_the_opening_out(course, visit):
    template = (BUNDLED / "blocks/player.html").read_text(encoding="utf-8")
    course.write("templates/blocks/player.html", template.replace("{{ opening }}", ""))
    assert_all_works(visit(course.build() / "intro.html"))


def test_a_script_that_fails_does_not_take_the_others_with_it(course, browser):
    course.write("templates/partials/header.html", "<header>No theme switch</header>")
    with browser.new_context() as context:
        page = context.new_page()
        with page.expect_event("pageerror") as failure:
            page.goto((course.build() / "intro.html").as_uri())
        assert "data-theme-switch" in str(failure.value)
        assert_all_works(page)


# A plain script runs as soon as the parser reaches it.
PROBE = "<script>document.body.dataset.left = document.querySelectorAll('.player:not([data-mounted])').length</script>"


def probed(course):
    path = course.build() / "intro.html"
    path.write_text(path.read_text(encoding="utf-8").replace("</body>", f"{PROBE}</body>"), encoding="utf-8")
    return path


def test_deflated_scripts_have_run_before_the_parser_goes_on(course, visit):
    expect(visit(probed(course)).locator("body")).to_have_attribute("data-left", "0")


def test_deflated_scripts_have_run_before_the_parser_goes_on_in_other_engines(course, engine):
    engine.open(probed(course))
    assert engine.wait_for("body", "node.dataset.left") == "0"
