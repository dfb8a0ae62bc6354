"""Lloyd's loop: assign each point to its nearest centroid, move each centroid to its points' mean, and repeat."""

import numpy as np

from explainer.core.arrays import Floats
from explainer.core.clusters import Clusters
from explainer.core.distances import squared_to_own
from explainer.core.history import History, Stop


def lloyd(clusters: Clusters, centroids: Floats, max_iter: int, tol: float) -> tuple[History, Stop]:
    """Run from the given (k, d) centroids. Returns all that happened, and why it stopped."""
    history = History()

    # Assign: every point joins its nearest centroid.
    switched, to = clusters.assign(centroids)
    history.record(centroids, switched, to)

    for _ in range(max_iter):
        # Update: every centroid moves to the mean of its points.
        before, centroids = centroids, clusters.means(centroids)

        # Assign again, since some points may now be nearer to another centroid.
        switched, to = clusters.assign(centroids)
        history.record(centroids, switched, to)

        if len(switched) == 0:
            return history, "converged"
        if tol > 0 and longest_move(before, centroids) <= tol:
            return history, "tolerance"

    return history, "max_iter"


def longest_move(before: Floats, after: Floats) -> float:
    return float(np.sqrt(squared_to_own(after, before, np.arange(len(before))).max()))
