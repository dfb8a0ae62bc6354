"""Turns each piece of a lesson into HTML."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

from explainer import limits
from explainer.errors import Place
from explainer.lessons.markdown.attributes import ATTRIBUTES, read_attributes
from explainer.lessons.markdown.callouts import ANSWERS, Callout, read_alert, read_callout
from explainer.lessons.markdown.code import highlighted, is_hidden, language_of, makes_figure
from explainer.lessons.markdown.footnotes import Footnotes
from explainer.lessons.markdown.host import Host
from explainer.lessons.markdown.outline import Outline, plain_text
from explainer.lessons.markdown.prose import Prose
from explainer.lessons.markdown.source import Line, Source
from explainer.lessons.markdown.structure import DIRECTIVE, Piece, pieces

# Search and the list of contents must not give answers away.
_WITHHELD = {"quiz", "challenge", "lab", *ANSWERS}
_HEADING_ATTRIBUTES = re.compile(rf"(?<![\\{{])(?:(?=\{{:? *[#.]){ATTRIBUTES}|\{{-\}})\s*$")
_FIGURE = re.compile(rf"\s*!\[(?P<caption>(?:[^\[\]]|\[[^\[\]]*\])++)\]\([^()]*\){ATTRIBUTES}\s*")
_SUMMARY = re.compile(r"<summary[^<>]*>(.{0,200}?)</summary>", re.DOTALL)
_TASK = re.compile(r"\[(?P<tick>[ xX])\] +(?=\S)")


class Renderer:
    def __init__(self, page: Host, outline: Outline) -> None:
        self._page, self._outline = page, outline
        self._prose = Prose(page)
        self._within: list[str] = []
        words = (re.escape(word) for name in ANSWERS for word in (name, page.strings(f"callout.{name}")))
        self._names_answer = re.compile(rf"\b(?:{'|'.join(words)})s?\b", re.IGNORECASE).search
        self._in_html_answer = False

    def document(self, source: Source) -> str:
        """A whole lesson, whose links, footnotes and equations may be mentioned before they are defined."""
        with self.in_parts(source, self._prose.footnotes):
            return self.render(source)

    @contextmanager
    def in_parts(self, source: Source, footnotes: Footnotes) -> Iterator[None]:
        """Inside this, any parts of `source` can be rendered, and they share its definitions."""
        self._prose.footnotes = footnotes
        self._prose.learn_definitions(source)
        yield
        self._prose.open_tags.finish()

    def render(self, source: Source, tight: bool = False) -> str:
        """A mistake is reported and its piece left out, so that one run finds them all.

        The paragraphs of a `tight` list item have no <p>. Footnotes go last, so one in a fold stays in the fold.
        """
        rendered, footnotes = [], []
        for piece in pieces(source):
            with self._page.report.collecting():
                html = self._piece(piece, source.with_lines(piece.parts[0]), source.place(piece.first))
                if piece.kind == "footnote":
                    footnotes.append((piece.detail, html))
                elif html:
                    rendered.append(without_paragraph(html) if tight and piece.kind == "prose" else html)
        if footnotes:
            self._page.use(styles=["footnotes"])
            rendered.append(self._prose.footnotes.listed(footnotes))
        return "\n".join(rendered)

    def inline(self, source: Source) -> str:
        return without_paragraph(self._page.resolve_links(self._prose.render(source), source))

    def _piece(self, piece: Piece, content: Source, place: Place) -> str:
        match piece.kind:
            case "prose":
                return self._paragraph(content)
            case "heading":
                return self._heading(int(piece.detail), content)
            case "rule":
                return "<hr>"
            case "html":
                return self._html(content)
            case "code":
                return self._code(content.text.rstrip("\n"), piece.detail, place)
            case "maths":
                html = self._prose.formulas.from_piece(piece, content)
                return html and f"<p>{html}</p>"
            case "callout":
                return self._callout(read_callout(piece.detail or piece.first.text, content.lines), content, place)
            case "quote" if alert := read_alert(content.lines):
                return self._callout(alert, content, place)
            case "unpaired":
                raise place.error(_unpaired(piece.first.text.strip()))
        return self._container(piece, content, place)

    @contextmanager
    def _inside(self, name: str, place: Place, fold_title: str = "") -> Iterator[None]:
        if len(self._within) >= limits.NESTING:
            raise place.error(
                f"lists, quotations and blocks are nested past the limit of {limits.NESTING}. Flatten them."
            )
        self._within.append(name)
        withheld = self._outline.withheld
        self._outline.withheld = withheld or name in _WITHHELD or bool(self._names_answer(fold_title))
        try:
            yield
        finally:
            self._within.pop()
            self._outline.withheld = withheld

    def _container(self, piece: Piece, content: Source, place: Place) -> str:
        if opener := DIRECTIVE.match(piece.first.text):
            name, argument = opener["name"].lower(), opener["argument"].strip()
            if argument and not opener["bar"]:
                raise place.error(f"a bar comes before the argument. Write: /// {name} | {argument}")
            with self._inside(name, place, argument if name == "details" else ""):
                return self._page.directive(name, argument, place, content)
        with self._inside(piece.kind, place):
            if piece.kind == "list":
                return self._list(piece, content)
            html = self.render(content)
            return f"<blockquote>{html}</blockquote>" if piece.kind == "quote" else html

    def _html(self, source: Source) -> str:
        """GitHub's fold is HTML round other pieces. If it is titled as an answer, they are withheld until it closes."""
        html = self._prose.raw_html(source)
        if not self._outline.withheld and any(map(self._names_answer, _SUMMARY.findall(html))):
            self._outline.withheld = self._in_html_answer = True
        html = self._text(html, source)
        if self._in_html_answer and html.rfind("</details") > html.rfind("<summary"):
            self._outline.withheld = self._in_html_answer = False
        return html

    def _paragraph(self, source: Source) -> str:
        html = self._prose.render(source)
        if (figure := _FIGURE.fullmatch(source.text)) and html.startswith("<p><img"):
            caption = self._prose.render(source.with_text(figure["caption"]))
            html = f"<figure>{without_paragraph(html)}<figcaption>{without_paragraph(caption)}</figcaption></figure>"
        return self._text(html, source)

    def _heading(self, level: int, source: Source) -> str:
        text, anchor = source.text, ""
        if attributes := _HEADING_ATTRIBUTES.search(text):
            text, anchor = text[: attributes.start()], read_attributes(attributes[0]).get("id", "")
        html = without_paragraph(self._prose.render(source.with_text(text)))
        return self._page.resolve_links(self._outline.add_heading(level, html, anchor), source)

    def _text(self, html: str, source: Source) -> str:
        self._outline.add_text(html)
        if not self._within and html.startswith("<p>"):
            self._outline.first_paragraph = self._outline.first_paragraph or plain_text(html)
        if html.startswith("<table>") and html.endswith("</table>"):
            html = f'<div class="scroll-x" tabindex="0">{html}</div>'
        return self._page.resolve_links(html, source)

    def _code(self, code: str, info: str, place: Place) -> str:
        language = language_of(info)
        html = highlighted(code, language) if language else None
        if html is not None:
            self._page.use(styles=["highlight"])
        elif info.startswith("{") and language:
            advice = "Write a language, or what it stands for: text, an image, or a block such as /// note."
            self._page.warnings.problem(place, f"'{info[:60]}' is another tool's directive, shown as code. {advice}")
            code = f"{info}\n{code}"
        if makes_figure(info, code):
            advice = "Save the picture in data/, and write ![its caption](../data/NAME.png) in the chunk's place."
            self._page.report.notice(place, f"this chunk's figure is missing, because code is never run. {advice}")
        html = f'<pre tabindex="0"><code>{html or escape(code, quote=False)}</code></pre>'
        return self._page.callout("code", "", html, fold=True) if is_hidden(info, code) else html

    def _list(self, piece: Piece, source: Source) -> str:
        inner = "\n".join(self._item(source.with_lines(lines), piece.tight) for lines in piece.parts)
        if not piece.detail:
            return f"<ul>{inner}</ul>"
        return f"<ol>{inner}</ol>" if int(piece.detail) == 1 else f'<ol start="{int(piece.detail)}">{inner}</ol>'

    def _item(self, item: Source, tight: bool) -> str:
        first = item.lines[0]
        if not (task := _TASK.match(first.text)):
            return f"<li>{self.render(item, tight)}</li>"
        html = self.render(item.with_lines([Line(first.text[task.end() :], first.number), *item.lines[1:]]), tight)
        state = "disabled" if task["tick"] == " " else "checked disabled"
        box = f'<input type="checkbox" {state} aria-label="{escape(plain_text(html)[:80])}">'
        return f'<li class="task">{box} {html}</li>'

    def _callout(self, callout: Callout, source: Source, place: Place) -> str:
        with self._inside(callout.name, place, "" if callout.form == "note" else callout.title):
            title = self.inline(source.with_lines([Line(callout.title, place.line)]))
            self._outline.add_text(title)
            html = self.render(source.with_lines(callout.body))
        if callout.form == "unpublished" and (html or title):
            advice = "Put it in a <!-- comment --> to keep it back, or remove the lines around it to publish it."
            raise place.error(f"other tools may leave '{callout.name}' text out, and this one cannot tell. {advice}")
        if callout.form in ("plain", "unpublished"):
            return html
        if callout.form == "unknown":
            advice = "Write /// note to show it, or /// details to fold it."
            self._page.warnings.problem(place, f"'{callout.name}' is no known callout, so it is folded. {advice}")
        return self._page.callout(callout.name, title, html, callout.form != "note", callout.form == "open fold")


