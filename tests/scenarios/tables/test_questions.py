"""A table is read rightly, or the error names the setting that decides it. In these tables, " / " ends a line."""

import pytest

MARKS = "name,a,b / Ann,1,20 / Bo,2,35 / Cy,4,10"
POINTS = [[1, 20], [2, 35], [4, 10]]
AB = 'columns = ["a", "b"]\n'
STACKED = MARKS + " /  / name,a,b,c / Di,7,8,9 / Ed,3,1,2"


def lines(table):
    return table.replace(" / ", "\n") + "\n"


@pytest.mark.parametrize(
    ("table", "data", "line", "answer", "points"),
    [
        (STACKED, AB, 6, "header = 1", POINTS),
        (MARKS + " /  / Resits / name,a,b / Di,7,8", AB, 7, "header = 1", POINTS),
        ("name,a,b / N,1,20 / N,2,35 / N Average,1.4,26 / S,4,10 / S Average,4,10", AB, 4, "skip = [4, 6]", POINTS),
        ("name,a,b / Max. Punkte,10,50 / Ann,1,20 / Bo,2,35 / Cy,4,10", AB, 2, "skip = [2]", POINTS),
        ("name,a,b / Year,2023,2024 / Ann,1,20 / Bo,2,35 / Cy,4,10", AB, 2, "skip = [2]", POINTS),
        (STACKED, AB, 6, "header = 6", [[7, 8], [3, 1]]),
        (STACKED, 'columns = "all"\nnames = "name"\n', 6, "header = 1", POINTS),
        ("a,b / 1,20 / 2,35 / 4,10 /  / Towns / size,area / 9,9", "", 7, "header = 1", POINTS),
        (MARKS + " /  / town,size,c / Ely,7,8 / Rye,3,1", 'columns = ["c"]\n', 6, "header = 6", [[8], [1]]),
        ("name,a,b / Max marks,10,50 / Ann,1,20 / Bo,2,35 / Cy,4,10", AB, 2, "skip = [2]", POINTS),
        ("name,a,b / ,2023,2024 / Ann,1,20 / Bo,2,35 / Cy,4,10", AB, 2, "skip = [2]", POINTS),
        ("name,a,b / Razem,7,65 / Ann,1,20 / Bo,2,35 / Cy,4,10", AB, 2, "skip = [2]", POINTS),
        (MARKS + " / Razem,7,65", 'columns = ["b"]\n', 5, "skip = [5]", [[20], [35], [10]]),
        ("name,a,b / N,1,20 / N,2,35 / N Total,3,31 / S,4,10", AB, 4, "skip = [4]", POINTS),
        (
            "name,a / Ann,1001 / Media,1002 / Bo,1005",
            'columns = ["a"]\n',
            3,
            "totals = false",
            [[1001], [1002], [1005]],
        ),
        (MARKS + " / Class average mark,3,28", AB, 5, "skip = [5]", POINTS),
        (MARKS + " / Total*,6,60", AB, 5, "skip = [5]", POINTS),
        (MARKS + " / National average,3,28", AB, 5, "skip = [5]", POINTS),
        (MARKS + " /  / ,99,", 'columns = ["a"]\n', 6, "skip = [6]", [[1], [2], [4]]),
        (MARKS + " / Total,7,65 / Pass mark,2,25", AB, 6, "skip = [6]", POINTS),
        (MARKS + " / Total,7,65 / Di,2,25", AB, 6, "skip = [5]", [*POINTS, [2, 25]]),
        *[
            (f"{MARKS} / {name},3,9", AB, 5, "totals = false", [*POINTS, [3, 9]])
            for name in ("Somme", "Media", "Total")
        ],
        ('a,b / "45,000",1 / "52,500",2 / 950,3 / "61,50",4', "", 5, 'decimal = ","', None),
        ("a;b / 45.000;1 / 52.500;2 / 950;3 / 61.50;4", "", 5, 'decimal = "."', None),
        ("a;month / 15.200;03.2024 / 870;04.2024", 'columns = ["a"]\n', 2, 'decimal = ","', [[15200], [870]]),
        ("1,20 / 2,35 / 4,10", "", 1, "header = false", POINTS),
        ("0,1 / 1,20 / 0,1 / 2,35 / 4,10", "header = 1\n", 3, "skip = [3]", POINTS),
        ("0,1 / 0,1 / 1,20 / 2,35 / 4,10", "header = 1\n", 2, "totals = false", [[0, 1], *POINTS]),
        ("2019,2020 / 1,20 / 2,35 / 4,10", "", 1, "header = 1", POINTS),
    ],
)
def test_a_question_offers_a_setting_that_settles_it(read, problems_of, table, data, line, answer, points):
    problem = problems_of(read, lines(table), data, "t.data")[0]
    assert problem.startswith(f"t.data:{line}: ") and answer in problem
    run = read(lines(table), data + answer, "t.data")
    assert points in (None, run.points.tolist()) and not run.dataset.left_out


