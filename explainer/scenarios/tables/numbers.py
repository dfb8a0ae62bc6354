"""Columns of cells as numbers. Plain cells are converted in bulk, and only odd ones are read one by one."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from explainer.core import Floats
from explainer.scenarios.dataset import LARGEST_VALUE
from explainer.scenarios.tables.cells import MARKS, NO_VALUE, fold, is_number, quoted, read_number
from explainer.scenarios.tables.decimal_mark import HAS_MARK, decimal_mark
from explainer.scenarios.tables.header import Table

# Python's float() takes more than a table may hold, such as inf and 1_000.
_PLAIN = "0123456789+-eE "


class NumberReader:
    """Reads the `columns` of one table with one decimal mark. "No value" and mistakes become NaN."""

    def __init__(self, table: Table, columns: Sequence[int], mark: str | None, missing: Iterable[str]) -> None:
        self._table = table
        self._columns = columns
        self._mark = mark
        self._no_value = NO_VALUE | set(map(fold, missing))
        self._stand_ins = [number.value for word in missing if (number := read_number(word, mark or "."))]
        self._units: defaultdict[int, dict[str, tuple[int, str]]] = defaultdict(dict)

    def read(
        self, column: int, lines: Sequence[int], cells: Sequence[str], report: Callable[[int, str], None]
    ) -> Floats:
        joined = "".join(cells)
        if self._mark is None and HAS_MARK.search(joined):
            self._mark = decimal_mark(self._table, self._columns)
        values = _plain_numbers(cells, joined, self._mark or ".")
        values[np.isin(values, self._stand_ins)] = np.nan
        if len(plain := np.flatnonzero(~np.isnan(values))):
            self._note_unit(column, "", lines[plain[0]], cells[plain[0]], report)
        for row in np.flatnonzero(~(np.abs(values) <= LARGEST_VALUE)).tolist():
            values[row] = self._read_cell(column, lines[row], cells[row], report)
        return values

    def _read_cell(self, column: int, line: int, cell: str, report: Callable[[int, str], None]) -> float:
        number = read_number(cell, self._mark or ".")
        if fold(cell) in self._no_value or (number and number.value in self._stand_ins):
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
    """Each cell that is just digits, a sign, the mark and an exponent. NaN stands for each of the others."""
    plain = _PLAIN + mark
    if not all(cells) or not joined.isascii() or joined.encode().translate(None, plain.encode()):
        cells = [cell if cell and not cell.strip(plain) else "nan" for cell in cells]
    if mark == ",":
        cells = "\n".join(cells).replace(",", ".").split("\n")
    try:
        return np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return np.fromiter(map(_float_or_nan, cells), float, len(cells))


def _float_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
