"""Agglomerative clustering: every point starts alone, and the two nearest clusters merge until one is left."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, Ints
from explainer.core.dendrogram import Dendrogram, linkage_matrix
from explainer.core.distances import PRECOMPUTED, TIE, distances
from explainer.core.fast.merges import Formula, quick_merges
from explainer.core.trace import Recorder, Trace, grouped

# The plain loop takes n³ steps. For more points than this, fast/merges.py finds the same merges.
PLAIN_POINTS = 32


def _ward(to_a: Floats, to_b: Floats, a_to_b: Floats, a: Floats, b: Floats, others: Floats) -> Floats:
    """Ward's formula takes and gives squared distances."""
    return ((others + a) * to_a + (others + b) * to_b - others * a_to_b) / (others + (a + b))


# When clusters A and B merge, these formulas of Lance and Williams give the new cluster's distance to each other one.
# `a`, `b` and `others` are the sizes of the clusters.
LINKAGES: dict[str, Formula] = {
    "single": lambda to_a, to_b, a_to_b, a, b, others: np.minimum(to_a, to_b),
    "complete": lambda to_a, to_b, a_to_b, a, b, others: np.maximum(to_a, to_b),
    "average": lambda to_a, to_b, a_to_b, a, b, others: a / (a + b) * to_a + b / (a + b) * to_b,
    "ward": _ward,
}


def hierarchical(points: ArrayLike, k: int, linkage: str = "ward", metric: str = "euclidean") -> Trace:
    """Merge (n, d) points into one tree, then cut it into k clusters by undoing the last k - 1 merges.

    With `metric="precomputed"`, `points` is a square matrix of distances.

    >>> hierarchical([0, 1, 9, 11], 2, linkage="single").merges.tolist()
    [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 2.0, 2.0], [4.0, 5.0, 8.0, 4.0]]
    """
    recorder = Recorder.measuring(points, metric)
    rows, n = recorder.rows, len(recorder.rows)
    checks.row_limit(rows, limits.PAIRWISE_ROWS, "hierarchical")
    k = checks.cluster_count(k, rows)
    if checks.one_of("linkage", linkage, list(LINKAGES)) == "ward" and metric != "euclidean":
        given = "a matrix of distances" if metric == PRECOMPUTED else f"{metric} distances"
        raise ValueError(
            f'linkage "ward" needs euclidean distances between coordinates, not {given}. '
            'Set linkage to "single", "complete" or "average".'
        )

    measure = "squared" if linkage == "ward" else metric
    if n <= PLAIN_POINTS:
        between = rows.copy() if metric == PRECOMPUTED else distances(rows, rows, measure)
        pairs, heights, tied = agglomerate(between, LINKAGES[linkage])
    else:
        pairs, heights, tied = quick_merges(rows, measure, linkage, LINKAGES[linkage])
    merges = linkage_matrix(pairs, np.sqrt(heights) if linkage == "ward" else heights)

    tree, groups = Dendrogram(merges), grouped(n - 1, first_alone=20, last_alone=20)
    recorder.add("start", tree.labels(0), marks={"merged": 0})
    for group in groups:
        last = group.stop - 1
        marks: dict[str, object] = {"merged": group.stop}
        if group.start == last:
            marks |= {
                "highlight": partial(tree.members, n + last),
                "segments": partial(_link, recorder.points, recorder.matrix, tree, last, linkage, metric),
            }
        measures = {"height": merges.item(last, 2)}
        recorder.add("merge", tree.labels(group.stop), round=group.stop, measures=measures, marks=marks)
    recorder.add("cut", tree.labels(n - k), round=n - 1, marks={"merged": n - k})
    return recorder.trace("hierarchical", settings={"linkage": linkage, "metric": metric}, merges=merges, ties=tied)


def agglomerate(between: Floats, formula: Formula) -> tuple[Ints, Floats, bool]:
    """Each merge's pair of clusters and its height, and whether any had a tie. `between` is (n, n), and is overwritten.

    A cluster is kept in the place of its lowest row, so the first of several equal pairs has the lowest rows.
    """
    n = len(between)
    np.fill_diagonal(between, np.inf)
    pairs, heights, sizes, tied = np.empty((n - 1, 2), np.intp), np.empty(n - 1), np.ones(n), False
    for merge in range(n - 1):
        nearest = np.argwhere(between <= between.min() * (1 + TIE))
        a, b = pairs[merge] = nearest[0]
        heights[merge], tied = between[a, b], tied or len(nearest) > 2

        between[a] = between[:, a] = formula(between[a], between[b], between[a, b], sizes[a], sizes[b], sizes)
        between[b] = between[:, b] = between[a, a] = np.inf
        sizes[a] += sizes[b]
    return pairs, heights, tied


def _link(points: Floats, matrix: Floats | None, tree: Dendrogram, merge: int, linkage: str, metric: str) -> Floats:
    """The line that a merge measured: between the nearest pair, the farthest pair, or else the two means."""
    one, other = (tree.members(int(node)) for node in tree.merges[merge, :2])
    if linkage not in ("single", "complete"):
        return np.array([[points[one].mean(axis=0), points[other].mean(axis=0)]])
    table = distances(points[one], points[other], metric) if matrix is None else matrix[np.ix_(one, other)]
    row, column = divmod(int(table.argmin() if linkage == "single" else table.argmax()), len(other))
    return np.array([[points[one[row]], points[other[column]]]])
