"""`story | NAME`: passages that scroll past a pinned figure, each tied to a step."""

from typing import Literal

import numpy as np

from explainer.lessons.block import Block, Options
from explainer.lessons.packing import embed_run
from explainer.lessons.page import Page
from explainer.lessons.passages import read_passages
from explainer.lessons.player_views import default_view, prepare_view
from explainer.lessons.plot_notes import plot_notes
from explainer.lessons.strip import strip

MOST_FRAMES = 6


class StoryOptions(Options):
    view: Literal["scatter", "image"] | None = None


def render(block: Block, page: Page) -> str:
    options = block.options(StoryOptions)
    run = page.run(block.argument, block.place)
    passages = read_passages(block, run, page)
    if not passages:
        return ""
    view = options.view or default_view(run)
    steps = sorted({passage.step for passage in passages})
    spread = np.linspace(0, len(steps) - 1, min(len(steps), MOST_FRAMES)).round().astype(int)

    page.use(scripts=["blocks/story"], styles=["plot", "story"])
    return page.render(
        "blocks/story.html",
        name=run.name,
        view=view,
        passages=passages,
        setup={
            "run": embed_run(run, page),
            "data": prepare_view(view, run, page, block.place_of("view")),
            "cues": [{"step": passage.step, "bare": passage.bare, "layers": passage.layers} for passage in passages],
        },
        notes=plot_notes([run], view, page),
        strip=strip(run, page, [steps[index] for index in spread]),
    )
