"""Many runs on the same points, side by side, so that each numpy call serves them all. Only their endings are kept.

The points are rounded slightly, so that sums can be adjusted exactly as points switch. So a centroid may be wrong
by up to `error`. Where that could change a label, the run's centroids and the label are worked out exactly.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainer.core.arrays import Floats, Ints, blocks, split_key
from explainer.core.distances import TIE, add_squares, cluster_sums
from explainer.core.fast.distance_bounds import TILE_PRODUCTS, DistanceBounds, Reals, lower_bounds, upper_allowance
from explainer.core.kmeans.lloyd import longest_move, update
from explainer.core.threads import by_block

Labels = NDArray[np.uint8]

BATCH_RUNS = 128
# This many distances in float32 stay in the processor's cache.
TABLE_CELLS = 160_000
# When a round leaves this share of the labels to the textbook, the runs are quicker one by one.
MOST_DOUBT = 0.1
# Threads save time only when a run has at least this many columns, and this many multiplications in a round.
SHARED_COLUMNS = 16
SHARED_PRODUCTS = 1_500_000
# For any share s, (distance + error)² ≤ (1 + s) distance² + (1 + 1 / s) error². This is the s that the bounds use.
SHARE = 2.0**-20


class Ending(NamedTuple):
    """How one run ended. `update(points, labels_before, rough_centroids)` gives its exact last centroids."""

    labels: Labels
    labels_before: Labels
    rough_centroids: Floats
    stop: str
    iterations: int
    empty_cluster: bool
    inertia_range: tuple[float, float]


def contenders(endings: list[Ending], runs: range) -> list[int]:
    """The runs that may have the lowest inertia. Of those that converge on the same split, only the first is kept."""
    at_most = min(endings[run].inertia_range[1] for run in runs)
    firsts: dict[bytes | int, int] = {}
    for run in runs:
        if (ending := endings[run]).inertia_range[0] <= at_most:
            firsts.setdefault(split_key(ending.labels) if ending.stop == "converged" else run, run)
    return list(firsts.values())


class Batch:
    def __init__(self, bounds: DistanceBounds, k: int) -> None:
        self.bounds, self.points, self.k = bounds, bounds.points, k
        n, d = self.points.shape
        # Once the points are rounded to multiples of `grid`, every sum of them is exact in any order.
        grid = 2.0 ** max(math.frexp(n * max(self.points.max(), -self.points.min()))[1] - 52, -1000)
        self.terms, self.error = np.empty((n, d + 1)), 0.0
        for block in blocks(n, d, 16_000):
            # Adding and then subtracting this large number does the rounding.
            rounded = self.points[block] + 1.5 * 2**52 * grid
            rounded -= 1.5 * 2**52 * grid
            self.terms[block, :-1], self.terms[block, -1] = rounded, 1
            if not self.error and (rounded != self.points[block]).any():
                self.error = 2 * grid * d**0.5
        self.rows = bounds.single
        self.numbers = np.arange(k, dtype=np.uint8)[:, None]

    @cached_property
    def _allowance(self) -> tuple[Reals, float]:
        """As `upper_allowance`, with room for the centroids' error too."""
        slack, stretch = upper_allowance(self.rows, 1)
        return slack + 8 * self.error**2 / SHARE, stretch + 2 * SHARE

    def endings(self, starts: Floats, max_iter: int, tol: float) -> list[Ending] | None:
        """Lloyd's loop from each of the (runs, k, d) starts. None if float32 cannot tell these points apart."""
        if not self.bounds.suits_single(starts.reshape(-1, starts.shape[2]), self.error):
            return None
        products = self.points.size * self.k
        worth_sharing = starts.shape[2] >= SHARED_COLUMNS and products >= SHARED_PRODUCTS
        parts = by_block(
            lambda runs: self._lloyd(starts[runs], max_iter, tol), len(starts), BATCH_RUNS, products * worth_sharing
        )
        found = [ending for part in parts for ending in part or ()]
        return found if len(found) == len(starts) else None

    def _lloyd(self, centroids: Floats, max_iter: int, tol: float) -> list[Ending] | None:
        slack, stretch = self._allowance
        all_slack = float(slack.sum(dtype=float))
        going, found = np.arange(len(centroids)), {}
        if (assigned := self._assign(centroids, None)) is None:
            return None
        labels = assigned[0]
        sums = self._sums(labels)
        emptied = sums[:, :, -1].min(axis=1) == 0

        for iteration in range(1, max_iter + 1):
            before, previous, sizes = labels, centroids, sums[:, :, -1:].copy()
            centroids = np.divide(sums[:, :, :-1], sizes, out=centroids.copy(), where=sizes > 0)
            if tol > 0:
                self._make_exact(centroids, before, np.arange(len(going)))
            if (assigned := self._assign(centroids, before)) is None:
                return None
            labels, at_most = assigned
            switched = labels != before
            sums = self._switch(sums, switched.ravel().nonzero()[0], before, labels)
            if not sums[:, :, -1].all():
                # A centroid that loses its points is never worked out again, so it must be made exact now.
                losers = ((sums[:, :, -1:] == 0) & (sizes > 0)).any(axis=(1, 2)).nonzero()[0]
                self._make_exact(centroids, before, losers)
                emptied[going[losers]] = True

            stops = dict.fromkeys(range(len(going)), "max_iter") if iteration == max_iter else {}
            if tol > 0:
                moves = map(longest_move, previous, centroids)
                stops |= {run: "tolerance" for run, move in enumerate(moves) if move <= tol}
            stops |= dict.fromkeys((~switched.any(axis=1)).nonzero()[0].tolist(), "converged")
            if stops:
                for (run, stop), most in zip(stops.items(), at_most[[*stops]].sum(axis=1, dtype=float), strict=True):
                    state = labels[run].copy(), before[run].copy(), centroids[run].copy()
                    inertia = most / stretch**2 - 2 * all_slack, most
                    found[going[run]] = Ending(*state, stop, iteration, bool(emptied[going[run]]), inertia)
                if len(stops) == len(going):
                    break
                left = [run for run in range(len(going)) if run not in stops]
                going, labels, centroids, sums = going[left], labels[left], centroids[left], sums[left]
        return [found[run] for run in range(len(found))]

    def _assign(self, centroids: Floats, before: Labels | None) -> tuple[Labels, Reals] | None:
        """The (runs, n) labels, and upper bounds on the squared distances. The centroids are the means of `before`."""
        (runs, k, d), n = centroids.shape, len(self.points)
        weights = self.bounds.weights(centroids.reshape(-1, d), np.float32).reshape(runs, k, -1).transpose(1, 0, 2)
        labels, rivals = np.empty((2, runs, n), np.uint8)
        at_most, (slack, stretch) = np.empty((runs, n), np.float32), self._allowance
        for block in blocks(runs, k * n, TABLE_CELLS * (1 + d // 24)):
            these, limit = weights[:, block].reshape(-1, d + 2), at_most[block]
            table = lower_bounds(self.rows, these, np.empty((len(these), n), np.float32)).reshape(k, -1)
            np.minimum.reduce(table, out=limit.ravel())
            limit += slack
            limit *= stretch
            # `near` marks the centroids that may be nearest. Where only one is marked, the last sum is its number.
            near = (table <= limit.ravel()).view(np.uint8)
            np.add.reduce(near, out=rivals[block].ravel())
            near *= self.numbers
            np.add.reduce(near, out=labels[block].ravel())
        doubts = (rivals != 1).ravel().nonzero()[0]
        if before is not None and len(doubts) > MOST_DOUBT * rivals.size + 1000:
            return None
        for block in blocks(len(doubts), k * d):
            labels.ravel()[doubts[block]] = self._nearest(centroids, before, *np.divmod(doubts[block], n))
        return labels, at_most

    def _nearest(self, centroids: Floats, before: Labels | None, runs: Ints, rows: Ints) -> Ints:
        """The textbook's label for each row, in its run."""
        differences = np.subtract(centroids.take(runs, axis=0).T, self.points[rows].T[:, None], order="C")
        squared = add_squares(differences)
        if before is not None and self.error:
            near = squared <= (np.sqrt(squared.min(axis=0)) * (1 + TIE) + 2 * self.error) ** 2
            if np.count_nonzero(near) > len(rows):
                self._make_exact(centroids, before, np.unique(runs[near.sum(axis=0) > 1]))
                return self._nearest(centroids, None, runs, rows)
        labels: Ints = squared.argmin(axis=0)
        return labels

    def _make_exact(self, centroids: Floats, labels: Labels, runs: Ints) -> None:
        for run in runs.tolist() if self.error else ():
            centroids[run] = update(self.points, labels[run].astype(np.intp), centroids[run])

    def _sums(self, labels: Labels) -> Floats:
        """A (runs, k, d + 1) table that holds each cluster's sum, and then its size."""
        (runs, n), k, width = labels.shape, self.k, self.terms.shape[1]
        if self._product_cost() > 1.5 * width:
            return np.array([cluster_sums(self.terms, each.astype(np.intp), k) for each in labels])
        sums = np.zeros((runs, k, width))
        for block in blocks(runs, k * n, TABLE_CELLS):
            members = (labels[block, None] == self.numbers).reshape(-1, n).view(np.uint8)
            for rows in blocks(n, len(members) * width, TILE_PRODUCTS):
                sums[block] += (members[:, rows].astype(float) @ self.terms[rows]).reshape(-1, k, width)
        return sums

    def _switch(self, sums: Floats, cells: Ints, before: Labels, labels: Labels) -> Floats:
        """Adjust the sums for the points that switched. `cells` are their places in the flattened labels."""
        width = self.terms.shape[1]
        if len(cells) * (4 * width + 10) > labels.size * min(self._product_cost(), 1.5 * width):
            return self._sums(labels)
        for block in blocks(len(cells), width):
            runs = cells[block] // len(self.points)
            moved, flat = self.terms.take(cells[block] - runs * len(self.points), axis=0), sums.reshape(-1, width)
            runs *= self.k
            flat += cluster_sums(moved, runs + labels.take(cells[block]), len(flat))
            flat -= cluster_sums(moved, runs + before.take(cells[block]), len(flat))
        return sums

    def _product_cost(self) -> float:
        """Rough nanoseconds to add one point to the sums by a product with a table of 0 and 1."""
        return float(self.k * (0.4 + 0.04 * self.terms.shape[1]))
