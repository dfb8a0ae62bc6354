"""Silhouettes (Rousseeuw, 1987): how much nearer each point is to its own cluster than to the next nearest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explainer.core.arrays import Floats, Ints, blocks, sample_rows
from explainer.core.fast.distance_sums import distances_to_clusters

# Silhouettes compare every pair of points, so larger runs are measured on a sample of this size.
SILHOUETTE_POINTS = 5_000


@dataclass(frozen=True)
class Silhouettes:
    """The silhouette (`values`) and cluster (`labels`) of each of the `rows` that were measured."""

    values: Floats
    labels: Ints
    rows: Ints
    sampled: bool

    @property
    def mean(self) -> float:
        return float(self.values.mean())


def silhouettes(
    points: Floats, labels: Ints, sample: int = SILHOUETTE_POINTS, between: Callable[[Ints, Ints], Floats] | None = None
) -> Silhouettes:
    """A point's silhouette is (b - a) / max(a, b). It is 0 for a point alone in its cluster, or with one cluster.

    a is its mean distance to the rest of its cluster, and b is its least mean distance to another cluster.
    Distances are Euclidean, unless `between` gives a table of them from some rows to others.
    """
    rows = sample_rows(len(points), sample)
    order = labels[rows].argsort(kind="stable")
    by_cluster = rows[order]
    _, own, sizes = np.unique(labels[by_cluster], return_inverse=True, return_counts=True)
    values = np.zeros(len(rows))
    if len(sizes) > 1:
        if between is None:
            totals = distances_to_clusters(np.asarray(points[by_cluster], np.float64), sizes)
        else:
            totals = np.empty((len(rows), len(sizes)))
            for block in blocks(len(rows), len(rows), 1 << 18):
                totals[block] = np.add.reduceat(between(by_cluster[block], by_cluster), sizes.cumsum() - sizes, axis=1)
        mine = np.arange(len(rows)), own
        within = totals[mine] / np.maximum(sizes[own] - 1, 1)
        totals[mine] = np.inf
        outside = np.divide(totals, sizes, out=totals).min(axis=1)
        larger = np.maximum(within, outside)
        np.divide(outside - within, larger, out=values, where=(sizes[own] > 1) & (larger > 0))
    return Silhouettes(values[order.argsort()], labels[rows], rows, len(rows) < len(points))


def silhouette(points: Floats, labels: Ints, sample: int = SILHOUETTE_POINTS) -> float:
    """The mean of `silhouettes`."""
    return silhouettes(points, labels, sample).mean
