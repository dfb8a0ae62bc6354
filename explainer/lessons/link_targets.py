"""The lessons that a link may lead to. A link finds one by its name, so lessons can be renumbered or held back."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from explainer.errors import Place

_NUMBERED = re.compile(r"(?P<number>\d+(?:\.\d+)*)(?P<letter>[a-zA-Z]?)(?:[-_. ]+(?P<name>.+))?")


@dataclass(frozen=True)
class FileName:
    """The parts of a name such as `05b-pca.md`."""

    # Empty for a page such as a glossary, which follows the numbered lessons.
    order: tuple[int, ...]
    letter: str
    name: str
    # The page's address, less `.html`.
    slug: str

    @classmethod
    def of(cls, path: Path) -> "FileName":
        stem = unicodedata.normalize("NFC", path.stem).lstrip("_")
        if not (parts := _NUMBERED.fullmatch(stem)):
            return cls((), "", stem, stem)
        name, letter = parts["name"] or stem, parts["letter"].lower()
        return cls(tuple(map(int, parts["number"].split("."))), letter, name, stem if letter else name)


@dataclass(frozen=True)
class LinkTarget:
    path: Path
    # Empty for a lesson that is held back.
    href: str
    # The number that readers see. It counts the published lessons, so it may differ from the one in the file's name.
    number: int | None = None

    @cached_property
    def file_name(self) -> FileName:
        return FileName.of(self.path)


def find_by_name(path: Path, targets: Sequence[LinkTarget], place: Place) -> LinkTarget | None:
    """The lesson with the name of `path`, whatever its number. A published lesson comes before a held-back one."""
    wanted = FileName.of(path)
    named = [target for target in targets if target.file_name.name == wanted.name]
    named = [target for target in named if target.file_name.slug == wanted.slug] or named
    named = [target for target in named if target.href] or named
    if len(named) > 1 and named[0].href:
        files = " or ".join(target.path.name for target in named)
        raise place.error(f"'{path.name}' could mean {files}. Write the whole name of one of them.")
    return named[0] if named else None
