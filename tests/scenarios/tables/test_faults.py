"""Nothing is misread, dropped or published silently."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explainer.errors import AuthorError
from explainer.scenarios.trace_json import trace_chunks

MARKS = "name,a,b\nAnn,1,20\nBo,2,35\nCy,4,10\n"
AB = 'columns = ["a", "b"]\n'


def notices(run):
    return [(notice.place.line, notice.message) for notice in run.notices]


@pytest.mark.parametrize(
    ("table", "data", "place", "words"),
    [
        *[
            (f"a,b\n1,2\n3,{cell}\n", "", "t.csv:3", f"'{cell}' in column 'b'")
            for cell in ("12.3x", "inf", "1_0", "1 2")
        ],
        ("a,b\n1,2\n3,1e999\n", "", "t.csv:3", "overflow"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "", "t.csv:3", "extra cell, '5' in column 3"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", AB, "t.csv:2", "extra cell"),
        ("a,b,note\n1,2,\n1,5,2,\n3,4,\n", AB, "t.csv:3", "extra cell"),
        ("a,b,c\n1,2,3\n2,3\n4,5,6\n", AB, "t.csv:3", "stops before column 'c'"),
        ('note,a,b\n"two\nlines",1,2\nx,?!,4\n', AB, "t.csv:4", "column 'a'"),
        ('note,a,b\n"open,1,2\nx,3,4\ny",5,6\nz,7,8\n', AB, "t.csv:2", "quote"),
        ('a,b,note\n9,9,x\n1,2,"open\n3,4,x\n', AB, "t.csv:3", "quote"),
        ("a;b\n3;4\n15.200;3\n", "", "t.csv:3", "could be 15.2 or 15200. Use decimal = "),
        ("a\tb\n950\t4\n15.200\t3\n", "", "t.csv:3", "decimal"),
        ("a\tb\n16.125\t4\n15.200\t3\n", "", "t.csv:2", "decimal"),
        ("a;b\n1,5;2,5\n3.5;4\n", "", "t.csv:3", "decimal comma"),
        ("a\n0.5\n45%\n", "", "t.csv:3", "same unit"),
        ("n,a\nAverage,40%\nA,40\nB,60%\nC,20\n", 'columns = ["a"]', "t.csv:4", "same unit as '40' on line 3"),
        ("n,a\nA,40%\nMax,0.3\nC,20%\n", 'columns = ["a"]', "t.csv:2", "same unit as '0.3' on line 3"),
        ("a\n$5\n€4\n", "", "t.csv:3", "same unit"),
        ("1,2\n3,4\n", "", "t.csv:1", "no header"),
        ("% Trees\n@RELATION t\n@attribute a real\n@data\n1,2\n", "", "t.csv:1", "this is ARFF"),
        ("<html><table><tr><td>1", "", "t.csv:1", "this is HTML"),
        ('[\n{"a": 1, "b": 2}]', "", "t.csv:1", "this is JSON"),
        ("name,a,b\nAnn,1,2,\nBo,3,4,5\n", AB, "t.csv:3", "extra cell"),
        ("name,a\nAnn,1\nBo,2\nCy,4\n,7\n", 'columns = ["a"]', "t.csv:5", "has no name"),
        ("", "", "t.csv:1", "no rows"),
        ("a,b\n", AB, "t.csv:1", "no rows"),
        ("a,b\n1,\n,2\n", AB, "t.csv:2", "every row is left out"),
        ("a,b,a\n1,2,3\n", AB, "t.csv:1", "both named 'a'"),
        ("a,\n1,2.5\n", "", "t.csv:1", "column 2 has numbers but no name"),
        (b"PK\3\4\0\0", "", "t.csv:1", "not plain text"),
        ("height,b\n1,2\n", 'columns = ["hieght"]', "s.toml:4", "Did you mean 'height'?"),
        (MARKS, "", "s.toml:3", "say which to cluster"),
        (MARKS, 'columns = "all"', "s.toml:4", "'name' holds text"),
        (MARKS, AB + 'label = "a"', "s.toml:4", "never clustered"),
        ("StudentNo,mark\n4711,5\n", "", "s.toml:3", "looks like an ID"),
        (MARKS + ",7,65\n", AB, "t.csv:5", "holds the totals"),
        (MARKS + ",2.33,21.67\n", AB, "t.csv:5", "or the means"),
        ("a,b\n1,20\n2,35\n4,10\n7,65\n", "", "t.csv:5", "holds the totals"),
    ],
)
def test_a_fault_is_reported_at_its_line(read, problems_of, table, data, place, words):
    problem = problems_of(read, table, data)[0]
    assert problem.startswith(place + ": ") and words in problem


@pytest.mark.parametrize("data", [AB, 'columns = "all"'])
def test_an_empty_cell_in_aligned_text_is_asked_about(read, problems_of, data):
    table = "a  b  c\n1  2  3\n4  _  6\n_  8  9\n5  1  7\n"
    problems = problems_of(read, table.replace("_", " "), data, "t.txt")
    assert [problem[:8] for problem in problems if "Write NA" in problem] == ["t.txt:3:", "t.txt:4:"]
    assert read(table.replace("_", "NA"), AB, "t.txt").points.tolist() == [[1, 2], [5, 1]]


def test_many_faults_are_reported_together_up_to_a_readable_number(read, problems_of):
    assert len(problems_of(read, "a,b\n1,2\n" + "3x,4\n" * 5, AB)) == 5
    assert len(problems_of(read, "a,b\n1,2\n" + "3x,4\n" * 5000, AB)) == 26


def test_a_row_that_lacks_a_used_value_is_left_out_and_named(read):
    table = "a,b,kind,unused\n1,2,x,\n,2,x,\n3,NA,x,\n3, n/a ,x,\nabs,1,x,\n-99.0,1,x,\n5,6,,\n7,8,None,NA\n"
    run = read(table, AB + 'label = "kind"\nmissing = ["ABS", "-99"]')
    assert run.points.tolist() == [[1, 2], [7, 8]] and run.dataset.groups.names == ["x", "None"]
    assert run.dataset.left_out == [line for line, _ in notices(run)] == [3, 4, 5, 6, 7, 8]
    assert notices(run)[1][1] == "this row is left out: it has no value for 'b'."


def test_lines_stay_right_across_a_long_table(read):
    run = read("a,b\n" + "1,2\n" * 25_000 + "\n1,\n" * 30 + "3,4\n")
    assert run.dataset.left_out == list(range(25_003, 25_063, 2)) and len(run.points) == 25_001
    assert notices(run)[-1][1].startswith("5 more rows")


def test_a_last_row_that_lacks_a_value_is_never_taken_for_totals(read):
    assert read("a,b\n1,1\n2,2\n,3\n").dataset.left_out == [4]


def test_na_is_a_group_among_other_codes(read):
    assert read("a,region\n1,EU\n2,NA\n", 'label = "region"').dataset.groups.names == ["EU", "NA"]


@pytest.mark.parametrize(
    ("footer", "data"),
    [
        ("Total,7,65\n", ""),
        ("GESAMT:,7,\n", ""),
        ("Sum,7,65\nMin,1,10\nMax,4,35\n", ""),
        ("Sum,7,65\nClass average,2.3,21.7\n", ""),
        ("x,7,65\n", "totals = true"),
    ],
)
def test_totals_are_left_out_with_a_notice(read, footer, data):
    run = read(MARKS + footer, AB + data)
    assert len(run.points) == 3 and len(run.notices) == footer.count("\n") and not run.dataset.left_out


@pytest.mark.parametrize(
    ("above", "below", "data"),
    [
        ("Points Possible,100\n", "", ""),
        ("Count,3\n", "", ""),
        ("", "x,3\n", "totals = true"),
        ("", "x,see above\n", "totals = true"),
        ("", "Di,-99\nCount,3\n", 'missing = ["-99"]'),
    ],
)
def test_a_row_that_is_left_out_may_be_in_another_unit(read, above, below, data):
    run = read(f"name,a\n{above}Ann,40%\nBo,65%\nCy,20%\n{below}", f'columns = ["a"]\n{data}')
    assert run.points.tolist() == [[40], [65], [20]]


@pytest.mark.parametrize("blank_rows", [0, 39, 40, 41, 500])
def test_a_summary_is_found_under_a_long_table_and_above_blank_rows(read, blank_rows):
    run = read(MARKS + "Di,1,1\n" * 200 + "Average,1.0,1.3\n" + ",,\n" * blank_rows, AB)
    assert len(run.points) == 203 and notices(run)[0][0] == 205


@pytest.mark.parametrize("label", ["Subtotal", "Sub-total", "Total north"])
def test_subtotals_are_left_out_wherever_they_stand(read, label):
    run = read(MARKS + f"{label},7,65\n" + "Di,1,1\n" * 50 + f"{label},50,50\n", AB)
    assert len(run.points) == 53 and [line for line, _ in notices(run)] == [5, 56]


@pytest.mark.parametrize(
    ("table", "data"),
    [
        (MARKS + "Total,7,65\n", AB + "totals = false"),
        (MARKS + "Max,5,30\n", AB),
        (MARKS.replace("name", "note") + ",5,30\n", AB),
        ("a\n0\n1\n9\n10\n", ""),
        ("a,b\n0,0\n1,1\n2,2\n3,3\n", ""),
        ("a,grade\n1,average\n5,good\n2,poor\n3,average\n", 'label = "grade"'),
    ],
)
def test_a_last_row_that_only_resembles_totals_is_kept(read, table, data):
    run = read(table, data)
    assert len(run.points) == 4 and not run.notices


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*'ab,,;\t\n\n\n"1120.-e #%', "NA", "Total", "a,b\n", "1,2\n"]), max_size=25))
def test_any_text_gives_finite_points_or_a_mistake_at_a_line(read, pieces):
    try:
        assert np.isfinite(read("".join(pieces)).points).all()
    except AuthorError as error:
        assert error.problems[0].place.line >= 1


def test_only_named_columns_reach_the_trace_and_text_stays_text(read):
    table = "student,number,spend_$_per_$,kind\nAnnabel,987654,1,=1+1\nBoris,987655,2,</script>\n"
    data = 'columns = ["spend_$_per_$"]\nlabel = "kind"\n'
    trace = b"".join(trace_chunks(read(table, data))).decode()
    assert not any(word in trace for word in ("Annabel", "98765", "student"))
    assert all(word in trace for word in ("spend_$_per_$", "=1+1", "</script>"))
    assert read(table, data + 'names = "student"').dataset.names == ["Annabel", "Boris"]
