"""The cost of every swap of a medoid for a point, in one pass, as in Schubert and Rousseeuw's FastPAM1.

After a swap, each point goes to the new medoid or stays with its own. If its own was removed, it goes to the new medoid
or to its second nearest. A cluster's sums are reused until one of its points has a new nearest or second nearest.
"""

import numpy as np

from explainer.core.arrays import BLOCK_CELLS, Floats, Ints
from explainer.core.fast.pairwise import exact_pairwise
from explainer.core.threads import by_block

__all__ = ["SwapCosts", "exact_pairwise"]


class SwapCosts:
    def __init__(self, between: Floats, k: int) -> None:
        self.between = between
        # These hold the cost of each cluster's points with each new medoid, if their own is kept or is removed.
        self.if_kept, self.if_removed = np.zeros((2, k, len(between)))
        self.labels = np.zeros(len(between), np.intp)
        self.nearest, self.second = np.full((2, len(between)), np.nan)

    @np.errstate()
    def __call__(self, medoids: Ints) -> Floats:
        """The cost after each swap, as a (k, n) table. It is quickest when the medoids are like the last call's."""
        # numpy copies rows that are shorter than its buffer, which is slow. errstate restores the size.
        np.setbufsize(256)
        to_medoids = self.between[medoids]
        nearest = to_medoids.min(axis=0)
        labels = (to_medoids == nearest).argmax(axis=0)
        to_medoids[labels, np.arange(len(labels))] = np.inf
        second = to_medoids.min(axis=0)
        moved = (labels != self.labels) | (nearest != self.nearest)
        for cluster in {*labels[moved | (second != self.second)].tolist(), *self.labels[moved].tolist()}:
            self.if_removed[cluster], self.if_kept[cluster] = self._sums(
                (labels == cluster).nonzero()[0], second, nearest
            )
        self.labels, self.nearest, self.second = labels, nearest, second

        # Subtracting one cluster from the total would lose the digits of a small cost, so add up the others instead.
        costs = self.if_removed.copy()
        for clusters in range(len(medoids)), reversed(range(len(medoids))):
            others = np.zeros(len(labels))
            for cluster in clusters:
                costs[cluster] += others
                others += self.if_kept[cluster]
        return costs

    def _sums(self, rows: Ints, second: Floats, nearest: Floats) -> Floats:
        """The sums of the rows' distances to each new medoid: first capped at `second`, and then at `nearest`."""
        n = len(self.between)

        def add_up(block: slice) -> Floats:
            table, sums = self.between.take(rows[block], axis=0), np.empty((2, n))
            for caps, total in zip((second, nearest), sums, strict=True):
                # Here numpy's clip is quicker than its minimum.
                np.add.reduce(table.clip(0, caps[rows[block], None], out=table), out=total)
            return sums

        return sum(by_block(add_up, len(rows), BLOCK_CELLS // n, nanoseconds=n), np.zeros((2, n)))
