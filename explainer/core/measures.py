"""How good a clustering is: silhouettes, agreement with known groups, and how near each point is to a border."""

import numpy as np
from numpy.typing import ArrayLike

from explainer.core.arrays import Floats, Ints, blocks
from explainer.core.distances import squared_distances
from explainer.core.silhouettes import Silhouettes, silhouette, silhouettes

__all__ = [
    "Silhouettes",
    "adjusted_rand_index",
    "contingency",
    "margins",
    "normalised_mutual_information",
    "purity",
    "silhouette",
    "silhouettes",
]


def contingency(labels: ArrayLike, groups: ArrayLike, shape: tuple[int, int] | None = None) -> Ints:
    """How many points each cluster (row) shares with each group (column). `shape` keeps trailing empty ones."""
    rows, columns = np.asarray(labels, np.intp), np.asarray(groups, np.intp)
    height, width = shape or (int(rows.max()) + 1, int(columns.max()) + 1)
    return np.bincount(rows * width + columns, minlength=height * width).reshape(height, width)


def adjusted_rand_index(labels: ArrayLike, groups: ArrayLike) -> float:
    """1 when two groupings are the same but for their names, and about 0 when they agree only by chance."""
    first, second = _numbered(labels, groups)
    in_first, in_second = _pairs_together(first), _pairs_together(second)
    in_both = _pairs_together(first * len(second) + second)
    pairs = len(first) * (len(first) - 1) // 2
    # Python's integers keep these products exact, where 64 bits would overflow.
    above_chance = 2 * (pairs * in_both - in_first * in_second)
    at_best = pairs * (in_first + in_second) - 2 * in_first * in_second
    return above_chance / at_best if at_best else 1.0


def purity(labels: ArrayLike, groups: ArrayLike) -> float:
    """The share of the points that belong to the most common group of their cluster."""
    first, second = _numbered(labels, groups)
    cells, counts = np.unique(first * len(second) + second, return_counts=True)
    largest = np.zeros(first.max() + 1, np.intp)
    np.maximum.at(largest, cells // len(second), counts)
    return int(largest.sum()) / len(first)


def normalised_mutual_information(labels: ArrayLike, groups: ArrayLike) -> float:
    """The information that two groupings share, divided by the mean of their entropies. It runs from 0 to 1."""
    first, second = _numbered(labels, groups)
    apart, together = _entropy(first) + _entropy(second), _entropy(first * len(second) + second)
    return min(max(2 * (apart - together) / apart, 0.0), 1.0) if apart else 1.0


def _numbered(labels: ArrayLike, groups: ArrayLike) -> tuple[Ints, Ints]:
    """Both groupings, each with its names replaced by numbers from 0."""
    first, second = (np.unique(np.asarray(each), return_inverse=True)[1] for each in (labels, groups))
    if len(first) != len(second):
        raise ValueError(f"there are {len(first):,} labels but {len(second):,} groups. Give one of each a point.")
    return first, second


def _entropy(codes: Ints) -> float:
    shares = np.sort(np.unique(codes, return_counts=True)[1]) / len(codes)
    return float(-(shares * np.log(shares)).sum())


def _pairs_together(codes: Ints) -> int:
    sizes = np.unique(codes, return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())


def margins(points: Floats, centroids: Floats) -> Floats:
    """How much farther each point's second nearest centroid is than its nearest: 0 on a border, and when k is 1."""
    result = np.zeros(len(points))
    for block in blocks(len(points), len(centroids)) if len(centroids) > 1 else ():
        two = np.sqrt(np.partition(squared_distances(points[block], centroids), 1, axis=1)[:, :2])
        result[block] = two[:, 1] - two[:, 0]
    return result
