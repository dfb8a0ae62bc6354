"""Inertia: the sum of squared distances from the points to their centroids."""

from typing import NamedTuple

import numpy as np

from explainer.core.arrays import Floats, Ints, frozen
from explainer.core.distances import squared_to_own
from explainer.core.history import History


class Inertia(NamedTuple):
    total: float
    by_cluster: Floats


def measure_inertia(points: Floats, centroids: Floats, labels: Ints) -> Inertia:
    """Added in row order, so the total does not depend on how the clusters are numbered."""
    squared = squared_to_own(points, centroids, labels)
    by_cluster = np.bincount(labels, squared, len(centroids)).astype(np.float64)
    return Inertia(float(squared.cumsum()[-1]), frozen(by_cluster))


def inertia_by_step(points: Floats, history: History) -> list[Inertia]:
    """For every step after the start: assign, update, assign and so on."""
    return [
        measure_inertia(points, centroids, labels)
        for assign, labels in enumerate(history.all_labels())
        for centroids in history.centroids[assign : assign + 2]
    ]
