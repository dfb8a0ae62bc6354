"""Reads the rows under the header as numbers and text, and leaves out the rows that are not data."""

import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import chain, compress, repeat
from operator import iadd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainer.core import Floats, Ints
from explainer.errors import AuthorError, Problem, Report
from explainer.scenarios.tables.cells import first_cell, fold, is_number, is_text, quoted, tidy
from explainer.scenarios.tables.choice import Choice
from explainer.scenarios.tables.grid import RowBlock
from explainer.scenarios.tables.header import DataTable
from explainer.scenarios.tables.numbers import NumberReader
from explainer.scenarios.tables.odd_rows import check_arithmetic, check_nameless, check_years
from explainer.scenarios.tables.summaries import Name, find_summaries, summary_names
from explainer.scenarios.tables.text_rows import TextRows

_MOST_LISTED = 25
# A Canvas gradebook has two rows that are not students.
_CANVAS_ROW = re.compile("points ?possible|student, test")
_YEAR = re.compile(r"(?:19|20)\d\d")
# What counts as "no value" in the label column. Unlike among numbers, "None" or "-" may be the name of a group.
_NO_LABEL = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan"})


class Body(NamedTuple):
    """The rows of data: each one's line in the file, its numbers, and its text.

    `values` has NaN for "no value". `texts` may have the keys "label" and "names". A missing label is "".
    """

    lines: Ints
    values: Floats
    texts: dict[str, list[str]]

    def gaps(self) -> NDArray[np.bool_]:
        """True for each cell with no value. The columns are those of `values`, then the label if there is one."""
        gaps, labels = np.isnan(self.values), self.texts.get("label")
        return gaps if labels is None else np.column_stack([gaps, [not label for label in labels]])


def read_body(table: DataTable, choice: Choice, report: Report) -> Body:
    return _BodyReader(table, choice).read(report)


def note_left_out(table: DataTable, lines: Sequence[int], reasons: Iterable[str], report: Report) -> None:
    """Say why each of the first few rows is left out. The other rows share one notice."""
    for line, reason in zip(lines[:_MOST_LISTED], reasons, strict=False):
        report.notice(table.place(line), f"this row is left out: {reason}.")
    if rest := lines[_MOST_LISTED:]:
        listed = ", ".join(map(str, rest[:200])) + (", …" if len(rest) > 200 else "")
        report.notice(table.place(rest[0]), f"{len(rest):,} more rows are left out likewise (lines {listed}).")


