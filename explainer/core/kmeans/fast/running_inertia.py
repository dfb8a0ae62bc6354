"""Inertia for every step of a large run, each from the step before, so that the points are not measured again."""

from collections.abc import Iterator

import numpy as np

from explainer.core.arrays import Floats, Ints, blocks, frozen
from explainer.core.distances import Inertia, squared_lengths, squared_to_own
from explainer.core.trace import Step

# A cluster's inertia keeps about ten digits until the amounts added and subtracted reach this many times its size.
MOST_ROUNDING = 1e6


def running_inertia(points: Floats, steps: list[Step]) -> Iterator[Inertia]:
    """`steps` are assigns and updates in turn, from the first assign."""
    labels, k = steps[0].to, len(steps[0].centroids)
    shares, rounding = np.zeros(k), np.ones(k)

    def shares_of(rows: Ints, centroids: Floats) -> Floats:
        total, own = np.zeros(k), labels[rows]
        for block in blocks(len(rows), points.shape[1], 1 << 20):
            squared = squared_to_own(points.take(rows[block], axis=0), centroids, own[block], in_order=False)
            total += np.bincount(own[block], squared, k)
        return total

    def settled(centroids: Floats) -> Inertia:
        """The inertia now. Any cluster whose share may have lost too many digits is measured again first."""
        inexact = rounding > MOST_ROUNDING * shares
        if inexact.any():
            shares[inexact] = shares_of(inexact[labels].nonzero()[0], centroids)[inexact]
            rounding[inexact] = 0
        rounding[:] += shares
        return Inertia(float(shares.sum()), frozen(shares.copy()))

    for assign, update in zip(steps[::2], steps[1::2], strict=True):
        before, after, sizes = assign.centroids, update.centroids, assign.sizes
        assert sizes is not None
        if assign.round > 1:
            rows = assign.changed
            shares -= shares_of(rows, before)
            labels[rows] = assign.to
            shares += shares_of(rows, before)
        yield settled(before)
        # Moving a centroid to its mean lowers the inertia by size × move². An error in the mean adds to the rounding.
        moves = squared_lengths(after - before)
        shares -= sizes * moves
        rounding += 100 * sizes * np.sqrt(moves) * np.abs(after).max(axis=1)
        yield settled(after)
