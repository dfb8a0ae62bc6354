"""`note`: a callout, with an optional title."""

from explainer.lessons.block import Block
from explainer.lessons.page import Page


def render(block: Block, page: Page) -> str:
    page.use(styles=["note"])
    title = page.inline(block.written_argument, block.place)
    return page.render("blocks/note.html", title=title, body=page.markdown(block.body))
