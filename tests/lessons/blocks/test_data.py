import numpy as np
import pytest

from explainer.theme import Theme
from explainer.theme.column_formats import column_formats
from tests.samples import BLOBS, add_iris, add_table, table_text


def test_it_shows_the_first_rows_and_sums_up_every_column(course):
    add_iris(course)
    course.lesson("/// data | iris\n    rows: 2\nFisher's *flowers*.\n///")
    page = course.html()
    rows, summary = map(table_text, page.select("table"))
    assert rows == [
        ["Row", "sepal length", "sepal width", "petal length", "petal width", "species"],
        ["1", "5.1", "3.5", "1.4", "0.2", "setosa"],
        ["2", "4.9", "3.0", "1.4", "0.2", "setosa"],
    ]
    assert summary[:2] == [
        ["Column", "Count", "Minimum", "Mean", "Spread", "Maximum"],
        ["sepal length", "150", "4.30", "5.84", "0.83", "7.90"],
    ]
    assert page.select_one("figcaption em").text == "flowers"


def test_rows_left_out_are_counted_and_unnamed_columns_stay_private(course):
    table = "who,secret,spend_$_per_$,b\n<b>x</b>,s3cret,1,2\nBo,s3cret,NA,3\nCy,s3cret,4,5\n"
    add_table(course, "class", table, data='columns = ["spend_$_per_$", "b"]\nnames = "who"')
    course.lesson("/// data | class\n///")
    page = course.html()
    assert table_text(page.table) == [["Row", "spend_$_per_$", "b"], ["<b>x</b>", "1", "2"], ["Cy", "4", "5"]]
    assert "1 row was left out" in page.main.text
    assert "s3cret" not in str(page)


def test_scaled_data_is_shown_in_its_own_units(course):
    add_table(course, "marks", "hours,marks\n1,20\n11,90\n", 'k = 2\nscale = "standard"')
    course.lesson("/// data | marks\n    rows: 0\n///")
    (summary,) = course.html().select("table")
    assert table_text(summary)[2] == ["marks", "2", "20.0", "55.0", "35.0", "90.0"]


def test_a_generators_groups_are_not_a_column(course):
    course.scenario("blobs", BLOBS.format(k=3, seed=0))
    course.scenario("again", 'k = 2\n[data]\nlike = "blobs"')
    course.lesson("/// data | again\n///")
    assert table_text(course.html().table)[0] == ["Row", "x", "y"]


def test_too_many_rows_is_an_error_on_the_options_line(course):
    course.scenario("four")
    course.lesson("/// data | four\n    rows: 101\n///")
    (problem,) = course.problems()
    assert problem.startswith("lessons/01-intro.md:4:")
    assert "100" in problem


@pytest.mark.parametrize(
    ("column", "value", "mean"),
    [
        ([1999, 2024], "1999", "2011.5"),
        ([1234.56, 1300], "1234.56", "1267.3"),
        ([1.7e9, 1.7e9 + 1], "1,700,000,000", "1,700,000,000.50"),
        ([-1 / 3, 1], "−0.33", "0.33"),
        ([-1e-9, 1e-9, 1], "0.00", "0.33"),
        ([1e-30, 3e-30], "1e−30", "2e−30"),
        ([1e140, 3e140], "1e+140", "2e+140"),
        ([0, 0], "0", "0.00"),
    ],
)
def test_a_column_gets_the_decimals_that_tell_its_rows_apart(column, value, mean):
    (written,) = column_formats(np.array(column, float)[:, None], Theme().strings)
    assert (written.value(column[0]), written.mean(np.mean(column))) == (value, mean)


def test_a_run_on_principal_components_lists_the_data_as_it_was_read(course):
    course.scenario("run", "k = 2\npca = 1\n[data]\npoints = [[1, 17], [2, 3], [9, 4]]")
    course.lesson("/// data | run\n///")
    assert [cell.text for cell in course.html().select_one("main tbody tr").select("td")] == ["1", "17"]
