"""A page of another tool's site, with our blocks replaced by frames and our values filled in."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path

import click
from markdown import Markdown

from explainer import limits
from explainer.cache import DEFAULT_FOLDER, Cache, digest
from explainer.errors import AuthorError, Place, Report
from explainer.files import read_text, signature
from explainer.lessons.markdown.comments import without_comments
from explainer.lessons.markdown.host import VALUE
from explainer.lessons.markdown.source import CODE_SPAN, Line, Source
from explainer.lessons.markdown.structure import DIRECTIVE, Piece, pieces
from explainer.lessons.values import value_text
from explainer.scenarios import Run
from explainer.site.bare_page import BarePages
from explainer.theme.sources import theme_files

_VALUE_OR_CODE = re.compile(f"{CODE_SPAN}|{VALUE}")


class HostError(click.ClickException, AuthorError):
    """MkDocs stops on an error of this kind with its message alone, and no traceback."""

    def __init__(self, error: AuthorError) -> None:
        super().__init__(str(error))
        self.problems = error.problems


class HostPage:
    """`lines` is the host's Markdown, in which a word stands for each of `frames`."""

    def __init__(self, lines: list[str], md: Markdown, course: Path | None, blocks: Collection[str]) -> None:
        self.frames: dict[str, str] = {}
        self._blocks, self._report = blocks, Report()
        self._file, self._root, first = _whereabouts(md, lines)
        self._lines = {number: line.rstrip("\r") for number, line in enumerate(lines, first)}
        try:
            files = [course / "course.toml", *theme_files(course).values()] if course else []
            self._pages = _shared_pages(course, *((file, signature(file)) for file in files))
            self._pages.start_afresh()
            self.scenarios, self.strings = self._pages.scenarios, self._pages.theme.strings
            written = [Line(text, number) for number, text in self._lines.items()]
            for piece in self._pieces(Source(self._file, tuple(without_comments(self._file, written)))):
                with self._report.collecting():
                    self._replace(piece)
            self._report.raise_problems()
        except AuthorError as error:
            raise HostError(error) from None
        self._pages.report.print_notices()
        self.lines = "\n".join(self._lines.values()).split("\n")

    def run(self, name: str, place: Place) -> Run:
        return self.scenarios.run(name, place)

    def _is_ours(self, piece: Piece) -> bool:
        opener = DIRECTIVE.match(piece.first.text)
        return opener is not None and piece.kind != "code" and opener["name"].lower() in self._blocks

    def _pieces(self, source: Source, depth: int = 0) -> Iterator[Piece]:
        """Our blocks, and the host's text, from inside its lists, notes and tabs too."""
        for piece in pieces(source):
            is_container = piece.kind in ("quote", "list", "directive", "callout", "footnote")
            if piece.kind == "list" or (is_container and not self._is_ours(piece)):
                if piece.kind in ("directive", "callout"):
                    yield Piece("prose", piece.first, [[piece.first]])
                for part in piece.parts if depth < limits.NESTING else ():
                    yield from self._pieces(source.with_lines(part), depth + 1)
            elif piece.kind != "code":
                yield piece

    def _replace(self, piece: Piece) -> None:
        if self._is_ours(piece):
            self._replace_block(piece)
            return
        for line in piece.parts[0]:
            self._lines[line.number] = self._with_values(self._lines[line.number], Place(self._file, line.number))

    def _replace_block(self, piece: Piece) -> None:
        opener = piece.first.dedented(piece.first.indent)
        block = [opener, *piece.parts[0]]
        if piece.kind == "directive":
            last = next(number for number, text in self._lines.items() if number > block[-1].number and "///" in text)
            block.append(Line(opener.text[: len(opener.text) - len(opener.text.lstrip("/"))], last))
        bare = self._pages.render(Source(self._file, tuple(block)), self._root)
        word = f"explainer{digest(str(opener.number), bare.title)[:16]}"
        self.frames[word] = self._pages.frame(bare)
        margin = self._lines[opener.number].partition("///")[0]
        blank = re.sub(r"[^>]", " ", margin).rstrip()
        for number in range(opener.number, block[-1].number + 1):
            del self._lines[number]
        self._lines = dict(sorted([*self._lines.items(), (opener.number, f"{blank}\n{margin}{word}\n{blank}")]))

    def _with_values(self, text: str, place: Place) -> str:
        def fill(found: re.Match[str]) -> str:
            expression = found["expression"] or ""
            # Other braces belong to the host, or to one of its plugins.
            if not any(re.search(rf"(?<![\w.-]){re.escape(name)}\.", expression) for name in self.scenarios.names):
                return found[0]
            # A value may be a name from a table, which must stay text.
            return re.sub(r"[^\w\s.,%−]|_", lambda mark: f"&#{ord(mark[0])};", value_text(expression, place, self))

        return _VALUE_OR_CODE.sub(fill, text) if "{{" in text else text


@lru_cache(maxsize=1)
def _shared_pages(course: Path | None, *signatures: tuple[Path, str]) -> BarePages:
    """A host makes a new extension for each page. Its pages share the theme and the runs until one of these changes."""
    return BarePages(course, Cache(DEFAULT_FOLDER))


def _whereabouts(md: Markdown, lines: list[str]) -> tuple[Path, Path, int]:
    """The page's file, the folder that its pictures may come from, and the number of the first of `lines`.

    Python-Markdown does not know the file. MkDocs and Zensical keep it in processors of their own.
    """
    file, root = Path("<page>"), Path()
    if "relpath" in md.treeprocessors:
        known = vars(md.treeprocessors["relpath"])["file"]
        root = Path(known.src_dir or "")
        file = root / known.src_uri
    elif "rendering_context" in md.preprocessors:
        context = vars(md.preprocessors["rendering_context"])
        root = Path(context["config"]["root_dir"], context["config"]["docs_dir"])
        file = root / context["page"].path
    # The host has taken off the front matter.
    opening = next(filter(str.strip, lines), "")
    written = read_text(file).split("\n") if file.is_file() else []
    return file, root, 1 + max(0, written.index(opening) - lines.index(opening) if opening in written else 0)
