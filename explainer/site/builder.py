"""Reads a course into the files of its site, without writing any."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from explainer.cache import Cache
from explainer.errors import AuthorError, Place, Report
from explainer.figures.render_queue import RenderQueue
from explainer.files import signature
from explainer.lessons.blocks import render_block
from explainer.lessons.markdown.lesson_text import LessonText
from explainer.lessons.page import BuildContext, Page, Producer
from explainer.scenarios import Scenarios
from explainer.site.broken_links import broken_links
from explainer.site.course import LessonFile, Settings, held_back_files, lesson_files, link_targets, read_settings
from explainer.site.layout import LessonEntry
from explainer.site.overrides import check_overrides
from explainer.site.pages import chosen_picture, site_files
from explainer.site.runtime.bundle import Bundle, Need
from explainer.theme import Strings, Theme
from explainer.theme.sources import Sources


@dataclass(frozen=True)
class Site:
    course: Settings
    context: BuildContext
    pages: list[Page]
    entries: list[LessonEntry]
    # Calling a producer waits for whatever the file still needs drawn.
    files: dict[str, Producer]
    report: Report


class Builder:
    """Call `assemble` again after an edit: unchanged lessons and runs are reused."""

    def __init__(
        self,
        course: Path,
        cache: Cache,
        draft: bool = False,
        queue: RenderQueue | None = None,
        python: Need = "without",
    ) -> None:
        self.root, self.draft = course, draft
        self.queue = queue or RenderQueue(cache, Strings({}), Report())
        self.scenarios = Scenarios(course, cache)
        self.python = Bundle(python)
        # A build only mentions these two. `explainer check` fails on them.
        self.warnings = Report()
        self.unused: list[str] = []
        self._context: BuildContext | None = None
        self._context_key: object = None
        self._pages: dict[Path, tuple[str, Page]] = {}

    def close(self) -> None:
        self.queue.close()

    def assemble(self) -> Site:
        """Raises every problem in the course at once."""
        report, self.warnings = Report(), Report()
        self.scenarios.refresh()
        settings = read_settings(self.root, report)
        listed = lesson_files(self.root, report)
        context = self._current_context(settings, listed, report)
        home = self._page(context, self.root / "index.md", "index")
        lessons = [self._page(context, lesson.path, lesson.slug) for lesson in listed]
        for page in [home, *lessons]:
            report.include(page.report)
            self.warnings.include(page.warnings)
        pictures = {}
        for page in lessons:
            with report.collecting():
                if picture := chosen_picture(page):
                    pictures[page.slug] = picture
        self._check_unused_scenarios(report)

        files: dict[str, Producer] = {}
        with report.collecting():
            entries = [
                LessonEntry.of(page, file.number, settings.part_of(file))
                for page, file in zip(lessons, listed, strict=True)
            ]
            python = self.python.add_to([home, *lessons], report)
            files = python | site_files(settings, home, lessons, entries, pictures)
            self.warnings.include(Report(broken_links([home, *lessons], files)))
        report.raise_problems()
        report.include(Report(notices=self.warnings.problems))
        return Site(settings, context, lessons, entries, files, report)

    def _current_context(self, settings: Settings, listed: list[LessonFile], report: Report) -> BuildContext:
        targets = link_targets(self.root, listed)
        sources = Sources(self.root)
        check_overrides(sources, settings.language, report)
        key = _signatures(sources.course_files.values()), settings.language, targets
        if self._context is None or key != self._context_key:
            theme = self._context_key = None
            with report.collecting():
                theme, self._context_key = Theme(self.root, settings.language), key
            # With our own theme standing in for a faulty one, the lessons are still checked.
            theme = theme or Theme(None, settings.language)
            self._context = BuildContext(
                self.root, theme, self.scenarios, self.queue, self.draft, targets, self.python.is_available
            )
            self._pages.clear()
        self.queue.report, self.queue.strings = report, self._context.theme.strings
        return self._context

    def _page(self, context: BuildContext, path: Path, slug: str) -> Page:
        if path in self._pages and self._still_current(*self._pages[path]):
            return self._pages[path][1]
        page, signatures = Page(context, path, slug), _signatures([path])
        with page.report.collecting():
            _read(page)
        self._pages[path] = signatures + _signatures(page.files), page
        return page

    def _still_current(self, signatures: str, page: Page) -> bool:
        # A problem or a broken link may have been mended in some other file.
        if page.report.problems or any(not link.target.endswith(".html") for link in page.links):
            return False
        with suppress(AuthorError):
            same_runs = all(self.scenarios.run(name, Place(page.file)) is run for name, run in page.runs.items())
            return same_runs and signatures == _signatures([page.file, *page.files])
        return False

    def _check_unused_scenarios(self, report: Report) -> None:
        """A scenario that no lesson names is checked but not published. One held back with its lesson is neither."""
        held_back = ""
        for path in held_back_files(self.root):
            with suppress(AuthorError):
                text = LessonText(path, self.root)
                # Front matter is no part of the text. Its picture is added as a block would name it.
                held_back += f"{text.source().text}\n| {text.settings.get('picture') or ''}\n"
        unshown = [name for name in self.scenarios.names if name not in self.scenarios.used and name[0] != "_"]
        self.unused = [name for name in unshown if not re.search(rf"[|,{{] *{re.escape(name)}(?![\w-])", held_back)]
        for name in self.unused:
            with report.collecting():
                self.scenarios.run(name, Place(self.root / "scenarios" / f"{name}.toml"))


def _read(page: Page) -> None:
    is_home = page.slug == "index"
    if is_home and not os.path.lexists(page.file):
        return
    # index.md is the only draft that gets this far.
    if not (text := LessonText(page.file, page.root)).is_draft:
        page.read(text.source(), render_block)
    if not page.title and not is_home:
        raise Place(page.file).error("this lesson has no title. Start it with a heading, as in: # The idea")


def _signatures(paths: Iterable[Path]) -> str:
    return "".join(f"{path}:{signature(path)}\n" for path in paths)
