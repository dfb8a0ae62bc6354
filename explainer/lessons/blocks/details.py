"""`details`: a "go deeper" fold."""

from explainer.lessons.block import Block, Options
from explainer.lessons.page import Page


class DetailsOptions(Options):
    open: bool = False


def render(block: Block, page: Page) -> str:
    page.use(styles=["details"])
    options = block.options(DetailsOptions)
    title = page.inline(block.written_argument, block.place)
    return page.render("blocks/details.html", title=title, body=page.markdown(block.body), open=options.open)
