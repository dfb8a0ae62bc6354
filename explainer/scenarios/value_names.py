"""Every value that a lesson can show or a scenario can expect: one line each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np

from explainer.core import Floats, Step
from explainer.core.distances import reach, squared_distances
from explainer.core.gaussian_mixture import Mixture, bic, reg_covar_of, shares_of
from explainer.core.kmeans.lloyd import update
from explainer.core.measures import normalised_mutual_information, purity
from explainer.scenarios.algorithms import ALGORITHMS, Feature
from explainer.scenarios.run import Run

Subject = TypeVar("Subject")
Value = Callable[[Run], object]


def parts_of(subject: Subject, table: Mapping[str, Callable[[Subject], object]]) -> dict[str, object]:
    """Named values. One that is a function is called only when a path reaches it."""
    return {name: partial(value, subject) for name, value in table.items()}


@dataclass(frozen=True)
class ByK:
    """A value for each k, which counts from 1."""

    value_at: Callable[[int], object]


@dataclass(frozen=True)
class ByRow:
    """A value for each row, step or outcome, worked out only for the one that is asked for."""

    value_at: Callable[[int], object]
    count: int

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, row: int) -> object:
        return self.value_at(row)


def _needed(value: Any, lack: str) -> Any:
    if value is None:
        raise ValueError(f"this scenario has no {lack}.")
    return value


def _groups(run: Run) -> Any:
    return _needed(run.dataset.groups, "known groups. Name a column of them with 'label'")


def _table(run: Run) -> Any:
    return _needed(None if run.source.is_matrix else run.source, "coordinates, since its data is a matrix")


def _components(run: Run) -> Any:
    return _needed(run.preparation.components, "principal components. Ask for some with 'pca'")


def _explained(run: Run) -> float:
    components = run.preparation.components
    return run.plane.explained * (float(components.explained.sum()) if components else 1)


def _means(run: Run) -> Floats:
    """A prepared centroid cannot always be turned back into the data's units, so its members are averaged instead."""
    if not run.dataset.source:
        return run.to_data_units(run.trace.centroids)
    values, trace = run.source.values, run.trace
    if trace.medoids is not None:
        return values[trace.medoids]
    _needed(trace.sizes.all() or None, "mean for one of its clusters, which is empty")
    return update(values, trace.labels, np.zeros((trace.k, values.shape[1])))


def _photo(run: Run) -> Any:
    return _needed(run.dataset.image, "photo. Name one with 'image'")


def _outcomes(run: Run) -> ByRow:
    found = run.measures.outcomes()
    return ByRow(lambda index: vars(found[index]) | {"share": found[index].count / _tries(run)}, len(found))


def _tries(run: Run) -> int:
    return sum(outcome.count for outcome in run.measures.outcomes())


def _needing(feature: Feature, values: Mapping[str, Value]) -> dict[str, Value]:
    """These values, as an error that says why for a run that lacks the feature."""

    def checked(name: str, value: Value, run: Run) -> object:
        if lack := run.lack(feature, f"the value '{name}'"):
            raise ValueError(lack)
        return value(run)

    return {name: partial(checked, name, value) for name, value in values.items()}


def _setting(name: str, run: Run) -> object:
    if name not in run.spec.settings:
        raise ValueError(f"'{run.name}' has no setting '{name}'. It has: {', '.join(run.spec.settings) or 'none'}.")
    if name == "reg_covar":
        return reg_covar_of(run.trace)
    return run.trace.init if name == "init" else run.spec.settings[name]


def _sizes(run: Run) -> Any:
    return _needed(run.trace.sizes if run.trace.k else None, "clusters: every point is noise")


def _last_mark(run: Run, name: str) -> Any:
    return run.trace.steps[-1].marks[name]


def _shares(run: Run, step: Step) -> ByRow:
    return ByRow(lambda row: shares_of(run.points[[row]], Mixture.at(step))[0], len(run.points))


def _kinds(run: Run) -> list[str]:
    core = set(_last_mark(run, "core").tolist())
    return ["core" if row in core else "noise" if label < 0 else "border" for row, label in enumerate(run.trace.labels)]


def _neighbours(run: Run) -> ByRow:
    def count(row: int) -> int:
        return int((run.trace.between([row]) <= reach(_last_mark(run, "radius"))).sum())

    return ByRow(count, len(run.points))


def _distances(run: Run) -> object:
    if "swaps" not in run.features and (lack := run.lack("centroids", "the value 'distances'")):
        raise ValueError(lack)
    return run.trace.distances


def _merges(run: Run) -> Any:
    return run.trace.merges


def _step(run: Run, step: Step) -> dict[str, object]:
    """A step has a value for each thing that it holds."""
    values = parts_of(step, STEP_VALUES)
    if "lloyd" in run.features:
        values |= {"inertia": lambda: step.inertia, "inertias": lambda: step.inertias}
    else:
        values |= step.measures | step.marks
    if len(step.centroids) and not run.source.is_matrix:
        squares = ByRow(lambda row: squared_distances(run.points[[row]], step.centroids)[0], len(run.points))
        values |= {"centroids": step.centroids, "squared_distances": squares}
    if "shares" in run.features:
        values["shares"] = _shares(run, step)
    return values


STEP_VALUES: dict[str, Callable[[Step], object]] = {
    "phase": lambda step: step.phase,
    "round": lambda step: step.round,
    "labels": lambda step: step.labels,
    "sizes": lambda step: step.sizes,
    "switched": lambda step: len(step.changed),
    "changed": lambda step: step.changed,
    "to": lambda step: step.to,
}

