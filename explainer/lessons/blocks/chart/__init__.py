"""`/// chart | NAME`: a matplotlib figure of a run, with its meaning in words."""

from collections.abc import Callable
from functools import partial

from explainer.errors import Report
from explainer.figures.render_queue import PendingImages
from explainer.lessons.block import Block
from explainer.lessons.blocks.chart import measures, plots
from explainer.lessons.blocks.chart.parts import Chart, ChartOptions
from explainer.lessons.page import Page
from explainer.lessons.playback.notes import Note, lettered, read_notes, read_spots
from explainer.lessons.playback.options import step_index
from explainer.scenarios import Run
from explainer.theme import Strings

Kind = Callable[[Run, ChartOptions, Block, Strings], Chart]

# What makes each kind, and the options that it reads.
KINDS: dict[str, tuple[Kind, set[str]]] = {
    "frame": (plots.frame, {"step", "note"}),
    "storyboard": (plots.storyboard, {"steps"}),
    "elbow": (measures.elbow, {"max_k", "mark"}),
    "silhouette": (measures.silhouette, {"max_k", "mark", "show"}),
    "gap": (measures.gap, {"max_k", "mark"}),
    "outcomes": (plots.outcomes, {"tries"}),
    "dendrogram": (plots.dendrogram, {"step"}),
    "k-distance": (measures.k_distance, set()),
}
# A picture takes about as long to draw as this many frames.
_WORK_A_PANEL = 5


def render(block: Block, page: Page) -> str:
    options = read_options(block)
    run = page.run(block.argument, block.place)
    if notes := _notes(block, options, run, page):
        chart = plots.frame(run, options, block, page.strings, [note.pin for note in notes])
    else:
        chart = KINDS[options.kind][0](run, options, block, page.strings)
    page.use(styles=["chart"])
    pictures = []
    if not page.draft:
        what = repr(("chart", options.kind, run.fingerprint, chart.identity))
        images = page.queue.submit(what, chart.prepare, _WORK_A_PANEL * len(chart.panels))
        for number in range(len(chart.panels)):
            pictures.append(page.later(partial(_picture, images, number, page.unique_id("chart"))))
    caption = page.caption(block)
    figure = partial(
        page.render, "blocks/chart.html", kind=options.kind, chart=chart, pictures=pictures, caption=caption
    )
    if page.draft or not notes:
        return figure(notes=lettered(notes))
    page.use(scripts=["blocks/chart"])

    def with_pins() -> str:
        [[top_left, bottom_right, *spots]] = read_spots(images.result()[-1])
        return figure(notes=lettered(notes, spots), area=top_left + bottom_right)

    return page.later(with_pins)


def _notes(block: Block, options: ChartOptions, run: Run, page: Page) -> list[Note]:
    if not block.notes:
        return []
    if run.dataset.image:
        raise block.place_of("note").error("a note is pinned to a plot, and this chart shows a photo. Remove it.")
    step = step_index(options.step, len(run.trace.steps), block.place_of("step"))
    return read_notes(block.notes, block.body, run, page, step)


def _picture(images: PendingImages, number: int, id_prefix: str) -> str:
    svg = images.result()[number].decode()
    return svg.replace('id="@', f'id="{id_prefix}-').replace('"url(#@', f'"url(#{id_prefix}-')


def read_options(block: Block) -> ChartOptions:
    """An option of another kind is a mistake."""
    options, report = block.options(ChartOptions), Report()
    for name in sorted(options.model_fields_set - {"kind"} - KINDS[options.kind][1]):
        kinds = " or ".join(kind for kind, (_, names) in KINDS.items() if name in names)
        report.problem(block.place_of(name), f"'{name}' is only for a chart of kind {kinds}. Set kind, or remove it.")
    report.raise_problems()
    return options
