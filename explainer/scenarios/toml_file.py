"""A TOML file checked against a pydantic model, with each mistake in plain words at its line."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from explainer import limits
from explainer.errors import AuthorError, Place, Problem, suggest
from explainer.files import read_text
from explainer.scenarios.toml_lines import KeyPlaces, Keys

Model = TypeVar("Model", bound=BaseModel)

_MOST_BYTES = 20_000_000
_MOST_PROBLEMS = 50
_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list in [square brackets]",
    "dict": "a table of keys and values",
    "model": "a table of keys and values",
    "greater_than": "more than {gt:,}",
    "greater_than_equal": "at least {ge:,}",
    "less_than": "less than {lt:,}",
    "less_than_equal": "at most {le:,} (the limit)",
}


def read_toml(path: Path, model: type[Model]) -> tuple[Model, KeyPlaces]:
    """The file as a model, and a function from a path of keys, such as ("data", "file"), to its place."""
    document, place_of = read_document(path)
    try:
        return model.model_validate(document), place_of
    except ValidationError as error:
        raise AuthorError(
            Problem(place_of(*_keys(details)), explain(details, model)) for details in error.errors()[:_MOST_PROBLEMS]
        ) from None


def read_document(path: Path) -> tuple[dict[str, Any], KeyPlaces]:
    """The same, for a file that has no model."""
    advice = "Put long lists of points in a table, and name it with 'file'."
    if path.is_file() and path.stat().st_size > _MOST_BYTES:
        raise Place(path).error(f"this file is larger than the limit of {_MOST_BYTES // 10**6} MB. {advice}")
    text = read_text(path)
    if text.count(",") >= limits.ROWS:
        raise Place(path).error(f"this file lists more values than the limit of {limits.ROWS:,}. {advice}")
    return _parse(path, text), KeyPlaces(path, text)


def explain(details: Mapping[str, Any], model: type[BaseModel]) -> str:
    """One entry of `ValidationError.errors()`, as a sentence that says what to do."""
    keys, kind, context = _keys(details), details["type"], details.get("ctx", {})
    name, given = _name(keys), _shown(details["input"])
    if kind == "missing":
        return f"{name} is missing. Add it."
    if kind == "extra_forbidden":
        return f"there is no setting {name} here. {_advice_on_unknown(keys, model)}"
    if kind == "value_error":
        return str(context["error"])
    if kind in ("literal_error", "enum"):
        choices = re.findall(r"'([^']*)'", context["expected"]) or re.findall(r"\d+", context["expected"])
        hint = suggest(str(details["input"]), choices)
        or_a_list = "<one>" in details["loc"] and not hint.endswith("?")
        return f"{name} cannot be {given}. {hint}{' Or give a list in [square brackets].' if or_a_list else ''}"
    if kind == "too_long":
        return f"{name} has {context['actual_length']:,} items, and the limit is {context['max_length']:,}."
    if kind in ("too_short", "string_too_short"):
        return f"{name} is too short. Give it at least {context['min_length']}."
    if wanted := _WANTED.get(kind) or _WANTED.get(re.sub(r"_(type|parsing|number|from_float)$", "", kind)):
        in_quotes = kind in ("int_type", "float_type", "bool_type") and re.fullmatch(r"'([-\d.]+|true|false)'", given)
        return f"{name} must be {wanted.format(**context)}, not {given}.{' Remove the quotes.' if in_quotes else ''}"
    return f"{name} cannot be {given}. {details['msg']}."


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Place(path).error(f"brackets are nested past the limit of {limits.NESTING} deep.") from None
    except ValueError as error:
        lines = text.rstrip().split("\n")
        where = re.search(r" \(at (?:line (\d+).*|end of document)\)$", str(error))
        line = min(int(where[1]), len(lines)) if where and where[1] else len(lines)
        reason = str(error)[: where.start() if where else None]
        advice = _advice_on_syntax(reason, lines[line - 1])
        raise Place(path, line).error(f"this is not valid TOML ({reason}). {advice}") from None


def _advice_on_syntax(reason: str, line: str) -> str:
    if "overwrite" in reason or "twice" in reason:
        return "Give each key and each [section] once."
    if re.search("[“”‘’]", line):
        return 'Use straight quotes ("), not curly ones.'
    if re.search("[\u00a0\u200b\u3000]", line):
        return "The line holds a special space, as pasted text often does. Type its spaces again."
    if "\\" in line:
        return "Write paths with forward slashes (/)."
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", line):
        return "Write true and false in lower case."
    return 'Write key = value, with "quotes" around text, a point in decimals, and every bracket closed.'


def _keys(details: Mapping[str, Any]) -> Keys:
    """The author's keys, without the <tags> that tell the members of a union apart."""
    written = details["loc"][-1:] if details["type"] == "extra_forbidden" else ()
    path = details["loc"][:-1] if written else details["loc"]
    return (*(key for key in path if not re.fullmatch(r"<\w+>", str(key))), *written)


def _name(keys: Keys) -> str:
    words = [key for key in keys if isinstance(key, str)] or ["this"]
    return f"an item of '{words[-1]}'" if keys and isinstance(keys[-1], int) else f"'{words[-1]}'"


def _shown(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else text[:59] + "…"


def _sections(model: type[BaseModel], keys: Keys = ()) -> dict[Keys, list[str]]:
    """The keys that a model takes, and those of each model within it."""
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    sections = {keys: list(fields)}
    for name, field in fields.items():
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and not get_args(kind) and issubclass(kind, BaseModel) and kind is not model:
                sections |= _sections(kind, (*keys, name))
    return sections


def _advice_on_unknown(keys: Keys, model: type[BaseModel]) -> str:
    sections = _sections(model)
    for section, names in sections.items():
        if keys[-1] in names:
            return f"Move it under [{section[-1]}]." if section else "Move it above the first [section]."
    return suggest(str(keys[-1]), sections.get(tuple(key for key in keys[:-1] if isinstance(key, str)), []))
