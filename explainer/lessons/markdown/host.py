"""What the renderer asks of the page that it renders for."""

from collections.abc import Callable, Iterable
from typing import Protocol

from explainer.errors import Place, Report
from explainer.lessons.markdown.source import Source

VALUE = r"\{\{(?P<expression>[^{}]*)\}\}"


class Host(Protocol):
    # Problems stop a build. Warnings fail only `explainer check`.
    report: Report
    warnings: Report

    @property
    def strings(self) -> Callable[[str], str]:
        """The interface's words, by key."""

    def value(self, expression: str, place: Place) -> str:
        """The plain text of `{{ expression }}`."""

    def fill_maths(self, tex: str, place: Place) -> str:
        """`tex` with its values in place."""

    def resolve_links(self, html: str, source: Source) -> str:
        """`html` with addresses that work in the published page."""

    def link_text(self, address: str, place: Place) -> str:
        """The HTML for a link that is written with no text, such as "lesson 7"."""

    def directive(self, name: str, argument: str, place: Place, inside: Source) -> str:
        """The HTML for `/// name | argument` and the lines up to its `///`."""

    def callout(self, name: str, title: str, body: str, fold: bool, is_open: bool = False) -> str:
        """A note or a fold around some HTML. With no `title`, it is headed by its `name`, such as "warning"."""

    def use(self, *, styles: Iterable[str]) -> None:
        """Carry these style sheets."""
