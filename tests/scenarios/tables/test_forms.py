"""Each way of saving a table gives the same data as the clean file."""

import csv
import io

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explainer.scenarios.trace_json import trace_chunks

CLEAN = "größe,pay,kind\n1.5,15200,a\n2.25,950.5,b\n-3,1200300,a\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
NAMED = 'columns = ["größe", "pay"]\nlabel = "kind"'
FORMS = {
    "semicolons and decimal commas": SEMICOLONS,
    "semicolons and points": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "aligned by spaces": "# " + CLEAN.replace(",", "   "),
    "a declared delimiter": "sep=;\n" + SEMICOLONS,
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "title rows": "Survey, spring\nYear,2024\npay\n\n" + CLEAN,
    "padded title rows": "Survey;;\n;;\n" + SEMICOLONS,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n \n"),
    "padding": CLEAN.replace(",", " , "),
    "a delimiter after every row": CLEAN.replace("\n", ",\n"),
    "thousands commas": CLEAN.replace("15200", '"15,200"').replace("1200300", '"1,200,300"'),
    "thousands points": SEMICOLONS.replace("15200", "15.200").replace("1200300", "1.200.300"),
    "other thousands": CLEAN.replace("15200", "15\u202f200").replace("1200300", "1'200'300"),
    "Indian thousands": CLEAN.replace("1200300", '"12,00,300"'),
    "typeset numbers": CLEAN.replace("-3", "−3").replace("15200", "$15200").replace("1.5", "+15E-1"),
    "an unnamed index": ",größe,pay,kind\n0,1.5,15200,a\n1,2.25,950.5,b\n2,-3,1200300,a\n",
    "row numbers from R": 'größe pay kind\n"1" 1.5 15200 a\n"2" 2.25 950.5 b\n"3" -3 1200300 a\n',
    "row names from R": '"größe","pay","kind"\n"Ash",1.5,15200,a\n"Elm",2.25,950.5,b\n"Oak",-3,1200300,a\n',
    "a row of units": CLEAN.replace("kind\n", "kind\ncm,(euros),\n"),
    "a repeated header": CLEAN.replace("b\n", "b\ngröße,pay,kind\n"),
    "a comment": CLEAN.replace("b\n", "b\n# checked\n"),
    "totals and a footnote": CLEAN + "0.75,1216450.5,Total\n\nSource: a survey\n",
}


@pytest.mark.parametrize("data", [NAMED, 'label = "kind"'])
@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_gives_the_same_trace_as_the_clean_file(read, form, data):
    clean = read(CLEAN, NAMED)
    assert clean.points.tolist() == [[1.5, 15200], [2.25, 950.5], [-3, 1200300]]
    assert list(trace_chunks(read(FORMS[form], data, "t.txt"))) == list(trace_chunks(clean))


@pytest.mark.parametrize("title", ["", "Marks\n", "Marks,,\n\n", "Class,4B\nYear,2024\n\n"])
def test_the_header_is_found_when_no_column_is_named(read, title):
    dataset = read(title + ",a,b\n0,5,2\n1,3,4.5\n2,1,1\n").dataset
    assert (dataset.columns, dataset.values.tolist()) == (["a", "b"], [[5, 2], [3, 4.5], [1, 1]])


def test_headers_match_in_any_case_and_are_shown_as_the_scenario_spells_them(read):
    dataset = read(" PETAL  Length ,x,X\n1,2,3\n", 'columns = ["X", "petal length"]').dataset
    assert (dataset.columns, dataset.values.tolist()) == (["X", "petal length"], [[3, 1]])


def test_a_hash_in_a_header_is_kept_and_a_scenario_may_omit_it(read):
    assert read("# rooms,# baths\n1,2\n").dataset.columns == ["# rooms", "# baths"]
    assert read("# x,y\n1,2\n", 'columns = ["x", "y"]').dataset.columns == ["x", "y"]


def test_row_names_with_no_header_are_read_with_a_notice(read):
    run = read("x,y\nAsh,1,2\nElm,3,4\n", 'names = "1"')
    assert (run.dataset.names, run.points.tolist()) == (["Ash", "Elm"], [[1, 2], [3, 4]])
    assert "'Ash' has '1' in column 'x'" in run.notices[0].message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_text_under_the_name_of_a_workbook_is_read(read, encoding):
    assert read("a\tb\n1\t2\n".encode(encoding), name="t.xls").points.tolist() == [[1, 2]]


def test_an_encoding_can_be_given(read):
    assert read("身長,体重\n1,2\n".encode("shift_jis"), 'encoding = "shift_jis"').dataset.columns == ["身長", "体重"]


@pytest.mark.parametrize(
    ("table", "data", "first"),
    [
        ("a;b\n15.200;3\n", 'decimal = ","', 15200),
        ("a;b\n15.200;3\n", 'decimal = "."', 15.2),
        ("a;b\n15.200;3,5\n", "", 15200),
        ("a;b\n" + "15.200;3\n" * 300 + "1;0.5\n" * 9, "", 15.2),
        pytest.param("a;b\n" + "15.200;3\n" * 6000 + "1;0.5\n" * 25, "", 15.2, id="points after many blocks"),
        pytest.param("a;b\n" + "15.200;3\n" * 6000 + "1;0,5\n" * 25, "", 15200, id="a comma after many blocks"),
        ('a,unused\n1.250,1\n2.500,"3,7"\n', 'columns = ["a"]', 1.25),
        ("a;b\n15.200;3\n16.125;3\n7;0.125\n", "", 15.2),
        ("a;b\n1,234;1\n5,678;2\n15,2;3\n", "", 1.234),
        ("a,b\n15.200,3\n", "", 15.2),
        ("a\tb\n15.200\t3\n16.125\t4\n0.125\t4\n", "", 15.2),
        ("a\n1,5\n2\n", "", 1.5),
        ("a, cm;b, cm\n1,5;2,5\n", "", 1.5),
        ("a\n45%\n5 %\n", "", 45),
    ],
)
def test_the_rest_of_the_table_settles_the_decimal_mark(read, table, data, first):
    assert read(table, data).points[0, 0] == first


def test_a_long_table_is_read_exactly_across_its_blocks(read):
    numbers = np.random.RandomState(0).lognormal(0, 30, 9000).tolist()
    rows = [f"{number!r}, {number:.3f},g{row % 3}" for row, number in enumerate(numbers)]
    rows[500:503] = ['+1,.5,"g\n0"', "NA,1,g0", "a,b,kind"]
    rows[5000:5002] = [",,", "1,2"]
    dataset = read("a,b,kind\n" + "\n".join(rows), 'label = "kind"').dataset
    assert dataset.values[:, 0].tolist() == [*numbers[:500], 1, *numbers[503:5000], *numbers[5002:]]
    assert dataset.left_out == [504, 5004]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    rows=st.lists(st.tuples(st.text('ab,;"\n\t'), st.floats(-1e100, 1e100)), max_size=40),
    delimiter=st.sampled_from(",;\t"),
    mark=st.sampled_from(".,"),
)
def test_whatever_a_csv_writer_saves_is_read_back_exactly(read, rows, delimiter, mark):
    rows = [("first", 0.5), *rows]
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter)
    writer.writerows([("note", "x"), *((note, repr(x).replace(".", mark)) for note, x in rows)])
    assert read(text.getvalue(), 'columns = ["x"]\ntotals = false').points.ravel().tolist() == [x for _, x in rows]
