"""A matrix of distances as a scenario's data, in each way that people write one."""

import json

import openpyxl
import pytest

from explainer.scenarios import load_run, trace_json
from explainer.scenarios.values import lookup
from tests.support import explainer

SQUARE = [[0, 3, 4.5, 7], [3, 0, 5, 8], [4.5, 5, 0, 6], [7, 8, 6, 0]]
NAMES = ["A", "B", "C", "D"]
COMPLETE = 'algorithm = "hierarchical"\nlinkage = "complete"\nk = 2\n[data]\n'


@pytest.fixture
def from_file(course, run_of):
    def read(text, more="", name="m.csv"):
        course.write(f"data/{name}", text.replace(" / ", "\n") + "\n")
        return run_of(f'{COMPLETE}matrix = "../data/{name}"\n{more}')

    return read


@pytest.mark.parametrize(
    "typed",
    [
        SQUARE,
        [[0], [3, 0], [4.5, 5, 0], [7, 8, 6, 0]],
        [[3], [4.5, 5], [7, 8, 6]],
        [[], [3], [4.5, 5], [7, 8, 6]],
        [[0, 3, 4.5, 7], [0, 5, 8], [0, 6], [0]],
        [[3, 4.5, 7], [5, 8], [6], []],
    ],
)
def test_a_typed_matrix_is_square_or_one_triangle(run_of, typed):
    run = run_of(f"{COMPLETE}matrix = {typed}\nnames = {NAMES}")
    assert (run.trace.matrix.tolist(), run.dataset.names) == (SQUARE, NAMES)
    assert (lookup(run, "heights"), lookup(run, "matrix[0][2]"), lookup(run, "sizes")) == ([3, 5, 8], 4.5, [3, 1])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",A,B,C,D / A,0,3,4.5,7 / B,3,0,5,8 / C,4.5,5,0,6 / D,7,8,6,0", NAMES),
        ("Towns /  / km;A;B;C;D / A;-;3;4,5;7 / B;3;-;5;8 / C;4,5;5;-;6 / D;7;8;6;- / Source: a map", NAMES),
        ("A,B,C,D / 0,3,4.5,7 / 3,0,5,8 / 4.5,5,0,6 / 7,8,6,0", NAMES),
        ("A,0,3,4.5,7 / B,3,0,5,8 / C,4.5,5,0,6 / D,7,8,6,0", NAMES),
        ("0,3,4.5,7 / 3,0,5,8 / 4.5,5,0,6 / 7,8,6,0", None),
        (",0,1,2,3 / 0,0,3,4.5,7 / 1,3,0,5,8 / 2,4.5,5,0,6 / 3,7,8,6,0", list("0123")),
        ("0,1,2,3 / 0,3,4.5,7 / 3,0,5,8 / 4.5,5,0,6 / 7,8,6,0", list("0123")),
        ("1 2 3 4 / 1 0 3 4.5 7 / 2 3 0 5 8 / 3 4.5 5 0 6 / 4 7 8 6 0", list("1234")),
        (",A,B,C,D / A,0,,, / B,3,0,, / C,4.5,5,0, / D,7,8,6,0", NAMES),
        (",A,B,C,D / A,,,, / B,3,,, / C,4.5,5,, / D,7,8,6,", NAMES),
        ("A / B,3 / C,4.5,5 / D,7,8,6", NAMES),
        ("    A   B   C / B 3.0 / C 4.5 5.0 / D 7.0 8.0 6.0", NAMES),
        ("town,A,B,C / B,3 / C,4.5,5 / D,7,8,6", NAMES),
        (",A,B,C,D / A,0,3,4.5,7 / B,,0,5,8 / C,,,0,6 / D,,,,0", NAMES),
        (",A,B,C,D / A,,3,4.5,7 / B,,,5,8 / C,,,,6 / D,,,,", NAMES),
        (",B,C,D / A,3,4.5,7 / B,,5,8 / C,,,6", NAMES),
        (",3,4.5,7 / ,,5,8 / ,,,6", None),
        ("3 / 4.5,5 / 7,8,6", None),
    ],
)
def test_a_file_may_have_names_or_none(from_file, text, names):
    run = from_file(text, name="m.txt")
    assert (run.trace.matrix.tolist(), run.dataset.names) == (SQUARE, names)


