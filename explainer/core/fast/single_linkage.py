"""Single linkage from Prim's minimum spanning tree.

List the points in the order in which Prim's method reaches them. Every cluster is then one stretch of the list.
Two stretches that are side by side merge at the distance from which the first point of the later one was reached.
"""

import numpy as np

from explainer.core.arrays import Floats, Ints, blocks
from explainer.core.distances import TIE, tie_groups


def single_linkage(between: Floats) -> tuple[Ints, Floats]:
    """For each merge, the lowest rows of its two clusters and its height. `between` is the (n, n) table."""
    order, gaps = _prim(between)
    levels = tie_groups(gaps)
    closing, level_of = levels.argsort(kind="stable"), levels.tolist()
    # At each end of a stretch, these lists hold the place of its other end, and its lowest row.
    other_end, lowest = list(range(len(order))), order.tolist()
    pairs: list[int] = []
    # `run` collects gaps that are side by side and close at the same height, since the rule for ties must order them.
    run: list[int] = []
    for gap, following in zip(closing.tolist(), [*closing[1:].tolist(), -1], strict=False):
        first, last = other_end[gap], other_end[gap + 1]
        if following == last and level_of[following] == level_of[gap]:
            run.append(gap)
            continue
        if run:
            starts = [other_end[run[0]], *(each + 1 for each in run), gap + 1]
            rows, first = [lowest[start] for start in starts], starts[0]
            a, *others = _tied_order(between, order, [*starts, last + 1], rows, gaps[[*run, gap]].max())
            pairs += (row for b in others for row in (a, b))
            run = []
        else:
            a, b = lowest[first], lowest[last]
            a, b = (a, b) if a < b else (b, a)
            pairs += a, b
        other_end[first], other_end[last] = last, first
        lowest[first] = lowest[last] = a
    return np.array(pairs, np.intp).reshape(-1, 2), gaps[closing]


def _prim(between: Floats) -> tuple[Ints, Floats]:
    """The rows in the order reached, and for each but the first, how far it was from those before."""
    n = len(between)
    nearest, reached = np.full(n, np.inf), np.zeros(n)
    order, gaps, row = [0], [], 0
    for _ in range(n - 1):
        reached[row] = np.inf
        np.minimum(nearest, between[row], out=nearest)
        nearest += reached
        order.append(row := int(nearest.argmin()))
        gaps.append(nearest[row])
    return np.array(order), np.array(gaps)


def _tied_order(between: Floats, order: Ints, edges: list[int], lowest: list[int], height: float) -> list[int]:
    """The lowest rows of stretches that merge at one height, in the order in which the rule for ties joins them."""
    sizes, members = np.diff(edges), order[edges[0] : edges[-1]]
    ranked = sorted(lowest)
    ranks = np.searchsorted(ranked, lowest).repeat(sizes)
    # The largest stretch is measured only from the others, so that it is not read again at every height.
    outside = (ranks != ranked.index(lowest[sizes.argmax()])).nonzero()[0]
    touches = np.zeros((len(ranked), len(ranked)), bool)
    for block in blocks(len(outside), len(order)):
        these = outside[block]
        table = between.take(members[these], axis=0).take(members, axis=1)
        ones, others = np.divmod((table <= height * (1 + TIE)).ravel().nonzero()[0], len(members))
        ones, others = ranks[these[ones]], ranks[others]
        touches[ones, others] = touches[others, ones] = True
    touched, joined, taken = touches[0], np.zeros(len(ranked), bool), [0]
    for _ in ranked[1:]:
        joined[taken[-1]] = True
        touched |= touches[taken[-1]]
        taken.append(int((touched > joined).argmax()))
    return [ranked[rank] for rank in taken]
