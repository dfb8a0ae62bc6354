"""A lab in Chromium, against stock Pyodide with the same numpy from a local server."""

import shutil
import time
from statistics import median

from playwright.sync_api import sync_playwright

from explainer.site.runtime.fetch import download
from tests.benchmarks.rows import Row
from tests.browser.questions import served
from tests.browser.support import DESKTOP, launch_chromium
from tests.labs.answers import RIGHT, WRONG
from tests.support import Course

CODE = "import numpy as np\nprint(np.arange(10).sum())"
# `packages` fetches numpy while the interpreter starts, which is the quickest way that Pyodide documents.
STOCK = """<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const packages = [`${location.origin}/stock/%s`];
const python = await loadPyodide({ packages, stdout: (text) => (document.title = text) });
python.runPython(`%s`);
</script>"""
RUN = """([index, code]) => new Promise((resolve) => {
  const lab = document.querySelectorAll("[data-lab]")[index], began = performance.now();
  const field = lab.querySelector("textarea");
  field.value = code;
  field.dispatchEvent(new Event("input"));
  lab.querySelector("[data-do=run]").click();
  const done = () => resolve([performance.now() - began, lab.dataset.result]);
  new MutationObserver(() => lab.matches(".running") || done()).observe(lab, { attributes: true });
})"""


def cold(browser, address, wait):
    """Each context has empty caches."""
    with browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        began = time.perf_counter()
        page.goto(address)
        wait(page)
        return time.perf_counter() - began


def ours(page):
    assert page.evaluate(RUN, [0, CODE])[1] == "done"


def stock(page):
    page.wait_for_function("document.title === '45'", polling=10, timeout=120_000)


def measure(folder):
    course = Course(folder / "labs")
    course.scenario("blobs", 'k = 3\ninit = "random"\n[data]\ngenerator = "blobs"\nn = 300')
    course.lesson("/// lab | blobs\n///\n\n/// lab | blobs\n    task: assign\n///")
    lesson = course.build(require_python=True) / "intro.html"
    shutil.rmtree(peer := course.folder / "stock", ignore_errors=True)
    peer.mkdir()
    (peer / "index.html").write_text(STOCK % (download(peer).name, CODE))
    with sync_playwright() as playwright, launch_chromium(playwright) as browser, served(course.folder) as address:
        pages = [(lesson.as_uri(), ours), (f"{address}/site/intro.html", ours), (f"{address}/stock/", stock)]
        times = [[cold(browser, *page) for page in pages] for _ in range(5)]
        from_file, from_server, peers = map(median, zip(*times, strict=True))
        yield Row("Cold page to a first numpy result, from a file", from_file, peers, "s")
        yield Row("The same, from a local server", from_server, peers, "s")
        page = browser.new_page(**DESKTOP)
        page.goto(lesson.as_uri())
        page.evaluate(RUN, [1, RIGHT[0][1]])
        later = {
            "A later run": [0, CODE],
            "Marking and drawing a right `assign` in plain loops, 300 points": [1, RIGHT[1][1]],
            "Marking and drawing a wrong one": [1, WRONG[0][2]],
        }
        for work, job in later.items():
            yield Row(work, median(page.evaluate(RUN, job)[0] for _ in range(7)), None, "ms")
