"""The matrix view, and the other figures of runs whose distances a plot cannot show."""

import csv
import json
import re

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, pdist, squareform

from tests.browser.support import axe_violations
from tests.support import Course

NAMES = list("ABCDEFGHIJKL")
RANDOM = np.random.RandomState(7)
# These break the triangle inequality, so their maps are far from true.
MATRICES = {n: squareform(RANDOM.permutation(900)[: n * (n - 1) // 2] + 1.0) for n in (5, 8, 12, 40)}
POINTS = RANDOM.uniform(1, 9, (9, 2)).round(1)
TREES = [("single", 5), ("complete", 5), ("average", 12)]
READ_TABLE = """figure => {
  const table = figure.querySelector(".matrix-tables > .current table");
  const rows = [...table.tBodies[0].rows];
  const entries = rows.map((row) => [...row.querySelectorAll("td:not(.count)")]);
  const where = (name) =>
    entries.flatMap((cells, i) => cells.flatMap((cell, j) => (cell.classList.contains(name) ? [[i, j]] : [])));
  return {
    names: rows.map((row) => row.cells[0].textContent.split(", ")),
    entries: entries.map((cells) => cells.map((cell) => Number(cell.textContent.replace(",", "")))),
    ...Object.fromEntries(["least", "lit", "new"].map((name) => [name, where(name)])),
    sums: [...figure.querySelectorAll(".matrix-working.current li")].map((line) => line.textContent),
  };
}"""
COUNT_DISCS = """() => {
  window.discs = 0;
  const { arc } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.arc = function (...given) { discs += given[2] > 25; arc.apply(this, given); };
}"""


def matrix(n):
    return f"[data]\nmatrix = {MATRICES[n].tolist()}\n" + f"names = {NAMES[:n]}" * (n <= 12)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course, points = (
        Course(tmp_path_factory.mktemp("matrix")),
        f"[data]\npoints = {POINTS.tolist()}\nnames = {NAMES[:9]}",
    )
    tree = 'algorithm = "hierarchical"\nk = 2\n'
    for method, n in TREES:
        course.scenario(f"{method}{n}", f'{tree}linkage = "{method}"\n{matrix(n)}')
    course.scenario("ward9", f'{tree}linkage = "ward"\n{points}')
    course.scenario("dense", f'algorithm = "dbscan"\neps = 200\nmin_points = 3\n{matrix(8)}')
    course.scenario("pam", f'algorithm = "k-medoids"\nk = 2\ninit = ["A", "B"]\n{matrix(8)}')
    course.scenario("large", f'algorithm = "k-medoids"\nk = 3\n{matrix(40)}')
    course.scenario("angles", f'algorithm = "k-medoids"\nk = 2\nmetric = "cosine"\n{points}')
    for metric in ("chebyshev", "euclidean"):
        course.scenario(metric, f'algorithm = "dbscan"\neps = 2.5\nmin_points = 2\nmetric = "{metric}"\n{points}')
    leaves = f"points = {RANDOM.rand(100, 2).tolist()}\nnames = {[f'Leaf {row}' for row in range(100)]}"
    course.scenario("hundred", f"{tree}[data]\n{leaves}")

    def players(names, options=""):
        return "\n".join(f"/// player | {name}\n{options}///\n" for name in names)

    course.lesson(players([*(f"{method}{n}" for method, n in TREES), "ward9"], "    view: matrix\n"), "01-trees")
    views = players(["dense", "pam"]) + players(["large"], "    view: matrix\n    step: last\n")
    course.lesson(f"{views}\n/// challenge | complete5\n///\n\n/// challenge | dense\n///", "02-views")
    course.lesson(players(["dense", "pam", "angles", "chebyshev", "euclidean"], "    view: scatter\n"), "03-plots")
    course.lesson(players(["hundred"], "    step: last\n"), "04-leaves")
    return course.build()


def shown(page, name, step=None):
    """The player, once it has drawn this step."""
    figure = page.locator(f"[data-player={name}]")
    figure.scroll_into_view_if_needed()
    figure.locator(".plot-card").wait_for(state="attached")
    if step is not None:
        history = figure.get_by_label("History")
        history.fill(history.get_attribute("max") if step == "last" else str(step))
    page.evaluate("async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame); }")
    return figure


def between(method, n, one, other):
    """By the linkage's definition, which the view does not use."""
    if method == "ward":
        gap = np.linalg.norm(POINTS[one].mean(axis=0) - POINTS[other].mean(axis=0))
        return np.sqrt(2 * len(one) * len(other) / (len(one) + len(other))) * gap
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](MATRICES[n][np.ix_(one, other)])


def worked_out(sum_):
    python = sum_.translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "√": "sqrt"}))
    return eval(python, {"sqrt": np.sqrt})


