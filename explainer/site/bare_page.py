"""Markdown with our blocks as a page with no site around it: for a frame, a notebook or a report."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from explainer.cache import Cache, digest
from explainer.errors import Place, Report, suggest
from explainer.figures.render_queue import RenderQueue
from explainer.lessons.blocks import render_block
from explainer.lessons.markdown.source import Source
from explainer.lessons.page import BuildContext, Page
from explainer.scenarios import Run, Scenarios
from explainer.site.broken_links import broken_links
from explainer.site.course import Settings, lesson_files, link_targets, read_settings
from explainer.site.layout import LessonEntry, document
from explainer.theme import Theme


class _Runs(Scenarios):
    """The scenarios of a course, if there is one, and runs that were made in Python."""

    def __init__(self, course: Path | None, cache: Cache, given: Mapping[str, Run]) -> None:
        super().__init__(course, cache)
        self._given = given

    @property
    def names(self) -> list[str]:
        return [*self._given, *(super().names if self._root else [])]

    def run(self, name: str, named_at: Place) -> Run:
        if name in self._given:
            return self._given[name]
        if self._root:
            return super().run(name, named_at)
        advice = suggest(name, self._given) if self._given else "Name the course that has it, with the option 'course'."
        raise named_at.error(f"there is no scenario '{name}'. {advice}")


class _Page(Page):
    publishes = False


@dataclass(frozen=True)
class BarePage:
    html: str
    title: str
    page: Page


class BarePages:
    """Makes pages that take their scenarios, language, accent and templates from one course, or from none."""

    def __init__(self, course: Path | None, cache: Cache, runs: Mapping[str, Run] | None = None) -> None:
        self.settings = read_settings(course) if course else Settings.model_validate({"title": "explainer"})
        self.theme = Theme(course, self.settings.language)
        self.scenarios: Scenarios = _Runs(course, cache, runs or {})
        self.course, self._cache = course, cache
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget all but the theme, and the runs whose files are unchanged."""
        self.scenarios.refresh()
        self.report, course = Report(), self.course
        # A link to a lesson leads to the course's site. If that has no address, the link is plain text.
        site, lessons = self.settings.base_url, link_targets(course, lesson_files(course, Report())) if course else []
        self._lessons = [replace(lesson, href=site + lesson.href if site and lesson.href else "") for lesson in lessons]
        # The pages of one host count their questions together, so that two alike keep separate answers.
        self._questions: list[str] = []

    def render(self, source: Source, root: Path | None = None, name: str = "") -> BarePage:
        """Pictures and other files may come from `root`. By default that is the course, or the folder of `source`.

        A reader's unmarked work is saved under the page's `name`, or else under its text.
        """
        inside = self.course and source.file.resolve().is_relative_to(self.course.resolve())
        root = root or (self.course if inside else None) or source.file.parent
        with RenderQueue(self._cache, self.theme.strings, self.report) as queue:
            context = BuildContext(root, self.theme, self.scenarios, queue, False, self._lessons)
            page = _Page(context, source.file, name or digest(source.text)[:10])
            page.questions = self._questions
            page.read(source, render_block)
            self._check_links(page)
            page.report.raise_problems()
            self.report.include(Report(notices=[*page.report.notices, *page.warnings.problems]))
            page.scripts.insert(0, "site/frame")
            page.use(styles=["bare"])
            title = page.title or next((run.title for run in page.runs.values()), page.strings("page.frame"))
            entry = replace(LessonEntry.of(page, None), title=title)
            return BarePage(b"".join(document("bare.html", page, self.settings, [entry])()).decode(), title, page)

    def _check_links(self, page: Page) -> None:
        known = {unquote(href) for href in [page.href, *(lesson.href for lesson in self._lessons)]}
        for link in (link for link in page.links if link.target not in known):
            advice = "Give its whole address, starting with https://."
            page.report.problem(link.place, f"'{link.target}' leads nowhere from a page that stands alone. {advice}")
        page.warnings.include(Report(broken_links([page], known)))

    def frame(self, bare: BarePage, stills: list[tuple[str, str, str]] | None = None) -> str:
        """A frame keeps the page's styles and ids apart from those of its host."""
        return str(self.theme.render("frame.html", page=bare.html, title=bare.title, stills=stills))
