"""Every column of a table, for choosing among them before there is a scenario."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from explainer.core import Floats
from explainer.errors import AuthorError, Place, Problem, Report
from explainer.files import existing_file
from explainer.scenarios.tables.body import Body
from explainer.scenarios.tables.choice import find_column, looks_like_id
from explainer.scenarios.tables.faults import MOST_LISTED, Faults
from explainer.scenarios.tables.header import Table, open_table
from explainer.scenarios.tables.numbers import NumberReader
from explainer.scenarios.tables.totals import check_unlabelled_totals


@dataclass
class Column:
    """`values` has NaN for "no value", and is None for text. Raise the `problems` before using the values."""

    name: str
    cells: list[str]
    wanted: bool
    values: Floats | None = None
    problems: list[Problem] = field(default_factory=list)

    @property
    def numeric(self) -> bool:
        return self.values is not None


def read_columns(
    path: Path,
    wanted: Sequence[str] = (),
    *,
    missing: Sequence[str] = (),
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    report: Report | None = None,
) -> list[Column]:
    """All the columns, read as a scenario would read them. The `report` gets notices of rows that are not data."""
    table = open_table(existing_file(path, None, Place(path)), wanted, sheet, encoding, Place(path))
    chosen = [find_column(table, name, table.place()) for name in wanted]
    numeric = [index for index, is_numeric in enumerate(table.numeric) if is_numeric or index in chosen]
    columns = [Column(name, [], index in chosen) for index, name in enumerate(table.names)]
    faults, lines = Faults(table, report or Report()), list[int]()
    body = Body(table, chosen or numeric, None, faults)
    for block in body.blocks():
        lines += block.lines
        for column, cells in zip(columns, block.columns, strict=True):
            column.cells += map(str.strip, cells) if table.grid.delimiter else cells
    faults.raise_problems()
    reader = NumberReader(table, chosen or numeric, decimal, missing)
    for index in numeric:
        _read_numbers(table, reader, index, columns[index], lines)
    measured = [
        each.values
        for each in columns
        if each.values is not None and (each.wanted if chosen else each.name and not looks_like_id(each.name))
    ]
    if measured and body.last_row:
        check_unlabelled_totals(table, body.last_row, np.column_stack(measured), faults)
        faults.raise_problems()
    return columns


def _read_numbers(table: Table, reader: NumberReader, index: int, column: Column, lines: list[int]) -> None:
    def note(line: int, message: str) -> None:
        if len(column.problems) < MOST_LISTED:
            column.problems.append(Problem(table.place(line), message))

    try:
        column.values = reader.read(index, lines, column.cells, note)
    except AuthorError as error:
        column.values, column.problems = np.full(len(lines), np.nan), error.problems
