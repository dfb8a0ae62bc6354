"""The Python-Markdown extension `explainer`, which puts our blocks and values in another tool's site.

A host imports this for every build, so the rest of the package is imported only for a page that needs it.
"""

import re
from pathlib import Path
from threading import Lock
from typing import Any

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from explainer.lessons.blocks import BLOCKS

# Hosts have notes and folds of their own.
HOST_BLOCKS = ("note", "details")
OUR_BLOCKS = [name for name in BLOCKS if name not in HOST_BLOCKS]
_OPENER = re.compile(rf"///\s*(?:{'|'.join(OUR_BLOCKS)})\b", re.IGNORECASE)
# This is after the extensions that include other files, and before any that takes the code fences out of a block.
_PRIORITY = 31.5
# Pages share their theme and their runs, and a host may render them in several threads.
_ONE_AT_A_TIME = Lock()


class ExplainerExtension(Extension):
    def __init__(self, **options: Any) -> None:
        self.config = {"course": ["", "The folder of the course whose scenarios, language and templates are used."]}
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        course, frames = self.getConfig("course"), _Frames(md)
        md.preprocessors.register(_Blocks(md, Path(course) if course else None, frames), "explainer", _PRIORITY)
        md.postprocessors.register(frames, "explainer", 0)


def makeExtension(**options: Any) -> ExplainerExtension:
    """Python-Markdown looks for a function of this name."""
    return ExplainerExtension(**options)


class _Frames(Postprocessor):
    """A word stands for each frame until the end, so that no other extension reads or changes its HTML."""

    def __init__(self, md: Markdown) -> None:
        super().__init__(md)
        self.by_word: dict[str, str] = {}

    def run(self, text: str) -> str:
        if not self.by_word:
            return text
        words = "|".join(self.by_word)
        return re.sub(rf"<p>\s*({words})\s*</p>|({words})", lambda found: self.by_word[found[1] or found[2]], text)


class _Blocks(Preprocessor):
    def __init__(self, md: Markdown, course: Path | None, frames: _Frames) -> None:
        super().__init__(md)
        self._course, self._frames = course, frames

    def run(self, lines: list[str]) -> list[str]:
        self._frames.by_word = {}
        text = "\n".join(lines)
        scenarios = self._course.glob("scenarios/*.toml") if self._course and "{{" in text else ()
        if not _OPENER.search(text) and not any(f"{path.stem}." in text for path in scenarios):
            return lines
        from explainer.site.host_page import HostPage

        with _ONE_AT_A_TIME:
            page = HostPage(lines, self.md, self._course, OUR_BLOCKS)
        self._frames.by_word = page.frames
        return page.lines
