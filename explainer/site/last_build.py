"""What the last build read and wrote, so that the next one writes only what has changed, or does nothing.

A build with nothing to do ends here, so this module imports none of the large libraries.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path

from explainer.cache import Cache, digest
from explainer.errors import Place, Problem
from explainer.files import signature, stamp
from explainer.theme.sources import theme_files


@dataclass(frozen=True)
class LastBuild:
    # Empty after a build that must be repeated even if nothing changes, such as one whose labs had no Python.
    course_state: str = ""
    # The signature of each file that a lesson or a scenario read.
    inputs: dict[str, str] = field(default_factory=dict)
    notices: list[tuple[str, int, str]] = field(default_factory=list)
    # For each file of the site: a digest of all that it was made from, if that is known, and its stamp on the disk.
    versions: dict[str, str] = field(default_factory=dict)
    stamps: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, cache: Cache, key: str) -> "LastBuild":
        stored = cache.get(key)
        return cls(**json.loads(stored[0])) if stored else cls()

    def save(self, cache: Cache, key: str) -> None:
        cache.put(key, [json.dumps(vars(self)).encode()])

    def is_current(self, state: str, out: Path) -> bool:
        return (
            self.course_state == state
            and all(signature(Path(path)) == was for path, was in self.inputs.items())
            and all(stamp(out, name) == was for name, was in self.stamps.items())
        )

    @property
    def notes(self) -> list[Problem]:
        return [Problem(Place(Path(file), line), message) for file, line, message in self.notices]


def course_state(root: Path) -> str:
    """A digest of the files that a build finds by listing folders. Other files are named by these."""
    listed = sorted(path for pattern in ("*", "lessons/*", "scenarios/*") for path in root.glob(pattern))
    read = [path for path in listed if path.suffix.lower() in (".md", ".markdown", ".toml")]
    # These are misplaced lessons, which are a mistake.
    listed += sorted([*root.glob("*/[0-9]*.md"), *root.glob("lessons/*/[0-9]*.md")])
    templates = theme_files(root)
    return digest(*map(str, listed), *templates, *map(signature, [*read, *templates.values()]))
