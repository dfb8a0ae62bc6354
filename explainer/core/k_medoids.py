"""k-medoids by PAM (Kaufman and Rousseeuw, 1990): make the best swap of a medoid for a point, until none helps."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, Ints, frozen
from explainer.core.distances import METRICS, TIE, distances, has_tie
from explainer.core.fast.swap_costs import SwapCosts, exact_pairwise
from explainer.core.kmeans.starts import place, seeded, start_name
from explainer.core.trace import Recorder, Trace

STARTS_ON_POINTS = ("k-means++", "random", "farthest")


def k_medoids(
    points: ArrayLike, k: int, init: str | ArrayLike = "k-means++", seed: int = 0, metric: str = "euclidean"
) -> Trace:
    """Choose k of the (n, d) points as medoids, to lower the cost: the sum of distances to the nearest medoid.

    >>> k_medoids([0, 1, 2, 9, 10, 50], 2, init=[0, 1]).medoids.tolist()
    [5, 2]
    """
    recorder = Recorder(points)
    points = recorder.points
    checks.row_limit(points, limits.PAIRWISE_ROWS, "k-medoids")
    k = checks.cluster_count(k, points)
    metric = checks.one_of("metric", metric, METRICS)
    medoids = picks = _first_medoids(points, k, init, seed)
    between = exact_pairwise(points, metric)
    price_swaps = SwapCosts(between, k)

    def record(phase: str) -> float:
        """Give each point to its nearest medoid. Returns the cost."""
        to_medoids = between[medoids]
        nearest = to_medoids.min(axis=0)
        cost, labels = float(nearest.sum()), (to_medoids == nearest).argmax(axis=0)
        recorder.add(phase, labels, points[medoids], measures={"cost": cost}, marks={"medoids": medoids})
        return cost

    recorder.add("start", centroids=points[medoids], marks={"medoids": medoids})
    cost, swaps, tied = record("assign"), 0, False
    while swaps < limits.STEPS - 3:
        costs = price_swaps(medoids)
        if (least := costs.min()) >= cost * (1 - TIE):
            break
        # Of equally good swaps, the lowest row comes in, and the lowest row goes out.
        clusters, rows = np.divmod(np.flatnonzero(costs <= least * (1 + TIE)), len(points))
        best = np.lexsort((medoids[clusters], rows))[0]
        medoids = frozen(np.where(np.arange(k) == clusters[best], rows[best], medoids))
        cost, swaps, tied = record("swap"), swaps + 1, tied or len(rows) > 1

    recorder.add("check", measures={"cost": cost})
    return recorder.trace(
        "k-medoids",
        "converged" if swaps < limits.STEPS - 3 else "max_iter",
        iterations=swaps,
        settings={"init": start_name(init), "seed": int(seed), "metric": metric},
        picks=picks if isinstance(init, str) else None,
        ties=tied or partial(_any_tie, points, [record.centroids for record in recorder.records], metric),
        predict=partial(_nearest_medoids, medoids=points[medoids], metric=metric),
    )


def swap_costs(between: Floats, medoids: Ints) -> Floats:
    """The cost after swapping each of the k medoids for each of the n points, as a (k, n) table."""
    return SwapCosts(between, len(medoids))(medoids)


def _first_medoids(points: Floats, k: int, init: str | ArrayLike, seed: int) -> Ints:
    if isinstance(init, str):
        checks.one_of("init", init, STARTS_ON_POINTS)
    given, picks = place(points, k, init, seeded(seed))
    if picks is not None:
        return picks
    first_rows = {key: row for row, key in reversed(list(enumerate(checks.row_keys(points))))}
    rows = [first_rows.get(key) for key in checks.row_keys(given)]
    if None in rows:
        raise ValueError(f"init must list points of the data, but its medoid {rows.index(None) + 1} is not one.")
    if len(set(rows)) < k:
        raise ValueError("init lists the same point twice. Give k different points.")
    return frozen(np.array(rows))


def _nearest_medoids(points: Floats, medoids: Floats, metric: str) -> Ints:
    labels: Ints = distances(medoids, points, metric).argmin(axis=0)
    return labels


def _any_tie(points: Floats, medoids_by_step: list[Floats], metric: str) -> bool:
    return any(has_tie(points, medoids, metric) for medoids in medoids_by_step)
