"""Quick distances with a known error, for telling which points need the textbook's arithmetic and which do not.

|x - c|² = |x|² - 2 x·c + |c|², so one matrix product of rows [x, |x|², 1] and [-2c, 1, |c|²] gives every distance.
That loses digits to cancellation, most of all in float32, so each answer comes as a bound that allows for the loss.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.core.arrays import BLOCK_CELLS, Floats, Ints, middle
from explainer.core.distances import squared_lengths
from explainer.core.threads import by_block

Reals = NDArray[np.floating[Any]]
Precision = type[np.float32] | type[np.float64]

# Squared lengths in this range, and sums of them, neither overflow nor vanish in float32.
SINGLE_RANGE = (1e-24, 1e32)
EPSILON = {np.float32: 2.0**-23, np.float64: 2.0**-52}
# This is added to upper bounds, to cover squares that are too small to represent.
UNDERFLOW = {np.float32: 1e-34, np.float64: 1e-300}
# BLAS starts no threads of its own for a product of up to this many multiplications, so ours do not compete with them.
TILE_PRODUCTS = 500_000
# This is the same limit for a table times a vector.
TILE_CELLS = 400_000


class DistanceBounds:
    """The points' side of the product. They are centred first, because smaller numbers lose fewer digits."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        self._double: Reals | None = None

    @cached_property
    def origin(self) -> Floats:
        return middle(self.points)

    @cached_property
    def single(self) -> Reals:
        return self._augment(self.points, np.float32)

    @cached_property
    def _reach(self) -> float:
        return float(self.single[:, -2].max())

    def suits_single(self, centroids: Floats, error: float = 0.0) -> bool:
        """Whether the squares of these points and centroids fit in float32, and are large beside `error`."""
        farthest = float(squared_lengths(centroids - self.origin).max())
        least = max(SINGLE_RANGE[0], 1e10 * error * error)
        return least < self._reach and max(self._reach, farthest) < SINGLE_RANGE[1]

    def keep_double(self) -> None:
        """Keep a float64 copy of the whole table too, for data on which float32 leaves many labels in doubt."""
        if self._double is None:
            self._double = self._augment(self.points, np.float64)

    def rows(self, rows: Ints | slice, precision: Precision) -> Reals:
        kept = self.single if precision is np.float32 else self._double
        source = self.points if kept is None else kept
        chosen = source[rows] if isinstance(rows, slice) else source.take(rows, axis=0)
        return self._augment(chosen, np.float64) if kept is None else chosen

    def weights(self, centroids: Floats, precision: Precision) -> Reals:
        """The centroids' side of the product, shrunk so that no rounding can make a distance too large."""
        centred = centroids - self.origin
        shrink = 1 - rounding_error(centroids.shape[1], precision)
        weights = np.empty((len(centred), centred.shape[1] + 2), precision)
        weights[:, :-2] = centred * -2.0
        weights[:, -2] = shrink
        weights[:, -1] = squared_lengths(centred) * shrink
        return weights

    def _augment(self, points: Reals, precision: Precision) -> Reals:
        count, columns = points.shape
        augmented = np.zeros((count, columns + 2), precision)

        @np.errstate(over="ignore", invalid="ignore")
        def augment(block: slice) -> None:
            np.subtract(points[block], self.origin, out=augmented[block, :-2])
            augmented[block, -2] = squared_lengths(augmented[block])
            augmented[block, -1] = 1

        by_block(augment, count, BLOCK_CELLS // columns, nanoseconds=2 * columns)
        return augmented


def rounding_error(columns: int, precision: Precision) -> float:
    """The largest error of the product, as a share of |x|² + |c|²."""
    return (1.5 * columns + 8) * EPSILON[precision]


def lower_bounds(rows: Reals, weights: Reals, table: Reals | None = None) -> Reals:
    """A (k, rows) table of lower bounds on the squared distances. A `table` to fill may have spare columns."""
    (count, width), k = rows.shape, len(weights)
    bounds = np.empty((k, count), rows.dtype) if table is None else table
    tile = max(64, TILE_PRODUCTS // (k * width) // 16 * 16)
    whole = count - count % tile
    if whole:
        tiles = rows[:whole].reshape(-1, tile, width).transpose(0, 2, 1)
        np.matmul(weights, tiles, out=bounds[:, :whole].reshape(k, -1, tile).transpose(1, 0, 2))
    np.matmul(weights, rows[whole:].T, out=bounds[:, whole:count])
    return bounds


def upper_allowance(rows: Reals, k: int) -> tuple[Reals, float]:
    """Each row's slack, and a stretch, such that (lower bound + slack) × stretch is an upper bound."""
    # The lower bound is short by at most 2 error (|x|² + |c|²), and |c|² ≤ 2 |x|² + 2 |x - c|².
    precision = rows.dtype.type
    error = rounding_error(rows.shape[1] - 2, precision)
    slack = rows[:, -2] * (6.1 * error)
    slack += UNDERFLOW[precision]
    return slack, 1 + 6 * error + 8 * k * EPSILON[precision]


def least_margins(rows: Reals, weights: Reals, guess: Ints | None) -> tuple[Ints, Reals, Reals]:
    """A centroid for each row (the `guess`, or else the likeliest), its margin, and its distance.

    The margin is a lower bound on how much nearer that centroid is than any other. So a margin above 0 proves that the
    textbook would choose it too. The distance is an upper bound.
    """
    table = lower_bounds(rows, weights)
    if guess is None:
        guess, own, other = _two_least(table)
    else:
        own_cells = guess * len(rows) + np.arange(len(rows))
        own = table.take(own_cells)
        table.ravel()[own_cells] = np.inf
        other = np.minimum.reduce(table)
    slack, stretch = upper_allowance(rows, len(weights))
    own += slack
    own *= stretch
    margin: Reals = np.sqrt(np.maximum(other, 0, out=other), out=other)
    margin -= np.sqrt(own, out=own)
    return guess, margin, own


def _two_least(table: Reals) -> tuple[Ints, Reals, Reals]:
    """For each column: the index of its least value, that value, and the second least. Their lowest bits are lost.

    numpy's argmin is slow along the first axis. But positive floats sort in the same order as their bits do. So each
    value's index is written into its lowest bits, and a plain minimum of the bits finds both the value and the index.
    """
    signed, unsigned = (np.int32, np.uint32) if table.itemsize == 4 else (np.int64, np.uint64)
    bits: NDArray[np.signedinteger[Any]] = table.view(signed)
    low = (1 << (len(table) - 1).bit_length()) - 1
    bits &= ~low
    bits |= np.arange(len(table), dtype=bits.dtype)[:, None]
    least = np.minimum.reduce(bits)
    # As an unsigned number, the least value now overflows to the largest, so the next minimum finds the second least.
    above = least + 1
    bits -= above
    second = np.minimum.reduce(bits.view(unsigned)).view(signed)
    second += above
    return least & low, least.view(table.dtype), second.view(table.dtype)
