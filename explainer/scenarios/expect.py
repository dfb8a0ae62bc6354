"""A scenario's [expect] table: claims about its run, which stop the build once they are not true."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import Any, TypeGuard

from explainer import limits
from explainer.errors import Place, Report, suggest
from explainer.scenarios.run import Run
from explainer.scenarios.toml_lines import Keys
from explainer.scenarios.values import follow, lookup


def _same(true: object, claimed: object) -> bool:
    """Equal, but for the last bits of a float. Unlike in Python, true is not 1."""
    if isinstance(true, list) and isinstance(claimed, list):
        return len(true) == len(claimed) and all(map(_same, true, claimed))
    if isinstance(true, float) and _is_number(claimed):
        return math.isclose(true, claimed, rel_tol=1e-9, abs_tol=1e-12 if claimed == 0 else 0)
    return true == claimed and isinstance(true, bool) == isinstance(claimed, bool)


def _rounds_to(true: float, claimed: float) -> bool:
    decimals = -int(Decimal(str(claimed)).as_tuple().exponent)
    return round(true, decimals) == claimed


BOUNDS: dict[str, Callable[[float, float], bool]] = {
    "below": operator.lt,
    "above": operator.gt,
    "at_most": lambda true, bound: true < bound or _same(true, bound),
    "at_least": lambda true, bound: true > bound or _same(true, bound),
    "about": _rounds_to,
}


def check_expectations(run: Run, place_of: Callable[..., Place]) -> None:
    report = Report()
    for keys, claim in _claims(run.spec.expect, ()):
        try:
            _check(run, keys, claim)
        except ValueError as error:
            report.problem(place_of("expect", *keys), str(error))
    report.raise_problems()


def _claims(table: Mapping[str, Any], parent: Keys) -> Iterator[tuple[Keys, object]]:
    """TOML reads `a.b = 1` and `a = { b = 1 }` alike, so a bound is just the last key of a claim."""
    for key, claim in table.items():
        if isinstance(claim, dict) and claim and len(parent) < limits.NESTING:
            yield from _claims(claim, (*parent, key))
        else:
            yield (*parent, key), claim


def _check(run: Run, keys: Keys, claim: object) -> None:
    *path, last = map(str, keys)
    if path and not isinstance(follow(run, name := ".".join(path)), Mapping):
        _check_bound(name, lookup(run, name), last, claim)
        return
    true = lookup(run, name := ".".join([*path, last]))
    if _same(true, claim):
        return
    advice = "Change the scenario, or the lesson and this claim."
    if name == "best" and claim is True:
        found = f"{_written(lookup(run, 'best_inertia'))}, against {_written(run.trace.inertia)}"
        advice = f"Another start reaches an inertia of {found}. Raise 'restarts', or use: explainer seeds --find best"
    elif isinstance(true, float) and _is_number(claim) and _rounds_to(true, claim):
        advice = f"To allow for rounding, write {{ about = {claim} }}."
    raise ValueError(f"expected {name} to be {_written(claim)}, but it is {_written(true)}. {advice}")


def _check_bound(name: str, true: object, bound: str, claim: object) -> None:
    if bound not in BOUNDS:
        raise ValueError(f"there is no bound '{bound}'. {suggest(bound, BOUNDS)}")
    if not _is_number(claim):
        raise ValueError(f"'{bound}' must be a number, not {_written(claim)}.")
    numbers: list[Any] = true if isinstance(true, list) else [true]
    if not all(map(_is_number, numbers)):
        raise ValueError(f"{name} is {_written(true)}, not a number, so it takes no bounds. Give its exact value.")
    if not all(BOUNDS[bound](number, claim) for number in numbers):
        raise ValueError(
            f"expected {'each of ' if numbers is true else ''}{name} to be {bound.replace('_', ' ')} {claim}, "
            f"but it is {_written(true)}. Change the scenario, or the lesson and this claim."
        )


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e308


def _written(value: object) -> str:
    """As it would be typed in TOML."""
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value[:12]))}{', …' if len(value) > 12 else ''}]"
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, Mapping):
        return "a table"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
