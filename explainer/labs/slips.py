"""The known slips, each as the function that makes it. A result that equals a slip's is given its name."""

from collections.abc import Callable
from typing import Any

import numpy as np

from explainer.core.arrays import Floats, Ints
from explainer.core.distances import squared_distances
from explainer.core.kmeans import lloyd
from explainer.labs.steps import Assign, Update, inertia


def _nearest_by(distance: Callable[[Floats], Floats]) -> Assign:
    """`distance` takes the (n, d) differences from one centroid."""
    return lambda points, centroids: np.argmin([distance(points - centroid) for centroid in centroids], axis=0)


def _centred_on(centre: Callable[[Floats], Any]) -> Update:
    """`centre` takes the points of one cluster."""

    def update(points: Floats, labels: Ints, centroids: Floats) -> Floats:
        moved = centroids.copy()
        for cluster in set(labels.tolist()):
            moved[cluster] = centre(points[labels == cluster])
        return moved

    return update


def _emptied_to(value: float) -> Update:
    return lambda points, labels, centroids: lloyd.update(points, labels, np.full_like(centroids, value))


def _in_32_bits(squares: Any) -> Any:
    """What a sum of squares comes to in integers, which have only 32 bits in a browser."""
    return np.where(squares < 2**31, squares, (squares + 2**31) % 2**32 - 2**31)


def _first_only(made: Any, rest: Any) -> Any:
    """What a loop leaves when it returns after its first turn."""
    return np.concatenate([made[:1], rest[1:]])


# Where two give the same result, the first is named.
ASSIGN: list[tuple[str, Assign]] = [
    ("tie", lambda points, centroids: len(centroids) - 1 - squared_distances(points, centroids[::-1]).argmin(axis=1)),
    ("overflow", _nearest_by(lambda gaps: _in_32_bits((gaps**2).sum(axis=1)))),
    # The root of a negative number is NaN, which argmin takes for the least.
    ("overflow", _nearest_by(lambda gaps: np.maximum(_in_32_bits((gaps**2).sum(axis=1)), -1))),
    ("farthest", lambda points, centroids: squared_distances(points, centroids).argmax(axis=1)),
    ("from_one", lambda points, centroids: lloyd.assign(points, centroids) + 1),
    ("manhattan", _nearest_by(lambda gaps: np.abs(gaps).sum(axis=1))),
    ("signed", _nearest_by(lambda gaps: gaps.sum(axis=1))),
    ("square_of_sum", _nearest_by(lambda gaps: gaps.sum(axis=1) ** 2)),
    ("two_columns", _nearest_by(lambda gaps: (gaps[:, :2] ** 2).sum(axis=1))),
    ("axis", lambda points, centroids: squared_distances(points, centroids).argmin(axis=0)),
    ("axis", lambda points, centroids: sum((points - centroid) ** 2 for centroid in centroids).argmin(axis=1)),  # type: ignore[union-attr]
    ("axis", lambda points, centroids: np.array([((points - c) ** 2).sum(axis=0) for c in centroids]).argmin(axis=1)),
    ("axis", lambda points, centroids: np.asarray(squared_distances(points, centroids).argmin())),
    ("distances", lambda points, centroids: squared_distances(points, centroids).min(axis=1)),
    ("distances", lambda points, centroids: np.sqrt(squared_distances(points, centroids).min(axis=1))),
    ("first_only", lambda points, centroids: lloyd.assign(points[:1], centroids)),
    ("first_only", lambda points, centroids: lloyd.assign(points[:1], centroids)[0]),
    ("first_only", lambda points, centroids: _first_only(lloyd.assign(points, centroids), np.zeros(len(points), int))),
]

UPDATE: list[tuple[str, Update]] = [
    ("empty_zero", _emptied_to(0)),
    ("unmoved", lambda points, labels, centroids: centroids),
    ("median", _centred_on(lambda members: np.median(members, axis=0))),
    ("whole", _centred_on(lambda members: np.trunc(members.mean(axis=0)))),
    ("whole", _centred_on(lambda members: np.floor(members.mean(axis=0)))),
    ("whole", _centred_on(lambda members: np.round(members.mean(axis=0)))),
    ("axis", _centred_on(np.mean)),
    ("sum", _centred_on(lambda members: members.sum(axis=0))),
    ("all_points", lambda points, *rest: _centred_on(lambda some: some.sum(axis=0) / len(points))(points, *rest)),
    ("first_only", lambda points, labels, centroids: _first_only(lloyd.update(points, labels, centroids), centroids)),
    ("first_only", lambda points, labels, old: _first_only(lloyd.update(points, labels, old), np.zeros_like(old))),
]

INERTIA: list[tuple[str, Callable[[Floats, Ints, Floats], float]]] = [
    ("unsquared", lambda points, labels, centroids: np.linalg.norm(points - centroids[labels], axis=1).sum()),
    ("root", lambda points, labels, centroids: inertia(points, labels, centroids) ** 0.5),
    ("manhattan", lambda points, labels, centroids: np.abs(points - centroids[labels]).sum()),
    ("mean", lambda points, labels, centroids: inertia(points, labels, centroids) / len(points)),
    ("mean", lambda points, labels, centroids: inertia(points, labels, centroids) / points.size),
    ("nearest", lambda points, labels, centroids: squared_distances(points, centroids).min(axis=1).sum()),
    ("every_centroid", lambda points, labels, centroids: squared_distances(points, centroids).sum()),
    ("square_of_sum", lambda points, labels, centroids: ((points - centroids[labels]).sum(axis=1) ** 2).sum()),
    ("two_columns", lambda points, labels, centroids: inertia(points[:, :2], labels, centroids[:, :2])),
    ("first_only", lambda points, labels, centroids: inertia(points[:1], labels[:1], centroids)),
    ("first_only", lambda points, labels, centroids: inertia(points[labels == 0], labels[labels == 0], centroids)),
    ("overflow", lambda points, labels, centroids: _in_32_bits(inertia(points, labels, centroids))),
]

# These show on any irregular points. The others need a tie, an empty cluster, large numbers or a long run.
ALWAYS_SHOWN = {name for name, _ in (*ASSIGN, *UPDATE, *INERTIA)} - {"tie", "empty_zero", "overflow"}
