"""The two moves of k-means, done the plain way."""

from typing import Protocol

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.distances import nearest


class Clusters(Protocol):
    """Which cluster each point is in: all that Lloyd's loop needs to know about the points."""

    def assign(self, centroids: Floats) -> tuple[Ints, Ints]:
        """Give each point to its nearest centroid. Returns the rows that switched, in order, and where to."""

    def means(self, centroids: Floats) -> Floats:
        """The mean of each cluster. An empty cluster keeps its centroid."""


class PlainClusters:
    def __init__(self, points: Floats) -> None:
        self.points = points
        self.labels = np.full(len(points), -1)

    def assign(self, centroids: Floats) -> tuple[Ints, Ints]:
        before, self.labels = self.labels, nearest(self.points, centroids)
        switched = np.flatnonzero(self.labels != before)
        return switched, self.labels[switched]

    def means(self, centroids: Floats) -> Floats:
        return cluster_means(self.points, self.labels, centroids)


def cluster_sums(points: Floats, labels: Ints, k: int) -> Floats:
    """Each cluster's (k, d) sum, added in row order."""
    return np.stack([np.bincount(labels, column, k) for column in points.T], axis=1, dtype=np.float64)


def cluster_means(points: Floats, labels: Ints, if_empty: Floats) -> Floats:
    k = len(if_empty)
    sizes = np.bincount(labels, minlength=k)[:, None]
    means: Floats = np.divide(cluster_sums(points, labels, k), sizes, out=if_empty.copy(), where=sizes > 0)
    return means
