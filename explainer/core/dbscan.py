"""DBSCAN (Ester, Kriegel, Sander and Xu, 1996): clusters spread from core point to core point; the rest is noise."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, Ints, blocks, frozen
from explainer.core.distances import EPS_ROUNDING, USUAL_METRICS, distances, reach
from explainer.core.fast.neighbours import Neighbours, k_distances
from explainer.core.trace import Recorder, Trace, grouped


class PlainNeighbours:
    """Measures every pair of points. For the usual metrics, fast/neighbours.py finds the same neighbours."""

    def __init__(self, recorder: Recorder, eps: float, metric: str) -> None:
        points, matrix, n = recorder.points, recorder.matrix, len(recorder.points)
        self.near, self.free, self.tied = np.empty((n, n), bool), np.ones(n, bool), False
        for block in blocks(n, n, 1 << 18):
            between = distances(points[block], points, metric) if matrix is None else matrix[block]
            self.near[block] = between <= reach(eps)
            self.tied |= bool((np.abs(between - eps) <= EPS_ROUNDING * eps).any())
        self.counts: Ints = self.near.sum(axis=1)

    def claim(self, row: int) -> bool:
        """Mark the row as in a cluster. Returns False if it was in one already."""
        was_free, self.free[row] = self.free[row], False
        return bool(was_free)

    def claim_near(self, rows: list[int]) -> list[int]:
        """Claim every neighbour of `rows` that is in no cluster yet, and return them."""
        found = np.flatnonzero(self.near[rows].any(axis=0) & self.free)
        self.free[found] = False
        return list(found.tolist())


def spread(neighbours: PlainNeighbours | Neighbours, is_core: list[bool]) -> Iterator[tuple[int, list[int]]]:
    """Grow the clusters one after another. Yields each ring of rows as it joins, after its cluster's number."""
    cluster = 0
    for seed in range(len(is_core)):
        # A core point that is in no cluster starts a new one.
        if is_core[seed] and neighbours.claim(seed):
            ring = [seed]
            while ring:
                yield cluster, ring
                # The neighbours of the ring's core points join next. A border point joins, but spreads no further.
                ring = neighbours.claim_near([row for row in ring if is_core[row]])
            cluster += 1


def dbscan(points: ArrayLike, eps: float, min_points: int = 5, metric: str = "euclidean") -> Trace:
    """A point is core when `min_points` points, itself among them, lie within `eps` of it. Noise is labelled -1.

    With `metric="precomputed"`, `points` is a square matrix of distances.

    >>> dbscan([0, 1, 2, 9, 20, 21, 22], eps=1, min_points=3).labels.tolist()
    [0, 0, 0, -1, 1, 1, 1]
    """
    recorder = Recorder.measuring(points, metric)
    points = recorder.points
    checks.row_limit(points, limits.DBSCAN_ROWS, "dbscan")
    eps = checks.above_zero("eps", eps)
    min_points = checks.whole_number("min_points", min_points, 1, limits.ROWS)

    neighbours = Neighbours(points, eps, metric) if metric in USUAL_METRICS else PlainNeighbours(recorder, eps, metric)
    is_core = neighbours.counts >= min_points
    _record(recorder, eps, is_core, spread(neighbours, is_core.tolist()))
    settings = {"eps": eps, "min_points": min_points, "metric": metric}
    return recorder.trace("dbscan", settings=settings, ties=neighbours.tied)


def least_eps(trace: Trace, rows: Ints) -> Floats:
    """The least `eps` at which each of these rows would be core: the distance to its `min_points`-th nearest."""
    count = trace.settings["min_points"]
    if trace.metric in USUAL_METRICS:
        return k_distances(trace.points, count, trace.metric, rows)
    tables = (trace.between(rows[block]) for block in blocks(len(rows), len(trace.points), 1 << 18))
    return np.concatenate([np.partition(table, count - 1)[:, count - 1].copy() for table in tables])


def _record(recorder: Recorder, eps: float, is_core: NDArray[np.bool], rings: Iterator[tuple[int, list[int]]]) -> None:
    """A step's round is the number, from 1, of the last cluster that it adds to."""
    clustered, edges, clusters = list[int](), [0], list[int]()
    for cluster, ring in rings:
        clustered += ring
        edges.append(len(clustered))
        clusters.append(cluster)
    rows, core = np.array(clustered, np.intp), frozen(is_core.nonzero()[0])
    recorder.add("start", marks={"radius": eps})
    recorder.add("core", switches=(rows[:0], rows[:0]), round=0, measures={"clustered": 0}, marks={"core": core})

    sizes = np.diff(edges)
    labels, seeds = np.repeat(clusters, sizes), np.diff(clusters, prepend=-1) > 0
    # A step draws a disc round its seed, or round each core point of the ring before, from which it spread.
    spreads = np.append(~seeds[1:], False)[: len(seeds)].repeat(sizes) & is_core[rows]
    is_seed = seeds.repeat(sizes)

    for group in grouped(len(clusters), first_alone=20):
        joined = slice(edges[group.start], edges[group.stop])
        before = slice(edges[max(group.start - 1, 0)], edges[group.stop - 1])
        recorder.add(
            "seed" if group.stop - group.start == 1 and seeds[group.start] else "grow",
            switches=(rows[joined], labels[joined]),
            round=clusters[group.stop - 1] + 1,
            measures={"clustered": joined.stop},
            marks={"discs": partial(_union, rows[joined][is_seed[joined]], rows[before][spreads[before]])},
        )
    noise, found = frozen(np.delete(np.arange(len(is_core)), rows)), clusters[-1] + 1 if clusters else 0
    recorder.add("noise", round=found, measures={"clustered": len(rows)}, marks={"noise": noise})


def _union(one: Ints, other: Ints) -> Ints:
    return frozen(np.union1d(one, other))
