"""`compare | A, B`: two to four runs side by side, on one set of controls."""

from typing import Literal

from explainer.errors import Report
from explainer.lessons.block import Block, CommaList, Options
from explainer.lessons.comparison import same_rows, same_space, shared_colours
from explainer.lessons.packing import embed_run
from explainer.lessons.page import Page
from explainer.lessons.player_options import LAYERS, Layers, step_index, true_layers
from explainer.lessons.player_views import prepare_view
from explainer.lessons.plot_notes import plot_notes
from explainer.lessons.strip import strip
from explainer.scenarios import Run

FEWEST_RUNS, MOST_RUNS = 2, 4


class CompareOptions(Options):
    titles: CommaList[str] | None = None
    step: str = "0"
    layers: Layers = ["regions", "trails"]  # noqa: RUF012
    view: Literal["scatter", "image"] | None = None


def render(block: Block, page: Page) -> str:
    options = block.options(CompareOptions)
    runs = _runs(block, page)
    titles = options.titles or [run.title for run in runs]
    if len(titles) != len(runs):
        raise block.place_of("titles").error(
            f"there are {len(runs)} runs, but titles lists {len(titles)}. Give one title a run, with commas between."
        )
    count = max(len(run.trace.steps) for run in runs)
    step = step_index(options.step, count, block.place_of("step"))
    view = options.view or ("image" if all(run.dataset.image for run in runs) else "scatter")

    page.use(scripts=["blocks/compare"], styles=["plot", "controls", "player", "compare"])
    plots: list[dict[str, object]] = [
        {"run": embed_run(run, page), "data": prepare_view(view, run, page, block.place_of("view"))} for run in runs
    ]
    counts = _match(runs, titles, plots, page) if view == "scatter" else []
    for run, plot in zip(runs, plots, strict=True):
        plot["space"] = next(index for index, other in enumerate(runs) if same_space(other, run))
    return page.render(
        "blocks/compare.html",
        names=[run.name for run in runs],
        titles=titles,
        view=view,
        count=count,
        step=step,
        switches=[layer for layer in LAYERS if view == "scatter" and any(layer in true_layers(run) for run in runs)],
        setup={"plots": plots, "count": count, "layers": options.layers},
        notes=counts + plot_notes(runs, view, page),
        any_elsewhere=any(plot.get("elsewhere") for plot in plots),
        strips=[strip(run, page, [0, len(run.trace.steps) - 1]) for run in runs],
        caption=page.caption(block),
    )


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


def _match(runs: list[Run], titles: list[str], plots: list[dict[str, object]], page: Page) -> list[str]:
    """Colour each plot after the first on the same rows, and say how many of its points end up elsewhere."""
    leaders = [next(i for i, other in enumerate(runs) if same_rows(other, run, page.scenarios)) for run in runs]
    sentences = []
    for leader in sorted(set(leaders)):
        members = [index for index, own in enumerate(leaders) if own == leader]
        matched = shared_colours([runs[index].trace for index in members])
        labels = runs[leader].trace.labels
        for index, colours in zip(members[1:], matched[1:], strict=True):
            count = int((colours[runs[index].trace.labels] != labels).sum())
            plots[index] |= {"colours": colours.tolist(), "against": leader, "elsewhere": count}
            key = "compare.elsewhere" if index == members[1] else "compare.elsewhere_too"
            sentences.append(
                page.strings(key, count=count, total=len(labels), title=titles[index], other=titles[leader])
            )
    return sentences
