"""Reads a course into the files of its site, without writing any."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache as cache_results
from pathlib import Path

from explainer.cache import Cache, digest
from explainer.errors import AuthorError, Place, Report
from explainer.figures.render_queue import RenderQueue
from explainer.files import signature
from explainer.lessons.blocks import render_block
from explainer.lessons.markdown.lesson_text import LessonText
from explainer.lessons.page import BuildContext, Page, Producer
from explainer.scenarios import Scenarios
from explainer.site.broken_links import broken_links
from explainer.site.course import LessonFile, Settings, held_back_files, lesson_files, link_targets, read_settings
from explainer.site.kept_pages import Dependencies, KeptPage, restore
from explainer.site.layout import LessonEntry
from explainer.site.overrides import check_overrides
from explainer.site.pages import chosen_picture, site_files
from explainer.site.runtime.bundle import Bundle, Need
from explainer.theme import Strings, Theme
from explainer.theme.sources import Sources

_WORD_IN_BRACES = re.compile(r"\{\{([^.{}]+)\.")


@dataclass(frozen=True)
class Site:
    course: Settings
    context: BuildContext
    pages: list[Page]
    entries: list[LessonEntry]
    # Calling a producer waits for whatever the file still needs drawn.
    files: dict[str, Producer]
    report: Report
    # A file that has the same version in two builds has the same bytes. Some files have none.
    versions: dict[str, str]


class Builder:
    """A lesson is read only if neither an earlier `assemble` nor the cache has it as it would be now.

    With `only_checking`, the pages of any kind of build will do, since their notes are the same.
    """

    def __init__(
        self,
        course: Path,
        cache: Cache,
        draft: bool = False,
        queue: RenderQueue | None = None,
        python: Need = "without",
        only_checking: bool = False,
    ) -> None:
        self.root, self.draft, self._cache, self._only_checking = course, draft, cache, only_checking
        self.queue = queue or RenderQueue(cache, Strings({}), Report())
        self.scenarios = Scenarios(course, cache)
        self.python = Bundle(python)
        # A build only mentions these two. `explainer check` fails on them.
        self.warnings = Report()
        self.unused: list[str] = []
        self._context: BuildContext | None = None
        self._context_key = self._theme_key = ""
        self._pages: dict[Path, KeptPage] = {}
        self._used: set[str] = set()
        self._signature = cache_results(signature)

    def close(self) -> None:
        self.queue.close()

    def assemble(self) -> Site:
        """Raises every problem in the course at once."""
        report, self.warnings = Report(), Report()
        self.scenarios.refresh()
        self._used.clear()
        self._signature.cache_clear()
        settings = read_settings(self.root, report)
        listed = lesson_files(self.root, report)
        context = self._current_context(settings, listed, report)
        slugs = {self.root / "index.md": "index"} | {lesson.path: lesson.slug for lesson in listed}
        self._pages = {path: self._kept_or_read(Page(context, path, slug)) for path, slug in slugs.items()}
        home, *lessons = (kept.page for kept in self._pages.values())
        for page in [home, *lessons]:
            report.include(page.report)
            self.warnings.include(page.warnings)
        self._check_unused_scenarios(listed, report)

        files: dict[str, Producer] = {}
        with report.collecting():
            entries = [
                LessonEntry.of(page, file.number, settings.part_of(file))
                for page, file in zip(lessons, listed, strict=True)
            ]
            python = self.python.add_to([home, *lessons], report)
            files = python | site_files(settings, home, lessons, entries)
            self.warnings.include(Report(broken_links([home, *lessons], files)))
        report.raise_problems()
        report.include(Report(notices=self.warnings.problems))
        return Site(settings, context, lessons, entries, files, report, self._versions(settings, entries, files))

    def store_pages(self) -> None:
        """Put the newly read pages in the cache. This waits for their drawings."""
        for kept in self._pages.values():
            if kept.dependencies and not kept.is_stored:
                self._cache.put(_cache_key(kept.page, self.draft), kept.as_bytes())

    def inputs(self) -> dict[str, str] | None:
        """The signature of every file that was read. None if the site could change while they all stay the same."""
        inputs = self.scenarios.signatures(self.unused)
        for kept in self._pages.values():
            if not kept.dependencies or kept.dependencies.has_python is False:
                return None
            inputs |= kept.dependencies.scenario_files | kept.dependencies.files
        return inputs

    def _current_context(self, settings: Settings, listed: list[LessonFile], report: Report) -> BuildContext:
        targets = link_targets(self.root, listed)
        sources = Sources(self.root)
        check_overrides(sources, settings.language, report)
        templates = [f"{name}:{self._signature(path)}" for name, path in sources.course_files.items()]
        self._theme_key = digest(settings.language, *templates)
        key = digest(self._theme_key, repr(targets))
        if self._context is None or key != self._context_key:
            theme, self._context_key = None, ""
            with report.collecting():
                theme, self._context_key = Theme(self.root, settings.language), key
            # With our own theme standing in for a faulty one, the lessons are still checked.
            theme = theme or Theme(None, settings.language)
            self._context = BuildContext(
                self.root, theme, self.scenarios, self.queue, self.draft, targets, self.python.is_available
            )
        self.queue.report, self.queue.strings = report, self._context.theme.strings
        return self._context

    def _kept_or_read(self, page: Page) -> KeptPage:
        kept = self._pages.get(page.file)
        if not (kept and kept.dependencies and self._still_true(kept.dependencies)):
            kept = self._from_cache(page) or self._read(page)
        self._used.update(kept.dependencies.scenarios if kept.dependencies else self.scenarios.used)
        return kept

    def _from_cache(self, page: Page) -> KeptPage | None:
        for draft in (False, True) if self._only_checking else (self.draft,):
            stored = self._cache.get(_cache_key(page, draft))
            if stored and self._still_true(dependencies := Dependencies(**json.loads(stored[0]))):
                restore(page, stored[1], lambda: self._read(Page(page.context, page.file, page.slug)).page)
                return KeptPage(page, dependencies, is_stored=True)
        return None

    def _still_true(self, known: Dependencies) -> bool:
        return (
            known.context == self._context_key
            and all(self._signature(Path(path)) == was for path, was in (known.files | known.scenario_files).items())
            and known.words_in_braces == self._naming_scenarios(known.words_in_braces)
            and (known.has_python is None or self._only_checking or known.has_python == self.python.is_available())
        )

    def _naming_scenarios(self, words: Iterable[str]) -> dict[str, bool]:
        names = {name.partition(".")[0] for name in self.scenarios.names}
        return {word: word in names for word in words}

    def _read(self, page: Page) -> KeptPage:
        # Each signature is taken before its file is read, so that a save during the build is noticed by the next.
        page.files[page.file] = self._signature(page.file)
        self.scenarios.used.clear()
        self.queue.fonts.clear()
        with page.report.collecting():
            text = _read_lesson(page)
        # A mistake may be mended in some other file, and a missing font may be installed.
        if page.report.problems or any(fonts.missing for fonts in self.queue.fonts):
            return KeptPage(page, None)
        used = sorted(self.scenarios.used)
        fonts = {file: self._signature(Path(file)) for found in self.queue.fonts for file in found.files}
        dependencies = Dependencies(
            self._context_key,
            {str(path): was for path, was in page.files.items()},
            used,
            self.scenarios.signatures(used) | fonts,
            self._naming_scenarios(map(str.strip, _WORD_IN_BRACES.findall(unicodedata.normalize("NFC", text)))),
            self.python.is_available() if page.labs else None,
        )
        return KeptPage(page, dependencies)

    def _versions(self, course: Settings, entries: list[LessonEntry], files: dict[str, Producer]) -> dict[str, str]:
        # Of our own templates, only the home page's shows the other lessons' descriptions.
        overridden = self._context and self._context.theme.is_overridden
        around = digest(repr(course), repr(entries if overridden else [replace(e, description="") for e in entries]))
        versions: dict[str, str] = {}
        for kept in self._pages.values():
            if known := kept.dependencies:
                page, of_runs = kept.page, digest(self._theme_key, repr(known.scenario_files))
                made = [*page.published.items(), *page.published_if_linked.items()]
                versions |= {name: of_runs for name, make in made if files.get(name) is make}
                if page.slug != "index":
                    versions[f"{page.slug}.html"] = digest(known.version, around)
        return versions

    def _check_unused_scenarios(self, listed: list[LessonFile], report: Report) -> None:
        """A scenario that no lesson names is checked but not published. One held back with its lesson is neither."""
        held_back = ""
        for path in held_back_files(self.root, listed):
            with suppress(AuthorError):
                text = LessonText(path, self.root)
                # Front matter is no part of the text. Its picture is added as a block would name it.
                held_back += f"{text.source().text}\n| {text.settings.get('picture') or ''}\n"
        unshown = [name for name in self.scenarios.names if name not in self._used and name[0] != "_"]
        self.unused = [name for name in unshown if not re.search(rf"[|,{{] *{re.escape(name)}(?![\w-])", held_back)]
        for name in self.unused:
            with report.collecting():
                self.scenarios.run(name, Place(self.root / "scenarios" / f"{name}.toml"))


def _read_lesson(page: Page) -> str:
    """Fill in the page, and return the text that it was read from."""
    is_home = page.slug == "index"
    if is_home and not os.path.lexists(page.file):
        return ""
    lesson = LessonText(page.file, page.root)
    # index.md is the only draft that gets this far.
    if lesson.is_draft:
        return ""
    page.read(source := lesson.source(), render_block)
    if not is_home:
        with page.report.collecting():
            page.picture = chosen_picture(page, lesson)
        if not page.title:
            raise Place(page.file).error("this lesson has no title. Start it with a heading, as in: # The idea")
    return source.text


def _cache_key(page: Page, draft: bool) -> str:
    return repr(["page", str(page.root), str(page.file.absolute()), draft])
