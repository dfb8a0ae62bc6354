"""What many runs on the same points come to: their distinct endings, the best found, and the best for each k."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, Ints
from explainer.core.clustering import kmeans, runs
from explainer.core.measures import silhouettes
from explainer.core.trace import Trace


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


def outcomes(
    points: ArrayLike,
    k: int,
    init: str | ArrayLike = "k-means++",
    tries: int = 100,
    max_iter: int = 300,
    tol: float = 0.0,
    restarts: int = 1,
) -> list[Outcome]:
    """The distinct endings of seeds 0 to `tries` - 1, lowest inertia first."""
    seeds = range(checks.whole_number("tries", tries, 1, limits.RESTARTS))
    return distinct_outcomes(zip(seeds, runs(points, k, seeds, init, max_iter, tol, restarts), strict=True))


def distinct_outcomes(seeded: Iterable[tuple[int, Trace]]) -> list[Outcome]:
    """Group (seed, trace) pairs by how they split the points, however the clusters are numbered."""
    found: dict[bytes, Outcome] = {}
    for seed, trace in seeded:
        key = _split_key(trace.labels, trace.k)
        if key in found:
            found[key] = replace(found[key], count=found[key].count + 1)
        else:
            found[key] = Outcome(1, seed, trace.inertia, trace.centroids, trace.sizes, trace.iterations)
    return sorted(found.values(), key=lambda outcome: outcome.inertia)


def _split_key(labels: Ints, k: int) -> bytes:
    """Names each cluster by its first row, which does not depend on its number."""
    first_row = np.full(k, len(labels))
    np.minimum.at(first_row, labels, np.arange(len(labels)))
    return hashlib.sha256(first_row.astype(np.int32).take(labels).tobytes()).digest()


def best_found(points: ArrayLike, k: int, restarts: int = 100) -> Trace:
    """The run of lowest inertia among many from k-means++. A better one may still exist."""
    return kmeans(points, k, restarts=restarts)


def sweep(points: ArrayLike, ks: Iterable[int] = range(1, 11), restarts: int = 20) -> list[BestAtK]:
    """The best found for each k, in rising order, leaving out any k above the number of distinct points."""
    table = checks.as_table(points)
    wanted = sorted({checks.whole_number("k", k, 1, limits.K) for k in ks})
    distinct = checks.count_distinct(table, max(wanted, default=1))
    results = []
    for k in (k for k in wanted if k <= distinct):
        best = best_found(table, k, restarts if k > 1 else 1)
        scores = silhouettes(table, best.labels)
        results.append(BestAtK(k, best.inertia, scores.mean if k > 1 else None, scores.sampled))
    return results