def test_a_matrix_may_lie_anywhere_in_a_sheet(course, run_of):
    book = openpyxl.Workbook()
    for row in [["Distances"], [], [None, None, *NAMES], *([None, n, *r] for n, r in zip(NAMES, SQUARE, strict=True))]:
        book.active.append(row)
    book.save(course.write("data/m.xlsx", ""))
    run = run_of(f'{COMPLETE}matrix = "../data/m.xlsx"')
    assert (run.trace.matrix.tolist(), run.dataset.names) == (SQUARE, NAMES)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (",A,B,C / A,0,3,4 / B,3,0,5 / C,4,6,0", "4: the distance from 'C' to 'B' is 6, but the other way it is 5"),
        (",A,B,C / A,0,3,4 / B,3,0, / C,4,5,0", "3: the distance from 'B' to 'C' is missing"),
        ("A,0 / B,3,0 / C,,5,0 / D,7,8,6,0", "3: the distance from 'A' to 'C' is missing"),
        ("A,0 / B,3,0 / C,4,-5,0", "3: the distance from 'B' to 'C' is -5, but a distance cannot be negative"),
        ("0 / 3,0 / 4,5,1 / 7,8,6,0", "3: the distance from row 3 to itself is 1"),
        (",A,B,C / A,0,3,4 / B,3,0,five / C,4,5,0", "3: 'five' in column '3' is not a number. Correct it."),
        (",A,B,C,D / A,0 / B,3,0 / C,4,5,0", "2: the numbers make a matrix of 3 rows, but there are 4 names"),
        ("0,3,4,7 / 3,0,5,8 / 4,5,0,6", "1: this row has 4 entries, but in a square matrix of 3 rows it needs 3"),
        (",1,2,3 / 1,,5,6 / 2,5,,7 / 3,6,7,", "1: this line could name the items"),
        (",3,4,7 / 3,0,5,8 / 4,5,0,6 / 7,8,6,0", "1: this line could name the items"),
        ("A,0 / B,3,0 / C,4,5,0 / Total,7,5,1", "4: the distance from 'Total' to 'Total' is missing"),
        (",A,B,C / A,0 / B,3,0 / C,4,5,0 / Total,7,5,0,0", "2: the numbers make a matrix of 4 rows, but there are 3"),
        ("nothing", "this file has no rows of numbers"),
    ],
)
def test_a_mistake_is_reported_at_its_cell(from_file, problems_of, text, problem):
    (found,) = problems_of(from_file, text)
    assert found.startswith("m.csv:") and problem in found


def test_a_typed_mistake_is_reported_at_its_row(run_of, problems_of):
    (found,) = problems_of(run_of, COMPLETE + "matrix = [\n[0, 3],\n[4, 0],\n]")
    assert found.startswith("s.toml:7: the distance from row 2 to row 1 is 4")


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ("k = 2", "k-means needs coordinates, and a matrix has none. Set 'algorithm' to one that needs only distances"),
        ('algorithm = "hierarchical"\nk = 2', 'Set linkage to "single", "complete" or "average"'),
        ('algorithm = "dbscan"\neps = 1.0\nmetric = "cosine"', "3: a matrix already holds the distances"),
        ('algorithm = "dbscan"\neps = 1.0\npca = 2', "3: 'pca' needs coordinates"),
        ('algorithm = "k-medoids"\nk = 2\ninit = ["A", "E"]', "3: init lists 'E', but no row has that name"),
    ],
)
def test_what_needs_coordinates_says_so(run_of, problems_of, settings, problem):
    (found,) = problems_of(run_of, f"{settings}\n[data]\nmatrix = {SQUARE}\nnames = {NAMES}")
    assert problem in found


