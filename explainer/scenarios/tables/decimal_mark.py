"""Whether a table writes 1,234.5 or 1.234,5."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from explainer.scenarios.tables.cells import MARKS, quoted, read_number
from explainer.scenarios.tables.grid import Row, Typed
from explainer.scenarios.tables.header import Table

_ENOUGH_VOTES = 25
HAS_MARK = re.compile("[.,．，]")
_BOTH_WAYS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def decimal_mark(table: Table, columns: Sequence[int]) -> str:
    """Cells that can be read only one way settle it, by majority, so that a lone slip is what gets reported."""
    votes, doubtful = _count_votes(table.body(), columns)
    if votes or not doubtful:
        return "," if votes[","] > votes["."] else "."
    others = [column for column, numeric in enumerate(table.numeric) if numeric and column not in columns]
    if len(votes := _count_votes(table.sample, others)[0]) == 1:
        return next(iter(votes))
    line, column, cell = doubtful
    # Where commas part the cells, they are not decimal marks. Nor are points thousands, if every value has one.
    fixed_places = all("." in each for each in table.sample_of(column) if read_number(each, "."))
    if table.grid.delimiter == "," or (table.grid.delimiter not in (";", "") and fixed_places):
        return "."
    readings = " or ".join(f"{number.value:g}" for mark in MARKS if (number := read_number(cell, mark)))
    raise table.place(line).error(
        f"{quoted(cell)} in column '{table.names[column]}' could be {readings}. "
        'Under [data] in the scenario, set decimal = "." or decimal = ",".'
    )


def _count_votes(rows: Iterable[Row], columns: Sequence[int]) -> tuple[Counter[str], tuple[int, int, str] | None]:
    """The votes for each mark, and the line, column and text of the first cell that could be read both ways."""
    votes: Counter[str] = Counter()
    doubtful = None
    for line, cells in rows:
        for column in columns:
            cell = cells[column] if column < len(cells) else ""
            if isinstance(cell, Typed) or not HAS_MARK.search(cell) or (doubtful and _BOTH_WAYS.fullmatch(cell)):
                continue
            marks = [mark for mark in MARKS if read_number(cell, mark)]
            if len(marks) == 1:
                votes.update(marks)
            elif marks:
                doubtful = doubtful or (line, column, cell)
        if votes.total() >= _ENOUGH_VOTES:
            break
    return votes, doubtful
