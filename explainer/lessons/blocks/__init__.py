"""The blocks of a lesson. Each is a module here with `render(block, page) -> str`, and a name in this table."""

from importlib import import_module
from typing import TYPE_CHECKING

from explainer.errors import suggest

# The Markdown extension reads the table for every host, so importing it must be quick.
if TYPE_CHECKING:
    from explainer.lessons.block import Block
    from explainer.lessons.page import Page

BLOCKS = (
    "player",
    "compare",
    "story",
    "playground",
    "data",
    "clusters",
    "chart",
    "quiz",
    "challenge",
    "code",
    "lab",
    "timeline",
    "note",
    "details",
    "slide",
)


def render_block(block: "Block", page: "Page") -> str:
    from explainer.lessons.block import Options

    if block.name not in BLOCKS:
        page.markdown(block.body)
        raise block.place.error(f"there is no block called '{block.name}'. {suggest(block.name, BLOCKS)}")
    # Imported on first use, so that a build pays only for the blocks in its course.
    html = str(import_module(f"{__name__}.{block.name}").render(block, page))
    if block.written_options and not block.options_were_read:
        block.options(Options)
    return html
