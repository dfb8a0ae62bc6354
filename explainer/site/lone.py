"""A page that is only a player, for embedding and for Jupyter."""

from contextlib import closing
from pathlib import Path

from explainer.cache import Cache
from explainer.core import Trace
from explainer.errors import Place, Report
from explainer.figures.studio import Studio
from explainer.lessons.page import Page, Workshop
from explainer.lessons.source import Line, Source
from explainer.scenarios import Run, Scenarios, run_from_trace
from explainer.site.course import Settings
from explainer.site.layout import document
from explainer.theme import Theme


class _OneRun(Page):
    only: Run
    publishes = False

    def run(self, name: str, place: Place) -> Run:
        return self.only


def lone_page(run: Run, draft: bool = False) -> str:
    theme, cache, here = Theme(), Cache(None), Path()
    with closing(Studio(cache, theme.strings, Report())) as studio:
        page = _OneRun(Workshop(here, theme, Scenarios(here, cache), studio, cache, draft, {}), here, "player")
        page.only = run
        page.read(Source(here, (Line("/// player | run", 1), Line("///", 2))))
        page.report.raise_problems()
        page.use(styles=["lone"])
        return b"".join(
            document("lone.html", page, Settings.model_validate({"title": run.title or run.name}))()
        ).decode()


def notebook_player(trace: Trace) -> str:
    """In a frame, because a notebook's own page cannot take a second import map."""
    return str(Theme().render("notebook.html", page=lone_page(run_from_trace(trace), draft=True)))
