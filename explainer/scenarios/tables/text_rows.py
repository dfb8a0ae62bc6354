"""Decides what a row with no number is: a comment, units, a repeated header, a note, or a second table's header."""

import re

from explainer.scenarios.tables.cells import fold, is_number, is_text
from explainer.scenarios.tables.header import DataTable, column_key

_NOTE = re.compile(r"\s*(?:# |[*†(©]|(?:source|note|quelle|fuente|nota)s?\b|\S+\s+\S+\s+\S+\s+\S)", re.IGNORECASE)


class TextRows:
    """Call `read` on each row that has no number to cluster, in order. `measured` lists the clustered columns.

    `notes` holds the lines that may be footnotes, and `second_header` the line where another table may start. The
    caller decides about those, because that depends on whether numbers follow them.
    """

    def __init__(self, table: DataTable, measured: list[int]) -> None:
        self._table, self._measured = table, measured
        self._header = [column_key(name) for name in table.names if name]
        self._title = -1
        self.notes: set[int] = set()
        self.second_header = 0

    def read(self, line: int, cells: list[str], line_before: int) -> str | None:
        """The reason for leaving the row out, or None if it may be a point that lacks its values."""
        is_header = self._repeats_header(cells)
        if not is_header and any(map(is_number, cells)):
            return None
        after_gap, after_title = self._table.has_gap(line_before, line), line_before == self._title
        self._title = line if after_gap or after_title else -1
        if cells[0].startswith("#") and len(cells) != len(self._table.names):
            return "it is a comment"
        if is_header and not after_title:
            return "it repeats the header"
        if self._gives_units(line, cells):
            return "it holds only words, like a row of units"
        if (after_gap or after_title) and (is_header or self._names_columns(cells)):
            self.second_header = self.second_header or line
        if _is_note(cells, after_gap):
            self.notes.add(line)
        return None

    def _has_words(self, cells: list[str]) -> bool:
        return any(fold(cells[at]) not in self._table.file.no_value for at in self._measured if at < len(cells))

    def _repeats_header(self, cells: list[str]) -> bool:
        return self._table.line > 0 and list(filter(None, map(column_key, cells))) == self._header

    def _gives_units(self, line: int, cells: list[str]) -> bool:
        """A row of units is straight under the header and has no digit. It has words among the numbers, or no name."""
        table = self._table
        if not (table.line and table.sample) or line != table.sample[0].line or re.search(r"\d", "".join(cells)):
            return False
        return self._has_words(cells) or not (cells[0].strip() or table.numeric[0])

    def _names_columns(self, cells: list[str]) -> bool:
        different = set(map(str.strip, cells)) - {""}
        return self._has_words(cells) and len(different) >= min(len(self._table.names), 2)


def _is_note(cells: list[str], after_gap: bool) -> bool:
    """Whether the row starts like a footnote, or is one cell of text below a blank line."""
    alone = not "".join(cells[1:]).strip() and not cells[0].strip()[:1].isdigit()
    return is_text(cells[0]) and (bool(_NOTE.match(cells[0])) or (alone and after_gap))
