"""Cuts text into pieces that keep their line numbers.

markdown-it-py finds CommonMark's blocks. The rules here add `///` directives, other tools' containers, footnotes and
displayed maths. A container's piece holds its lines, to be cut again by whoever renders or reads them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.parser_block import ParserBlock
from markdown_it.rules_block import StateBlock, lheading, paragraph
from markdown_it.token import Token

from explainer import limits
from explainer.lessons.markdown.callouts import is_callout_fence
from explainer.lessons.markdown.source import CODE_SPAN, INLINE_MATHS, Line, Source, numbered

DIRECTIVE = re.compile(r" *(?P<slashes>/{3,})\s*(?P<name>[^\s|/]+)\s*(?P<bar>\|?)\s*(?P<argument>.*)")
_FOOTNOTE = re.compile(r"\[\^(?P<label>[^\[\]\s]+)\]: *")
_FENCED_CONTAINER = re.compile(r" *(?:(?P<slashes>/{3,})\s*(?:$|(?=[^\s|/]))|:{3,}\s*)(?P<opens>.*)")
_ADMONITION = re.compile(r"(?:!!!|\?\?\?\+?) *[^\W\d]|===[+!]* +\"")
_WHOLE_MATHS = re.compile(r"\$\$\s*(?:\{#[^{}]+\}\s*)?$")
_MATHS_MARK = re.compile(rf"(?P<mark>\$\$|\\[\[\]]|\\(?:begin|end)\{{[a-zA-Z]+\*?\}})|{CODE_SPAN}")
_LIST_MARK = re.compile(r"(?:[-*+]|\d+[.)]) ")
# Fewer tags than CommonMark's, so that `<source> is a file` and the lines under a lone <img> or <br> stay Markdown.
_VERBATIM_HTML = re.compile(r"<(pre|script|style|textarea|svg)(?:[\s>]|$)", re.IGNORECASE)
_HTML = re.compile(
    r"</?(?:article|aside|audio|blockquote|center|d[dlt]|details|div|figcaption|figure|footer|form|h[1-6r]"
    r"|header|iframe|li|link|nav|object|[ou]l|p|section|summary|table|tbody|t[dhr]|tfoot|thead|video)(?:[\s>/]|$)",
    re.IGNORECASE,
)
_OPENS_MARKDOWN = re.compile(r"""<[^<>]* markdown(?:=["']?\w+["']?)?(?: [^<>]*)?>\s*$""")

Kind = Literal[
    "prose", "heading", "rule", "code", "maths", "html", "quote", "list", "directive", "callout", "footnote", "unpaired"
]


@dataclass(frozen=True)
class Piece:
    kind: Kind
    first: Line
    # The lines inside. One part, except that a list has one for each item.
    parts: Sequence[Sequence[Line]]
    # A fence's info string, a heading's level, an ordered list's first number, or a footnote's label.
    detail: str = ""
    # Whether a list's paragraphs go without <p>.
    tight: bool = False


def pieces(source: Source) -> Iterator[Piece]:
    """The outermost pieces of `source`, in order."""
    if source.blank:
        return
    # Most list items are a line of words, for which the parser is slow to start.
    if len(source.lines) == 1 and source.text[0].isalpha():
        yield Piece("prose", source.lines[0], [source.lines])
        return
    tokens: list[Token] = []
    parser = _parser()
    text = "".join("\n" if line.blank else line.text.replace("\n", " ") + "\n" for line in source.lines)
    # On a Mac, the key that types # is often still down for the space after it.
    text = re.sub("(?m)^([ >]*#{1,6})[^\\S\\n\\t ]", r"\1 ", text)
    parser.block.parse(text, parser, {"lines": source.lines, "closers": _closers(source)}, tokens)
    starts = [at for at, token in enumerate(tokens) if token.level == 0 and token.nesting >= 0]
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        yield _piece(tokens[start:end], source.lines)


def all_pieces(source: Source, depth: int = 0) -> Iterator[Piece]:
    """The pieces of `source` at every depth, in order."""
    for piece in pieces(source):
        yield piece
        if piece.kind in ("quote", "list", "directive", "callout", "footnote") and depth < limits.NESTING:
            for part in piece.parts:
                yield from all_pieces(source.with_lines(part), depth + 1)


def _piece(tokens: list[Token], all_lines: Sequence[Line]) -> Piece:
    token = tokens[0]
    if isinstance(piece := token.meta.get("piece"), Piece):
        return piece
    lines = all_lines[slice(*token.map or ())]
    first = lines[0]
    match token.type:
        case "heading_open":
            return Piece("heading", first, [numbered(tokens[1].content, lines)], token.tag[1])
        case "hr":
            return Piece("rule", first, [lines])
        case "code_block":
            return Piece("code", first, [numbered(token.content, lines)])
        case "fence" if token.content.count("\n") + 2 > len(lines):
            return Piece("unpaired", first, [[]])
        case "fence":
            info = token.info.strip()
            is_maths = info.split()[:1] in (["math"], ["{math}"])
            kind: Kind = "maths" if is_maths else "callout" if is_callout_fence(info) else "code"
            return Piece(kind, first, [numbered(token.content, lines[1:-1])], info)
        case "blockquote_open":
            return Piece("quote", first, [token.meta["lines"]])
        case "bullet_list_open" | "ordered_list_open":
            items = [item for item in tokens if item.type == "list_item_open" and item.level == 1]
            parts = [item.meta.get("lines") or numbered("\n", all_lines[slice(*item.map or ())]) for item in items]
            tight = all(item.meta.get("tight", True) for item in items)
            tight = tight and not any(len(part) > 1 and part[-1].blank for part in parts[:-1])
            return Piece("list", first, parts, items[0].info, tight)
    return Piece("prose", first, [lines])


class _BlockParser(ParserBlock):
    """Notes the lines of each outermost quotation and list item, less the marks and indents that put them there."""

    def tokenize(self, state: StateBlock, startLine: int, endLine: int) -> None:
        opener = state.tokens[-1] if state.tokens else None
        super().tokenize(state, startLine, endLine)
        if opener and (opener.type, opener.level) in (("blockquote_open", 0), ("list_item_open", 1)):
            opener.meta = {"lines": _lines(state, startLine, min(state.line, endLine)), "tight": state.tight}


@cache
def _parser() -> MarkdownIt:
    # A list takes two levels, and the renderer refuses deep nesting before the parser would drop it.
    parser = MarkdownIt("commonmark", {"maxNesting": 4 * limits.NESTING})
    parser.block = _BlockParser()
    rules = parser.block.ruler
    rules.disable(["reference", "html_block", "lheading"])
    rules.at("paragraph", _paragraph)
    for rule in (_fenced_container, _indented_container, _maths, _html):
        rules.before("table", rule.__name__, rule, {"alt": ["paragraph", "blockquote"]})
    return parser


def _closers(source: Source) -> dict[int, int]:
    """The index of each `///` or `:::` that opens, mapped to that of the one that closes it."""
    closers: dict[int, int] = {}
    waiting: dict[str | None, list[int]] = {}
    if "///" in source.text or ":::" in source.text:
        for index, (line, outside_code) in enumerate(source.outside_code()):
            if outside_code and (mark := _FENCED_CONTAINER.match(line.text)):
                if mark["opens"]:
                    waiting.setdefault(mark["slashes"], []).append(index)
                elif openers := waiting.get(mark["slashes"]):
                    closers[openers.pop()] = index
    return closers


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _start(state: StateBlock, line: int) -> str:
    """A line's text, unless it is indented as code."""
    return "" if state.is_code_block(line) else _text(state, line)


def _lines(state: StateBlock, start: int, end: int, indent: int = 0) -> list[Line]:
    return numbered(state.getLines(start, end, state.blkIndent + indent, False), state.env["lines"][start:end])


def _add(state: StateBlock, kind: Kind, start: int, end: int, inside: list[Line], detail: str = "") -> bool:
    state.push(kind, "", 0).meta["piece"] = Piece(kind, state.env["lines"][start], [inside], detail)
    state.line = end
    return True


def _fenced_container(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = _start(state, start)
    if (found := text.startswith(("///", ":::"))) and not silent:
        if (closer := state.env["closers"].get(start, end)) >= end:
            return _add(state, "unpaired", start, start + 1, [])
        inside = _lines(state, start + 1, closer, state.sCount[start] - state.blkIndent)
        _add(state, "directive" if text[0] == "/" else "callout", start, closer + 1, inside)
    return found


def _indented_container(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A footnote, or MkDocs' `!!! note`: a line, and all that is indented under it."""
    text = _start(state, start)
    footnote = _FOOTNOTE.match(text)
    if not footnote and not _ADMONITION.match(text):
        return False
    stop = start + 1
    if footnote and not silent:
        count = len(state.tokens)
        _paragraph(state, start, end, False)
        del state.tokens[count:]
        stop = state.line
    while stop < end and (state.isEmpty(stop) or state.sCount[stop] >= state.sCount[start] + 2):
        stop += 1
    while state.isEmpty(stop - 1):
        stop -= 1
    inside = _lines(state, start + 1, stop)
    indent = min([state.sCount[start] - state.blkIndent + 4, *(x.indent for x in inside if x.indent and not x.blank)])
    inside = [line.dedented(indent) for line in inside]
    if footnote:
        inside.insert(0, Line(text[footnote.end() :], state.env["lines"][start].number))
        return silent or _add(state, "footnote", start, stop, inside, footnote["label"])
    return (bool(inside) or text.endswith('"')) and (silent or _add(state, "callout", start, stop, inside))


def _maths(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = _start(state, start)
    if not text.startswith("$$") or "$$" in text[2:]:
        return False
    if silent:
        return True
    closer = _closing_line(state, start, end, "$$")
    if closer is None:
        return text.strip() == "$$" and _add(state, "unpaired", start, start + 1, [])
    last = _text(state, closer)
    whole = _WHOLE_MATHS.match(last, last.index("$$"))
    return bool(whole) and _add(state, "maths", start, closer + 1, _lines(state, start, closer + 1))


def _closing_line(state: StateBlock, start: int, end: int, closer: str) -> int | None:
    """Maths runs on through lines that look like other blocks, but not past a blank line or into the next item."""
    for line in range(start + 1, end):
        text = _text(state, line)
        next_item = state.sCount[line] < state.blkIndent and _LIST_MARK.match(text)
        if not text or next_item or state.bMarks[line] - state.eMarks[start] > 2 * limits.FORMULA_CHARACTERS:
            break
        if closer in text:
            return line
    return None


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """CommonMark's paragraph or underlined heading, except that no line of maths ends it."""
    if start + 1 == end or state.isEmpty(start + 1):
        return _add(state, "prose", start, start + 1, _lines(state, start, start + 1))
    count, line, stop, closer = len(state.tokens), start, start + 1, ""
    while line < stop:
        # Ask where the paragraph ends at first, and again when maths has run on to that line or past it.
        if line == start or (closer and line == stop - 1):
            del state.tokens[count:]
            if line > start or not lheading(state, line, end, False):
                paragraph(state, line, end, False)
            stop = state.line
        closer = _open_maths(_text(state, line), "" if closer == "$" else closer)
        if not closer and line == stop - 1 and _cuts_inline_maths(state, start, stop, end):
            closer = "$"
        closing = _closing_line(state, line, end, closer) if closer else None
        if closing is None:
            line, closer = line + 1, ""
        else:
            line, stop = closing, max(stop, closing + 1)
    if state.tokens[count].type == "heading_open":
        return True
    del state.tokens[count:]
    return _add(state, "prose", start, stop, _lines(state, start, stop))


def _cuts_inline_maths(state: StateBlock, start: int, stop: int, end: int) -> bool:
    """Whether a paragraph would end inside `$ $`, because the formula's next line starts like a list: `- b$`."""
    is_short = state.eMarks[stop - 1] - state.bMarks[start] < limits.FORMULA_CHARACTERS
    if not is_short or "$" not in (text := state.getLines(start, stop, 0, False)):
        return False
    rest = state.getLines(stop, (_closing_line(state, stop - 1, end, "$") or 0) + 1, 0, False)
    return any(
        found["inline"] and found.start() < len(text) < found.end() and not found["inline"][0].isdigit()
        for found in re.finditer(f"{CODE_SPAN}|{INLINE_MATHS}", f"{text}\n{rest}")
    )


def _open_maths(text: str, closer: str) -> str:
    """What would close the displayed maths that is open at the end of a line, given the same at its start."""
    for found in _MATHS_MARK.finditer(text) if "$$" in text or "\\" in text else ():
        mark = found["mark"] or ""
        if mark == closer:
            closer = ""
        elif not closer and mark.startswith(("$$", "\\[", "\\begin")):
            closer = mark.replace("[", "]").replace("begin", "end")
    return closer


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    text = _start(state, start)
    verbatim = _VERBATIM_HTML.match(text)
    if not verbatim and not _HTML.match(text):
        return False
    if silent:
        return True
    stop = start + 1
    if verbatim:
        closer = f"</{verbatim[1].lower()}>"
        stop = next((line + 1 for line in range(start, end) if closer in _text(state, line).lower()), 0)
        if not stop:
            return _add(state, "unpaired", start, end, [])
    elif not _OPENS_MARKDOWN.match(text):
        while stop < end and not state.isEmpty(stop):
            if state.sCount[stop] < state.blkIndent and _LIST_MARK.match(_text(state, stop)):
                break
            stop += 1
    return _add(state, "html", start, stop, _lines(state, start, stop))
