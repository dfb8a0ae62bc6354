"""The gap statistic (Tibshirani, Walther and Hastie, 2001): how much better k-means fits the data than it fits noise.

The reference distribution is the paper's method (b): uniform in a box along the data's principal components. Distances
are squared, as in the paper. R's `cluster::clusGap` does the same when it is given `d.power = 2`.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explainer.core.arrays import Floats, sample_rows
from explainer.core.outcomes import best_found
from explainer.core.projection import principal_components

REFERENCE_SETS = 20
# Noise has many endings of nearly equal inertia, so a few restarts find one as good as any.
REFERENCE_RESTARTS = 5
_FEWEST_ROWS, _MOST_ROWS = 500, 2_000
_MOST_CELLS = 50_000


@dataclass(frozen=True)
class Gap:
    """The noise's mean log inertia less the data's, with k clusters, and the standard error of that."""

    k: int
    value: float
    error: float


def affordable_sample(points: Floats) -> Floats:
    """All the points, or a seeded sample of a large table, since each k takes a hundred runs."""
    most = min(max(_MOST_CELLS // points.shape[1], _FEWEST_ROWS), _MOST_ROWS)
    return points if len(points) <= most else points[sample_rows(len(points), most)]


def reference_sets(points: Floats) -> Iterator[Floats]:
    """Uniform points in the data's box. Turning or moving a set changes no inertia, so the box starts at 0."""
    sides = np.ptp(principal_components(points, points.shape[1]).project(points), axis=0)
    random = np.random.RandomState(0)
    return (sides * random.random_sample((len(points), len(sides))) for _ in range(REFERENCE_SETS))


def gap(points: Floats, k: int, inertia: float | None = None) -> Gap:
    """There must be more than k distinct points. `inertia` is their best found with k clusters, if that is known."""
    inertia = best_found(points, k).inertia if inertia is None else inertia
    logs = np.log([best_found(noise, k, REFERENCE_RESTARTS).inertia for noise in reference_sets(points)])
    return Gap(k, float(logs.mean()) - math.log(inertia), float(logs.std()) * math.sqrt(1 + 1 / len(logs)))


def chosen_k(gaps: Iterable[Gap]) -> int | None:
    """The first k whose gap is at least the next one's less its standard error. None if the gaps keep rising."""
    return next((this.k for this, after in pairwise(gaps) if this.value >= after.value - after.error), None)
