"""Rows of text cells, from a delimited file or from a sheet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from explainer import limits
from explainer.errors import Place


class Row(NamedTuple):
    line: int
    cells: list[str]


class Typed(str):
    """A number that a workbook stores as a number, so its point is a decimal point in any language."""


@dataclass(frozen=True)
class Grid:
    """One way to read a file. `rows()` skips blank rows. `count_rows(line)` quickly counts those after a line."""

    path: Path
    rows: Callable[[], Iterator[Row]]
    count_rows: Callable[[int], int]
    delimiter: str = ""
    sheet: str = ""


def check_size(place: Place, rows: int, columns: int) -> None:
    for count, limit, unit in (
        (columns, limits.COLUMNS, "columns"),
        (rows, limits.ROWS, "rows"),
        (rows * columns, limits.CELLS, "cells"),
    ):
        if count > limit:
            raise place.error(f"this table has more than the limit of {limit:,} {unit}. Save a smaller part of it.")


def check_bytes(path: Path, size: int) -> None:
    if size > limits.TABLE_BYTES:
        limit = limits.TABLE_BYTES // 10**6
        raise Place(path).error(f"this table is larger than the limit of {limit} MB. Save a smaller part of it.")
