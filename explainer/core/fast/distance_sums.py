"""The sums of Euclidean distances that silhouettes need, from matrix products, with each pair measured once."""

import numpy as np

from explainer.core.arrays import Floats, Ints, blocks
from explainer.core.fast.distance_bounds import DistanceBounds, lower_bounds


def distances_to_clusters(points: Floats, sizes: Ints) -> Floats:
    """The (n, k) sums of distances from each point to all of each cluster, for points sorted by cluster."""
    totals = np.zeros((len(points), len(sizes)))
    firsts = sizes.cumsum() - sizes
    for cluster, (first, size) in enumerate(zip(firsts.tolist(), sizes.tolist(), strict=True)):
        # The points are centred on this cluster, so that its own distances keep their digits.
        bounds = DistanceBounds(points[first : first + size])
        these, later = bounds.rows(slice(None), np.float64), bounds.weights(points[first:], np.float64)
        for block in blocks(size, len(later), 1 << 17):
            distances = lower_bounds(later, these[block])
            np.sqrt(np.maximum(distances, 0, out=distances), out=distances)
            totals[first:][block, cluster:] = np.add.reduceat(distances, firsts[cluster:] - first, axis=1)
            totals[first + size :, cluster] += distances[:, size:].sum(axis=0)
    return totals
