"""Inertia: the sum of squared distances from the points to their centroids."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from explainer.core.arrays import Floats, Ints, blocks, frozen
from explainer.core.distances import ROW_ORDER_POINTS, squared_lengths, squared_to_own
from explainer.core.history import History

# Rounding of 1e-16 in amounts that add up to this many times a share leaves it right to about ten digits.
MOST_WEAR = 1e6


class Inertia(NamedTuple):
    total: float
    by_cluster: Floats


def measure_inertia(points: Floats, centroids: Floats, labels: Ints) -> Inertia:
    """The total is added over rows, not over clusters, so it does not depend on how the clusters are numbered."""
    in_order = len(points) <= ROW_ORDER_POINTS
    squared = squared_to_own(points, centroids, labels, in_order)
    total = squared.cumsum()[-1] if in_order else squared.sum()
    return Inertia(float(total), frozen(_by_cluster(labels, squared, len(centroids))))


def inertia_by_step(points: Floats, history: History, last: Inertia) -> list[Inertia]:
    """For every step after the start (assign, update, assign and so on), given that of the `last`."""
    if len(points) > ROW_ORDER_POINTS:
        steps = list(_adjusted_step_by_step(points, history))
    else:
        steps = [
            measure_inertia(points, centroids, labels)
            for labels, pair in zip(history.all_labels(), pairwise(history.centroids), strict=False)
            for centroids in pair
        ]
    if len(history.switches(-1)[0]) == 0:
        steps[-1] = last
    return [*steps, last]


def _adjusted_step_by_step(points: Floats, history: History) -> Iterator[Inertia]:
    """Every step but the last, each from the one before, so that a long run is not measured whole at every step."""
    labels = history.labels(0).copy()
    k = len(history.centroids[0])
    shares, wear = np.zeros(k), np.ones(k)

    def shares_of(rows: Ints, centroids: Floats) -> Floats:
        total, own = np.zeros(k), labels[rows]
        for block in blocks(len(rows), points.shape[1], 1 << 20):
            squared = squared_to_own(points.take(rows[block], axis=0), centroids, own[block], in_order=False)
            total += _by_cluster(own[block], squared, k)
        return total

    def settled(centroids: Floats) -> Inertia:
        """Measures afresh each cluster whose share is small beside all that was added to it and taken from it."""
        worn = wear > MOST_WEAR * shares
        if worn.any():
            shares[worn] = shares_of(worn[labels].nonzero()[0], centroids)[worn]
            wear[worn] = 0
        wear[:] += shares
        return Inertia(float(shares.sum()), frozen(shares.copy()))

    for assign, (sizes, (before, after)) in enumerate(
        zip(history.all_sizes(), pairwise(history.centroids), strict=False)
    ):
        if assign:
            rows, to = history.switches(assign)
            shares -= shares_of(rows, before)
            labels[rows] = to
            shares += shares_of(rows, before)
        yield settled(before)
        # Moving to the mean saves size times move², but only as nearly as the mean is exact.
        moves = squared_lengths(after - before)
        shares -= sizes * moves
        wear += 100 * sizes * np.sqrt(moves) * np.abs(after).max(axis=1)
        yield settled(after)


def _by_cluster(labels: Ints, squared: Floats, k: int) -> Floats:
    return np.bincount(labels, squared, k).astype(np.float64, copy=False)
