"""The image view: a photo redrawn in k colours."""

from explainer.errors import Place
from explainer.lessons.page import Page
from explainer.scenarios import Run


def prepare(run: Run, page: Page, place: Place) -> dict[str, object]:
    photo = run.dataset.image
    if photo is None:
        raise place.error(
            f"the image view needs a photo, and '{run.name}' has none. "
            'Choose another view, or put image = "FILE" under the scenario\'s [data].'
        )
    page.use(styles=["image"])
    return {"before": photo.bytes_before, "after": photo.bytes_after(run.trace.k)}
