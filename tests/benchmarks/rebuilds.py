"""Rebuilds of the bundled course, beside MkDocs Material and Zensical on the same text without its figures."""

import re
import shutil
import subprocess
import time
from itertools import count
from statistics import median
from urllib.request import urlopen

from tests.benchmarks.builds import EXPLAINER, PROGRAMS
from tests.benchmarks.rows import Row
from tests.support import REPOSITORY

PEER_SETTINGS = """
site_name: Clustering
theme: {name: material}
markdown_extensions: [tables, footnotes, pymdownx.superfences, pymdownx.arithmatex]
"""
REPEATS = 7
_edits = count()


def seconds(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def first_page(folder):
    start = time.perf_counter()
    with subprocess.Popen(
        [*EXPLAINER, "serve", "--port", "0"], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line)))
            with urlopen(address, timeout=60) as page:
                page.read()
            return time.perf_counter() - start
        finally:
            server.terminate()


def after_an_edit(folder):
    """Each time, a sentence is added to another lesson."""
    lessons = sorted((REPOSITORY / "content/lessons").glob("[0-9]*.md"))
    number = next(_edits)
    with (folder / "content/lessons" / lessons[number * 5 // 2 % len(lessons)].name).open("a") as lesson:
        lesson.write(f"\nThis is sentence {number}.\n")
    return seconds([*EXPLAINER, "build"], folder)


def in_turns(*works):
    """The median of each. They take turns, so that a busy spell slows them all."""
    return map(median, zip(*[[work() for work in works] for _ in range(REPEATS)], strict=True))


def write_peer(folder):
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text(PEER_SETTINGS)
    for lesson in [REPOSITORY / "content/index.md", *(REPOSITORY / "content/lessons").glob("[!_]*.md")]:
        text = re.sub(r"(?m)^/{3,}.*\n(?: {4}[\w-]+:.*\n)*", "\n", lesson.read_text(encoding="utf-8"))
        (folder / "docs" / lesson.name).write_text(text, encoding="utf-8")
    return folder


def write_ten_times(folder):
    """The further lessons have scenarios of their own, and so frames and traces of their own."""
    course = shutil.copytree(REPOSITORY / "content", folder / "content")
    scenarios, lessons = sorted(course.glob("scenarios/*.toml")), sorted(course.glob("lessons/[0-9]*.md"))
    names = re.compile(rf"(?<![\w./-])(?:{'|'.join(path.stem for path in scenarios)})(?![\w-])")
    naming = re.compile(r"(?m)\{\{.*?\}\}|^/{3,} *(?!note|details|quiz|slide)\w+ *\|.*|^picture:.*|^ {4}note: [\w-]+:")
    for copy in range(1, 10):
        for path in scenarios:
            shutil.copy(path, path.with_stem(f"{path.stem}-copy{copy}"))
        for path in lessons:
            text = naming.sub(lambda part, copy=copy: names.sub(rf"\g<0>-copy{copy}", part[0]), path.read_text("utf-8"))
            path.with_stem(f"{copy}{path.stem}-copy{copy}").write_text(text, encoding="utf-8")
    return folder


def measure(folder):
    ours, long = folder / "bundled", write_ten_times(folder / "ten-times")
    shutil.copytree(REPOSITORY / "content", ours / "content")
    material, zensical = write_peer(folder / "material"), write_peer(folder / "zensical")
    works = {
        "nothing": lambda: seconds([*EXPLAINER, "build"], ours),
        "zensical": lambda: seconds([PROGRAMS / "zensical", "build"], zensical),
        "edit": lambda: after_an_edit(ours),
        "long": lambda: after_an_edit(long),
        "material": lambda: seconds([PROGRAMS / "mkdocs", "build"], material),
        "check": lambda: seconds([*EXPLAINER, "check"], ours),
        "serve": lambda: first_page(ours),
    }
    works["nothing"]()
    # Drawings are cached by their content, so the longer course can share them.
    shutil.copytree(ours / "build/cache", long / "build/cache")
    for work in works.values():
        work()
    times = dict(zip(works, in_turns(*works.values()), strict=True))
    yield Row("Build with nothing changed, against a warm Zensical", times["nothing"], times["zensical"], "s")
    yield Row("Build after a sentence changes, against MkDocs Material", times["edit"], times["material"], "s")
    yield Row("check after a build, against the same", times["check"], times["material"], "s")
    yield Row("serve's first page after a build, against the same", times["serve"], times["material"], "s")
    yield Row("One edit, against the same in a course ten times as long", times["edit"], times["long"], "s")
