"""CSV, TSV and other delimited text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from pathlib import Path

from explainer import limits
from explainer.errors import Place
from explainer.files import read_text
from explainer.scenarios.tables.cells import is_number
from explainer.scenarios.tables.grid import FOOTER_ROWS, Block, Grid, Row, check_size

_CHUNK = 1 << 17
_LONGEST_LINE = 1 << 22
_UNDELIMITED_LINE = re.compile(r"(?:\A|\n)[^\n;|,]+(?:\n|\Z)")
_BLANK = ",;|\t \n"
_OPEN_QUOTE = 'a quote (") opens here and swallows the rows below. Close it, or remove it.'


def text_grids(path: Path, encoding: str | None) -> list[Grid]:
    """The file split by each delimiter that it might use, likeliest first."""
    text = read_text(path, encoding).removesuffix("\x1a")
    start = text[:_CHUNK]
    if "\0" in start:
        raise Place(path).error(
            'this is not plain text. If it is a workbook, name it .xlsx; if it is UTF-16, set encoding = "utf-16-le".'
        )
    if declared := re.match(r'"?sep=(.)"?\n', start, re.IGNORECASE):
        delimiters = [declared[1]]
    else:
        delimiters = [each for each in "\t;|," if each in start]
        # A table of one column has a header with no delimiter. Tabs leave its decimal commas whole.
        if "\t" not in start and _UNDELIMITED_LINE.search(start):
            delimiters.insert(0, "\t")
        delimiters += [" "] if path.suffix.lower() != ".csv" else []
    return [TextGrid(path, text, delimiter) for delimiter in delimiters]


class TextGrid(Grid):
    def __init__(self, path: Path, text: str, delimiter: str) -> None:
        self.path = path
        self.delimiter = delimiter
        self._text = text

    def rows(self) -> Iterator[Row]:
        return self._parse(self._lines(), 1)

    def count_rows(self, after_line: int) -> int:
        lines = self._text.count("\n") + 1 - after_line
        if lines * limits.COLUMNS <= limits.CELLS:
            return lines  # Too few to pass any limit, blank or not.
        # Some programs put a blank line after every row, but none puts more.
        check_size(Place(self.path), lines // 3, 1)
        return sum(1 for line in islice(self._lines(), after_line, None) if line.lstrip(_BLANK))

    def pieces(self, after_line: int, width: int) -> Iterator[Row | Block]:
        """Without quotes a line is a row, so most of a table can be split in bulk, which is twice as quick."""
        text, start = self._text, 0
        for _ in range(after_line):
            start = text.find("\n", start) + 1 or len(text)
        if self.delimiter == " " or text.find('"', start) >= 0:
            yield from super().pieces(after_line, width)
            return
        ending = text[-_CHUNK:]
        footer = len(text) - len(ending) + len(ending.rstrip(_BLANK))
        for _ in range(2 * FOOTER_ROWS):
            footer = max(text.rfind("\n", start, max(footer - 1, 0)) + 1, start)
        line = after_line + 1
        for chunk in self._chunks(start, footer):
            lines = chunk.split("\n")[:-1]
            block = self._split(lines, line, width)
            yield from [block] if block else self._parse(lines, line)
            line += len(lines)
        for chunk in self._chunks(footer, len(text)):
            yield from self._parse(chunk.split("\n"), line)
            line += chunk.count("\n")

    def _split(self, lines: list[str], first_line: int, width: int) -> Block | None:
        if set(map(str.count, lines, repeat(self.delimiter))) != {width - 1}:
            return None
        cells = self.delimiter.join(lines).split(self.delimiter)
        block = Block(range(first_line, first_line + len(lines)), [cells[column::width] for column in range(width)])
        no_blank_row = any(all(map(str.strip, column)) for column in block.columns)
        return block if no_blank_row else None

    def _parse(self, lines: Iterable[str], first_line: int) -> Iterator[Row]:
        if self.delimiter == " ":
            lines = (" ".join(line.removeprefix("# ").split()) + "\n" for line in lines)
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=self.delimiter != " ")
        done = 0
        try:
            for cells in reader:
                if reader.line_num > done + 1 and _holds_rows(cells, self.delimiter):
                    raise Place(self.path, first_line + done).error(_OPEN_QUOTE)
                if cells and (cells[0].strip() or "".join(cells).strip()):
                    yield Row(first_line + done, cells)
                done = reader.line_num
        except csv.Error:
            too_long = f"a cell is longer than the limit of {csv.field_size_limit():,} characters. Shorten it."
            message = _OPEN_QUOTE if reader.line_num > done + 1 else too_long
            raise Place(self.path, first_line + done).error(message) from None

    def _lines(self) -> Iterator[str]:
        return chain.from_iterable(io.StringIO(chunk, newline="\n") for chunk in self._chunks(0, len(self._text)))

    def _chunks(self, start: int, stop: int) -> Iterator[str]:
        """Whole lines, a few at a time, because a list of them all would double the memory."""
        while start < stop:
            end = self._text.find("\n", start + _CHUNK, stop) + 1 or stop
            if end - start > _LONGEST_LINE:
                place = Place(self.path, self._text.count("\n", 0, start + _CHUNK) + 1)
                raise place.error(f"this line is too long for a row within the limit of {limits.COLUMNS:,} columns.")
            yield self._text[start:end]
            start = end


def _holds_rows(cells: list[str], delimiter: str) -> bool:
    """Whether a cell of several lines is really rows: prose has no bare numbers between its delimiters."""
    for cell in cells:
        lines = cell.rstrip("\n").split("\n")
        if len(lines) > 1 and cell.count(delimiter) >= max(len(cells) - 1, 1) and delimiter in lines[-1] + lines[0]:
            pieces = [piece for line in lines for piece in line.split(delimiter)]
            if sum(map(is_number, pieces)) >= max(sum(map(is_number, cells)), 1):
                return True
    return False
