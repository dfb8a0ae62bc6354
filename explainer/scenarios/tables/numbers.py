"""Columns of cells as numbers. Plain cells are converted in bulk, and only odd ones are read one by one."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import orjson

from explainer.core import Floats
from explainer.scenarios.dataset import LARGEST_VALUE
from explainer.scenarios.tables.cells import MARKS, NO_VALUE, fold, is_number, quoted, read_number
from explainer.scenarios.tables.decimal_mark import HAS_MARK, decimal_mark
from explainer.scenarios.tables.grid import Typed
from explainer.scenarios.tables.header import Table

# Python's float() takes more than a table may hold, such as inf and 1_000.
_PLAIN = "0123456789+-eE "
_THOUSANDS = {".": ",", ",": "."}
_GROUPED = {
    mark: re.compile(rf"-?[1-9][0-9]{{0,2}}(?:[{gap}][0-9]{{3}})+(?:[{mark}][0-9]+)?")
    for mark, gap in _THOUSANDS.items()
}


class NumberReader:
    """Reads the `columns` of one table with one decimal mark. "No value" and mistakes become NaN."""

    def __init__(self, table: Table, columns: Sequence[int], mark: str | None, missing: Sequence[str]) -> None:
        self._table = table
        self._columns = columns
        self._mark = mark
        self._no_value = NO_VALUE | set(map(fold, missing))
        numbers = (read_number(word, mark or ".") or read_number(word, ",") for word in missing)
        self._stand_ins = [number.value for number in numbers if number]
        self._units: defaultdict[int, dict[str, tuple[int, str]]] = defaultdict(dict)

    def read(
        self, column: int, lines: Sequence[int], cells: Sequence[str], report: Callable[[int, str], None]
    ) -> Floats:
        joined = "".join(cells)
        if self._mark is None and HAS_MARK.search(joined):
            self._mark = decimal_mark(self._table, self._columns)
        values = _plain_numbers(cells, joined, self._mark or ".")
        for stand_in in self._stand_ins:
            values[values == stand_in] = np.nan
        if len(plain := np.flatnonzero(~np.isnan(values))):
            self._note_unit(column, "", lines[plain[0]], cells[plain[0]], report)
        for row in np.flatnonzero(~(np.abs(values) <= LARGEST_VALUE)).tolist():
            values[row] = self._read_cell(column, lines[row], cells[row], report)
        return values + 0.0  # Turns -0.0 into 0.0, however it was read.

    def _read_cell(self, column: int, line: int, cell: str, report: Callable[[int, str], None]) -> float:
        if cell.strip().lower() in self._no_value:
            return math.nan
        number = read_number(cell, self._mark or ".")
        if number.value in self._stand_ins if number else fold(cell) in self._no_value:
            return math.nan
        if number and abs(number.value) <= LARGEST_VALUE:
            self._note_unit(column, number.unit, line, cell, report)
            return number.value
        if number:
            fault = f"is past the limit of {LARGEST_VALUE:g}, where squares overflow. Use larger units."
        elif is_number(cell):
            fault = f"does not fit the table's decimal {MARKS[self._mark or '.']}. Write every number the same way."
        else:
            fault = "is not a number. Correct it, or list it in 'missing' if it means \"no value\"."
        report(line, f"{quoted(cell)} in column '{self._table.names[column]}' {fault}")
        return math.nan

    def _note_unit(self, column: int, unit: str, line: int, cell: str, report: Callable[[int, str], None]) -> None:
        """A bare number may stand beside money, but not beside per cents: 0.5 could be 50% or 0.5%."""
        seen = self._units[column]
        if unit in seen:
            return
        for other, (other_line, other_cell) in seen.items():
            if (unit and other) or "%" in unit + other:
                report(
                    line,
                    f"{quoted(cell)} in column '{self._table.names[column]}' is not in the same unit as "
                    f"{quoted(other_cell)} on line {other_line}. Use one unit for the whole column.",
                )
                break
        seen[unit] = line, cell


def _plain_numbers(cells: Sequence[str], joined: str, mark: str) -> Floats:
    """Each cell that is just digits, marks, a sign and an exponent. NaN stands for each of the others."""
    plain, gap, is_grouped = _PLAIN + mark, _THOUSANDS[mark], _GROUPED[mark].fullmatch
    if gap in joined:
        cells = [cell.replace(gap, "") if is_grouped(cell) and not isinstance(cell, Typed) else cell for cell in cells]
    if not all(cells) or not joined.isascii() or joined.encode().translate(None, plain.encode()):
        cells = [cell if cell and not cell.strip(plain) else "null" for cell in cells]
    listed = ",".join(cells) if mark == "." else ";".join(cells).replace(",", ".").replace(";", ",")
    try:
        # Several times as quick as float(), and as exact, but JSON has no .5 or +1.
        return np.array(orjson.loads(f"[{listed}]"), float).reshape(len(cells))
    except ValueError:
        return np.fromiter(map(_float_or_nan, listed.split(",")), float, len(cells))


def _float_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
