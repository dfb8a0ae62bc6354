"""Where a lesson's maths starts and ends, and what its formulas share: macros and equation numbers."""

import re
from html import escape, unescape

from explainer.errors import Place
from explainer.lessons.markdown.comments import remove_comments
from explainer.lessons.markdown.host import VALUE, Host
from explainer.lessons.markdown.maths.macros import DEFINITION, Macros
from explainer.lessons.markdown.maths.numbering import REFERENCE, EquationNumbers, anchor
from explainer.lessons.markdown.source import CODE_SPAN, INLINE_MATHS, OPENING_DOLLAR, TEXT_IN_MATHS, Source
from explainer.lessons.markdown.structure import Piece

# \x02 starts Python-Markdown's placeholder for a code span.
_BODY = r"(?:\\[^()\[\]]|\\\\[(\[]|[^\\\x02])"
# `\[1\]` and `\(see above\)` are escaped brackets. TeX has a command, ^, _ or =.
_HAS_TEX = r"(?=(?:[^\\$^_=\x02]|\\[^a-zA-Z()\[\]])*+(?:[\^_=]|\\[a-zA-Z]))"
_HAS_NO_WORDS = r"(?!(?:[^\\$]*?(?:[^\W\d]{4}|[^\W\d]{2} [^\W\d]{2}|\$)|\s*\\\)))"
# Escaped brackets have no space inside them, and seldom a line to themselves.
_SET_APART = rf"(?=\s+[^\s\\])|(?<![^\n]\\\[){_HAS_NO_WORDS}(?=[^\\]*[a-zA-Z])(?=[^\\]*+\\\](?m:$))"
_FORMS = [
    rf"\$\$(?P<display>(?:{TEXT_IN_MATHS}|\\.|[^$\\])++)\$\$(?:\s*\{{#(?P<label>[^{{}}\s]+)\}})?",
    INLINE_MATHS,
    rf"\\\[(?:{_HAS_TEX}|{_SET_APART})(?P<brackets>(?:\\\\[(\[]|{_BODY})++)\\\]",
    rf"\\\((?:{_HAS_TEX}|{_HAS_NO_WORDS})(?P<parentheses>{_BODY}++)\\\)",
    r"\\\\\((?P<doubled>(?:(?!\\\\[()])[^\x02])++)\\\\\)",
    r"(?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}[^\x02]{0,10000}?\\end\{(?P=name)\})",
    rf"(?P<macros>(?m:^){DEFINITION}[^\n\x02]*(?:\n[ \\}}][^\n\x02]*)*)",
    rf"{REFERENCE}|(?<!\w)@(?P<quarto>eq[-:][\w-]*\w)",
]
# Matched only to be passed over: the marks in `![](plot\(1\).png)` and `https://e.org?$a=1&$b=2` are no maths.
_ADDRESS = r"""(?P<address>\]\((?:\\[()]|[^\s()]|\([^\s()]*\))*+|://[^\s()<>"'\[\]]*+)"""
MATHS = rf"(?=[$\\@\]:])(?<!\\)(?:{'|'.join([_ADDRESS, *_FORMS])})"
# Looked for in what MATHS leaves, so that a price never takes a dollar from a formula.
SPACED_MATHS = _ADDRESS + rf"|{OPENING_DOLLAR}(?<![\\$]\$)(?P<spaced>(?:\\.|[^$\\\x02])++)\$(?!\$| ?\d)"
_DISPLAYED, _INLINE = ("display", "brackets", "environment", "macros"), ("inline", "parentheses", "doubled", "spaced")
# Past this many characters, a formula may be wider than a phone.
_LONG = 24


