"""DBSCAN (Ester, Kriegel, Sander and Xu, 1996): clusters spread from core point to core point; the rest is noise."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Ints, frozen
from explainer.core.distances import METRICS
from explainer.core.fast.neighbours import Neighbours, k_distances
from explainer.core.trace import Recorder, Trace, grouped

__all__ = ["dbscan", "k_distances"]


def spread(neighbours: Neighbours, is_core: list[bool]) -> Iterator[tuple[int, list[int]]]:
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

    >>> dbscan([0, 1, 2, 9, 20, 21, 22], eps=1, min_points=3).labels.tolist()
    [0, 0, 0, -1, 1, 1, 1]
    """
    recorder = Recorder(points)
    points = recorder.points
    checks.row_limit(points, limits.DBSCAN_ROWS, "dbscan")
    eps = checks.above_zero("eps", eps)
    min_points = checks.whole_number("min_points", min_points, 1, limits.ROWS)
    metric = checks.one_of("metric", metric, METRICS)

    neighbours = Neighbours(points, eps, metric)
    is_core = neighbours.counts >= min_points
    _record(recorder, eps, is_core, spread(neighbours, is_core.tolist()))
    settings = {"eps": eps, "min_points": min_points, "metric": metric}
    return recorder.trace("dbscan", settings=settings, ties=neighbours.tied)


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
