"""`data | NAME`: the first rows of a scenario's data, and a summary of each column."""

from pydantic import Field

from explainer.lessons.block import Block, Options
from explainer.lessons.page import Page
from explainer.lessons.playback.tile_pictures import row_picture
from explainer.theme.column_formats import column_formats
from explainer.theme.words import column_names

_PICTURES = 10


class DataOptions(Options):
    rows: int = Field(default=5, ge=0, le=100)


def render(block: Block, page: Page, spare_decimals: int = 0) -> str:
    options = block.options(DataOptions)
    run = page.run(block.argument, block.place)
    dataset, values = run.dataset, run.dataset.values
    # Generated data has no label column, so its true groups are not listed.
    groups = None if dataset.generated else dataset.groups
    columns = column_names(dataset, page.strings)
    formats = column_formats(values, page.strings, spare_decimals)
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
    measures = values.min(axis=0), values.mean(axis=0), values.std(axis=0), values.max(axis=0)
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
        scaled=run.scaling and run.scaling.string("data."),
        caption=page.caption(block),
    )
