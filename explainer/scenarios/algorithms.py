"""The table of algorithms: each one's function, its settings, and what a lesson can show of it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from explainer.core import Trace
from explainer.core.dbscan import dbscan
from explainer.core.gaussian_mixture import gaussian_mixture
from explainer.core.hierarchical import hierarchical
from explainer.core.k_medoids import k_medoids
from explainer.core.kmeans import kmeans
from explainer.core.mini_batch import mini_batch

Feature = Literal["lloyd", "centroids", "regions", "k", "predict", "batches", "swaps", "shares", "neighbours", "merges"]

# What each feature is, in words that follow "needs".
FEATURES: dict[Feature, str] = {
    "lloyd": "k-means",
    "centroids": "centroids",
    "regions": "each point to join the centroid that is nearest in a straight line",
    "k": "a k that is chosen beforehand",
    "predict": "a rule for placing a new point",
    "batches": "batches",
    "swaps": "medoids",
    "shares": "a mixture",
    "neighbours": "neighbours within eps",
    "merges": "a hierarchy",
}
REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class Algorithm:
    """`function` takes the points and then its settings by name, and returns a Trace."""

    function: Callable[..., Trace]
    features: set[Feature]

    @cached_property
    def settings(self) -> dict[str, Any]:
        """Each setting's default, or REQUIRED."""
        _, *parameters = inspect.signature(self.function).parameters.values()
        return {parameter.name: parameter.default for parameter in parameters}


ALGORITHMS = {
    "k-means": Algorithm(kmeans, {"lloyd", "centroids", "regions", "k", "predict"}),
    "mini-batch": Algorithm(mini_batch, {"batches", "centroids", "regions", "k", "predict"}),
    "k-medoids": Algorithm(k_medoids, {"swaps", "centroids", "regions", "k", "predict"}),
    "gaussian-mixture": Algorithm(gaussian_mixture, {"shares", "centroids", "k", "predict"}),
    "dbscan": Algorithm(dbscan, {"neighbours"}),
    "hierarchical": Algorithm(hierarchical, {"merges", "k"}),
}
# These need only the distances between rows, so they take any metric, or a matrix.
MEASURING = [name for name, algorithm in ALGORITHMS.items() if "metric" in algorithm.settings]


def features_of(trace: Trace) -> set[Feature]:
    """Steps that an author recorded promise nothing but what they hold."""
    if trace.algorithm not in ALGORITHMS:
        return {"centroids"} if trace.has_inertia else set()
    if trace.matrix is not None:
        return ALGORITHMS[trace.algorithm].features - {"centroids", "regions", "predict"}
    return ALGORITHMS[trace.algorithm].features - ({"regions"} if trace.metric != "euclidean" else set())
