"""Every value that a lesson can show or a scenario can expect: one line each."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from explainer import limits
from explainer.core import Step
from explainer.core.distances import squared_distances
from explainer.core.outcomes import Outcome
from explainer.scenarios.run import Run

Subject = TypeVar("Subject")


class Parts(Mapping[str, object], Generic[Subject]):
    """Named values, each worked out only when it is asked for."""

    def __init__(self, subject: Subject, table: Mapping[str, Callable[[Subject], object]]) -> None:
        self._subject = subject
        self._table = table

    def __getitem__(self, name: str) -> object:
        return self._table[name](self._subject)

    def __contains__(self, name: object) -> bool:
        return name in self._table

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)


@dataclass(frozen=True)
class ByK:
    """A value for each k, which counts from 1."""

    value_at: Callable[[int], object]
    ks = range(1, limits.K + 1)


@dataclass(frozen=True)
class ByRow:
    """A value for each row, worked out only for the row that is asked for."""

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


def _photo(run: Run) -> Any:
    return _needed(run.dataset.image, "photo. Name one with 'image'")


def _outcome(outcome: Outcome, tries: int) -> dict[str, object]:
    return vars(outcome) | {"share": outcome.count / tries}


def _tries(run: Run) -> int:
    return sum(outcome.count for outcome in run.measures.outcomes())


def _step(run: Run, step: Step) -> Mapping[str, object]:
    squares = ByRow(lambda row: squared_distances(run.points[[row]], step.centroids)[0], len(run.points))
    return Parts(step, STEP_VALUES | {"squared_distances": lambda _: squares})


STEP_VALUES: dict[str, Callable[[Step], object]] = {
    "phase": lambda step: step.phase,
    "round": lambda step: step.round,
    "centroids": lambda step: step.centroids,
    "labels": lambda step: step.labels,
    "sizes": lambda step: step.sizes,
    "inertia": lambda step: step.inertia,
    "inertias": lambda step: step.inertias,
    "switched": lambda step: len(step.changed),
    "changed": lambda step: step.changed,
    "to": lambda step: step.to,
}

RUN_VALUES: dict[str, Callable[[Run], object]] = {
    # The settings
    "title": lambda run: run.title,
    "k": lambda run: run.trace.k,
    "init": lambda run: run.trace.init,
    "seed": lambda run: run.spec.seed,
    "max_iter": lambda run: run.spec.max_iter,
    "tol": lambda run: run.spec.tol,
    "restarts": lambda run: run.spec.restarts,
    "scale": lambda run: run.spec.scale,
    # The data
    "n": lambda run: len(run.points),
    "dimensions": lambda run: len(run.dataset.columns),
    "columns": lambda run: run.dataset.columns,
    "points": lambda run: run.points,
    "rows": lambda run: run.dataset.values,
    "names": lambda run: _needed(run.dataset.names, "row names. Name a column of them with 'names'"),
    "left_out": lambda run: len(run.dataset.left_out),
    "column_means": lambda run: run.dataset.values.mean(axis=0),
    "column_spreads": lambda run: run.dataset.values.std(axis=0),
    "column_minimums": lambda run: run.dataset.values.min(axis=0),
    "column_maximums": lambda run: run.dataset.values.max(axis=0),
    "explained": lambda run: run.plane.explained,
    # The run
    "stop": lambda run: run.trace.stop,
    "converged": lambda run: run.trace.stop == "converged",
    "iterations": lambda run: run.trace.iterations,
    "inertia": lambda run: run.trace.inertia,
    "inertias": lambda run: run.trace.inertias,
    "centroids": lambda run: run.trace.centroids,
    "means": lambda run: run.to_data_units(run.trace.centroids),
    "labels": lambda run: run.trace.labels,
    "sizes": lambda run: run.trace.sizes,
    "smallest_size": lambda run: run.trace.sizes.min(),
    "largest_size": lambda run: run.trace.sizes.max(),
    "distances": lambda run: run.trace.distances,
    "margins": lambda run: run.measures.margins,
    "empty_cluster": lambda run: run.trace.empty_cluster,
    "steps": lambda run: [_step(run, step) for step in run.trace.steps],
    "step_count": lambda run: len(run.trace.steps),
    # Measures
    "silhouette": lambda run: run.measures.silhouette,
    "silhouette_sampled": lambda run: run.measures.silhouettes.sampled,
    "best": lambda run: run.measures.is_best,
    "best_inertia": lambda run: run.measures.best_inertia,
    "inertia_for_k": lambda run: ByK(lambda k: run.measures.at_k(k).inertia),
    "silhouette_for_k": lambda run: ByK(lambda k: run.measures.at_k(k).silhouette),
    "best_k": lambda run: run.measures.best_k,
    "outcomes": lambda run: [_outcome(outcome, _tries(run)) for outcome in run.measures.outcomes()],
    "outcome_count": lambda run: len(run.measures.outcomes()),
    "tries": _tries,
    "best_share": lambda run: run.measures.best_share,
    # Known groups
    "groups": lambda run: _groups(run).names,
    "group_sizes": lambda run: np.bincount(_groups(run).codes),
    "contingency": lambda run: _groups(run) and run.measures.contingency,
    "adjusted_rand_index": lambda run: _groups(run) and run.measures.adjusted_rand_index,
    # Photos
    "width": lambda run: _photo(run).width,
    "height": lambda run: _photo(run).height,
    "colours": lambda run: _photo(run) and len(np.unique(run.dataset.values @ [65536, 256, 1])),
    "bytes_before": lambda run: _photo(run).bytes_before,
    "bytes_after": lambda run: _photo(run).bytes_after(run.trace.k),
    "saved": lambda run: 1 - _photo(run).bytes_after(run.trace.k) / _photo(run).bytes_before,
}
