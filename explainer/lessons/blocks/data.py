"""`data | NAME`: the first rows of a scenario's data, and a summary of each column; or the distances between rows."""

from typing import Literal

import numpy as np
from pydantic import Field

from explainer.core import Floats
from explainer.lessons.block import Block, Options
from explainer.lessons.digits import column_digits, exam_cells
from explainer.lessons.exhibit import Exhibit, Table
from explainer.lessons.page import Page
from explainer.lessons.playback.matrix_steps import row_names
from explainer.lessons.playback.tile_pictures import row_picture
from explainer.lessons.playback.views import matrix_notes, preparation_note
from explainer.scenarios import Run
from explainer.theme import Strings
from explainer.theme.column_formats import column_formats
from explainer.theme.words import column_names

_PICTURES = 10
_MOST_ROWS = 100
# A larger matrix shows only this many of its rows, unless the author asks for more.
_MATRIX_ROWS = 26


class DataOptions(Options):
    rows: int = Field(default=5, ge=0, le=_MOST_ROWS)
    show: Literal["matrix"] | None = None


def render(block: Block, page: Page) -> str:
    options = block.options(DataOptions)
    run = page.run(block.argument, block.place)
    if options.show or run.source.is_matrix:
        shown = _matrix(block, options, run, page.strings, for_exam=False)
        page.use(styles=["tables"])
        parts = {"table": shown.tables[0], "notes": shown.notes, "caption": page.caption(block)}
        return page.render("blocks/data-matrix.html", id=page.unique_id("table"), count=len(run.points), **parts)
    dataset, values = run.source, run.source.values
    # Generated data has no label column, so its true groups are not listed.
    groups = None if dataset.generated else dataset.groups
    columns = column_names(dataset, page.strings)
    formats = column_formats(values, page.strings)
    tile = dataset.tile
    listed = _PICTURES if tile and "rows" not in options.model_fields_set else options.rows
    rows = [
        {
            "name": dataset.names[index] if dataset.names else page.strings.number(index + 1),
            "cells": [column.value(value) for column, value in zip(formats, row, strict=True)],
            "picture": tile and row_picture(run, tile, index, page.strings),
            "group": groups and groups.names[groups.codes[index]],
        }
        for index, row in enumerate(values[:listed])
    ]
    measures = _measures(values)
    summaries = [
        {"name": name, "cells": [column.summary(number) for number in numbers]}
        for name, column, *numbers in zip(columns, formats, *measures, strict=True)
    ]
    page.use(styles=["tables", "tiles"] if tile else ["tables"])
    return page.render(
        "blocks/data.html",
        id=page.unique_id("table"),
        columns=columns,
        label=groups and groups.column,
        rows=rows,
        tile=tile,
        count=len(values),
        summaries=summaries,
        left_out=len(dataset.left_out),
        scaled=page.strings(run.scaling.string("data.")) if run.scaling else preparation_note(run, page.strings),
        caption=page.caption(block),
    )


def exhibit(block: Block, page: Page) -> Exhibit:
    """For an exam. Means and known groups may be what is asked for, so only `rows: 0` has the summary."""
    options, run, strings = block.options(DataOptions), page.run(block.argument, block.place), page.strings
    if options.show or run.source.is_matrix:
        return _matrix(block, options, run, strings, for_exam=True)
    values, columns = run.source.values, column_names(run.source, strings)
    notes = [strings(run.scaling.string("data."))] if run.scaling else []
    if options.rows == 0:
        header = [strings(f"data.{name}") for name in ("column", "minimum", "mean", "spread", "maximum")]
        summaries = zip(columns, column_digits(values, for_exam=True), *_measures(values), strict=True)
        rows = [[name, *(strings.number(x, digits) for x in numbers)] for name, digits, *numbers in summaries]
        given = "column_minimums", "column_means", "column_spreads", "column_maximums"
        return Exhibit([Table(header, rows, strings("data.summary"))], notes, values=given)
    # Working by hand takes every row.
    takes_all = "rows" not in options.model_fields_set and len(values) <= _MOST_ROWS
    cells = exam_cells(values, len(values) if takes_all else options.rows, strings)
    names = run.source.names or [strings.number(row + 1) for row in range(len(cells))]
    rows = [[name, *row] for name, row in zip(names, cells, strict=False)]
    caption = strings(f"data.{'all' if len(rows) == len(values) else 'first'}_rows", count=len(rows), total=len(values))
    return Exhibit([Table([strings("data.row"), *columns], rows, caption)], notes, len(rows))


def matrix_table(run: Run, count: int, strings: Strings, for_exam: bool) -> Table:
    """The distances between the first `count` rows, all with the same decimals."""
    names, entries = row_names(run)[:count], run.trace.between(slice(count), slice(count)).reshape(-1, 1)
    [form] = column_formats(entries, strings, spare=1)
    cells = exam_cells(entries, len(entries), strings) if for_exam else list(map(form.value, entries.flat))
    rows = [[name, *row] for name, row in zip(names, np.reshape(cells, (len(names), -1)).tolist(), strict=True)]
    key = "matrix.table" if len(rows) == len(run.points) else "data.matrix_first"
    return Table([strings("data.row"), *names], rows, strings(key, count=len(rows), total=len(run.points)))


def _matrix(block: Block, options: DataOptions, run: Run, strings: Strings, for_exam: bool) -> Exhibit:
    count = options.rows if "rows" in options.model_fields_set else _MATRIX_ROWS
    if count < 2:
        raise block.place_of("rows").error("a table of distances needs at least 2 rows. Raise 'rows', or remove it.")
    given = ("matrix",) if count >= len(run.points) else tuple(f"matrix[{i}][{j}]" for i, j in np.ndindex(count, count))
    return Exhibit([matrix_table(run, count, strings, for_exam)], matrix_notes(run, strings), values=given)


def _measures(values: Floats) -> tuple[Floats, ...]:
    return values.min(axis=0), values.mean(axis=0), values.std(axis=0), values.max(axis=0)
