"""Finds a table's header, which may lie under title rows. That also settles which delimiter or sheet is used."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, takewhile
from pathlib import Path

from explainer import limits
from explainer.errors import AuthorError, Place, suggest
from explainer.scenarios.tables.cells import first_cell, fold, is_number, is_text, tidy
from explainer.scenarios.tables.delimited import text_grids
from explainer.scenarios.tables.grid import Grid, Row, TableFile, check_size, each_row

_ROWS_SEARCHED = 150
_ROWS_SAMPLED = 40
# pandas writes this for a column with no name.
_NOT_A_NAME = re.compile(r"^Unnamed: \d+$")
# The settings call a first column with no header by its number.
_FIRST_COLUMN = "1"


@dataclass(frozen=True)
class DataTable:
    """A grid whose header has been found.

    `line` is the header's line, or 0 if there is no header. `names` has "" for a column with no name. `above` holds the
    rows before the header, and `sample` the first rows after it.
    """

    file: TableFile
    grid: Grid
    line: int
    names: list[str]
    above: list[Row]
    sample: list[Row]
    # Whether the rows start with names for which the header has no cell, as R writes them.
    has_row_names: bool

    @cached_property
    def titles(self) -> list[str]:
        """What the settings may call each column."""
        return [self.names[0] or _FIRST_COLUMN * (_FIRST_COLUMN not in self.names), *self.names[1:]]

    def place(self, line: int | None = None) -> Place:
        return Place(self.file.path, int(line or self.line or 1))

    def sample_of(self, column: int) -> list[str]:
        return [row.cells[column].strip() if column < len(row.cells) else "" for row in self.sample]

    def matches(self, name: str) -> list[int]:
        """The columns of exactly that name, or failing that, of that name in any case."""
        exact, in_any_case = self._columns_by_name
        return exact.get(tidy(name)) or in_any_case.get(column_key(name), [])

    @cached_property
    def _columns_by_name(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        exact: dict[str, list[int]] = {}
        in_any_case: dict[str, list[int]] = {}
        for column, (title, name) in enumerate(zip(self.titles, self.names, strict=True)):
            if title:
                exact.setdefault(title, []).append(column)
            if name:
                in_any_case.setdefault(column_key(name), []).append(column)
        return exact, in_any_case

    def column(self, name: str, named_at: Place) -> int:
        if not (found := self.matches(name)):
            hint = suggest(name, filter(None, self.titles))
            raise named_at.error(f"{self.file.path.name} has no column '{name}'. {hint}")
        if len(found) > 1:
            raise self.place().error(f"columns {found[0] + 1} and {found[1] + 1} are both named '{name}'. Rename one.")
        return found[0]

    def has_gap(self, line_before: int, line: int) -> bool:
        """Whether two rows have more blank lines between them than the table's rows usually have."""
        return line - line_before > self._spacing

    def skipping(self, *lines: int) -> str:
        """The setting that leaves out these lines too."""
        return self.file.spell("skip", [*self.file.settings.skip, *map(int, lines)])

    def question(self, line: int, doubt: str, *more_lines: int) -> AuthorError:
        keeping = self.file.spell("totals", False)
        return self.place(line).error(
            f"{doubt}. Leave it out with {self.skipping(line, *more_lines)}, or keep every such row with {keeping}."
        )

    def second_table(self, line: int) -> AuthorError:
        """The error for a row, on `line`, that looks as much like a header as the chosen one does."""
        first, second = sorted((self.line, line))
        return self.place(second).error(
            f"a second table seems to start here. Choose one with {self.file.spell('header', first or False)} or "
            f"{self.file.spell('header', second)}. If it is all one table, use {self.skipping(second)}."
        )

    @cached_property
    def _spacing(self) -> int:
        return min((below.line - row.line for row, below in pairwise(self.sample)), default=1)

    @cached_property
    def widths(self) -> Counter[int]:
        """How many rows of the sample have each number of cells."""
        return Counter(len(row.cells) for row in self.sample)

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether its sample has more numbers than different words."""
        samples = map(self.sample_of, range(len(self.names)))
        return [sum(map(is_number, cells)) > len(set(filter(is_text, cells))) for cells in samples]


def open_table(file: TableFile) -> DataTable:
    """The header is the row that holds the names in the settings, or else the row of text above the numbers."""
    data, grids = file.settings, grids_in(file)
    wanted = [name for name in (data.label, data.names) if isinstance(name, str) and name != _FIRST_COLUMN]
    wanted += data.columns if isinstance(data.columns, list) else []
    tables = [table for grid in grids if (table := _table_in(file, grid, wanted))]
    tables = [table for table in tables if all(map(table.matches, wanted))] or tables
    if not tables:
        raise _why_no_table(file, grids)
    if len(tables) > 1 and tables[0].grid.sheet:
        names = ", ".join(f"'{table.grid.sheet}'" for table in tables)
        choice = file.spell("sheet", tables[0].grid.sheet)
        raise file.place_of("sheet").error(f"the workbook has several sheets of data ({names}). Choose one: {choice}.")
    table = max(tables, key=_likelihood)
    check_size(table.place(), table.grid.count_rows(table.line, len(table.names)), len(table.names))
    if data.header is None:
        _check_nothing_above(table)
    if _extra_first_cells(table.sample, table.names, str.isdecimal):
        skip = table.skipping(*(row.line for row in table.above), table.line)
        raise table.place().error(
            "the header has one cell fewer than the rows, which may start with row numbers. Call the columns 1, 2 and "
            f"so on with {file.spell('header', False)} and {skip}. To keep their names, put {table.grid.delimiter!r} "
            "before the first if there are row numbers, and otherwise after the last."
        )
    return table


def grids_in(file: TableFile) -> list[Grid]:
    check_size(Place(file.path), size=file.path.stat().st_size)
    # Many programs export plain text under the name of a workbook.
    if file.path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods") and not _is_plain_text(file.path):
        from explainer.scenarios.tables.workbook import sheet_grids

        return sheet_grids(file)
    if file.settings.sheet is not None:
        raise file.place_of("sheet").error("only a workbook has sheets. Remove 'sheet'.")
    return text_grids(file)


def _is_plain_text(path: Path) -> bool:
    """An .xlsx or .ods workbook is a zip file, and an .xls workbook is an OLE file."""
    with suppress(OSError), path.open("rb") as content:
        return not content.read(4).startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))
    return False


def _rows(file: TableFile, grid: Grid) -> Iterator[Row]:
    return (row for row in each_row(grid.blocks()) if not file.skipped_by(*row))


def _table_in(file: TableFile, grid: Grid, wanted: Sequence[str]) -> DataTable | None:
    given, head = file.settings.header, list[Row]()
    # An error here may only mean that this is the wrong delimiter. A real one is raised again when the rows are read.
    with suppress(AuthorError):
        rows = (row for row in _rows(file, grid) if row.line >= (given or 0) - 1)
        head.extend(islice(takewhile(lambda row: len(row.cells) <= limits.COLUMNS, rows), _ROWS_SEARCHED))
    if given is None:
        header = _holding(head, wanted) or _above_numbers(head)
    elif given is False and head:
        header = Row(0, [str(column + 1) for column in range(len(head[0].cells))])
    else:
        header = next((row for row in head if row.line == given), None)
    if header is None:
        return None
    above = [row for row in head if row.line < header.line]
    sample = [row for row in head if row.line > header.line][:_ROWS_SAMPLED]
    names = _told_apart([_NOT_A_NAME.sub("", tidy(cell)) for cell in header.cells], above)
    last_cells = [row.cells[-1].strip() for row in sample]
    # Between commas, a whole number at the start of a row could be the first half of a decimal such as 1,5.
    numbered = _extra_first_cells(sample, names, str.isdecimal) and grid.delimiter != "," and any(last_cells)
    named = _extra_first_cells(sample, names, is_text) and all(last_cells)
    return DataTable(file, grid, header.line, [""] * (numbered or named) + names, above, sample, named)


def _holding(head: list[Row], wanted: Sequence[str]) -> Row | None:
    """The row that holds all the wanted names. A title may hold them too, so the row with the most cells is chosen."""
    keys, found = set(map(column_key, wanted)), list[Row]()
    for row in head if keys else ():
        if keys <= set(map(column_key, row.cells)):
            found.append(row)
        elif found and _has_number(row) and _fullness(row) <= _fullness(found[-1]):
            break
    return max(found, key=_fullness, default=None)


def _above_numbers(head: list[Row]) -> Row | None:
    """The row of text with the most cells, above the place where the numbers start.

    The numbers start at two rows running that hold some, because a single such row may be part of a title.
    """
    shapes = [[column for column, cell in enumerate(row.cells) if is_number(cell)] for row in head]
    starts = [index for index, pair in enumerate(pairwise([*shapes, [0]])) if all(pair)]
    for start in starts or [index for index, shape in enumerate(shapes) if shape]:
        over = slice(shapes[start][0], shapes[start][-1] + 1)
        above = [index for index in range(start) if not shapes[index] and any(map(is_text, head[index].cells[over]))]
        most = max((_fullness(head[index]) for index in above), default=0)
        if fullest := [index for index in above if _fullness(head[index]) == most]:
            # Of equally full rows, take the first after the last blank line. A later one may be a row of units.
            offset = head[fullest[-1]].line - fullest[-1]
            return next(head[index] for index in fullest if head[index].line - index == offset)
    return None


def _check_nothing_above(table: DataTable) -> None:
    """Ask if the rows above the header look like another table.

    A title may hold a number, as "Year, 2024" does. Numbers side by side, or under a column's name, suggest a table.
    """
    names, other_header = set(map(fold, table.names)) - {""}, Row(0, [])
    for row in table.above:
        numbers = list(map(is_number, row.cells))
        if any(map(all, pairwise(numbers))) or (any(numbers) and names & set(map(fold, other_header.cells))):
            raise table.second_table(other_header.line)
        if not any(numbers) and _fullness(row) > _fullness(other_header):
            other_header = row


def _told_apart(names: list[str], above: list[Row]) -> list[str]:
    """Under a header of two rows, a repeated name such as Exam takes the heading over it: Maths Exam."""
    if not above or not _fullness(above[-1]):
        return names
    headings = (first_cell(above[-1].cells[column::-1]) for column in range(len(names)))
    pairs = zip(headings, names, strict=True)
    return [tidy(f"{heading} {name}") if name and names.count(name) > 1 else name for heading, name in pairs]


def _extra_first_cells(sample: list[Row], names: list[str], is_of_kind: Callable[[str], bool]) -> bool:
    """Whether each row has one cell more than the header, and starts with a different cell of that kind.

    R's write.table starts each row with its name or number, and gives that column no cell in the header.
    """
    first_cells = {row.cells[0] for row in sample if len(row.cells) == len(names) + 1 and is_of_kind(row.cells[0])}
    return len(first_cells) == len(sample) > 1


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells))


def _fullness(row: Row) -> int:
    """How many cells are filled. The first is not counted, because a header may leave it empty over the rows' names."""
    return sum(1 for cell in row.cells[1:] if cell.strip())


