"""The two moves of k-means, done the plain way."""

from typing import Protocol

import numpy as np

from explainer.core.arrays import BLOCK_CELLS, Floats, Ints
from explainer.core.distances import nearest


class Clusters(Protocol):
    """Which cluster each point is in: all that Lloyd's loop needs to know about the points."""

    def assign(self, centroids: Floats) -> tuple[Ints, Ints]:
        """Give each point to its nearest centroid. Returns the rows that switched, and where to."""

    def means(self, centroids: Floats) -> Floats:
        """The mean of each cluster. An empty cluster keeps its centroid."""


class PlainClusters:
    def __init__(self, points: Floats) -> None:
        self.points = points
        self.labels = np.full(len(points), -1)

    def assign(self, centroids: Floats) -> tuple[Ints, Ints]:
        before, self.labels = self.labels, nearest(self.points, centroids)
        switched = (self.labels != before).nonzero()[0]
        return switched, self.labels[switched]

    def means(self, centroids: Floats) -> Floats:
        return cluster_means(self.points, self.labels, centroids)


def cluster_means(points: Floats, labels: Ints, if_empty: Floats) -> Floats:
    k = len(if_empty)
    return means_of(cluster_sums(points, labels, k), np.bincount(labels, minlength=k), if_empty)


def means_of(sums: Floats, sizes: Ints, if_empty: Floats) -> Floats:
    counts = sizes[:, None]
    if np.count_nonzero(sizes) == len(sizes):
        return sums / counts
    means: Floats = np.divide(sums, counts, out=if_empty.copy(), where=counts > 0)
    return means


def cluster_sums(points: Floats, labels: Ints, k: int) -> Floats:
    """Each cluster's (k, d) sum, added in row order."""
    columns = points.shape[1]
    if columns <= 4 or points.size > 4 * BLOCK_CELLS:
        sums = np.empty((k, columns))
        for column in range(columns):
            sums[:, column] = np.bincount(labels, points[:, column], k)
        return sums
    cells = np.arange(k * columns).reshape(k, columns).take(labels, axis=0)
    return np.bincount(cells.ravel(), points.ravel(), k * columns).reshape(k, columns).astype(np.float64, copy=False)
