"""The merges of hierarchical.py's loop, found in a quicker order and then sorted into that loop's order."""

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.checks import row_keys
from explainer.core.distances import PRECOMPUTED, tie_groups
from explainer.core.fast.mutual_pairs import Formula, MutualPairs
from explainer.core.fast.pairwise import pairwise
from explainer.core.fast.single_linkage import single_linkage
from explainer.core.metrics import OTHER_METRICS

__all__ = ["Formula", "quick_merges"]


def quick_merges(points: Floats, metric: str, linkage: str, formula: Formula) -> tuple[Ints, Floats, bool]:
    """What `agglomerate` gives for the table of these points' distances, or for a matrix given as `points`."""
    # Equal points merge first, at height 0. So the rest of the work needs only one of each.
    table = pairwise(points, metric) if metric in OTHER_METRICS else points if metric == PRECOMPUTED else None
    if table is not None and metric in OTHER_METRICS:
        # By these metrics, different points may be at a distance of 0 too.
        firsts = (table == 0).argmax(axis=1)
    else:
        first_rows: dict[bytes, int] = {}
        firsts = np.array([first_rows.setdefault(key, row) for row, key in enumerate(row_keys(points))])
    repeats = (firsts != np.arange(len(points))).nonzero()[0]
    sizes = np.bincount(firsts).astype(float)
    distinct = sizes.nonzero()[0]
    sizes = sizes[distinct]
    between = pairwise(points[distinct], metric) if table is None else table[np.ix_(distinct, distinct)]
    if linkage == "single":
        # With single linkage, every tie gives two equal heights, which the last line detects.
        (pairs, heights), tied = single_linkage(between), False
    else:
        # Ward's distance grows with the sizes of the two clusters.
        for row in (sizes > 1).nonzero()[0].tolist() if linkage == "ward" else ():
            between[row] *= 2 * sizes[row] * sizes / (sizes[row] + sizes)
            between[sizes == 1, row] = between[row, sizes == 1]
        pairs, heights, tied = MutualPairs(between, sizes, formula).merge_all()

    pairs = np.concatenate([np.column_stack([firsts[repeats], repeats]), distinct[pairs]])
    heights = np.concatenate([np.zeros(len(repeats)), heights])
    # Among equal heights the lowest row goes first, and one cluster's merges stay in the order found.
    levels = tie_groups(heights)
    order = np.lexsort((pairs[:, 0], levels))
    return pairs[order], heights[order], tied or int(levels.max(initial=-1)) + 1 < len(heights)
