"""The search index that the home page carries. The browser folds and matches, so that logic is written once."""

from collections.abc import Iterable
from typing import Protocol


class Searchable(Protocol):
    @property
    def href(self) -> str: ...

    @property
    def title(self) -> str: ...

    def text_sections(self) -> Iterable[tuple[str, str, str]]:
        """The anchor, heading and plain text of each section."""


def search_index(pages: Iterable[Searchable]) -> list[dict[str, object]]:
    return [{"href": page.href, "title": page.title, "sections": _sections(page)} for page in pages]


def _sections(page: Searchable) -> list[list[str]]:
    sections = ([anchor, heading, " ".join(text.split())] for anchor, heading, text in page.text_sections())
    return [section for section in sections if any(section[1:])]
