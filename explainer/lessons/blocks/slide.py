"""`slide | Title`: what is shown only while the lesson is presented."""

from explainer.lessons.block import Block
from explainer.lessons.page import Page


def render(block: Block, page: Page) -> str:
    page.use(styles=["full-screen-button"])
    # Search must not lead to words that the page does not show. The renderer undoes this at the end of the block.
    page.outline.withheld = True
    title = page.inline(block.written_argument, block.place)
    asked = len(page.questions) + len(page.labs)
    body = page.markdown(block.body)
    if len(page.questions) + len(page.labs) > asked:
        raise block.place.error(
            "this slide holds a question, which a reader of the page could not reach. "
            "Move the question after the slide: it is presented there too."
        )
    if not title and block.body.blank:
        raise block.place.error("this slide is empty. Give it a title, as in '/// slide | Title', or some text.")
    return page.render("blocks/slide.html", title=title, body=body)
