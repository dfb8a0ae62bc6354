"""The parallel-coordinates view. It reads all that it needs from the embedded run."""

from explainer.errors import Place
from explainer.lessons.page import Page
from explainer.scenarios import Run


def prepare(run: Run, page: Page, place: Place) -> dict[str, object]:
    page.use(styles=["plot", "tables", "parallel", "parallel-axis", "parallel-directions"])
    return {}
