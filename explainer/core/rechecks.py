"""Assign without looking at every point again.

A point's lead is how much nearer its own centroid is than any other. When centroids move, the lead shrinks by no more
than `Decay` allows. So only the points whose lead is used up need another look.
"""

import numpy as np

from explainer.core.arrays import Floats, Ints, joined
from explainer.core.decay import Decay
from explainer.core.distances import nearest
from explainer.core.screen import UNDERFLOW, Precision, Reals, Screen, leads
from explainer.core.threads import by_block

# Below this many subtractions, the textbook is quicker than setting up a screen.
TEXTBOOK_TERMS = 6_000
# Above this many clusters and distances, it pays to try the old labels before searching for new ones.
CONFIRM_K = 12
CONFIRM_CELLS = 100_000
# Past this share of the points, it is quicker to take them all than to pick them out.
MOST_ROWS = 0.5
SCREEN_CELLS = 1 << 19


class Rechecker:
    """Every point's label, kept equal to the textbook's as the centroids move."""

    def __init__(self, screen: Screen, start: Floats) -> None:
        count = len(screen.points)
        self.screen, self.centroids = screen, start
        self.precision: Precision = np.float32 if screen.suits_single(start) else np.float64
        self.underflow = UNDERFLOW[self.precision]
        self.labels = np.empty(count, np.intp)
        self.leads = np.empty(count, self.precision)
        self.decay = Decay(start, count, self.underflow)
        self.rechecked, self.few_switch = count, False
        self._search(np.arange(count))

    def reassign(self, centroids: Floats) -> tuple[Ints, Ints, Ints]:
        """Returns the rows that switched, the clusters that they left, and those that they joined."""
        rows = self._spend_leads(centroids)
        self.centroids, self.rechecked = centroids, len(rows)
        if len(rows) > MOST_ROWS * len(self.labels):
            rows = np.arange(len(self.labels))
            self.decay.spans[:] = 0
        confirm = self.few_switch and len(centroids) > CONFIRM_K and len(rows) * len(centroids) > CONFIRM_CELLS
        if confirm:
            rows = self._sift(rows, self.precision, confirm=True)
        before = self.labels.take(rows)
        # What fails to be confirmed lies on a border, so a screen would give it next to no lead.
        self._search(rows, TEXTBOOK_TERMS * (4 if confirm else 1))
        after = self.labels.take(rows)
        switched = (before != after).nonzero()[0]
        self.few_switch = len(switched) * 8 < self.rechecked
        return rows.take(switched), before.take(switched), after.take(switched)

    def _spend_leads(self, centroids: Floats) -> Ints:
        """Take from each lead the most that the move to these centroids can cost. Returns the rows with none left."""
        lost = self.decay.lost(self.centroids, centroids).astype(self.leads.dtype)

        def spend(block: slice) -> Ints:
            left = self.leads[block]
            left -= lost.take(self.labels[block])
            rows = (left <= 0).nonzero()[0]
            return rows + block.start if block.start else rows

        return joined(by_block(spend, len(self.labels), 1 << 17, nanoseconds=1.5))

    def _search(self, rows: Ints, few_terms: int = TEXTBOOK_TERMS) -> None:
        """Label the rows by ever slower and surer means, each given only what the last could not prove."""
        if len(rows) * self.centroids.size > few_terms and self.precision is np.float32:
            rows = self._sift(rows, np.float32)
        if len(rows) * self.centroids.size > few_terms:
            too_close_for_single = len(rows)
            rows = self._sift(rows, np.float64)
            if (too_close_for_single - len(rows)) * 3 > self.rechecked:
                self.precision = np.float64
                self.screen.keep_double()
        if len(rows):
            self.labels[rows] = nearest(self.screen.points.take(rows, axis=0), self.centroids)
            self.leads[rows] = 0

    def _sift(self, rows: Ints, precision: Precision, confirm: bool = False) -> Ints:
        """Renew the rows' leads, and unless only asked to `confirm` them, their labels. Returns the rows in doubt."""
        weights = self.screen.weights(self.centroids, precision)
        k, width = weights.shape
        spans: list[Reals] = []

        def sift(block: slice) -> Ints:
            where = block if len(rows) == len(self.labels) else rows[block]
            guess = self.labels[where] if confirm else None
            labels, lead, own = leads(self.screen.rows(where, precision), weights, guess, self.underflow)
            self.leads[where] = lead
            if self.decay.local:
                spans.append(self.decay.spans_of(labels, lead, own))
            if not confirm:
                self.labels[where] = labels
            return rows[block].compress(lead <= 0)

        size = SCREEN_CELLS // max(k, width // 2, 16)
        unsure = joined(by_block(sift, len(rows), size, nanoseconds=(k + 20) * (width + 15) / 45))
        for widest in spans:
            self.decay.spans = np.maximum(self.decay.spans, widest)
        return unsure
