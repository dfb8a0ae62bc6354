"""Assign without measuring every point again, by the triangle inequality (Hamerly's bounds).

A point's margin is how much nearer its own centroid is than any other. When the centroids move, the margin shrinks by
no more than `CentroidDrift` allows. So only a point whose margin has fallen to 0 needs to be measured again.
"""

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.distances import nearest
from explainer.core.fast.distance_bounds import UNDERFLOW, DistanceBounds, Precision, Reals, least_margins
from explainer.core.kmeans.fast.drift import CentroidDrift
from explainer.core.threads import by_block

# Below this many subtractions, the textbook is quicker than setting up DistanceBounds.
TEXTBOOK_TERMS = 6_000
# Above this many distances, it pays to try the old labels before searching for new ones.
CONFIRM_CELLS = 60_000
# When more than this share of the points must be measured, it is quicker to measure them all than to select them.
MOST_ROWS = 0.5
BOUND_CELLS = 1 << 19


class Relabeller:
    """Every point's label, kept equal to the textbook's as the centroids move."""

    def __init__(self, bounds: DistanceBounds, start: Floats) -> None:
        count = len(bounds.points)
        self.bounds, self.centroids = bounds, start
        self.precision: Precision = np.float32 if bounds.suits_single(start) else np.float64
        self.labels = np.empty(count, np.intp)
        self.margins = np.empty(count, self.precision)
        self.drift = CentroidDrift(start, count, UNDERFLOW[self.precision])
        self.rechecked = self.switched = count
        self.every_row = np.arange(count)
        self._search(self.every_row)

    def reassign(self, centroids: Floats) -> tuple[Ints, Ints, Ints]:
        """Returns the rows that switched, the clusters that they left, and those that they joined."""
        previous, self.centroids = self.centroids, centroids
        rows = self._shrink_margins(previous)
        few_switch, self.rechecked = self.switched * 8 < self.rechecked, len(rows)
        if rows is self.every_row:
            self.drift.spans[:] = 0
        if confirm := few_switch and len(rows) * len(centroids) > CONFIRM_CELLS:
            rows = self._bound(rows, self.precision, confirm=True)
        where = slice(None) if rows is self.every_row else rows
        # Compared as bytes, the labels take an eighth of the memory.
        before = self.labels[where].astype(np.uint8)
        # A row that was not confirmed is near a border, where bounds prove little, so measure it exactly.
        self._search(rows, TEXTBOOK_TERMS * (4 if confirm else 1))
        places = (before != self.labels[where].astype(np.uint8)).nonzero()[0]
        switched = rows.take(places)
        self.switched = len(switched)
        return switched, before.take(places).astype(np.intp), self.labels.take(switched)

    def _shrink_margins(self, previous: Floats) -> Ints:
        """Subtract from each margin the most that the last move can cost. Returns the rows to measure again."""
        lost = self.drift.lost(previous, self.centroids).astype(self.margins.dtype)

        def shrink(block: slice) -> Ints:
            left = self.margins[block]
            left -= lost.take(self.labels[block])
            rows = (left <= 0).nonzero()[0]
            rows += block.start
            return rows

        used_up = by_block(shrink, len(self.labels), 1 << 17, nanoseconds=1.5)
        return self.every_row if sum(map(len, used_up)) > MOST_ROWS * len(self.labels) else np.concatenate(used_up)

    def _search(self, rows: Ints, few_terms: int = TEXTBOOK_TERMS) -> None:
        """Label the rows by float32 bounds, then those in doubt by float64 bounds, and then the rest exactly."""
        if len(rows) * self.centroids.size > few_terms and self.precision is np.float32:
            rows = self._bound(rows, np.float32)
        if len(rows) * self.centroids.size > few_terms:
            too_close_for_single = len(rows)
            rows = self._bound(rows, np.float64)
            if (too_close_for_single - len(rows)) * 3 > self.rechecked:
                self.precision = np.float64
                self.bounds.keep_double()
        if len(rows):
            self.labels[rows] = nearest(self.bounds.points.take(rows, axis=0), self.centroids)
            self.margins[rows] = 0

    def _bound(self, rows: Ints, precision: Precision, confirm: bool = False) -> Ints:
        """Renew the rows' margins and labels; with `confirm`, test their old labels. Returns the rows in doubt."""
        weights = self.bounds.weights(self.centroids, precision)
        k, width = weights.shape
        spans: list[Reals] = []

        def bound(block: slice) -> Ints:
            where = block if len(rows) == len(self.labels) else rows[block]
            guess = self.labels[where] if confirm else None
            labels, margin, own = least_margins(self.bounds.rows(where, precision), weights, guess)
            self.margins[where] = margin
            if self.drift.local:
                spans.append(self.drift.spans_of(labels, margin, own))
            if not confirm:
                self.labels[where] = labels
            return rows[block].compress(margin <= 0)

        size = BOUND_CELLS // max(k, width // 2, 16)
        unsure = np.concatenate(by_block(bound, len(rows), size, nanoseconds=(k + 20) * (width + 15) / 45))
        for widest in spans:
            self.drift.spans = np.maximum(self.drift.spans, widest)
        return unsure
