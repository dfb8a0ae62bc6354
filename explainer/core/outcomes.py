"""The results of many runs on the same points: their distinct endings, the best found, and the best for each k."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, Ints, split_key
from explainer.core.kmeans.runs import kmeans, runs
from explainer.core.measures import silhouettes
from explainer.core.trace import Trace

# This is enough for 100 runs on 10,000 points in the plane with k = 15.
WORK_BUDGET = 300_000_000


@dataclass(frozen=True)
class Outcome:
    """One way to split the points, reached `count` times. The other fields describe the first run to reach it."""

    count: int
    seed: int
    inertia: float
    centroids: Floats
    sizes: Ints
    iterations: int


@dataclass(frozen=True)
class BestAtK:
    """The best run found for one k. One cluster has no silhouette; `sampled` says that it came from a sample."""

    k: int
    inertia: float
    silhouette: float | None
    sampled: bool


def affordable_runs(points: ArrayLike, k: int) -> int:
    """How many runs to try when the caller does not say: 100, falling to 3 as the data grows."""
    rows, *columns = np.shape(points) or (1,)
    work = rows * (math.prod(columns) + 10) * (checks.whole_number("k", k, 1, limits.K) + 10)
    return min(100, max(3, WORK_BUDGET // max(work, 1)))


def outcomes(
    points: ArrayLike,
    k: int,
    init: str | ArrayLike = "k-means++",
    tries: int | None = None,
    max_iter: int = 300,
    tol: float = 0.0,
    restarts: int = 1,
) -> list[Outcome]:
    """The distinct endings of seeds 0 to `tries` - 1, lowest inertia first."""
    tries = affordable_runs(points, k) if tries is None else tries
    seeds = range(checks.whole_number("tries", tries, 1, limits.RESTARTS))
    return distinct_outcomes(zip(seeds, runs(points, k, seeds, init, max_iter, tol, restarts), strict=True))


def distinct_outcomes(seeded: Iterable[tuple[int, Trace]]) -> list[Outcome]:
    """Group (seed, trace) pairs by how they split the points, however the clusters are numbered."""
    found: dict[bytes, Outcome] = {}
    for seed, trace in seeded:
        key = hashlib.sha256(split_key(trace.labels)).digest()
        if key in found:
            found[key] = replace(found[key], count=found[key].count + 1)
        else:
            found[key] = Outcome(1, seed, trace.inertia, trace.centroids, trace.sizes, trace.iterations)
    return sorted(found.values(), key=lambda outcome: outcome.inertia)


def best_found(points: ArrayLike, k: int, restarts: int | None = None) -> Trace:
    """The run of lowest inertia among many from k-means++. A better one may still exist."""
    return kmeans(points, k, restarts=affordable_runs(points, k) if restarts is None else restarts)


def sweep(points: ArrayLike, ks: Iterable[int] = range(1, 11), restarts: int | None = None) -> list[BestAtK]:
    """The best found for each k, in rising order, leaving out any k above the number of distinct points."""
    table = checks.as_table(points)
    wanted = sorted({checks.whole_number("k", k, 1, limits.K) for k in ks})
    distinct = checks.count_distinct(table, max(wanted, default=1))
    return [
        best_at_k(table, k, max(3, affordable_runs(table, k) // 2) if restarts is None else restarts)
        for k in wanted
        if k <= distinct
    ]


def best_at_k(points: Floats, k: int, restarts: int | None = None) -> BestAtK:
    best = best_found(points, k, restarts)
    scores = silhouettes(best.points, best.labels)
    return BestAtK(k, best.inertia, scores.mean if k > 1 else None, scores.sampled)
