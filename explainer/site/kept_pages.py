"""Lessons that have been read before, each with the record of what it depends on.

A preview keeps them in memory. A build also stores them in the cache as plain data, for the next build, `check` and
`serve`. The cache holds no code, since it may have come with somebody else's course.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, astuple, dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from explainer.cache import digest
from explainer.errors import Place, Problem, Report
from explainer.lessons.links import Link
from explainer.lessons.markdown.outline import Section
from explainer.lessons.page import OPENING_SPOT, PLACEHOLDER, Page, Producer

# The attributes of a Page that are lists of text, and that are used after it has been read.
_LISTS = ("questions", "scripts", "offered_scripts", "opening_scripts", "opening_data", "styles")


@dataclass(frozen=True)
class Dependencies:
    """A page would be read the same way again for as long as all of this stays true. Files map to signatures."""

    # A digest of the templates, the language and the list of lessons.
    context: str
    files: dict[str, str]
    scenarios: list[str]
    scenario_files: dict[str, str]
    # Whether braces in maths are a value depends on which of these words name a scenario.
    words_in_braces: dict[str, bool]
    # None for a page with no lab.
    has_python: bool | None

    @property
    def version(self) -> str:
        return digest(repr(astuple(self)))


@dataclass(frozen=True)
class KeptPage:
    page: Page
    # None for a page that must be read again every time, such as one with a mistake.
    dependencies: Dependencies | None
    is_stored: bool = False

    def as_bytes(self) -> list[bytes]:
        """The dependencies, and then the page. This waits for the page's drawings."""
        assert self.dependencies
        page = self.page
        fields = {name: getattr(page, name) for name in _LISTS} | {
            "content": _in_parts(page.content, page),
            "picture": page.fill_in(page.picture),
            "embedded": page.embedded,
            "sections": list(map(astuple, page.outline.sections)),
            "first_paragraph": page.outline.first_paragraph,
            "labs": list(map(astuple, page.labs)),
            "links": list(map(astuple, page.links)),
            "notices": list(map(astuple, page.report.notices)),
            "warnings": list(map(astuple, page.warnings.problems)),
            "published": list(page.published),
            "published_if_linked": list(page.published_if_linked),
        }
        return [json.dumps(part, default=str).encode() for part in (asdict(self.dependencies), fields)]


def restore(page: Page, stored: bytes, read_again: Callable[[], Page]) -> None:
    """Fill a new `page` from its stored form. It is read again only if one of its frames or traces is wanted."""
    fields, read_once = json.loads(stored), cache(read_again)
    for name in _LISTS:
        setattr(page, name, fields[name])
    page.content = Markup("".join(_joined(fields["content"], page)))
    page.picture = Markup(fields["picture"])
    page.embedded = {key: Markup(text) for key, text in fields["embedded"].items()}
    page.outline.sections = [Section(*section) for section in fields["sections"]]
    page.outline.first_paragraph = fields["first_paragraph"]
    page.labs = list(map(_place, fields["labs"]))
    page.links = [Link(_place(place), *rest) for place, *rest in fields["links"]]
    page.report.include(Report(notices=[Problem(_place(place), text) for place, text in fields["notices"]]))
    page.warnings.include(Report(Problem(_place(place), text) for place, text in fields["warnings"]))

    def producer(name: str) -> Producer:
        return lambda: (read_once().published_if_linked | read_once().published)[name]()

    page.published = {name: producer(name) for name in fields["published"]}
    page.published_if_linked = {name: producer(name) for name in fields["published_if_linked"]}


def _place(stored: list[Any]) -> Place:
    return Place(Path(stored[0]), stored[1])


def _in_parts(html: str, page: Page) -> list[str | None]:
    """Text and what each placeholder stands for, in turn. A placeholder's own spelling is new in every process."""
    return [None if part == OPENING_SPOT else page.fill_in(part) for part in PLACEHOLDER.split(str(html))]


def _joined(parts: list[str | None], page: Page) -> Iterator[str]:
    for index, part in enumerate(parts):
        yield OPENING_SPOT if part is None else page.later(partial(str, part)) if index % 2 else part
