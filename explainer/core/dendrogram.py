"""The tree that a linkage matrix describes: the order of its leaves, and the clusters after any number of merges."""

import numpy as np

from explainer.core.arrays import Floats, Ints, frozen


def linkage_matrix(pairs: Ints, heights: Floats) -> Floats:
    """SciPy's linkage matrix: two nodes, a height and a size for each merge. `pairs` names each cluster by a row."""
    n = len(pairs) + 1
    nodes, sizes = list(range(n)), [1] * n
    parts: list[int] = []
    for node, a, b in zip(range(n, 2 * n), *pairs.T.tolist(), strict=False):
        # Once a row has joined another, its entry is ~other, which is negative.
        while nodes[a] < 0:
            a = ~nodes[a]
        while nodes[b] < 0:
            b = ~nodes[b]
        parts += nodes[a], nodes[b]
        sizes.append(sizes[nodes[a]] + sizes[nodes[b]])
        nodes[a], nodes[b] = node, ~a
    # Rounding must not let a height fall.
    heights = np.maximum.accumulate(heights)
    return frozen(np.column_stack([np.sort(np.array(parts).reshape(-1, 2)), heights, np.array(sizes[n:])]))


class Dendrogram:
    """Nodes 0 to n - 1 are the rows, and merge i makes node n + i. Each node covers one stretch of `leaves`.

    Undoing a merge leaves the larger part its label, and gives the smaller the next one. So m clusters always have
    the labels 0 to m - 1, and moving a cut past one merge changes only one cluster's colour.
    """

    def __init__(self, merges: Floats) -> None:
        self.merges = merges
        n = len(merges) + 1
        self.sizes: list[int] = [1] * n + merges[:, 3].astype(int).tolist()
        self.firsts, labels = [0] * (2 * n - 1), [0] * (2 * n - 1)
        # Going down from the root, the larger part of each merge is placed first.
        for node, parts in reversed(list(enumerate(merges[:, :2].astype(int).tolist(), n))):
            larger, smaller = sorted(parts, key=lambda part: -self.sizes[part])
            self.firsts[larger], self.firsts[smaller] = self.firsts[node], self.firsts[node] + self.sizes[larger]
            labels[larger], labels[smaller] = labels[node], 2 * n - 1 - node
        self.places = frozen(np.array(self.firsts[:n]))
        self.leaves = frozen(self.places.argsort())
        self._leaf_labels = np.array(labels)[self.leaves]

    def members(self, node: int) -> Ints:
        return frozen(np.sort(self.leaves[self.firsts[node] : self.firsts[node] + self.sizes[node]]))

    def labels(self, merged: int) -> Ints:
        """Each row's cluster once `merged` merges are made. A cluster has the label of its first leaf."""
        begins = self._leaf_labels < len(self.leaves) - merged
        labels: Ints = self._leaf_labels[begins][begins.cumsum() - 1][self.places]
        return labels


def cut_height(merges: Floats, merged: int) -> float:
    """Where to draw a cut: halfway between the last merge made and the next, or a little above the root."""
    heights = [0, *merges[:, 2].tolist(), 1.08 * merges[:, 2].max(initial=0)]
    return float(heights[merged] + heights[merged + 1]) / 2
