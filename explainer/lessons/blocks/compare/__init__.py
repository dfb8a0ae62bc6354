"""`compare | A, B`: two to four runs side by side, on one set of controls."""

import re
from typing import Literal

import numpy as np
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import escape

from explainer.errors import Report, suggest
from explainer.lessons.block import Block, CommaList, Options
from explainer.lessons.blocks.compare.facts import lowest_inertia, notes_on_facts, statuses, step_facts
from explainer.lessons.blocks.compare.matching import Match, final_colours, match_runs, with_spare_colours
from explainer.lessons.markdown.source import Line
from explainer.lessons.page import Page
from explainer.lessons.playback.embed import embed_run
from explainer.lessons.playback.notes import Note, need_plot, notes_for_script, read_notes
from explainer.lessons.playback.options import LAYERS, Layers, step_index, true_layers
from explainer.lessons.playback.strip import strip
from explainer.lessons.playback.views import default_view, plot_notes, prepare_view
from explainer.scenarios import Run
from explainer.theme import Strings

FEWEST_RUNS, MOST_RUNS = 2, 4
_NOTE_OF_ONE_RUN = re.compile(r"(?!(?:point|centroid|medoid|place)\s)(?P<name>[^|:]+?)\s*:\s*(?P<note>.*)")


class CompareOptions(Options):
    titles: CommaList[str] | None = None
    step: str = "0"
    layers: Layers = ["regions", "trails"]  # noqa: RUF012
    view: Literal["scatter", "image"] | None = None
    note: str | None = None


def render(block: Block, page: Page) -> str:
    options = block.options(CompareOptions)
    runs = _runs(block, page)
    titles = options.titles or [run.title for run in runs]
    if len(titles) != len(runs):
        raise block.place_of("titles").error(
            f"there are {len(runs)} runs, but titles lists {len(titles)}. Give one title a run, with commas between."
        )
    if "groups" in options.layers and not any(run.dataset.groups for run in runs):
        raise block.place_of("layers").error("none of these runs has known groups to show. Give their [data] a label.")
    count = max(len(run.trace.steps) for run in runs)
    step = step_index(options.step, count, block.place_of("step"))
    view = options.view or ("image" if all(default_view(run) == "image" for run in runs) else "scatter")
    if block.notes:
        need_plot(view, block.place_of("note"))
    figure_notes = _figure_notes(block, runs, page)

    page.use(scripts=["blocks/compare"], styles=["plot", "controls", "player", "compare"])
    matches = match_runs(runs, page.scenarios) if view == "scatter" else {}
    lowest = lowest_inertia(runs)
    plots = []
    for index, (run, notes) in enumerate(zip(runs, figure_notes, strict=True)):
        key = embed_run(run, page)
        # Runs of the very same points share a space, in which plots and inertias can be compared.
        space = next(at for at, other in enumerate(runs) if np.array_equal(other.points, run.points))
        plot = {"run": key, "data": prepare_view(view, run, page, block.place_of("view")), "space": space}
        if match := matches.get(index):
            plot["against"] = match.against
        if notes:
            plot["notes"] = notes_for_script(notes, run, key, page)
        plot["facts"] = step_facts(run, runs, page.strings)
        plots.append(plot | {"lowest": index in lowest and len(lowest) < len(runs)})
    differences = [_difference(match, runs, titles, i, page.strings) for i, match in matches.items()]
    paced = len({run.trace.algorithm for run in runs}) > 1
    setup = {"plots": plots, "count": count, "layers": options.layers, "paced": paced}
    setup["statuses"] = statuses(runs, paced, page.strings)
    return page.render(
        "blocks/compare.html",
        names=[run.name for run in runs],
        titles=titles,
        view=view,
        count=count,
        step=step,
        switches=[layer for layer in LAYERS if view == "scatter" and any(layer in true_layers(run) for run in runs)],
        # These two wait until the page is read, because a later block may show one of the runs alone.
        setup=page.later(lambda: _with_colours(setup, plots, runs, matches, page)),
        layers=options.layers,
        notes=page.later(lambda: _notes(runs, titles, view, matches, page)),
        differences=differences + notes_on_facts(runs, page.strings),
        any_elsewhere=any(match.elsewhere for match in matches.values()),
        strips=[
            strip(run, page, _printed_steps(run), notes=notes) for run, notes in zip(runs, figure_notes, strict=True)
        ],
        caption=page.caption(block),
    )


def _with_colours(
    setup: dict[str, object], plots: list[dict[str, object]], runs: list[Run], matches: dict[int, Match], page: Page
) -> str:
    for index, colours in final_colours(runs, matches, page.block_arguments).items():
        has_centroids = "centroids" in runs[index].features
        plots[index]["colours"] = colours.tolist() if has_centroids else with_spare_colours(colours)
    return htmlsafe_json_dumps(setup, separators=(",", ":"))


def _notes(runs: list[Run], titles: list[str], view: str, matches: dict[int, Match], page: Page) -> str:
    notes = plot_notes(runs, view, page)
    for index, colours in final_colours(runs, matches, page.block_arguments).items():
        if runs[index].name in page.block_arguments and (colours != np.arange(len(colours))).any():
            notes.append(page.strings("compare.recoloured", title=titles[index]))
    return escape(" ".join(notes))


def _runs(block: Block, page: Page) -> list[Run]:
    names = [name.strip() for name in block.argument.split(",") if name.strip()]
    if not FEWEST_RUNS <= len(names) <= MOST_RUNS:
        raise block.place.error(
            f"compare takes {FEWEST_RUNS} to {MOST_RUNS} scenarios, not {len(names)}. "
            "Name them with commas between, as in: /// compare | blobs, bad-start"
        )
    report, runs = Report(), []
    for name in names:
        with report.collecting():
            runs.append(page.run(name, block.place))
    report.raise_problems()
    return runs


def _figure_notes(block: Block, runs: list[Run], page: Page) -> list[list[Note]]:
    """The author's notes on each run. One that opens with `NAME:` is for that run, and any other for all."""
    report = Report()
    lines: dict[str, list[Line]] = {run.name: [] for run in runs}
    for line in block.notes:
        if not (own := _NOTE_OF_ONE_RUN.fullmatch(line.text)):
            for each in lines.values():
                each.append(line)
        elif own["name"] in lines:
            lines[own["name"]].append(line._replace(text=own["note"]))
        else:
            report.problem(
                block.body.place(line), f"'{own['name']}' is not compared here. {suggest(own['name'], lines)}"
            )
    notes = []
    for run in runs:
        with report.collecting():
            notes.append(read_notes(lines[run.name], block.body, run, page))
    report.raise_problems()
    return notes


def _difference(match: Match, runs: list[Run], titles: list[str], index: int, strings: Strings) -> str:
    """A sentence on how many points end up elsewhere in run `index`."""
    noisy = any(runs[which].trace.labels.min() < 0 for which in (index, match.against))
    key = "compare.elsewhere_or_noise" if noisy else "compare.elsewhere_in"
    counts = strings(key, count=match.elsewhere, total=len(runs[index].points), title=titles[index])
    return strings("compare.elsewhere", title=titles[match.against], counts=counts)


def _printed_steps(run: Run) -> list[int]:
    """The start and the end. Frames of a photo are heavy, and its end says all."""
    last = len(run.trace.steps) - 1
    return [last] if run.dataset.image else [0, last]
