"""CSV, TSV and other delimited text."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from explainer import limits
from explainer.errors import Place
from explainer.files import read_text
from explainer.scenarios.tables.cells import is_number
from explainer.scenarios.tables.grid import Grid, Row, check_size

_CHUNK = 1 << 18
_LONGEST_LINE = 1 << 22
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
        # Tabs are always tried, since they leave a table of one column whole.
        delimiters = ["\t", *(each for each in ";|," if each in start)]
        delimiters += [" "] if path.suffix.lower() != ".csv" else []
    return [Grid(path, partial(_rows, path, text, each), partial(_count_rows, path, text), each) for each in delimiters]


def _rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    lines: Iterator[str] = chain.from_iterable(_chunks_of_lines(path, text))
    if delimiter == " ":
        lines = (" ".join(line.removeprefix("# ").split()) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _holds_rows(cells, delimiter):
                raise Place(path, line).error(_OPEN_QUOTE)
            if cells and (cells[0].strip() or "".join(cells).strip()):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        too_long = f"a cell is longer than the limit of {csv.field_size_limit():,} characters. Shorten it."
        raise Place(path, line).error(_OPEN_QUOTE if reader.line_num > line else too_long) from None


def _holds_rows(cells: list[str], delimiter: str) -> bool:
    """Whether a cell of several lines is really rows: prose has no bare numbers between its delimiters."""
    for cell in cells:
        lines = cell.rstrip("\n").split("\n")
        if len(lines) > 1 and cell.count(delimiter) >= max(len(cells) - 1, 1) and delimiter in lines[-1] + lines[0]:
            pieces = [piece for line in lines for piece in line.split(delimiter)]
            if sum(map(is_number, pieces)) >= max(sum(map(is_number, cells)), 1):
                return True
    return False


def _chunks_of_lines(path: Path, text: str) -> Iterator[list[str]]:
    """A little at a time, because a list of all the lines would double the memory."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CHUNK) + 1 or len(text)
        if end - start > _LONGEST_LINE:
            place = Place(path, text.count("\n", 0, start + _CHUNK) + 1)
            raise place.error(f"this line is too long for a row within the limit of {limits.COLUMNS:,} columns.")
        yield list(io.StringIO(text[start:end], newline="\n"))
        start = end


def _count_rows(path: Path, text: str, after_line: int) -> int:
    lines = text.count("\n") + 1 - after_line
    if lines * limits.COLUMNS <= limits.CELLS:
        return lines  # Too few to pass any limit, blank or not.
    # Some programs put a blank line after every row, but none puts more.
    check_size(Place(path), lines // 3, 1)
    later = islice(chain.from_iterable(_chunks_of_lines(path, text)), after_line, None)
    return sum(1 for line in later if line.lstrip(",;|\t \n"))
