"""Rows of text cells, from a delimited file or from a sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from explainer import limits
from explainer.errors import Place

FOOTER_ROWS = 20


class Row(NamedTuple):
    line: int
    cells: list[str]


class Block(NamedTuple):
    """Rows of one width, held column by column."""

    lines: Sequence[int]
    columns: list[Sequence[str]]


class Typed(str):
    """A number that a workbook stores as a number, so its point is a decimal point in any language."""


class Grid(ABC):
    """One way to read a file: with one delimiter, or one of its sheets."""

    path: Path
    delimiter = ""
    sheet = ""

    @abstractmethod
    def rows(self) -> Iterator[Row]:
        """Every row that is not blank."""

    @abstractmethod
    def count_rows(self, after_line: int) -> int:
        """Quickly, and closely enough to hold them to the limits."""

    def rows_after(self, line: int) -> Iterator[Row]:
        return dropwhile(lambda row: row.line <= line, self.rows())

    def pieces(self, after_line: int, width: int) -> Iterator[Row | Block]:
        """The later rows, some perhaps ready in blocks of that width. The last FOOTER_ROWS come as rows."""
        return self.rows_after(after_line)


def check_size(place: Place, rows: int, columns: int) -> None:
    if excess := limits.table_excess(rows, columns):
        _, limit, unit = excess
        raise place.error(f"this table has more than the limit of {limit:,} {unit}. Save a smaller part of it.")


def check_bytes(path: Path, size: int) -> None:
    if size > limits.TABLE_BYTES:
        limit = limits.TABLE_BYTES // 10**6
        raise Place(path).error(f"this table is larger than the limit of {limit} MB. Save a smaller part of it.")
