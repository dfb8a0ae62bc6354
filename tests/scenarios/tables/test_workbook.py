import datetime
import io

import openpyxl
import pytest


@pytest.fixture
def read_book(read):
    def read_book(sheets, data=""):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(stored := io.BytesIO())
        return read(stored.getvalue(), data, "t.xlsx")

    return read_book


def test_a_sheet_is_read_wherever_its_table_starts(read_book):
    rows = [[], [], [None, "Marks"], [None, "a", "kind"], [None, 1.125, 1], [None, None, 2], [None, "2,5", 2]]
    dataset = read_book({"Notes": [["Read me"]], "Data": rows}, 'label = "kind"').dataset
    assert dataset.values.tolist() == [[1.125], [2.5]]
    assert (dataset.groups.names, dataset.left_out) == (["1", "2"], [6])


def test_several_sheets_of_data_need_a_choice(read_book, problems_of):
    sheets = {"Spring": [["a"], [1]], "Autumn": [["a"], [2]], "Hidden": [["a"], [3]]}
    assert "('Spring', 'Autumn'). Choose one with 'sheet'" in problems_of(read_book, sheets)[0]
    assert read_book(sheets, 'sheet = "autumn"').points.tolist() == [[2]]
    assert "s.toml:4: the workbook has no sheet 'Autum'. Did" in problems_of(read_book, sheets, 'sheet = "Autum"')[0]


@pytest.mark.parametrize("cell", [True, "#DIV/0!", datetime.date(2024, 3, 1)])
def test_a_date_an_error_or_a_truth_value_is_not_a_number(read_book, problems_of, cell):
    assert problems_of(read_book, {"Data": [["a"], [1], [cell]]})[0].startswith("t.xlsx:3:")


def test_a_damaged_workbook_is_a_mistake_and_not_a_crash(read, problems_of):
    assert "not an .xlsx workbook" in problems_of(read, "a,b\n1,2\n", "", "t.xlsx")[0]
