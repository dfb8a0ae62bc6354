"""Renders one section of a lesson for one draw, with the blocks' own parsing, into a Variant."""

import re
from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from explainer.exams import figures, questions
from explainer.exams.model import ExamQuestion, Variant
from explainer.exams.sections import ProblemSource
from explainer.lessons.block import Block
from explainer.lessons.blocks import BLOCKS, render_block
from explainer.lessons.markdown.callouts import ANSWERS
from explainer.lessons.page import BuildContext, Page

_QUESTION_SPOT = "\0question\0"
_TEXT_BLOCKS = ("note", "details", "timeline")
# A platform has none of our style sheets, so these have plain templates of their own.
_TEMPLATES = {"blocks/note.html": "exam/note.html", "blocks/data.html": "exam/data.html"}
_FOLD = re.compile(r"[ >]*(?:/{3,} *details|:{3,}|\?{3}|!{3}|\[!|<details|`{3,} *\{)", re.IGNORECASE)
_HIDDEN = re.compile(r"<(?:template|script)\b|<\w[^<>]*?(?:\shidden[\s=/>]|display: *none|visibility: *hidden)", re.I)
_HEADING = re.compile(r"<h1\b[^>]*>(.*?)</h1>", re.DOTALL)
_FOOTNOTES = re.compile(r'<ol class="footnotes">.*</ol>\s*\Z', re.DOTALL)
_FOOTNOTE = re.compile(r'<li id="footnote-F(\d+)">.*?<div>(.*?)</div></li>(?=<li id="footnote|</ol>\s*\Z)', re.DOTALL)
_FOOTNOTE_MARK = re.compile(r'<sup class="footnote-mark"><a href="#footnote-F(\d+)".*?</sup>')
_LOCAL_LINK = re.compile(r'<a\s[^<>]*?href="(?![a-zA-Z][\w+.-]*:|//)(?P<to>[^"]*)"[^<>]*>(?P<text>.*?)</a>', re.DOTALL)


class ExamPage(Page):
    """After `read_section`, mistakes are in `report`."""

    publishes = False

    def __init__(self, context: BuildContext, section: ProblemSource, site_url: str | None) -> None:
        super().__init__(context, section.source.file, "exam")
        self._section, self._site_url = section, site_url
        self._figures = figures.Figures(self, lists_points="data" not in section.blocks)
        self._questions: list[ExamQuestion] = []
        self._footnotes: dict[str, str] = {}

    def read_section(self) -> Variant:
        self.read(self._section.source, lambda block, _: self._block(block))
        html = str(self.content)
        if listed := _FOOTNOTES.search(html):
            html, self._footnotes = html[: listed.start()], dict(_FOOTNOTE.findall(listed[0]))
        heading = _HEADING.search(html)
        *leads, rest = html[heading.end() if heading else 0 :].split(_QUESTION_SPOT)
        asked = [
            replace(question, lead=Markup(lead.strip())).rewritten(self._standalone)
            for question, lead in zip(self._questions, leads, strict=False)
        ]
        title = Markup(self._standalone(heading[1]) if heading else "")
        variant = Variant(title, asked, Markup(self._standalone(rest).strip()), self._figures.pictures)
        self._refuse_answers_in_view(variant)
        return variant

    def render(self, template: str, /, **context: object) -> Markup:
        return super().render(_TEMPLATES.get(template, template), **context)

    def _block(self, block: Block) -> str:
        if block.name == "quiz":
            end = max([block.place.line, *(line.number for line in block.body.lines)])
            printed = [text for line, text in self._section.printed if line.number <= end]
            self._questions.append(questions.from_quiz(block, self, printed))
            return _QUESTION_SPOT
        if block.name == "challenge":
            self._questions.append(questions.from_challenge(block, self._figures))
            return _QUESTION_SPOT
        if block.name == "slide":
            return ""
        if block.name in figures.BLOCKS:
            return self._figures.render(block)
        if block.name in BLOCKS and block.name not in _TEXT_BLOCKS:
            raise block.place.error(
                f"a {block.name} block shows results, which would give answers away in an exam. "
                "Use a player, a chart or a data block."
            )
        return render_block(block, self)

    def _standalone(self, html: str) -> str:
        """A question travels alone: its footnotes go in brackets, and a link reaches the site or becomes text."""

        def footnote(mark: re.Match[str]) -> str:
            return f" ({re.sub('</?p>', '', self._footnotes.get(mark[1], ''))})"

        def link(found: re.Match[str]) -> str:
            if not self._site_url or found["to"].startswith("#"):
                return found["text"]
            return Markup('<a href="{}{}">{}</a>').format(self._site_url, Markup(found["to"]), Markup(found["text"]))

        return _LOCAL_LINK.sub(link, _FOOTNOTE_MARK.sub(footnote, html)) if "<a" in html else html

    def _refuse_answers_in_view(self, variant: Variant) -> None:
        source = self._section.source
        seen = "".join([variant.rest, *(question.seen for question in variant.questions)])

        def refuse(written: Callable[[str], object], message: str) -> None:
            place = next((source.place(line) for line in source.lines if written(line.text)), self._section.place)
            self.report.problem(place, f"{message} Move an answer into a quiz's explanation.")

        titles = "|".join(re.escape(word) for name in ANSWERS for word in (name, self.strings(f"callout.{name}")))
        emphasised = rf"<(?:h\d\b[^>]*|(?:p|li)>\s*<(?:strong|em))>((?:{titles})s?)[.:]?<"
        plain = rf"<(?:p|li)>((?:{titles})s?):"
        if "<details" in seen.lower():
            refuse(_FOLD.match, "a student could open this fold, and it may hold an answer.")
        elif titled := re.search(emphasised, seen, re.I) or re.search(plain, seen, re.I):
            written = re.compile(rf"(?:\W*|/+ *note *\| *){titled[1]}\b").match
            refuse(
                written, f"students would see what follows '{titled[1]}'. If it is no answer, give it another title."
            )
        if _HIDDEN.search(seen):
            refuse(_HIDDEN.search, "a student could read this hidden text in the page's source.")
        for index, question in enumerate(variant.questions):
            for picture in variant.pictures_in(variant.stem(index) + question.prompt) if question.asks else ():
                if picture.reveals(question.asks):
                    message = f"this shows the answer to the challenge on line {question.place.line}."
                    self.report.problem(picture.place, f"{message} Show an earlier step, or remove it.")
