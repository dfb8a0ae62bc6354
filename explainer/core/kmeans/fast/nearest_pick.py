"""A quicker `Picker` for the starts that spread their picks out."""

import numpy as np

from explainer.core.arrays import BLOCK_CELLS, Floats
from explainer.core.distances import ROW_ORDER_POINTS, add_squares, squared_lengths
from explainer.core.fast.distance_bounds import TILE_CELLS, UNDERFLOW, rounding_error
from explainer.core.kmeans.starts import Picker, weighted_place
from explainer.core.threads import by_block

# With this many columns, a product is quicker than subtracting and squaring.
PRODUCT_COLUMNS = 6
# A distance is measured the plain way if the product's error could be more than one part in this many.
ACCURACY = 1e10
STRETCH = 2048


class NearestPick(Picker):
    def __init__(self, points: Floats) -> None:
        super().__init__(points)
        self.by_product = points.shape[1] >= PRODUCT_COLUMNS and len(points) > ROW_ORDER_POINTS
        # This will hold the first pick, and each point's squared distance to it.
        self.first: tuple[Floats, Floats] | None = None

    def draw(self, share: float) -> int:
        if len(self.squared) <= ROW_ORDER_POINTS:
            return super().draw(share)
        # A running total of every row is slow, so find the stretch of rows first, and then the row in it.
        stretch, share = weighted_place(np.add.reduceat(self.squared, range(0, len(self.squared), STRETCH)), share)
        return stretch * STRETCH + weighted_place(self.squared[stretch * STRETCH : (stretch + 1) * STRETCH], share)[0]

    def add(self, row: int) -> None:
        pick, width = self.points[row], self.points.shape[1]

        def measure(block: slice) -> None:
            if not self.by_product:
                new = add_squares(self.columns[:, block] - pick[:, None])
            elif self.first:
                new = _from_first(self.points[block], pick, self.first[0], self.first[1][block])
            else:
                new = squared_lengths(self.points[block] - pick)
            np.minimum(self.squared[block], new, out=self.squared[block])

        plain_cells = BLOCK_CELLS if self.by_product else 4 * BLOCK_CELLS
        cells = TILE_CELLS if self.first else plain_cells
        by_block(measure, len(self.points), cells // max(width, 8), nanoseconds=width / 2)
        if self.by_product and not self.first:
            self.first = pick, self.squared.copy()


def _from_first(points: Floats, pick: Floats, first: Floats, to_first: Floats) -> Floats:
    """Squared distances to p from those to the first pick, f: |x - p|² = |x - f|² - 2 x·(p - f) + (p + f)·(p - f)."""
    step = pick - first
    squared: Floats = points @ (-2 * step)
    squared += to_first
    squared += (pick + first) @ step
    farthest, stride = to_first.max() ** 0.5, (step @ step) ** 0.5
    largest_terms = (farthest + stride) ** 2 + 4 * (first @ first) ** 0.5 * stride
    trusted = ACCURACY * rounding_error(len(pick), np.float64) * largest_terms + UNDERFLOW[np.float64]
    close = (squared <= trusted).nonzero()[0]
    if len(close):
        squared[close] = squared_lengths(points.take(close, axis=0) - pick)
    return squared
