"""Labs from file://, with no network. Python takes seconds to start, so most cases share one page."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import explainer
from explainer.theme import Theme
from explainer.theme.captions import caption
from tests.browser.support import DESKTOP, axe_violations
from tests.labs.answers import ENDLESS_ON_NAN, RIGHT, WRONG, function
from tests.labs.test_marking import check
from tests.lessons.blocks.test_lab import ONLY_NUMPY
from tests.support import Course

NAMES = ["assign", "update", "inertia", "kmeans", "free", "checked"]
CHECKED = "```python\nx = 0\n```\n```python check\nassert x, 'x is <b>zero</b>'\nassert x > 1\n```\n\n> Well done."
ASSIGN = RIGHT[0][1]
SLOW = 60_000
SHARE_PAINTED = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((alpha, at) => at % 4 === 3 && alpha).length / (data.length / 4);
}"""
# Half the cost of typing each answer and pressing Run, which the other tests do.
RUN_EACH = """async (labs, answers) => {
  const verdicts = [];
  for (const [index, code] of answers) {
    const lab = labs[index], field = lab.querySelector("textarea");
    field.value = code;
    field.dispatchEvent(new Event("input"));
    lab.querySelector("[data-do=run]").click();
    await new Promise(done => {
      new MutationObserver(() => lab.matches(".running") || done()).observe(lab, {attributes: true});
    });
    verdicts.push([lab.dataset.result, lab.querySelector(".lab-verdict p").textContent]);
  }
  return verdicts;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("labs"))
    course.scenario("blobs", 'k = 3\ninit = "random"\nseed = 2\n[data]\ngenerator = "blobs"\nn = 60')
    bodies = [*(f"    task: {task}" for task in NAMES[:4]), "", CHECKED]
    course.lesson("/// code | blobs\n///\n\n" + "".join(f"/// lab | blobs\n{body}\n///\n\n" for body in bodies))
    return course.build()


class Lab:
    def __init__(self, page, name):
        self.root = page.locator("[data-lab]").nth(NAMES.index(name))
        self.code = self.root.get_by_role("textbox", name="Code", exact=True)
        self.log, self.verdict = self.root.get_by_role("log"), self.root.locator(".lab-verdict")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def start(self, code=None):
        if code is not None:
            self.code.fill(code)
        self.code.press("Control+Enter")

    def run(self, code=None):
        self.start(code)
        self.root.page.wait_for_function(
            "lab => !lab.matches('.running')", arg=self.root.element_handle(), timeout=SLOW
        )
        return self.root.get_attribute("data-result")


def verdicts(page, answers):
    """The result and the first paragraph of the verdict, for each task and code."""
    return page.locator("[data-lab]").evaluate_all(RUN_EACH, [(NAMES.index(task), code) for task, code in answers])


@pytest.fixture(scope="module")
def page(browser, site):
    faults = []
    with browser.new_context(**DESKTOP, offline=True, reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: re.match("file:|data:|blob:", request.url) or faults.append(request.url))
        page.goto((site / "intro.html").as_uri())
        yield page
    assert faults == []


def test_python_loads_only_when_an_editor_is_reached_and_once_for_all_labs(page):
    asked = []
    page.on("request", lambda request: "/python/" in request.url and asked.append(request.url))
    free = Lab(page, "free")
    free.root.hover()
    assert page.workers == [] and asked == []
    free.code.focus()
    expect(free.root.get_by_role("progressbar")).to_be_visible()
    assert free.run() == "done"
    assert free.log.text_content() == page.locator(".listing-output samp").first.text_content().rstrip() + "\n"
    assert Lab(page, "assign").run() == "wrong" and "returned nothing" in Lab(page, "assign").verdict.inner_text()
    assert len(page.workers) == 1 and len(asked) == len(set(asked)) > 0


def test_right_answers_pass_however_they_are_written(page):
    assert [result for result, _ in verdicts(page, RIGHT)] == ["right"] * len(RIGHT)


def test_each_known_slip_is_named_as_in_jupyter(page):
    answers = {(task, slip): (task, code) for task, slip, code in WRONG}.values()
    assert verdicts(page, answers) == [["wrong", str(check(*answer)).splitlines()[0]] for answer in answers]
    lab = Lab(page, "kmeans")
    assert lab.run(ENDLESS_ON_NAN) == "wrong" and "NaN from an empty cluster" in lab.verdict.inner_text()


def test_a_wrong_run_opens_beside_the_true_one_where_they_part(page):
    lab = Lab(page, "update")
    lab.run(next(code for _, slip, code in WRONG if slip == "median"))
    player = lab.root.locator("[data-player]")
    expect(player).to_have_attribute("data-step", "2")
    expect(player.get_by_role("status")).to_contain_text("part here")
    assert re.fullmatch(r"\(.*\) / \d+ = \(.*\)", lab.verdict.locator("samp").inner_text())
    alike = "box => new Set([...box.querySelectorAll('canvas')].map(canvas => canvas.toDataURL())).size === "
    player.scroll_into_view_if_needed()
    page.wait_for_function(f"{alike}2", arg=player.element_handle())
    lab.press("Back")
    page.wait_for_function(f"{alike}1", arg=player.element_handle())
    expect(player.get_by_role("status")).to_contain_text("agree")


def test_show_plays_any_algorithm(page):
    lab = Lab(page, "free")
    runs = ["dbscan(points, eps=0.5, min_points=5)", "hierarchical(points, 3)", "gaussian_mixture(points, 3)"]
    assert lab.run("".join(f"show(explainer.{run})\n" for run in runs) + "explainer.kmeans(np.eye(4), 2)") == "done"
    players = lab.root.locator("[data-player]")
    expect(players).to_have_count(4)
    expect(players.first.get_by_role("status")).to_contain_text("noise")
    expect(players.nth(1).locator(".dendrogram")).to_be_visible()
    expect(players.locator(".panels p:first-child")).to_have_text(
        ["Points clustered", "Merge distance", "Mean log-likelihood", "Inertia"]
    )
    expect(players.locator(".panel-chart polyline")).to_have_count(4)
    players.first.get_by_role("button", name="Restart").click()
    players.first.get_by_role("button", name="Step", exact=True).click()
    expect(players.first).to_have_attribute("data-step", "1")
    assert lab.run("show(explainer.k_medoids(points, 3))\nshow(explainer.mini_batch(points, 3, batch=9))") == "done"
    expect(players.first.get_by_role("status")).to_contain_text("swap")
    assert lab.run("print(explainer.kmeans(np.random.rand(100_000, 4), 5, max_iter=2).k)") == "done"
    expect(players).to_have_count(0)


RECORDED = {
    "dbscan": "r.step('core', core=near.sum(1) > 4, radius=1)\nr.step('grow', near[0] - 1, discs=[0], noise=[5])",
    "gaussian-mixture": "r.step('maximise', far[:, :2].argmin(1), points[:2], covariances=[1, 2], weights=[0.5, 0.5])",
    "k-medoids": "r.step('swap', far[:, :2].argmin(1), points[:2], medoids=[0, 1], measures={'cost': 3})",
    "mean shift": "r.step('shift', centroids=near @ points / near.sum(1)[:, None], radius=1)",
}
LINKAGE = """merges = explainer.hierarchical(points, 1).merges.tolist()
r, nodes = explainer.Recorder(points), np.arange(len(points))
r.step("start", nodes, merged=0)
for done, (a, b, height, _) in enumerate(merges[:-2]):
    nodes[np.isin(nodes, [a, b])] = len(points) + done
    r.step("merge", np.unique(nodes, return_inverse=True)[1], merged=done + 1, measures={"height": height})
