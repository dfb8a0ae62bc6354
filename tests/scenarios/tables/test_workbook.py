import datetime
import io
import re
import zipfile

import openpyxl
import pytest
import xlwt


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
    assert "('Spring', 'Autumn'). Choose one: sheet =" in problems_of(read_book, sheets)[0]
    assert read_book(sheets, 'sheet = "autumn"').points.tolist() == [[2]]
    assert "s.toml:4: the workbook has no sheet 'Autum'. Did" in problems_of(read_book, sheets, 'sheet = "Autum"')[0]


@pytest.mark.parametrize("cell", [True, "#DIV/0!", datetime.date(2024, 3, 1)])
def test_a_date_an_error_or_a_truth_value_is_not_a_number(read_book, problems_of, cell):
    assert problems_of(read_book, {"Data": [["a"], [1], [cell]]})[0].startswith("t.xlsx:3:")


def test_a_damaged_workbook_is_a_mistake_and_not_a_crash(read, problems_of):
    for suffix, book in ("xlsx", as_xlsx()), ("xls", as_xls()), ("ods", as_ods()):
        assert f"not an .{suffix} workbook" in problems_of(read, book[:300], "", f"t.{suffix}")[0]


# From column B. Line 5 and the column of phone numbers are hidden, and A is merged down lines 3 to 5.
ROWS = [
    ["set", "Maths", None, "Art", "phone"],
    [None, "test", "exam", "test", None],
    ["A", 1.125, 20, 3, 5550101],
    [None, 2, 35, 8, 5550102],
    [None, 4, 10, 6, 5550103],
    ["B", 9, 17, 5, 5550104],
]
MERGED = {(0, 0): (2, 1), (0, 1): (1, 2), (0, 4): (2, 1), (2, 0): (3, 1)}


def as_xlsx():
    sheet = (book := openpyxl.Workbook()).active
    for row in ROWS:
        sheet.append([None, *row])
    for (row, column), (height, width) in MERGED.items():
        sheet.merge_cells(None, row + 1, column + 2, row + height, column + 1 + width)
    sheet.row_dimensions[5].hidden = sheet.column_dimensions["F"].hidden = True
    book.save(stored := io.BytesIO())
    return stored.getvalue()


def as_xlsx_without_row_numbers():
    with zipfile.ZipFile(io.BytesIO(as_xlsx())) as book, zipfile.ZipFile(stored := io.BytesIO(), "w") as archive:
        for name in book.namelist():
            archive.writestr(name, re.sub(rb'<row r="\d+"', b"<row", book.read(name)))
    return stored.getvalue()


def as_xls():
    sheet = (book := xlwt.Workbook()).add_sheet("Data")
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            height, width = MERGED.get((row, column), (1, 1))
            if cell is not None:
                sheet.write_merge(row, row + height - 1, column + 1, column + width, cell)
    sheet.row(4).hidden = sheet.col(5).hidden = True
    book.save(stored := io.BytesIO())
    return stored.getvalue()


def as_ods(last_rows='<table:table-row table:number-rows-repeated="1048570"><table:table-cell/></table:table-row>'):
    def cell(value, height=1, width=1):
        if value is None:
            return "<table:covered-table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        spans = f'table:number-rows-spanned="{height}" table:number-columns-spanned="{width}"'
        return f"<table:table-cell office:value-type={kind} {spans}><text:p>{value}</text:p></table:table-cell>"

    hidden = ' table:visibility="collapse"'
    body = f'<table:table-column table:number-columns-repeated="5"/><table:table-column{hidden}/>'
    for row, values in enumerate(ROWS):
        cells = "".join(cell(value, *MERGED.get((row, column), ())) for column, value in enumerate(values))
        body += f"<table:table-row{hidden * (row == 4)}><table:table-cell/>{cells}</table:table-row>"
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(stored := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Data">'
            f"{body}{last_rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return stored.getvalue()


@pytest.mark.parametrize(
    ("name", "save"),
    [("t.xlsx", as_xlsx), ("t.xls", as_xls), ("t.ods", as_ods), ("t.xls", as_xlsx_without_row_numbers)],
)
def test_merged_cells_fill_their_rows_and_what_is_hidden_is_not_published_unasked(read, problems_of, name, save):
    book, data = save(), 'columns = "all"\nlabel = "set"\n'
    assert problems_of(read, book, data, name)[0].startswith(f"{name}:5: this row is hidden")
    kept = read(book, data + 'hidden = "keep"\nheader = 2', name).dataset
    assert (kept.columns, kept.groups.codes.tolist()) == (["Maths test", "exam", "Art test"], [0, 0, 0, 1])
    run = read(book, data + 'hidden = "skip"', name)
    assert run.points.tolist() == [[1.125, 20, 3], [2, 35, 8], [9, 17, 5]]
    assert [notice.place.line for notice in run.notices] == [5] and not run.dataset.left_out
    assert read(book, 'columns = ["phone"]\nhidden = "skip"', name).points[0, 0] == 5550101


def test_a_small_ods_file_that_repeats_a_row_past_the_limit_is_refused(read, problems_of):
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    book = as_ods(f'<table:table-row table:number-rows-repeated="1048000">{cell}</table:table-row>')
    assert "limit of 1,000,000 rows" in problems_of(read, book, "", "t.ods")[0]
