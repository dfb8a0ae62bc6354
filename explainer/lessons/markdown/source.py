"""Lesson text that remembers which line of which file it came from."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from explainer.errors import Place

# A fence may open inside a list item or a quotation.
_FENCE = re.compile(r"(?:[ >]|[-*+] |\d{1,9}[.)] )*(`{3,}(?=[^`]*$)|~{3,})")
# An escaped character counts too, since neither is markup.
CODE_SPAN = r"\\.|(?<!`)(?P<ticks>`+)(?!`).*?(?<!`)(?P=ticks)(?!`)"
# Words within maths may hold maths of their own, between dollars. \x02 starts Python-Markdown's placeholder for code.
TEXT_IN_MATHS = r"\\(?:text[a-z]*|mbox)\{(?:[^{}\x02]|\{[^{}\x02]*+\})*+\}"
# A dollar that is joined to a word or a number is text, as in `df$x` and `10$`, except in `R$^2$` and `2$k$`.
OPENING_DOLLAR = r"\$(?:(?<![a-zA-Z\d)\]]\$)|(?=[\\^_{]|[a-zA-Z]\$(?!\w)))"
# A dollar opens maths before a non-space, and closes it after one and not before a digit: prices stay text.
INLINE_MATHS = rf"{OPENING_DOLLAR}(?=\S)(?P<inline>(?:{TEXT_IN_MATHS}|\\.|[^$\\\x02])++)(?<=\S)\$(?!\d)"


class Line(NamedTuple):
    text: str
    number: int

    @property
    def blank(self) -> bool:
        return not self.text.strip()

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    def dedented(self, columns: int) -> "Line":
        return Line(self.text[min(columns, self.indent) :], self.number)


def numbered(text: str, like: Iterable[Line]) -> list[Line]:
    """The lines of `text`, with the numbers of other lines."""
    return [Line(part, line.number) for part, line in zip(text.split("\n"), like, strict=False)]


@dataclass(frozen=True)
class Source:
    file: Path
    lines: tuple[Line, ...]

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def blank(self) -> bool:
        return all(line.blank for line in self.lines)

    def with_lines(self, lines: Iterable[Line]) -> "Source":
        return Source(self.file, tuple(lines))

    def with_text(self, text: str) -> "Source":
        """A part of this text, numbered as if it began on the first line."""
        return self.with_lines(numbered(text, self.lines))

    def place(self, line: Line) -> Place:
        return Place(self.file, line.number)

    def place_of(self, snippet: str) -> Place:
        """The first line that holds the start of `snippet`, else the first line of all."""
        found = self.text.find(snippet.strip().partition("\n")[0])
        return self.place(self.lines[min(self.text.count("\n", 0, max(found, 0)), len(self.lines) - 1)])

    def outside_code(self) -> Iterator[tuple[Line, bool]]:
        """Each line, and whether it is outside every code fence."""
        fences = Fences()
        for line in self.lines:
            yield line, not fences.holds(line.text)


class Fences:
    """Fed a text line by line, says which lines belong to fenced code."""

    def __init__(self) -> None:
        self.opener = ""
        # What stands before the opener: indents, and the marks of lists and quotations.
        self.margin = ""

    def holds(self, text: str) -> bool:
        if self.opener:
            text = text.expandtabs(4)
            bare = text.lstrip(" >")
            column, quotes = len(text) - len(bare), self.margin.count(">")
            marks = text.count(">", 0, column)
            # A fence ends with the list item or quotation that it is in.
            if marks >= quotes and (not bare or column > len(self.margin) - 4):
                aligned = marks == quotes and column < len(self.margin) + 4
                if aligned and bare.startswith(self.opener) and not bare.rstrip().strip(self.opener[0]):
                    self.opener = ""
                return True
        fence = _FENCE.match(text)
        self.opener, self.margin = (fence[1], text[: fence.start(1)]) if fence else ("", "")
        return bool(fence)
