"""A mixture's two steps as one matrix product each.

A Gaussian's log density is a weighted sum of the terms 1, x and x², and its mean and covariance follow from the sums of
the same terms. That loses digits when a component is narrow beside its distance from the middle. Then, or when the
terms would not fit in memory, the answer is None, and the caller takes the plain way.
"""

import math
from functools import reduce

import numpy as np

from explainer.core.arrays import Floats, Ints, blocks
from explainer.core.distances import TIE
from explainer.core.fast.distance_bounds import TILE_PRODUCTS
from explainer.core.gaussians import LEAST_SHARE, Mixture, normalised

# A sum whose terms are this many times its own size keeps ten of its sixteen digits.
MOST_CANCELLED = 1e6
MOST_CELLS = 10_000_000
# Once a point has this many more terms here than in the plain steps, the plain steps are quicker.
FEW_TERMS = 50


class QuickSteps:
    def __init__(self, columns: Floats, covariance: str, k: int, reg_covar: float) -> None:
        """`columns` is (d, n)."""
        d, n = columns.shape
        self.covariance, self.reg_covar, self.origin = covariance, reg_covar, columns.mean(axis=1)
        # A full covariance needs the product of every pair of columns.
        self.pairs = np.triu_indices(d if covariance == "full" else 0)
        count = 1 + d + {"full": len(self.pairs[0]), "diag": d, "spherical": 1}[covariance]
        self.tiles: list[tuple[slice, Floats]] = []
        if count * n <= MOST_CELLS and count <= FEW_TERMS + 2 * d + k * d:
            # The terms are kept in small tiles, because BLAS copies a large table before it multiplies it.
            size = max(256, TILE_PRODUCTS // (count * k) // 16 * 16)
            self.tiles = [(tile, self._terms(columns[:, tile], count)) for tile in blocks(n, 1, size)]

    def expect(self, mixture: Mixture) -> tuple[Floats, float] | None:
        weights, means, covariances = mixture
        if not self.tiles or (factors := self._factors(weights, means - self.origin, covariances)) is None:
            return None
        logs = np.empty((len(means), self.tiles[-1][0].stop))
        for tile, terms in self.tiles:
            np.matmul(factors, terms, out=logs[:, tile])
        return normalised(logs)

    def maximise(self, shares: Floats) -> Mixture | None:
        if not self.tiles:
            return None
        sums, d = reduce(np.add, [shares[:, tile] @ terms.T for tile, terms in self.tiles]), len(self.origin)
        totals = sums[:, 0] + LEAST_SHARE
        if totals.min() <= 1000 * LEAST_SHARE:
            return None
        sums /= sums[:, :1].copy()
        centred, squares = sums[:, 1 : d + 1], sums[:, d + 1 :]
        if self.covariance == "full":
            covariances = np.empty((len(sums), d, d))
            covariances[:, self.pairs[0], self.pairs[1]] = covariances[:, self.pairs[1], self.pairs[0]] = squares
            covariances -= centred[:, None] * centred[:, :, None]
            covariances.reshape(len(sums), -1)[:, :: d + 1] += self.reg_covar
        elif self.covariance == "diag":
            covariances = squares - centred * centred + self.reg_covar
        else:
            covariances = (squares[:, 0] - np.vecdot(centred, centred)) / d + self.reg_covar
        weights = totals / totals.sum()
        if self._factors(weights, centred, covariances) is None:
            return None
        return Mixture(weights, centred + self.origin, covariances)

    def _terms(self, columns: Floats, count: int) -> Floats:
        d, terms = len(columns), np.empty((count, columns.shape[1]))
        terms[0] = 1
        centred, squares = np.subtract(columns, self.origin[:, None], out=terms[1 : d + 1]), terms[d + 1 :]
        if self.covariance == "full":
            np.multiply(centred[self.pairs[0]], centred[self.pairs[1]], out=squares)
        else:
            squares[:] = np.square(centred) if self.covariance == "diag" else np.square(centred).sum(axis=0)
        return terms

    def _factors(self, weights: Floats, centred: Floats, covariances: Floats) -> Floats | None:
        """What to multiply each term by to get each component's log density, or None if too many digits would go."""
        k, d = centred.shape
        if self.covariance == "full":
            try:
                roots = np.linalg.cholesky(covariances)
                precisions = np.linalg.inv(covariances)
            except np.linalg.LinAlgError:
                return None
            sharpness, pulls = precisions.diagonal(0, 1, 2), np.vecdot(precisions, centred[:, None])
            spreads = centred * centred + covariances.diagonal(0, 1, 2)
            log_volumes = 2 * np.log(roots.diagonal(0, 1, 2)).sum(axis=1)
            squares = precisions[:, self.pairs[0], self.pairs[1]] * (1 + (self.pairs[0] != self.pairs[1]))
        else:
            if not covariances.min() > 0:
                return None
            squares = sharpness = 1 / covariances.reshape(k, -1)
            pulls, spreads = sharpness * centred, centred * centred
            log_volumes = np.log(squares).sum(axis=1) * (-d / squares.shape[1])
        if not np.abs(sharpness * spreads).max() < MOST_CANCELLED / d:
            return None
        constants = np.log(weights) - 0.5 * (log_volumes + np.vecdot(pulls, centred) + d * math.log(2 * math.pi))
        return np.concatenate([constants[:, None], pulls, -0.5 * squares], axis=1)


def largest_shares(shares: Floats) -> Ints:
    """For each point, the first component whose share is the largest, allowing for rounding."""
    # numpy's argmax is slow along the first axis, so number the components backwards and take the max.
    backwards = np.arange(len(shares), dtype=np.uint8)[::-1, None]
    tied = (shares >= shares.max(axis=0) * (1 - TIE)).view(np.uint8)
    labels: Ints = (len(shares) - 1 - (tied * backwards).max(axis=0)).astype(np.intp)
    return labels
