"""What calamine does not report about a workbook: hidden rows and columns, and each sheet's size before it is loaded.

A sheet is loaded as a whole rectangle, so a tiny file with one far-off cell could fill the memory.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

from explainer.errors import Place
from explainer.scenarios.tables.grid import check_size

_ROOM_FOR_TITLES = 100
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]+)(\d{1,9})["'][^>]*(?<!/)>(?!</)""")
_ROW_OR_COLUMN = re.compile(rb"<(?:\w+:)?(row|col)\b([^>]*)>")
_POSITION = re.compile(rb"""\s(?:r|min|max)=["'](\d+)""")
_HIDDEN = re.compile(rb"""\shidden=["'](?:1|true)""")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class SheetLayout:
    """The hidden and merged parts of one sheet. Rows and columns count from 0.

    `merged` holds the first and last (row, column) of each merged range. It is None where calamine reports them.
    """

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] | None = None


def read_layouts(path: Path) -> dict[str, SheetLayout]:
    with path.open("rb") as content:
        if content.read(2) != b"PK":
            return _xls_layouts(path)
    with ZipFile(path) as archive:
        check_size(
            Place(path), size=sum(part.file_size for part in archive.infolist() if "xml" in part.filename.lower())
        )
        return (_ods_layouts if "content.xml" in archive.namelist() else _xlsx_layouts)(archive, Place(path))


def _xls_layouts(path: Path) -> dict[str, SheetLayout]:
    """No size is checked here, because an .xls sheet cannot be larger than the limits."""
    import xlrd

    try:
        sheets = xlrd.open_workbook(path, io.StringIO(), formatting_info=True, ragged_rows=True).sheets()
    except Exception as error:  # xlrd raises many kinds for a damaged file.
        raise ValueError from error
    return {
        sheet.name: SheetLayout(
            [range(row, row + 1) for row, style in sheet.rowinfo_map.items() if style.hidden],
            [range(column, column + 1) for column, style in sheet.colinfo_map.items() if style.hidden],
        )
        for sheet in sheets
    }


def _xlsx_layouts(archive: ZipFile, place: Place) -> dict[str, SheetLayout]:
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    links = ElementTree.fromstring(archive.read(parts["xl/_rels/workbook.xml.rels"]))
    targets = {link.get("Id"): link.get("Target", "").lower().lstrip("/").removeprefix("xl/") for link in links}
    layouts: dict[str, SheetLayout] = defaultdict(SheetLayout)
    for sheet in ElementTree.fromstring(archive.read(parts["xl/workbook.xml"])).iterfind(".//{*}sheet"):
        target = next((targets.get(value) for key, value in sheet.items() if key.endswith("}id")), None)
        layout, rows, columns, last_row = layouts[sheet.get("name", "")], 0, 0, 0
        with archive.open(parts[f"xl/{target}"]) if target else io.BytesIO() as xml:
            # Searching with patterns is several times as quick as parsing the XML.
            for text in _whole_rows(xml):
                if cells := _FILLED_CELL.findall(text):
                    letters, numbers = map(set, zip(*cells, strict=True))
                    rows, columns = max(rows, *map(int, numbers)), max(columns, *map(_column_number, letters))
                    check_size(place, rows - _ROOM_FOR_TITLES, columns)
                for tag, attributes in _ROW_OR_COLUMN.findall(text):
                    # A row may leave out its number, and then follows the row before it.
                    at = list(map(int, _POSITION.findall(attributes))) or [last_row + 1]
                    last_row = at[0] if tag == b"row" else last_row
                    if _HIDDEN.search(attributes):
                        hidden = layout.hidden_rows if tag == b"row" else layout.hidden_columns
                        hidden.append(range(min(at) - 1, max(at)))
    return layouts


def _whole_rows(xml: IO[bytes]) -> Iterator[bytes]:
    """A sheet's XML in pieces of about a megabyte. Each ends where a row does, so that no tag is cut."""
    rest = b""
    while piece := xml.read(1 << 20):
        whole, end, after = (rest + piece).rpartition(b"row>")
        text, rest = (whole + end, after) if end else (after, b"")
        yield text


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters[:9])))


def _ods_layouts(archive: ZipFile, place: Place) -> dict[str, SheetLayout]:
    layouts, layout = {}, SheetLayout(merged=[])
    row = column = widest = 0
    for _, element in ElementTree.iterparse(archive.open("content.xml")):
        hidden = element.get(f"{_ODS}visibility", "visible") != "visible"
        repeats = int(element.get(f"{_ODS}number-rows-repeated") or element.get(f"{_ODS}number-columns-repeated") or 1)
        if element.tag == f"{_ODS}table":
            layouts[element.get(f"{_ODS}name", "")], layout = layout, SheetLayout(merged=[])
            row = column = widest = 0
        elif element.tag == f"{_ODS}table-column":
            layout.hidden_columns += [range(column, column + repeats)] * hidden
            column += repeats
        elif element.tag == f"{_ODS}table-row":
            if width := _read_ods_row(element, row, layout):
                check_size(place, row + repeats - _ROOM_FOR_TITLES, widest := max(widest, width))
                layout.hidden_rows += [range(row, row + repeats)] * hidden
            row += repeats
            element.clear()
    return layouts


def _read_ods_row(cells: ElementTree.Element, row: int, layout: SheetLayout) -> int:
    """Record the row's merged cells, and return its width up to the last filled one."""
    column = width = 0
    for cell in cells:
        if layout.merged is not None and (height := cell.get(f"{_ODS}number-rows-spanned")):
            layout.merged.append(((row, column), (row + int(height) - 1, column)))
        column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
        width = column if len(cell) or any(key.endswith("}value-type") for key in cell.attrib) else width
    return width
