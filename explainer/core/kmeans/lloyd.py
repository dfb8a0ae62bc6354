"""Lloyd's loop: assign each point to its nearest centroid, move each centroid to its points' mean, and repeat."""

from typing import Protocol

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.distances import cluster_sums, squared_distances
from explainer.core.trace import Recorder


def assign(points: Floats, centroids: Floats) -> Ints:
    """The number of each point's nearest centroid. A tie goes to the lowest."""
    labels: Ints = squared_distances(points, centroids).argmin(axis=1)
    return labels


def update(points: Floats, labels: Ints, centroids: Floats) -> Floats:
    """The mean of each cluster. An empty cluster keeps its centroid."""
    k = len(centroids)
    return means(cluster_sums(points, labels, k), np.bincount(labels, minlength=k), centroids)


def means(sums: Floats, sizes: Ints, if_empty: Floats) -> Floats:
    counts = sizes[:, None]
    result: Floats = np.divide(sums, counts, out=if_empty.copy(), where=counts > 0)
    return result


class Clusters(Protocol):
    """Points that remember their labels, with the two moves. `fast/` has a quicker kind that gives the same labels."""

    def assign(self, centroids: Floats) -> tuple[Ints, Ints]:
        """Returns the rows that switched, and their new clusters."""

    def update(self, centroids: Floats) -> Floats: ...


class PlainClusters:
    def __init__(self, points: Floats) -> None:
        self.points = points
        self.labels = np.full(len(points), -1)

    def assign(self, centroids: Floats) -> tuple[Ints, Ints]:
        before, self.labels = self.labels, assign(self.points, centroids)
        switched = (self.labels != before).nonzero()[0]
        return switched, self.labels[switched]

    def update(self, centroids: Floats) -> Floats:
        return update(self.points, self.labels, centroids)


def lloyd(clusters: Clusters, centroids: Floats, max_iter: int, tol: float, recorder: Recorder) -> str:
    """Run from the given (k, d) centroids. Returns why it stopped."""
    recorder.add("start", centroids=centroids)
    recorder.add("assign", switches=clusters.assign(centroids))

    for _ in range(max_iter):
        before, centroids = centroids, clusters.update(centroids)
        recorder.add("update", centroids=centroids)

        switched, to = clusters.assign(centroids)
        recorder.add("assign", switches=(switched, to))

        if len(switched) == 0:
            return "converged"
        if tol > 0 and longest_move(before, centroids) <= tol:
            return "tolerance"

    return "max_iter"


def longest_move(before: Floats, after: Floats) -> float:
    return float(np.sqrt(squared_distances(before, after).diagonal().max()))
