"""Two habits of a function that is right by itself, but that can break the loop that calls it.

With "list", it returns a list, which `==` compares as a whole. With "in_place", it changes an array that it is given.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from types import FunctionType
from typing import Any

import numpy as np


def of_call(before: Sequence[Any], after: Sequence[Any], result: object) -> set[str]:
    """`before` and `after` are the call's arguments."""
    pairs = zip(before, after, strict=True)
    changed = any(isinstance(old, np.ndarray) and old.tobytes() != new.tobytes() for old, new in pairs)
    return {habit for habit, shown in [("list", isinstance(result, list)), ("in_place", changed)] if shown}


def helpers_of(function: Callable[..., Any]) -> dict[str, FunctionType]:
    """The reader's other functions that this one names."""
    if not isinstance(function, FunctionType):
        return {}
    names = function.__globals__
    named = {name: names.get(name) for name in function.__code__.co_names if name != "record"}
    return {name: it for name, it in named.items() if isinstance(it, FunctionType) and it.__globals__ is names}


@contextmanager
def without(habits: Collection[str], function: Callable[..., Any]) -> Iterator[dict[str, str]]:
    """Take these habits from the function's helpers for a while. Yields the name of a helper that had each."""
    helpers, found = helpers_of(function), dict[str, str]()

    def mended(name: str, helper: FunctionType) -> Callable[..., Any]:
        def call(*arguments: Any, **named: Any) -> Any:
            copies = [it.copy() if isinstance(it, np.ndarray) and "in_place" in habits else it for it in arguments]
            result = helper(*copies, **named)
            shown = of_call(arguments, copies, result).intersection(habits)
            found.update(dict.fromkeys(sorted(shown - found.keys()), name))
            return np.array(result) if "list" in shown else result

        return call

    function.__globals__.update({name: mended(name, helper) for name, helper in helpers.items()})
    try:
        yield found
    finally:
        function.__globals__.update(helpers)
