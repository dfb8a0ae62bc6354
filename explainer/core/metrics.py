"""The metrics besides Euclidean and Manhattan distance, defined as in SciPy. model/metric.js is their twin.

Each takes n points and m others, and gives an (n, m) table.
"""

from collections.abc import Callable, Iterator

import numpy as np

from explainer.core.arrays import Floats

# Rows with the same direction get a cosine distance below this from rounding alone.
_SAME_DIRECTION = 1e-24
# Below this cosine distance, subtracting the cosine from 1 loses more than three digits.
_SMALL_ANGLE = 1e-3


class RowError(ValueError):
    """A mistake in one row. `fault` is the message without its subject, for a caller that knows the row's line."""

    def __init__(self, row: int, fault: str) -> None:
        super().__init__(f"row {row} (counting from 0) {fault}")
        self.row, self.fault = row, fault


def cosine(points: Floats, others: Floats) -> Floats:
    """1 minus the cosine of the angle between two rows."""
    ours = _unit_vectors(points)
    # The product of an array with itself is exactly symmetric, and is half the work.
    theirs = ours if others is points else _unit_vectors(others)
    table: Floats = ours @ theirs.T
    np.subtract(1, table, out=table)
    # Half the squared distance between two unit vectors is the same number, and keeps the digits of a small angle.
    is_small = table < _SMALL_ANGLE
    for row in np.flatnonzero(is_small.any(axis=1)):
        close = np.flatnonzero(is_small[row])
        gaps = theirs.take(close, axis=0) - ours[row]
        squares = np.einsum("ij,ij->i", gaps, gaps)
        table[row, close] = np.where(squares < _SAME_DIRECTION, 0, squares / 2)
    return table


def correlation(points: Floats, others: Floats) -> Floats:
    """1 minus Pearson's correlation between two rows."""
    centred = points - points.mean(axis=1, keepdims=True)
    return cosine(centred, centred if others is points else others - others.mean(axis=1, keepdims=True))


def chebyshev(points: Floats, others: Floats) -> Floats:
    """The largest difference in any one column."""
    table = np.zeros((len(points), len(others)))
    for ours, theirs in _columns(points, others):
        np.maximum(table, np.abs(ours - theirs), out=table)
    return table


def hamming(points: Floats, others: Floats) -> Floats:
    """The share of the columns in which two rows differ."""
    counts = np.zeros((len(points), len(others)), np.min_scalar_type(points.shape[1]))
    for ours, theirs in _columns(points, others):
        counts += ours != theirs
    table: Floats = counts / points.shape[1]
    return table


def jaccard(points: Floats, others: Floats) -> Floats:
    """Of the columns in which either row is not 0, the share in which only one is not 0."""
    ours, theirs = (points != 0).astype(float), (others != 0).astype(float)
    both = ours @ theirs.T
    either = ours.sum(axis=1)[:, None] + theirs.sum(axis=1) - both
    table: Floats = (either - both) / np.maximum(either, 1)
    return table


OTHER_METRICS: dict[str, Callable[[Floats, Floats], Floats]] = {
    metric.__name__: metric for metric in (cosine, correlation, chebyshev, hamming, jaccard)
}


def check_rows(points: Floats, metric: str) -> None:
    """Refuse a row from which this metric has no distance."""
    advice = "Leave it out, or choose another metric."
    if metric == "cosine" and len(rows := np.flatnonzero(~points.any(axis=1))):
        raise RowError(int(rows[0]), f"is 0 in every column, so it has no direction and no cosine distance. {advice}")
    if metric == "correlation" and len(rows := np.flatnonzero(np.ptp(points, axis=1) == 0)):
        raise RowError(int(rows[0]), f"has the same value in every column, so it has no correlation. {advice}")


def _columns(points: Floats, others: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Each column of both tables, shaped so that arithmetic on the two gives an (n, m) table."""
    return zip(points.T[:, :, None], np.ascontiguousarray(others.T), strict=True)


def _unit_vectors(rows: Floats) -> Floats:
    # Dividing by the largest value first keeps the squares of tiny numbers from rounding to 0.
    rows = rows / np.abs(rows).max(axis=1, keepdims=True)
    units: Floats = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return units
