"""The two moves of k-means for runs that are not small: the textbook's labels, with much less work."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from explainer.core.arrays import Floats, Ints
from explainer.core.distances import ROW_ORDER_POINTS
from explainer.core.fast.distance_bounds import DistanceBounds
from explainer.core.kmeans.fast.duplicates import DuplicateRows, find_duplicates
from explainer.core.kmeans.fast.nearest_pick import NearestPick
from explainer.core.kmeans.fast.relabel import Relabeller
from explainer.core.kmeans.fast.running_sums import RunningSums
from explainer.core.kmeans.lloyd import PlainClusters, assign, update
from explainer.core.kmeans.starts import Start, place

# Up to this many subtractions a round, the plain way is the quicker.
PLAIN_TERMS = 40_000


class PreparedPoints:
    """Checked points, with the work that every run on them can share."""

    def __init__(self, points: Floats) -> None:
        self.points = points

    def place(self, k: int, init: str | ArrayLike, random: "np.random.RandomState") -> Start:
        return place(self.points, k, init, random, NearestPick)

    def clusters(self, k: int) -> "PlainClusters | FastClusters":
        return PlainClusters(self.points) if k == 1 or self.points.size * k <= PLAIN_TERMS else FastClusters(self)

    def nearest(self, centroids: Floats) -> Ints:
        """Each point's nearest centroid, for a caller that needs only one assign."""
        if len(centroids) == 1 or self.points.size * len(centroids) <= 3 * PLAIN_TERMS:
            return assign(self.points, centroids)
        labels = Relabeller(self.bounds, centroids).labels
        return self.duplicates.spread(labels) if self.duplicates else labels

    @cached_property
    def duplicates(self) -> DuplicateRows | None:
        return find_duplicates(self.points)

    @cached_property
    def bounds(self) -> DistanceBounds:
        return DistanceBounds(self.duplicates.distinct if self.duplicates else self.points)


def nearest_centroids(points: Floats, centroids: Floats) -> Ints:
    return PreparedPoints(points).nearest(centroids)


class FastClusters:
    def __init__(self, prepared: PreparedPoints) -> None:
        self.points, self.duplicates, self.bounds = prepared.points, prepared.duplicates, prepared.bounds
        self.relabeller: Relabeller | None = None
        self.sums: RunningSums | None = None

    def assign(self, centroids: Floats) -> tuple[Ints, Ints]:
        if self.relabeller is None:
            self.relabeller = Relabeller(self.bounds, centroids)
            labels = self.labels
            if len(labels) > ROW_ORDER_POINTS:
                self.sums = RunningSums(self.points, labels, len(centroids))
            return np.arange(len(labels)), labels
        rows, left, joined = self.relabeller.reassign(centroids)
        if self.duplicates:
            rows, left, joined = self.duplicates.spread_switches(rows, left, joined)
        if self.sums:
            self.sums.switch(rows, left, joined)
        return rows, joined

    def update(self, centroids: Floats) -> Floats:
        if self.sums:
            return self.sums.means(centroids, lambda: self.labels)
        return update(self.points, self.labels, centroids)

    @property
    def labels(self) -> Ints:
        assert self.relabeller is not None
        return self.duplicates.spread(self.relabeller.labels) if self.duplicates else self.relabeller.labels
