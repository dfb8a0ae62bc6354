"""Rows with no number to cluster: a comment, units, a repeated header, a note, or the header of a second table."""

import re

from explainer.scenarios.tables.cells import fold, is_number, is_text
from explainer.scenarios.tables.header import DataTable, column_key

_NOTE = re.compile(r"\s*(?:# |[*†(©]|(?:source|note|quelle|fuente|nota)s?\b|\S+\s+\S+\s+\S+\s+\S)", re.IGNORECASE)


class TextRows:
    """Give it such rows in order. `measured` holds the positions of the clustered columns.

    `notes` and `second_header` are lines. What they prove to be depends on whether numbers follow.
    """

    def __init__(self, table: DataTable, measured: list[int]) -> None:
        self._table, self._measured = table, measured
        self._header = [column_key(name) for name in table.names if name]
        self._title = -1
        self.notes: set[int] = set()
        self.second_header = 0

    def read(self, line: int, cells: list[str], line_before: int) -> str | None:
        """Why the row is left out, unless it may be a point that lacks its values."""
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
        """Straight under the header, with no digit, and with words where numbers belong or no name."""
        table = self._table
        if not (table.line and table.sample) or line != table.sample[0].line or re.search(r"\d", "".join(cells)):
            return False
        return self._has_words(cells) or not (cells[0].strip() or table.numeric[0])

    def _names_columns(self, cells: list[str]) -> bool:
        different = set(map(str.strip, cells)) - {""}
        return self._has_words(cells) and len(different) >= min(len(self._table.names), 2)


def _is_note(cells: list[str], after_gap: bool) -> bool:
    """Text that reads like a note, or stands alone below a blank line."""
    alone = not "".join(cells[1:]).strip() and not cells[0].strip()[:1].isdigit()
    return is_text(cells[0]) and (bool(_NOTE.match(cells[0])) or (alone and after_gap))
