"""Cuts a lesson into its title, its introduction and its problems, before anything is rendered."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from explainer.errors import Place, Report
from explainer.lessons.markdown.host import VALUE
from explainer.lessons.markdown.maths.macros import DEFINITION
from explainer.lessons.markdown.source import Line, Source
from explainer.lessons.markdown.structure import DIRECTIVE, Piece, all_pieces, pieces

QUESTION_BLOCKS = ("quiz", "challenge")
_DEFINES = re.compile(rf"\s*(?:\[(?!\^)[^\]]+\]: *\S|(?:\$\$?\s*|```math\s*)?{DEFINITION})")
# In a question: feedback, an explanation, an expected wrong number, or the key itself.
_UNSEEN_LINE = re.compile(r"\s*(?:>|[-*+] +\[|answer *:)")


@dataclass(frozen=True)
class ProblemSource:
    """`source` stands alone: above the section's heading, it has the macros, links and footnotes of the lesson.

    `printed` holds each `{{ }}` that a student sees, with its line.
    """

    place: Place
    source: Source
    blocks: frozenset[str]
    printed: list[tuple[Line, str]]


@dataclass(frozen=True)
class _Span:
    piece: Piece
    lines: tuple[Line, ...]

    @property
    def is_definition(self) -> bool:
        return self.piece.kind == "footnote" or bool(_DEFINES.match("\n".join(line.text for line in self.lines)))

    @property
    def is_shown(self) -> bool:
        """Whether it gives a student anything to read."""
        return self.piece.kind != "rule" and not self.is_definition


def cut_into_sections(source: Source, report: Report) -> tuple[ProblemSource, list[ProblemSource]]:
    """The introduction, under the lesson's title, and the problems. Text that no question follows may be a solution."""
    spans = list(_spans(source))
    shared = [span for span in spans if span.is_definition]
    groups: list[list[_Span]] = [[]]
    for span in (span for span in spans if span.piece.kind != "footnote"):
        if (
            span.piece.kind == "heading"
            and int(span.piece.detail) <= 2
            and (groups != [[]] or span.piece.detail == "2")
        ):
            groups.append([])
        groups[-1].append(span)
        _refuse_nested_questions(span.piece, source, report)
    opening = groups[0]
    title = opening[:1] if opening and opening[0].piece.kind == "heading" else []
    if any(map(_is_question, opening)):
        opening, groups[0] = title, opening[len(title) :]
    else:
        del groups[0]

    problems = []
    for group in groups:
        end = max((at + 1 for at, span in enumerate(group) if _is_question(span)), default=0)
        if unasked := [span for span in group[end:] if span.is_shown]:
            advice = "Move it above a question, or into a quiz's explanation."
            report.notice(
                source.place(unasked[0].piece.first), f"no question follows this, so it is left out. {advice}"
            )
        if end:
            _refuse_text_that_closes_a_part(group[:end], source, report)
            problems.append(_section(source, group[:end], shared))
    if not problems:
        report.problem(Place(source.file), "this lesson asks nothing. Add a quiz or a challenge under a ## heading.")
    return _section(source, opening, shared), problems


def block_name(piece: Piece) -> str:
    opener = DIRECTIVE.match(piece.first.text) if piece.kind == "directive" else None
    return opener["name"].lower() if opener else ""


def _spans(source: Source) -> Iterator[_Span]:
    """Each outermost piece, with its lines as they are written."""
    found, starts = list(pieces(source)), [-1]
    for piece in found:
        # A title from the front matter shares its line number with another line.
        later = range(starts[-1] + 1, len(source.lines))
        starts.append(next(at for at in later if source.lines[at].number >= piece.first.number))
    for piece, (start, end) in zip(found, pairwise([*starts[1:], len(source.lines)]), strict=True):
        yield _Span(piece, source.lines[start:end])


def _is_question(span: _Span) -> bool:
    # An unclosed question still counts, so that rendering it reports the mistake.
    return block_name(span.piece) in QUESTION_BLOCKS or span.piece.kind == "unpaired"


def _refuse_nested_questions(piece: Piece, source: Source, report: Report) -> None:
    if piece.kind in ("quote", "list", "directive", "callout"):
        for inner in (inner for part in piece.parts for inner in all_pieces(source.with_lines(part))):
            if block_name(inner) in QUESTION_BLOCKS:
                advice = "Move it out of the list or block that holds it."
                report.problem(source.place(inner.first), f"in an exam, a question stands on its own. {advice}")


def _refuse_text_that_closes_a_part(spans: list[_Span], source: Source, report: Report) -> None:
    """Text after a subheading's last question belongs with that question, but the next one's stem would show it."""
    level = asked_level = 0
    since_question: list[_Span] = []
    for span in spans:
        if span.piece.kind == "heading":
            level = int(span.piece.detail)
            if level <= asked_level and since_question:
                report.problem(
                    source.place(since_question[0].piece.first),
                    "no question follows this under its heading, but students would see it above the next one. "
                    "Move an answer into a quiz's explanation, or anything else under the next heading.",
                )
            asked_level = min(asked_level, level - 1)
        if _is_question(span):
            asked_level, since_question = level, []
        elif span.is_shown:
            since_question.append(span)


def _section(source: Source, spans: list[_Span], shared: list[_Span]) -> ProblemSource:
    number = spans[0].piece.first.number if spans else 1
    titled = bool(spans) and spans[0].piece.kind == "heading"
    lines = [line for span in shared for line in (*span.lines, Line("", span.piece.first.number))]
    lines += [] if titled else [Line("#", number)]
    lines += [line for span in spans for line in span.lines]
    blocks = frozenset(block_name(span.piece) for span in spans)
    printed = [
        (line, found["expression"])
        for span in [*shared, *spans]
        for line in span.lines
        if not (_is_question(span) and _UNSEEN_LINE.match(line.text))
        for found in re.finditer(VALUE, line.text)
    ]
    return ProblemSource(Place(source.file, number), source.with_lines(lines), blocks, printed)
