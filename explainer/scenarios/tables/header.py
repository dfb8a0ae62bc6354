"""Finding the header among title rows, and with it the delimiter or the sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, takewhile

from explainer import limits
from explainer.errors import AuthorError, Place, suggest
from explainer.scenarios.tables.cells import first_cell, fold, is_number, is_text, tidy
from explainer.scenarios.tables.delimited import text_grids
from explainer.scenarios.tables.grid import Grid, Row, TableFile, check_size, each_row

_ROWS_SEARCHED = 150
_ROWS_SAMPLED = 40
_NOT_A_NAME = re.compile(r"^Unnamed: \d+$|^# (?!of )")


@dataclass(frozen=True)
class DataTable:
    """A grid and its header, which is on `line`, or 0 for none. `names` has "" for an unnamed column."""

    file: TableFile
    grid: Grid
    line: int
    names: list[str]
    above: list[Row]
    sample: list[Row]

    def place(self, line: int | None = None) -> Place:
        return Place(self.file.path, int(line or self.line or 1))

    def sample_of(self, column: int) -> list[str]:
        return [row.cells[column].strip() if column < len(row.cells) else "" for row in self.sample]

    def matches(self, name: str) -> list[int]:
        """The columns of exactly that name, or failing that, of that name in any case."""
        exact = [column for column, each in enumerate(self.names) if each and each == tidy(name)]
        return exact or [column for column, each in enumerate(self.names) if each and fold(each) == column_key(name)]

    def column(self, name: str, named_at: Place) -> int:
        if not (found := self.matches(name)):
            hint = suggest(name, filter(None, self.names))
            raise named_at.error(f"{self.file.path.name} has no column '{name}'. {hint}")
        if len(found) > 1:
            raise self.place().error(f"columns {found[0] + 1} and {found[1] + 1} are both named '{name}'. Rename one.")
        return found[0]

    def has_gap(self, line_before: int, line: int) -> bool:
        """Whether a blank line parts two rows, in a table that has none between every two."""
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
        """`line` has a rival to the header."""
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
    data, grids = file.settings, _grids(file)
    listed = [*(data.columns if isinstance(data.columns, list) else ()), data.label, data.names]
    wanted = [name for name in listed if isinstance(name, str)]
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
    if _may_have_row_numbers(table.sample, table.names) and not any(row.cells[-1].strip() for row in table.sample):
        skip = table.skipping(*(row.line for row in table.above), table.line)
        raise table.place().error(
            "the header has one cell fewer than the rows, which may start with row numbers. Call the columns 1, 2 and "
            f"so on with {file.spell('header', False)} and {skip}. To keep their names, put {table.grid.delimiter!r} "
            "before the first if there are row numbers, and otherwise after the last."
        )
    return table


def _grids(file: TableFile) -> list[Grid]:
    check_size(Place(file.path), size=file.path.stat().st_size)
    if file.path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
        from explainer.scenarios.tables.workbook import sheet_grids

        return sheet_grids(file)
    if file.settings.sheet is not None:
        raise file.place_of("sheet").error("only a workbook has sheets. Remove 'sheet'.")
    return text_grids(file.path, file.settings.encoding)


def _rows(file: TableFile, grid: Grid) -> Iterator[Row]:
    return (row for row in each_row(grid.blocks()) if not file.skipped_by(*row))


def _table_in(file: TableFile, grid: Grid, wanted: Sequence[str]) -> DataTable | None:
    given, head = file.settings.header, list[Row]()
    # A fault may only mean that this is the wrong delimiter. If it is real, reading the body meets it again.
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
    # Between commas, the extra cell could come from a decimal comma.
    if _may_have_row_numbers(sample, names) and grid.delimiter != "," and any(row.cells[-1].strip() for row in sample):
        names.insert(0, "")
    return DataTable(file, grid, header.line, names, above, sample)


def _holding(head: list[Row], wanted: Sequence[str]) -> Row | None:
    """The row with the names. Of several with no numbers between them the fullest, as a title may repeat a name."""
    keys, found = set(map(column_key, wanted)), list[Row]()
    for row in head if keys else ():
        if keys <= set(map(column_key, row.cells)):
            found.append(row)
        elif found and _has_number(row) and _fullness(row) <= _fullness(found[-1]):
            break
    return max(found, key=_fullness, default=None)


def _above_numbers(head: list[Row]) -> Row | None:
    """The fullest row of text over the first rows of numbers. A lone row with a number may be part of a title."""
    shapes = [[column for column, cell in enumerate(row.cells) if is_number(cell)] for row in head]
    starts = [index for index, pair in enumerate(pairwise([*shapes, [0]])) if all(pair)]
    for start in starts or [index for index, shape in enumerate(shapes) if shape]:
        over = slice(shapes[start][0], shapes[start][-1] + 1)
        above = [index for index in range(start) if not shapes[index] and any(map(is_text, head[index].cells[over]))]
        most = max((_fullness(head[index]) for index in above), default=0)
        if fullest := [index for index in above if _fullness(head[index]) == most]:
            # The first since the last blank line: a row under the header must be reported, not taken for it.
            offset = head[fullest[-1]].line - fullest[-1]
            return next(head[index] for index in fullest if head[index].line - index == offset)
    return None


def _check_nothing_above(table: DataTable) -> None:
    """A title may hold numbers, as "Year, 2024" does, but not side by side, nor under names like the header's."""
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


def _may_have_row_numbers(sample: list[Row], names: list[str]) -> bool:
    """R's write.table numbers the rows, and gives that column no cell in the header."""
    numbers = {row.cells[0] for row in sample if len(row.cells) == len(names) + 1 and row.cells[0].isdecimal()}
    return len(numbers) == len(sample) > 1


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells))


def _fullness(row: Row) -> int:
    """The first cell is not counted, because an index column has no name."""
    return sum(1 for cell in row.cells[1:] if cell.strip())


def column_key(name: str) -> str:
    return fold(_NOT_A_NAME.sub("", tidy(name)))


def _likelihood(table: DataTable) -> tuple[bool, bool, bool]:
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
