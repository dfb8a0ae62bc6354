"""Distances and sums, added in the textbook's order: columns from left to right, and rows from top to bottom."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainer.core.arrays import BLOCK_CELLS, Floats, Ints, blocks, frozen
from explainer.core.metrics import OTHER_METRICS
from explainer.core.threads import by_block

# Up to this many points, every sum is taken in the order that a plain loop takes it, to match JavaScript bit for bit.
ROW_ORDER_POINTS = 10_000
# Amounts that differ by less than this share are equal but for rounding, and count as a tie.
TIE = 1e-11
# DBSCAN counts a distance as equal to eps within this share of it. The share is wide because 0.1 has no exact binary
# form, and the difference between 51.5246 and 51.5245 keeps only ten digits.
EPS_ROUNDING = 1e-8
# These two metrics have quick methods in fast/, and a plot can show them truly.
USUAL_METRICS = ("euclidean", "manhattan")
# With this as the metric, an algorithm is given a matrix of distances in place of points.
PRECOMPUTED = "precomputed"
METRICS = (*USUAL_METRICS, *OTHER_METRICS, PRECOMPUTED)


class Inertia(NamedTuple):
    total: float
    by_cluster: Floats


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """The squared distance from each of n points to each of k centroids, as an (n, k) table."""
    total = np.empty((len(centroids), len(points)))
    for block in blocks(len(points), centroids.size):
        total[:, block] = _by_centroid(points[block], centroids)
    return total.T


def distances(points: Floats, others: Floats, metric: str) -> Floats:
    """The distance from each of n points to each of m others, as an (n, m) table. The metric may also be "squared"."""
    if metric not in (*USUAL_METRICS, "squared"):
        return OTHER_METRICS[metric](points, others)
    table = np.empty((len(points), len(others)))
    columns = np.ascontiguousarray(others.T)

    def measure(block: slice) -> None:
        total = table[block]
        difference = np.empty_like(total)
        for index, column in enumerate(columns):
            term = np.subtract(points[block, index, None], column, out=difference if index else total)
            (np.abs if metric == "manhattan" else np.square)(term, out=term)
            if index:
                total += term
        if metric == "euclidean":
            np.sqrt(total, out=total)

    by_block(measure, len(points), BLOCK_CELLS // 2 // max(len(others), 1), nanoseconds=others.size / 2)
    return table


def reach(eps: float) -> float:
    """The largest distance that counts as within `eps`."""
    return eps * (1 + EPS_ROUNDING)


def has_tie(points: Floats, centroids: Floats) -> bool:
    """Whether any point has two nearest centroids."""
    parts = blocks(len(points), len(centroids), 16 * BLOCK_CELLS)
    return any(has_two_least(distances(centroids, points[block], "euclidean")) for block in parts)


def has_two_least(table: Floats) -> bool:
    """Whether the least value of any column comes twice in it, allowing for rounding."""
    return bool(np.count_nonzero(table <= table.min(axis=0) * (1 + TIE)) > table.shape[1])


def tie_groups(amounts: Floats) -> Ints:
    """Each amount's rank, from 0. Amounts that differ only by rounding have the same rank."""
    order, ranks = amounts.argsort(), np.zeros(len(amounts), np.intp)
    ranks[order[1:]] = (amounts[order[1:]] > amounts[order[:-1]] * (1 + TIE)).cumsum()
    return ranks


def nearest(points: Floats, centroids: Floats) -> Ints:
    """The number of each point's nearest centroid. A tie goes to the lowest."""

    def label(block: slice) -> Ints:
        labels: Ints = _by_centroid(points[block], centroids).argmin(axis=0)
        return labels

    return np.concatenate(by_block(label, len(points), 2 * BLOCK_CELLS // centroids.size, nanoseconds=centroids.size))


def squared_to_own(points: Floats, centroids: Floats, labels: Ints, in_order: bool = True) -> Floats:
    """The squared distance from each point to its own centroid. Without `in_order`, the last digit may differ."""
    total = np.empty(len(points))

    def measure(block: slice) -> None:
        difference = centroids.take(labels[block], axis=0)
        difference -= points[block]
        total[block] = add_squares(difference.T.copy()) if in_order else squared_lengths(difference)

    by_block(measure, len(points), BLOCK_CELLS // points.shape[1], nanoseconds=1.5 * points.shape[1])
    return total


def measure_inertia(points: Floats, centroids: Floats, labels: Ints) -> Inertia:
    """The total is added over rows, not over clusters, so it does not depend on how the clusters are numbered."""
    in_order = len(points) <= ROW_ORDER_POINTS
    squared = squared_to_own(points, centroids, labels, in_order)
    total = squared.cumsum()[-1] if in_order else squared.sum()
    return Inertia(float(total), frozen(np.bincount(labels, squared, len(centroids)).astype(np.float64, copy=False)))


def cluster_sums(points: Floats, labels: Ints, k: int) -> Floats:
    """Each cluster's (k, d) sum, added in row order."""
    columns = points.shape[1]
    if columns >= 24 and points.size > 3_000 * k:
        # With many columns, it is quickest to gather each cluster's rows and add them whole.
        members = np.split(labels.astype(np.uint16).argsort(kind="stable"), np.bincount(labels, minlength=k).cumsum())
        return np.array([np.add.reduce(points.take(rows, axis=0), initial=0.0) for rows in members[:k]])
    if columns <= 4 or points.size > 4 * BLOCK_CELLS:
        sums = np.empty((k, columns))
        for column in range(columns):
            sums[:, column] = np.bincount(labels, points[:, column], k)
        return sums
    cells = np.arange(k * columns).reshape(k, columns).take(labels, axis=0)
    return np.bincount(cells.ravel(), points.ravel(), k * columns).reshape(k, columns).astype(np.float64, copy=False)


def squared_lengths(rows: NDArray[np.floating[Any]]) -> Floats:
    """The squared length of each row, added in whatever order is quickest."""
    if len(rows) <= 300:
        lengths: Floats = np.vecdot(rows, rows)
    else:
        lengths = np.square(rows) @ np.ones(rows.shape[1], rows.dtype)
    return lengths


def _by_centroid(points: Floats, centroids: Floats) -> Floats:
    """A (k, n) table of squared distances. The points go on the last axis, along which numpy is quickest."""
    return add_squares(np.subtract(np.ascontiguousarray(points.T)[:, None], centroids.T[:, :, None], order="C"))


def add_squares(differences: Floats) -> Floats:
    """Square a C-ordered array in place, and add along its first axis (the columns) in order."""
    squares = np.square(differences, out=differences)
    # numpy's sum keeps the order only when the other axes hold more than one number. cumsum always keeps it.
    total: Floats = np.add.reduce(squares) if squares.size > len(squares) else squares.cumsum(axis=0)[-1]
    return total
