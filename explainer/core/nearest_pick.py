"""Each point's squared distance to the nearest row picked so far, for the starts that spread their picks out."""

import numpy as np

from explainer.core.arrays import BLOCK_CELLS, Floats
from explainer.core.distances import ROW_ORDER_POINTS, add_squares, squared_to_own
from explainer.core.screen import UNDERFLOW, Screen
from explainer.core.threads import by_block

# With this many columns and cells, it pays to rule points out before measuring them.
SCREEN_COLUMNS = 8
SCREEN_CELLS = 100_000


class NearestPick:
    def __init__(self, points: Floats) -> None:
        self.points = points
        self.squared = np.full(len(points), np.inf)
        screen = Screen(points)
        wide = points.shape[1] >= SCREEN_COLUMNS and points.size >= SCREEN_CELLS
        self.screen = screen if wide and screen.suits_single(points[:1]) else None
        self.columns = points.T if self.screen else np.ascontiguousarray(points.T)

    def add(self, row: int) -> Floats:
        """Returns the distances in an array that the next call changes."""
        pick, width = self.points[row : row + 1], len(self.columns)
        in_order = len(self.points) <= ROW_ORDER_POINTS
        weights = self.screen.weights(pick, np.float32)[0] if self.screen else None

        def measure(block: slice) -> None:
            squared = self.squared[block]
            if self.screen and weights is not None:
                rows = (self.screen.single[block] @ weights - UNDERFLOW[np.float32] < squared).nonzero()[0]
                exact = squared_to_own(self.points[block].take(rows, axis=0), pick, np.zeros_like(rows), in_order)
                squared[rows] = np.minimum(squared[rows], exact)
            else:
                np.minimum(squared, add_squares(self.columns[:, block] - pick.T), out=squared)

        by_block(measure, len(self.points), 4 * BLOCK_CELLS // max(width, 8), nanoseconds=width / 2)
        return self.squared
