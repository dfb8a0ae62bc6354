"""While the centroids only creep, few points can switch: those near a border. Watch them, and forget the rest."""

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.screen import Precision, Screen, bounds_table, lower_bounds, own_and_least_other, upper_margins

# A border of about this many distances stays in the processor's cache.
MOST_CELLS = 600_000


def most_rows(k: int, columns: int) -> int:
    return MOST_CELLS // (k + columns // 8)


class Border:
    """Rows laid out once for many rounds. A round then takes a third of the numpy calls, as it renews no leads."""

    def __init__(self, screen: Screen, rows: Ints, labels: Ints, k: int, precision: Precision) -> None:
        self.screen, self.rows, self.labels, self.precision = screen, rows, labels, precision
        self.lifted = screen.rows(slice(None) if len(rows) == len(labels) else rows, precision)
        self.slack, self.stretch = upper_margins(self.lifted, k)
        self.bounds = bounds_table(k, len(rows), precision)
        self.own_cells = labels.take(rows) * self.bounds.shape[1] + np.arange(len(rows))
        self.doubted_places = self.doubted_rows = rows[:0]

    def in_doubt(self, centroids: Floats) -> Ints:
        """The rows whose labels are not proved right. Only their labels may change before the next call."""
        places = self.doubted_places
        self.own_cells[places] = self.labels.take(self.doubted_rows) * self.bounds.shape[1] + places
        lower_bounds(self.lifted, self.screen.weights(centroids, self.precision), self.bounds)
        own, other = own_and_least_other(self.bounds, self.own_cells)
        own += self.slack
        own *= self.stretch
        self.doubted_places = (own >= other).nonzero()[0]
        self.doubted_rows = self.rows.take(self.doubted_places)
        return self.doubted_rows
