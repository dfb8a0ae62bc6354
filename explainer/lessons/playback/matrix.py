"""The matrix view: tables of numbers for a small run, and a heat map for a larger one."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from explainer.errors import Place
from explainer.figures.summaries import key_steps
from explainer.files import data_url
from explainer.lessons.page import Page
from explainer.lessons.playback.matrix_steps import row_names, step_tables
from explainer.lessons.playback.strip import strip
from explainer.scenarios import Run
from explainer.theme.captions import caption

MOST_NUMBERED, MOST_ROWS = 12, 300
# A page holds a table for each step, and prints them all if they are few.
_MOST_STEPS, _MOST_PRINTED = 250, 16
_LONGEST_HEADING = 5
_PRINTED_CELLS, _PRINTED_SHADES = 100, 16


def matrix_data(run: Run, page: Page, place: Place) -> dict[str, object]:
    """For views/matrix.js. A heat map needs nothing but the run."""
    if run.dataset.image or len(run.points) > MOST_ROWS:
        has = "is a photo" if run.dataset.image else f"has {len(run.points):,}"
        raise place.error(f"the matrix view takes up to {MOST_ROWS} rows, and '{run.name}' {has}. Choose another view.")
    if len(run.points) > MOST_NUMBERED:
        return {}
    if (steps := len(run.trace.steps)) > _MOST_STEPS:
        raise place.error(f"the matrix view takes up to {_MOST_STEPS} steps, not {steps:,}. Lower 'max_iter'.")
    return {"tables": page.embed(f"matrix-{run.fingerprint[:10]}", lambda: str(_tables(run, page)))}


def matrix_strip(run: Run, page: Page, steps: Sequence[int] | None = None) -> Markup:
    """What stands in for the view in print and without JavaScript. The frames after it show a hierarchy's tree."""
    if len(run.points) > MOST_NUMBERED:
        heat_map = page.render("figures/heat-map.html", source=_heat_map(run), largest=run.trace.between().max())
        return heat_map + strip(run, page, steps)
    count = len(run.trace.steps)
    steps = steps or (range(count) if count <= _MOST_PRINTED else key_steps(run))
    captions = {step: caption(run.trace, step, page.strings, run.dataset.names) for step in steps}
    return _tables(run, page, captions) + strip(run, page, [count - 1])


def _tables(run: Run, page: Page, captions: dict[int, str] | None = None) -> Markup:
    """Every step's table, for the script. With `captions`, the tables of those steps, for print."""
    tables, (short, full) = step_tables(run, page.strings), _short_names(row_names(run))

    def beside(rows: list[int]) -> str:
        return full[rows[0]] if len(rows) == 1 else ", ".join(short[row] for row in rows)

    def above(rows: list[int]) -> str:
        whole = ",".join(short[row] for row in rows)
        return whole if len(whole) <= _LONGEST_HEADING else f"{short[rows[0]]},…"

    lines = [rows for table in tables for rows in table.members]
    numbers = (page.strings.number(entry) for table in tables for entry in table.entries.flat)
    return page.render(
        "figures/matrix.html",
        tables=tables,
        captions=captions,
        beside=beside,
        above=above,
        digits=max(map(len, [*numbers, *map(above, lines)])),
        letters=max(len(beside(rows)) for rows in lines),
        longest_sum=max((len(line) for table in tables for line in table.sums), default=1),
    )


def _short_names(names: list[str]) -> tuple[list[str], list[str]]:
    """A column has room only for the start of a name, or else a number. Also gives the names for the rows."""
    for length in range(3, _LONGEST_HEADING + 1):
        starts = names if max(map(len, names)) <= _LONGEST_HEADING else [name[:length] for name in names]
        if len(set(starts)) == len(names):
            return starts, names
    numbers = [str(row + 1) for row in range(len(names))]
    return numbers, [f"{number} {name}" for number, name in zip(numbers, names, strict=True)]


def _heat_map(run: Run) -> str:
    """The last step's heat map as a small grey picture, with noise last."""
    from PIL import Image

    from explainer.figures.draw.png import png

    labels = run.trace.labels
    order = np.lexsort((labels, labels < 0))
    between = run.trace.between(order, order)
    picture = Image.fromarray((255 * between / (between.max() or 1)).astype(np.uint8))
    picture.thumbnail((_PRINTED_CELLS, _PRINTED_CELLS), Image.Resampling.BOX)
    return data_url("image/png", png(picture.quantize(_PRINTED_SHADES), compression=6))
