"""Turn what a caller passes into clean arrays and numbers, or raise a ValueError that says what to correct."""

import math
from collections.abc import Iterable, Sequence
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core.arrays import Floats, Ints, blocks, frozen
from explainer.errors import suggest

LARGEST_SEED = 2**32 - 1


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < lowest:
        raise ValueError(f"{name} is {value}, but it must be at least {lowest}.")
    if int(value) > highest:
        raise ValueError(f"{name} is {value}, but the limit is {highest:,}.")
    return int(value)


def tolerance(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise ValueError(f"tol must be a distance of 0 or more, not {value!r}.")
    return float(value)


def real_number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    return float(value)


def above_zero(name: str, value: object) -> float:
    if (number := real_number(name, value)) <= 0:
        raise ValueError(f"{name} is {number:g}, but it must be above 0.")
    return number


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} cannot be {value!r}. {suggest(str(value), choices)}")
    return value


def row_limit(points: Floats, limit: int, algorithm: str) -> None:
    if len(points) > limit:
        raise ValueError(f"{algorithm} takes at most {limit:,} rows, but there are {len(points):,}. Use a sample.")


def as_table(values: ArrayLike, name: str = "points") -> Floats:
    """A read-only (rows, columns) copy in float64. A flat sequence is one column."""
    try:
        given = np.asarray(values)
    except ValueError:
        raise ValueError(f"every row of {name} must have the same number of columns.") from None
    if given.ndim not in (1, 2):
        raise ValueError(f"{name} must be a table with one row a point, but its shape is {given.shape}.")
    if given.size == 0:
        raise ValueError(f"{name} is empty. Give at least one row and one column.")
    given = given.reshape(len(given), -1)
    if excess := limits.excess(*given.shape):
        raise ValueError(f"{name} {excess}.")
    if given.dtype.kind not in "biufO":
        found = "text" if given.dtype.kind in "US" else given.dtype.name
        raise ValueError(f"{name} must hold real numbers, not {found}. Leave out the other columns.")
    try:
        table = np.array(given, float, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold only numbers ({error}). Leave out the other columns and rows.") from None
    if hasattr(values, "filled") and isinstance(values, np.ma.MaskedArray):
        table[np.ma.getmaskarray(values).reshape(table.shape)] = math.nan
    _check_values(table, name, table.size)
    return frozen(table)


def names_in(frame: object) -> tuple[list[str] | None, list[str] | None]:
    """The column names of a data frame or a series, and its index if that is text. An array has neither."""
    name, index = getattr(frame, "name", None), getattr(frame, "index", None)
    columns = list(getattr(frame, "columns", [] if name is None else [name]))
    # pandas numbers the columns that have no names.
    named = columns != list(range(len(columns)))
    is_text = isinstance(index, Iterable) and all(isinstance(row, str) for row in index)
    return list(map(str, columns)) if named else None, list(index) if index is not None and is_text else None


def _check_values(table: Floats, name: str, terms: int) -> None:
    """Refuse a value that is not finite, or so large that a sum of `terms` squared differences would overflow."""
    largest = max(float(table.max()), -float(table.min()))
    if math.isfinite(4 * largest * largest * terms):
        return
    row, column = divmod(int(np.abs(table).argmax()), table.shape[1])
    where = f"row {row} of {name} (counting from 0) holds {table[row, column]:g} in column {column}"
    if math.isfinite(largest):
        raise ValueError(f"{where}, which is too large: squared distances would overflow. Use larger units.")
    raise ValueError(f"{where}, which is not a finite number. Leave the row out, or fill in the value.")


def as_start(values: ArrayLike, points: Floats, k: int) -> Floats:
    start = as_table(values, "init")
    if len(start) != k:
        raise ValueError(f"k is {k}, but init has {len(start)} centroids. Give one for each cluster.")
    if start.shape[1] != points.shape[1]:
        raise ValueError(f"the points have {points.shape[1]} columns, but init's centroids have {start.shape[1]}.")
    _check_values(start, "init", points.size)
    return start


def as_centroids(values: ArrayLike, points: Floats) -> Floats:
    centroids = as_table(values, "centroids")
    if centroids.shape[1] != points.shape[1]:
        raise ValueError(f"the points have {points.shape[1]} columns, but the centroids have {centroids.shape[1]}.")
    whole_number("the number of centroids", len(centroids), 1, limits.K)
    return centroids


def as_labels(values: ArrayLike, points: Floats, centroids: Floats) -> Ints:
    """A copy, with a whole number for each point: its cluster, or -1."""
    given = as_table(values, "labels")
    if given.shape != (len(points), 1):
        raise ValueError(f"there are {len(points):,} points, but labels has the shape {np.shape(values)}.")
    labels, clusters = given[:, 0], len(centroids) or len(points)
    if len(wrong := ((labels % 1 != 0) | (labels < -1) | (labels >= clusters)).nonzero()[0]):
        raise ValueError(
            f"row {wrong[0]} has the label {labels[wrong[0]]:g}. "
            f"A label is a whole number from 0 to {clusters - 1}, or -1 for no cluster."
        )
    return labels.astype(np.intp)


def row_keys(rows: Floats) -> list[bytes]:
    """A key for each row. Rows with equal coordinates have equal keys."""
    # Adding 0 turns -0.0 into 0.0, whose bytes differ.
    keys: list[bytes] = np.add(rows, 0.0, order="C").view(f"V{8 * rows.shape[1]}").ravel().tolist()
    return keys


def count_distinct(points: Floats, up_to: int) -> int:
    """How many distinct points there are, or `up_to` if there are at least so many."""
    seen: set[bytes] = set()
    for block in blocks(len(points), 1, 4 * up_to + 100):
        seen.update(row_keys(points[block]))
        if len(seen) >= up_to:
            return up_to
    return len(seen)


def cluster_count(k: object, points: Floats) -> int:
    k = whole_number("k", k, 1, limits.K)
    if (distinct := count_distinct(points, k)) < k:
        there_are = "there is only 1 distinct point" if distinct == 1 else f"there are {distinct} distinct points"
        raise ValueError(f"k is {k}, and {there_are}. Lower k to {distinct} or less, or add points.")
    return k
