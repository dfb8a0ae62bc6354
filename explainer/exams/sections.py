"""Cuts a lesson into its introduction and its problems, before anything is rendered."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from explainer.errors import Place, Report
from explainer.lessons.markdown.maths.macros import DEFINITION
from explainer.lessons.markdown.source import Line, Source
from explainer.lessons.markdown.structure import DIRECTIVE, Piece, all_pieces, pieces

QUESTION_BLOCKS = ("quiz", "challenge")
FIGURE_BLOCKS = ("player", "chart", "data")
_DEFINES = re.compile(rf"\s*(?:\[(?!\^)[^\]]+\]: *\S|(?:\$\$?\s*|```math\s*)?{DEFINITION})")
_LONE_PICTURE = re.compile(r"\s*!\[.*\]\([^()]*\)(?:\{[^{}]*\})?\s*")


@dataclass(frozen=True)
class Part:
    """An outermost piece of the lesson, with its lines as they are written."""

    piece: Piece
    source: Source

    @property
    def place(self) -> Place:
        return self.source.place(self.piece.first)

    @property
    def block(self) -> str:
        return _block_name(self.piece)

    @property
    def is_question(self) -> bool:
        # An unclosed question still counts, so that rendering it reports the mistake.
        return self.block in QUESTION_BLOCKS or self.piece.kind == "unpaired"

    @property
    def is_figure(self) -> bool:
        return self.block in FIGURE_BLOCKS or bool(_LONE_PICTURE.fullmatch(self.source.text))

    @property
    def is_definition(self) -> bool:
        """Whether it defines a footnote, a link or a macro, which any problem may use."""
        return self.piece.kind == "footnote" or bool(_DEFINES.match(self.source.text))


@dataclass(frozen=True)
class ProblemSource:
    """`parts` follow the `title`. The whole `lesson`'s `definitions` and `footnotes` serve every problem."""

    place: Place
    title: Source
    parts: list[Part]
    definitions: list[Part]
    footnotes: dict[str, Source]

    @property
    def source(self) -> Source:
        """All of its text, after the definitions that stand elsewhere."""
        own = {part.place for part in self.parts}
        sources = [*(part.source for part in self.definitions if part.place not in own), self.title]
        sources += [part.source for part in self.parts]
        return self.title.with_lines(line for one in sources for line in (*one.lines, Line("", one.lines[-1].number)))


def cut_into_sections(source: Source, report: Report) -> tuple[ProblemSource, list[ProblemSource]]:
    """The introduction, under the lesson's title, and the problems. Text that no question follows may be a solution."""
    parts, nested = list(_parts(source)), list(all_pieces(source))
    outermost = {part.piece.first.number for part in parts if part.is_question}
    for piece in nested:
        if _block_name(piece) in QUESTION_BLOCKS and piece.first.number not in outermost:
            advice = "Move it out of the list, footnote or block that holds it."
            report.problem(source.place(piece.first), f"in an exam, a question stands on its own. {advice}")
    definitions = [part for part in parts if part.is_definition]
    footnotes = {one.detail.casefold(): source.with_lines(one.parts[0]) for one in nested if one.kind == "footnote"}

    def section(group: list[Part]) -> ProblemSource:
        place = group[0].place if group else Place(source.file)
        if group and group[0].piece.kind == "heading":
            return ProblemSource(place, group[0].source, group[1:], definitions, footnotes)
        return ProblemSource(place, source.with_lines([Line("#", place.line)]), group, definitions, footnotes)

    opening, *groups = _groups([part for part in parts if part.piece.kind != "footnote"])
    problems = []
    for group in groups:
        end = max((at + 1 for at, part in enumerate(group) if part.is_question), default=0)
        if unasked := [part for part in group[end:] if part.piece.kind != "rule" and not part.is_definition]:
            advice = "Move it above the problem's first question, or into a quiz's explanation."
            report.notice(unasked[0].place, f"no question follows this, so it is left out. {advice}")
        if end:
            problems.append(section(group[:end]))
    if not problems:
        report.problem(Place(source.file), "this lesson asks nothing. Add a quiz or a challenge under a ## heading.")
    return section(opening), problems


def _groups(parts: list[Part]) -> list[list[Part]]:
    """The opening, and then each section. An opening that asks a question is a section too, less the title."""
    groups: list[list[Part]] = [[]]
    for part in parts:
        level = int(part.piece.detail) if part.piece.kind == "heading" else 0
        if level == 2 or (level == 1 and groups != [[]]):
            groups.append([])
        groups[-1].append(part)
    opening = groups[0]
    if any(part.is_question for part in opening):
        titles = int(opening[0].piece.kind == "heading")
        groups[:1] = opening[:titles], opening[titles:]
    return groups


def _block_name(piece: Piece) -> str:
    opener = DIRECTIVE.match(piece.first.text) if piece.kind == "directive" else None
    return opener["name"].lower() if opener else ""


def _parts(source: Source) -> Iterator[Part]:
    found, starts = list(pieces(source)), [-1]
    for piece in found:
        # A title from the front matter shares its line number with another line.
        later = range(starts[-1] + 1, len(source.lines))
        starts.append(next(at for at in later if source.lines[at].number >= piece.first.number))
    for piece, (start, end) in zip(found, pairwise([*starts[1:], len(source.lines)]), strict=True):
        yield Part(piece, source.with_lines(source.lines[start:end]))
