"""What an author can choose about a player. Other blocks that play a run take the same words."""

import re
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from explainer.errors import Place
from explainer.lessons.block import CommaList, Options
from explainer.scenarios import Run

Layer = Literal["regions", "trails", "lines", "groups"]
Panel = Literal["code", "measure", "inertia", "sizes", "shares"]
LAYERS: tuple[Layer, ...] = get_args(Layer)

_NoneIsEmpty = BeforeValidator(lambda text: "" if text == "none" else text)
Layers = Annotated[CommaList[Layer], _NoneIsEmpty]
Panels = Annotated[CommaList[Panel], _NoneIsEmpty]


class PlayerOptions(Options):
    view: str | None = None
    step: str = "0"
    layers: Layers = Field(default=["regions", "trails"])
    panels: Panels = Field(default=["code", "inertia", "sizes", "shares"])
    note: str | None = None
    vary: str | None = None
    axes: str | None = None
    autoplay: bool = False
    loop: bool = False
    tools: bool = True


def true_layers(run: Run) -> list[Layer]:
    """The layers that can be drawn truthfully for this run."""
    return [layer for layer in LAYERS if not layer_lack(run, layer)]


def layer_lack(run: Run, layer: str) -> str | None:
    """What the run has none of, if that rules the layer out."""
    if layer == "groups":
        return None if run.dataset.groups else "known groups"
    if not any(len(step.centroids) for step in run.trace.steps):
        return "centroids"
    if layer == "regions" and "regions" not in run.features:
        return "regions, as its points need not join the centroid that is nearest in a straight line"
    if layer == "regions" and len(run.dataset.columns) > 2:
        return "flat regions, as it has more than two columns"
    return None


def row_called(name: str, run: Run, place: Place) -> int | None:
    """The one row that has this name, or None if none has."""
    rows = [row for row, each in enumerate(run.dataset.names or []) if each == name]
    if len(rows) > 1:
        numbers = ", ".join(str(row + 1) for row in rows[:8])
        raise place.error(f"{len(rows)} points are called '{name}'. Choose one by its number: {numbers}.")
    return rows[0] if rows else None


def step_index(text: str, count: int, place: Place) -> int:
    """The step that an author wrote as `3`, `last` or `last-2`, of a run with `count` steps."""
    written = re.fullmatch(r"(?P<number>[0-9]{1,9})|last(?: *- *(?P<back>[0-9]{1,9}))?", text.strip())
    if not written:
        raise place.error(f"'{text}' is not a step. Write a number from 0 to {count - 1}, 'last', or such as 'last-1'.")
    index = int(written["number"]) if written["number"] else count - 1 - int(written["back"] or 0)
    if not 0 <= index < count:
        raise place.error(f"there is no step {text}: this run has steps 0 to {count - 1}. Choose one, or write 'last'.")
    return index
