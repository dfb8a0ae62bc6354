"""What a reader must be told about small plots, which may have no axes or tools to say it for them."""

from explainer.lessons.packing import page_rows
from explainer.lessons.page import Page
from explainer.scenarios import Run
from explainer.scenarios.dataset import default_columns


def plot_notes(runs: list[Run], view: str, page: Page) -> list[str]:
    notes = []
    for run in runs if view == "scatter" else ():
        shown, total = min(len(page_rows(run)), len(run.drawn)), len(run.points)
        if shown < total:
            notes.append(page.strings("player.note_sample", shown=shown, total=total))
        if run.plane.kind == "components":
            notes.append(page.strings("compare.flattened", count=len(run.dataset.columns)))
        elif run.plane.kind == "columns" and run.dataset.columns != default_columns(2):
            notes.append(page.strings("compare.axes", across=run.dataset.columns[0], up=run.dataset.columns[1]))
        if run.dataset.left_out:
            notes.append(page.strings("player.note_left_out", count=len(run.dataset.left_out)))
    return list(dict.fromkeys(notes))
