"""Blocks on a matrix of distances, and on metrics that a plot cannot show."""

import numpy as np
import pytest

from explainer.figures.step_marks import step_marks
from explainer.scenarios import load_run
from tests.exams.support import bank, mistakes

MATRIX = '[data]\nmatrix = [[3], [4, 5], [7, 8, 6], [9, 12, 11, 2]]\nnames = ["A", "B", "C", "<b>D", "E"]'
TREE = 'algorithm = "hierarchical"\nlinkage = "complete"\nk = 2\n'
MEDOIDS = 'algorithm = "k-medoids"\nk = 2\n'
GRID = '[data]\ngenerator = "grid"\nn = 6'


def blobs(n):
    return f'[data]\ngenerator = "blobs"\nn = {n}'


def cells(table):
    return [[cell.get_text() for cell in row.select("th, td")] for row in table.select("tbody tr")]


def test_data_prints_a_matrix_and_names_stay_text(course):
    course.scenario("s", TREE + MATRIX)
    course.scenario("points", TREE + 'metric = "manhattan"\n[data]\npoints = [[0, 0], [1, 2], [4, 4]]')
    course.lesson("/// data | s\n///\n/// data | points\n    show: matrix\n    rows: 2\n///\n/// player | s\n///")
    page = course.html()
    whole, part = page.select(".data-table")
    assert cells(whole)[3] == ["<b>D", "7", "8", "6", "0", "2"]
    assert cells(part) == [["1", "0", "3"], ["2", "3", "0"]] and "first 2 of 3 rows" in page.get_text()
    assert page.select_one("[data-player]")["data-view"] == "matrix"
    assert not page.select(".matrix b") and "&lt;b&gt;D" in page.select_one("[id^=data-matrix]").string


def test_only_a_matrix_is_embedded_as_one(course):
    course.scenario("s", TREE + 'metric = "cosine"\n' + blobs(200))
    course.lesson("/// player | s\n    view: matrix\n///")
    assert not [data for data in course.html().select("script[id^=data-]") if '"matrix"' in data.string]


def test_members_are_listed_only_when_asked_for_and_up_to_fifty(course):
    names = [f"Name{row}" for row in range(55)]
    course.scenario("s", f"{TREE}[data]\npoints = {[[row + 100 * (row > 52)] for row in range(55)]}\nnames = {names}")
    course.lesson("/// clusters | s\n///")
    assert "Name0" not in str(course.html())
    course.lesson("/// clusters | s\n    members: yes\n///")
    listed = [cell.get_text() for cell in course.html().select(".cluster-members td")]
    assert listed == [f"{', '.join(names[:50])}, and 3 more", "Name53, Name54"]


def test_a_chart_names_a_hundred_leaves_with_a_line_for_each(course):
    names = [f"Leaf {row}" for row in range(100)]
    course.scenario("s", f"{TREE}[data]\npoints = {np.random.RandomState(0).rand(100, 2).tolist()}\nnames = {names}")
    course.lesson("/// chart | s\n    kind: dendrogram\n///")
    written = {text.string: int(text["x"]) for text in course.html(draft=False).select(".turned text")}
    # The largest font of a chart is 28 units.
    assert np.diff(sorted(written[name] for name in names)).min() >= 28


@pytest.mark.parametrize("data", [MATRIX, 'metric = "chebyshev"\n' + GRID])
def test_a_frame_draws_no_disc_that_would_be_false(course, data):
    run = load_run(course.scenario("s", f'algorithm = "dbscan"\neps = 4\nmin_points = 2\n{data}'))
    assert "discs" in run.trace.steps[2].marks and step_marks(run, run.trace.steps[2], run.drawn).discs is None


@pytest.mark.parametrize(
    ("scenario", "block", "message"),
    [
        (TREE + blobs(301), "player | s\n    view: matrix", "takes up to 300 rows, and 's' has 301"),
        (
            'algorithm = "mini-batch"\nk = 2\nbatch = 2\nmax_iter = 200\n' + GRID,
            "player | s\n    view: matrix",
            "250 steps",
        ),
        (TREE + MATRIX, "player | s\n    view: parallel", "'s' is a matrix. Write 'view: matrix'"),
        (TREE + MATRIX, "data | s\n    rows: 0", "needs at least 2 rows"),
        (MEDOIDS + MATRIX, "challenge | s\n    kind: assign", "These kinds can: merge, swap, core"),
        (MEDOIDS + 'metric = "cosine"\n' + blobs(13), "challenge | s", "takes up to 12 rows, not 13"),
        (TREE.replace("complete", "ward") + GRID, "challenge | s\n    show: matrix", "from coordinates"),
        (TREE + "[data]\nmatrix = [[1], [1, 2]]", "challenge | s", "two merges tie"),
        ('algorithm = "dbscan"\neps = 1\n[data]\nmatrix = [[1.00001], [3, 4]]', "challenge | s", "printed digits"),
    ],
)
def test_what_cannot_be_shown_is_refused(course, scenario, block, message):
    course.scenario("s", scenario)
    course.lesson(f"/// {block}\n///")
    [problem] = course.problems()
    assert message in problem


def test_an_exam_gives_a_matrix_once_and_never_the_coordinates_of_its_map(course):
    course.scenario("s", MEDOIDS + 'init = ["A", "B"]\n' + MATRIX)
    [question] = bank(course, "## Swap\n/// player | s\n///\n/// challenge | s\n///", variants=1)
    assert question.html.count("<table") == 1 and "E 9 12 11 2 0" in question.stem
    assert "The first medoids, in order: A, B." in question.stem and "MDS1" not in question.stem


def test_the_distances_between_points_do_not_give_their_coordinates(course):
    course.scenario("s", TREE + 'metric = "manhattan"\n' + GRID)
    problem = "## Tree\n/// data | s\n    show: matrix\n///\n/// quiz | What?\n    answer: {{ s.rows[0][0] }}\n///"
    assert "needs points that the stem does not give" in mistakes(course, problem)[0]
