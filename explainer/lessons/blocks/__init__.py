"""The blocks of a lesson. Each is a module here with `render(block, page) -> str`, and a name in this table."""

from importlib import import_module
from typing import TYPE_CHECKING

from explainer.lessons.block import Block

if TYPE_CHECKING:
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
    "timeline",
    "note",
    "details",
)


def render_block(block: Block, page: "Page") -> str:
    # Imported on first use, so that a build pays only for the blocks in its course.
    return str(import_module(f"{__name__}.{block.name}").render(block, page))
