"""One lesson read apart from its site, so that an author can try it or make an exam of it without publishing it."""

from dataclasses import dataclass
from pathlib import Path

from explainer.cache import Cache
from explainer.errors import Place, Report
from explainer.figures.render_queue import RenderQueue
from explainer.files import existing_file
from explainer.lessons.blocks import render_block
from explainer.lessons.links import MARKDOWN_SUFFIXES
from explainer.lessons.markdown.lesson_text import LessonText
from explainer.lessons.markdown.source import Source
from explainer.lessons.page import BuildContext, Page, Producer
from explainer.scenarios import Scenarios
from explainer.site.course import Settings, lesson_files, link_targets, read_settings
from explainer.site.layout import LessonEntry
from explainer.site.pages import site_files
from explainer.theme import Theme


@dataclass(frozen=True)
class HeldBackLesson:
    """A lesson, with the course that it lies in. Its links may lead to the published lessons."""

    path: Path
    course: Settings
    context: BuildContext

    @classmethod
    def open(cls, path: Path, cache: Cache, draft: bool = False) -> "HeldBackLesson":
        path = existing_file(path, None, Place(path))
        if path.suffix.lower() not in MARKDOWN_SUFFIXES:
            raise Place(path).error("this is not a lesson. Name a .md file, such as content/lessons/_homework.md.")
        course = read_settings(root := _course_of(path))
        theme = Theme(root, course.language)
        targets = link_targets(root, lesson_files(root, Report()))
        queue = RenderQueue(cache, theme.strings, Report())
        return cls(path, course, BuildContext(root, theme, Scenarios(root, cache), queue, draft, targets))

    @property
    def is_published(self) -> bool:
        published = (target.path for target in self.context.link_targets if target.href)
        return any(path.exists() and self.path.samefile(path) for path in published)

    @property
    def source(self) -> Source:
        return LessonText(self.path, self.context.root).source()

    def read(self) -> Page:
        """As an ordinary page. Raises its mistakes."""
        page = Page(self.context, self.path, self.path.stem)
        page.read(self.source, render_block)
        page.report.raise_problems()
        return page

    def files(self, page: Page) -> dict[str, Producer]:
        """Those of a site that has only this lesson."""
        home = Page(self.context, self.context.root / "index.md", "index")
        return site_files(self.course, home, [page], [LessonEntry.of(page, None)])


def _course_of(lesson: Path) -> Path:
    """The nearest folder above the lesson that has a course.toml."""
    for folder in [*lesson.parents, *lesson.absolute().parents]:
        if (folder / "course.toml").is_file() and lesson.parent.resolve().is_relative_to(folder.resolve()):
            return folder
    raise Place(lesson).error("this lesson is in no course. Put it in a course's lessons/, with _ before its name.")