RUN_VALUES: dict[str, Value] = {
    # The settings
    **{name: partial(_setting, name) for algorithm in ALGORITHMS.values() for name in algorithm.settings},
    "title": lambda run: run.title,
    "algorithm": lambda run: run.trace.algorithm,
    "k": lambda run: run.trace.k,
    "scale": lambda run: run.spec.scale,
    "pca": lambda run: len(_components(run).axes),
    # The data
    "n": lambda run: len(run.points),
    "dimensions": lambda run: len(_table(run).columns),
    "columns": lambda run: _table(run).columns,
    "points": lambda run: _table(run) and run.points,
    "rows": lambda run: _table(run).values,
    "matrix": lambda run: ByRow(lambda row: run.trace.between([row])[0], len(run.points)),
    "names": lambda run: _needed(run.dataset.names, "row names. Name a column of them with 'names'"),
    "left_out": lambda run: len(run.dataset.left_out),
    "column_means": lambda run: _table(run).values.mean(axis=0),
    "column_spreads": lambda run: _table(run).values.std(axis=0),
    "column_minimums": lambda run: _table(run).values.min(axis=0),
    "column_maximums": lambda run: _table(run).values.max(axis=0),
    "explained": lambda run: _table(run) and _explained(run),
    "pca_explained": lambda run: _components(run).explained.sum(),
    # The run
    "stop": lambda run: run.trace.stop,
    "converged": lambda run: run.trace.stop == "converged",
    "iterations": lambda run: run.trace.iterations,
    "labels": lambda run: run.trace.labels,
    "sizes": lambda run: run.trace.sizes,
    "smallest_size": lambda run: _sizes(run).min(),
    "largest_size": lambda run: _sizes(run).max(),
    "noise": lambda run: len(run.points) - run.trace.sizes.sum(),
    "empty_cluster": lambda run: run.trace.empty_cluster,
    "ties": lambda run: run.trace.ties,
    "steps": lambda run: ByRow(lambda index: _step(run, run.trace.steps[index]), len(run.trace.steps)),
    "step_count": lambda run: len(run.trace.steps),
    "silhouette": lambda run: run.measures.silhouette,
    "silhouette_sampled": lambda run: run.measures.silhouettes.sampled,
    **_needing(
        "centroids",
        {
            "inertia": lambda run: run.trace.inertia,
            "inertias": lambda run: run.trace.inertias,
            "centroids": lambda run: run.trace.centroids,
            "means": _means,
        },
    ),
    "distances": _distances,
    **_needing("regions", {"margins": lambda run: run.measures.margins}),
    **_needing(
        "lloyd",
        {
            "best": lambda run: run.measures.is_best,
            "best_inertia": lambda run: run.measures.best_inertia,
            "inertia_for_k": lambda run: ByK(lambda k: run.measures.at_k(k).inertia),
            "silhouette_for_k": lambda run: ByK(lambda k: run.measures.at_k(k).silhouette),
            "best_k": lambda run: run.measures.best_k,
            "gap_for_k": lambda run: ByK(lambda k: run.measures.gap(k).value),
            "gap_error_for_k": lambda run: ByK(lambda k: run.measures.gap(k).error),
            "gap_k": lambda run: run.measures.gap_k,
            "outcomes": _outcomes,
            "outcome_count": lambda run: len(run.measures.outcomes()),
            "tries": _tries,
            "best_share": lambda run: run.measures.best_share,
        },
    ),
    **_needing(
        "swaps", {"medoids": lambda run: run.trace.medoids, "cost": lambda run: run.trace.steps[-1].measures["cost"]}
    ),
    **_needing(
        "shares",
        {
            "log_likelihood": lambda run: run.trace.log_likelihood,
            "bic": lambda run: bic(run.trace),
            "weights": lambda run: _last_mark(run, "weights"),
            "covariances": lambda run: _last_mark(run, "covariances"),
            "shares": lambda run: _shares(run, run.trace.steps[-1]),
        },
    ),
    **_needing(
        "neighbours",
        {
            "core": lambda run: len(_last_mark(run, "core")),
            "border": lambda run: run.trace.sizes.sum() - len(_last_mark(run, "core")),
            "kinds": _kinds,
            "neighbours": _neighbours,
        },
    ),
    **_needing("merges", {"merges": _merges, "heights": lambda run: _merges(run)[:, 2]}),
    # Known groups
    "groups": lambda run: _groups(run).names,
    "group_sizes": lambda run: np.bincount(_groups(run).codes),
    "contingency": lambda run: _groups(run) and run.measures.contingency,
    "adjusted_rand_index": lambda run: _groups(run) and run.measures.adjusted_rand_index,
    "purity": lambda run: purity(run.trace.labels, _groups(run).codes),
    "normalised_mutual_information": lambda run: normalised_mutual_information(run.trace.labels, _groups(run).codes),
    # Photos
    "width": lambda run: _photo(run).width,
    "height": lambda run: _photo(run).height,
    "colours": lambda run: _photo(run) and len(np.unique(run.dataset.values @ [65536, 256, 1])),
    "bytes_before": lambda run: _photo(run).bytes_before,
    "bytes_after": lambda run: _photo(run).bytes_after(run.trace.k),
    "saved": lambda run: 1 - _photo(run).bytes_after(run.trace.k) / _photo(run).bytes_before,
}
