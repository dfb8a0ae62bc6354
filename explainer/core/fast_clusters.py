"""The two moves of k-means for runs that are not small: the textbook's labels, for a fraction of the work."""

from functools import cached_property

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.clusters import Clusters, PlainClusters, cluster_means
from explainer.core.distances import ROW_ORDER_POINTS
from explainer.core.rechecks import Rechecker
from explainer.core.repeats import Repeats, find_repeats
from explainer.core.running_sums import RunningSums
from explainer.core.screen import Screen

# Up to this many subtractions a round, the plain way is the quicker.
PLAIN_TERMS = 40_000


class Prepared:
    """Checked points, with the work that every run on them can share."""

    def __init__(self, points: Floats) -> None:
        self.points = points

    def clusters(self, k: int) -> Clusters:
        return PlainClusters(self.points) if k == 1 or self.points.size * k <= PLAIN_TERMS else FastClusters(self)

    @cached_property
    def repeats(self) -> Repeats | None:
        return find_repeats(self.points)

    @cached_property
    def screen(self) -> Screen:
        return Screen(self.repeats.distinct if self.repeats else self.points)


class FastClusters:
    def __init__(self, prepared: Prepared) -> None:
        self.points, self.repeats, self.screen = prepared.points, prepared.repeats, prepared.screen
        self.rechecker: Rechecker | None = None
        self.sums: RunningSums | None = None

    def assign(self, centroids: Floats) -> tuple[Ints, Ints]:
        if self.rechecker is None:
            self.rechecker = Rechecker(self.screen, centroids)
            labels = self._labels()
            if len(labels) > ROW_ORDER_POINTS:
                self.sums = RunningSums(self.points, labels, len(centroids))
            return np.arange(len(labels)), labels
        rows, left, joined = self.rechecker.reassign(centroids)
        if self.repeats:
            rows, left, joined = self.repeats.spread_switches(rows, left, joined)
        if self.sums:
            self.sums.switch(rows, left, joined)
        return rows, joined

    def means(self, centroids: Floats) -> Floats:
        if self.sums:
            return self.sums.means(centroids, self._labels)
        return cluster_means(self.points, self._labels(), centroids)

    def _labels(self) -> Ints:
        assert self.rechecker is not None
        return self.repeats.spread(self.rechecker.labels) if self.repeats else self.rechecker.labels
