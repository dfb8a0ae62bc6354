"""Paragraphs, headings and tables through Python-Markdown, with maths and values."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from markdown import Markdown
from markdown.extensions.tables import TableExtension
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor
from markdown.util import AMP_SUBSTITUTE, ETX, STX

from explainer.errors import Place
from explainer.lessons import values
from explainer.lessons.source import Source

if TYPE_CHECKING:
    from explainer.lessons.page import Page

# A dollar opens maths only before a non-space, and closes it only after one and not before a digit: prices stay text.
_MATHS = r"(?<!\\)(?:\$\$(?P<display>(?:\\.|[^$\\])+)\$\$|\$(?=\S)(?P<inline>(?:\\.|[^$\\\x02])+)(?<=\S)\$(?!\d))"
_BARE_ADDRESS = r"(?<![^\s(])https?://[^\s<>\x02]*[^\s<>\x02.,:;!?)'\"*_~]"
_REFERENCE = re.compile(r" {0,3}\[[^\]]+\]: *\S")


class _Replace(InlineProcessor):
    def __init__(self, pattern: str, replace: Callable[[re.Match[str]], str]) -> None:
        super().__init__(pattern)
        self._replace = replace

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        return self._replace(m), m.start(), m.end()


class _Address(_Replace):
    ANCESTOR_EXCLUDES = ("a",)


class Prose:
    def __init__(self, page: "Page") -> None:
        self._page = page
        self._source = Source(page.file, ())
        self._markdown = Markdown(output_format="html", extensions=[TableExtension()])
        # The lesson's structure is settled before its prose arrives here.
        self._markdown.preprocessors.deregister("html_block")
        for name in ("indent", "code", "olist", "ulist", "quote"):
            self._markdown.parser.blockprocessors.deregister(name)
        # After code spans (190), and before backslash escapes (180) eat the TeX.
        self._markdown.inlinePatterns.register(_Replace(_MATHS, self._maths), "maths", 186)
        self._markdown.inlinePatterns.register(_Replace(rf"(?<!\\){values.VALUE}", self._value), "value", 185)
        self._markdown.inlinePatterns.register(_Address(_BARE_ADDRESS, self._address), "address", 85)
        self._markdown.inlinePatterns.register(SimpleTagInlineProcessor(r"(~~)(?=\S)(.+?)~~", "del"), "struck", 65)
        self._markdown.ESCAPED_CHARS = [*self._markdown.ESCAPED_CHARS, *"$/<&~"]

    def learn_references(self, source: Source) -> None:
        """A `[name]: address` line serves the whole lesson, wherever it stands."""
        for line, outside in source.outside_code():
            if outside and _REFERENCE.match(line.text):
                self._markdown.convert(line.text)

    def render(self, source: Source) -> str:
        self._source = source
        self._markdown.htmlStash.reset()
        # On GitHub, a # with no space after it is text.
        return self._markdown.convert(re.sub(r"^ *(?=#+[^#\s])", r"\\", source.text.lstrip(), flags=re.MULTILINE))

    def _maths(self, match: re.Match[str]) -> str:
        tex = match["display"] or match["inline"]
        html = maths_html(tex, bool(match["display"]), self._source.place_of(match[0]), self._page)
        return self._markdown.htmlStash.store(html)

    def _value(self, match: re.Match[str]) -> str:
        text = ""
        with self._page.report.collecting():
            text = values.value_text(match["expression"], self._source.place_of(match[0]), self._page)
        # Markdown's own notation for an escaped character keeps a column's name from being read as markup.
        return re.sub(
            r"[\W_]", lambda mark: f"{AMP_SUBSTITUTE}amp;" if mark[0] == "&" else f"{STX}{ord(mark[0])}{ETX}", text
        )

    def _address(self, match: re.Match[str]) -> str:
        address = match[0].replace('"', "%22")
        return self._markdown.htmlStash.store(f'<a href="{address}">{address}</a>')


def maths_html(tex: str, display: bool, place: Place, page: "Page") -> str:
    from explainer.lessons.maths import to_mathml

    with page.report.collecting():
        try:
            mathml = to_mathml(values.fill_maths(tex, place, page), display)
        except ValueError as error:
            raise place.error(str(error)) from None
        return (
            f'<span class="display-maths scroll-x" tabindex="0">{mathml}</span>'
            if display
            else f"<span>{mathml}</span>"
        )
    return ""
