"""Prose that Markdown would garble, cut short or take too long over, and other tools' markup that it leaves raw."""

import re

from explainer import limits
from explainer.errors import Report
from explainer.lessons.markdown.attributes import ATTRIBUTES
from explainer.lessons.markdown.source import CODE_SPAN, Source

_MARK = re.compile(r"[\[<*_$`\\{&~|]|://")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+$")
_AS_TEXT = "To show it as typed, put it in `code`."
_KINDS = "(?:fig|tbl|sec|lst|thm|def|exm|exr|eq)[-:]"
_ADVICE = {
    rf"\[[^\[\]@]{{0,40}}(?<![\w.])@(?!{_KINDS})\w[^\[\]]{{0,200}}\]"
    r"|\\cite\w*\{[^{}]*\}|\{cite[:\w]*\}": (
        "is a citation, and there is no bibliography. Write the source out, or in a footnote: [^1]."
    ),
    rf"(?<![\w.])@{_KINDS}[\w-]+"
    r"|\\?@ref\([^()]*\)|\\(?:eq|auto|c)?ref\{[^{}]*\}": (
        "is a cross-reference, which works only to a labelled equation. Write a link: [the elbow](#its-id)."
    ),
    r"\{\{[<%][^{}]*\}\}|\{%[^{}]*%\}|^--8<--|^\[TOC\]|^\+\+\+|(?<!\S):[a-z_]+:\Z|^\([\w:-]+\)=$|!\[\[[^\[\]]*\]\]": (
        "is another tool's directive. Remove it, or write what it stands for: the text, a link or an image."
    ),
    r"\{(?:doc|eq|numref|ref|term|math|sub|sup|abbr|download)\}(?:$|`)": "is a MyST role. Write a link, or $maths$.",
    r"\[\^[^\[\]\s]+\]": "has no footnote. Add a line that starts with it and a colon.",
    r"(?<=[\w.,])\^\[[^\[\]]* [^\[\]]*\]": "is an inline note. Write [^1] here, and a line '[^1]: The note.'",
    rf"(?=\{{:|\{{ *[#.]|(?<=\])\{{){ATTRIBUTES}": "works only straight after a heading, an image or $$. Remove it.",
    r"^: +\S.*": "is a definition or a table's caption. Write it as a list item or a paragraph.",
    r"^\*\[[^\[\]]+\]:": "defines an abbreviation. Write it out where it is first used.",
    r"(?<![\w=])==\w(?:[^=]{0,200}\w)?==(?![\w=])|(?<=\w)(?:~\w+~|\^\w+\^)(?![{(])": (
        "is another tool's highlight, subscript or superscript. Write **bold**, or $maths$."
    ),
    r"(?<!\S)%%[^%]+%%": "is Obsidian's comment, and is published. Write <!-- a comment --> to keep it back.",
    r"^\\(?:newpage|pagebreak|clearpage|maketitle|tableofcontents|noindent|(?:big|med|small)skip)\b": (
        "lays out a printed page in LaTeX. Remove it."
    ),
    r"^(?:!!!|\?\?\?\+?) *[a-z]+$": "has no text. Indent the text under it by four spaces.",
    r"\$\$(?=[^$]*[\\^_=])|\$[^$]{0,80}?\\[a-zA-Z]{2,}|\\[a-zA-Z]{2,}\{": (
        "is TeX outside maths. Put it between $ and $, with no blank line inside, or write it as Markdown."
    ),
    r"(?<!\d )(?<!\S)\$ (?=[^$]{0,60}?(?:[+/*<>]| - |\w\())[^$\d][^$]{0,60} \$(?! ?\d)": (
        "may be maths. If so, remove the spaces next to its dollars."
    ),
    r"^ *\|? *:?--+:? *\|[-|: ]*$|^\+(?:[-=:]{3,}\+)+$": (
        "makes no table. Write a header row, then a row such as |---|---| with as many cells."
    ),
}
_RAW_MARKUP = "|".join(f"({pattern})" for pattern in _ADVICE)
_MAY_BE_MARKUP = re.compile(r"[\[{@\\$|~^]|(?m:^: )|==|%%|--|!!!|\?\?\?|\)=|\+\+\+|:\Z")
_MARKDOWN_IN_HTML = re.compile(r"\*\*\w[^*]*\*\*|\[[^\[\]]*\]\([^()]+\)|`[^`]+`|^ *(?:#{1,6}|[-*]) \S+", re.MULTILINE)


def check_prose(source: Source) -> None:
    lines = source.lines
    columns = _cells(lines[1].text) if len(lines) > 1 and _TABLE_RULE.match(lines[1].text) else 0
    check_size(source, columns * len(lines))
    for line in lines if columns else ():
        if (cells := _cells(line.text)) > columns:
            advice = "Remove a cell, or write a bar within one as \\| (in maths, as \\vert)."
            raise source.place(line).error(f"this row has {cells} cells, and its table has {columns}. {advice}")


def check_size(source: Source, cells: int = 0) -> None:
    if max(len(_MARK.findall(source.text)), cells) > limits.PARAGRAPH_MARKS:
        size = f"{limits.PARAGRAPH_MARKS:,} cells or marks such as * and ["
        raise source.place(source.lines[0]).error(f"this paragraph or table is over the limit of {size}. Split it up.")


def warn_of_raw_markup(text: str, source: Source, warnings: Report) -> None:
    """`text` is about to be published as it stands."""
    for found in re.finditer(_RAW_MARKUP, text, re.MULTILINE) if _MAY_BE_MARKUP.search(text) else ():
        advice = list(_ADVICE.values())[(found.lastindex or 1) - 1]
        shown = found[0].partition("\x02")[0].strip()
        warnings.problem(source.place_of(shown), f"'{' '.join(shown.split())[:60]}' {advice} {_AS_TEXT}")


def warn_of_markdown_in_html(text: str, source: Source, warnings: Report) -> None:
    if found := _MARKDOWN_IN_HTML.search(text):
        shown = " ".join(found[0].split())[:60]
        advice = "Leave a blank line between it and the tags."
        warnings.problem(source.place_of(found[0]), f"'{shown}' is Markdown inside HTML, and is shown raw. {advice}")


def _cells(row: str) -> int:
    return re.sub(CODE_SPAN, "x", row).strip().removeprefix("|").removesuffix("|").count("|") + 1
