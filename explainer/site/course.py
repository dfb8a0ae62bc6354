"""A course folder: its settings, and its lessons in order."""

import re
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from explainer.errors import AuthorError, Place, Report
from explainer.files import existing_file, folder_names
from explainer.lessons.link_targets import FileName, LinkTarget
from explainer.lessons.links import MARKDOWN_SUFFIXES, path_key
from explainer.lessons.markdown.lesson_text import LessonText
from explainer.scenarios.toml_file import read_toml

_FOLDERS = ("lessons", "scenarios", "templates")
AUTHORS_FOLDERS = ("data", *_FOLDERS)
# The files of Quarto, R Markdown, Docusaurus and Jupyter, and how each becomes a lesson.
_OTHER_TOOLS = dict.fromkeys([".qmd", ".rmd", ".mdx"], "Rename it") | {
    ".ipynb": "Export it from Jupyter as Markdown, to"
}
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
RESERVED_PAGES = {"index": "the home page", "404": "the page for a missing address"}


def _like(pattern: str, advice: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(advice)
        return text

    return AfterValidator(check)


class Part(BaseModel):
    """Lessons that are listed together, under a heading."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    title: str = Field(min_length=1, description="The part's heading, on the home page and in the list of lessons.")
    first: int = Field(alias="from", ge=0, description="The number in the file name of its first lesson.")
    description: str | None = Field(None, description="A sentence for the home page.")


def _in_order(parts: list[Part]) -> list[Part]:
    for earlier, later in pairwise(parts):
        if later.first <= earlier.first:
            raise ValueError(
                f"the part '{later.title}' must start after '{earlier.title}'. Give it a 'from' above {earlier.first}."
            )
    return parts


class Settings(BaseModel):
    """course.toml"""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, title="Course")

    title: str = Field(min_length=1, description="The course's name, on every page.")
    id: str | None = Field(None, description="Keys readers' saved answers, so that the title may change.")
    description: str | None = Field(None, description="A sentence for the home page and for search engines.")
    author: str | None = Field(None, description="For the footer and the citation.")
    licence: str | None = Field(None, description='For the footer, such as "CC BY 4.0".')
    language: Annotated[str, _like(r"[a-zA-Z]{2,3}(-\w{2,8})*", 'write a language tag, such as "en" or "es-MX"')] = (
        Field("en", description="The language of the lessons and the interface.")
    )
    url: (
        Annotated[str, _like(r"https?://[^\s?#]+", "write the site's whole address, starting with https://")] | None
    ) = Field(None, description="Where the site is published. Adds a sitemap.")
    accent: Annotated[str, _like(r"#[0-9a-fA-F]{6}", 'write a colour as six hex digits, such as "#1d5bb8"')] | None = (
        Field(None, description="The colour of links and buttons. It is adjusted until text in it is readable.")
    )
    parts: Annotated[list[Part], AfterValidator(_in_order)] = Field([], description="Groups of lessons, in order.")

    def part_of(self, lesson: "LessonFile") -> Part | None:
        begun = [part for part in self.parts if lesson.order and part.first <= lesson.order[0]]
        return begun[-1] if begun else None

    @property
    def base_url(self) -> str | None:
        return self.url and self.url.removesuffix("index.html").rstrip("/") + "/"


@dataclass(frozen=True)
class LessonFile:
    path: Path
    slug: str
    # The number in the file's name, and the number that readers see. A page such as a glossary has neither.
    order: tuple[int, ...]
    number: int | None


def read_settings(root: Path, report: Report | None = None) -> Settings:
    """With a `report`, a mistake goes there and stand-in settings follow, so that the lessons are still checked."""
    path = root / "course.toml"
    if root.is_dir():
        _check_layout(root)
    if not path.is_file():
        nested = root / "content"
        advice = f"Did you mean {nested}?" if (nested / path.name).is_file() else "Start one with: explainer init DIR"
        raise Place(path).error(f"there is no course here. {advice}")
    with report.collecting() if report else nullcontext():
        return read_toml(existing_file(path, root, Place(path)), Settings)[0]
    return Settings.model_validate({"title": root.name or "?"})


def _check_layout(root: Path) -> None:
    """Most parts of a course are optional, so one that is misnamed or unreadable would be left out in silence."""
    report, names = Report(), folder_names(root)
    if "course.toml" not in map(str.lower, names):
        return
    for name in names:
        if name in _FOLDERS:
            with report.collecting():
                folder_names(root / name)
        elif name != name.lower() and name.lower() in (*_FOLDERS, "course.toml", "index.md"):
            report.problem(Place(root / name), f"this name must be in lower case. Rename it {name.lower()}.")
    if "lessons" not in map(str.lower, names):
        for folder in {path.parent for path in root.glob("[!_.]*/[0-9]*.md")}:
            advice = "Rename this folder, or start its name with _ to leave it out."
            report.problem(Place(folder), f"lessons are read only from lessons/, and there is none. {advice}")
    report.raise_problems()


def lesson_files(root: Path, report: Report) -> list[LessonFile]:
    by_page: dict[str, LessonFile] = {}
    numbers = count(1)
    for path in sorted((path for path in _markdown_files(root) if not _is_held_back(path, root)), key=_reading_order):
        name = FileName.of(path)
        lesson = LessonFile(path, name.slug, name.order, next(numbers) if name.order else None)
        page = lesson.slug.casefold()
        if other := RESERVED_PAGES.get(page) or (page in by_page and by_page[page].path.name):
            both = f"{lesson.path.name} and {other} would both become {lesson.slug}.html."
            report.problem(Place(lesson.path), f"{both} Rename this file.")
        elif WINDOWS_DEVICE.fullmatch(page):
            report.problem(
                Place(lesson.path), f"Windows cannot have a page named {lesson.slug}.html. Rename this file."
            )
        else:
            by_page[page] = lesson
    for misplaced in sorted((root / "lessons").glob("[!_.]*/[0-9]*.md")):
        report.problem(Place(misplaced), "lessons in a subfolder are not built. Move this file up into lessons/.")
    # Notepad adds .txt to a name, and Windows hides it.
    for misnamed in sorted((root / "lessons").glob("[!_.]*.md.txt")):
        report.problem(Place(misnamed), f"a .txt file is not built. Rename it {misnamed.stem}.")
    for source in sorted((root / "lessons").glob("[!_.~#]*")):
        if source.suffix.lower() in _OTHER_TOOLS and not source.with_suffix(".md").exists():
            # With no lesson at all, a build would empty the site.
            say = report.notice if by_page else report.problem
            advice = (
                f"{_OTHER_TOOLS[source.suffix.lower()]} {source.stem}.md, or start its name with _ to leave it out."
            )
            say(Place(source), f"a {source.suffix} file is not built. {advice}")
    return list(by_page.values())


def link_targets(root: Path, lessons: list[LessonFile]) -> list[LinkTarget]:
    return [
        LinkTarget(path_key(root / "index.md"), "index.html"),
        *(LinkTarget(path_key(lesson.path), quote(f"{lesson.slug}.html"), lesson.number) for lesson in lessons),
        *(LinkTarget(path_key(path), "") for path in held_back_files(root, lessons)),
    ]


def held_back_files(root: Path, lessons: Iterable[LessonFile] = ()) -> list[Path]:
    """`lessons` are known to be published, and so are not read again."""
    published = {lesson.path for lesson in lessons}
    return [path for path in _markdown_files(root) if path not in published and _is_held_back(path, root)]


def _markdown_files(root: Path) -> list[Path]:
    # Editors leave files such as `.#intro.md` and `~$intro.md` beside the one that is open.
    return sorted(path for path in (root / "lessons").glob("[!.~#]*") if path.suffix.lower() in MARKDOWN_SUFFIXES)


def _is_held_back(path: Path, root: Path) -> bool:
    with suppress(AuthorError):
        return path.name.startswith("_") or LessonText(path, root).is_draft
    # Building a file that cannot be read reports why.
    return False


def _reading_order(path: Path) -> tuple[bool, tuple[int, ...], str, str]:
    name = FileName.of(path)
    return not name.order, name.order, name.letter, name.slug
