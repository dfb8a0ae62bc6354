import csv
import io

import numpy as np
import pytest
from openpyxl import Workbook

from explainer.authoring.check import check
from explainer.authoring.new import new
from explainer.authoring.public_table import PublicTable
from explainer.errors import AuthorError
from explainer.scenarios import load_run
from tests.support import explainer, tree

ROWS = 24
random = np.random.RandomState(0)


def whole(low, high):
    return random.randint(low, high, ROWS).tolist()


def distinct(low, high):
    return random.choice(range(low, high), ROWS, replace=False).tolist()


MEASUREMENTS = {
    "Hours": (random.rand(ROWS) * 12).round(1).tolist(),
    "Maths": whole(20, 100),
    "Quiz 1": whole(0, 10),
    "Number of absences": whole(0, 6),
    "num_visits": whole(0, 6),
    "Birth weight": whole(2500, 4200),
    "Phone use (hours)": whole(0, 9),
    "Heat index": (random.rand(ROWS) * 40).round(1).tolist(),
    "Income": whole(21_000, 88_000),
    "Midterm": whole(0, 100),
}
IDENTIFIERS = {
    "": list(range(ROWS)),
    "Name": [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"],
    "StudentID": distinct(1, 90),
    "Student": distinct(1, 90),
    "Roll no.": distinct(1, 90),
    "Exam number": distinct(1, 90),
    "Matrikelnummer": distinct(1, 90),
    "学籍番号": distinct(1, 90),
    "Tel": whole(100, 999),
    "Home": [f"07700{number}" for number in distinct(900_000, 900_999)],
    "Area code": whole(10, 14),
    "District": whole(10_115, 10_120),
    "Birthday": [f"{day}.{day % 12 + 1:02}" for day in whole(1, 28)],
    "Joined": [f"2011-03-{day}" for day in whole(10, 28)],
    "Started": whole(20_110_101, 20_110_128),
    "Position": distinct(1, ROWS + 1),
    "Library": distinct(900, 90_000),
    "Tutor group": whole(1, 5),
    "Free meals": whole(0, 2),
    "Email": [f"pupil{number}@example.org" for number in range(ROWS)],
}


def write_table(path, columns, order=range(ROWS)):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = list(zip(*columns.values(), strict=True))
        csv.writer(file).writerows([list(columns), *(rows[index] for index in order)])
    return path


def copied(course, name="marks"):
    header, *rows = csv.reader(io.StringIO((course.root / f"data/{name}.csv").read_text("utf-8")))
    return header, rows


@pytest.fixture
def gradebook(tmp_path):
    return write_table(tmp_path / "gradebook.csv", IDENTIFIERS | MEASUREMENTS)


def test_only_measurements_are_copied_and_the_author_is_told_which(course, gradebook):
    said = new("marks", course.root, gradebook, None)
    header, rows = copied(course)
    original = list(zip(*MEASUREMENTS.values(), strict=True))
    rows = [tuple(map(float, row)) for row in rows]
    assert header == list(MEASUREMENTS)
    assert sorted(rows) == sorted(original) != rows != original
    public, private = said.split("will be public")[1].split("Not copied")
    assert all(name in " ".join(public.split()) for name in MEASUREMENTS)
    assert all(f"{name or 'column 1'}: " in private for name in IDENTIFIERS)
    assert "Keep it out of any repository" in said
    assert list(check(course.root)) == []
    assert not any(b"Pupil" in content or b"gradebook" in content for content in tree(course.root).values())


def test_the_copy_holds_no_trace_of_the_original_order(course, tmp_path):
    new("marks", course.root, write_table(tmp_path / "a.csv", MEASUREMENTS), None)
    new("again", course.root, write_table(tmp_path / "b.csv", MEASUREMENTS, random.permutation(ROWS)), None)
    assert copied(course) == copied(course, "again")


def test_columns_chooses_what_is_copied_and_a_doubtful_one_is_pointed_out(course, gradebook):
    result = explainer("new", "marks", "--course", course.root, "--data", gradebook, "--columns", "maths, Library")
    assert sorted(copied(course)[0]) == ["Library", "Maths"]
    assert "Check 'Library'" in result.stdout


def test_a_workbook_with_a_title_and_absences_is_copied_without_its_words(course, tmp_path):
    book = Workbook()
    for row in [["Class 9B"], [], ["Name", "Test", "Exam"], ["A", 3, 40], ["B", "off sick", 55], ["C", 9, None]]:
        book.active.append(row)
    for row in [["D", 4, 71], ["E", 8, 62], ["F", 7, 90], ["G", 2, 31]]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    said = new("marks", course.root, tmp_path / "class.xlsx", None)
    header, rows = copied(course)
    assert header == ["Test", "Exam"]
    assert ["NA", "55"] in rows and ["9", "NA"] in rows
    assert "off sick" in said
    assert len(load_run(course.root / "scenarios/marks.toml").points) == 5


@pytest.mark.parametrize(
    ("table", "columns", "values"),
    [
        ("x\n1.5\n1.5\n", ["x"], [[1.5], [1.5]]),
        ("a;b\n1,5;1.234,5\n2,25;7\n", ["a", "b"], [[1.5, 1234.5], [2.25, 7]]),
        ('"a;b","say ""$k"" \\"\n1.234,2.5\n3.456,4.5\n', ["a;b", 'say "$k" \\'], [[1.234, 2.5], [3.456, 4.5]]),
        ("x\n1.234\n5.678\n15.2\n", ["x"], [[1.234], [5.678], [15.2]]),
    ],
)
def test_an_awkward_table_still_gives_a_course_that_builds(course, tmp_path, table, columns, values):
    (tmp_path / "table.csv").write_text(table)
    new("notas-año", course.root, tmp_path / "table.csv", None)
    dataset = load_run(course.root / "scenarios/notas-año.toml").dataset
    assert (dataset.columns, sorted(dataset.values.tolist())) == (columns, values)
    assert course.problems() == []


@pytest.mark.parametrize(
    ("table", "columns", "message"),
    [
        ("name,id\nA,1\nB,2\n", None, "no column holds measurements"),
        ("name,x\nA,1\nB,2\n", ["name"], "does not hold numbers"),
        ("x,y\n1,2\n", ["z"], "'z'"),
        ("x,y\n1,2\n12.3x,4\n5,6\n7,1\n", None, r"table.csv:3: .*12\.3x"),
        ("x,y\n1,2\n-Inf,4\n5,6\n7,1\n", None, r"table.csv:3: .*Inf"),
        ("Ada,204817,1.5,38\nBen,204902,9,84\nDev,204756,5.5,61\n", None, "header"),
        ("x,y\n1,\n,2\n", None, "no row has a value in every column"),
    ],
)
def test_an_unusable_table_is_explained_and_nothing_is_written(course, tmp_path, table, columns, message):
    (tmp_path / "table.csv").write_text(table)
    with pytest.raises(AuthorError, match=message):
        new("marks", course.root, tmp_path / "table.csv", columns)
    assert list(tree(course.root)) == ["course.toml"]


def test_an_unclear_decimal_mark_is_asked_for(course, tmp_path):
    (tmp_path / "table.csv").write_text("x;y\n15.200;3\n7.100;4\n")
    with pytest.raises(AuthorError, match="decimal"):
        new("marks", course.root, tmp_path / "table.csv", None)
    new("marks", course.root, tmp_path / "table.csv", None, decimal=",")
    assert sorted(copied(course)[1]) == [["15200", "3"], ["7100", "4"]]


@pytest.mark.parametrize("existing", ["scenarios/marks.toml", "data/marks.csv", "lessons/07-Marks.md"])
def test_nothing_is_overwritten(course, gradebook, existing):
    course.write(existing, "mine")
    before = tree(course.root)
    with pytest.raises(AuthorError, match="nothing was written"):
        new("marks", course.root, gradebook, None)
    assert tree(course.root) == before


@pytest.mark.parametrize("name", ["../up", "two words", "_hidden", "index", "9", ""])
def test_a_name_that_would_not_work_is_refused(course, name):
    with pytest.raises(AuthorError, match="name"):
        new(name, course.root, None, None)
    assert list(tree(course.folder)) == ["content/course.toml"]


def test_the_new_lesson_comes_last(course):
    course.lesson("Text", name="9-ninth")
    new("moons", course.root, None, None)
    assert (course.root / "lessons/10-moons.md").is_file()
    assert course.html("moons").select_one("[data-player=moons]")


def test_the_copy_spells_every_number_exactly_and_whole_ones_without_a_point():
    awkward = [[10, 0.1 + 0.2], [np.nan, 100], [-1e-7, 1e22], [5e-324, 2**53 + 2], [1.05, np.nan]]
    values = np.vstack([awkward, random.randn(200, 2) * 10.0 ** random.randint(-30, 30, (200, 2))])
    lines = PublicTable(["a", "b;c"], np.asfortranarray(values)).csv().decode().splitlines()
    assert lines[:3] == ['"a","b;c"', "10,0.30000000000000004", "NA,100"]
    assert np.array_equal(np.genfromtxt(lines[1:], delimiter=","), values, equal_nan=True)