def column_key(name: str) -> str:
    """A spelling for comparing the names of columns. numpy starts a header with "# ", which a scenario may omit."""
    return fold(_NOT_A_NAME.sub("", tidy(name))).removeprefix("# ")


def _likelihood(table: DataTable) -> tuple[bool, bool, bool]:
    """Ranks the delimiters. The best one gives numbers, rows as wide as the header, and several columns."""
    width = len(table.names)
    fitting = sum(len(row.cells) >= width and not any(row.cells[width:]) for row in table.sample)
    return any(map(_has_number, table.sample)), 2 * fitting >= len(table.sample), width > 1


def _why_no_table(file: TableFile, grids: list[Grid]) -> AuthorError:
    rows = [row for grid in grids for row in islice(_rows(file, grid), _ROWS_SEARCHED)]
    for row in rows:
        check_size(Place(file.path, row.line), columns=len(row.cells))
    if file.settings.header:
        return file.place_of("header").error(f"line {file.settings.header} of the table is empty. Correct 'header'.")
    if not (line := min((row.line for row in rows if _has_number(row)), default=0)):
        return Place(file.path).error("this table has no rows of numbers. Give it a header, then a row for each point.")
    return Place(file.path, line).error(
        f"the numbers start here, with no header above them. Use {file.spell('header', False)} to call the columns "
        f"1, 2 and so on, or {file.spell('header', line)} if this line names them."
    )
