"""The textbook's distances: subtract, square, and add the columns in order. Every shortcut must agree with these."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.core.arrays import BLOCK_CELLS, Floats, Ints, blocks, joined
from explainer.core.threads import by_block

# Up to this many points, every sum is taken in the order that a plain loop takes it, to match JavaScript bit for bit.
ROW_ORDER_POINTS = 10_000


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """From each of n points to each of k centroids, as an (n, k) table."""
    total = np.empty((len(centroids), len(points)))
    for block in blocks(len(points), centroids.size):
        total[:, block] = _by_centroid(points[block], centroids)
    return total.T


def nearest(points: Floats, centroids: Floats) -> Ints:
    """The number of each point's nearest centroid. A tie goes to the lowest."""

    def label(block: slice) -> Ints:
        labels: Ints = _by_centroid(points[block], centroids).argmin(axis=0)
        return labels

    return joined(by_block(label, len(points), 2 * BLOCK_CELLS // centroids.size, nanoseconds=centroids.size))


def squared_to_own(points: Floats, centroids: Floats, labels: Ints, in_order: bool = True) -> Floats:
    """From each point to the centroid that its label names. Out of order is quicker, but the last digit may differ."""
    total = np.empty(len(points))

    def measure(block: slice) -> None:
        difference = centroids.take(labels[block], axis=0)
        difference -= points[block]
        total[block] = add_squares(difference.T.copy()) if in_order else squared_lengths(difference)

    by_block(measure, len(points), BLOCK_CELLS // points.shape[1], nanoseconds=1.5 * points.shape[1])
    return total


def squared_lengths(rows: NDArray[np.floating[Any]]) -> Floats:
    """Of each row, added in whatever order is quickest."""
    if len(rows) <= 300:
        lengths: Floats = np.vecdot(rows, rows)
    else:
        lengths = np.square(rows) @ np.ones(rows.shape[1], rows.dtype)
    return lengths


def _by_centroid(points: Floats, centroids: Floats) -> Floats:
    """A (k, n) table. The points go on the last axis because numpy is quick only along that one."""
    return add_squares(np.subtract(np.ascontiguousarray(points.T)[:, None], centroids.T[:, :, None], order="C"))


def add_squares(differences: Floats) -> Floats:
    """Square a C-ordered array in place, and add along its first axis (the columns) in order."""
    squares = np.square(differences, out=differences)
    # numpy adds along the first axis in order, unless no other axis is left to work along.
    total: Floats = np.add.reduce(squares) if squares.size > len(squares) else squares.cumsum(axis=0)[-1]
    return total
