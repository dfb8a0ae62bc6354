"""The course that a scenario or a lesson lies in, for the commands that are given only the file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from explainer.errors import Place
from explainer.files import write_output
from explainer.site.course import AUTHORS_FOLDERS, read_settings
from explainer.site.output import MANIFEST
from explainer.theme import Theme


@dataclass(frozen=True)
class EnclosingCourse:
    """A scenario in a course takes the course's language, accent and templates, and never overwrites its files."""

    course: Path | None
    theme: Theme
    accent: str | None = None

    @classmethod
    def of(cls, file: Path) -> "EnclosingCourse":
        folder = Path(os.path.normpath(file.absolute())).parent
        course = folder.parent if folder.name in ("scenarios", "lessons") else folder
        return cls.at(course if (course / "course.toml").is_file() else None)

    @classmethod
    def at(cls, course: Path | None) -> "EnclosingCourse":
        if course is None:
            return cls(None, Theme())
        settings = read_settings(course)
        return cls(course, Theme(course, settings.language), settings.accent)

    def write(self, out: Path, content: bytes, inputs: Iterable[Path]) -> None:
        own = [path for name in AUTHORS_FOLDERS for path in (self.course / name).rglob("*")] if self.course else []
        write_output(out, content, [*inputs, *own])


def refuse_public_place(out: Path, course: Path | None) -> None:
    """For a private file, which must not be put where students or other authors would get it."""
    folders = Path(os.path.realpath(out.parent), out.name).parents
    bases = [Path(), course / ".."] if course else [Path()]
    sites = [(base / "build" / name).resolve() for base in bases for name in ("site", "draft")]
    if any(folder in sites or (folder / MANIFEST).exists() for folder in folders):
        raise Place(out).error("this is inside the site, where students would find it. Choose another folder.")
    if course and any((course / name).resolve() in folders for name in AUTHORS_FOLDERS):
        raise Place(out).error("this is among the course's own files, which get shared. Choose another folder.")
