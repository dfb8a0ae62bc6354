"""Pair the clusters of two runs, so that like clusters can be drawn alike."""

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.distances import squared_distances
from explainer.core.measures import contingency

# The time for the cheapest pairing grows with the cube of the number of clusters.
_MOST_PAIRED_EXACTLY = 100


def match_clusters(reference: Floats, centroids: Floats) -> Ints:
    """For each of `centroids`, the number of its partner in `reference`, by least total squared distance.

    No number is used twice. Centroids left without a partner take the numbers after the reference's last.
    """
    size = max(len(reference), len(centroids))
    costs = np.zeros((size, size))
    costs[: len(centroids), : len(reference)] = squared_distances(centroids, reference)
    partners = cheapest_pairing(costs)[: len(centroids)]
    spare = partners >= len(reference)
    partners[spare] = np.arange(len(reference), size)
    return partners


def match_groups(labels: Ints, codes: Ints, k: int, groups: int) -> dict[int, int]:
    """Pair known groups with clusters, so that many points are in their group's cluster. Noise is left out.

    The result gives a group's cluster. A group that shares no point with a free cluster is not in it.
    """
    labels, codes = labels[labels >= 0].astype(np.intp), codes[labels >= 0].astype(np.intp)
    if (size := max(k, groups)) <= _MOST_PAIRED_EXACTLY:
        overlap = contingency(labels, codes, (size, size))
        pairs = enumerate(cheapest_pairing(-overlap.astype(np.float64)).tolist())
        return {group: cluster for cluster, group in pairs if overlap[cluster, group]}
    # With more, the largest overlaps are paired first. This needs no table of all clusters against all groups.
    cells, counts = np.unique(labels * groups + codes, return_counts=True)
    partners: dict[int, int] = {}
    taken = set()
    for cell in cells[np.argsort(-counts, kind="stable")].tolist():
        cluster, group = divmod(cell, groups)
        if group not in partners and cluster not in taken:
            partners[group] = cluster
            taken.add(cluster)
    return partners


def cheapest_pairing(costs: Floats) -> Ints:
    """The column for each row of a square table, all different, at the least total cost (the Hungarian method)."""
    size = len(costs)
    # Column `size` is where each new row waits until a path frees a real column for it.
    row_in = np.full(size + 1, -1)
    row_price, column_price = np.zeros(size), np.zeros(size + 1)
    for row in range(size):
        row_in[size], column = row, size
        slack, came_from = np.full(size, np.inf), np.full(size, size)
        reached = np.zeros(size + 1, bool)
        while row_in[column] >= 0:
            reached[column] = True
            reduced = costs[row_in[column]] - row_price[row_in[column]] - column_price[:size]
            better = ~reached[:size] & (reduced < slack)
            slack[better], came_from[better] = reduced[better], column
            column = int(np.where(reached[:size], np.inf, slack).argmin())
            rise = slack[column]
            row_price[row_in[reached]] += rise
            column_price[reached] -= rise
            slack -= rise
        while column != size:
            row_in[column] = row_in[came_from[column]]
            column = came_from[column]
    return np.argsort(row_in[:size])
