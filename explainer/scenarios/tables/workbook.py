"""The sheets of an .xlsx, .xls or .ods workbook."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from explainer.errors import Place, suggest
from explainer.scenarios.tables.cells import Typed, fold
from explainer.scenarios.tables.grid import Grid, RowBlock, TableFile, rows_a_block
from explainer.scenarios.tables.sheet_layout import SheetLayout, read_layouts

_DAMAGED = CalamineError, BadZipFile, zlib.error, ParseError, OSError, RuntimeError, EOFError, ValueError, LookupError


def sheet_grids(file: TableFile) -> list[Grid]:
    """The sheet that the settings name, or else every visible one."""
    try:
        layouts = read_layouts(file.path)
        # Given a path, calamine would trust the extension, which may name another kind of workbook.
        with file.path.open("rb") as content, CalamineWorkbook.from_filelike(content) as book:
            merged = all(layout.merged is None for layout in layouts.values())
            sheets = (book.get_sheet_by_name(name, load_merged_cells=merged) for name in _sheet_names(book, file))
            return [SheetGrid(sheet, layouts[sheet.name]) for sheet in sheets if sheet.end]
    except _DAMAGED:
        raise Place(file.path).error(
            f"this is not an {file.path.suffix} workbook, or it is damaged or locked with a password. Save it again."
        ) from None


class SheetGrid(Grid):
    def __init__(self, sheet: CalamineSheet, layout: SheetLayout) -> None:
        self.sheet = sheet.name
        self._cells = sheet
        # calamine gives the rows from the top of the sheet, but the columns from the first that is filled.
        left = (sheet.start or (0, 0))[1]
        height = self.count_rows(0, sheet.width)
        self.hidden_lines = {row + 1 for rows in layout.hidden_rows for row in rows if row < height}
        self.hidden_columns = {
            column for column in range(sheet.width) if any(column + left in span for span in layout.hidden_columns)
        }
        self._merged_down: dict[int, dict[int, int]] = {}
        for (top, column), (bottom, _) in sheet.merged_cell_ranges if layout.merged is None else layout.merged:
            if bottom > top and 0 <= column - left < sheet.width:
                self._merged_down.setdefault(top + 1, {})[column - left] = bottom + 1

    def blocks(self) -> Iterator[RowBlock]:
        rows, first = self._rows(), 1
        while batch := list(islice(rows, rows_a_block(self._cells.width))):
            yield RowBlock(range(first, first + len(batch)), batch).without_blanks()
            first += len(batch)

    def count_rows(self, after_line: int, width: int) -> int:
        return (self._cells.end or (0, 0))[0] + 1 - after_line

    def _rows(self) -> Iterator[list[str]]:
        """The rows as text. A cell that is merged down several rows is repeated in each of them that is not blank."""
        merged: dict[int, tuple[int, str]] = {}
        rows: Iterable[Sequence[object]] = self._cells.iter_rows(preserve_errors=True)
        for line, values in enumerate(rows, 1):
            cells = list(map(_as_text, values))
            for column, (last_line, cell) in merged.items() if merged and any(cells) else ():
                cells[column] = cell if line <= last_line else cells[column]
            if line in self._merged_down:
                merged |= {column: (last, cells[column]) for column, last in self._merged_down[line].items()}
            yield cells


def _sheet_names(book: CalamineWorkbook, file: TableFile) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if (wanted := file.settings.sheet) is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if names := [sheet.name for sheet in sheets if fold(sheet.name) == fold(wanted)]:
        return names[:1]
    raise file.place_of("sheet").error(f"the workbook has no sheet '{wanted}'. {suggest(wanted, book.sheet_names)}")


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return Typed(repr(value).removesuffix(".0"))
    return value.value if isinstance(value, CellError) else str(value)
