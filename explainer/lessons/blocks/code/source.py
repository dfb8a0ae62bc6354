"""Lines of Python source: comments, literals and calls. Users' words stay inside a comment or a string."""

import json
import math
import textwrap

import numpy as np

from explainer.core import Floats, Ints
from explainer.files import one_line
from explainer.scenarios import Run
from explainer.scenarios.scaling import FLOORS, Scaling

WIDTH = 72
# What a program calls a scaling's offset and scale.
SCALE_NAMES = {"standard": ("mean", "spread"), "range": ("low", "width"), "log": ("", "")}


def scaled(run: Run, name: str) -> str:
    """The expression that takes an array from the data's units to the clustered space."""
    return scaled_by(run.scaling, name) if run.scaling else name


def scaled_by(scaling: Scaling, name: str) -> str:
    if scaling.kind in FLOORS:
        return f"np.log10({name})" if scaling.kind == "log" else f"np.log1p({name})"
    offset, scale = SCALE_NAMES[scaling.kind]
    return f"({name} - {offset}) / {scale}"


def unscaled(run: Run, name: str) -> str:
    if not run.scaling:
        return name
    offset, scale = SCALE_NAMES[run.scaling.kind]
    return f"(10 ** {name})" if run.logarithmic else f"({name} * {scale} + {offset})"


def scale_assignments(run: Run) -> list[str]:
    """The lines that define the names in those expressions, as plain numbers."""
    return scale_numbers(run.scaling) if run.scaling and not run.logarithmic else []


def scale_numbers(scaling: Scaling) -> list[str]:
    return list(map(assignment, SCALE_NAMES[scaling.kind], [scaling.offset, scaling.scale]))


def input_name(run: Run) -> str:
    """What a program calls the array that it clusters."""
    return "matrix" if run.source.is_matrix else "points"


def comment(text: str) -> str:
    return textwrap.fill(one_line(text), WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def string(text: str) -> str:
    return json.dumps(one_line(text), ensure_ascii=False)


def number(value: float) -> str:
    """The shortest spelling that reads back as exactly the same number."""
    return repr(value).removesuffix(".0") if abs(value) < 2**53 else repr(float(value))


def assignment(name: str, values: Floats | Ints, around: str = "np.array({})") -> str:
    """`name = np.array([...])`, on one line if it fits."""
    items = [number(item) if values.ndim == 1 else f"[{', '.join(map(number, item))}]" for item in values.tolist()]
    line = f"{name} = " + around.format(f"[{', '.join(items)}]")
    if len(line) <= WIDTH:
        return line
    # Rows are kept whole by hiding their spaces from textwrap.
    words = " ".join(item.replace(" ", "_") + "," for item in items)
    lines = textwrap.wrap(words, WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return f"{name} = " + around.format("[\n" + "".join(f"    {row.replace('_', ' ')}\n" for row in lines) + "]")


def call(function: str, arguments: list[str]) -> str:
    """On one line if it fits; else with the arguments on a line of their own; else with one on each."""
    listed = ", ".join(arguments)
    if len(line := f"{function}({listed})") <= WIDTH:
        return line
    lines = [listed] if len(listed) + 4 <= WIDTH else [f"{argument}," for argument in arguments]
    return f"{function}(\n" + "".join(f"    {line}\n" for line in lines) + ")"


def decimals_for(values: Floats, digits: int) -> Floats:
    """For each column, the decimal places that show its range to this many digits."""
    spans = np.ptp(values, axis=0).tolist()
    return np.array([min(max(digits - 1 - math.floor(math.log10(span)), 0), 200) if span else 0 for span in spans])
