"""HTML comments, which may hold an answer and are never published.

They are removed twice. `without_comments` goes first, so that a comment can hide any lines and is no part of a
question's key. It has to judge what is code before anything is parsed, so the renderer passes all that it finds to be
outside code through `remove_comments`, before the text is indexed or packed.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from explainer.errors import Place
from explainer.lessons.markdown.source import Fences, Line

COMMENT = r"<!--(?:(?s:.*?)-->|(?P<unclosed>(?s:.*)))"
# The index of a line, and a column.
_Position = tuple[int, int]
_UNCLOSED = "this comment is never closed. End it with -->."
_MARK = re.compile(r"\\.|`+|<!--")
# A code span may wrap over lines, but not into or out of a line such as these.
_ALONE = r"$|#+ |///|:::|!!!|\||```|~~~"
_ENDS_PARAGRAPH = re.compile(rf"[ >]*(?:{_ALONE})")
_STARTS_PARAGRAPH = re.compile(rf"[ >]*(?:{_ALONE}|[-*+] |\d+[.)] |<!--)")


def remove_comments(text: str, place: Place) -> str:
    def remove(comment: re.Match[str]) -> str:
        if comment["unclosed"] is not None:
            raise place.error(_UNCLOSED)
        return ""

    return re.sub(COMMENT, remove, text)


def refuse_split_comment(html: str, place: Place) -> None:
    """A stray backtick that pairs with one inside a comment would publish the comment, half of it as code."""
    opened = False
    for part in re.split(r"(?s)(<code>.*?</code>)", html):
        if part.startswith("<code>"):
            opened = part.rfind("&lt;!--") > part.rfind("--&gt;") or (opened and "--&gt;" not in part)
        elif opened and "--&gt;" in part:
            raise place.error("this comment starts inside `code`, so it would be shown. Close the ` before it.")


def without_comments(path: Path, written: Sequence[Line]) -> Iterator[Line]:
    """A lesson's lines, less the comments outside code."""
    texts = [line.text.expandtabs(4) for line in written]
    span_ends = _code_span_ends(texts) if any("<!--" in text for text in texts) else {}
    # No comment starts before `read_to`, which a code span may carry on to a later line.
    fences, at, read_to = Fences(), 0, (0, 0)
    while at < len(texts):
        line, kept, column = written[at], "", 0
        if fences.holds(texts[at]):
            # Code keeps its tabs, unless it must be dedented.
            yield line if fences.opener and not fences.margin else Line(texts[at], line.number)
            at += 1
            continue
        while read_to[0] <= at and (mark := _MARK.search(texts[at], max((at, column), read_to)[1])):
            if mark[0] != "<!--":
                read_to = span_ends.get((at, mark.start()), (at, mark.end()))
                continue
            kept, column = kept + texts[at][column : mark.start()], mark.end()
            while (end := texts[at].find("-->", column)) < 0:
                at, column = at + 1, 0
                if at == len(texts):
                    raise Place(path, line.number).error(_UNCLOSED)
            column = end + len("-->")
        if (kept := kept + texts[at][column:]).strip() or not column:
            yield Line(kept, line.number)
        at += 1


def _code_span_ends(texts: Sequence[str]) -> dict[_Position, _Position]:
    """Where the span ends that each run of backticks would open: after its paragraph's next run of that length."""
    ends = {}
    next_run: dict[int, _Position] = {}
    for line, text in reversed(list(enumerate(texts))):
        if _ENDS_PARAGRAPH.match(text):
            next_run.clear()
        for run in reversed(list(re.finditer("`+", text))):
            # A backslash may take the run's first backtick.
            for start in run.start(), run.start() + 1:
                if end := next_run.get(run.end() - start):
                    ends[line, start] = end
            next_run[len(run[0])] = line, run.end()
        if _STARTS_PARAGRAPH.match(text):
            next_run.clear()
    return ends
