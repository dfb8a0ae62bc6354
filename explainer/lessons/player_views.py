"""The table of views. Each is templates/scripts/views/NAME.js, and may have a module that prepares its data."""

from importlib import import_module

from explainer.errors import Place, suggest
from explainer.lessons.page import Page
from explainer.scenarios import Run

VIEWS = {
    "scatter": None,
    "parallel": "explainer.lessons.views.parallel",
    "image": "explainer.lessons.views.image",
    "frames": None,
}


def default_view(run: Run) -> str:
    return "image" if run.dataset.image else "scatter"


def prepare_view(name: str, run: Run, page: Page, place: Place) -> dict[str, object]:
    """Give the page what the view needs, and return the data for its script."""
    if name not in VIEWS:
        raise place.error(f"there is no view '{name}'. {suggest(name, VIEWS)}")
    page.offer_script(f"views/{name}")
    module = VIEWS[name]
    return import_module(module).prepare(run, page, place) if module else {}
