"""CSV, TSV and other delimited text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from pathlib import Path

from explainer import limits
from explainer.errors import Place
from explainer.files import read_text
from explainer.scenarios.tables.cells import is_number
from explainer.scenarios.tables.grid import Grid, RowBlock, TableFile, check_size, rows_a_block

_CHUNK = 1 << 17
_LONGEST_LINE = 1 << 22
_UNDELIMITED_LINE = re.compile(r"(?:\A|\n)[^\n;|,]+(?:\n|\Z)")
_OTHER_FORMAT = re.compile(
    r'(?:\s|%.*)*+(?:(?P<ARFF>@relation)|(?P<XML><\?xml)|(?P<HTML><(?:!doctype|html|table)\b)|(?P<JSON>[\[\s]*\{\s*"))',
    re.IGNORECASE,
)
_OPEN_QUOTE = 'a quote (") opens here and swallows the rows below. Close it, or remove it.'


def text_grids(file: TableFile) -> list[Grid]:
    """The file split by each delimiter that it might use, likeliest first."""
    path = file.path
    # Old Windows programs end a file with Ctrl-Z.
    text = read_text(path, file.settings.encoding).removesuffix("\x1a")
    start = text[:_CHUNK]
    if "\0" in start:
        raise Place(path).error(
            "this is not plain text. If it is a workbook, save it as .xlsx, .xls or .ods; "
            'if it is UTF-16, give the encoding "utf-16-le".'
        )
    if file.settings.header is None and (other := _OTHER_FORMAT.match(start)):
        raise Place(path).error(
            f"this is {other.lastgroup}, which is not read. Open it in a program that reads {other.lastgroup}, "
            "and save the table as CSV."
        )
    if declared := re.match(r'"?sep=(.)"?\n', start, re.IGNORECASE):
        return [TextGrid(path, text[declared.end() - 1 :], declared[1])]
    delimiters = [each for each in "\t;|," if each in start]
    # A line with no delimiter may head a table of one column. Splitting that at tabs keeps its decimal commas whole.
    if "\t" not in start and _UNDELIMITED_LINE.search(start):
        delimiters.insert(0, "\t")
    delimiters += [" "] if path.suffix.lower() != ".csv" else []
    return [TextGrid(path, text, delimiter) for delimiter in delimiters]


class TextGrid(Grid):
    def __init__(self, path: Path, text: str, delimiter: str) -> None:
        self.delimiter = delimiter
        self._path = path
        self._text = text

    def blocks(self) -> Iterator[RowBlock]:
        text = self._lines()
        if self.delimiter == " ":
            text = (" ".join(line.removeprefix("# ").split()) + "\n" for line in text)
        reader = csv.reader(text, delimiter=self.delimiter, skipinitialspace=self.delimiter != " ")
        size = 1
        while True:
            first, rows, fault = reader.line_num + 1, list[list[str]](), ""
            try:
                rows.extend(islice(reader, size))
            except csv.Error:
                fault = f"a cell is longer than the limit of {csv.field_size_limit():,} characters. Shorten it."
            lines: range | list[int] = range(first, first + len(rows) + 1)
            # More lines were read than rows, so a quoted cell holds a line break.
            if reader.line_num >= lines[-1]:
                lines = list(accumulate((1 + "".join(cells).count("\n") for cells in rows), initial=first))
                fault = _OPEN_QUOTE if fault and reader.line_num > lines[-1] else fault
                swallowing = (row for row, cells in enumerate(rows) if _holds_rows(cells, self.delimiter))
                if (row := next(swallowing, None)) is not None:
                    rows, fault = rows[:row], _OPEN_QUOTE
            yield RowBlock(lines[: len(rows)], rows).without_blanks()
            if fault:
                raise Place(self._path, lines[len(rows)]).error(fault)
            if not rows:
                return
            size = min(2 * size, rows_a_block(len(rows[-1])))

    def count_rows(self, after_line: int, width: int) -> int:
        lines = self._text.count("\n") + 1 - after_line
        if not limits.excess(lines, width):
            return lines
        # Some programs put a blank line after every row. Three times the limit is too many lines even for those.
        check_size(Place(self._path), lines // 3)
        return sum(1 for line in islice(self._lines(), after_line, None) if line.lstrip(",;|\t \n"))

    def _lines(self) -> Iterator[str]:
        return chain.from_iterable(io.StringIO(chunk, newline="\n") for chunk in self._chunks())

    def _chunks(self) -> Iterator[str]:
        """Whole lines, a few at a time, because a list of them all would double the memory."""
        start = 0
        while start < len(self._text):
            end = self._text.find("\n", start + _CHUNK) + 1 or len(self._text)
            if end - start > _LONGEST_LINE:
                place = Place(self._path, self._text.count("\n", 0, start + _CHUNK) + 1)
                raise place.error(f"this line is too long for a row within the limit of {limits.COLUMNS:,} columns.")
            yield self._text[start:end]
            start = end


def _holds_rows(cells: list[str], delimiter: str) -> bool:
    """Whether an unclosed quote has joined several rows into one cell.

    A cell may rightly hold several lines of text, but text has no bare numbers between delimiters.
    """
    for lines in (cell.rstrip("\n").split("\n") for cell in cells if "\n" in cell):
        pieces = [piece for line in lines for piece in line.split(delimiter)]
        cut = len(lines) > 1 and len(pieces) - len(lines) >= max(len(cells) - 1, 1)
        if (
            cut
            and delimiter in lines[-1] + lines[0]
            and sum(map(is_number, pieces)) >= max(sum(map(is_number, cells)), 1)
        ):
            return True
    return False
