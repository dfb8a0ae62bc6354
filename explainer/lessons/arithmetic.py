"""`+ - * /` and brackets between values, as in `{{ (iris.sizes[0] + 1) / iris.n }}`."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
Operation = Callable[[Any, Any], Any]

# An operator has a space on each side, since a scenario's name may hold a hyphen.
_OPERATOR = re.compile(r"\s+([-+*/])\s+")
_NUMBER = re.compile(r"-?(?:\d{1,18}(?:\.\d*)?|\.\d+)")
_OPERATIONS: dict[type, Operation] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_MOST_TERMS = 100


def names_in(expression: str) -> list[str]:
    """What stands between the operators and is not a plain number."""
    terms = (term.lstrip("( ").rstrip(") ") for term in _OPERATOR.split(expression.strip())[::2])
    return [term for term in terms if not _NUMBER.fullmatch(term)]


def calculate(expression: str, value_of: Callable[[str], object]) -> object:
    """A number, or a list when a term is one: lists combine item by item. ValueError says what is wrong."""
    tree, terms = _parsed(expression)
    numbers = {name: _numbers(term, value_of) for name, term in terms.items()}
    try:
        result = np.asarray(_evaluate(tree, numbers, operator.call), object)
        if all(map(math.isfinite, result.flat)):
            return result.tolist()
    except ZeroDivisionError:
        raise ValueError(f"'{expression.strip()}' divides by zero. Change it, or the scenario.") from None
    except ValueError:
        raise ValueError(f"the lists in '{expression.strip()}' differ in length. Choose an item of each.") from None
    except OverflowError:
        pass
    raise ValueError(f"'{expression.strip()}' is too large a number. Change it, or the scenario.")


def follow(expression: str, start: Callable[[str], T], step: Callable[[Operation, T, T], T]) -> T:
    """Works through arithmetic that `calculate` accepts, with the caller's own kind of number."""
    tree, terms = _parsed(expression)
    return _evaluate(tree, {name: start(term) for name, term in terms.items()}, step)


def _parsed(expression: str) -> tuple[ast.expr, dict[str, str]]:
    """The tree, and the term that each of its names stands for."""
    parts, terms = _OPERATOR.split(expression.strip()), {}
    if len(parts) > 2 * _MOST_TERMS:
        raise ValueError(f"this has more than the limit of {_MOST_TERMS} terms. Shorten it.")
    for at in range(0, len(parts), 2):
        terms[f"term{at}"] = term = parts[at].lstrip("( ").rstrip(") ")
        parts[at] = parts[at].replace(term, f"term{at}", 1)
    try:
        return ast.parse(" ".join(parts), mode="eval").body, terms
    except SyntaxError:
        raise ValueError(f"the brackets in '{expression.strip()}' do not pair up. Add the missing one.") from None


def _numbers(term: str, value_of: Callable[[str], object]) -> Any:
    """An array of Python's own numbers, so that whole numbers stay whole and never wrap round."""
    if _NUMBER.fullmatch(term):
        return np.array(float(term) if "." in term else int(term), object)
    numbers = np.array(value_of(term), object)
    if any(type(number) not in (int, float) for number in numbers.flat):
        raise ValueError(f"'{term}' is not a number, so it takes no arithmetic. Show it on its own.")
    return numbers


def _evaluate(node: ast.expr, numbers: dict[str, T], step: Callable[[Operation, T, T], T]) -> T:
    if isinstance(node, ast.Name):
        return numbers[node.id]
    assert isinstance(node, ast.BinOp), "only names, operators and brackets were parsed"
    return step(_OPERATIONS[type(node.op)], _evaluate(node.left, numbers, step), _evaluate(node.right, numbers, step))
