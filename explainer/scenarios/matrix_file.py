"""Reads a matrix of distances from a text file or a workbook, with the names beside it or above it."""

from contextlib import suppress
from itertools import islice

import numpy as np

from explainer import limits
from explainer.core import Floats
from explainer.errors import AuthorError, Place, Report
from explainer.scenarios.dataset import Dataset
from explainer.scenarios.matrices import FEWEST_TO_RECOGNISE, WrittenMatrix
from explainer.scenarios.tables.cells import first_cell, is_number, is_text, tidy
from explainer.scenarios.tables.grid import Grid, Row, RowBlock, TableFile, each_row
from explainer.scenarios.tables.header import DataTable, grids_in
from explainer.scenarios.tables.numbers import NumberReader

# A file may have this many lines or columns besides the matrix, for titles, names and notes.
_SPARE = 50
_MOST_FAULTS = 10


def read_matrix(file: TableFile) -> Dataset:
    grid, rows = _rows(file)
    header, rows = _header(file, rows)
    numbered = [index for index, row in enumerate(rows) if _has_number(row)]
    if not numbered:
        raise Place(file.path).error("this file has no rows of numbers. Give it a row of distances for each item.")
    above, body, below = rows[: numbered[0]], rows[numbered[0] : numbered[-1] + 1], rows[numbered[-1] + 1 :]
    heads = [tidy(cell) for cell in header.cells if cell.strip()] if header else []
    firsts = [tidy(row.cells[0]) for row in body]
    # Rows may be named by numbers, if the header has the same ones.
    named = 2 * sum(map(is_text, firsts)) > len(body) or (firsts == heads[-len(body) :] and _width(body) > len(body))
    entries = _numbers(file, grid, [Row(line, cells[named:]) for line, cells in body])
    written = WrittenMatrix(entries, lambda index: Place(file.path, body[index].line))

    names = firsts if named else heads
    if named and not written.has_diagonal:
        # One row of the triangle has no numbers. Its name stands alone, or is only in the header.
        lone = [first_cell(row.cells) for row in (above[-1:] if written.first_row else below[:1])]
        others = [name for name in heads if name not in firsts]
        missing = others[-1:] if len(others) <= 2 and len(heads) > len(others) > 0 else list(map(tidy, lone))
        names = missing + firsts if written.first_row else firsts + missing
    if isinstance(file.settings.names, list):
        names = file.settings.names
    if names:
        has_corner = named and header is not None and bool(header.cells[0].strip()) and heads[0] not in names
        _check_names(file, names, len(heads) - has_corner, written)
    return written.dataset(names or None)


def matrix_in(file: TableFile) -> Dataset | None:
    """The matrix of distances that a file holds, if it clearly holds one."""
    with suppress(AuthorError):
        if len((matrix := read_matrix(file)).values) >= FEWEST_TO_RECOGNISE:
            return matrix
    return None


def _rows(file: TableFile) -> tuple[Grid, list[Row]]:
    """The rows of the delimiter, or the sheet, that gives the most numbers."""
    place, most = Place(file.path), limits.MATRIX_ROWS + _SPARE
    if file.path.stat().st_size > limits.MATRIX_BYTES:
        raise place.error(f"this matrix is larger than the limit of {limits.MATRIX_BYTES // 10**6} MB.")
    scores = {grid: _count_numbers(grid) for grid in grids_in(file)}
    if len(sheets := [grid.sheet for grid, score in scores.items() if grid.sheet and score]) > 1:
        choice = file.spell("sheet", sheets[0])
        raise file.place_of("sheet").error(f"the workbook has several sheets of numbers. Choose one: {choice}.")
    if not scores:
        raise place.error("this file is empty. Give it a row of distances for each item.")
    grid, rows = max(scores, key=scores.__getitem__), list[Row]()
    for line, cells in each_row(grid.blocks()):
        if len(rows) >= most or len(cells) > most:
            raise Place(file.path, line).error(f"this matrix has more than the limit of {limits.MATRIX_ROWS:,} rows.")
        if not file.skipped_by(line, cells):
            last = max(column for column, cell in enumerate(cells) if cell.strip())
            rows.append(Row(line, cells[: last + 1]))
    # A matrix in a sheet may have empty columns on its left, which a title above it does not change.
    wide = [row.cells for row in rows if any(map(str.strip, row.cells[1:])) or _has_number(row)]
    margin = min((cells.index(first_cell(cells)) for cells in wide), default=0)
    return grid, [Row(line, cells[margin:] or cells) for line, cells in rows]