class Formulas:
    def __init__(self, page: Host) -> None:
        self._page = page
        self._macros = Macros()
        self.numbers = EquationNumbers()

    def learn_labels(self, piece: Piece, text: str) -> None:
        """Number the labelled equations first, so that the text can refer to one further on."""
        if piece.kind == "maths":
            self.numbers.mark(_tex_of(piece, text))
        elif piece.kind in ("prose", "html") and ("\\label" in text or "{#" in text):
            for match in re.finditer(MATHS, re.sub(CODE_SPAN, _without_code, text), re.DOTALL):
                self.numbers.mark(_tex(match, _DISPLAYED))

    def from_piece(self, piece: Piece, source: Source) -> str:
        return self.html(_tex_of(piece, source.text), True, source.place(piece.first))

    def from_match(self, match: re.Match[str], place: Place, in_html: bool) -> str | None:
        """The HTML for a match of MATHS or SPACED_MATHS, or None if it is text after all."""
        found = match.groupdict()
        if found.get("address"):
            return None
        if label := found.get("target") or found.get("quarto"):
            return self._link(label, found["command"] != "ref")
        if found.get("spaced") and not _is_spaced_maths(match):
            return None
        displayed = _tex(match, _DISPLAYED)
        tex = displayed or _tex(match, _INLINE)
        return self.html(unescape(tex) if in_html else tex, bool(displayed), place)

    def html(self, tex: str, display: bool, place: Place) -> str:
        """A mistake is reported, and leaves nothing."""
        from explainer.lessons.markdown.maths.convert import has_doubtful_percent, to_mathml

        if (lone := re.fullmatch(REFERENCE, tex.strip())) and (
            link := self._link(lone["target"], lone["command"] != "ref")
        ):
            return link
        with self._page.report.collecting():
            try:
                expanded = self.numbers.resolve(
                    self._macros.expand(self._page.fill_maths(remove_comments(tex, place), place))
                )
                if tex.strip() and not expanded.strip():
                    return ""
                mathml = to_mathml(self.numbers.mark(expanded) if display else expanded, display)
            except ValueError as error:
                raise place.error(str(error)) from None
            if has_doubtful_percent(tex):
                advice = "Write \\% if so. Give a comment a line of its own."
                self._page.warnings.problem(place, f"a % within a line of this maths is a per cent sign. {advice}")
            self._page.use(styles=["maths"])
            if display or len(re.sub("<[^>]*>", "", mathml)) > _LONG:
                return f'<span class="{"display" if display else "long"}-maths scroll-x" tabindex="0">{mathml}</span>'
            return f"<span>{mathml}</span>"
        return ""

    def _link(self, label: str, bracketed: bool) -> str | None:
        if (number := self.numbers.of(label)) is None:
            return None
        return f'<a href="#{anchor(label)}">{escape(f"({number})" if bracketed else number)}</a>'


def _is_spaced_maths(match: re.Match[str]) -> bool:
    """Whether `$ … $` holds TeX or only one-letter symbols, and so is not the text between two prices."""
    tex = re.sub(VALUE, "", match["spaced"])
    follows_number = match.string[max(match.start() - 2, 0) : match.start()].strip()[-1:].isdigit()
    symbols = {len(word) for word in re.findall(r"[^\W\d]+", tex)} == {1} and tex[0] == tex[-1] == " "
    return bool(re.search(r"\\[a-zA-Z]|(?<!\\)[\^_=]", tex)) or (symbols and not follows_number)


def _without_code(match: re.Match[str]) -> str:
    return "\x02" if match["ticks"] else match[0]


def _tex(match: re.Match[str], forms: tuple[str, ...]) -> str:
    found = match.groupdict()
    tex = next((found[form] for form in forms if found.get(form)), "")
    return f"{tex}\n\\label{{{found['label']}}}" if found.get("label") else tex


def _tex_of(piece: Piece, text: str) -> str:
    """The TeX of a `math` fence or of lines between $$, with a label that MyST or Quarto would give it."""
    text = re.sub(r"(?m)^:label: *(.+)", r"\\label{\1}", text) if piece.detail else text
    text = re.sub(r"\$\$\s*\{#([^{}]+)\}$", "\n\\\\label{\\1}", text.strip())
    return text.removeprefix("$$").removesuffix("$$")
