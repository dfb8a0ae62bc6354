"""Mini-batch k-means (Sculley, 2010): move the centroids after each small batch of points, by ever smaller steps."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, Ints, frozen
from explainer.core.distances import cluster_sums, has_tie, measure_inertia
from explainer.core.kmeans.fast.clusters import PreparedPoints, nearest_centroids
from explainer.core.kmeans.lloyd import means
from explainer.core.kmeans.starts import seeded, start_name
from explainer.core.trace import Recorder, Trace


def mini_batch(
    points: ArrayLike, k: int, init: str | ArrayLike = "k-means++", seed: int = 0, max_iter: int = 50, batch: int = 32
) -> Trace:
    """Cluster (n, d) points from `max_iter` batches of `batch` rows. With `batch=1` this is online k-means.

    >>> mini_batch([0, 1, 9, 10], 2, init=[0, 10], batch=2).centroids.ravel().tolist()
    [0.5, 9.5]
    """
    recorder = Recorder(points)
    points = recorder.points
    k = checks.cluster_count(k, points)
    max_iter = checks.whole_number("max_iter", max_iter, 1, limits.MAX_ITER)
    batch = min(checks.whole_number("batch", batch, 1, limits.BATCH), len(points))
    random = seeded(seed)
    prepared = PreparedPoints(points)
    centroids, picks = prepared.place(k, init, random)
    recorder.add("start", centroids=centroids, measures={"inertia": partial(_inertia, prepared, centroids)})

    # Each centroid is the mean of every point that it has ever been given, so each new one moves it less.
    sums, counts = np.zeros_like(centroids), np.zeros(k, np.intp)
    labels = np.full(len(points), -1)
    assigns: list[tuple[Ints | slice, Floats]] = []
    for rows in _batches(len(points), batch, max_iter, random):
        drawn = points.take(rows, axis=0)
        nearest = nearest_centroids(drawn, centroids)
        assigns.append((rows, centroids))
        switched = nearest != labels[rows]
        labels[rows] = nearest
        recorder.add("batch", switches=(rows[switched], nearest[switched]), marks={"highlight": rows})

        sums += cluster_sums(drawn, nearest, k)
        counts += np.bincount(nearest, minlength=k)
        centroids = means(sums, counts, centroids)
        inertia = partial(_inertia, prepared, centroids)
        recorder.add("nudge", None, centroids, measures={"inertia": inertia}, marks={"highlight": rows, "batch": rows})

    # Labels from earlier batches may be out of date, and some points may never have been drawn.
    nearest = prepared.nearest(centroids)
    assigns.append((slice(None), centroids))
    rows = (nearest != labels).nonzero()[0]
    recorder.add("assign", switches=(rows, nearest[rows]), measures={"inertia": inertia})

    return recorder.trace(
        "mini-batch",
        "max_iter",
        settings={"init": start_name(init), "seed": int(seed), "max_iter": max_iter, "batch": batch},
        picks=picks,
        ties=partial(_any_tie, points, assigns),
        predict=partial(nearest_centroids, centroids=centroids),
    )


def _batches(n: int, size: int, count: int, random: np.random.RandomState) -> Iterator[Ints]:
    """Each batch takes the next of the shuffled rows, which are shuffled again when too few are left."""
    left = np.empty(0, np.intp)
    for _ in range(count):
        if len(left) < size:
            left = random.permutation(n)
        yield frozen(np.sort(left[:size]))
        left = left[size:]


def _inertia(prepared: PreparedPoints, centroids: Floats) -> float:
    """The inertia of all the points, each with its nearest centroid. The algorithm itself never needs it."""
    return measure_inertia(prepared.points, centroids, prepared.nearest(centroids)).total


def _any_tie(points: Floats, assigns: list[tuple[Ints | slice, Floats]]) -> bool:
    return any(has_tie(points[rows], centroids) for rows, centroids in assigns)
