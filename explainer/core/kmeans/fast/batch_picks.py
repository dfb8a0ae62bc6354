"""The k-means++ picks of many runs at once, from a matrix product. They are used only if rounding cannot matter."""

from collections.abc import Iterable

import numpy as np

from explainer.core.arrays import Ints, blocks
from explainer.core.fast.distance_bounds import EPSILON, UNDERFLOW, DistanceBounds, lower_bounds, rounding_error

# A running total is slow, so find a stretch of this many rows first, and then the row in it.
STRETCH = 32


def plus_plus_picks(bounds: DistanceBounds, k: int, streams: Iterable["np.random.RandomState"]) -> Ints | None:
    """The (runs, k) rows that `kmeans_plus_plus` picks from each stream in turn, or None if any is in doubt."""
    n, d = bounds.points.shape
    draws = [(random.randint(n), random.random_sample(k - 1)) for random in streams]
    firsts, shares = map(np.array, zip(*draws, strict=True))
    rows = bounds.rows(slice(None), np.float64)
    padded = -(-n // STRETCH) * STRETCH
    # This bounds the error that the matrix product can put into a running total.
    error = n * (8 * rounding_error(d, np.float64) * rows[:, -2].max() + UNDERFLOW[np.float64])
    picks, ones = np.column_stack([firsts, np.empty(shares.shape, np.intp)]), np.ones(STRETCH)
    for block in blocks(len(picks), padded, 100_000):
        runs = np.arange(block.stop - block.start)
        squared, table = np.zeros((2, len(runs), padded))
        squared[:, :n] = np.inf
        stretches = squared.reshape(len(runs), -1, STRETCH)
        running = np.zeros((len(runs), stretches.shape[1] + 1))
        for pick, share in enumerate(shares[block].T):
            weights = bounds.weights(bounds.points.take(picks[block, pick], axis=0), np.float64)
            np.minimum(squared, lower_bounds(rows, weights, table), out=squared)
            np.cumsum(stretches @ ones, axis=1, out=running[:, 1:])
            target, room = share * running[:, -1], 2 * error + 4 * n * EPSILON[np.float64] * running[:, -1].max()
            stretch = (running[:, 1:] > target[:, None]).argmax(axis=1)
            inside = stretches[runs, stretch]
            past = inside.cumsum(axis=1) + (running[runs, stretch] - target)[:, None]
            place = (past > 0).argmax(axis=1)
            beyond = past[runs, place]
            if not np.minimum(beyond, inside[runs, place] - beyond).min() > room:
                return None
            picks[block, pick + 1] = stretch * STRETCH + place
    return picks