show(r.trace("hierarchical", merges=merges))"""


def test_a_reader_records_and_plays_each_kind_of_algorithm(page):
    lab, players = Lab(page, "free"), Lab(page, "free").root.locator("[data-player]")
    code = "far = np.linalg.norm(points[:, None] - points, axis=2)\nnear = far <= 1\n"
    for name, steps in RECORDED.items():
        code += f"r = explainer.Recorder(points)\nr.step('start')\n{steps}\nshow(r.trace({name!r}))\n"
    for program, phases in [(code, ["grow", "maximise", "swap", "shift"]), (LINKAGE, ["merge"])]:
        assert lab.run(program) == "done", lab.log.inner_text()
        for player, phase in zip(players.all(), phases, strict=True):
            player.scroll_into_view_if_needed()
            expect(player.get_by_role("status")).to_contain_text(phase)
            player.get_by_role("button", name="Restart").click()
            player.get_by_role("button", name="Step", exact=True).click()
            expect(player).to_have_attribute("data-step", "1")
    expect(players.locator(".dendrogram")).to_be_visible()


def test_a_point_under_a_centroid_is_ringed_differently_in_the_two_pictures(page):
    lab = Lab(page, "assign")
    written = "page => { const draw = CanvasRenderingContext2D.prototype.fillText; window.words = new Set();"
    written += (
        "CanvasRenderingContext2D.prototype.fillText = function (...a) { words.add(a[0]); draw.apply(this, a) } }"
    )
    page.evaluate(written)
    lab.run(ASSIGN.replace("return", "on = (points[:, None] == centroids).all(2).any(1)\n    return ~on *"))
    lab.root.locator("[data-player]").scroll_into_view_if_needed()
    page.wait_for_function("[...words].filter(text => text.startsWith('labels[')).length === 2")


def test_a_shown_run_has_the_captions_and_regions_that_a_build_gives_it(page):
    lab, few = Lab(page, "free"), [[0, 0], [1, 0], [0, 2], [9, 9], [8, 9]]
    runs = ["kmeans({}, 2)", "k_medoids({}, 2)", "k_medoids({}, 2, metric='manhattan')", "gaussian_mixture({}, 2)"]
    runs = [f"explainer.{run.format(few)}" for run in runs]
    assert lab.run("".join(f"show({run})\n" for run in runs)) == "done"
    shaded = []
    for run, player in zip(runs, lab.root.locator("[data-player]").all(), strict=True):
        player.scroll_into_view_if_needed()
        shaded.append(player.locator("canvas").first.evaluate(SHARE_PAINTED) > 0.5)
        player.get_by_role("button", name="Restart").click()
        expect(player.get_by_role("status")).to_have_text(
            caption(eval(run, {"explainer": explainer}), 0, Theme().strings)
        )
    assert shaded == [True, True, False, False]


def test_an_error_shows_the_readers_own_line_and_output_is_text(page):
    lab = Lab(page, "free")
    assert lab.run("print('<img src=x>')\ndef f():\n    return explainer.kmeans(points, 0)\nf()") == "error"
    text = lab.log.inner_text()
    assert text.startswith("<img src=x>") and re.findall(r'File "(.*)", line (\d)', text) == [
        ("lab.py", n) for n in "43"
    ]
    expect(lab.root.locator(".at-fault")).to_contain_text("return explainer")
    assert axe_violations(page) == []
    for code, said in [
        ("x = (1\n", "never closed"),
        ("input('Name?')", "cannot wait for typing"),
        ("import sklearn", "not here"),
        ("def f(): f()\nf()", "RecursionError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    ]:
        assert lab.run(code) == "error" and said in lab.root.locator(".lab-results").inner_text(), code
    assert lab.run("exit()") == "error" and lab.run("help(np.argmin)") == "done" and "minimum" in lab.log.inner_text()
    task = Lab(page, "assign")
    for line, said in [("input()", "cannot wait for typing"), ("import scipy", "not here")]:
        assert task.run(function("assign", line)) == "wrong" and said in task.verdict.inner_text()
        assert not re.search("_NoInput|micropip", task.log.inner_text())


def test_each_run_starts_from_clean_names_and_data(page):
    lab = Lab(page, "free")
    look = "import os\nprint(points.sum(), np.array([1 / 3]), np.argmin([2, 1]), 'left' in dir(), os.listdir())"
    lab.run(look)
    clean = lab.log.inner_text()
    spoil = "left = 1\npoints[:] = 0\nnp.set_printoptions(precision=1)\nnp.argmin = None\nopen('a', 'w').close()\n"
    spoil += "np.random.seed = 42\n"
    assert lab.run(f"{spoil}import builtins, sys\nbuiltins.print = sys.stdout = None") == "done"
    assert lab.run(look) == "done" and lab.log.inner_text() == clean


def test_an_authors_checks_mark_a_lab(page):
    lab = Lab(page, "checked")
    for code, said in [("x = 0", "x is <b>zero</b>"), ("x = 1", "assert x > 1"), ("y = 2", "ended in an error")]:
        assert lab.run(code) == "wrong" and said in lab.verdict.inner_text()
    expect(lab.root.get_by_text("Well done.")).to_be_hidden()
    assert (
        lab.run("x = int((np.array([60000, 0]) ** 2).sum() > 0)") == "wrong" and "32 bits" in lab.verdict.inner_text()
    )
    assert lab.run("if\xa0True:\n\xa0\xa0x = len('\xa0'.encode())\u200b") == "right"
    assert lab.run("x = 2") == "right"
    expect(lab.root.get_by_text("Well done.")).to_be_visible()


def test_the_editor_indents_undoes_and_lets_the_keyboard_out(page):
    lab = Lab(page, "free")
    lab.code.fill("")
    page.keyboard.type("for p in points:\nif p[0]:\npass\nx = 1\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("y")
    expect(lab.code).to_have_value("for p in points:\n    if p[0]:\n        pass\n    x = 1\ny")
    assert lab.root.locator(".lab-sheet .k").all_inner_texts() == ["for", "in", "if", "pass"]
    lab.code.fill("a\nb")
    for keys, value in [("Control+a Tab", "    a\n    b"), ("Shift+Tab", "a\nb"), ("Control+z", "    a\n    b")]:
        for key in keys.split():
            page.keyboard.press(key)
        expect(lab.code).to_have_value(value)
    for key in ("Escape", "Tab", "Shift+Tab", "Tab"):
        page.keyboard.press(key)
    expect(lab.root.get_by_role("button", name="Run")).to_be_focused()


def test_the_downloads_hold_the_readers_code(page, tmp_path):
    lab = Lab(page, "assign")
    lab.code.fill(f"# señal\n{ASSIGN}")
    for name in ("Script", "Notebook"):
        with page.expect_download() as download:
            lab.root.get_by_text(name, exact=True).click()
        download.value.save_as(tmp_path / name)
    assert f"# señal\n{ASSIGN}" in [
        cell["source"] for cell in json.loads((tmp_path / "Notebook").read_bytes())["cells"]
    ]
    script = (tmp_path / "Script").read_bytes()
    assert b"right." in subprocess.check_output([sys.executable, "-I", "-"], input=ONLY_NUMPY.encode() + script)


def test_nothing_hangs_the_page_and_stop_always_works(page):
    lab, other = Lab(page, "free"), Lab(page, "assign")
    lab.start("while True:\n    print('again')")
    expect(lab.log).to_contain_text("not shown")
    assert lab.log.inner_text().count("again") <= 401
    other.start(ASSIGN)
    expect(other.verdict).to_contain_text("Waiting for another lab")
    other.press("Stop")
    expect(other.verdict).to_contain_text("Stopped")
    expect(lab.root).to_have_class(re.compile("running"))
    other.start()
    lab.press("Stop")
    expect(lab.verdict).to_contain_text("Stopped")
    expect(other.verdict).to_contain_text("That’s right", timeout=SLOW)
    expect(lab.code).to_have_value("while True:\n    print('again')")
    assert lab.run("kept = []\nwhile True:\n    kept.append(np.empty(10**7))") == "error"
    assert "ran out of memory" in lab.verdict.inner_text()
    assert other.run(ASSIGN) == "right"


def test_code_and_results_are_kept_and_count_in_the_score(page):
    marked, free = Lab(page, "assign"), Lab(page, "free")
    assert marked.run(ASSIGN) == "right"
    free.code.fill("# never run")
    page.reload()
    expect(free.code).to_have_value("# never run")
    expect(marked.root).to_have_attribute("data-result", "right")
    right = page.locator("[data-lab][data-passed]").count()
    expect(page.get_by_role("region", name="Your progress")).to_contain_text(f"{right} of 5")
    marked.press("Reset")
    expect(marked.code).to_have_value(re.compile(r"\.\.\.$"))
    marked.press("Undo the reset")
    page.emulate_media(media="print")
    assert "argmin" in marked.root.inner_text() and "Run" not in marked.root.inner_text()
    page.emulate_media(media="screen")


def test_a_lesson_mailed_alone_says_what_its_labs_lack(browser, site, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(shutil.copy(site / "intro.html", tmp_path / "alone.html").as_uri())
        lab = Lab(page, "assign")
        assert lab.run(ASSIGN) is None and "python folder" in lab.verdict.inner_text()


def test_a_lab_fits_a_phone_and_has_keys_for_it(visit, site):
    page = visit(site / "intro.html", phone=True, dark=True)
    page.route("**/python/*", lambda route: route.fulfill(body=""))
    lab = Lab(page, "free")
    lab.code.fill("x" * 200)
    lab.press("[")
    lab.press("Indent")
    expect(lab.code).to_have_value(f"    {'x' * 200}[")
    frame = lab.root.locator(".lab-editor")
    assert frame.evaluate("frame => frame.scrollLeft") > 0
    page.keyboard.press("Enter")
    expect(frame).to_have_js_property("scrollLeft", 0)
    page.keyboard.insert_text("y" * 200)
    lab.code.blur()
    expect(frame).to_have_js_property("scrollLeft", 0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360 and axe_violations(page) == []


def test_without_javascript_a_lab_shows_its_task_code_and_notebook(visit, site):
    lab = Lab(visit(site / "intro.html", java_script_enabled=False), "assign")
    assert all(text in lab.root.inner_text() for text in ("A tie goes", "def assign(points, centroids):", "Notebook"))
    expect(lab.root.get_by_role("button")).to_have_count(0)


def test_a_lab_runs_in_other_browsers(site, engine):
    engine.open(site / "intro.html")
    engine.click("[data-lab] textarea")
    engine.evaluate("(field => field.setSelectionRange(field.value.length - 3, 999))(document.activeElement)")
    engine.press("if True:\ue007return ((points[:, None] - centroids) ** 2).sum(2).argmin(1)")
    engine.click("[data-lab] [data-do=run]")
    assert engine.wait_for("[data-lab]:not(.running) .lab-verdict", "node.textContent", 90).startswith("That’s right")
    engine.wait_for("[data-lab] canvas", "node.width > 200")
