"""Merge many pairs at once: two clusters that are each other's nearest are certain to merge.

This is true because a merged cluster is never nearer to a third than its nearer part was: the linkages are "reducible".
With ties it stays true if the lowest of the tied rows counts as the nearest, except for single linkage.
"""

from collections.abc import Callable

import numpy as np

from explainer.core.arrays import Floats, Ints, blocks
from explainer.core.distances import TIE

Formula = Callable[[Floats, Floats, Floats, Floats, Floats, Floats], Floats]

# The table is made smaller when only this share of its clusters are left.
PACK_SHARE = 0.55


class MutualPairs:
    """Clusters in the order of their lowest rows. `between` is their table of distances, and is overwritten."""

    def __init__(self, between: Floats, sizes: Floats, formula: Formula) -> None:
        n = len(between)
        np.fill_diagonal(between, np.inf)
        self.between, self.sizes, self.formula = between, sizes, formula
        self.rows = np.arange(n)
        # This is infinity for a cluster that has merged into another, and otherwise 0.
        self.gone = np.zeros(n)
        # Where a cluster is stale, `nearest` is out of date and `least` is only a lower bound.
        self.nearest, self.least, self.stale = np.zeros(n, np.intp), np.zeros(n), np.ones(n, bool)
        self.tied = False

    def merge_all(self) -> tuple[Ints, Floats, bool]:
        """For each merge, the lowest rows of its two clusters and its height; and whether any merge had a tie."""
        left = enough = len(self.rows)
        pairs, heights = [np.empty((0, 2), np.intp)], [np.empty(0)]
        while left > 1:
            if left < PACK_SHARE * len(self.rows):
                self._pack()
            self._renew(enough)
            a, b = self._pairs()
            pairs.append(self.rows.take(np.array([a, b]).T))
            heights.append(self.between[a, b])
            for block in blocks(len(a), len(self.rows), 48_000):
                self._merge(a[block], b[block], heights[-1][block, None])
            self.gone[b] = self.least[b] = np.inf
            merged = self.gone > 0
            merged[a] = True
            self.stale |= merged.take(self.nearest)
            self.stale[b], self.nearest[b] = False, b
            # One merge can make most clusters stale. Renewing them all every time would take n³ steps, so limit it.
            left, enough = left - len(a), 48 + 3 * len(a)
        return np.concatenate(pairs), np.concatenate(heights), self.tied

    def _renew(self, enough: int) -> None:
        """Find the nearest of up to `enough` stale clusters: those that may merge soonest."""
        stale = (self.stale > self.gone).nonzero()[0]
        if len(stale) > enough:
            stale = stale[self.least[stale].argpartition(enough)[:enough]]
        self.stale[stale] = False
        contested = []
        for block in blocks(len(stale), len(self.rows)):
            these = stale[block]
            table = self.between.take(these, axis=0)
            if len(stale) < len(self.rows):
                table += self.gone
            self.nearest[these] = nearest = table.argmin(axis=1)
            cells, lines = table.ravel(), np.arange(0, table.size, len(self.rows))
            self.least[these] = least = cells.take(lines + nearest)
            cells[lines + nearest] = np.inf
            level = least * (1 + TIE)
            if len(rivalled := (cells.take(lines + table.argmin(axis=1)) <= level).nonzero()[0]):
                rivals = (table[rivalled] <= level[rivalled, None]).argmax(axis=1)
                self.nearest[these[rivalled]] = np.minimum(nearest[rivalled], rivals)
                contested.append(these[rivalled])
        if contested and not self.tied:
            # A cluster with two nearest is not a tie if one of them merges elsewhere first. So it waits until it has
            # the least distance of all, unless a tie has been found already.
            waiting = np.concatenate(contested)
            self.tied = bool(self.least[waiting].min() <= self.least.min() * (1 + TIE))
            self.stale[waiting] = not self.tied

    def _pairs(self) -> tuple[Ints, Ints]:
        fresh = np.where(self.stale, -1, self.nearest)
        places = np.arange(len(fresh))
        a = ((fresh.take(self.nearest) == places) & (fresh > places)).nonzero()[0]
        if not len(a) and not self.stale[first := int(self.least.argmin())] and not self.stale[self.nearest[first]]:
            # Near ties can leave no two clusters that are each other's nearest. The closest pair is always safe.
            self.tied = self.stale[first] = self.stale[self.nearest[first]] = True
            lower, higher = np.sort([[first], [self.nearest[first]]], axis=0)
            return lower, higher
        return a, self.nearest.take(a)

    def _merge(self, a: Ints, b: Ints, heights: Floats) -> None:
        between, size_a, size_b = self.between, self.sizes[a, None], self.sizes[b, None]
        joined = self.formula(between.take(a, axis=0), between.take(b, axis=0), heights, size_a, size_b, self.sizes)
        self.sizes[a] = sizes = (size_a + size_b)[:, 0]
        if len(a) > 1:
            joined[:, a] = self.formula(joined.T[a], joined.T[b], heights, size_a, size_b, sizes)
        between[a], between[:, a] = joined, joined.T

    def _pack(self) -> None:
        """Remove the rows and columns of clusters that have merged into others, without copying the table."""
        kept = (self.gone == 0).nonzero()[0]
        packed = self.between.ravel()[: len(kept) ** 2].reshape(len(kept), -1)
        for block in blocks(len(kept), len(self.rows)):
            self.between.take(kept[block], axis=0).take(kept, axis=1, out=packed[block], mode="clip")
        self.between, self.nearest = packed, kept.searchsorted(self.nearest[kept]).clip(max=len(kept) - 1)
        self.rows, self.sizes, self.gone = self.rows[kept], self.sizes[kept], self.gone[kept]
        self.least, self.stale = self.least[kept], self.stale[kept]