def test_each_table_of_a_hierarchy_agrees_with_scipy_and_each_sum_is_true(site, visit):
    page = visit(site / "trees.html", reduced_motion="reduce")
    for method, n in [*TREES, ("ward", 9)]:
        merges = linkage(pdist(POINTS) if method == "ward" else squareform(MATRICES[n]), method)
        clusters = {row: [row] for row in range(n)}
        for step, (a, b, height, _) in enumerate(merges):
            table = shown(page, f"{method}{n}", step).evaluate(READ_TABLE)
            lines = [[NAMES.index(name) for name in names] for names in table["names"]]
            assert lines == sorted(clusters.values())
            wanted = [[between(method, n, one, other) * (one != other) for other in lines] for one in lines]
            np.testing.assert_allclose(table["entries"], wanted, rtol=5e-4)
            i, j = sorted(lines.index(clusters[node]) for node in (a, b))
            assert table["least"] == [[i, j], [j, i]] and table["entries"][i][j] == pytest.approx(height, rel=5e-4)

            sums = [re.fullmatch(r".*: (.*) ([=≈]) (.*)", line).groups() for line in table["sums"]]
            newest = lines.index(clusters[n + step - 1]) if step else None
            assert [float(result) for *_, result in sums] == [
                table["entries"][i][j] for i, j in table["new"] if i == newest
            ]
            assert len(sums) == (len(lines) - 1 if step else 0)
            for sum_, sign, result in sums:
                assert worked_out(sum_) == pytest.approx(float(result), rel=5e-4 if sign == "=" else 2e-3)
            clusters[n + step] = sorted(clusters.pop(a) + clusters.pop(b))


def test_rows_fold_together_and_a_card_explains_an_entry_by_keyboard(site, visit):
    page = visit(site / "trees.html")
    figure = shown(page, "complete5")
    figure.get_by_role("button", name="Step").click()
    figure.locator("table.folding").wait_for()
    figure.locator("table.folding").wait_for(state="detached")
    table = shown(page, "complete5", 3).evaluate(READ_TABLE)
    figure.locator("[data-sweep]").press("Enter")
    one, other = re.search(r"farthest points, (\w) and (\w)", figure.locator(".plot-card").inner_text()).groups()
    assert MATRICES[5][NAMES.index(one), NAMES.index(other)] == table["entries"][0][1]
    page.keyboard.press("ArrowLeft")
    assert figure.get_attribute("data-step") == "3" and "farthest" not in figure.locator(".plot-card").inner_text()

    assert len(shown(page, "complete5", "last").evaluate(READ_TABLE)["names"]) == 2
    figure.get_by_role("slider", name="Height of the cut").press("ArrowDown")
    assert len(shown(page, "complete5").evaluate(READ_TABLE)["names"]) == 3


