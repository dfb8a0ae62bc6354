"""The parts of a lab's body: its prompt, hints and explanation as in a quiz, and three kinds of Python fence."""

import ast
import builtins
import symtable
import warnings
from contextlib import suppress
from dataclasses import dataclass

from explainer.errors import Place, Report, suggest
from explainer.lessons.blocks.quiz.body import QuizBody
from explainer.lessons.markdown.source import Line, Source
from explainer.lessons.markdown.structure import Piece, pieces

_ROLES = ("check", "solution")


@dataclass(frozen=True)
class LabBody:
    prompt: Source
    hints: list[Source]
    explanation: Source
    starter: str | None
    checks: str
    solution: str

    @property
    def asked(self) -> list[str]:
        """Python's own names, such as `max`, that the starter or the solution defines, and so a check may ask for."""
        defined: set[str] = set()
        for code in (self.starter or "", self.solution):
            with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
                symbols = symtable.symtable(code, "", "exec").get_symbols()
                defined |= {symbol.get_name() for symbol in symbols if symbol.is_local()}
        return sorted(defined & {*vars(builtins), "show"})


def read_body(source: Source, hint_word: str, mistakes: Report) -> LabBody:
    code: dict[str, str] = {}
    fenced: set[int] = set()
    for piece in pieces(source):
        language, _, role = " ".join(piece.detail.lower().split()).partition(" ")
        if piece.kind == "code" and language in ("python", "py", "python3"):
            fenced.update(range(piece.first.number, max(line.number for line in [piece.first, *piece.parts[0]]) + 2))
            with mistakes.collecting():
                code[role] = _code(piece, role, role in code, source)
    prose = QuizBody(
        source.with_lines(Line("", x.number) if x.number in fenced else x for x in source.lines), hint_word
    )
    prompt, _ = prose.divide(None, mistakes)
    return LabBody(
        prompt, prose.hints, prose.explanation, code.get(""), code.get("check", ""), code.get("solution", "")
    )


def _code(piece: Piece, role: str, repeated: bool, source: Source) -> str:
    place, code = source.place(piece.first), source.with_lines(piece.parts[0]).text
    if role not in ("", *_ROLES):
        raise place.error(f"a lab has no 'python {role}' fence. {suggest(role, _ROLES)}")
    if repeated:
        advice = "Join the two, or fence code that is only to be read as 'text'."
        raise place.error(f"this lab already has a '{f'python {role}'.strip()}' fence. {advice}")
    # Starter code may have gaps to fill, but the rest has to run.
    if role:
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(code)
        except SyntaxError as error:
            at = Place(place.file, place.line + (error.lineno or 0))
            raise at.error(f"this line of the {role} is not Python: {error.msg}. Correct it.") from None
    return code
