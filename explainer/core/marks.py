"""The marks that a step can hold for a figure to draw, and the checks on those that a caller records."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explainer.core.arrays import Floats, Ints, frozen
from explainer.errors import suggest


def _rows(name: str, given: ArrayLike, points: Floats, centroids: Floats) -> Ints:
    """Row numbers, or one truth value a point."""
    rows = np.atleast_1d(given)
    if rows.dtype == bool and rows.shape == (len(points),):
        return frozen(rows.nonzero()[0])
    if rows.ndim > 1 or (rows.size and (rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= len(points))):
        raise ValueError(f"{name} must list rows, as whole numbers from 0 to {len(points) - 1}.")
    return frozen(rows.astype(np.intp))


def _numbers(name: str, given: ArrayLike, *shapes: tuple[int, ...]) -> Floats:
    try:
        numbers = np.array(given, float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must hold only numbers, in rows of one length.") from None
    if numbers.shape not in shapes or not np.isfinite(numbers).all():
        raise ValueError(f"{name} must hold finite numbers in the shape {' or '.join(map(str, shapes))}.")
    return frozen(numbers)


def _above_zero(name: str, numbers: Floats) -> Floats:
    if not (numbers > 0).all():
        raise ValueError(f"{name} must be above 0.")
    return numbers


def _radius(name: str, given: ArrayLike, points: Floats, centroids: Floats) -> float:
    return float(_above_zero(name, _numbers(name, given, ())))


def _count(name: str, given: ArrayLike, points: Floats, centroids: Floats) -> int:
    return int(_rows(name, np.array([given]), points, centroids)[0])


def _weights(name: str, given: ArrayLike, points: Floats, centroids: Floats) -> Floats:
    return _above_zero(name, _numbers(name, given, (len(centroids),)))


def _covariances(name: str, given: ArrayLike, points: Floats, centroids: Floats) -> Floats:
    k, d = centroids.shape
    covariances = _numbers(name, given, (k, d, d), (k, d), (k,))
    _above_zero(
        "every variance", np.asarray(np.linalg.eigvalsh(covariances), float) if covariances.ndim == 3 else covariances
    )
    return covariances


def _segments(name: str, given: ArrayLike, points: Floats, centroids: Floats) -> Floats:
    return _numbers(name, given, (np.size(given) // (2 * points.shape[1]), 2, points.shape[1]))


Check = Callable[[str, ArrayLike, Floats, Floats], Any]

# These hold for their own step only.
PASSING: dict[str, Check] = {
    "highlight": _rows,  # Lit, while the other points are dimmed
    "batch": _rows,  # The rows that moved the centroids
    "discs": _rows,  # Each gets a disc of `radius`
    "segments": _segments,  # (m, 2, d): the two ends of each line
}
# These hold until a later step replaces them.
LASTING: dict[str, Check] = {
    "radius": _radius,
    "core": _rows,  # Solid, while the other points are hollow
    "noise": _rows,
    "medoids": _rows,  # The rows that the centroids stand on
    "covariances": _covariances,  # An ellipse round each centroid: (k, d, d), (k, d) or (k,)
    "weights": _weights,  # With `covariances`, colours blend by each point's shares
    "merged": _count,  # How many of the trace's `merges` have been made
}
# These have an entry for each centroid, so they are dropped when the number of centroids changes.
PER_CENTROID = ("covariances", "weights")
# These are sets of rows. A page that holds a sample keeps only the rows that are in it.
ROW_MARKS = {"highlight", "batch", "discs", "core", "noise"}
# A painter is the script templates/scripts/views/scatter/marks/NAME.js, listed here with the marks that it draws.
PAINTERS = {
    "batch": ["batch"],
    "medoids": ["medoids"],
    "mixture": ["covariances"],
    "density": ["radius", "core", "noise"],
    "merges": ["merged"],
}


def painters(marks: Collection[str], features: Collection[str] = ()) -> list[str]:
    """The first draws the points, and the others add to it."""
    first = "lloyd" if "lloyd" in features else "plain"
    return [first, *(name for name, drawn in PAINTERS.items() if set(marks).intersection(drawn))]


def checked_marks(marks: Mapping[str, ArrayLike], points: Floats, centroids: Floats) -> dict[str, Any]:
    kinds = PASSING | LASTING
    for name in marks:
        if name not in kinds:
            raise ValueError(f"there is no mark '{name}'. {suggest(name, kinds)}")
    return {name: kinds[name](name, mark, points, centroids) for name, mark in marks.items()}
