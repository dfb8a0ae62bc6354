"""Standard scores, so that a column's units do not decide the clusters."""

from dataclasses import dataclass

import numpy as np

from explainer.core import Floats


@dataclass(frozen=True, eq=False)
class Scaling:
    """clustered = (value - offset) / scale, column by column."""

    offset: Floats
    scale: Floats

    def apply(self, values: Floats) -> Floats:
        scaled = values - self.offset
        scaled /= self.scale
        return scaled

    def undo(self, points: Floats) -> Floats:
        return points * self.scale + self.offset


def standard_scaling(values: Floats) -> Scaling:
    """Mean 0 and standard deviation 1. A constant column becomes exactly 0, however its mean rounds."""
    constant = values.min(axis=0) == values.max(axis=0)
    deviation = values.std(axis=0)
    offset = np.where(constant, values[0], values.mean(axis=0))
    return Scaling(offset, np.where(constant | (deviation == 0), 1.0, deviation))
