"""How much of its margin a point can lose when the centroids move.

It loses at most its own centroid's move plus the longest move of another (Hamerly). By that rule, one distant centroid
that moves far would use up every margin. So with many clusters, a move counts only against the clusters near it.
A point's span is its margin plus twice the distance to its centroid. By the triangle inequality, a centroid that is
further than the span from the point's own centroid cannot reduce its margin.
"""

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.distances import squared_distances, squared_lengths
from explainer.core.fast.distance_bounds import Reals

# Each loss is overstated by this factor, which covers the rounding errors of the longest run.
ROOM = 1.001
# With fewer clusters or more columns than these, nearly every centroid is within reach of every cluster.
LOCAL_K = 24
LOCAL_COLUMNS = 8


class CentroidDrift:
    def __init__(self, start: Floats, count: int, underflow: float) -> None:
        k, columns = start.shape
        self.underflow = underflow
        self.local = k >= LOCAL_K and columns <= LOCAL_COLUMNS and k * k * columns <= 8 * count
        # Each cluster's entry is an upper bound on the spans of its points.
        self.spans = np.zeros(k)

    def spans_of(self, labels: Ints, margins: Reals, distances: Reals) -> Reals:
        """The largest span in each cluster, among the points whose margins have just been renewed."""
        spans = np.zeros(len(self.spans), margins.dtype)
        np.maximum.at(spans, labels, margins + 2 * distances)
        return spans

    def lost(self, before: Floats, after: Floats) -> Floats:
        """The most that a point of each cluster can lose by this move."""
        moves = np.sqrt(squared_lengths(after - before) + self.underflow)
        lost: Floats = (moves + self._longest_other(moves, after)) * ROOM
        return lost

    def _longest_other(self, moves: Floats, centroids: Floats) -> Floats:
        others: Floats
        if self.local:
            within_reach = (self.spans + moves) * ROOM - np.sqrt(squared_distances(centroids, centroids))
            np.fill_diagonal(within_reach, 0)
            others = np.asarray(np.maximum.reduce(np.minimum(within_reach, moves[:, None])))
            self.spans += np.maximum(moves - others, 0)
        else:
            second, longest = sorted(moves.tolist())[-2:]
            others = np.where(moves == longest, second, longest)
        return others
