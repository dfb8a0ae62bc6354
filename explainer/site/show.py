"""`explainer.show`: blocks in a notebook."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from textwrap import dedent
from typing import Any

from explainer.cache import Cache
from explainer.core import Trace
from explainer.errors import Place
from explainer.figures.render_queue import RenderQueue
from explainer.figures.run_images import RunImages
from explainer.figures.summaries import describe
from explainer.files import data_url, one_line
from explainer.lessons.markdown.comments import without_comments
from explainer.lessons.markdown.source import Line, Source
from explainer.lessons.playback.options import step_index
from explainer.scenarios import Run, run_from_trace
from explainer.site.bare_page import BarePage, BarePages
from explainer.theme.captions import caption

# Mistakes are given at a line of this name, and pictures are looked for beside it.
_TEXT = Path("<text>")


@dataclass(frozen=True, repr=False)
class Shown:
    """What a notebook shows as a frame, and `explainer.export` saves. `run` is set for the player of one Trace."""

    pages: BarePages
    bare: BarePage
    run: Run | None = None
    step: str = "last"

    def __repr__(self) -> str:
        return f"Shown({self.bare.title!r})"

    def _repr_html_(self) -> str:
        page = self.bare.page
        # A run that is only quoted keeps its rows private, so it is not drawn.
        played = [run for run in page.runs.values() if f"traces/{run.name}.json" in page.published]
        return self.pages.frame(self.bare, [self._still(run) for run in played])

    def _still(self, run: Run) -> tuple[str, str, str]:
        strings = self.pages.theme.strings
        # The end of a run could be the answer to a question.
        step = 0 if self.bare.page.questions else step_index(self.step, len(run.trace.steps), Place(_TEXT))
        with RenderQueue(Cache(None), strings, self.pages.report) as queue:
            picture = data_url("image/png", RunImages(queue, run).frames([step])[0])
        return picture, describe(run, step, strings), caption(run.trace, step, strings, run.dataset.names)


def show(what: str | Trace, /, course: str | PathLike[str] | None = None, **named: Any) -> Shown:
    """Show Markdown with blocks, or the player of one Trace.

    With Markdown, each keyword names a Trace that blocks and `{{ }}` values may use, beside the scenarios of `course`.
    With a Trace, each keyword is an option of the `player` block. A mistake raises `AuthorError`.
    """
    if isinstance(what, Trace):
        runs = {"run": run_from_trace(what)}
        options = [f"    {name}: {text}" for name, value in named.items() for text in _option_texts(name, value)]
        text = "\n".join(["/// player | run", *options, "///"])
    elif not isinstance(what, str):
        raise TypeError(f"show takes Markdown or a Trace, not {type(what).__name__}. Cluster the points first.")
    elif others := [name for name, trace in named.items() if not isinstance(trace, Trace)]:
        raise TypeError(f"'{others[0]}' must be a Trace, such as explainer.kmeans gives. Options go in the Markdown.")
    else:
        runs, text = {name: run_from_trace(trace, name) for name, trace in named.items()}, dedent(what)
    pages = BarePages(Path(course) if course else None, Cache(None), runs)
    lines = [Line(line, number) for number, line in enumerate(text.splitlines(), 1)]
    bare = pages.render(Source(_TEXT, tuple(without_comments(_TEXT, lines))), Path())
    pages.report.print_notices()
    if isinstance(what, Trace):
        return Shown(pages, bare, runs["run"], str(named.get("step", "last")))
    return Shown(pages, bare)


def _option_texts(name: str, value: object) -> list[str]:
    """A list is one option with commas, but each of several notes has a line of its own."""
    texts = [one_line(str(item)) for item in (value if isinstance(value, list | tuple) else [value])]
    return texts if name == "note" else [", ".join(texts)]
