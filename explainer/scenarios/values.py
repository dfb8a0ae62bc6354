"""Following a path such as `steps[2].centroids[0][1]` through the values of a run."""

import re
from typing import Any

import numpy as np

from explainer import limits
from explainer.errors import suggest
from explainer.scenarios.run import Run
from explainer.scenarios.value_names import RUN_VALUES, ByK, ByRow, parts_of

_PIECE = re.compile(r"\.(\w+)|\[ *(-?[0-9]{1,18}) *\]")
_MOST_SHOWN = 10_000


def lookup(run: Run, path: str) -> object:
    """A number, bool or text, or a list of them, in Python's own types. ValueError says what is wrong with a path."""
    value = follow(run, path)
    if isinstance(value, dict):
        raise ValueError(f"'{path}' has several parts. Add a dot and one of: {', '.join(value)}.")
    if isinstance(value, ByK | ByRow):
        raise ValueError(f"'{path}' has several items. Choose one, as in {path}[2].")
    if isinstance(value, np.ndarray | list) and getattr(value, "size", len(value)) > _MOST_SHOWN:
        raise ValueError(f"'{path}' holds more values than the limit of {_MOST_SHOWN:,}. Choose one, as in {path}[0].")
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def follow(run: Run, path: str) -> object:
    """Like `lookup`, but the path may stop at something that has parts."""
    dotted = f".{path.strip()}"
    if _PIECE.sub("", dotted):
        raise ValueError(f"'{path}' is not the name of a value. Write it like inertia, sizes[0] or steps[2].phase.")
    value: object = parts_of(run, RUN_VALUES)
    for piece in _PIECE.finditer(dotted):
        so_far = dotted[1 : piece.start()]
        value = _part(value, piece[1], so_far) if piece[1] else _item(value, int(piece[2]), so_far)
        if value is None:
            reason = "one cluster has no silhouette" if so_far == "silhouette_for_k" else "no point is assigned yet"
            raise ValueError(f"there is no '{dotted[1 : piece.end()]}': {reason}. Choose a later one.")
    return value


def _part(value: object, name: str, so_far: str) -> object:
    if not isinstance(value, dict):
        listed = isinstance(value, np.ndarray | list | ByK | ByRow)
        advice = f"Choose an item, as in {so_far}[1]." if listed else f"Remove '.{name}'."
        raise ValueError(f"'{so_far}' has no part '{name}'. {advice}")
    if name not in value:
        raise ValueError(f"there is no value '{name}'{so_far and f' in {so_far}'}. {suggest(name, value)}")
    return value[name]() if callable(value[name]) else value[name]


def _item(value: Any, index: int, so_far: str) -> object:
    if isinstance(value, ByK):
        if not 1 <= index <= limits.K:
            raise ValueError(f"'{so_far}' takes a k from 1 to the limit of {limits.K}, not {index}.")
        return value.value_at(index)
    if not isinstance(value, np.ndarray | list | ByRow):
        raise ValueError(f"'{so_far}' is not a list. Remove [{index}].")
    if not -len(value) <= index < len(value):
        has = f"Its {len(value):,} items count from 0 to {len(value) - 1}." if len(value) else "It is empty."
        raise ValueError(f"'{so_far}' has no item {index}. {has}")
    return value[index]
