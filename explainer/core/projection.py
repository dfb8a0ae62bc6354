"""Principal components: the flat view that keeps most of the points' spread."""

from dataclasses import dataclass

import numpy as np

from explainer.core.arrays import Floats, blocks


@dataclass(frozen=True)
class Components:
    """`axes` holds one unit vector a row, through `mean`; `explained` is each one's share of the variance."""

    mean: Floats
    axes: Floats
    explained: Floats

    def project(self, points: Floats) -> Floats:
        return (points - self.mean) @ self.axes.T


def principal_components(points: Floats, count: int = 2) -> Components:
    """The `count` directions of greatest variance, or one a column if there are fewer columns."""
    mean = points.mean(axis=0)
    scatter = np.zeros((len(mean), len(mean)))
    for block in blocks(len(points), len(mean), 1 << 20):
        centred = points[block] - mean
        scatter += centred.T @ centred
    variances, vectors = np.linalg.eigh(scatter)
    variances, axes = np.maximum(variances[::-1], 0), vectors.T[::-1][:count]
    # An axis may point either way, so make its largest entry positive. Of entries that are equal to nine places,
    # the first counts as the largest, so that every machine makes the same choice.
    largest = np.abs(axes).round(9).argmax(axis=1)
    axes = axes * np.sign(axes[np.arange(len(axes)), largest])[:, None]
    return Components(mean, axes, variances[:count] / (variances.sum() or 1.0))
