"""The core against scikit-learn."""

import time
import tracemalloc
from functools import partial

import numpy as np
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.datasets import load_sample_image
from sklearn.metrics import silhouette_score

from explainer.core import STARTS
from explainer.core.kmeans import kmeans
from explainer.core.kmeans.fast.clusters import PreparedPoints
from explainer.core.measures import silhouette
from tests.benchmarks.rows import Row

# Shape, points, columns and k. Clear blobs settle in few rounds; uniform points take hundreds.
CASES = [
    ("blobs", 20_000, 2, 8),
    ("blobs", 20_000, 50, 8),
    ("blobs", 20_000, 10, 100),
    ("overlapping", 20_000, 10, 8),
    ("overlapping", 20_000, 50, 8),
    ("uniform", 20_000, 10, 8),
    ("uniform", 20_000, 2, 30),
    ("uniform", 20_000, 50, 100),
    ("overlapping", 50_000, 20, 30),
    ("uniform", 100_000, 5, 16),
    ("blobs", 100_000, 2, 100),
    ("blobs", 100_000, 10, 20),
    ("blobs", 100_000, 50, 50),
    ("overlapping", 300_000, 30, 8),
    ("blobs", 1_000_000, 2, 8),
    ("blobs", 1_000_000, 10, 10),
    ("china.jpg", 273_280, 3, 8),
    ("flower.jpg", 273_280, 3, 16),
    ("china.jpg", 273_280, 3, 64),
]


def make_points(shape, n, d, k):
    random = np.random.RandomState(0)
    if shape.endswith(".jpg"):
        return load_sample_image(shape).reshape(n, d).astype(float)
    if shape == "uniform":
        return random.rand(n, d)
    spread = {"blobs": 1, "overlapping": 6}[shape]
    return random.uniform(-10, 10, (k, d))[random.randint(k, size=n)] + spread * random.randn(n, d)


def quickest(work):
    """The least time of up to seven goes, or of as many as begin within a second."""
    # Lets the worker threads of whatever ran last stop spinning.
    time.sleep(0.15)
    times = []
    while len(times) < 7 and sum(times) < 1:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def row(work, ours, peer):
    return Row(work, ours, peer, "s")


def side_by_side(pairs):
    return [row(work, quickest(ours), quickest(peer)) for work, (ours, peer) in pairs.items()]


def geometric_mean(work, rows):
    means = (float(np.exp(np.mean(np.log([getattr(each, side) for each in rows])))) for side in ("ours", "peer"))
    return row(f"{work}, geometric mean", *means)


def our_inertia(points, k, init, **settings):
    """Asks for the inertia, which a Trace leaves until it is wanted, because scikit-learn works it out too."""
    return kmeans(points, k, init, **settings).inertia


def fit(points, k, **settings):
    return KMeans(k, tol=0, random_state=0, **{"n_init": 1} | settings).fit(points)


def measure_kmeans():
    rows = []
    for shape, n, d, k in CASES:
        points = make_points(shape, n, d, k)
        start = STARTS["random"](points, k, np.random.RandomState(1)).centroids
        ours = quickest(partial(our_inertia, points, k, start))
        peer = min(quickest(partial(fit, points, k, init=start, algorithm=each)) for each in ("lloyd", "elkan"))
        rounds = kmeans(points, k, start).iterations
        rows.append(row(f"{shape}, {n:,} × {d}, k = {k}, {rounds} rounds", ours, peer))
    return [*rows, geometric_mean("kmeans", rows)]


def measure_others():
    """scikit-learn's k-means++ is set to the plain sampling that ours does, wherever it can be."""
    flat, wide = make_points("blobs", 500_000, 2, 30), make_points("blobs", 100_000, 50, 30)
    labels = kmeans(wide[:5000], 8).labels

    def plus_plus(points):
        return (
            lambda: PreparedPoints(points).place(30, "k-means++", np.random.RandomState(0)),
            lambda: kmeans_plusplus(points, 30, random_state=0, n_local_trials=1),
        )

    pairs = {
        "k-means++, 500,000 × 2, k = 30": plus_plus(flat),
        "k-means++, 100,000 × 50, k = 30": plus_plus(wide),
        "silhouette, 5,000 × 50": (
            lambda: silhouette(wide[:5000], labels),
            lambda: silhouette_score(wide[:5000], labels),
        ),
    }
    return side_by_side(pairs)


def measure_growth():
    points = make_points("overlapping", 1_000_000, 10, 10)
    tenth, whole = (quickest(partial(our_inertia, points[:n], 10, points[:10], max_iter=8)) for n in (10**5, 10**6))
    return [
        row("`kmeans` on 100,000 × 10, and on 1,000,000 × 10, 8 rounds", tenth, whole),
        Row("Peak memory of `kmeans`, 1,000,000 × 10", peak_megabytes(), None, "MB"),
    ]


def peak_megabytes():
    """Of a run on a million points of 10 columns, the caller's array included."""
    points = make_points("uniform", 1_000_000, 10, 10)
    tracemalloc.start()
    our_inertia(points, 10, "k-means++")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (peak + points.nbytes) / 1e6
