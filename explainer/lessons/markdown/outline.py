"""A page's headings and plain text, for its title, anchors, contents and search."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from html import escape, unescape

_HEADING = re.compile(r"<h([1-6])\b[^<>]*>((?:(?!<h[1-6]).)*?)</h\1>", re.DOTALL)
_BETWEEN_CELLS = re.compile(r"</t[dh]>(?!\s*</tr>\s*</tbody>)")
_UNSEEN = re.compile(r'<(script|style|svg|annotation|sup(?= class="footnote))\b.*?(?:</\1>|\Z)|<[^<>]*>', re.DOTALL)


@dataclass
class Section:
    level: int
    anchor: str
    heading: str
    paragraphs: list[str] = field(default_factory=list)


class Outline:
    def __init__(self) -> None:
        self.sections = [Section(0, "", "")]
        self.first_paragraph = ""
        # While this is set, text and headings are kept out of the sections.
        self.withheld = False
        self._uses: Counter[str] = Counter()

    @property
    def title(self) -> str:
        return self.sections[1].heading if len(self.sections) > 1 else ""

    def add_text(self, html: str) -> None:
        if not self.withheld:
            self.sections[-1].paragraphs.append(plain_text(_BETWEEN_CELLS.sub(" · ", _HEADING.sub("", html))))

    def add_heading(self, level: int, html: str, anchor: str = "") -> str:
        """Start a section, and give its heading's element. With no `anchor`, it gets the one that GitHub would."""
        # The first heading is the page's title, however many #s it has.
        level = level if len(self.sections) > 1 else 1
        text = plain_text(html)
        anchor = stem = anchor or github_anchor(text) or "section"
        while anchor in self._uses:
            self._uses[stem] += 1
            anchor = f"{stem}-{self._uses[stem]}"
        self._uses[anchor] = 0
        if not self.withheld:
            self.sections.append(Section(level, anchor, text))
        return f'<h{level} id="{escape(anchor)}">{html}</h{level}>'


def github_anchor(heading: str) -> str:
    lower = unicodedata.normalize("NFC", heading).lower()
    return "".join(c for c in lower if c in " -_" or unicodedata.category(c)[0] in "LMN").replace(" ", "-")


def plain_text(html: str) -> str:
    return " ".join(unescape(_UNSEEN.sub("", html)).split())
