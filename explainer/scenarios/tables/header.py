"""Finding the header among title rows, and with it the delimiter or the sheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path

from explainer import limits
from explainer.errors import AuthorError, Place
from explainer.scenarios.tables.cells import fold, is_number, is_text, tidy
from explainer.scenarios.tables.delimited import text_grids
from explainer.scenarios.tables.grid import Grid, Row, check_bytes, check_size

_ROWS_SEARCHED = 150
_ROWS_SAMPLED = 40
_NOT_A_NAME = re.compile(r"^Unnamed: \d+$|^# (?!of )")


@dataclass(frozen=True)
class Table:
    """A grid and its header. `names` has "" for an unnamed column, and `sample` holds the first rows of the body."""

    grid: Grid
    line: int
    names: list[str]
    sample: list[Row]

    def place(self, line: int | None = None) -> Place:
        return Place(self.grid.path, line or self.line)

    def body(self) -> Iterator[Row]:
        return self.grid.rows_after(self.line)

    def sample_of(self, column: int) -> list[str]:
        return [row.cells[column] if column < len(row.cells) else "" for row in self.sample]

    def find(self, name: str) -> list[int]:
        """The columns of exactly that name, or failing that, of that name in any case."""
        exact = [column for column, each in enumerate(self.names) if each and each == tidy(name)]
        return exact or [column for column, each in enumerate(self.names) if each and fold(each) == _key(name)]

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether its sample has more numbers than text."""
        samples = map(self.sample_of, range(len(self.names)))
        return [sum(map(is_number, cells)) > sum(map(is_text, cells)) for cells in samples]


def open_table(path: Path, wanted: Sequence[str], sheet: str | None, encoding: str | None, sheet_at: Place) -> Table:
    """The header is the first row that holds the `wanted` names, or else the row of text above the numbers."""
    grids = _grids(path, sheet, encoding, sheet_at)
    tables = [table for grid in grids if (table := _table_in(grid, wanted))]
    tables = [table for table in tables if all(map(table.find, wanted))] or tables
    if not tables:
        raise _why_no_table(path, grids)
    if len(tables) > 1 and tables[0].grid.sheet:
        names = ", ".join(f"'{table.grid.sheet}'" for table in tables)
        raise sheet_at.error(f"the workbook has several sheets of data ({names}). Choose one with 'sheet'.")
    table = max(tables, key=_likelihood)
    check_size(table.place(), 0, len(table.names))
    check_size(table.place(), table.grid.count_rows(table.line), len(table.names))
    return table


def _grids(path: Path, sheet: str | None, encoding: str | None, sheet_at: Place) -> list[Grid]:
    check_bytes(path, path.stat().st_size)
    if path.suffix.lower() == ".xlsx":
        from explainer.scenarios.tables.workbook import sheet_grids

        return sheet_grids(path, sheet, sheet_at)
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise Place(path).error("a table must be a .csv, .tsv, .txt or .xlsx file. Save it as one of these.")
    if sheet is not None:
        raise sheet_at.error("only an .xlsx workbook has sheets. Remove 'sheet'.")
    return text_grids(path, encoding)


def _table_in(grid: Grid, wanted: Sequence[str]) -> Table | None:
    head: list[Row] = []
    # A fault may only mean that this is the wrong delimiter. If it is real, reading the body meets it again.
    with suppress(AuthorError):
        head.extend(islice(takewhile(lambda row: len(row.cells) <= limits.COLUMNS, grid.rows()), _ROWS_SEARCHED))
    header = _holding(head, wanted, all) or _above_numbers(head) or _holding(head, wanted, any)
    if header is None:
        return None
    sample = head[head.index(header) + 1 :][:_ROWS_SAMPLED]
    names = [_NOT_A_NAME.sub("", tidy(cell)) for cell in header.cells]
    if grid.delimiter != "," and _has_row_numbers(sample, len(names)):
        names.insert(0, "")
    return Table(grid, header.line, names, sample)


def _holding(head: list[Row], wanted: Sequence[str], enough: Callable[[Iterable[bool]], bool]) -> Row | None:
    """The fullest row with the names, since a title may repeat one of them."""
    keys = set(map(_key, wanted))
    rows = [row for row in head if keys and enough(map(set(map(_key, row.cells)).__contains__, keys))]
    return max(rows, key=_fullness, default=None)


def _above_numbers(head: list[Row]) -> Row | None:
    shapes = [tuple(column for column, cell in enumerate(row.cells) if is_number(cell)) for row in head]
    if not any(shapes):
        return None
    counts = Counter(filter(None, shapes))
    usual = max(counts, key=lambda shape: (counts[shape], len(shape)))
    above = [row for row, shape in zip(head, shapes[: shapes.index(usual)], strict=False) if not shape]
    above = [row for row in above if any(map(is_text, row.cells[usual[0] : usual[-1] + 1]))]
    most = max(map(_fullness, above), default=0)
    lines = {row.line: row for row in above if _fullness(row) == most}
    # Of the last run of such rows, the first: a row under the header must be reported, not taken for it.
    return next((lines[line] for line in reversed(lines) if line - 1 not in lines), None)


def _fullness(row: Row) -> int:
    """The first cell is not counted, because an index column has no name."""
    return sum(1 for cell in row.cells[1:] if cell.strip())


def _key(name: str) -> str:
    return fold(_NOT_A_NAME.sub("", tidy(name)))


def _has_row_numbers(sample: list[Row], width: int) -> bool:
    """R's write.table numbers the rows, and gives that column no cell in the header."""
    return len(sample) > 1 and all(
        len(row.cells) == width + 1 and row.cells[0] == str(number) and row.cells[-1]
        for number, row in enumerate(sample, 1)
    )


def _likelihood(table: Table) -> tuple[bool, bool, bool]:
    width = len(table.names)
    fitting = sum(len(row.cells) >= width and not any(row.cells[width:]) for row in table.sample)
    has_numbers = any(is_number(cell) for row in table.sample for cell in row.cells)
    return has_numbers, 2 * fitting >= len(table.sample), width > 1


def _why_no_table(path: Path, grids: list[Grid]) -> AuthorError:
    firsts = []
    for grid in grids:
        for row in islice(grid.rows(), _ROWS_SEARCHED):
            check_size(Place(path, row.line), 0, len(row.cells))
            firsts += [row] if any(map(is_number, row.cells)) else []
    if not firsts:
        return Place(path).error("this table has no rows of numbers. Give it a header, then a row for each point.")
    return Place(path, firsts[0].line).error(
        "the numbers start here, with no header above them. Add a row that names the columns. "
        "If the names are themselves numbers, list them in 'columns'."
    )
