"""Our blocks in a real MkDocs Material site, a real notebook and an exported page."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from explainer.lessons.blocks import BLOCKS
from tests.browser.questions import choose, one_answer, served
from tests.browser.support import axe_violations
from tests.support import Course, explainer

THREE = f"""
/// player | four
    step: 1
    vary: max_iter = 1, 5
The inertia is $\\sum_i d_i^2$.
///

/// story | four
@ 0
First passage.

@ last
Last passage.
///

{one_answer("Which?")}
"""
OTHERS = """
/// compare | four, tree
///

/// playground | four
///

/// data | four
///

/// clusters | four
///

/// chart | tree
    kind: dendrogram
///

/// challenge | four
    kind: move
///

/// code | four
///

/// lab | four
    task: assign
///

/// timeline
- 1957: Lloyd
///
"""
MKDOCS = """
site_name: Host
use_directory_urls: false
plugins: [search]
theme:
  name: material
  font: false
  palette:
    - {scheme: default, toggle: {icon: material/brightness-7, name: Dark}}
    - {scheme: slate, toggle: {icon: material/brightness-4, name: Light}}
markdown_extensions:
  - pymdownx.superfences
  - explainer: {course: content}
"""
SPILLS = """() => [...document.querySelectorAll("iframe")].filter(frame => {
  const inside = frame.contentDocument.documentElement;
  return Math.abs(inside.scrollHeight - frame.clientHeight) > 1 || inside.scrollWidth > frame.clientWidth;
}).map(frame => frame.contentDocument.querySelector("article > *").className)"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("embedding"))
    course.scenario("four", "k = 2\ninit = [[0, 0], [1, 3]]\n[data]\npoints = [[0, 0], [1, 3], [8, 1], [9, 4]]")
    course.scenario("tree", 'algorithm = "hierarchical"\nk = 2\n[data]\nlike = "four"')
    return course


@pytest.fixture(scope="module")
def host(course):
    (course.folder / "docs").mkdir()
    (course.folder / "mkdocs.yml").write_text(MKDOCS)
    (course.folder / "docs/index.md").write_text("# Host\n\nIt ends at {{ four.inertia }}.\n" + THREE)
    (course.folder / "docs/others.md").write_text("# Others\n" + OTHERS)
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=course.folder, check=True)
    return course.out


@pytest.fixture
def open_host(browser):
    """Not `visit`, because a host loads files of its own."""
    faults = []
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        yield lambda address: (page.goto(address), page)[1]
    assert faults == []


def work(player, story, quiz):
    expect(player.locator("[data-player]")).to_have_attribute("data-step", "1")
    player.get_by_role("button", name="Step", exact=True).press("Enter")
    expect(player.locator("[data-player]")).to_have_attribute("data-step", "2")
    expect(player.locator("figcaption math")).to_be_visible()
    story.locator("[data-turn='1']").press("Enter")
    expect(story.locator(".passage.current")).to_have_text("Last passage.")
    expect(story.locator("[data-story]")).not_to_have_attribute("data-step", "0")
    choose(quiz.locator("[data-quiz]"), "Good")


def assert_frames_fit(page):
    page.wait_for_function(f"() => ({SPILLS})().length === 0", timeout=10_000)


def test_blocks_work_in_mkdocs_material(open_host, host):
    with served(host) as address:
        page = open_host(f"{address}/index.html")
        frames = [page.locator("iframe").nth(index).content_frame for index in range(3)]
        assert_frames_fit(page)
        assert page.evaluate("scrollY") == 0
        expect(page.locator("article")).to_contain_text("It ends at 10.")
        work(*frames)
        page.evaluate("document.addEventListener('keydown', event => { window.pressed = event.keyCode })")
        frames[0].get_by_role("button", name="Back").press("PageUp")
        assert page.evaluate("pressed") == 33

        page.get_by_title("Dark").click()
        for frame in frames:
            expect(frame.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
        page.reload()
        expect(frames[2].locator("[data-quiz]")).to_have_attribute("data-result", "right")
    assert "passage" not in (host / "search/search_index.json").read_text()


def test_every_block_fits_its_frame_on_a_desktop_and_a_phone(open_host, host):
    assert {name for name in BLOCKS if f"/// {name}" not in THREE + OTHERS} <= {"note", "details", "slide"}
    for name in ("index", "others"):
        page = open_host((host / f"{name}.html").as_uri())
        for width, height in [(1280, 800), (360, 640), (844, 340)]:
            page.set_viewport_size({"width": width, "height": height})
            for frame in page.locator("iframe").all():
                frame.scroll_into_view_if_needed()
            assert_frames_fit(page)
    expect(page.locator("iframe").nth(7).content_frame.get_by_role("link", name="Notebook")).to_be_visible()


def test_blocks_work_in_a_notebook_and_leave_a_picture_where_frames_are_removed(open_host, tmp_path):
    cells = [
        "import explainer, pandas\n"
        "table = pandas.DataFrame({'hours': [0, 1, 8, 9], 'marks': [0, 3, 1, 4]}, index=['Ash', 'Elm', 'Fir', 'Oak'])\n"
        "run = explainer.kmeans(table, 2, init=[[0, 0], [1, 3]])\n"
        "run",
        f"explainer.show({THREE!r}, four=run)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, kernel_name="python3").execute()
    outputs = [cell.outputs[-1].data["text/html"] for cell in notebook.cells]
    (tmp_path / "notebook.html").write_text("<!doctype html><meta charset=utf-8>" + "".join(outputs), encoding="utf-8")
    page = open_host((tmp_path / "notebook.html").as_uri())
    alone, three = (page.locator("iframe").nth(index).content_frame for index in range(2))
    alone.get_by_text("Data and link").click()
    with page.expect_download() as download:
        alone.get_by_role("button", name="Rows CSV").click()
    assert all(name in download.value.path().read_text(encoding="utf-8") for name in ("hours,marks", "Elm"))
    work(three, three, three)
    assert_frames_fit(page)
    expect(page.locator("img").first).to_be_hidden()

    page.locator("iframe").evaluate_all("frames => frames.forEach(frame => frame.remove())")
    expect(page.locator("img").first).to_be_visible()
    expect(page.get_by_text("converged")).to_be_visible()


def test_an_exported_page_is_a_report_and_works_in_a_frame_of_another_origin(visit, course, tmp_path):
    (tmp_path / "report.md").write_text("# A report\n\nWords first.\n" + THREE)
    done = explainer("export", "report.md", "-o", "report.html", "--course", course.root, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    page = visit(tmp_path / "report.html", reduced_motion="reduce")
    expect(page).to_have_title("A report")
    expect(page.locator("header, nav")).to_have_count(0)
    work(page, page, page)
    assert axe_violations(page) == []

    (tmp_path / "lms.html").write_text('<iframe src="report.html" width="360" height="600"></iframe>')
    work(*[visit(tmp_path / "lms.html").frame_locator("iframe")] * 3)
