"""Paragraphs and tables through Python-Markdown, and raw HTML, each with its maths and values."""

import re
from html import escape, unescape
from pathlib import Path
from xml.etree.ElementTree import Element

from markdown.blockprocessors import ReferenceProcessor
from markdown.util import AMP_SUBSTITUTE, ETX, INLINE_PLACEHOLDER, STX

from explainer.lessons.markdown import checks, formulas
from explainer.lessons.markdown.comments import COMMENT, refuse_split_comment, remove_comments
from explainer.lessons.markdown.dialect import Replace, Visit, github_markdown
from explainer.lessons.markdown.footnotes import Footnotes
from explainer.lessons.markdown.host import VALUE, Host
from explainer.lessons.markdown.source import Source
from explainer.lessons.markdown.structure import all_pieces
from explainer.lessons.markdown.tags import TAG, OpenTags, is_meant_as_tag

# `{{< video >}}` and `{{% note %}}` are other tools' shortcodes.
_VALUE = rf"(?<!\\)(?!\{{\{{[<%]){VALUE}"
# Text with none of this needs no parser.
_MARKUP = re.compile(r"[\[<>*_$`\\{&~^|@\t]|(?m:^: )|==|%%|://|--|[!?+]{3}|\)=|:$| \n|\n\n")
_MAY_DEFINE = re.compile(r"\]:|\\label|\$\s*\{#|:label:")
_HTML_CODE = r"<code>(?:(?!<code>)[^\x02])*?</code>"
_TAG_WITH_VALUE = r"(?<!\\)<[a-zA-Z][\w-]*\s(?=[^<>\x02]*?=[\"'][^<>\x02\"']*\{\{)[^<>\x02]*>"
_CODE_AS_MATHS = r"\$" + INLINE_PLACEHOLDER % r"(?P<code>\d+)" + r"\$"
# R Markdown's `r mean(x)` and Quarto's `{python} x`.
_INLINE_CHUNK = re.compile(r"(?:r|\{r\}|\{python\}) +[\w(]")
_VERBATIM = re.compile(r"(?is)(<(?:pre|code|script|style)\b.*?(?:</(?:pre|code|script|style)>|\Z))")
_NO_MATHS = r"(?is:<(?P<whole>svg|math|textarea)\b.*?(?:</(?P=whole)>|\Z))"
# A browser is more lenient than CommonMark, so a tag with a quoted value is one even when its commas are stray.
_LOOSE_TAG = r"""<[a-zA-Z][\w:-]*\s[^<>="']*=\s*(?=["'])(?:"[^"]*+"|'[^']*+'|[^"'<>])*+>"""
_MAY_END = re.compile(r"<(?:t(?:head|body|foot)|col|colgroup|option|img|input|source)\b|<[^<>]* markdown>", re.I)


