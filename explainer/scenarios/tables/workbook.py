"""The sheets of an .xlsx workbook."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from explainer.errors import Place, suggest
from explainer.scenarios.tables.cells import fold
from explainer.scenarios.tables.grid import Grid, Row, Typed, check_bytes, check_size

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]+)(\d{1,9})["'][^>]*(?<!/)>(?!</)""")
_ROOM_FOR_TITLES = 100


def sheet_grids(path: Path, sheet: str | None, named_at: Place) -> list[Grid]:
    """The sheet of that name, or else every visible one."""
    try:
        _check_before_loading(path)
        with CalamineWorkbook.from_path(path) as book:
            sheets = [
                book.get_sheet_by_name(name, load_merged_cells=False) for name in _sheet_names(book, sheet, named_at)
            ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, RuntimeError, EOFError):
        raise Place(path).error(
            "this is not an .xlsx workbook, or it is damaged or locked with a password. Save it again."
        ) from None
    return [SheetGrid(path, each) for each in sheets if each.end]


class SheetGrid(Grid):
    def __init__(self, path: Path, sheet: CalamineSheet) -> None:
        self.path = path
        self.sheet = sheet.name
        self._cells = sheet

    def rows(self) -> Iterator[Row]:
        rows: Iterable[Sequence[object]] = self._cells.iter_rows(preserve_errors=True)
        for line, values in enumerate(rows, 1):
            cells = list(map(_as_text, values))
            if "".join(cells).strip():
                yield Row(line, cells)

    def count_rows(self, after_line: int) -> int:
        return (self._cells.end or (0, 0))[0] + 1 - after_line


def _sheet_names(book: CalamineWorkbook, wanted: str | None, named_at: Place) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if names := [sheet.name for sheet in sheets if fold(sheet.name) == fold(wanted)]:
        return names[:1]
    raise named_at.error(f"the workbook has no sheet '{wanted}'. {suggest(wanted, book.sheet_names)}")


def _check_before_loading(path: Path) -> None:
    """A sheet is loaded as a whole rectangle, so a tiny file with one far-off cell could fill the memory."""
    with zipfile.ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if part.filename.lower().endswith(".xml")]
        check_bytes(path, sum(part.file_size for part in parts))
        for part in parts:
            with archive.open(part) as xml:
                _check_extent(path, xml)


def _check_extent(path: Path, xml: IO[bytes]) -> None:
    rows, columns, text = 0, 0, b""
    while chunk := xml.read(1 << 20):
        text = text[-200:] + chunk
        if cells := _FILLED_CELL.findall(text):
            letters, numbers = zip(*cells, strict=True)
            rows, columns = max(rows, *map(int, set(numbers))), max(columns, *map(_column_number, set(letters)))
            check_size(Place(path), rows - _ROOM_FOR_TITLES, columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters[:9])))


def _as_text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return Typed(repr(value).removesuffix(".0")) if isinstance(value, float) else str(value)
