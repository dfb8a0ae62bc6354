"""`{{ scenario.value:format }}` in a lesson."""

import re
from collections.abc import Callable
from numbers import Real
from typing import Protocol

import numpy as np

from explainer.errors import Place
from explainer.lessons.arithmetic import calculate, names_in
from explainer.lessons.markdown.host import VALUE as VALUE
from explainer.scenarios import Run, Scenarios
from explainer.scenarios.values import lookup
from explainer.theme import Strings
from explainer.theme.words import translate_value

_EXPRESSION = r"(?s)(?P<name>{}[^.:]+)\.(?P<path>[^:]+)"
# No width or fill: a page has no columns to align.
_FORMAT = re.compile(r"[+]?,?(?:\.\d{1,2})?[defg%]?")


class RunSource(Protocol):
    """Where a value's run comes from, and the language that it is shown in."""

    scenarios: Scenarios
    strings: Strings

    def run(self, name: str, place: Place) -> Run: ...


def value_text(
    expression: str,
    place: Place,
    page: RunSource,
    for_readers: bool = True,
    translate: bool = True,
    number: Callable[[float], str] | None = None,
) -> str:
    """A value in the course's language, or, when it is not `for_readers`, whole and as Python reads it.

    Without `translate`, a word such as `converged` stays as the trace has it. `number` writes a number that has no
    format, in place of the usual four digits.
    """
    written, _, spec = (part.strip() for part in expression.partition(":"))

    def value_of(name: str) -> object:
        run, path = _locate(name, expression, place, page)
        value = lookup(run, path)
        return translate_value(value, path, run.dataset, page.strings) if for_readers and translate else value

    try:
        value = value_of(written) if _names(written, page) == [written] else calculate(written, value_of)
    except ValueError as error:
        raise place.error(f"{error}{_spacing_advice(written)}") from None
    try:
        return _show(value, spec, page, for_readers, number or page.strings.number)
    except (ValueError, TypeError):
        raise place.error(f"the format '{spec}' does not suit this value. Numbers take .1f, ,.0f or .0%.") from None


def terms(expression: str, place: Place, page: RunSource) -> dict[str, tuple[Run, str]]:
    """The run and the path of each value in `expression`, by the way that it is written."""
    names = _names(expression.partition(":")[0].strip(), page)
    return {name: _locate(name, expression, place, page) for name in names if names_in(name)}


def _locate(name: str, expression: str, place: Place, page: RunSource) -> tuple[Run, str]:
    if not (parts := _parts(name, page)):
        advice = "Write {{ scenario.value }}, or put the braces in `code`."
        raise place.error(f"'{{{{{expression}}}}}' is not a value. {advice}")
    return page.run(parts["name"].strip(), place), parts["path"].strip()


def fill(text: str, place: Place, page: RunSource, for_readers: bool = True) -> str:
    return re.sub(VALUE, lambda value: value_text(value["expression"], place, page, for_readers), text)


def fill_maths(tex: str, place: Place, page: RunSource, text_of: Callable[[str, Place], str]) -> str:
    """In TeX, doubled braces are a value only when they name a scenario."""

    def replace(value: re.Match[str]) -> str:
        parts = _parts(_names(value["expression"].partition(":")[0].strip(), page)[0], page)
        if not parts:
            return value[0]
        # `{{ irsi.k }}` is a slip, whereas `{{0.5}}` and `{{a.b}}` are TeX.
        spaced_like_a_value = re.fullmatch(r" [^\W\d][\w-]+\.[a-z]\S* ", value["expression"])
        if parts["name"].strip() not in page.scenarios.names and not spaced_like_a_value:
            return value[0]
        return _as_tex(text_of(value["expression"], place))

    return re.sub(VALUE, replace, tex)


def _names(written: str, page: RunSource) -> list[str]:
    """The values in some arithmetic, or else just `written`. A scenario's own name may look like arithmetic."""
    parts = _parts(written, page)
    if parts and parts["name"].strip() in page.scenarios.names and " " not in parts["path"].strip():
        return [written]
    return names_in(written) or [written]


def _spacing_advice(written: str) -> str:
    cramped = re.search(r"[^\s][+*/]|[+*/][^\s]|\.\w+(?:\[[^.]*\])?(?: -\S|-)", written)
    return " In arithmetic, put a space on each side of + - * and /." if cramped else ""


def _parts(expression: str, page: RunSource) -> re.Match[str] | None:
    """The name ends at the first dot, unless a scenario has a dot of its own, as `v1.2` does."""
    dotted = sorted((name for name in page.scenarios.names if "." in name), key=len, reverse=True)
    return re.fullmatch(_EXPRESSION.format("".join(f"{re.escape(name)}|" for name in dotted)), expression.strip())


def _as_tex(text: str) -> str:
    if re.fullmatch(r"−?[\d.,\u202f]+%?", text):
        return "{" + text.translate(str.maketrans({",": "{,}", "\u202f": r"\,", "−": "-", "%": r"\%"})) + "}"
    return r"\text{" + text.translate(str.maketrans({"\\": "∖", "{": "(", "}": ")"})) + "}"


def _show(value: object, spec: str, page: RunSource, for_readers: bool, number: Callable[[float], str]) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        shown = [_show(item, spec, page, for_readers, number) for item in value]
        nested = any(isinstance(item, list | tuple | np.ndarray) for item in value)
        comma = page.strings("number.separator") if for_readers else ", "
        return comma.join(f"({item})" if nested else item for item in shown)
    if isinstance(value, bool):
        return page.strings("page.yes" if value else "page.no") if for_readers else str(value).lower()
    if not _FORMAT.fullmatch(spec):
        raise ValueError(spec)
    if not isinstance(value, Real):
        return format(str(value), spec)
    if not for_readers:
        return format(value, spec.replace(",", ""))
    if not spec:
        return number(float(value))
    shown_number = format(value, spec)
    rounds_to_zero = not re.search("[1-9]", shown_number)
    return page.strings.localise(shown_number.lstrip("-") if rounds_to_zero else shown_number)
