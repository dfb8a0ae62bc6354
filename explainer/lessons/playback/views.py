"""The views of a run, each drawn by templates/scripts/views/NAME.js, and the notes that go under them."""

from collections.abc import Callable

import numpy as np

from explainer import limits
from explainer.core.marks import ROW_MARKS
from explainer.core.trace import default_columns
from explainer.errors import Place, suggest
from explainer.figures.summaries import distance_warning
from explainer.lessons.page import Page
from explainer.lessons.playback.embed import page_rows
from explainer.lessons.playback.matrix import MOST_NUMBERED, matrix_data
from explainer.scenarios import Run
from explainer.theme import Strings


def _photo_sizes(run: Run, page: Page, place: Place) -> dict[str, object]:
    photo = run.dataset.image
    if photo is None:
        raise place.error(
            f"the image view needs a photo, and '{run.name}' has none. "
            'Choose another view, or put image = "FILE" under the scenario\'s [data].'
        )
    if lack := run.lack("regions", "the image view"):
        raise place.error(f"{lack} Or write 'view: scatter', to plot the colours as points.")
    return {"before": photo.bytes_before, "after": photo.bytes_after(run.trace.k)}


def _tile_key(run: Run, page: Page, place: Place) -> dict[str, object]:
    if run.dataset.tile is None:
        raise place.error(f"the tiles view needs rows that are pictures. Put tile = [8, 8], or such, in '{run.name}'.")
    if not run.has_tiles:
        raise place.error(f"the tiles view draws centroids, and '{run.name}' has none. Write 'view: scatter'.")
    return {"key": tile_key(run, page.strings)}


def tile_key(run: Run, strings: Strings) -> str:
    """What the large pictures are."""
    last = run.trace.steps[-1]
    means = "weights" in last.marks or not last.centroids.size
    return strings(f"tiles.key_{'medoids' if 'medoids' in last.marks else 'means' if means else 'centroids'}")


# Each view's style sheets, and the function that makes the `data` for its script.
VIEWS: dict[str, tuple[list[str], Callable[[Run, Page, Place], dict[str, object]] | None]] = {
    "scatter": ([], None),
    "parallel": (["plot", "tables", "parallel", "parallel-axis", "parallel-directions"], None),
    "image": (["image"], _photo_sizes),
    "tiles": (["tiles"], _tile_key),
    "matrix": (["matrix"], matrix_data),
    "frames": ([], None),
}


def default_view(run: Run, wants_plot: bool = False) -> str:
    if run.source.is_matrix and len(run.points) <= MOST_NUMBERED and not wants_plot:
        return "matrix"
    return "image" if run.dataset.image and "regions" in run.features else "scatter"


def prepare_view(name: str, run: Run, page: Page, place: Place) -> dict[str, object]:
    """Give the page what the view needs, and return the data for its script."""
    if name not in VIEWS:
        raise place.error(f"there is no view '{name}'. {suggest(name, VIEWS)}")
    if name == "parallel" and run.source.is_matrix:
        raise place.error(f"the parallel view draws columns, and '{run.name}' is a matrix. Write 'view: matrix'.")
    marks = (mark for step in run.trace.steps for kind, mark in step.new_marks.items() if kind not in ROW_MARKS)
    if (numbers := sum(map(np.size, marks))) > limits.PAGE_CELLS:
        raise place.error(
            f"the steps of '{run.name}' hold {numbers:,} numbers to draw, but a page's limit is {limits.PAGE_CELLS:,}. "
            'Use fewer steps, columns or clusters; for a mixture, try covariance = "diag".'
        )
    styles, make_data = VIEWS[name]
    page.offer_script(f"views/{name}")
    page.use(styles=styles)
    return make_data(run, page, place) if make_data else {}


def row_notes(run: Run, view: str, strings: Strings) -> list[str]:
    """Which rows the view does not show, and whether its distances can be judged by eye."""
    shown, total, left_out = min(len(page_rows(run)), len(run.drawn)), len(run.points), len(run.dataset.left_out)
    notes = [warning] if view == "scatter" and (warning := distance_warning(run, strings)) else []
    if shown < total and view in ("scatter", "parallel"):
        notes.append(strings("player.note_sample", shown=shown, total=total))
    if left_out:
        notes.append(strings("player.note_left_out", count=left_out))
    return notes


def preparation_note(run: Run, strings: Strings) -> str:
    """For a run that figures cannot show in the data's own units, what was done to its columns."""
    if not run.dataset.source or run.source.is_matrix:
        return ""
    steps = [strings(f"data.step_{kind}") for kind in run.spec.scales]
    if components := run.preparation.components:
        percent = round(100 * float(components.explained.sum()))
        steps.append(strings("data.step_pca", count=len(components.axes), percent=percent))
    # A saved trace does not record the steps.
    return strings("data.prepared", steps=strings("data.step_then").join(steps) or strings("data.step_unknown"))


def matrix_notes(run: Run, strings: Strings) -> list[str]:
    """How a table of distances was worked out from the points."""
    if run.source.is_matrix:
        return []
    scaled = strings(run.scaling.string("data.")) if run.scaling else preparation_note(run, strings)
    return [*filter(None, [scaled]), strings("data.matrix_metric", metric=strings(f"words.{run.trace.metric}"))]


def scale_notes(run: Run, strings: Strings) -> list[str]:
    """How the columns were scaled, and what the ticks then show."""
    if prepared := preparation_note(run, strings):
        return [prepared, strings("data.prepared_plot")]
    if not run.scaling:
        return []
    notes = [strings(run.scaling.string("player.note_"))]
    return [*notes, strings("player.note_components")] if run.plane.kind == "components" else notes


def plot_notes(runs: list[Run], view: str, page: Page) -> list[str]:
    """What a reader must be told about small plots, which may have no axes or tools to say it."""
    notes = []
    for run in runs if view == "scatter" else ():
        if run.plane.kind == "components":
            notes.append(page.strings("compare.flattened", count=len(run.dataset.columns)))
        elif run.plane.kind == "columns" and run.dataset.columns != default_columns(2) and not run.source.is_matrix:
            notes.append(page.strings("compare.axes", across=run.dataset.columns[0], up=run.dataset.columns[1]))
        notes += row_notes(run, view, page.strings)
    if view == "matrix":
        notes += matrix_notes(runs[0], page.strings)
    return list(dict.fromkeys(notes))
