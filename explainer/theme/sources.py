"""Finding a template, style, script or string table: the course's own copy first, then ours."""

import os
from pathlib import Path

from explainer.errors import Place
from explainer.files import existing_file, read_text

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the folder inside the package; a checkout keeps it alongside.
BUNDLED = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


class Sources:
    def __init__(self, course_folder: Path | None) -> None:
        self.course_folder = course_folder

    def override(self, name: str) -> Path | None:
        if self.course_folder is None or not (path := self.course_folder / "templates" / name).is_file():
            return None
        return existing_file(path, self.course_folder, Place(path))

    def path(self, name: str) -> Path:
        return self.override(name) or BUNDLED / name

    def text(self, name: str) -> str:
        override = self.override(name)
        return read_text(override) if override else (BUNDLED / name).read_text(encoding="utf-8")

    def overrides(self, pattern: str) -> list[Path]:
        """The course's own files that match a glob."""
        if self.course_folder is None:
            return []
        found = sorted((self.course_folder / "templates").glob(pattern))
        return [existing_file(path, self.course_folder, Place(path)) for path in found if path.is_file()]


def theme_files(course_folder: Path) -> list[Path]:
    """All that is under the course's templates/, through links too, as long as they stay in the course."""
    root, seen, found = course_folder.resolve(), set(), list[Path]()
    for folder, subfolders, names in os.walk(course_folder / "templates", followlinks=True):
        real = Path(folder).resolve()
        subfolders.sort()
        if real in seen or not real.is_relative_to(root):
            subfolders.clear()
        else:
            seen.add(real)
            found += (path for name in sorted(names) if (path := Path(folder, name)).is_file())
    return found
