"""Python-Markdown, set up to read a paragraph or a table as GitHub does."""

import re
from collections.abc import Callable
from html import escape
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.tables import TableExtension
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor, SubstituteTagInlineProcessor
from markdown.treeprocessors import Treeprocessor

from explainer.lessons.markdown.attributes import ATTRIBUTES, read_attributes
from explainer.lessons.markdown.tags import TAG, is_meant_as_tag

_BARE_ADDRESS = (
    r"https?://(?<![^\s(]http://)(?<![^\s(]https://)(?:[.,:;!?'\"*_~]*+(?:[^\s<>()\x02]|\([^\s<>()\x02]*\)))+"
)
# Without this look ahead, the library reads to the paragraph's end from every bracket that is never closed.
_CLOSES = r"(?=(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+\]{})"
_ADDRESS_FOLLOWS = r"\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"
_BRACKETED = {
    **dict.fromkeys(["link", "image_link"], _ADDRESS_FOLLOWS),
    # With no space between the two pairs, or `[1] [2]` would be one link.
    **dict.fromkeys(["reference", "image_reference"], r"\["),
    **dict.fromkeys(["short_reference", "short_image_ref"], ""),
}
# GitHub starts no emphasis between a word and punctuation, as in `k*, n*`. Chinese and Japanese have no spaces, and
# need emphasis to start there.
_CANNOT_OPEN = r"(?<=[^\W_\u2e80-\uffff])\*++\W"
_LENGTH = re.compile(r"[\d.]+(%|px|pt|in|cm|mm|r?em)?")


class Replace(InlineProcessor):
    """`replace` gives the text that stands for a match, or None to leave it as it is."""

    def __init__(self, pattern: str, replace: Callable[[re.Match[str]], str | None]) -> None:
        super().__init__(pattern)
        self._replace = replace

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int, int]:  # type: ignore[override]
        return self._replace(m), m.start(), m.end()


class Visit(Treeprocessor):
    """Calls `visit` on every element of the parsed text."""

    def __init__(self, visit: Callable[[Element], None]) -> None:
        super().__init__()
        self._visit = visit

    def run(self, root: Element) -> None:
        for element in root.iter():
            self._visit(element)


class _Address(Replace):
    ANCESTOR_EXCLUDES = ("a",)


def github_markdown() -> Markdown:
    markdown = Markdown(output_format="html", extensions=[TableExtension()])
    blocks, inlines, stash = markdown.parser.blockprocessors, markdown.inlinePatterns, markdown.htmlStash

    def address(match: re.Match[str]) -> str:
        text = escape(match[0].replace("&amp;", "&"))
        return stash.store(f'<a href="{text}">{text}</a>')

    def stray_tag(match: re.Match[str]) -> str | None:
        return None if is_meant_as_tag(match) else stash.store("&lt;") + match[0][1:]

    # The lesson's structure is settled before its prose arrives here.
    markdown.preprocessors.deregister("html_block")
    for name in ("indent", "code", "olist", "ulist", "quote", "hashheader", "setextheader", "hr"):
        blocks.deregister(name)
    for name, then in _BRACKETED.items():
        inlines[name].compiled_re = re.compile(inlines[name].pattern + _CLOSES.format(then))
    # The library takes almost anything between < and > for a tag, or for an email address.
    inlines["html"].compiled_re = re.compile(f"({TAG})")
    inlines["automail"].compiled_re = re.compile(r"<((?:mailto:)?[\w.+-]+@[\w.-]+)>")
    stars = vars(inlines["em_strong"])["delimiters"]["*"]
    stars.boundary = re.compile(stars.boundary.pattern.replace("<ambiguous>", f"<ambiguous>(?!{_CANNOT_OPEN})"))
    inlines.register(SubstituteTagInlineProcessor(r"\\\n", "br"), "backslash_break", 101)
    inlines.register(Replace(TAG, stray_tag), "stray_tag", 91)
    inlines.register(_Address(_BARE_ADDRESS, address), "address", 85)
    inlines.register(SimpleTagInlineProcessor(r"(~~)(?=\S)(.+?)~~", "del"), "struck", 65)
    markdown.treeprocessors.register(Visit(_apply_attributes), "attributes", 18)
    markdown.treeprocessors.register(Visit(_unescape_bars), "bars", 16)
    markdown.ESCAPED_CHARS = [*markdown.ESCAPED_CHARS, *"$/<&~\"%',:;=?@^"]
    return markdown


def _unescape_bars(element: Element) -> None:
    """In a table, `\\|` is a bar even in code."""
    for code in element.iter("code") if element.tag == "table" else ():
        code.text = (code.text or "").replace("\\|", "|")


def _apply_attributes(element: Element) -> None:
    """The size, anchor and alt text in braces after an image or a link. The rest is for other tools' themes."""
    if element.tag not in ("img", "a") or not (found := re.match(ATTRIBUTES, element.tail or "")):
        return
    attributes, element.tail = read_attributes(found[0]), found.string[found.end() :]
    if "id" in attributes:
        element.set("id", attributes["id"])
    if alt := attributes.get("fig-alt") or attributes.get("alt"):
        element.set("alt", alt)
    # One side alone, so that a picture keeps its shape when a narrow screen shrinks it.
    for key, side in ("width", "width"), ("height", "max-height"):
        if length := _LENGTH.fullmatch(attributes.get(key, "")):
            element.set("style", f"{side}:{length[0]}{'' if length[1] else 'px'}")
            break