def _count_numbers(grid: Grid) -> int:
    count = 0
    # An error here may only mean that this is the wrong delimiter. A real one is raised again when the rows are read.
    with suppress(AuthorError):
        for row in islice(each_row(grid.blocks()), _SPARE):
            count += sum(map(is_number, row.cells[: limits.MATRIX_ROWS]))
    return count


def _header(file: TableFile, rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The row that names the columns, if there is one, and the rows below it."""
    if (given := file.settings.header) is False:
        return None, rows
    first = next((index for index, row in enumerate(rows) if _has_number(row)), len(rows))
    if given:
        found = [index for index, row in enumerate(rows) if row.line == given]
        if not found:
            raise file.place_of("header").error(f"line {given} of the matrix is empty. Correct 'header'.")
    elif _is_header_of_numbers(file, list(filter(_has_number, rows[first:]))):
        found = [first]
    else:
        found = [index for index, row in enumerate(rows[:first]) if any(map(is_text, row.cells[1:]))]
    return (rows[found[-1]], rows[found[-1] + 1 :]) if found else (None, rows)


def _is_header_of_numbers(file: TableFile, rows: list[Row]) -> bool:
    """Whether the first row of numbers names the items, as 1, 2, 3 does."""
    if len(rows) < 3:
        return False
    (corner, *heads), body = map(tidy, rows[0].cells), rows[1:]
    if is_number(corner):
        return _counts_up([corner, *heads]) and len(heads) + 1 == len(body) and _width(body[:1]) >= len(body)
    if heads != [tidy(row.cells[0]) for row in body]:
        return False
    # A matrix with no names also has the same numbers in its first row as in its first column.
    if _counts_up(heads) and any(map(is_number, body[0].cells[1:2])):
        return True
    raise Place(file.path, rows[0].line).error(
        f"this line could name the items, or hold the first item's distances. Use "
        f"{file.spell('header', rows[0].line)} if it names them, or {file.spell('header', False)} if not."
    )


def _counts_up(cells: list[str]) -> bool:
    return any(cells == [str(first + at) for at in range(len(cells))] for first in (0, 1))


def _numbers(file: TableFile, grid: Grid, rows: list[Row]) -> list[Floats]:
    width, lines = max(_width(rows), 1), [row.line for row in rows]
    cells = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    table = DataTable(file, grid, 0, [str(column + 1) for column in range(width)], [], rows[:_SPARE], False)
    reader = NumberReader(table, range(width), lambda: [RowBlock(lines, cells)])
    values = np.column_stack([reader.read(at, lines, column) for at, column in enumerate(zip(*cells, strict=True))])
    reader.check_units(np.array(lines))
    report = Report()
    for line, faults in sorted(reader.faults.items())[:_MOST_FAULTS]:
        # The reader offers a setting for "no value", but a matrix may have no gaps.
        report.problem(Place(file.path, line), faults[0].partition(", or use missing")[0].removesuffix(".") + ".")
    report.raise_problems()
    return list(values)


def _check_names(file: TableFile, names: list[str], heads: int, written: WrittenMatrix) -> None:
    # The header of a triangle with no diagonal may leave out the column that has no numbers.
    if len(names) != written.size or heads not in (0, written.size, len(written.rows)):
        count = heads if len(names) == written.size else len(names)
        place = file.place_of("names") if file.settings.names else written.place_of(0)
        raise place.error(
            f"the numbers make a matrix of {written.size} rows, but there are {count} names. Check that no row is "
            f"missing and that the diagonal is 0. Leave out a title with {file.spell('skip', [1])}, "
            "or list the names in 'names'."
        )


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells))


def _width(rows: list[Row]) -> int:
    return max(len(row.cells) for row in rows)
