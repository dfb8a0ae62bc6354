"""A page that is only a player, for embedding and for Jupyter."""

from pathlib import Path

from explainer.cache import Cache
from explainer.core import Trace
from explainer.errors import Place, Report
from explainer.figures.render_queue import RenderQueue
from explainer.lessons.blocks import render_block
from explainer.lessons.markdown.source import Line, Source
from explainer.lessons.page import BuildContext, Page
from explainer.scenarios import Run, Scenarios, run_from_trace
from explainer.site.course import Settings
from explainer.site.layout import document
from explainer.theme import Theme


class _OneRun(Page):
    only: Run
    publishes = False

    def run(self, name: str, place: Place) -> Run:
        return self.only


def lone_page(run: Run, theme: Theme, accent: str | None = None, draft: bool = False) -> str:
    cache, here = Cache(None), Path()
    with RenderQueue(cache, theme.strings, Report()) as queue:
        page = _OneRun(BuildContext(here, theme, Scenarios(here, cache), queue, draft, []), here, "player")
        page.only = run
        page.read(Source(here, (Line("/// player | run", 1), Line("///", 2))), render_block)
        page.report.raise_problems()
        page.use(styles=["lone"])
        settings = Settings.model_validate({"title": run.title, "language": theme.language, "accent": accent})
        return b"".join(document("lone.html", page, settings)()).decode()


def notebook_player(trace: Trace) -> str:
    """In a frame, so that the player's styles and ids stay apart from the notebook's."""
    theme = Theme()
    return str(theme.render("notebook.html", page=lone_page(run_from_trace(trace), theme, draft=True)))
