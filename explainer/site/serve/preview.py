"""The latest build of a course, or what is wrong with it."""

import re
import secrets
import sys
import threading
import traceback
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from explainer.errors import AuthorError, Place, Problem
from explainer.site.builder import Builder, Site
from explainer.site.course import held_back_files
from explainer.site.held_back import HeldBackLesson
from explainer.theme import Theme

# What is wrong with a lesson as an exam. Exams are built on top of the site, so the command supplies this.
ExamNotes = Callable[[HeldBackLesson], list[Problem]]


class Preview:
    """`version` is new after every rebuild, and in every run of the command."""

    def __init__(self, builder: Builder, exam_notes: ExamNotes = lambda _: []) -> None:
        self.version = ""
        self._builder, self._exam_notes = builder, exam_notes
        self._site: Site | None = None
        self._problems: list[str] = []
        # Its lock also keeps a second thread out of the builder, which draws files as they are asked for.
        self._rebuilt = threading.Condition()
        self._theme = Theme()

    def rebuild(self) -> None:
        with self._rebuilt:
            try:
                site = self._builder.assemble()
            except Exception as error:
                self._problems = _reported(error)
            else:
                known = self._site.report.notices if self._site else []
                for notice in (notice for notice in site.report.notices if notice not in known):
                    print(f"{notice.place}: note: {notice.message}", file=sys.stderr)
                if self.version:
                    print("Rebuilt.", flush=True)
                self._site, self._problems = site, []
            self.version = secrets.token_hex(8)
            self._rebuilt.notify_all()

    def wait(self, known: str | None, seconds: float) -> str:
        """The version, as soon as it is not the `known` one, or when the time is up."""
        with self._rebuilt:
            self._rebuilt.wait_for(lambda: self.version != known, seconds)
            return self.version

    def get(self, name: str) -> tuple[HTTPStatus, bytes]:
        """A file of the site. The body of a failure is always a page."""
        with self._rebuilt:
            problems = self._problems
            if self._site and not problems:
                try:
                    return self._file(self._site, name)
                except Exception as error:
                    problems = _reported(error)
            page = self._theme.render(
                "preview.html", problems=problems, styles=self._theme.styles.joined(["base"], None)
            )
            return HTTPStatus.INTERNAL_SERVER_ERROR, self._live(page.encode(), [])

    @property
    def held_back(self) -> dict[str, Path]:
        """The held-back lessons by page. No page links to one, and each is built only when it is asked for."""
        return {f"{path.stem}.html": path for path in held_back_files(self._builder.root)}

    def _file(self, site: Site, name: str) -> tuple[HTTPStatus, bytes]:
        if name not in site.files and name.endswith(".html") and (path := self.held_back.get(name)):
            return HTTPStatus.OK, self._held_back_page(site, name, path)
        status, name = (HTTPStatus.OK, name) if name in site.files else (HTTPStatus.NOT_FOUND, "404.html")
        content = b"".join(site.files[name]())
        if name == "404.html":
            # Its own base is the published site. Of two, the first counts.
            content = re.sub(rb"(?=<base\b|</head>)", b'<base href="/">', content, count=1)
        return status, self._live(content, site.report.notices) if name.endswith(".html") else content

    def _held_back_page(self, site: Site, name: str, path: Path) -> bytes:
        lesson = HeldBackLesson(path, site.course, site.context)
        page = lesson.read()
        files = self._builder.python.add_to([page], page.report) | lesson.files(page)
        content = b"".join(files.pop(name)())
        site.files.update(files | site.files)
        held = Problem(Place(path), "this lesson is held back. Only this preview has it.")
        of_exam = self._exam_notes(lesson) if page.questions else []
        for note in of_exam:
            print(f"{note.place}: note: {note.message}", file=sys.stderr, flush=True)
        return self._live(content, [held, *page.warnings.problems, *page.report.notices, *of_exam])

    def _live(self, page: bytes, notices: list[Problem]) -> bytes:
        """The page with any notices, and the script that reloads it."""
        notes = self._theme.render("partials/preview-notes.html", notes=notices) if notices else ""
        code = self._theme.sources.text("scripts/site/preview.js")
        added = f'{notes}<script type="module" data-preview-version="{self.version}">{code}</script>'.encode()
        before, end, after = page.rpartition(b"</body>")
        return before + added + end + after if end else page + added


def _reported(error: Exception) -> list[str]:
    """Print a failure, and return its lines. Even a fault of our own should not end the preview."""
    ours = not isinstance(error, AuthorError)
    text = "".join(traceback.format_exception(error)) if ours else str(error)
    print(text, file=sys.stderr, flush=True)
    return [text] if ours else text.splitlines()
