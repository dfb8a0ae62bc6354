"""Fenced code, marked up for styles/highlight.css. It is never run."""

import re

# Quarto's `{python}`, R Markdown's `{r name, echo=FALSE}`, Pandoc's `{.python}` and MyST's `{code-cell} python`.
_LANGUAGE = re.compile(r"(?:\{(?:code|code-block|code-cell|sourcecode)\} *|\{+ *\.?)?(?P<name>[^\s{},]*)")
_HIDDEN = re.compile(
    r"\b(?:echo|include) *= *F|^#\| *(?:(?:echo|include): *false|code-fold: *true)"
    r"|^:?tags:.*\b(?:hide|remove)[-_](?:cell|input)",
    re.MULTILINE,
)


def language_of(info: str) -> str:
    found = _LANGUAGE.match(info)
    return re.sub(r"^ipython\d?$", "python", found["name"]) if found else ""


def is_hidden(info: str, code: str) -> bool:
    """Whether Quarto, R Markdown or MyST would keep this chunk out of sight."""
    return info.startswith("{") and bool(_HIDDEN.search(f"{info}\n{code}"))


def makes_figure(info: str, code: str) -> bool:
    """Whether Quarto or R Markdown would show a picture in this chunk's place."""
    return info.startswith("{") and bool(re.search(r"include_graphics|\bfig[.-]cap\b", f"{info}\n{code}"))


def highlighted(code: str, language: str) -> str | None:
    """None for a language that Pygments does not know."""
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language, stripnl=False, ensurenl=False)
    except ClassNotFound:
        return None
    return highlight(code, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n")
