"""Rough distances, many times quicker than the textbook's, for ruling out the pairs of points that are far apart.

Each kind gives lower bounds in units of its own, and can turn them into upper bounds.
"""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from explainer.core.arrays import Floats, Ints, blocks
from explainer.core.fast.distance_bounds import DistanceBounds, Precision, lower_bounds, upper_allowance

Amounts = NDArray[Any]


class RoughDistances(Protocol):
    def at_least(self, rows: Ints, others: slice) -> Amounts:
        """Lower bounds on the distances from `rows` to `others`, as a table."""

    def at_most(self, lower: Amounts, rows: Ints) -> Amounts:
        """The upper bound that goes with each lower bound. `rows` says which row each was measured from."""

    def units(self, distance: float) -> float: ...


def rough_distances(points: Floats, metric: str, distance: float) -> RoughDistances:
    """A kind that is precise enough for pairs at about this distance."""
    return WholeNumberDistances(points) if metric == "manhattan" else ProductDistances(points, distance)


class ProductDistances:
    """Squared Euclidean distances from a matrix product."""

    def __init__(self, points: Floats, distance: float) -> None:
        bounds = DistanceBounds(points)
        single = bounds.suits_single(points[:1])
        single = single and 4 * float(np.median(upper_allowance(bounds.single[::16], 1)[0])) < distance * distance
        precision: Precision = np.float32 if single else np.float64
        self.rows, self.weights = bounds.rows(slice(None), precision), bounds.weights(points, precision)
        self.slack, self.stretch = upper_allowance(self.rows, 1)

    def at_least(self, rows: Ints, others: slice) -> Amounts:
        strip = self.rows[others]
        return lower_bounds(strip, self.weights.take(rows, axis=0), np.empty((len(rows), len(strip)), strip.dtype))

    def at_most(self, lower: Amounts, rows: Ints) -> Amounts:
        return (lower + self.slack.take(rows)) * self.stretch

    def units(self, distance: float) -> float:
        return min(distance * distance, float(np.finfo(self.rows.dtype).max) / 4)


class WholeNumberDistances:
    """Manhattan distances as 16-bit whole numbers, which a processor adds four times as quickly as floats."""

    def __init__(self, points: Floats) -> None:
        shifted = points.T - points.min(axis=0)[:, None]
        self.step = max(float(shifted.max(axis=1).sum()) / 30_000, 1e-300)
        self.columns = np.ascontiguousarray(shifted / self.step, np.int16)
        # Each column's difference is wrong by less than one step.
        self.error = len(self.columns) + 1

    def at_least(self, rows: Ints, others: slice) -> Amounts:
        strip, these = self.columns[:, others], self.columns.take(rows, axis=1)
        table = np.full((len(rows), strip.shape[1]), -self.error, np.int16)
        for block in blocks(len(rows), strip.shape[1], 200_000):
            total, difference = table[block], np.empty_like(table[block])
            for column, own in zip(strip, these[:, block, None], strict=True):
                total += np.abs(np.subtract(column, own, out=difference), out=difference)
        return table

    def at_most(self, lower: Amounts, rows: Ints) -> Amounts:
        return lower + 2 * self.error

    def units(self, distance: float) -> float:
        return min(distance / self.step, 32_500)
