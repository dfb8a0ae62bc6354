"""Rows of text cells, from a delimited file or from a sheet, and the settings that say how to read them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from explainer import limits
from explainer.errors import Place
from explainer.scenarios.schema import Data
from explainer.scenarios.tables.cells import NO_VALUE, first_cell, fold


@dataclass(frozen=True)
class TableFile:
    """A table's file, and the settings for reading it, which come from a scenario or from the options of `new`.

    `place_of` gives the place where a setting was written. `spell` writes a setting as the author would, for a message.
    """

    path: Path
    settings: Data
    place_of: Callable[..., Place]
    spell: Callable[[str, object], str]

    @cached_property
    def no_value(self) -> frozenset[str]:
        return NO_VALUE | set(map(fold, self.settings.missing))

    @cached_property
    def skip(self) -> dict[int | str, int]:
        """Each entry of the setting `skip`, with its position in that list."""
        return {fold(entry) if isinstance(entry, str) else entry: at for at, entry in enumerate(self.settings.skip)}

    def skipped_by(self, line: int, cells: list[str]) -> set[int | str]:
        """The entries of `skip` that name this row."""
        return self.skip.keys() & (line, fold(first_cell(cells))) if self.skip else set()


class Row(NamedTuple):
    line: int
    cells: list[str]


class RowBlock(NamedTuple):
    """Several rows, which are handled together for speed."""

    lines: Sequence[int]
    rows: list[list[str]]

    def where(self, conditions: Iterable[object]) -> "RowBlock":
        keep = list(conditions)
        return self if all(keep) else RowBlock(list(compress(self.lines, keep)), list(compress(self.rows, keep)))

    def without_blanks(self) -> "RowBlock":
        if all(self.rows) and all(map(str.strip, map(itemgetter(0), self.rows))):
            return self
        return self.where(map(str.strip, map("".join, self.rows)))


class Grid(ABC):
    """One way to read a file: with one delimiter, or one of its sheets."""

    delimiter = ""
    sheet = ""
    hidden_lines: Collection[int] = ()
    hidden_columns: Collection[int] = ()

    @abstractmethod
    def blocks(self) -> Iterator[RowBlock]:
        """Every row that is not blank."""

    @abstractmethod
    def count_rows(self, after_line: int, width: int) -> int:
        """An estimate of the number of rows after a line. It is quick, and close enough to check the size limits."""


def each_row(blocks: Iterable[RowBlock]) -> Iterator[Row]:
    return chain.from_iterable(map(Row, *block) for block in blocks)


def rows_a_block(width: int) -> int:
    """How many rows to read at once: enough to be worth a numpy call, and few enough to fit the CPU's cache."""
    return max(30_000 // max(width, 20), 100)


def check_size(place: Place, rows: int = 0, columns: int = 1, size: int = 0) -> None:
    if excess := limits.excess(rows, columns, size):
        raise place.error(f"this table {excess}. Save a smaller part of it.")
