"""The columns of a table that the author chose to publish, with the rows in an order that says nothing."""

import re
import textwrap
from typing import NamedTuple

import numpy as np
import orjson

from explainer.core import Floats
from explainer.core.checks import count_distinct
from explainer.errors import Report
from explainer.scenarios.tables.body import read_body
from explainer.scenarios.tables.choice import choose_columns
from explainer.scenarios.tables.header import DataTable
from explainer.scenarios.tables.read import as_groups

_FEW_ROWS = 30
_LONGITUDE = re.compile(r"(?<![a-z])(lon|lng|long|longitude?)(?![a-z])", re.IGNORECASE)
_LATITUDE = re.compile(r"(?<![a-z])(lat|latitude?)(?![a-z])", re.IGNORECASE)


class PublicTable(NamedTuple):
    """The copy as `csv`, the settings of a scenario that reads it, and lines that tell the author what is public."""

    csv: bytes
    columns: list[str]
    texts: dict[str, str]
    k: int
    scale: str
    account: list[str]


def public_table(table: DataTable) -> PublicTable:
    choice, report = choose_columns(table), Report()
    body = read_body(table, choice, report)
    columns, values = [table.titles[column] for column in choice.measured.values()], body.values
    if _is_map(columns[::-1]):
        columns, values = columns[::-1], values[:, ::-1]
    texts = {key: table.names[column] or key for key, column in choice.texts.items()}
    if "label" in texts:  # This refuses too many groups.
        as_groups(texts["label"], list(filter(None, body.texts["label"])), table.place())
    header = [*columns, *texts.values()]
    if len(set(header)) < len(header):
        raise table.place().error("a column is chosen twice. Give each to just one of --columns, --label and --names.")

    # Sorted first, so the result is the same for any order of the original, and cannot lead back to it.
    ranks = [np.unique(np.array(cells, object), return_inverse=True)[1] for cells in body.texts.values()]
    order = np.lexsort([*ranks, *values.T])
    order = np.random.RandomState(0).permutation(order[~np.isnan(values[order]).all(axis=1)])
    complete = values[order[~body.gaps()[order].any(axis=1)]]
    if not len(complete):
        raise table.place().error("no row has a value in every column. Choose fewer with --columns.")
    csv = as_csv(header, values[order], [[cells[row] for row in order] for cells in body.texts.values()])

    account = [f"These will be public, for {len(order):,} rows in shuffled order:", *_wrapped(header)]
    if not_copied := [name for name in table.names if name and name not in header]:
        account += ["Not copied:", *_wrapped(not_copied)]
    if len(order) < _FEW_ROWS:
        account += ["If the rows are people, some may be recognised by their numbers alone in a group this small."]
    account += map(str, report.notices)
    if incomplete := len(values) - len(complete):
        account += [f"Rows that lack a value, and so will not be clustered: {incomplete:,}."]
    return PublicTable(csv, columns, texts, count_distinct(complete, 3), _scale(columns, complete), account)


def as_csv(header: list[str], values: Floats, texts: list[list[str]]) -> bytes:
    """The numbers, with NA for NaN, and then each column of text."""
    # JSON has each number's shortest exact spelling, and orjson writes it far faster than repr.
    rows = orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY)[2:-2] + b"\n"
    for json, plain in [(b"],[", b"\n"), (b"null", b"NA"), (b".0,", b","), (b".0\n", b"\n")]:
        rows = rows.replace(json, plain)
    if texts:
        cells = (map(_as_cell, column) for column in texts)
        rows = b"".join(b",".join(row) + b"\n" for row in zip(rows.splitlines(), *cells, strict=True))
    return b",".join(map(_as_cell, header)) + b"\n" + rows


def _scale(columns: list[str], rows: Floats) -> str:
    """Standard if the widest column would drown out another. A map keeps its shape."""
    spreads = rows.std(axis=0)
    return "standard" if not _is_map(columns) and np.any((spreads > 0) & (spreads < spreads.max() / 3)) else "none"


def _is_map(names: list[str]) -> bool:
    """Whether the columns are longitude, which is drawn across, and then latitude."""
    return len(names) == 2 and bool(_LONGITUDE.search(names[0]) and _LATITUDE.search(names[1]))


def _as_cell(text: str) -> bytes:
    """Always in quotes, so that a semicolon cannot pass for the delimiter.

    A space before a formula keeps a spreadsheet from running it, and is dropped when the table is read.
    """
    space = " " if text.startswith(("=", "+", "-", "@")) else ""
    return b'"%s"' % (space + text.replace('"', '""')).encode()


def _wrapped(names: list[str]) -> list[str]:
    return textwrap.wrap(", ".join(names), 100, initial_indent="  ", subsequent_indent="  ")
