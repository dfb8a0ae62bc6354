import contextlib
import csv
import io
import os
import select
import subprocess
import sys

import numpy as np
import pytest
from openpyxl import Workbook

from explainer.authoring.check import check
from explainer.authoring.new import new
from explainer.authoring.public_table import as_csv
from explainer.errors import AuthorError
from explainer.scenarios import load_run
from tests.support import explainer, tree

ROWS = 24
random = np.random.RandomState(0)
MEASUREMENTS = {
    "Hours": (random.rand(ROWS) * 12).round(1).tolist(),
    "Maths": random.randint(20, 100, ROWS).tolist(),
    "Fresh": random.randint(8027, 37603, ROWS).tolist(),
}
IDENTIFIERS = {
    "": list(range(ROWS)),
    "Name": [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"],
    "phone_x": list(range(7700900100, 7700900100 + ROWS)),
    "Set": ["top", "=1+1", "NA"] * (ROWS // 3),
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


def test_only_the_chosen_columns_are_copied_and_the_author_is_told_which(course, gradebook):
    said = new("marks", course.root, gradebook, columns="hours, Maths,Fresh")
    header, rows = copied(course)
    original = list(zip(*MEASUREMENTS.values(), strict=True))
    rows = [tuple(map(float, row)) for row in rows]
    assert header == list(MEASUREMENTS)
    assert sorted(rows) == sorted(original) != rows != original
    public, private = said.split("will be public")[1].split("Not copied")
    assert all(name in " ".join(public.split()) for name in MEASUREMENTS)
    assert all(name in private for name in IDENTIFIERS)
    assert "Keep it out of any repository" in said
    assert list(check(course.root)) == []
    assert not any(b"Pupil" in content or b"gradebook" in content for content in tree(course.root).values())


def test_the_copy_holds_no_trace_of_the_original_order(course, tmp_path):
    new("marks", course.root, write_table(tmp_path / "a.csv", MEASUREMENTS), columns="all")
    new("again", course.root, write_table(tmp_path / "b.csv", MEASUREMENTS, random.permutation(ROWS)), columns="all")
    assert copied(course) == copied(course, "again")


def test_with_no_terminal_it_stops_and_prints_the_columns_and_a_command(course, gradebook):
    spaced = gradebook.rename(gradebook.with_name("year 9.csv"))
    result = explainer("new", "marks", "--data", spaced.name, "--totals", "false", cwd=course.folder, input="all\n")
    assert result.returncode == 1 and list(tree(course.root)) == ["course.toml"]
    assert all(name in result.stderr for name in IDENTIFIERS | MEASUREMENTS) and "77009" not in result.stderr
    assert result.stderr.endswith('explainer new marks --data "year 9.csv" --totals false --columns "A,B"\n')


def test_on_a_terminal_it_shows_the_columns_and_asks_until_some_are_chosen(course, gradebook):
    screen, terminal = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "explainer", "new", "marks", "--course", course.root, "--data", gradebook]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        os.write(screen, b"\nName\nMaht\n6-9\n6, 5-6, hours\n5\nset\n\n")
        shown = b""
        with contextlib.suppress(OSError):
            while select.select([screen], [], [], 60)[0] and (more := os.read(screen, 4096)):
                shown += more
        os.close(screen)
    assert process.returncode == 0 and copied(course)[0] == ["Maths", "Hours", "Set"]
    for words in (b"Pupil A | Pupil B", b"Only columns of numbers", b"Did you mean 'Maths'?", b"not yet chosen"):
        assert words in shown


def test_a_label_and_names_stay_with_their_rows(course, gradebook):
    new("marks", course.root, gradebook, columns="all", label="set", names="Name")
    dataset = load_run(course.root / "scenarios/marks.toml").dataset
    assert dataset.columns == ["phone_x", *MEASUREMENTS] and len(dataset.left_out) == ROWS // 3
    rows = zip(
        dataset.names, (dataset.groups.names[code] for code in dataset.groups.codes), dataset.values[:, 2], strict=True
    )
    assert set(rows) < set(zip(IDENTIFIERS["Name"], IDENTIFIERS["Set"], MEASUREMENTS["Maths"], strict=True))
    assert not any(cell.startswith("=") for row in copied(course)[1] for cell in row)
    assert course.problems() == []


@pytest.mark.parametrize("header", [",x,# rooms", "x,# rooms"])
def test_a_first_column_with_no_header_can_name_the_rows(course, tmp_path, header):
    (tmp_path / "trees.csv").write_text(f"{header}\nAsh,1,2\nElm,3,4\n")
    new("trees", course.root, tmp_path / "trees.csv", columns="all", names="1")
    dataset = load_run(course.root / "scenarios/trees.toml").dataset
    assert dataset.columns == ["x", "# rooms"]
    assert dict(zip(dataset.names, dataset.values.tolist(), strict=True)) == {"Ash": [1, 2], "Elm": [3, 4]}


def test_every_setting_of_a_table_is_an_option_and_a_question_names_the_option(course, tmp_path):
    (table := tmp_path / "t.data").write_text("Ann,1,20\nBo,2,-99\nCy,4,10\nTest,0,0\nDi,7,3\nx,14,33\n")
    with pytest.raises(AuthorError, match="--header false"):
        new("marks", course.root, table, columns="all")
    options = ["--header", "false", "--skip", "Test,5", "--missing=-99", "--totals", "true", "--columns", "all"]
    assert explainer("new", "marks", "--course", course.root, "--data", table, *options).returncode == 0
    dataset = load_run(course.root / "scenarios/marks.toml").dataset
    assert (dataset.columns, sorted(dataset.values.tolist())) == (["2", "3"], [[1, 20], [4, 10]])


def test_a_row_that_equals_the_numbers_of_the_columns_is_kept(course, tmp_path):
    (tmp_path / "t.data").write_text("5,20\n1,2\n4,10\n")
    new("marks", course.root, tmp_path / "t.data", columns="all", header="false")
    assert sorted(load_run(course.root / "scenarios/marks.toml").dataset.values.tolist()) == [[1, 2], [4, 10], [5, 20]]


def test_a_map_has_longitude_across_and_keeps_its_shape(course, tmp_path):
    (tmp_path / "t.csv").write_text("Latitude,Longitude\n51.5,-0.1\n52.5,13.4\n52.2,21\n")
    new("map", course.root, tmp_path / "t.csv", columns="all")
    assert sorted(load_run(course.root / "scenarios/map.toml").points.tolist())[0] == [-0.1, 51.5]


def test_the_lesson_is_in_the_language_of_the_course(course):
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"\n')
    new("lunas", course.root)
    assert "busca 3 grupos en estas 300 filas" in course.html("lunas").text


def test_a_workbook_with_a_title_and_absences_is_copied_without_its_words(course, tmp_path):
    book = Workbook()
    for row in [["Class 9B"], [], ["Name", "Test", "Exam"], ["A", 3, 40], ["B", "off sick", 55], ["C", 9, None]]:
        book.active.append(row)
    for row in [["D", 4, 71], ["E", 8, 62], ["F", 7, 90], ["G", 2, 31]]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    with pytest.raises(AuthorError, match=r'class\.xlsx:5: .*--missing "off sick"'):
        new("marks", course.root, tmp_path / "class.xlsx", columns="all")
    new("marks", course.root, tmp_path / "class.xlsx", columns="all", missing=["off sick"])
    header, rows = copied(course)
    assert header == ["Test", "Exam"]
    assert ["NA", "55"] in rows and ["9", "NA"] in rows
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
    new("notas-año", course.root, tmp_path / "table.csv", columns="all")
    dataset = load_run(course.root / "scenarios/notas-año.toml").dataset
    assert (dataset.columns, sorted(dataset.values.tolist())) == (columns, values)
    assert course.problems() == []


@pytest.mark.parametrize(
    ("table", "columns", "message"),
    [
        ("name,id\nA,x\nB,y\n", None, "no rows of numbers"),
        ("name,x\nA,1\nB,2\n", "name", "'A' in column 'name' is not a number"),
        ("x,y\n1,2\n", "z", "'z'"),
        ("x,y\n1,2\n12.3x,4\n5,6\n7,1\n", None, r"table.csv:3: .*12\.3x"),
        ("x,y\n1,2\n-Inf,4\n5,6\n7,1\n", None, r"table.csv:3: .*Inf"),
        ("Ada,204817,1.5,38\nBen,204902,9,84\nDev,204756,5.5,61\n", None, "header"),
        ("x,y\n1,\n,2\n", None, "no row has a value in every column"),
    ],
)
def test_an_unusable_table_is_explained_and_nothing_is_written(course, tmp_path, table, columns, message):
    (tmp_path / "table.csv").write_text(table)
    with pytest.raises(AuthorError, match=message):
        new("marks", course.root, tmp_path / "table.csv", columns=columns or "all")
    assert list(tree(course.root)) == ["course.toml"]


def test_an_unclear_decimal_mark_is_asked_for(course, tmp_path):
    (tmp_path / "table.csv").write_text("x;y\n15.200;3\n7.100;4\n")
    with pytest.raises(AuthorError, match="decimal"):
        new("marks", course.root, tmp_path / "table.csv", columns="all")
    new("marks", course.root, tmp_path / "table.csv", columns="all", decimal=",")
    assert sorted(copied(course)[1]) == [["15200", "3"], ["7100", "4"]]


@pytest.mark.parametrize("existing", ["scenarios/marks.toml", "data/marks.csv", "lessons/07-Marks.md"])
def test_nothing_is_overwritten(course, gradebook, existing):
    course.write(existing, "mine")
    before = tree(course.root)
    with pytest.raises(AuthorError, match="nothing was written"):
        new("marks", course.root, gradebook, columns="all")
    assert tree(course.root) == before


@pytest.mark.parametrize("name", ["../up", "two words", "_hidden", "index", "9", "", "con", "LPT1"])
def test_a_name_that_would_not_work_is_refused(course, name):
    with pytest.raises(AuthorError, match="name"):
        new(name, course.root)
    assert list(tree(course.folder)) == ["content/course.toml"]


def test_the_new_lesson_comes_last(course):
    course.lesson("Text", name="9-ninth")
    new("moons", course.root)
    assert (course.root / "lessons/10-moons.md").is_file()
    assert course.html("moons").select_one("[data-player=moons]")


def test_the_copy_spells_every_number_exactly_and_whole_ones_without_a_point():
    awkward = [[10, 0.1 + 0.2], [np.nan, 100], [-1e-7, 1e22], [5e-324, 2**53 + 2], [1.05, np.nan]]
    values = np.vstack([awkward, random.randn(200, 2) * 10.0 ** random.randint(-30, 30, (200, 2))])
    lines = as_csv(["a", "b;c"], np.asfortranarray(values), []).decode().splitlines()
    assert lines[:3] == ['"a","b;c"', "10,0.30000000000000004", "NA,100"]
    assert np.array_equal(np.genfromtxt(lines[1:], delimiter=","), values, equal_nan=True)