@pytest.mark.parametrize("data", [f"matrix = {SQUARE}", "points = [0, 1, 5, 6]"])
def test_medoids_start_by_name_and_survive_saving(course, run_of, data):
    run = run_of(f'algorithm = "k-medoids"\nk = 2\ninit = ["B", "A"]\n[data]\n{data}\nnames = {NAMES}')
    assert lookup(run, "steps[0].medoids") == [1, 0] and lookup(run, "cost") == sum(lookup(run, "distances"))
    saved = b"".join(trace_json.trace_chunks(run))
    course.write("data/saved.json", saved)
    again = load_run(course.scenario("saved", '[data]\ntrace = "../data/saved.json"'))
    assert b"".join(trace_json.trace_chunks(again)) == saved
    assert json.loads(saved).get("matrix") == (SQUARE if "matrix" in data else None)


@pytest.mark.parametrize("value", ["points", "inertia", "means", "column_means", "explained", "steps[0].centroids"])
def test_no_value_is_measured_on_the_map(run_of, value):
    with pytest.raises(ValueError, match=r"matrix|no value"):
        lookup(run_of(f'algorithm = "k-medoids"\nk = 2\n[data]\nmatrix = {SQUARE}'), value)


def test_any_run_has_a_matrix_by_its_own_metric(run_of):
    run = run_of('algorithm = "k-medoids"\nk = 2\nmetric = "chebyshev"\n[data]\npoints = [[0, 0], [1, 2], [9, 9]]')
    assert lookup(run, "matrix[1]") == [2, 0, 8]
    assert lookup(run, "silhouette") == pytest.approx((7 / 9 + 6 / 8) / 3)


@pytest.mark.parametrize("more", ["", 'columns = "all"', 'columns = "all"\nnames = "town"'])
def test_a_table_that_is_a_matrix_is_not_clustered_as_points(read, run_of, problems_of, more):
    table = "town,A,B,C,D\n" + "".join(f"{n},{str(r)[1:-1]}\n" for n, r in zip(NAMES, SQUARE, strict=True))
    assert "Write 'matrix' in place of 'file'" in problems_of(read, table, more)[0]
    assert "Write 'matrix' in place of 'points'" in problems_of(run_of, f"k = 2\n[data]\npoints = {SQUARE}")[0]
    assert read(table, f"columns = {NAMES}").points.tolist() == SQUARE


@pytest.mark.parametrize(
    ("text", "names"), [("=A;\nB;3\nC;4,5;5\nD;7;8;6", ["=A", "B", "C", "D"]), ("3\n4.5,5\n7,8,6", list("1234"))]
)
def test_new_writes_a_matrix_scenario_that_builds(course, tmp_path, text, names):
    (tmp_path / "towns.csv").write_text(text)
    result = explainer("new", "towns", "--course", course.root, "--data", tmp_path / "towns.csv")
    assert "matrix of distances" in result.stdout
    run = load_run(course.root / "scenarios/towns.toml")
    assert (run.trace.matrix.tolist(), run.dataset.names, course.problems()) == (SQUARE, names, [])


def test_a_row_with_no_distance_is_reported_at_its_line(course, run_of, problems_of):
    course.write("data/t.csv", "x,y\n1,2\n,3\n0,0\n")
    for metric in "cosine", "correlation":
        toml = f'algorithm = "dbscan"\neps = 1.0\nmetric = "{metric}"\n[data]\nfile = "../data/t.csv"'
        assert problems_of(run_of, toml)[0].startswith("t.csv:4: ")


def test_the_table_of_clusters_shows_no_coordinates(course):
    course.scenario("m", f'algorithm = "k-medoids"\nk = 2\n[data]\nmatrix = {SQUARE}\nnames = {NAMES}')
    course.lesson("/// clusters | m\n///")
    figure = course.html().select_one("[data-clusters]")
    assert "MDS" not in figure.text and not figure.select("form")
    assert sorted(cell.text for cell in figure.select(".cluster-means td")) == ["1", "3"]