def title_html(lesson: Source, page: Host) -> str:
    """The first heading of another lesson, for `page` to quote. Nothing else in that lesson is rendered."""
    heading = next((lesson.with_lines(piece.parts[0]) for piece in pieces(lesson) if piece.kind == "heading"), None)
    if heading is None:
        return ""
    return without_paragraph(Prose(page).render(heading.with_text(_HEADING_ATTRIBUTES.sub("", heading.text))))


def without_paragraph(html: str) -> str:
    lone = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
    return html[3:-4] if lone else html


def _unpaired(line: str) -> str:
    if opener := DIRECTIVE.match(line):
        return f"this {opener['name']} block is never closed. End it with a line that holds only {opener['slashes']}."
    if line.startswith("///"):
        return "this line closes no block. Remove it, or give it as many slashes as the block's first line."
    if line.startswith(":::"):
        return "this ::: has no partner. Open with a name, as in '::: note', and close with a line that holds only :::."
    if line == "$$":
        return "this $$ has no partner. Close the maths with $$, and leave no blank line inside it."
    if tag := re.match(r"<(\w+)", line):
        return f"this <{tag[1]}> is never closed. End it with </{tag[1]}>, or put it in `code`."
    return "this code fence is never closed. End it with a line of the same backticks or tildes."
