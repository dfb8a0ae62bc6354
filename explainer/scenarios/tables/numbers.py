"""Reads columns of cells as numbers. A table has one decimal mark throughout: 1,234.5 or 1.234,5."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations, starmap
from typing import NamedTuple

import numpy as np
from pydantic_core import SchemaValidator, core_schema

from explainer.core import Floats, Ints
from explainer.scenarios.dataset import LARGEST_VALUE
from explainer.scenarios.tables.cells import MARKS, Typed, fold, is_number, quoted, read_number, tidy
from explainer.scenarios.tables.grid import RowBlock, each_row
from explainer.scenarios.tables.header import DataTable

# Reads text as exactly as float() does and several times as quickly, with NaN for what it cannot read.
_FLOAT = core_schema.with_default_schema(core_schema.float_schema(), default=math.nan, on_error="default")
_FLOATS = SchemaValidator(core_schema.list_schema(_FLOAT))
_THOUSANDS = {".": ",", ",": "."}
_GROUPED = {
    mark: re.compile(rf"-?[1-9][0-9]{{0,2}}(?:[{gap}][0-9]{{3}})+(?:[{mark}][0-9]+)?")
    for mark, gap in _THOUSANDS.items()
}
_HAS_MARK = re.compile("[.,．，]")
_BOTH_WAYS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_ALL_BOTH_WAYS = re.compile(rf"(?:(?:{_BOTH_WAYS.pattern}|[^.,．，\0]*)(?:\0|\Z))*+")
_ENOUGH_CELLS, _MOST_CELLS = 25, 1_250
_EITHER = "".join(MARKS)


class _Cell(NamedTuple):
    line: int
    column: int
    text: str


class NumberReader:
    """Reads the `columns` of the rows in `blocks()`. "No value" becomes NaN, as does a mistake.

    `faults` holds the mistakes, by line.
    """

    def __init__(self, table: DataTable, columns: Sequence[int], blocks: Callable[[], Iterable[RowBlock]]) -> None:
        self._table, self._columns, self._blocks = table, columns, blocks
        self._mark: str | None = table.file.settings.decimal
        self.faults: defaultdict[int, list[str]] = defaultdict(list)
        missing = table.file.settings.missing
        numbers = (read_number(word, self._mark or ".") or read_number(word, ",") for word in missing)
        self._stand_ins = [number.value for number in numbers if number]
        self._units: dict[int, set[str]] = {column: set() for column in columns}

    def read(self, column: int, lines: Sequence[int], cells: Sequence[str]) -> Floats:
        joined = "".join(cells)
        if self._mark is None and _HAS_MARK.search(joined) and any(map(_is_marked_text, cells)):
            self._mark = _decimal_mark(self._table, self._blocks(), self._columns)
        values = _plain_numbers(cells, joined, self._mark or ".")
        for stand_in in self._stand_ins:
            values[values == stand_in] = np.nan
        is_plain = np.abs(values) <= LARGEST_VALUE
        if is_plain.any():
            self._units[column].add("")
        for row in np.flatnonzero(~is_plain).tolist():
            values[row] = self._read_cell(column, lines[row], cells[row])
        return values + 0.0  # Turns -0.0 into 0.0.

    def _read_cell(self, column: int, line: int, cell: str) -> float:
        if cell.strip().lower() in self._table.file.no_value:
            return math.nan
        number = read_number(cell, self._mark or ".")
        if number.value in self._stand_ins if number else fold(cell) in self._table.file.no_value:
            return math.nan
        if number and abs(number.value) <= LARGEST_VALUE:
            self._units[column].add(number.unit)
            return number.value
        if number:
            fault = f"is past the limit of {LARGEST_VALUE:g}, where squares overflow. Use larger units."
        elif is_number(cell):
            fault = f"does not fit the table's decimal {MARKS[self._mark or '.']}. Write every number the same way."
        else:
            setting = self._table.file.spell("missing", [*self._table.file.settings.missing, tidy(cell)[:40]])
            fault = f'is not a number. Correct it, or use {setting} if it means "no value".'
        self.faults[line].append(f"{quoted(cell)} in column '{self._table.names[column]}' {fault}")
        return math.nan

    def check_units(self, lines: Ints) -> None:
        """Record a mistake for a column that mixes units on these lines. A row that is left out may be in any unit."""
        for column, units in self._units.items():
            if not any(starmap(_clash, combinations(units, 2))):
                continue
            first = self._first_in_each_unit(column, set(lines.tolist()))
            pairs = (pair for pair in combinations(sorted(first, key=bool), 2) if _clash(*pair))
            if pair := next(pairs, None):
                usual, odd = map(first.__getitem__, pair)
                self.faults[odd.line].append(
                    f"{quoted(odd.text)} in column '{self._table.names[column]}' is not in the same unit as "
                    f"{quoted(usual.text)} on line {usual.line}. Use one unit for the whole column."
                )

    def _first_in_each_unit(self, column: int, lines: set[int]) -> dict[str, _Cell]:
        first: dict[str, _Cell] = {}
        for line, cells in each_row(self._blocks()):
            number = read_number(cells[column], self._mark or ".") if line in lines and column < len(cells) else None
            if number and number.value not in self._stand_ins:
                first.setdefault(number.unit, _Cell(line, column, cells[column]))
            if first.keys() >= self._units[column]:
                break
        return first


def _clash(unit: str, other: str) -> bool:
    """Whether two units cannot share a column. No unit may go with money, but not with %: 0.5 could be 50% or 0.5%."""
    return bool(unit and other) or "%" in unit + other


def _plain_numbers(cells: Sequence[str], joined: str, mark: str) -> Floats:
    """Read all the ordinary numbers at once. Any other cell gives NaN or infinity, and is then read by itself."""
    gap, is_grouped = _THOUSANDS[mark], _GROUPED[mark].fullmatch
    if gap in joined:
        cells = [cell.replace(gap, "") if is_grouped(cell) and not isinstance(cell, Typed) else cell for cell in cells]
    if "_" in joined or gap in joined:  # float() reads 1_000, and 1.5 among decimal commas, but both are mistakes.
        cells = ["" if "_" in cell or gap in cell else cell for cell in cells]
    if mark == ",":
        cells = "_".join(cells).replace(",", ".").split("_")
    return np.fromiter(_FLOATS.validate_python(cells), float, len(cells))


def _is_marked_text(cell: str) -> bool:
    return not isinstance(cell, Typed) and bool(_HAS_MARK.search(cell))


def _decimal_mark(table: DataTable, blocks: Iterable[RowBlock], columns: Sequence[int]) -> str:
    """The table's decimal mark, judged from the clear cells. If they are too few, the author is asked.

    A cell such as 3,5 is clear, because it can be read in only one way. One such as 15.200 is unclear.
    """
    cells = _cells_by_mark(blocks, columns)
    mark = max(MARKS, key=lambda each: len(cells[each]))
    clear, unclear = cells[mark], cells[_EITHER]
    if _settles(mark, clear, unclear) or _is_usual(mark, table, clear, unclear[0]):
        return mark
    odd, spell = (clear or unclear)[0], table.file.spell
    readings = " or ".join(f"{number.value:g}" for each in MARKS if (number := read_number(unclear[0].text, each)))
    doubt = f"is written unlike {quoted(unclear[0].text)} on line {unclear[0].line}, which " if clear else ""
    raise table.place(odd.line).error(
        f"{quoted(odd.text)} in column '{table.names[odd.column]}' {doubt}could be {readings}. "
        f"{'Correct it, or use' if clear else 'Use'} {spell('decimal', '.')} or {spell('decimal', ',')}."
    )


def _cells_by_mark(blocks: Iterable[RowBlock], columns: Sequence[int]) -> dict[str, list[_Cell]]:
    """Sort cells by the decimal mark that makes them numbers: a point, a comma or either. Stop when it is clear."""
    found: dict[str, list[_Cell]] = {".": [], ",": [], _EITHER: []}

    def may_tell_more(block: RowBlock) -> bool:
        """With three decimals throughout, every cell of a large table may be unclear. So a block is tested at once."""
        return len(found[_EITHER]) < _MOST_CELLS or not _ALL_BOTH_WAYS.fullmatch("\0".join(chain(*block.rows)))

    for line, cells in each_row(filter(may_tell_more, blocks)):
        for column in columns:
            if column < len(cells) and _is_marked_text(cell := cells[column]):
                marks = _EITHER if _BOTH_WAYS.fullmatch(cell) else "".join(m for m in MARKS if read_number(cell, m))
                if marks and len(found[marks]) < _MOST_CELLS:
                    found[marks].append(_Cell(line, column, cell))
        if len(found["."]) + len(found[","]) >= _ENOUGH_CELLS:
            break
    return found


def _settles(mark: str, clear: list[_Cell], unclear: list[_Cell]) -> bool:
    """Whether the clear cells are too many to be typing mistakes. One with three decimals, such as 0.125, is enough."""
    enough = min(len(unclear), max(3, len(unclear) / 50))
    return len(clear) >= enough or any(cell.text.strip()[-4:-3] == mark for cell in clear)


def _is_usual(mark: str, table: DataTable, clear: list[_Cell], unclear: _Cell) -> bool:
    """Whether the delimiter settles the mark. A comma is usual with semicolons, and a point with any other delimiter.

    Unless the delimiter is a comma, one cell must also be clear, and each number in the unclear column have the mark.
    """
    if mark != ("," if table.grid.delimiter == ";" else "."):
        return False
    numbers = filter(is_number, table.sample_of(unclear.column))
    return table.grid.delimiter == "," or (bool(clear) and all(mark in cell for cell in numbers))
