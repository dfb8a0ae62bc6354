"""Whole commands on the benchmark course, beside the same course built with matplotlib or plotly in MkDocs."""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from tests.benchmarks.course import write_course
from tests.benchmarks.rows import Row

PROGRAMS = Path(sys.executable).parent
EXPLAINER = [PROGRAMS / "explainer"]
PEERS = [sys.executable, Path(__file__).with_name("peers.py")]


def seconds(command, out):
    shutil.rmtree(out, ignore_errors=True)
    start = time.perf_counter()
    subprocess.run([*command, out], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def ours(course, *options):
    return [*EXPLAINER, "build", course, "--no-cache", *options, "-o"]


def in_turns(first, second, repeats):
    """The median of each. They take turns, so that a busy spell slows both."""
    return map(median, zip(*[(seconds(*first), seconds(*second)) for _ in range(repeats)], strict=True))


def median_page(site):
    return median(page.stat().st_size for page in site.glob("*lesson-*.html")) / 1000


def save_to_reload(course):
    lesson = next((course / "lessons").glob("*.md"))
    text, times = lesson.read_text(), []
    with subprocess.Popen([*EXPLAINER, "serve", course, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line)))
            with urlopen(f"{address}/__events", timeout=30) as events:
                signals = (line for line in events if line.startswith(b"data:"))
                next(signals)
                for save in range(9):
                    time.sleep(0.5)
                    start = time.perf_counter()
                    lesson.write_text(f"{text}\nSave {save}.\n")
                    next(signals)
                    times.append(time.perf_counter() - start)
        finally:
            server.terminate()
            lesson.write_text(text)
    return median(times)


def measure(folder):
    course = write_course(folder / "course")
    cold, matplotlib = in_turns(
        (ours(course), folder / "ours"), ([*PEERS, "matplotlib", course], folder / "matplotlib"), repeats=3
    )
    yield Row("Cold build, against matplotlib in MkDocs", cold, matplotlib, "s")
    draft, plotly = in_turns(
        (ours(course, "--draft"), folder / "draft"), ([*PEERS, "plotly", course], folder / "plotly"), repeats=9
    )
    yield Row("Draft build, against plotly in MkDocs", draft, plotly, "s")
    yield Row("Save to reload signal, against the plotly build", save_to_reload(course), plotly, "s")
    lighter = min(median_page(folder / peer / "site") for peer in ("matplotlib", "plotly"))
    yield Row("Median lesson page, against the lighter peer", median_page(folder / "ours"), lighter, "kB")


def measure_growth(folder):
    """The second figure is our own time on ten times the input, so the ratio should be at most 11."""
    courses = [write_course(folder / f"lessons-{count}", lessons=count) for count in (8, 80)]
    tables = [write_course(folder / f"rows-{rows}", lessons=1, points=(10, 10**6)) for rows in (10**5, 10**6)]
    # A tenth of the same table from the same start, so that both runs take about as many rounds.
    tenth = tables[0] / "data/run-1b.csv"
    tenth.write_text("".join(tenth.read_text().splitlines(keepends=True)[: 10**5 + 1]))
    for name, pair in [("Build of 8 lessons, and of 80", courses), ("Build of 100,000 rows, and of 1,000,000", tables)]:
        yield Row(name, *in_turns(*[(ours(course), folder / "grown") for course in pair], repeats=1), "s")