@pytest.mark.parametrize(
    ("table", "left_out"),
    [
        ("name,a,b / N,1,20 / N,2,35 / N Total,3,55 / S,4,10 / S Total,4,10 / Grand Total,7,65", [4, 6, 7]),
        ("name,a,b / N,1,20 / N,2,35 / N Average,1.5,27.5 / S,4,10 / S Average,4,10", [4, 6]),
        (MARKS + " / Average,2.3,22 / Highest,4,35 / Lowest,1,10 / Count,3,3 / Std dev,1.53,12.58", [5, 6, 7, 8, 9]),
        (MARKS + " / All,7,65", [5]),
        ("name,a,b / Total N,3,55 / N,1,20 / N,2,35 / Total S,4,10 / S,4,10", [2, 5]),
        ("name,a,b / Ann,1,20 / Bo,2,35 /  / name,a,b / Cy,4,10", [5]),
        ("Room,12C,Floor,West / Year,2024,Term,2 /  / " + MARKS, [2]),
        ('name,a,b / "Lee, Min",1,20 / Bo,2,35 / Max Weber,4,10', []),
        ("name,a,b / TV,1,20 / Al Means Jr,2,35 / Social media,4,10", []),
        ("name,a,b / Max (2015),1,20 / Minimum wage,2,35 / All Saints,4,10", []),
        ("state,a,b / SC,1,20 / SD,2,35 / TN,4,10", []),
        ("name,a,b / Average,2.33,21.67 / Ann,1,20 / Bo,2,35 / Cy,4,10", [2]),
        ("name,a,b / Ann,1,20 / Bo,2,35 / Max,4,10 / Average,2.33,21.67", [5]),
        ("name,a,b / Kim Min,1,20 / Social media,2,35 / Cy,4,10", []),
        (
            'Student,a,b / ,Manual Posting, /     Points Possible,10.00,(read only) / "A, B",1,20 / "C, D",2,35 / '
            '"E, F",4,10 / "Student, Test",0,0',
            [2, 3, 7],
        ),
        (
            "First name,Surname,a,b / A,B,1.00,20.00 / C,D,2.00,35.00 / E,F,4.00,10.00 / Overall average,,2.33,21.67",
            [5],
        ),
        ('"a";"b";"note" / "3";1;20; / "1";2;35;"x" / "7";4;10;', []),
    ],
)
def test_summaries_get_a_notice_and_exports_get_no_question(read, table, left_out):
    run = read(lines(table), AB)
    assert run.points.tolist() == POINTS and not run.dataset.left_out
    assert [notice.place.line for notice in run.notices] == left_out


def test_totals_leaves_out_one_last_row_even_if_it_has_no_numbers(read):
    assert read(lines(MARKS + " / Total,,"), AB + "totals = true").points.tolist() == POINTS


def test_a_repeated_header_of_years_is_not_a_point(read):
    table = lines("2019,2020 / 1,20 / 2,35 / 2019,2020 / 4,10")
    assert read(table, "header = 1").points.tolist() == POINTS


def test_a_row_of_words_under_the_header_is_not_taken_for_it(read):
    dataset = read(lines(",a,b / 0,61, / ,sick,suspended / 2,1,20 / 3,2,35"), 'missing = ["sick", "suspended"]').dataset
    assert (dataset.columns, dataset.left_out) == (["a", "b"], [2, 3])


def test_row_numbers_beside_an_empty_last_column_are_not_read_as_the_first(read, problems_of):
    table = lines('"a";"b";"note" / "1";1;20; / "2";2;35; / "3";4;10;')
    assert "header = false and skip = [1]" in problems_of(read, table, AB)[0]
    assert read(table, 'columns = ["2", "3"]\nheader = false\nskip = [1]').points.tolist() == POINTS


def test_a_label_that_always_holds_the_mean_of_its_group_is_asked_about(read, problems_of):
    table = lines("a,b,set / 1,20,N / 2,35,N / 1.5,27.5,Mean / 4,10,S / 4,10,Mean")
    assert "skip = [4]" in problems_of(read, table, 'label = "set"')[0]


def test_a_first_row_of_zeros_is_not_the_sum_of_the_zeros_below_it(read):
    assert len(read(lines("a,b / 0,0 / 0,0 / 0,0 / 950,310 / 420,77 / 13,860")).points) == 6


def test_skip_takes_lines_and_first_cells_and_must_find_each(read, problems_of):
    run = read(lines(MARKS), AB + 'skip = [2, "bo"]')
    assert run.points.tolist() == [[4, 10]] and len(run.notices) == 2 and not run.dataset.left_out
    assert problems_of(read, lines(MARKS), AB + 'skip = ["Bob"]')[0].startswith("s.toml:5: no row")


@pytest.mark.parametrize("setting", ["header = true", "header = 0", "header = 9", "skip = [1.5]", 'hidden = "yes"'])
def test_a_setting_that_cannot_hold_is_a_mistake_at_its_line(read, problems_of, setting):
    assert problems_of(read, lines(MARKS), AB + setting)[0].startswith("s.toml:5: ")


def test_groups_that_differ_only_in_case_get_a_notice(read):
    (notice,) = read(lines("a,kind / 1,red / 5,blue / 9,RED"), 'label = "kind"').notices
    assert notice.place.line == 4 and "'RED' and 'red'" in notice.message
