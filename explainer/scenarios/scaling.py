"""The scales that a scenario may cluster on, so that a column's units do not decide the clusters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explainer.core import Floats

Kind = Literal["standard", "range", "log", "log1p"]
# A logarithm needs values above these.
FLOORS = {"log": 0, "log1p": -1}


@dataclass(frozen=True, eq=False)
class Scaling:
    """clustered = (value - offset) / scale, column by column. The logarithmic kinds ignore those two."""

    offset: Floats
    scale: Floats
    kind: Kind = "standard"

    def apply(self, values: Floats) -> Floats:
        if self.kind == "log":
            return np.log10(values)
        if self.kind == "log1p":
            return np.log1p(values)
        scaled = values - self.offset
        scaled /= self.scale
        return scaled

    def undo(self, points: Floats) -> Floats:
        return 10.0**points if self.kind == "log" else points * self.scale + self.offset

    @property
    def document(self) -> dict[str, object]:
        """The `scaling` of the trace format, which pages read too."""
        return {"offset": self.offset, "scale": self.scale} | ({} if self.kind == "standard" else {"kind": self.kind})

    def string(self, prefix: str) -> str:
        """The key of a sentence that has a wording for each kind, such as `player.note_log`."""
        return prefix + ("scaled" if self.kind == "standard" else self.kind)


def standard_scaling(values: Floats) -> Scaling:
    """Mean 0 and standard deviation 1. A constant column becomes exactly 0, however its mean rounds."""
    constant = values.min(axis=0) == values.max(axis=0)
    deviation = values.std(axis=0)
    offset = np.where(constant, values[0], values.mean(axis=0))
    return Scaling(offset, np.where(constant | (deviation == 0), 1.0, deviation))


def range_scaling(values: Floats) -> Scaling:
    """From 0 to 1. A constant column becomes 0."""
    width = np.ptp(values, axis=0)
    return Scaling(values.min(axis=0), np.where(width == 0, 1.0, width), "range")


def log_scaling(values: Floats) -> Scaling:
    """A distance of 1 is a factor of ten."""
    return Scaling(np.zeros(values.shape[1]), np.ones(values.shape[1]), "log")


def log1p_scaling(values: Floats) -> Scaling:
    """The natural logarithm of 1 + the value, which keeps 0 at 0."""
    return Scaling(np.zeros(values.shape[1]), np.ones(values.shape[1]), "log1p")


SCALINGS: dict[str, Callable[[Floats], Scaling]] = {
    "standard": standard_scaling,
    "range": range_scaling,
    "log": log_scaling,
    "log1p": log1p_scaling,
}
# A page can undo one of these by itself, so it shows such a run in the data's own units.
REVERSIBLE = ("standard", "range", "log")
