"""Gaussians: fitting one to weighted points, and their densities. `columns` are the points as (d, n)."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from explainer.core.arrays import Floats, blocks
from explainer.core.trace import Step

# This is added to every component's total share, so that a component with no points keeps a weight above 0.
LEAST_SHARE = 10 * float(np.finfo(float).eps)


class Mixture(NamedTuple):
    """`covariances` is (k, d, d) when full, (k, d) when diagonal, and (k,) when spherical."""

    weights: Floats
    means: Floats
    covariances: Floats

    @classmethod
    def at(cls, step: Step) -> "Mixture":
        return cls(step.marks["weights"], step.centroids, step.marks["covariances"])


def full_covariances(covariances: Floats, columns: int) -> Floats:
    """As (k, d, d), whatever their kind."""
    return covariances if covariances.ndim == 3 else covariances.reshape(len(covariances), -1, 1) * np.eye(columns)


def fit(columns: Floats, weights: Floats, kind: str, reg_covar: float) -> tuple[Floats, Floats]:
    """The mean and covariance of the points, with weights that add up to 1. Each variance gains `reg_covar`."""
    # With many columns, most weights are too small to change the result, and it is quicker to leave those points out.
    if len(rows := (weights > 1e-25).nonzero()[0]) < len(weights) / 2:
        columns, weights = columns.take(rows, axis=1), weights[rows]
    mean = columns @ weights
    offsets = columns - mean[:, None]
    if kind == "full":
        offsets *= np.sqrt(weights)
        return mean, np.asarray(offsets @ offsets.T + reg_covar * np.eye(len(mean)))
    variances = np.square(offsets, out=offsets) @ weights + reg_covar
    return mean, np.asarray(variances if kind == "diag" else variances.mean())


@np.errstate(over="ignore")
def log_density(columns: Floats, mean: Floats, covariance: Floats) -> Floats:
    if covariance.ndim == 2:
        try:
            root = np.linalg.cholesky(covariance)
        except np.linalg.LinAlgError:
            raise ValueError(
                "a component has become flat, at a scale too large to measure. Standardise the columns, "
                'or use covariance = "diag".'
            ) from None
        standardise, spreads = partial(np.matmul, np.linalg.inv(root)), root.diagonal()
    else:
        spreads = np.broadcast_to(np.sqrt(covariance), len(mean))
        standardise = partial(np.multiply, 1 / spreads[:, None])
    squared = np.empty(columns.shape[1])
    for block in blocks(len(squared), len(mean), 20_000):
        offsets = standardise(columns[:, block] - mean[:, None])
        np.einsum("ij,ij->j", offsets, offsets, out=squared[block])
    return -0.5 * squared - float(np.log(spreads * math.sqrt(2 * math.pi)).sum())


def normalised(logs: Floats) -> tuple[Floats, float]:
    """The (k, n) shares and the mean log-likelihood, from the logarithms of weight × density. It overwrites them."""
    # The density at a far point rounds to 0. Dividing each point's densities by its largest avoids 0 / 0.
    largest = logs.max(axis=0)
    if not math.isfinite(sum_of_largest := largest.sum()):
        raise ValueError("a point is too far from every component to measure. Standardise the columns.")
    logs -= largest
    # A share below exp(-300) changes no result, and would be a subnormal number, on which processors are slow.
    shares = np.exp(logs.clip(-300, 0, out=logs), out=logs)
    totals = shares.sum(axis=0)
    shares *= 1 / totals
    return shares, float(sum_of_largest + np.log(totals).sum()) / len(totals)