class _BodyReader:
    """Reads one table. Mistakes are reported at the end, because one in a row that is later left out does not count."""

    def __init__(self, table: DataTable, choice: Choice) -> None:
        self._table, self._choice, self._settings = table, choice, table.file.settings
        self._measured = list(choice.measured.values())
        self._texts = {column: list[str]() for column in choice.texts.values()}
        self._numbers = NumberReader(table, self._measured, self._blocks)
        self._name_columns = [column for column, numeric in enumerate(table.numeric) if column < 2 or not numeric][:5]
        self._header_has_numbers = table.line > 0 and any(map(is_number, table.names))
        self._text_rows = TextRows(table, self._measured)
        self._skipped: set[int | str] = set()
        # The next four know a row by its line in the file. `_omitted` holds the reason for leaving a row out.
        self._faults = self._numbers.faults
        self._omitted = {row.line: "it is above the header" for row in table.above if any(map(is_number, row.cells))}
        self._summary_names: dict[int, Name] = {}
        self._nameless: list[int] = []

    def read(self, report: Report) -> Body:
        lines, values = self._read_blocks(report)
        if self._table.has_row_names:
            (name, cell, *_), column = self._table.sample[0].cells, self._table.names[1]
            report.notice(
                self._table.place(),
                f"the header is one cell short, so each row starts with its name: {quoted(name)} has {quoted(cell)} "
                f"in column '{column}'. If that is wrong, name the last column.",
            )
        self._omit_footnotes(lines)
        if self._settings.totals and len(kept := lines[self._is_kept(lines)]) > 1:
            self._omitted[int(kept[-1])] = "the table is said to end in totals"
        self._numbers.check_units(lines[~np.isin(lines, [*self._omitted, *self._summary_names])])
        self._raise_faults(ignoring=self._summary_names)
        if self._settings.totals is not False:
            # numpy warns of a column with no values.
            with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
                self._omit_summaries(lines, values, report)
        self._numbers.check_units(lines[keep := self._is_kept(lines)])
        self._raise_faults()
        omitted = sorted(self._omitted)
        note_left_out(self._table, omitted, map(self._omitted.__getitem__, omitted), report)
        if not keep.any():
            raise self._table.place().error("there are no rows under this header. Add a row for each point.")
        texts = {key: list(compress(self._texts[column], keep.tolist())) for key, column in self._choice.texts.items()}
        if "label" in texts:
            texts["label"] = _without_absent(texts["label"], self._settings.missing)
        return Body(*_where(keep, lines, values), texts)

    def _read_blocks(self, report: Report) -> tuple[Ints, Floats]:
        """The lines and numbers of the rows, up to the end of the file or the start of a second table."""
        table, lines, values = self._table, [np.array([self._table.line])], [np.empty((0, len(self._measured)))]
        for block in self._blocks():
            values.append(self._read_block(block, lines[-1][-1]))
            lines.append(np.fromiter(block.lines, np.intp, len(block.lines)))
            if (end := self._text_rows.second_header) and not np.isnan(values[-1][lines[-1] > end]).all():
                if self._settings.header is None:
                    raise table.second_table(end)
                report.notice(table.place(end), "a second table starts here, and is left out.")
                for line in [line for line in self._faults if line >= end]:
                    del self._faults[line]
                return _where((every_line := np.concatenate(lines)[1:]) < end, every_line, np.concatenate(values))
            excused: list[Collection[int]] = [self._summary_names, self._omitted, self._text_rows.notes]
            if len(self._faults) > _MOST_LISTED + sum(map(len, excused)):
                self._raise_faults(ignoring=chain(*excused))
        self._check_skip_was_used()
        return np.concatenate(lines)[1:], np.concatenate(values)

    def _blocks(self) -> Iterator[RowBlock]:
        """The rows under the header that are neither skipped nor hidden."""
        table, file = self._table, self._table.file
        hidden = table.grid.hidden_lines if self._settings.hidden != "keep" else ()

        def is_wanted(line: int, cells: list[str]) -> bool:
            if entries := file.skipped_by(line, cells):
                self._skipped |= entries
                self._omitted[line] = f"'skip' lists it ({quoted(first_cell(cells))})"
            elif line > table.line and line in hidden:
                if self._settings.hidden is None:
                    choices = " or ".join(file.spell("hidden", each) for each in ("keep", "skip"))
                    raise table.place(line).error(f"this row is hidden. Say what to do with such rows: {choices}.")
                self._omitted[line] = "it is hidden"
            return line > table.line and not (line in hidden or entries)

        for block in table.grid.blocks():
            if block.rows and (file.skip or hidden or block.lines[0] <= table.line):
                block = block.where(map(is_wanted, *block))
            if block.rows:
                yield block

    def _check_skip_was_used(self) -> None:
        file = self._table.file
        for entry, index in file.skip.items():
            if entry not in self._skipped:
                what = f"is on line {entry}" if isinstance(entry, int) else f"starts with '{file.settings.skip[index]}'"
                raise file.place_of("skip", index).error(f"no row of the table {what}. Take it out of 'skip'.")

    def _read_block(self, block: RowBlock, line_before: int) -> Floats:
        width, (lines, rows) = len(self._table.names), block
        if set(map(len, rows)) != {width}:
            rows = list(map(self._evened, lines, rows))
        cells = reduce(iadd, rows, list[str]())  # This joins the rows twice as quickly as itertools.chain.
        numbers = np.array([self._numbers.read(column, lines, cells[column::width]) for column in self._measured])
        for column, texts in self._texts.items():
            tidied = {cell: tidy(cell) for cell in set(cells[column::width])}
            texts += map(tidied.__getitem__, cells[column::width])
        gaps = np.isnan(numbers)
        for column in self._name_columns:
            if column not in self._measured or gaps.any():
                self._read_names(column, lines, cells[column::width])
                self._omit_canvas_rows(lines, cells[column::width], gaps.T)
        no_point = np.asarray(gaps.all(axis=0))
        if self._header_has_numbers and self._table.names in rows:
            no_point |= list(map(self._repeats_header, lines, rows))
        for index in np.flatnonzero(no_point).tolist():
            if why := self._text_rows.read(lines[index], block.rows[index], lines[index - 1] if index else line_before):
                self._omitted[lines[index]] = why
        return numbers.T.copy()

    def _evened(self, line: int, cells: list[str]) -> list[str]:
        """The row, cut or padded to the header's width. A mistake is recorded if its cells may have moved."""
        if len(cells) == (width := len(self._table.names)):
            return cells
        if fault := _width_fault(self._table, cells, max([*self._measured, *self._texts])):
            self._faults[line].append(fault)
        return (cells + [""] * width)[:width]

    def _repeats_header(self, line: int, cells: list[str]) -> bool:
        """Whether a row is a copy of the header. If the header is numbers such as 0,1, it may be a point, so ask."""
        if cells != self._table.names:
            return False
        if not all(map(is_number, cells)) or all(map(_YEAR.fullmatch, cells)):
            return True
        if self._settings.totals is not False:
            raise self._table.question(line, "this row may be a point, or the header again")
        return False

    def _read_names(self, column: int, lines: Sequence[int], cells: list[str]) -> None:
        if names := summary_names(column, cells):
            for line, cell in zip(lines, cells, strict=True):
                if cell in names and (names[cell].clear or line not in self._summary_names):
                    self._summary_names[line] = names[cell]
        if column == 0 and column not in self._measured and not all(map(str.strip, cells)):
            self._nameless += [line for line, cell in zip(lines, cells, strict=True) if not cell.strip()]

    def _omit_canvas_rows(self, lines: Sequence[int], cells: list[str], gaps: NDArray[np.bool_]) -> None:
        """Leave out Canvas's two rows. A test student that lacks a value is left out later, like any such row."""
        if _CANVAS_ROW.search("".join(cells).lower()):
            for line, cell, lacks in zip(lines, map(fold, cells), gaps, strict=True):
                if _CANVAS_ROW.fullmatch(cell) and not ("," in cell and lacks.any()):
                    self._omitted[line] = "it is Canvas's own row"

    def _omit_footnotes(self, lines: Ints) -> None:
        """Leave out the notes at the end of the table. A note with a row of data below it is not a footnote."""
        for line in map(int, lines[:0:-1]):
            if line in self._text_rows.notes and line not in self._omitted:
                self._omitted[line] = "it is a note under the table"
            elif line not in self._omitted and not (line in self._summary_names and self._summary_names[line].clear):
                break

    def _omit_summaries(self, lines: Ints, values: Floats, report: Report) -> None:
        table, empty = self._table, np.isnan(values).all(axis=1)
        for line in lines[empty & self._is_kept(lines)].tolist():
            if (name := self._summary_names.get(line)) and name.clear:
                self._omitted[line] = f"{quoted(name.cell)} has no numbers"
        lines, values = _where(~empty & self._is_kept(lines), lines, values)
        self._omitted |= find_summaries(table, self._summary_names, lines, values)
        lines, values = _where(self._is_kept(lines), lines, values)
        if len(lines) > 2:
            check_arithmetic(table, lines, values, self._unused_columns, report)
            check_nameless(table, lines, values, self._nameless)
            check_years(table, lines, values)

    def _is_kept(self, lines: Ints) -> NDArray[np.bool_]:
        return ~np.isin(lines, list(self._omitted))

    def _unused_columns(self, lines: Ints) -> Floats:
        """The numbers on these lines in up to five unused columns, as more evidence that a row holds totals."""
        table, used = self._table, (*self._measured, *self._texts)
        others = [at for at, name in enumerate(table.names) if name and table.numeric[at] and at not in used][:5]
        reader, parts = NumberReader(table, others, self._blocks), []
        with suppress(AuthorError):
            for block in self._blocks() if others else ():
                cells = ([row[at] if at < len(row) else "" for row in block.rows] for at in others)
                parts.append(np.column_stack([block.lines, *map(reader.read, others, repeat(block.lines), cells)]))
            if parts:
                return (rows := np.vstack(parts))[np.isin(rows[:, 0], lines), 1:]
        return np.empty((len(lines), 0))

    def _raise_faults(self, ignoring: Iterable[int] = ()) -> None:
        lines = sorted(self._faults.keys() - self._omitted.keys() - set(ignoring))
        problems = [Problem(self._table.place(line), fault) for line in lines for fault in self._faults[line]]
        if len(problems) > _MOST_LISTED:
            more = f"there are more mistakes than these {_MOST_LISTED}. Mend them first."
            problems[_MOST_LISTED:] = [Problem(problems[_MOST_LISTED].place, more)]
        if problems:
            raise AuthorError(problems)