def test_dbscan_medoids_a_heat_map_and_challenges_on_a_phone(site, visit):
    page, distances = visit(site / "views.html", phone=True, dark=True, reduced_motion="reduce"), MATRICES[8]
    assert shown(page, "dense", 1).evaluate(READ_TABLE)["lit"] == np.argwhere(distances <= 200).tolist()
    table = shown(page, "pam", 1).evaluate(READ_TABLE)
    assert {column for _, column in table["lit"]} == {0, 1}
    assert table["least"] == list(map(list, enumerate(distances[:, :2].argmin(axis=1))))

    figure, labels = shown(page, "large"), json.loads((site / "traces/large.json").read_text())["labels"]
    order = np.argsort(labels, kind="stable")
    for key in ("Enter", "ArrowDown", "ArrowDown"):
        figure.locator("[data-sweep]").press(key)
    card = re.findall(r"\d+", figure.locator(".plot-card").inner_text())
    assert list(map(int, card)) == [order[2] + 1, order[1] + 1, MATRICES[40][order[2], order[1]]]

    for challenge in page.locator("[data-challenge]").all():
        challenge.scroll_into_view_if_needed()
        challenge.locator(".bare .current table").wait_for()
        assert not challenge.locator(".count:visible, .matrix-working:visible").count()
        challenge.locator("[data-right] input").check()
        challenge.get_by_role("button", name="Check").click()
        challenge.locator(".matrix-working.current").wait_for()
        assert challenge.get_attribute("data-result") == "right"
    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_without_javascript_every_step_has_its_table(site, visit):
    page = visit(site / "trees.html", phone=True, java_script_enabled=False)
    tables = page.locator("[data-player=single5] table:visible").all()
    assert [table.locator("tbody tr").count() for table in tables] == [5, 4, 3, 2, 1]


def test_plots_state_true_distances_and_draw_no_false_disc(site, visit):
    page = visit(site / "plots.html", reduced_motion="reduce")
    page.evaluate(COUNT_DISCS)
    for name in ("dense", "chebyshev", "euclidean"):
        assert not page.evaluate("discs")
        shown(page, name, 2).locator(".plot").press("Enter")
        figure = shown(page, name, "last")
        if name == "dense":
            assert "only approximate" in figure.inner_text()
    assert page.evaluate("discs")

    for name, distances in (("pam", MATRICES[8]), ("angles", cdist(POINTS, POINTS, "cosine"))):
        figure, trace = shown(page, name, "last"), json.loads((site / f"traces/{name}.json").read_text())
        figure.locator(".plot").press("Enter")
        checked = 0
        for _ in distances:
            page.keyboard.press("PageDown")
            stated = figure.locator(".plot-card .sum > :last-child").all_inner_texts()
            if stated and (title := figure.locator(".plot-card b").first.inner_text()) in NAMES:
                row, checked = NAMES.index(title), checked + 1
                assert list(map(float, stated[:2])) == pytest.approx(distances[row, trace["medoids"]], rel=5e-4)
                after = distances[[row, trace["medoids"][1]]].min(axis=0).sum()
                assert float(stated[2].split("= ")[1].replace(",", "")) == pytest.approx(after, rel=5e-3)
        assert checked >= 3

        figure.get_by_text("Data and link").click()
        files = {}
        for kind in ("json", "csv"):
            with page.expect_download() as download:
                figure.locator(f"[data-tool={kind}]").click()
            files[kind] = download.value.path().read_text("utf-8-sig")
        saved = json.loads(files["json"])
        assert saved.keys() == trace.keys() and saved.get("matrix") == trace.get("matrix")
        stated = [float(row["distance"]) for row in csv.DictReader(files["csv"].splitlines())]
        assert stated == pytest.approx(distances[trace["medoids"]].min(axis=0))


def test_a_phone_can_scroll_to_each_of_a_hundred_names(site, visit):
    page = visit(site / "leaves.html", phone=True)
    figure = shown(page, "hundred")
    figure.get_by_role("button", name="Whole tree").wait_for()
    written = figure.locator(".dendrogram-scroller").evaluate("""async scroller => {
      const written = new Set();
      CanvasRenderingContext2D.prototype.fillText = (text) => written.add(text);
      for (let left = 1; left < scroller.scrollWidth; left += 200) {
        scroller.scrollLeft = left;
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      }
      return [...written];
    }""")
    assert {f"Leaf {row}" for row in range(100)} <= set(written)
    figure.get_by_role("button", name="Whole tree").click()
    assert figure.locator(".dendrogram-scroller").evaluate("strip => strip.scrollWidth === strip.clientWidth")
    assert axe_violations(page) == []
