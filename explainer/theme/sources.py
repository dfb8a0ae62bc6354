"""Finding a template, style, script or string table: the course's own copy first, then ours."""

import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from explainer.errors import Place
from explainer.files import BUNDLED as BUNDLED
from explainer.files import existing_file, folder_names, read_text


class Sources:
    """Names are looked up in one listing of the course's templates/, so every system and every check sees the same."""

    def __init__(self, course_folder: Path | None) -> None:
        self.course_folder = course_folder
        self.course_files = theme_files(course_folder) if course_folder else {}

    def override(self, name: str) -> Path | None:
        path = self.course_files.get(name)
        return path and existing_file(path, self.course_folder, Place(path))

    def path(self, name: str) -> Path:
        return self.override(name) or BUNDLED / name

    def text(self, name: str) -> str:
        override = self.override(name)
        return read_text(override) if override else (BUNDLED / name).read_text(encoding="utf-8")

    def overrides(self, pattern: str) -> list[Path]:
        """The course's own files that match a glob."""
        return [self.path(name) for name in self.course_files if fnmatchcase(name, pattern)]


def theme_files(course_folder: Path) -> dict[str, Path]:
    """The files under the course's templates/ by name, through links too. Hidden files are left out."""
    templates = course_folder / "templates"

    def walk(folder: Path, ancestors: list[Path]) -> Iterator[Path]:
        if not (real := folder.resolve()).is_relative_to(course_folder.resolve()):
            raise Place(folder).error(f"'{folder.name}' leads outside the course folder. Copy it into the course.")
        if real not in ancestors:
            for path in (folder / name for name in folder_names(folder) if not name.startswith(".")):
                yield from walk(path, [*ancestors, real]) if path.is_dir() else [path]

    found = walk(templates, []) if templates.is_dir() else ()
    return {unicodedata.normalize("NFC", path.relative_to(templates).as_posix()): path for path in found}
