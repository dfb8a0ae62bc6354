"""How good a clustering is: silhouettes, agreement with known groups, and how near each point is to a border."""

import numpy as np
from numpy.typing import ArrayLike

from explainer.core.arrays import Floats, Ints, blocks
from explainer.core.distances import squared_distances
from explainer.core.silhouettes import Silhouettes, silhouette, silhouettes

__all__ = ["Silhouettes", "adjusted_rand_index", "contingency", "margins", "silhouette", "silhouettes"]


def contingency(labels: ArrayLike, groups: ArrayLike, shape: tuple[int, int] | None = None) -> Ints:
    """How many points each cluster (row) shares with each group (column). `shape` keeps trailing empty ones."""
    rows, columns = np.asarray(labels, np.intp), np.asarray(groups, np.intp)
    height, width = shape or (int(rows.max()) + 1, int(columns.max()) + 1)
    return np.bincount(rows * width + columns, minlength=height * width).reshape(height, width)


def adjusted_rand_index(labels: ArrayLike, groups: ArrayLike) -> float:
    """1 when two groupings are the same but for their names, and about 0 when they agree only by chance."""
    first, second = (np.unique(np.asarray(each), return_inverse=True)[1] for each in (labels, groups))
    if len(first) != len(second):
        raise ValueError(f"there are {len(first):,} labels but {len(second):,} groups. Give one of each a point.")
    in_first, in_second = _pairs_together(first), _pairs_together(second)
    in_both = _pairs_together(first * len(second) + second)
    pairs = len(first) * (len(first) - 1) // 2
    # Python's integers keep these products exact, where 64 bits would overflow.
    above_chance = 2 * (pairs * in_both - in_first * in_second)
    at_best = pairs * (in_first + in_second) - 2 * in_first * in_second
    return above_chance / at_best if at_best else 1.0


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
