"""Means for large runs: keep each cluster's sum, and adjust it only by the points that switch."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from explainer.core.arrays import BLOCK_CELLS, Floats, Ints, middle
from explainer.core.distances import cluster_sums
from explainer.core.fast.distance_bounds import TILE_CELLS, TILE_PRODUCTS
from explainer.core.kmeans.lloyd import means
from explainer.core.threads import by_block

# Each addition loses up to 1e-16 of its size. A sum is worked out again before the losses reach 1e-12 of its value.
MOST_ROUNDING = 1e4
# The three limits below choose the order of the additions, so changing one changes the last digits of a large run.
# Up to this many multiplications, the method with the fewest numpy calls is the quickest.
FEW_PRODUCTS = 100_000
# Sorting the rows by cluster saves time from this many columns and clusters, and this many cells in a cluster.
SORT_LEAST = 12
SORT_CELLS = 3_000


class RunningSums:
    def __init__(self, points: Floats, labels: Ints, k: int) -> None:
        self.points, self.k = points, k
        self.unit = np.eye(k)
        self.sizes = np.bincount(labels, minlength=k)
        self.sums = self._change(None, labels)[0]
        self.rounding = np.zeros_like(self.sums)
        # A sum near 0 is judged against the usual size of its terms.
        self.usual = middle(np.abs(points[:: len(points) // 64]))

    def switch(self, rows: Ints, left: Ints, joined: Ints) -> None:
        if len(rows) * self.k * max(self.points.shape[1], 16) <= FEW_PRODUCTS:
            self._switch_few(rows, left, joined)
            return
        change, magnitudes = self._change(rows, joined, left)
        leavers = np.bincount(left, minlength=self.k)
        self.sums += change
        self.sizes += np.bincount(joined, minlength=self.k) - leavers
        self.rounding += np.sign(leavers)[:, None] * magnitudes

    def _switch_few(self, rows: Ints, left: Ints, joined: Ints) -> None:
        moved, leaving = self.points.take(rows, axis=0), self.unit.take(left, axis=0)
        self.sums += np.dot((self.unit.take(joined, axis=0) - leaving).T, moved)
        self.sizes += np.bincount(joined, minlength=self.k) - np.bincount(left, minlength=self.k)
        self.rounding += np.dot(leaving.T, np.abs(moved, out=moved))

    def means(self, if_empty: Floats, current_labels: Callable[[], Ints]) -> Floats:
        magnitudes = np.abs(self.sums)
        self.rounding += magnitudes
        inexact = self.rounding > MOST_ROUNDING * (magnitudes + self.sizes[:, None] * self.usual)
        if np.count_nonzero(inexact):
            # This happens when a huge value joins a cluster and leaves it, which destroys the low digits of the sum.
            clusters, labels = inexact.any(axis=1), current_labels()
            rows = clusters.take(labels).nonzero()[0]
            self.sums[clusters] = self._change(rows, labels[rows])[0][clusters]
            self.rounding[clusters] = 0
        return means(self.sums, self.sizes, if_empty)

    def _change(self, rows: Ints | None, joined: Ints, left: Ints | None = None) -> tuple[Floats, Floats | float]:
        """The change in the sums when `rows` (or all rows) switch, and the total size of the values subtracted."""
        k, columns = self.k, self.points.shape[1]
        by_sorting = min(k, columns) >= SORT_LEAST and len(joined) * columns > SORT_CELLS * k
        sums = _sums_by_sorting if by_sorting else cluster_sums

        def change(block: slice) -> tuple[Floats, Floats | float]:
            moved = self.points[block] if rows is None else self.points.take(rows[block], axis=0)
            if not by_sorting and k <= min(columns * 2, 24):
                gained = self._change_by_product(moved, joined[block], None if left is None else left[block])
            else:
                gained = sums(moved, joined[block], k)
                gained -= 0 if left is None else sums(moved, left[block], k)
            return gained, 0.0 if left is None else np.ones(len(moved)) @ np.abs(moved, out=moved)

        cells, nanoseconds = (TILE_CELLS, 0.5 * columns) if by_sorting else (BLOCK_CELLS, 1.5 * columns)
        (gained, magnitudes), *others = by_block(change, len(joined), cells // columns, nanoseconds)
        for more_gained, more_traffic in others:
            gained, magnitudes = gained + more_gained, magnitudes + more_traffic
        return gained, magnitudes

    def _change_by_product(self, moved: Floats, joined: Ints, left: Ints | None) -> Floats:
        """With few clusters, multiplying by a table of 1, -1 and 0 is quicker than adding cell by cell."""
        signs = self.unit.take(joined, axis=0)
        if left is not None:
            signs -= self.unit.take(left, axis=0)
        tile = max(1, TILE_PRODUCTS // (self.k * moved.shape[1]))
        total = signs[:tile].T @ moved[:tile]
        for first in range(tile, len(moved), tile):
            total += signs[first : first + tile].T @ moved[first : first + tile]
        return total


def _sums_by_sorting(points: Floats, labels: Ints, k: int) -> Floats:
    """With many columns, it is quickest to gather each cluster's rows and add them whole."""
    order = labels.astype(np.uint8).argsort(kind="stable")
    ends = np.bincount(labels, minlength=k).cumsum().tolist()
    ones, sums = np.ones(len(labels)), np.empty((k, points.shape[1]))
    for cluster, (first, last) in enumerate(pairwise([0, *ends])):
        np.dot(ones[first:last], points.take(order[first:last], axis=0), out=sums[cluster])
    return sums
