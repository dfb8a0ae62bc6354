"""k-medoids by PAM (Kaufman and Rousseeuw, 1990): make the best swap of a medoid for a point, until none helps."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from explainer import limits
from explainer.core import checks
from explainer.core.arrays import Floats, Ints, frozen
from explainer.core.distances import PRECOMPUTED, TIE, USUAL_METRICS, distances, has_two_least
from explainer.core.fast.swap_costs import SwapCosts, exact_pairwise
from explainer.core.kmeans.starts import Picker, place, seeded, start_name
from explainer.core.trace import Recorder, Trace

STARTS_ON_POINTS = ("k-means++", "random", "farthest")


def k_medoids(
    points: ArrayLike, k: int, init: str | ArrayLike = "k-means++", seed: int = 0, metric: str = "euclidean"
) -> Trace:
    """Choose k of the (n, d) points as medoids, to lower the cost: the sum of distances to the nearest medoid.

    With `metric="precomputed"`, `points` is a square matrix of distances, and `init` may list rows.

    >>> k_medoids([0, 1, 2, 9, 10, 50], 2, init=[0, 1]).medoids.tolist()
    [5, 2]
    """
    recorder = Recorder.measuring(points, metric)
    points = recorder.points
    checks.row_limit(points, limits.PAIRWISE_ROWS, "k-medoids")
    k = checks.cluster_count(k, recorder.rows)
    between = exact_pairwise(points, metric) if recorder.matrix is None else recorder.matrix
    medoids = picks = _first_medoids(points, between, metric, k, init, seed)
    price_swaps = SwapCosts(between, k)
    ties: list[bool] = []

    def record(phase: str) -> float:
        """Give each point to its nearest medoid. Returns the cost."""
        to_medoids = between[medoids]
        nearest = to_medoids.min(axis=0)
        cost, labels = float(nearest.sum()), (to_medoids == nearest).argmax(axis=0)
        # A medoid stays in its own cluster even if another is at a distance of 0 from it.
        labels[medoids] = np.arange(k)
        ties.append(has_two_least(to_medoids))
        recorder.add(phase, labels, points[medoids], measures={"cost": cost}, marks={"medoids": medoids})
        return cost

    recorder.add("start", centroids=points[medoids], marks={"medoids": medoids})
    cost, swaps = record("assign"), 0
    while swaps < limits.STEPS - 3:
        costs = price_swaps(medoids)
        if (least := costs.min()) >= cost * (1 - TIE):
            break
        # Of equally good swaps, the lowest row comes in, and the lowest row goes out.
        clusters, rows = np.divmod(np.flatnonzero(costs <= least * (1 + TIE)), len(points))
        best = np.lexsort((medoids[clusters], rows))[0]
        medoids = frozen(np.where(np.arange(k) == clusters[best], rows[best], medoids))
        ties.append(len(rows) > 1)
        cost, swaps = record("swap"), swaps + 1

    recorder.add("check", measures={"cost": cost})
    return recorder.trace(
        "k-medoids",
        "converged" if swaps < limits.STEPS - 3 else "max_iter",
        iterations=swaps,
        settings={"init": start_name(init), "seed": int(seed), "metric": metric},
        picks=picks if isinstance(init, str) else None,
        ties=any(ties),
        predict=None if metric == PRECOMPUTED else partial(_nearest_medoids, medoids=points[medoids], metric=metric),
    )


def swap_costs(between: Floats, medoids: Ints) -> Floats:
    """The cost after swapping each of the k medoids for each of the n points, as a (k, n) table."""
    return SwapCosts(between, len(medoids))(medoids)


class _TablePicker(Picker):
    """Its `points` are a table of distances, which it reads in place of measuring."""

    def add(self, row: int) -> None:
        np.minimum(self.squared, self.points[row] ** 2, out=self.squared)


def _first_medoids(points: Floats, between: Floats, metric: str, k: int, init: str | ArrayLike, seed: int) -> Ints:
    if isinstance(init, str):
        checks.one_of("init", init, STARTS_ON_POINTS)
        table, picker = (points, Picker) if metric in USUAL_METRICS else (between, _TablePicker)
        picks = place(table, checks.cluster_count(k, table), init, seeded(seed), picker).picks
        assert picks is not None
        return picks
    if metric == PRECOMPUTED:
        listed = [checks.whole_number("a row in init", row, 0, len(points) - 1) for row in np.ravel(init).tolist()]
        if len(listed) != k or len(set(listed)) != k:
            raise ValueError(f"init must list {k} different rows of the matrix, one for each cluster.")
        return frozen(np.array(listed))
    given = place(points, k, init, seeded(seed)).centroids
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
