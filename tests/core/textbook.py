"""k-means as a textbook gives it, and awkward data to hold the real thing against it."""

import numpy as np


def squared_table(points, centroids):
    table = np.zeros((len(points), len(centroids)))
    for column in range(points.shape[1]):
        table += (points[:, column, None] - centroids[:, column]) ** 2
    return table


def plain_loop(points, centroids, max_iter):
    """(phase, centroids, labels, inertia) for every step, in Python's own floats and loops."""

    def squared(point, centroid):
        total = 0.0
        for x, c in zip(point, centroid, strict=True):
            total += (x - c) * (x - c)
        return total

    def record(phase):
        inertia = 0.0
        for point, label in zip(points, labels, strict=True):
            inertia += squared(point, centroids[label])
        steps.append((phase, centroids, labels, inertia))

    def mean(members):
        sums = [0.0] * len(members[0])
        for point in members:
            sums = [total + x for total, x in zip(sums, point, strict=True)]
        return [total / len(members) for total in sums]

    steps, labels = [("start", centroids, None, None)], None
    for updates in range(max_iter + 1):
        before = labels
        labels = [min(range(len(centroids)), key=lambda j: squared(point, centroids[j])) for point in points]
        record("assign")
        if labels == before or updates == max_iter:
            break
        groups = [[p for p, label in zip(points, labels, strict=True) if label == j] for j in range(len(centroids))]
        centroids = [mean(group) if group else old for group, old in zip(groups, centroids, strict=True)]
        record("update")
    return steps


def _blobs(random, n, d):
    return random.uniform(-6, 6, (7, d))[random.randint(7, size=n)] + random.randn(n, d)


def _with_outliers(random, n, d):
    points = random.randn(n, d)
    points[random.randint(n, size=3)] *= [[1e6], [1e12], [-1e13]]
    return points


SHAPES = {
    "blobs": _blobs,
    "ties": lambda random, n, d: random.randint(6, size=(n, d)).astype(float),
    "one decimal": lambda random, n, d: random.randint(40, size=(n, d)) / 10,
    "far away": lambda random, n, d: 1.7e9 + _blobs(random, n, d),
    "far apart": lambda random, n, d: random.randn(n, d) + 1e5 * random.randint(2, size=(n, 1)),
    "very far apart": lambda random, n, d: random.randn(n, d) + 1e10 * random.randint(2, size=(n, 1)),
    "outliers": _with_outliers,
    "long tails": lambda random, n, d: np.exp(2 * random.randn(n, d)),
    "mixed units": lambda random, n, d: random.randn(n, d) * 10.0 ** random.randint(-8, 8, d),
    "small": lambda random, n, d: 1e-12 * _blobs(random, n, d),
    "tiny": lambda random, n, d: 1e-40 * _blobs(random, n, d),
    "underflowing": lambda random, n, d: 1e-161 * _blobs(random, n, d),
    "large": lambda random, n, d: 1e14 * _blobs(random, n, d),
    "huge": lambda random, n, d: 1e140 * _blobs(random, n, d),
}
