"""The other algorithms, recorded, against peers that record nothing. Each group ends with its worst cases."""

import warnings
from functools import partial
from itertools import count

import kmedoids
import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.cluster import DBSCAN, MiniBatchKMeans
from sklearn.datasets import load_digits
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import NearestNeighbors

from explainer import dbscan, gaussian_mixture, hierarchical, k_medoids, mini_batch
from explainer.core.fast.neighbours import k_distances
from explainer.scenarios import run_from_trace
from tests.benchmarks.core import geometric_mean, make_points, quickest, row

ROUNDS = 20


def timed(work, points, ours, peer):
    return row(f"{work}, {len(points):,} × {points.shape[1]}", quickest(ours), quickest(peer))


def blobs(n, d):
    return make_points("blobs", n, d, 8)


def mixture(n, d, k, covariance):
    points = make_points("overlapping", n, d, k)
    whole = np.cov(points.T, bias=True)
    precision = {"full": np.linalg.inv(whole), "diag": 1 / whole.diagonal(), "spherical": d / whole.trace()}[covariance]
    # Given the whole start, scikit-learn spends nothing on one of its own.
    start = {"weights_init": [1 / k] * k, "means_init": points[:k], "precisions_init": [precision] * k}
    peer = GaussianMixture(
        k, covariance_type=covariance, tol=0, max_iter=ROUNDS, init_params="random_from_data", **start
    )
    ours = partial(gaussian_mixture, points, k, points[:k], max_iter=ROUNDS, tol=0, covariance=covariance)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return timed(f"{covariance}, k = {k}", points, ours, partial(peer.fit, points))


def measure_mixtures(folder):
    sizes = [
        (1_000, 2, 3),
        (1_000, 10, 8),
        (5_000, 4, 5),
        (20_000, 2, 5),
        (20_000, 10, 8),
        (5_000, 25, 4),
        (5_000, 50, 5),
    ]
    rows = [mixture(*size, covariance) for size in sizes for covariance in ("full", "diag", "spherical")]
    return [*rows, geometric_mean(f"mixtures, {ROUNDS} rounds", rows)]


def density(name, points, eps=None, min_points=5, metric="euclidean"):
    """Without an `eps`, about seven points in ten are core."""
    eps = eps or float(np.quantile(k_distances(points, min_points, metric, np.arange(100)), 0.7))
    ours, peer = partial(dbscan, points, eps, min_points, metric), DBSCAN(eps, min_samples=min_points, metric=metric)
    return timed(f"{name}, {metric}", points, ours, partial(peer.fit, points))


def measure_dbscan(folder):
    for n, d in (1_000, 2), (5_000, 2), (5_000, 5), (1_000, 50), (5_000, 50):
        yield from (density("blobs", blobs(n, d), metric=metric) for metric in ("euclidean", "manhattan"))
    yield density("digits", load_digits().data)
    yield density("hundreds of neighbours", blobs(5_000, 2), 2.0)
    uniform = make_points("uniform", 100_000, 2, 1)
    yield density("uniform", uniform)
    yield density("nearly every point its own cluster", uniform, 0.001, 1)
    yield density("one long chain", np.arange(100_000.0)[:, None] * [1, 1], 1.5, 2)
    yield density("blobs", blobs(100_000, 30))
    for points in blobs(5_000, 2), blobs(100_000, 2), blobs(100_000, 30):
        yield timed(
            "k-distances of 2,000 rows",
            points,
            partial(k_distances, points, 5, "euclidean", np.arange(2_000)),
            lambda points=points: NearestNeighbors(n_neighbors=5).fit(points).kneighbors(points[:2_000]),
        )


def hierarchy(name, points, method, metric="euclidean"):
    peer = partial(linkage, points, method, {"manhattan": "cityblock"}.get(metric, metric))
    return timed(f"{method}, {metric}, {name}", points, partial(hierarchical, points, 3, method, metric), peer)


def measure_hierarchies(folder):
    for n, d in (1_000, 2), (2_000, 2), (5_000, 2), (1_000, 50), (5_000, 50):
        yield from (hierarchy("blobs", blobs(n, d), method) for method in ("single", "complete", "average", "ward"))
    for n in 1_000, 5_000:
        yield hierarchy("blobs", blobs(n, 50), "average", "manhattan")
    for name, points in {
        "digits": load_digits().data,
        "mostly duplicates": blobs(5_000, 2).round(),
        "a grid, all ties": np.indices((70, 70)).reshape(2, -1).T.astype(float),
        "a line of widening gaps": np.arange(5_000.0)[:, None] ** 1.1,
    }.items():
        yield from (hierarchy(name, points, method) for method in ("single", "ward"))


def measure_distances(folder):
    for points in blobs(3_000, 15), blobs(1_000, 400):
        for metric in "cosine", "chebyshev":
            yield hierarchy("blobs", points, "average", metric)
        yield hierarchy("presence", (points > 0).astype(float), "average", "jaccard")
        eps = float(np.quantile(pdist(points[:100], "correlation"), 0.05))
        yield density("DBSCAN", points, eps, metric="correlation")
        trace = k_medoids(points, 8, metric="cosine")
        yield timed(
            "silhouette, cosine",
            points,
            lambda trace=trace: run_from_trace(trace).measures.silhouette,
            partial(silhouette_score, points, trace.labels, metric="cosine"),
        )
    # Each go has a new matrix, since the map of the last one is kept.
    pairs, units = pdist(blobs(1_000, 5)), count(1)
    yield row(
        "average, a matrix of 1,000 rows, with its map",
        quickest(lambda: hierarchical(squareform(pairs) * next(units), 3, "average", "precomputed")),
        quickest(partial(linkage, pairs, "average")),
    )


def medoids(n, d, k):
    """FastPAM1 makes the same swaps as PAM, and is the peer's quickest way to them."""
    points = blobs(n, d)
    return timed(
        f"k-medoids, k = {k}",
        points,
        partial(k_medoids, points, k, points[:k]),
        lambda: kmedoids.fastpam1(cdist(points, points), np.arange(k), max_iter=2_000),
    )


def batches(n, d, k, batch, rounds):
    points = blobs(n, d)

    def peer():
        model = MiniBatchKMeans(k, init=points[:k], n_init=1, reassignment_ratio=0, compute_labels=False)
        for rows in np.random.RandomState(0).randint(n, size=(rounds, batch)):
            model.partial_fit(points[rows])
        return model.score(points)

    return timed(
        f"mini-batch, k = {k}, {rounds} batches of {batch:,}",
        points,
        lambda: mini_batch(points, k, points[:k], max_iter=rounds, batch=batch).inertia,
        peer,
    )


def measure_others(folder):
    yield from (medoids(*size) for size in [(1_000, 2, 5), (5_000, 4, 8), (5_000, 50, 8), (5_000, 4, 200)])
    for size in (1_000, 2, 5, 32, 50), (100_000, 20, 30, 1_024, 100), (100_000, 50, 100, 10_000, 20):
        yield batches(*size)
