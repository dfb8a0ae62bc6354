"""The rows under the header, in blocks of even width, without those that are not data."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress

from explainer.scenarios.tables.cells import fold, is_number, is_text, quoted
from explainer.scenarios.tables.faults import Faults
from explainer.scenarios.tables.grid import FOOTER_ROWS, Block, Row
from explainer.scenarios.tables.header import Table
from explainer.scenarios.tables.totals import cells_that_say_total, is_a_person, summarises

_CELLS_A_BLOCK = 10_000
_NOTE = re.compile(r"\s*(?:# |[*†(©]|(?:source|note|quelle|fuente|nota)s?\b|\S+\s+\S+\s+\S+\s+\S)", re.IGNORECASE)

_UNIT = re.compile(r"\(\D+\)|\[\D+\]|[mckµ]?[mgsl]|°[CF]?|[%$€£]|EUR|USD|GBP|h|min|hours|years|units?|in|lb")


class Body:
    """`used` are the columns that will be read. `totals` is the scenario's word on whether the table has any."""

    def __init__(self, table: Table, used: Sequence[int], totals: bool | None, faults: Faults) -> None:
        self._table = table
        self._width = len(table.names)
        self._last_used = max(used, default=0)
        self._totals = totals
        self._faults = faults
        self._lengths = Counter(len(row.cells) for row in table.sample)
        self._word_columns = [0, *(column for column in range(1, self._width) if not table.numeric[column])][:4]
        self._passed_over: dict[int, str] = {}
        self.last_row: Row | None = None

    def blocks(self) -> Iterator[Block]:
        for block in self._even_blocks():
            if odd := self._not_data(block):
                self._passed_over |= odd
                keep = [line not in odd for line in block.lines]
                block = Block(list(compress(block.lines, keep)), [list(compress(each, keep)) for each in block.columns])
            if block.lines:
                self.last_row = Row(block.lines[-1], [cells[-1] for cells in block.columns])
                yield block
        lines = sorted(self._passed_over)
        self._faults.passed_over(map(self._passed_over.__getitem__, lines), lines)

    def _even_blocks(self) -> Iterator[Block]:
        """The latest rows are held back until it is known whether they are the last."""
        table, held = self._table, list[Row]()
        start = table.line
        if table.sample and _gives_units(table.sample[0]):
            start = table.sample[0].line
            self._passed_over[start] = "it gives the units"
        for piece in table.grid.pieces(start, self._width):
            if isinstance(piece, Block):
                yield from (*self._as_block(held), piece)
                held = []
                continue
            held.append(piece)
            if len(held) > _CELLS_A_BLOCK // self._width + FOOTER_ROWS:
                yield from self._as_block(held[:-FOOTER_ROWS])
                held = held[-FOOTER_ROWS:]
        yield from self._as_block(self._without_footer(held))

    def _as_block(self, rows: list[Row]) -> Iterator[Block]:
        if rows := [even for row in rows if (even := row if len(row.cells) == self._width else self._evened(row))]:
            lines, cells = zip(*rows, strict=True)
            yield Block(lines, list(zip(*cells, strict=True)))

    def _not_data(self, block: Block) -> dict[int, str]:
        """Totals can stand anywhere, and files that were joined repeat their header."""
        names, odd = self._table.names, {}
        if names[-1] in block.columns[-1]:
            rows = zip(block.lines, *block.columns, strict=True)
            odd = {line: "it repeats the header" for line, *cells in rows if cells == names}
        for column in self._word_columns if self._totals is not False else ():
            words = {cell: _as_totals(cell) for cell in cells_that_say_total(block.columns[column])}
            if words:
                lined = zip(block.lines, block.columns[column], strict=True)
                odd |= {line: words[cell] for line, cell in lined if cell in words}
        return odd

    def _evened(self, row: Row) -> Row | None:
        """A row of another width at the header's, unless its cells may have slipped into the wrong columns."""
        line, cells = row
        names, count = self._table.names, len(cells)
        if cells[0].startswith("#") and not any(map(is_number, cells[1:])):
            self._passed_over[line] = "it is a comment"
        elif count > self._width and not self._is_padding(cells):
            extra = next((column for column in range(self._width, count) if cells[column].strip()), self._width)
            self._faults.problem(
                line,
                f"this row has an extra cell, {quoted(cells[extra])} in column {extra + 1}, after '{names[-1]}'. "
                f"Remove it, or put quotes around a value that holds {self._table.grid.delimiter!r}.",
            )
        elif self._last_used < count < self._width and not self._omits_only_the_end(cells):
            self._faults.problem(
                line,
                f"this row has {count} cells and the header has {self._width}, so it stops before column "
                f"'{names[count]}'. Add {self._table.grid.delimiter!r} where the empty cell belongs.",
            )
        else:
            return Row(line, (cells + [""] * self._width)[: self._width])
        return None

    def _is_padding(self, cells: list[str]) -> bool:
        """An empty cell too many could be an empty last column, pushed along by a stray delimiter."""
        usual = 2 * self._lengths[len(cells)] > len(self._table.sample)
        return not "".join(cells[self._width :]).strip() and (usual or self._last_column_is_full)

    @cached_property
    def _last_column_is_full(self) -> bool:
        return all(self._table.sample_of(self._width - 1))

    def _omits_only_the_end(self, cells: list[str]) -> bool:
        numeric, last = self._table.numeric, len(cells) - 1
        habitual = sum(count for length, count in self._lengths.items() if length < self._width) > 1
        return not (numeric[last] and is_text(cells[last])) and (habitual or not any(numeric[last + 1 :]))

    def _without_footer(self, rows: list[Row]) -> list[Row]:
        found_totals = False
        while len(rows) > 1:
            if word := self._summary_word(rows):
                reason, found_totals = _as_totals(word), True
            elif self._is_footnote(rows):
                reason = "it is a note under the table"
            elif self._totals and not found_totals:
                reason, found_totals = "the scenario says that it holds totals", True
            else:
                break
            self._passed_over[rows.pop().line] = reason
        return rows

    def _summary_word(self, rows: list[Row]) -> str | None:
        """A word such as "Average" that labels the last row, and is not one of a column's usual values."""
        last, recent = rows[-1], rows[-FOOTER_ROWS:]
        for column, cell in enumerate(last.cells if self._totals is not False else ()):
            if summarises(cell):
                word = fold(cell)
                others = [row for row in self._table.sample + recent if row.line != last.line]
                usual = any(word in map(fold, row.cells[column : column + 1]) for row in others)
                if not usual and not is_a_person(word, last, [row for row in others if not _is_summary(row)]):
                    return cell
        return None

    def _is_footnote(self, rows: list[Row]) -> bool:
        """Text with no number beside it, which reads like a note or stands below a gap."""
        cells = rows[-1].cells
        if any(map(is_number, cells)) or not is_text(cells[0]):
            return False
        alone = not "".join(cells[1:]).strip()
        after_gap = len(rows) > 2 and rows[-1].line - rows[-2].line > rows[-2].line - rows[-3].line
        return bool(_NOTE.match(cells[0])) or (alone and after_gap and not cells[0].strip()[0].isdigit())


def _is_summary(row: Row) -> bool:
    return any(map(summarises, row.cells))


def _gives_units(row: Row) -> bool:
    return all(_UNIT.fullmatch(cell.strip()) for cell in row.cells if cell.strip())


def _as_totals(word: str) -> str:
    return f"{quoted(word)} marks it as a summary. If it is a point like the rest, set totals = false"
