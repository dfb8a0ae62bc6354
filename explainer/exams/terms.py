"""One value in a key's arithmetic, and how far from it a careful student may come."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explainer.core import Floats
from explainer.lessons.digits import are_small_integers, spreads
from explainer.scenarios import Run
from explainer.scenarios.values import lookup

# Working to four significant digits stays within this share of a key, and within half of it for one term.
SHARE = 0.002
# A share of 0 is no tolerance at all, so a key of 0 has this one.
FOR_ZERO = 0.0005
_IN_CLUSTERED_SPACE = ("points", "centroids")
_IN_DATA_UNITS = ("rows", "means", "column_means", "column_minimums", "column_maximums")
_LENGTHS = ("distances", "margins", "matrix", "heights", "height", "merges", "cost", "column_spreads")
_SQUARES = ("squared_distances", "inertia", "inertias", "best_inertia", "inertia_for_k", "covariances")
# These distances are 1 less a ratio, so their error does not follow the data's units.
_RATIO_METRICS = ("cosine", "correlation", "hamming", "jaccard")


@dataclass(frozen=True)
class Term:
    """The `path` steps[2].centroids[0][1] has the `step` 2, the `name` centroids and the `items` 0 and 1."""

    run: Run
    path: str

    @property
    def step(self) -> int | None:
        found = re.match(r"steps\[(.*?)\]", self.path)
        return int(found[1]) % len(self.run.trace.steps) if found else None

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2].partition("[")[0]

    @property
    def items(self) -> list[int]:
        return [int(item) for item in re.findall(r"\[(.*?)\]", self.path.rpartition(".")[2])]

    @cached_property
    def value(self) -> float:
        value = lookup(self.run, self.path)
        assert isinstance(value, int | float)
        return value

    @property
    def space(self) -> Floats | None:
        """The rows that it is a coordinate among, if it is one."""
        if self.name in _IN_CLUSTERED_SPACE:
            return self.run.points[self.run.drawn]
        return self.run.source.values[self.run.drawn] if self.name in _IN_DATA_UNITS else None

    @property
    def is_scaled(self) -> bool:
        return bool(self.run.scaling or self.run.dataset.source)

    @property
    def is_data(self) -> bool:
        """Whether a student reads it, and does not work it out."""
        as_read = "matrix" if self.run.source.is_matrix else "rows" if self.is_scaled else "points"
        return self.name in ("rows", as_read)

    def error(self) -> float:
        """How far from it a student may come, who works it out from the points."""
        size, name = abs(self.value), self.name
        if (space := self.space) is not None:
            return float(self._coordinate_errors(space, size)[self.items[-1]])
        gap = self.distance_error()
        least = gap if name in _LENGTHS else 2 * math.sqrt(size) * gap + gap**2 if name in _SQUARES else FOR_ZERO
        return for_whole(max(size * SHARE / 2, least), size)

    def distance_error(self) -> float:
        """How far rounding may move one distance in its run."""
        if self.run.trace.metric in _RATIO_METRICS:
            return SHARE / 2
        points = self.run.source.values if self.name == "column_spreads" else self.run.points
        # Small whole numbers are exact, so only their means are rounded.
        return math.hypot(*self._coordinate_errors(points[self.run.drawn], 0)) / (
            4 if are_small_integers(points) else 1
        )

    def before(self, step: int) -> float:
        """What it would be if the run had stopped at `step`."""
        if self.name == "means" and not self.run.dataset.source:
            return float(self.run.to_data_units(self.run.trace.steps[step].centroids)[tuple(self.items)])
        if self.name == "centroids" if self.step is None else self.step > step:
            return Term(self.run, f"steps[{step}].{self.path.rpartition('.')[2]}").value
        return self.value

    def _coordinate_errors(self, space: Floats, size: float) -> Floats:
        """They follow a column's spread, so that a key of 0 has some room, and one far from 0 has not too much."""
        usual = np.maximum(np.median(np.abs(space), axis=0), size)
        return SHARE * np.where((usual == 0) | self.is_scaled, spreads(space), np.minimum(spreads(space), usual))


def for_whole(tolerance: float, size: float) -> float:
    """Students keep every digit before the decimal point, so a whole number is never out by more than a half."""
    return min(tolerance, 0.5) if round(size, 9) % 1 == 0 else tolerance
