"""How to draw the clustered space flat."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from explainer.core import Floats
from explainer.core.projection import principal_components


@dataclass(frozen=True, eq=False)
class Plane:
    """The two rows of `axes` span the plane, through `origin`. `explained` is its share of the variance, 0 to 1."""

    kind: Literal["line", "columns", "components"]
    origin: Floats
    axes: Floats
    explained: float

    def project(self, points: Floats) -> Floats:
        """(..., d) to (..., 2). One column lies along y = 0."""
        return (points - self.origin) @ self.axes.T


def plane_through(points: Floats) -> Plane:
    columns = points.shape[1]
    if columns <= 2:
        return Plane("line" if columns == 1 else "columns", np.zeros(columns), np.eye(2, columns), 1.0)
    components = principal_components(points)
    return Plane("components", components.mean, components.axes, float(components.explained.sum()))
