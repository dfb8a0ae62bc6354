"""Whether another library, from the same start, is sure to end where our run did. If not, why not."""

from typing import Literal

import numpy as np

from explainer.core import Trace
from explainer.core.distances import TIE, distances
from explainer.core.gaussians import full_covariances
from explainer.core.k_medoids import swap_costs
from explainer.scenarios import Run

# Each has a note in the strings, as code.agreement_NAME.
Agreement = Literal[
    "same",
    "identical",
    "tie",
    "empty",
    "rounding",
    "batches",
    "swap_tie",
    "abandoned",
    "merge_tie",
    "renumbered",
]
CERTAIN: set[Agreement] = {"same", "identical", "renumbered"}
UNKNOWN: set[Agreement] = {"empty", "batches", "abandoned"}

# Rounding can hide a tie when centroids are nearer to each other than this share of their size.
_FINEST_GAP = 1e-4
# scikit-learn finds a variance as a difference of squares, which keeps few digits below this share of them.
_FINEST_VARIANCE = 1e-9


def of_k_means(run: Run) -> Agreement:
    """scikit-learn moves the centroid of an empty cluster, and settles a tie by rounding error."""
    if run.trace.empty_cluster:
        return "empty"
    if run.measures.ties:
        return "tie"
    centroids = run.trace.centroids
    gaps = distances(centroids, centroids, "euclidean") + np.diag(np.full(len(centroids), np.inf))
    return "rounding" if gaps.min() < _FINEST_GAP * np.abs(centroids).max() else "same"


def of_k_medoids(run: Run) -> Agreement:
    return "swap_tie" if run.measures.ties or _has_level_swap(run.trace) else "same"


def of_mixture(run: Run) -> Agreement:
    """scikit-learn moves a component with no share to the origin."""
    steps, points = run.trace.steps, run.points
    if min(step.marks["weights"].min() for step in steps) < 1e-11:
        return "abandoned"
    fits = (step for step in steps if "covariances" in step.new_marks)
    least = min(np.linalg.eigvalsh(full_covariances(s.marks["covariances"], points.shape[1])).min() for s in fits)
    return "rounding" if run.measures.ties or least < _FINEST_VARIANCE * np.square(points).max() else "same"


def _has_level_swap(trace: Trace) -> bool:
    """Whether a swap at the end would leave the cost as it is. Rounding may tell another library that it helps."""
    assert trace.medoids is not None
    costs = swap_costs(trace.between(), trace.medoids)
    costs[:, trace.medoids] = np.inf
    return bool(costs.min() <= trace.steps[-1].measures["cost"] * (1 + TIE))
