"""Runs a scenario's algorithm on its data, whether that is points, prepared points or a matrix of distances."""

from dataclasses import replace
from typing import Any

import numpy as np

from explainer.core import Floats, Trace
from explainer.core.distances import PRECOMPUTED
from explainer.errors import suggest
from explainer.scenarios.algorithms import ALGORITHMS, MEASURING
from explainer.scenarios.dataset import Dataset
from explainer.scenarios.preparation import Preparation, prepare
from explainer.scenarios.schema import Scenario


def data_problems(spec: Scenario, source: Dataset) -> list[tuple[str, str]]:
    """Settings that do not suit this kind of data: the key at fault in each case, and what to do."""
    preparing = [key for key, given in (("scale", spec.scales), ("pca", spec.pca)) if given]
    if source.image:
        return [(key, f"a photo is clustered in plain RGB. Remove '{key}'.") for key in preparing]
    if not source.is_matrix:
        advice = "Give it as 'matrix' under [data], or choose another metric."
        return [("metric", f"this metric needs a matrix of distances. {advice}")] * (spec.metric == PRECOMPUTED)
    problems = [
        (key, f"'{key}' needs coordinates, and a matrix of distances has none. Remove it.") for key in preparing
    ]
    if spec.algorithm not in MEASURING:
        advice = f"Set 'algorithm' to one that needs only distances: {', '.join(MEASURING)}."
        problems.append(("algorithm", f"{spec.algorithm} needs coordinates, and a matrix has none. {advice}"))
    if spec.metric not in (None, PRECOMPUTED):
        problems.append(("metric", "a matrix already holds the distances. Remove 'metric'."))
    return problems


def cluster(spec: Scenario, source: Dataset) -> dict[str, Any]:
    """The fields of the Run that these settings give. ValueError names the setting at fault first."""
    if source.is_matrix:
        spec = spec.model_copy(update={"metric": PRECOMPUTED})
    preparation, points = prepare(source, spec.scales, spec.pca)
    settings = spec.settings
    if isinstance(spec.init, list):
        settings["init"] = _start(spec.init, source, preparation, points)
    trace = ALGORITHMS[spec.algorithm].function(points, **settings)
    fields = {"spec": spec, "trace": trace, "preparation": preparation}
    if source.is_matrix:
        return fields | {"dataset": mapped(source, trace), "scaling": None}
    if preparation.keeps_units:
        return fields | {"dataset": source, "scaling": next(iter(preparation.scalings), None)}
    return fields | {"dataset": preparation.dataset(source, trace.points), "scaling": None}


def mapped(matrix: Dataset, trace: Trace) -> Dataset:
    """The map of a matrix, as the dataset that figures draw."""
    return replace(matrix, values=trace.points, columns=trace.columns, is_matrix=False, source=matrix)


def _start(init: list[Any], source: Dataset, preparation: Preparation, points: Floats) -> Floats | list[int]:
    """The first centroids in the clustered space, or for a matrix, the rows of the first medoids."""
    if source.is_matrix or isinstance(init[0], str):
        rows = [_row_called(item, source) for item in init]
        return rows if source.is_matrix else points[rows]
    start, columns = np.array(init, dtype=float), source.columns
    if start.shape[1] != len(columns):
        raise ValueError(
            f"each centroid in 'init' needs {len(columns)} coordinates "
            f"({', '.join(columns[:8])}), not {start.shape[1]}."
        )
    prepared = preparation.apply(start, columns, "'init' is in the data's units, so it must suit the scale")
    if preparation.components:
        # A medoid must equal its row exactly, and the projection of one row may round differently from that of all.
        for centroid, values in zip(prepared, start, strict=True):
            for row in np.flatnonzero((source.values == values).all(axis=1))[:1]:
                centroid[:] = points[row]
    return prepared


def _row_called(item: str | list[float], source: Dataset) -> int:
    """A row by its name. Rows that have no names are numbered from 1, as on a page."""
    names = source.names or [str(row + 1) for row in range(len(source.values))]
    name = item if isinstance(item, str) else ", ".join(f"{number:g}" for number in item)
    if name not in names:
        raise ValueError(f"init lists '{name}', but no row has that name. {suggest(name, names)}")
    if names.count(name) > 1:
        raise ValueError(f"init lists '{name}', but several rows have that name. Rename one.")
    return names.index(name)
