"""Each finished feature through the command line, on a small and a large input. Most have no peer."""

import shutil
import subprocess
import sys
import time

import numpy as np
from openpyxl import Workbook
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn.datasets import load_sample_image

from tests.benchmarks.builds import EXPLAINER
from tests.benchmarks.course import PROSE, QUIZ
from tests.benchmarks.rows import Row
from tests.support import REPOSITORY, Course

MKDOCS = "site_name: Host\ntheme: {name: material}\nmarkdown_extensions: [explainer: {course: content}]\n"


def timed(folder, *arguments, program=EXPLAINER):
    start = time.perf_counter()
    done = subprocess.run([*program, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - start


def six_groups(rows, columns):
    random = np.random.RandomState(rows)
    return random.uniform(-9, 9, (6, columns))[random.randint(6, size=rows)] + 2 * random.randn(rows, columns)


def built(course, block):
    course.lesson(f"/// {block}\n///")
    return timed(course.folder, "build", "--no-cache")


def table_course(folder, rows, columns, settings="k = 6"):
    points = six_groups(rows, columns)
    course = Course(folder)
    header = ",".join(f"c{column}" for column in range(columns))
    np.savetxt(course.write("data/t.csv", ""), points, "%.4f", ",", header=header, comments="")
    course.scenario("t", f'{settings}\n[data]\nfile = "../data/t.csv"\ncolumns = "all"')
    return course


def measure(folder):
    scenario = "content/scenarios/t.toml"
    for rows, columns in [(500, 2), (200_000, 12)]:
        course, size = table_course(folder / f"table-{rows}", rows, columns), f"{rows:,} × {columns}"
        for name, command in {
            "`trace`": ["trace", scenario],
            "`seeds`, 100 tries": ["seeds", scenario],
            "`export` as GIF": ["export", scenario, "-o", "run.gif"],
            "`export` as MP4": ["export", scenario, "-o", "run.mp4"],
            "`export` as PDF": ["export", scenario, "-o", "run.pdf"],
            "`export` of the labels as CSV": ["export", scenario, "-o", "labels.csv"],
        }.items():
            yield Row(f"{name}, {size}", timed(course.folder, *command), None, "s")
        for name, block in {
            "a player": "player | t",
            "a player with `vary`, 6 values of k": "player | t\n    vary: k = 3, 4, 5, 6, 7, 8",
            "silhouettes for each k": "chart | t\n    kind: silhouette",
            "the gap statistic": "chart | t\n    kind: gap",
        }.items():
            yield Row(f"`build` of {name}, {size}", built(course, block), None, "s")
        yield Row(
            f"`new --data`, {size}",
            timed(course.folder, "new", "u", "--data", "content/data/t.csv", "--columns", "all"),
            None,
            "s",
        )

    content = REPOSITORY / "content"
    for name, command in {
        "`build` of the bundled course": ["build", content],
        "The same again, from the cache": ["build", content],
        "`check` of it": ["check", content],
        "`pack` of it": ["pack", content, "--format", "zip", "-o", "course.zip"],
        "`worksheet`, 30 variants": [
            "worksheet",
            content / "scenarios/by-hand.toml",
            "--variants",
            "30",
            "-o",
            "w.html",
        ],
    }.items():
        yield Row(name, timed(folder, *command), None, "s")


def measure_players(folder):
    """A cold build of one player: each algorithm, each kind of file, and the longest run allowed."""
    for algorithm, settings, large in [
        ("mini-batch", "k = 6", 200_000),
        ("k-medoids", "k = 6", 5_000),
        ("gaussian-mixture", "k = 6", 100_000),
        ("dbscan", "eps = 0.8", 50_000),
        ("hierarchical", "k = 6", 5_000),
    ]:
        for rows, columns in [(400, 2), (large, 3)]:
            course = table_course(
                folder / f"{algorithm}-{rows}", rows, columns, f'algorithm = "{algorithm}"\n{settings}'
            )
            yield Row(f"{algorithm}, {rows:,} × {columns}", built(course, "player | t"), None, "s")

    for width, height in [(600, 400), (6000, 4000)]:
        course = Course(folder / f"photo-{width}")
        Image.fromarray(load_sample_image("china.jpg")).resize((width, height)).save(course.write("data/p.jpg", ""))
        course.scenario("p", 'k = 16\n[data]\nimage = "../data/p.jpg"')
        yield Row(f"A photo of {width:,} × {height:,}, k = 16", built(course, "player | p"), None, "s")

    for rows in (400, 50_000):
        course, book = Course(folder / f"workbook-{rows}"), Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [list("abcdef"), *six_groups(rows, 6).round(4).tolist()]:
            sheet.append(row)
        book.save(course.write("data/t.xlsx", ""))
        course.scenario("t", 'k = 6\n[data]\nfile = "../data/t.xlsx"\ncolumns = "all"')
        yield Row(f"A workbook, {rows:,} × 6", built(course, "player | t"), None, "s")

    for rows, block in (12, "player | t"), (1_000, "player | t"), (1_000, "player | t\n    vary: k = 2, 3, 4, 5, 6, 7"):
        course, points = Course(folder / f"matrix-{rows}"), six_groups(rows, 5)
        np.savetxt(course.write("data/t.csv", ""), cdist(points, points), "%.4f", ",")
        course.scenario("t", 'algorithm = "k-medoids"\nk = 6\n[data]\nmatrix = "../data/t.csv"')
        name = f"k-medoids, a matrix of {len(points):,} rows" + ", with 6 values of k" * ("vary" in block)
        yield Row(name, built(course, block), None, "s")

    course = table_course(folder / "pca", 10_000, 500, 'k = 6\nscale = ["range", "log1p"]\npca = 10')
    yield Row("Two scales and `pca`, 10,000 × 500", built(course, "player | t"), None, "s")

    # Centroids that start at one end of a line spread along it very slowly.
    course = Course(folder / "long")
    np.savetxt(course.write("data/t.csv", ""), np.arange(20_000), "%d", header="x", comments="")
    start = [[x] for x in range(40)]
    course.scenario("t", f'k = 40\ninit = {start}\nmax_iter = 1000\n[data]\nfile = "../data/t.csv"')
    yield Row("1,000 rounds, 20,000 × 1, k = 40", built(course, "player | t"), None, "s")
    yield Row("Its frames", sum(frame.stat().st_size for frame in course.folder.rglob("*.png")) / 1e6, None, "MB")


def measure_sites(folder, pages=50, lessons=200):
    """Blocks outside a course site, and a long course."""
    course, mkdocs = Course(folder / "host"), [sys.executable, "-m", "mkdocs"]
    (course.folder / "mkdocs.yml").write_text(MKDOCS)
    (course.folder / "docs").mkdir()
    for page in range(pages):
        (course.folder / f"docs/{page}.md").write_text(f"# Page {page}\n\n{PROSE}\n\n")
    yield Row(f"MkDocs, {pages} pages with no block", timed(course.folder, "build", "-q", program=mkdocs), None, "s")
    for page in range(pages):
        course.scenario(f"s{page}", f'k = 3\n[data]\ngenerator = "blobs"\nn = 250\nseed = {page}')
        with (course.folder / f"docs/{page}.md").open("a") as file:
            file.writelines([QUIZ, *(f"/// {block} | s{page}\n///\n\n" for block in ("player", "clusters", "data"))])
    for name in f"MkDocs, {pages} pages with {4 * pages} blocks", "The same again, from the cache":
        yield Row(name, timed(course.folder, "build", "-q", program=mkdocs), None, "s")
    export = "export", "docs/0.md", "-o", "page.html", "--course", "content"
    yield Row("`export` of one of those pages", timed(course.folder, *export), None, "s")

    course = Course(folder / "links")
    for lesson in range(lessons):
        links = " ".join(f"[](topic-{(lesson + ahead) % lessons}.md)" for ahead in range(20))
        course.lesson(f"{PROSE}\n\n{links}\n\n{QUIZ}", f"{lesson + 1}-topic-{lesson}")
    yield Row(f"`build` of {lessons} lessons with 20 links each", timed(course.folder, "build"), None, "s")


def measure_exam(folder):
    """Five problems on four algorithms, each with a picture. 100 variants should take under 20 s."""
    course = shutil.copytree(REPOSITORY / "tests/exams/course", folder / "exam")
    title, *problems = (course / "lessons/_every-kind.md").read_text(encoding="utf-8").split("\n## ")
    wanted = ("One round by hand", "Predict: switch", "Predict: swap", "Predict: core", "Predict: merge")
    lesson = course / "lessons/_five.md"
    lesson.write_text("\n## ".join([title, *(text for text in problems if text.startswith(wanted))]), encoding="utf-8")
    for variants, kind, out in [
        (1, "html", "e.html"),
        (100, "html", "e.html"),
        (100, "moodle", "e.xml"),
        (100, "qti", "e.zip"),
    ]:
        seconds = timed(folder, "exam", lesson, "--variants", str(variants), "--seed", "1", "--format", kind, "-o", out)
        yield Row(f"`exam`, {variants} × five problems, as {kind}", seconds, None, "s")
