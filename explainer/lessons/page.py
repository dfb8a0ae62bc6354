"""One page while it is being made: what a block may ask for, and what the page turns out to need."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup, escape

from explainer.errors import Place, Report
from explainer.figures.render_queue import RenderQueue
from explainer.files import signature
from explainer.lessons import values
from explainer.lessons.block import Block
from explainer.lessons.link_targets import LinkTarget
from explainer.lessons.links import PageLinks, linked_lesson, resolve
from explainer.lessons.markdown.lesson_text import LessonText
from explainer.lessons.markdown.outline import Outline
from explainer.lessons.markdown.render import Renderer, title_html, without_paragraph
from explainer.lessons.markdown.source import Line, Source
from explainer.scenarios import Run, Scenarios
from explainer.scenarios.trace_json import trace_chunks
from explainer.theme import Theme
from explainer.theme.scripts import script_json

Producer = Callable[[], Iterable[bytes]]

# Random, so that no lesson or table can spell a placeholder. It never reaches the output.
_LATER = f"later-{secrets.token_hex(8)}"
OPENING_SPOT = f"{_LATER}-opening"
PLACEHOLDER = re.compile(rf"({_LATER}-(?:\d+-|opening))")
_TRANSLATED = {"note", "tip", "important", "warning", "caution", "hint", "example", "solution", "answer", "code"}


@dataclass(frozen=True)
class BuildContext:
    """What all the pages of a build share."""

    root: Path
    theme: Theme
    scenarios: Scenarios
    queue: RenderQueue
    draft: bool
    link_targets: Sequence[LinkTarget]
    # Whether labs will be able to run. Asking may fetch their Python.
    has_python: Callable[[], bool] = lambda: False


class Page:
    # False for a page that leaves without a site around it.
    publishes = True

    def __init__(self, context: BuildContext, file: Path, slug: str) -> None:
        self.file, self.slug, self.href = file, slug, quote(f"{slug}.html")
        self.context, self.root, self.draft = context, context.root, context.draft
        self.scenarios, self.queue = context.scenarios, context.queue
        self.theme, self.strings = context.theme, context.theme.strings
        self.report = Report()
        # What `explainer check` fails on, but a build only mentions.
        self.warnings = Report()
        self.content = Markup()
        # What stands for the lesson on the home page.
        self.picture = Markup()
        self.outline = Outline()
        self.questions: list[str] = []
        self.labs: list[Place] = []
        self.has_python = context.has_python
        self._links = PageLinks(self.root, file, self.href, context.link_targets, self.report, self.warnings)
        self.links, self.files = self._links.links, self._links.files
        self.runs: dict[str, Run] = {}
        # What follows the bar in each block's first line, which is usually a scenario's name.
        self.block_arguments: set[str] = set()
        self.scripts: list[str] = []
        self.offered_scripts: list[str] = []
        self.opening_scripts: list[str] = []
        self.opening_data: list[str] = []
        self.styles: list[str] = []
        self.embedded: dict[str, Markup] = {}
        self.published: dict[str, Producer] = {}
        self.published_if_linked: dict[str, Producer] = {}
        self._later: list[Callable[[], str]] = []
        self._ids: Counter[str] = Counter()

    @cached_property
    def _renderer(self) -> Renderer:
        """A page that comes from the cache needs none."""
        return Renderer(self, self.outline)

    @property
    def title(self) -> str:
        return self.outline.title

    def read(self, source: Source, render_block: Callable[[Block, "Page"], str]) -> None:
        self._render_block = render_block
        self.content = Markup(self._renderer.document(source))

    def run(self, name: str, place: Place) -> Run:
        if not name:
            raise place.error("this block needs a scenario. Name one after a bar, as in: /// player | iris")
        run = self.runs[name] = self.scenarios.run(name, place)
        self.report.include(Report(notices=run.notices))
        return run

    def markdown(self, source: Source) -> Markup:
        return Markup(self._renderer.render(source))

    def inline(self, text: str, place: Place) -> Markup:
        """One line of Markdown, with no <p> around it."""
        return Markup(self._renderer.inline(Source(place.file, (Line(text, place.line),))))

    def fill(self, text: str, place: Place) -> str:
        """`text` with its values in full, the same in every language."""
        return values.fill(text, place, self, for_readers=False)

    def value(self, expression: str, place: Place) -> str:
        return values.value_text(expression, place, self)

    def fill_maths(self, tex: str, place: Place) -> str:
        return values.fill_maths(tex, place, self, self.value)

    def resolve_links(self, html: str, source: Source) -> str:
        return resolve(html, source, self._links)

    def link_text(self, address: str, place: Place) -> str:
        if not (lesson := linked_lesson(address, place, self._links)):
            return str(escape(address))
        if lesson.number:
            return str(escape(self.strings("page.lesson_link", number=lesson.number)))
        if lesson.href == "index.html":
            return str(escape(self.strings("page.home")))
        # This page is read again when that title changes.
        self.files[lesson.path] = signature(lesson.path)
        return title_html(LessonText(lesson.path, self.root).source(), self) or str(escape(lesson.path.stem))

    def directive(self, name: str, argument: str, place: Place, inside: Source) -> str:
        self.block_arguments.add(argument)
        return self._render_block(Block(name, argument, place, inside, self.fill), self)

    def callout(self, name: str, title: str, body: str, fold: bool, is_open: bool = False) -> str:
        heading = Markup(title) or (self.strings(f"callout.{name}") if name in _TRANSLATED else name.capitalize())
        block = "details" if fold else "note"
        self.use(styles=[block])
        return self.render(f"blocks/{block}.html", title=heading, body=Markup(body), open=is_open, kind=name)

    def caption(self, block: Block) -> Markup:
        return Markup(without_paragraph(self._renderer.render(block.body)))

    def render(self, template: str, /, **context: object) -> Markup:
        return self.theme.render(template, **context)

    def use(self, scripts: Iterable[str] = (), styles: Iterable[str] = ()) -> None:
        self.scripts = list(dict.fromkeys([*self.scripts, *scripts]))
        self.styles = list(dict.fromkeys([*self.styles, *styles]))

    def offer_script(self, name: str) -> None:
        """Carry a module that a script loads with `offeredScript`, or by another computed name."""
        self.offered_scripts.append(name)

    def open_with(self, scripts: Iterable[str]) -> str:
        """A spot where the first of `scripts` runs before the page is read any further. A page has one at most.

        It has the other `scripts` at hand, and the data embedded so far.
        """
        self.opening_scripts, self.opening_data = list(scripts), list(self.embedded)
        return OPENING_SPOT

    def embed(self, key: str, make: Callable[[], object]) -> str:
        """Carry JSON, once however many blocks ask, for `data(key)` in a script."""
        if key not in self.embedded:
            self.embedded[key] = script_json(make())
        return key

    def unique_id(self, prefix: str) -> str:
        # A heading's anchor never holds a capital, so the two cannot clash.
        self._ids[prefix] += 1
        return f"{prefix}-N{self._ids[prefix]}"

    def later(self, make: Callable[[], str]) -> Markup:
        """A placeholder for HTML that waits on a drawing, so that reading and drawing overlap."""
        self._later.append(cache(make))
        return Markup(f"{_LATER}-{len(self._later) - 1}-")

    def fill_in(self, html: str) -> str:
        """Wait for whatever the placeholders in `html` stand for."""
        return re.sub(rf"{_LATER}-(\d+)-", lambda found: self.fill_in(str(self._later[int(found[1])]())), html)

    def publish(self, path: str, make: Producer, only_if_linked: bool = False) -> None:
        """Add a file to the site. It may depend on its path, the theme and this page's runs, but on nothing else."""
        (self.published_if_linked if only_if_linked else self.published).setdefault(path, make)

    def publish_trace(self, run: Run) -> None:
        """For a block that shows the whole run. One that only quotes a number publishes no rows."""
        self.publish(f"traces/{run.name}.json", lambda: trace_chunks(run))
