"""What a scenario does to its columns before it clusters them: each of its scales in turn, and then `pca`."""

from dataclasses import dataclass, field, replace

import numpy as np

from explainer.core import Floats
from explainer.core.projection import Components, principal_components
from explainer.scenarios.dataset import Dataset
from explainer.scenarios.scaling import FLOORS, REVERSIBLE, SCALINGS, Scaling

# A prepared column is named by a formula, such as z(log1p(milk)), which needs no translation.
_FUNCTIONS = {"standard": "z", "range": "minmax", "log": "log10", "log1p": "log1p"}


@dataclass(eq=False)
class Preparation:
    scalings: list[Scaling] = field(default_factory=list)
    components: Components | None = None

    @property
    def keeps_units(self) -> bool:
        """Whether figures can show the clustered points in the data's own units."""
        return not self.components and len(self.scalings) <= 1 and all(s.kind in REVERSIBLE for s in self.scalings)

    def apply(self, values: Floats, columns: list[str], what: str) -> Floats:
        """Prepare other rows in the same way as the data. `what` begins the message if they do not fit."""
        for scaling in self.scalings:
            _check_floor(scaling.kind, values, columns, what)
            values = scaling.apply(values)
        return self.components.project(values) if self.components else values

    def dataset(self, source: Dataset, points: Floats) -> Dataset:
        """The prepared points as a dataset of their own, for figures that cannot show the data's units."""
        columns = source.columns
        for scaling in self.scalings:
            columns = [f"{_FUNCTIONS[scaling.kind]}({name})" for name in columns]
        if self.components:
            columns = [f"PC{number + 1}" for number in range(points.shape[1])]
        return replace(source, values=points, columns=columns, tile=None, source=source)


def prepare(dataset: Dataset, scales: list[str], pca: int | None) -> tuple[Preparation, Floats]:
    """The preparation that suits this data, and the points that it gives. ValueError names the setting at fault."""
    preparation, points = Preparation(), dataset.values
    for kind in scales:
        _check_floor(kind, points, dataset.columns, "'scale' does not suit this data")
        preparation.scalings.append(SCALINGS[kind](points))
        points = preparation.scalings[-1].apply(points)
    if pca:
        if pca > points.shape[1]:
            raise ValueError(f"pca is {pca}, but there are only {points.shape[1]} columns. Lower it.")
        preparation.components = principal_components(points, pca)
        points = preparation.components.project(points)
    return preparation, points


def _check_floor(kind: str, values: Floats, columns: list[str], what: str) -> None:
    if kind in FLOORS and (lowest := np.min(values, axis=0)).min() <= FLOORS[kind]:
        raise ValueError(
            f"{what}. A {kind} scale needs values above {FLOORS[kind]}, "
            f"but '{columns[lowest.argmin()]}' goes down to {lowest.min():g}."
        )
