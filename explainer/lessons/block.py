"""One `/// name | argument` block, with its options and body."""

import re
from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from explainer.errors import AuthorError, Place, Problem, suggest
from explainer.lessons.markdown.comments import remove_comments
from explainer.lessons.markdown.source import Line, Source
from explainer.scenarios.toml_file import explain

_OPTION = re.compile(r"\s*(?P<key>[\w-]+)\s*:(?!//)\s*(?P<value>.*)")
# The one option that may be given many times. A caption may open with the same word, but has no bar.
NOTE = "note"
_QUOTED = re.compile(r"""(["'])((?:(?!\1).)*)\1""")


class Options(BaseModel):
    """The options of a block. Every value arrives as text."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def _split_on_commas(value: object) -> object:
    if not isinstance(value, str):
        return value
    bare = value[1:-1] if value.startswith("[") and value.endswith("]") else value
    return [_unquoted(part.strip()) for part in bare.split(",") if part.strip()]


T = TypeVar("T")
Model = TypeVar("Model", bound=Options)
CommaList = Annotated[list[T], BeforeValidator(_split_on_commas)]


class Block:
    def __init__(self, name: str, argument: str, place: Place, inside: Source, fill: Callable[[str, Place], str]):
        """`fill` puts the `{{ }}` values into a text."""
        self.name = name
        self.place = place
        self.written_argument = argument
        self.options_were_read = False
        self._fill = fill
        written, count = _read_options(inside)
        self.body = inside.with_lines(inside.lines[count:])
        # An option is plain text, where backticks do not make a comment code.
        for lines in written.values():
            lines[:] = [Line(remove_comments(line.text, inside.place(line)), line.number) for line in lines]
        self.written_options = {key: lines[0] for key, lines in written.items()}
        self.notes = written.get(NOTE, [])

    @property
    def argument(self) -> str:
        return self._fill(self.written_argument, self.place)

    def place_of(self, option: str) -> Place:
        """The line of an option, or of the block when the option is left out."""
        written = self.written_options.get(option)
        return self.body.place(written) if written else self.place

    def options(self, model: type[Model]) -> Model:
        self.options_were_read = True
        known = [field.alias or name for name, field in model.model_fields.items()]
        self._refuse_stray_option(known)
        values = {
            key: line.text if key == NOTE else self._fill(line.text, self.place_of(key))
            for key, line in self.written_options.items()
        }
        try:
            return model.model_validate(values)
        except ValidationError as error:
            problems = []
            for details in error.errors():
                key = str(details["loc"][0]) if details["loc"] else ""
                unknown = f"the {self.name} block has no option '{key}'. {suggest(key, known)}"
                message = unknown if details["type"] == "extra_forbidden" else explain(details, model)
                problems.append(Problem(self.place_of(key), message))
            raise AuthorError(problems) from None

    def _refuse_stray_option(self, known: list[str]) -> None:
        """An option in the wrong place would otherwise be published as a caption."""
        first = next((line for line in self.body.lines if not line.blank), None)
        if first and (option := _OPTION.match(first.text)) and option["key"] in known:
            if option["key"] == NOTE and "|" not in first.text:
                return
            raise self.body.place(first).error(
                f"'{option['key']}' is an option. Indent it by four spaces, straight under the block's first line."
            )


def _read_options(inside: Source) -> tuple[dict[str, list[Line]], int]:
    """Each key's values, from the indented lines under the block's first line, and the count of those lines."""
    written: dict[str, list[Line]] = {}
    key, indent = "", 0
    for count, line in enumerate(inside.lines):
        option = _OPTION.match(line.text)
        if line.blank or not line.indent:
            return written, count
        # A deeper line continues a value. A note's words may hold a colon, so there only `note:` starts afresh.
        if key and line.indent > indent and (not option or (key == NOTE and option["key"] != NOTE)):
            text, number = written[key][-1]
            written[key][-1] = Line(f"{text} {line.text.strip()}".strip(), number)
        elif not option:
            if key or re.match(r" {4}[\w-]+ *=", line.text):
                raise inside.place(line).error("write an option as 'name: value', and do not indent the text.")
            return written, count
        else:
            key, indent, value = option["key"], line.indent, option["value"].strip()
            if key in written and key != NOTE:
                raise inside.place(line).error(f"the option '{key}' is given twice. Keep one.")
            written.setdefault(key, []).append(Line(value if key == NOTE else _unquoted(value), line.number))
    return written, len(inside.lines)


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return quoted[2] if quoted else text
