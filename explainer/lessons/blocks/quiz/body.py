"""Splitting the body of a quiz into the rest of its question, its options, its hints and its explanation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Literal

from explainer.errors import Place, Report
from explainer.lessons.markdown.source import Line, Source
from explainer.lessons.markdown.structure import pieces

Role = Literal["text", "box", "bullet", "number", "quote"]

_BOX = re.compile(r"\[ *(?P<tick>[xX]?) *\](?: +|$)")
# After a box, "> 5" and "1956." are text, not the start of a quotation or a list.
_BLOCK_MARK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=>|[-+*#](?: |$)))")


@dataclass(frozen=True)
class Item:
    """An option, or a thing to put in order."""

    place: Place
    text: Source
    feedback: Source
    right: bool


@dataclass(frozen=True)
class _Part:
    role: Role
    start: int
    inside: Source


class QuizBody:
    def __init__(self, source: Source, hint_word: str = "") -> None:
        """A hint starts with `Hint:`, or with `hint_word` and a colon."""
        start = re.compile(rf"[Hh]int: *|(?i:{re.escape(hint_word)})\s?[:：] *" if hint_word else "[Hh]int: *")
        hints = list(_hints(source, start))
        self.hints = [hint for hint, _ in hints]
        hinted = {number for _, numbers in hints for number in numbers}
        unhinted = source.with_lines(Line("", x.number) if x.number in hinted else x for x in source.lines)
        self._source, self.explanation = _cut_closing_quotes(unhinted)
        self._parts = list(_parts(self._source))

    def has(self, role: Role) -> bool:
        return any(part.role == role for part in self._parts)

    def text_after_quotation(self, role: Role | None) -> Place | None:
        """The start of any such text, except for the words that lead from a quotation to the items of `role`."""
        parts = list(takewhile(lambda part: part.role != role, self._parts))
        quoted = [at for at, part in enumerate(parts) if part.role == "quote"]
        if len(parts) == len(self._parts):
            quoted.append(len(parts))
        between = (parts[at + 1] for at, following in pairwise(quoted) if following > at + 1)
        return next((Place(self._source.file, part.start) for part in between), None)

    def divide(self, role: Role | None, report: Report) -> tuple[Source, list[Item]]:
        """The text that continues the question, and the list after it whose items are of `role`."""
        parts = self._parts
        first = next((at for at, part in enumerate(parts) if part.role == role), None)
        if first is None:
            return self._source, []
        while first and parts[first - 1].role == "bullet" and not parts[first - 1].inside.lines[-1].blank:
            first -= 1
        for stray in (part for part in parts[first:] if part.role != role):
            report.problem(Place(self._source.file, stray.start), _stray_message(stray.role, role))
        return _before(self._source, parts[first].start), [_item(part) for part in parts if part.role == role]


def _hints(source: Source, start: re.Pattern[str]) -> Iterator[tuple[Source, range]]:
    """Each hint, and the numbers of the lines that it takes up."""
    # A hint begins a paragraph, even straight under an option.
    lines = []
    for line, outside in source.outside_code():
        lines += [Line("", line.number), line] if outside and start.match(line.text) else [line]
    for piece in pieces(source.with_lines(lines)):
        part = piece.parts[0]
        if piece.kind in ("prose", "heading") and (word := start.match(piece.first.text)):
            last = part[-1].number
            if piece.kind == "heading":
                # A line of dashes under a hint only ends it.
                last = next(line.number for line in source.lines if line.number > last)
            yield source.with_lines(_beginning(part, part[0].text[word.end() :])), range(part[0].number, last + 1)


def _parts(source: Source) -> Iterator[_Part]:
    for piece in pieces(source):
        for lines in piece.parts:
            role: Role = "quote" if piece.kind == "quote" else "text"
            if piece.kind == "list":
                role = "box" if _BOX.match(lines[0].text) else "number" if piece.detail else "bullet"
            yield _Part(role, (lines[0] if piece.kind == "list" else piece.first).number, source.with_lines(lines))


def _item(part: _Part) -> Item:
    inside, box = part.inside, _BOX.match(part.inside.lines[0].text)
    if box:
        inside = inside.with_lines(_beginning(inside.lines, _BLOCK_MARK.sub(r"\1\\", box.string[box.end() :])))
    return Item(Place(inside.file, part.start), *_cut_closing_quotes(inside), right=bool(box and box["tick"]))


def _cut_closing_quotes(source: Source) -> tuple[Source, Source]:
    """The text before the quotations that end `source`, and what they say."""
    parts = list(_parts(source))
    text, quoted = source, list[Line]()
    while parts and parts[-1].role == "quote":
        quote = parts.pop()
        text, quoted = _before(source, quote.start), [*quote.inside.lines, Line("", quote.start), *quoted]
    return text, source.with_lines(quoted)


def _before(source: Source, number: int) -> Source:
    return source.with_lines(line for line in source.lines if line.number < number)


def _beginning(lines: Sequence[Line], text: str) -> list[Line]:
    return [Line(text, lines[0].number), *lines[1:]]


def _stray_message(stray: Role, wanted: Role | None) -> str:
    if stray == "bullet" and wanted == "box":
        return "this option has no box. Begin it with '- [ ]', or with '- [x]' if it is right."
    if stray == "quote":
        return "this feedback belongs to no option. Indent it to line up with the text of the option above."
    return (
        "this text is among or after the options. Move it above them, indent it to make it part of an option, "
        "or put it last and begin it with '>' to make it the explanation."
    )
