"""`/// playground | NAME`: k-means live in the page, on a scenario's points or on made-up ones."""

from functools import partial

from explainer.errors import Report
from explainer.lessons.block import Block
from explainer.lessons.blocks.playground import options as choices
from explainer.lessons.blocks.playground.opening import PRESET_POINTS, open_playground, preset_table
from explainer.lessons.blocks.playground.options import BLANK, MOST_POINTS, PlaygroundOptions
from explainer.lessons.page import Page
from explainer.lessons.playback.options import LAYERS, step_index
from explainer.lessons.playback.strip import strip
from explainer.scenarios import Run
from explainer.theme.strings import Strings

_PRESETS = tuple(shape for shape in choices.SHAPES if shape not in ("blobs", BLANK))


def render(block: Block, page: Page) -> str:
    mistakes = Report()
    with mistakes.collecting():
        run = page.run(block.argument, block.place) if block.argument else None
        if run:
            run.need("lloyd", "the playground", block.place)
    with mistakes.collecting():
        options = block.options(PlaygroundOptions)
        _report_unused_options(block, options, mistakes)
    caption = page.caption(block)
    mistakes.raise_problems()
    opening = open_playground(options, run, page.strings)

    presets = (shape for shape in _PRESETS if "shape" in options.controls or shape == options.shape)
    tables = {shape: page.embed(f"preset-{shape}", partial(_packed_preset, shape)) for shape in presets}
    if run:
        tables["scenario"] = page.embed(f"playground-{run.fingerprint[:10]}", opening.table.packed)
    steps = 1 if opening.waits else len(opening.trace.steps)

    page.use(scripts=["blocks/playground"], styles=["plot", "controls", "player", "playground", "playground-settings"])
    page.use(styles=["panels"] if options.panels else [])
    page.offer_script("views/scatter/marks/lloyd")
    return page.render(
        "blocks/playground.html",
        id=page.unique_id("playground"),
        name=run.name if run else "playground",
        title=run.title if run else "",
        note=_note(run, page.strings) if run else "",
        opening={
            "shape": "scenario" if run else options.shape,
            "recipe": {"n": options.points, "clusters": options.clusters, "spread": options.spread, "seed": 0},
            "k": opening.k,
            "init": opening.init,
            "seed": opening.seed,
            "start": opening.start,
            "tables": tables,
            "step": step_index(options.step, steps, block.place_of("step")),
            "showsEndings": options.step == "last" and not opening.waits,
            "layers": options.layers,
            "tools": [tool for tool in choices.TOOLS if tool in options.controls],
            "mostPoints": MOST_POINTS,
            "mostPresetPoints": PRESET_POINTS,
        },
        steps=steps,
        controls=options.controls,
        panels=options.panels,
        layers=LAYERS,
        shapes=choices.SHAPES,
        inits=choices.INITS,
        most_clusters=choices.MOST_CLUSTERS,
        most_spread=choices.MOST_SPREAD,
        strip="" if options.shape == BLANK else strip(opening.as_run(), page, publish_frames=False),
        caption=caption,
    )


def _report_unused_options(block: Block, options: PlaygroundOptions, report: Report) -> None:
    """An option that would change nothing is a mistake that its author would not see."""
    if block.argument:
        unused, reason = ["shape", "points", "clusters", "spread"], f"the points come from '{block.argument}'"
    elif options.shape == "blobs":
        unused, reason = [], ""
    else:
        unused, reason = ["clusters", "spread", *["points"] * (options.shape == BLANK)], f"the shape is {options.shape}"
    for option in options.model_fields_set.intersection(unused):
        report.problem(block.place_of(option), f"'{option}' has no effect when {reason}. Remove it.")
    if options.shape in _PRESETS and options.points > PRESET_POINTS:
        report.problem(block.place_of("points"), f"a preset shape has at most {PRESET_POINTS} points. Ask for fewer.")
    if options.shape == BLANK and not {"draw", "paste", "shape", "new-data"}.intersection(options.controls):
        report.problem(block.place_of("controls"), "a blank playground needs a way to get points. Add draw or paste.")


def _packed_preset(shape: str) -> dict[str, object]:
    return preset_table(shape).packed()


def _note(run: Run, strings: Strings) -> str:
    """How the playground's points differ from the scenario's table."""
    rows, columns = run.points.shape
    left_out = len(run.dataset.left_out)
    notes = [
        strings("playground.flattened", count=columns) if columns > 2 else "",
        strings("playground.sampled", held=MOST_POINTS, total=rows) if rows > MOST_POINTS else "",
        strings("player.note_left_out", count=left_out) if left_out else "",
        strings(run.scaling.string("player.note_")) if run.scaling and columns <= 2 else "",
    ]
    return " ".join(filter(None, notes))
