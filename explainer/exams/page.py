"""Renders one section of a lesson for one draw, a part at a time, into a Variant."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from urllib.parse import urlsplit

from markupsafe import Markup

from explainer.errors import Place, Report
from explainer.exams import questions
from explainer.exams.figures import Figures
from explainer.exams.givens import Given, given_by_value
from explainer.exams.model import ExamQuestion, File, Variant, attached
from explainer.exams.rounding import exam_number
from explainer.exams.sections import FIGURE_BLOCKS, QUESTION_BLOCKS, ProblemSource
from explainer.lessons import values
from explainer.lessons.block import Block
from explainer.lessons.blocks import BLOCKS, render_block
from explainer.lessons.markdown.callouts import ANSWERS
from explainer.lessons.markdown.footnotes import Footnotes
from explainer.lessons.markdown.source import Source
from explainer.lessons.page import BuildContext, Page

_TEXT_BLOCKS = ("note", "details", "timeline")
_FOLD = re.compile(r"[ >]*(?:/{3,} *details|:{3,}|\?{3}|!{3}|\[!|<details|`{3,} *\{)", re.IGNORECASE)
_HIDDEN = re.compile(r"<(?:template|script)\b|<\w[^<>]*?(?:\shidden[\s=/>]|display: *none|visibility: *hidden)", re.I)
_TEXT_AFTER_QUESTION = (
    "this text follows a question, and students would see it above the next one. Move an answer into a quiz's "
    "explanation, and words for students into the next quiz's body. Or start a new problem with a ## heading."
)


class _FootnotesInBrackets(Footnotes):
    """A question travels alone, so each of its footnotes stands where it is mentioned."""

    def __init__(self, notes: dict[str, Source]) -> None:
        super().__init__()
        self._notes = notes
        self._waiting: list[str] = []
        self._open: set[str] = set()

    def mention(self, label: str) -> str | None:
        """A placeholder, since Markdown cannot render a note in the middle of a paragraph."""
        if label.casefold() not in self._notes:
            return None
        self._waiting.append(label.casefold())
        return self._placeholder(len(self._waiting) - 1)

    def listed(self, notes: Iterable[tuple[str, str]]) -> str:
        return ""

    def fill_in(self, html: str, render: Callable[[Source], str]) -> str:
        for number, label in enumerate(self._waiting):
            if self._placeholder(number) in html and label not in self._open:
                self._open.add(label)
                words = render(self._notes[label])
                self._open.remove(label)
                html = html.replace(self._placeholder(number), f" ({words})")
            # What is left is a note that mentions itself, or a mention in a picture's text alternative.
            html = html.replace(self._placeholder(number), "").replace(f"\0{number}\0", "")
        return html

    def _placeholder(self, number: int) -> str:
        return f'<sup class="footnote-mark">\0{number}\0</sup>'


class ExamPage(Page):
    """After `read_section`, mistakes are in `report`."""

    publishes = False

    def __init__(
        self, context: BuildContext, section: ProblemSource, site_url: str | None, seed: str, given: list[Given]
    ) -> None:
        """`given` is what the introduction gives."""
        super().__init__(context, section.place.file, "exam")
        self._section, self._site_url, self._seed = section, site_url, seed
        self._links = replace(self._links, readdress=self._readdress)
        self._footnotes = _FootnotesInBrackets(section.footnotes)
        self._given = list(given)
        self._opening = list(takewhile(lambda part: not part.is_question, section.parts))
        self._figures = Figures(self, self._given, lists_points=all(part.block != "data" for part in self._opening))
        self._asked: list[ExamQuestion] = []
        self._files: dict[str, File] = {}
        self._unfair = Report()

    def read_section(self) -> Variant:
        section, lead, after_text = self._section, list[Markup](), False
        self._render_block = lambda block, _: self._block(block)
        with self._renderer.in_parts(section.source, self._footnotes):
            for part in (part for part in section.definitions if part.piece.kind != "footnote"):
                self.markdown(part.source)
            title = self.markdown(section.title).partition(">")[2].rpartition("<")[0]
            for part in section.parts:
                count, html = len(self._asked), self.markdown(part.source)
                if part.is_question:
                    # After a question with a mistake, the text above it still has to be checked.
                    if len(self._asked) == count:
                        continue
                    self._asked[count:] = [replace(one, lead=Markup("\n").join(lead)) for one in self._asked[count:]]
                    lead, after_text = [], False
                elif part in self._opening or part.is_figure:
                    lead.append(html)
                elif html and part.piece.kind != "rule" and not after_text:
                    self.report.problem(part.place, _TEXT_AFTER_QUESTION)
                    after_text = True
        rest, pictures = Markup("\n").join(lead).strip(), self._figures.pictures
        variant = Variant(title, self._asked, rest, pictures, self._files, self._given, self._unfair.problems)
        self._refuse_answers_in_view(variant)
        return variant

    def render(self, template: str, /, **context: object) -> Markup:
        # A platform has none of our style sheets, so a note has a plain template of its own.
        return super().render("exam/note.html" if template == "blocks/note.html" else template, **context)

    def value(self, expression: str, place: Place) -> str:
        terms = values.terms(expression, place, self)
        text = values.value_text(expression, place, self, number=exam_number(terms.values(), self.strings))
        self._given += given_by_value(expression, terms, text, place, self)
        return text

    def resolve_links(self, html: str, source: Source) -> str:
        return self._footnotes.fill_in(super().resolve_links(html, source), partial(self._renderer.render, tight=True))

    def _readdress(self, tag: str, address: str) -> str:
        """A file travels with the exam. A link to a lesson reaches the site, or becomes plain text."""
        if address.startswith("data:"):
            return attached(address, self._files)
        if tag not in ("a", "area") or not address or address.startswith("//") or urlsplit(address[:20]).scheme:
            return address
        return self._site_url + address if self._site_url and not address.startswith("#") else ""

    def _block(self, block: Block) -> str:
        if block.name in QUESTION_BLOCKS:
            in_stem = len(self._given)
            if block.name == "quiz":
                self._asked.append(questions.from_quiz(block, self, self._given, self._unfair))
            else:
                self._asked.append(questions.from_challenge(block, self._figures, self._seed, self._unfair))
            # A platform shows no question beside another.
            del self._given[in_stem:]
            return ""
        if block.name == "slide":
            return ""
        if block.name in FIGURE_BLOCKS:
            return self._figures.render(block)
        if block.name in BLOCKS and block.name not in _TEXT_BLOCKS:
            raise block.place.error(
                f"a {block.name} block shows results, which would give answers away in an exam. "
                "Use a player, a chart or a data block."
            )
        return render_block(block, self)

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