def _width_fault(table: DataTable, cells: list[str], last_used: int) -> str | None:
    """The mistake in a row that is wider or narrower than the header, or None if no cell can have moved."""
    names, numeric, count = table.names, table.numeric, len(cells)
    if count > (width := len(names)):
        extra = next((column for column in range(width, count) if cells[column].strip()), width)
        # An extra empty cell is harmless, unless it could be the last column's, moved right by a stray delimiter.
        usual = 2 * table.widths[count] > len(table.sample)
        if not cells[extra].strip() and (usual or all(table.sample_of(width - 1))):
            return None
        return (
            f"this row has an extra cell, {quoted(cells[extra])} in column {extra + 1}, after '{names[-1]}'. "
            f"Remove it, or put quotes around a value that holds {table.grid.delimiter!r}."
        )
    if table.grid.delimiter == " " and any(map(is_number, cells)):
        return (
            f"this row has {count} cells and the header has {width}, and spaces do not show which cell is empty. "
            "Write NA in each empty cell, and put quotes around a name that holds a space."
        )
    if count <= last_used:
        return None  # The row lacks a column that is in use, so it is left out with a notice.
    usual = sum(rows for length, rows in table.widths.items() if length < width) > 1
    if not (numeric[count - 1] and is_text(cells[-1])) and (usual or not any(numeric[count:])):
        return None
    return (
        f"this row has {count} cells and the header has {width}, so it stops before column '{names[count]}'. "
        f"Add {table.grid.delimiter!r} where the empty cell belongs."
    )


def _without_absent(labels: list[str], missing: list[str]) -> list[str]:
    """The labels, with "" in place of each that means "no value"."""
    spellings, words = set(labels), _NO_LABEL | set(map(fold, missing))
    absent = {label for label in spellings if fold(label) in words}
    # Among codes such as EU and SA, NA is North America or Namibia.
    codes = [label for label in spellings - absent if re.fullmatch("[A-Z]{2}", label)]
    if codes and "NA" not in missing and all(map(str.isupper, spellings - absent)):
        absent.discard("NA")
    return ["" if label in absent else label for label in labels] if absent else labels


def _where(keep: NDArray[np.bool_], lines: Ints, values: Floats) -> tuple[Ints, Floats]:
    return (lines, values) if keep.all() else (lines[keep], values[keep])