class Prose:
    def __init__(self, page: Host) -> None:
        self._page = page
        self._source = Source(Path(), ())
        self.formulas = formulas.Formulas(page)
        self.footnotes = Footnotes()
        self.open_tags = OpenTags(page.warnings)
        self._markdown = github_markdown()
        self._stash = self._markdown.htmlStash
        # In this order, after code spans (190) and before backslash escapes (180) eat the TeX.
        patterns = [
            Replace(rf"(?<!\\){COMMENT}", lambda found: remove_comments(found[0], self._source.place_of("<!--"))),
            Replace(_HTML_CODE, lambda code: self._stash.store(code[0])),
            Replace(_TAG_WITH_VALUE, lambda tag: self._stash.store(self._filled(tag[0]))),
            Replace(_CODE_AS_MATHS, self._code_as_maths),
            Replace(formulas.MATHS, self._maths),
            Replace(formulas.SPACED_MATHS, self._maths),
            Replace(_VALUE, self._value),
            Replace(r"(?<!\\)\[\^([^\[\]\s]+)\]", lambda mark: self._stored(self.footnotes.mention(mark[1]))),
        ]
        for at, pattern in enumerate(patterns):
            self._markdown.inlinePatterns.register(pattern, f"lesson-{at}", 189 - at)
        self._markdown.treeprocessors.register(Visit(self._check_text), "raw_markup", 17)
        self._markdown.treeprocessors.register(Visit(self._fill_empty_link), "empty_links", 16)

    def learn_definitions(self, source: Source) -> None:
        """Links, footnotes and labelled equations serve the whole lesson, wherever they are defined."""
        if not _MAY_DEFINE.search(source.text):
            return
        self.formulas.numbers.reserve_tags(source.text)
        for piece in all_pieces(source):
            inside = source.with_lines(piece.parts[0])
            self.formulas.learn_labels(piece, inside.text)
            if piece.kind == "footnote" and not self.footnotes.define(piece.detail):
                problem = f"the footnote [^{piece.detail}] is defined twice. Give this one another label."
                self._page.report.problem(source.place(piece.first), problem)
            for found in ReferenceProcessor.RE.finditer(inside.text) if piece.kind in ("prose", "html") else ():
                self._markdown.parser.parseDocument([remove_comments(found[0], inside.place_of(found[0]))])

    def render(self, source: Source) -> str:
        if not _MARKUP.search(text := source.text.strip()):
            return text and f"<p>{text}</p>"
        checks.check_prose(source)
        self._source = source
        self._stash.reset()
        try:
            html = self._markdown.convert(text)
        except RecursionError:
            raise source.place(source.lines[0]).error("emphasis or links nest too deeply here. Flatten them.") from None
        if "<!--" in source.text:
            refuse_split_comment(html, source.place_of("<!--"))
        self.open_tags.follow("".join(map(str, self._stash.rawHtmlBlocks)), source)
        # A paragraph that only defines macros leaves nothing.
        return "" if re.fullmatch(r"<p>\s*</p>", html) else html

    def raw_html(self, source: Source) -> str:
        self._source = source
        parts = _VERBATIM.split(remove_comments(source.text, source.place_of("<!--")))
        parts[::2] = map(self._outside_html_code, parts[::2])
        self.open_tags.follow("".join(parts[::2]), source)
        return "".join(parts)

    def _outside_html_code(self, html: str) -> str:
        done, at = [], 0
        for tag in re.finditer(f"{_NO_MATHS}|{TAG}|{_LOOSE_TAG}", html):
            if not tag["name"] or not html[at : tag.start()].strip() or _MAY_END.match(tag[0]) or is_meant_as_tag(tag):
                done += [self._html_text(html[at : tag.start()]), self._filled(tag[0])]
                at = tag.end()
        return "".join([*done, self._html_text(html[at:])])

    def _html_text(self, text: str) -> str:
        """The text between two tags, where maths and values work and Markdown does not."""
        if not text.strip():
            return text
        checks.check_size(self._source.with_text(text))
        self._stash.reset()
        for pattern in formulas.MATHS, formulas.SPACED_MATHS:
            text = re.sub(pattern, lambda found: self._maths(found, in_html=True) or found[0], text, flags=re.DOTALL)
        checks.warn_of_raw_markup(" " + re.sub(_VALUE, "", text), self._source, self._page.warnings)
        checks.warn_of_markdown_in_html(text, self._source, self._page.warnings)
        return self._markdown.postprocessors["raw_html"].run(self._filled(text).replace("<", "&lt;"))

    def _stored(self, html: str | None) -> str | None:
        return None if html is None else self._stash.store(html)

    def _filled(self, html: str) -> str:
        return re.sub(
            _VALUE, lambda value: escape(self._page.value(value["expression"], self._source.place_of(value[0]))), html
        )

    def _maths(self, match: re.Match[str], in_html: bool = False) -> str | None:
        return self._stored(self.formulas.from_match(match, self._source.place_of(match[0]), in_html))

    def _code_as_maths(self, match: re.Match[str]) -> str | None:
        """GitHub's $`x`$, whose code span has been read by now."""
        code = vars(self._markdown.treeprocessors["inline"])["stashed_nodes"][match["code"]]
        if not isinstance(code, Element):
            return None
        tex = unescape(code.text or "")
        return self._stored(self.formulas.html(tex, False, self._source.place_of(tex)))

    def _value(self, match: re.Match[str]) -> str:
        text = ""
        with self._page.report.collecting():
            text = self._page.value(match["expression"], self._source.place_of(match[0]))
        # Markdown's own notation for an escaped character keeps a column's name from being read as markup.
        return re.sub(
            r"[\W_]", lambda mark: f"{AMP_SUBSTITUTE}amp;" if mark[0] == "&" else f"{STX}{ord(mark[0])}{ETX}", text
        )

    def _fill_empty_link(self, element: Element) -> None:
        if element.tag == "a" and not (len(element) or (element.text or "").strip()):
            address = element.get("href", "")
            element.text = self._stash.store(self._page.link_text(address, self._source.place_of(address)))

    def _check_text(self, element: Element) -> None:
        if element.tag == "code" and _INLINE_CHUNK.match(code := unescape(element.text or "")):
            advice = "Write its result, or a value such as {{ iris.n }}."
            place = self._source.place_of(f"`{code}")
            self._page.report.notice(place, f"`{code[:60]}` is shown as code, because code is never run. {advice}")
        # The space keeps what follows an element, as in "**Term**: meaning", from passing for the start of a line.
        for text in (None if element.tag == "code" else element.text), element.tail and f" {element.tail}":
            if text:
                checks.warn_of_raw_markup(text, self._source, self._page.warnings)
