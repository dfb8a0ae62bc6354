"""The textbook's distances: subtract, square, and add the columns in order. Every shortcut must agree with these."""

import numpy as np

from explainer.core.arrays import Floats, Ints, blocks


def squared_distances(points: Floats, centroids: Floats) -> Floats:
    """From each of n points to each of k centroids, as an (n, k) table."""
    # The long axis goes last while working, because numpy is quick only along that one.
    columns = np.ascontiguousarray(points.T)
    total = np.zeros((len(centroids), len(points)))
    difference = np.empty_like(total)
    for column, coordinates in zip(columns, centroids.T, strict=True):
        np.subtract(column, coordinates[:, None], out=difference)
        total += np.square(difference, out=difference)
    return total.T


def nearest(points: Floats, centroids: Floats) -> Ints:
    """The number of each point's nearest centroid. A tie goes to the lowest."""
    labels = np.empty(len(points), np.intp)
    for block in blocks(len(points), len(centroids)):
        labels[block] = squared_distances(points[block], centroids).argmin(axis=1)
    return labels


def squared_to_own(points: Floats, centroids: Floats, labels: Ints) -> Floats:
    """From each point to the centroid that its label names."""
    total = np.zeros(len(points))
    for block in blocks(*points.shape):
        difference = points[block] - centroids.take(labels[block], axis=0)
        for column in np.square(difference, out=difference).T:
            total[block] += column
    return total
