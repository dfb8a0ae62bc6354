"""The table of distances between every two points, right to about twelve digits."""

from collections.abc import Callable

import numpy as np

from explainer.core.arrays import Floats, blocks, middle
from explainer.core.distances import distances, squared_lengths
from explainer.core.fast.distance_bounds import TILE_PRODUCTS
from explainer.core.threads import by_block

# With this many columns, a product is quicker than subtracting and squaring.
PRODUCT_COLUMNS = 4
# A squared distance below this share of the points' squared lengths has lost three digits, so it is measured again.
CANCELLED = 1e-3


def pairwise(points: Floats, metric: str) -> Floats:
    """The (n, n) table. The metric may also be "squared"."""
    if metric not in ("euclidean", "squared") or points.shape[1] < PRODUCT_COLUMNS:
        return exact_pairwise(points, metric)
    n, d = points.shape
    centred = points - middle(points)
    lengths = squared_lengths(centred)
    left = np.column_stack([centred, lengths, np.ones(n)])
    right = np.vstack([-2 * centred.T, np.ones(n), lengths])

    def measure(block: slice) -> Floats:
        these, later = points[block], points[block.start :]
        squares = np.empty((len(these), len(later)))
        for tile in blocks(len(later), left[block].size, TILE_PRODUCTS):
            np.matmul(left[block], right[:, block.start :][:, tile], out=squares[:, tile])
        # Two close points have about the same length, so twice the length of one stands for the sum of both.
        close = (squares <= 2 * CANCELLED * lengths[block, None] + 1e-290).ravel().nonzero()[0]
        if len(close) * 4 > squares.size:
            return distances(these, later, metric)
        rows, others = np.divmod(close, len(later))
        squares.ravel()[close] = squared_lengths(these.take(rows, axis=0) - later.take(others, axis=0))
        return np.sqrt(squares, out=squares) if metric == "euclidean" else squares

    return _mirrored(n, measure, nanoseconds=0.5 + d / 50)


def exact_pairwise(points: Floats, metric: str) -> Floats:
    """`distances(points, points, metric)`, bit for bit."""
    if metric in ("cosine", "correlation"):
        # One whole product is already symmetric, and each block would work out the same unit vectors again.
        return distances(points, points, metric)
    by_column = np.asfortranarray(points)
    return _mirrored(
        len(points), lambda block: distances(points[block], by_column[block.start :], metric), points.shape[1] / 3
    )


@np.errstate()
def _mirrored(n: int, measure: Callable[[slice], Floats], nanoseconds: float) -> Floats:
    """Fill the upper triangle by `measure`, which takes about `nanoseconds` a pair, and copy it to the lower."""
    # numpy copies rows that are shorter than its buffer, which costs a quarter more time. errstate restores the size.
    np.setbufsize(256)
    table = np.empty((n, n))

    def fill(block: slice) -> None:
        table[block, block.start :] = part = measure(block)
        table[block.stop :, block] = part[:, len(part) :].T

    by_block(fill, n, 64, nanoseconds * n / 2)
    return table
