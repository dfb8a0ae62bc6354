"""The Trace: every step of one run. Its arrays are read-only, and what is costly is worked out when first asked for."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from explainer.core.arrays import Floats, Ints, frozen
from explainer.core.checks import as_table
from explainer.core.distances import squared_to_own
from explainer.core.fast_clusters import Prepared
from explainer.core.history import History, Stop
from explainer.core.inertia import Inertia, inertia_by_step, measure_inertia

Phase = Literal["start", "assign", "update"]


class Trace:
    """One run of k-means on (n, d) points. `labels`, `centroids` and the like describe its last step."""

    def __init__(self, points: Floats, history: History, stop: Stop, init: str, picks: Ints | None) -> None:
        self.points = points
        self.stop = stop
        self.init = init
        self.picks = picks
        self.centroids = history.centroids[-1]
        self.k = len(self.centroids)
        self.iterations = len(history) - 1
        self._history = history

    def __repr__(self) -> str:
        return (
            f"Trace(n={len(self.points)}, k={self.k}, iterations={self.iterations}, "
            f"stop={self.stop!r}, inertia={self.inertia:.6g})"
        )

    @cached_property
    def steps(self) -> "list[Step]":
        """Start, assign, update, assign and so on, ending on an assign."""
        return [Step(self, index) for index in range(2 * len(self._history))]

    @cached_property
    def labels(self) -> Ints:
        return self._history.labels(self.iterations)

    @property
    def inertia(self) -> float:
        return self._inertia.total

    @property
    def inertias(self) -> Floats:
        """Each cluster's share of the inertia."""
        return self._inertia.by_cluster

    @property
    def sizes(self) -> Ints:
        return self._sizes[-1]

    @cached_property
    def distances(self) -> Floats:
        """From each point to its centroid; not squared."""
        return frozen(np.sqrt(squared_to_own(self.points, self.centroids, self.labels)))

    @property
    def empty_cluster(self) -> bool:
        """Whether any step left a cluster with no points."""
        return not np.all(self._sizes)

    def predict(self, new_points: ArrayLike) -> Ints:
        """The cluster that each new point would join. One point may be given as a flat sequence."""
        table, columns = as_table(new_points, "new_points"), self.points.shape[1]
        if np.ndim(new_points) == 1 and columns > 1:
            table = table.T
        if table.shape[1] != columns:
            raise ValueError(f"the run has {columns} columns, but new_points has {table.shape[1]}.")
        return Prepared(table).clusters(self.k).assign(self.centroids)[1]

    def replay(self) -> "Iterator[tuple[Step, Ints | None]]":
        """Each step with its labels (None at the start): the quick way through a long run."""
        yield self.steps[0], None
        for assign, labels in enumerate(self._history.all_labels()):
            for step in self.steps[2 * assign + 1 : 2 * assign + 3]:
                yield step, labels

    @cached_property
    def _inertia(self) -> Inertia:
        return measure_inertia(self.points, self.centroids, self.labels)

    @cached_property
    def _inertia_by_step(self) -> list[Inertia]:
        return inertia_by_step(self.points, self._history, self._inertia)

    @cached_property
    def _sizes(self) -> list[Ints]:
        return self._history.all_sizes()


class Step:
    """How things stand after one step. The start has centroids, but no labels, sizes or inertia."""

    def __init__(self, trace: Trace, index: int) -> None:
        self.index = index
        self.phase: Phase = "start" if index == 0 else "assign" if index % 2 else "update"
        self.round = (index + 1) // 2
        self.centroids = trace._history.centroids[index // 2]
        self._trace = trace

    def __repr__(self) -> str:
        return f"Step(index={self.index}, phase={self.phase!r}, round={self.round})"

    @property
    def labels(self) -> Ints | None:
        return self._trace._history.labels(self.round - 1) if self.index else None

    @property
    def sizes(self) -> Ints | None:
        return self._trace._sizes[self.round - 1] if self.index else None

    @property
    def inertia(self) -> float | None:
        return self._trace._inertia_by_step[self.index - 1].total if self.index else None

    @property
    def inertias(self) -> Floats | None:
        return self._trace._inertia_by_step[self.index - 1].by_cluster if self.index else None

    @property
    def changed(self) -> Ints:
        """The rows that this step moved to another cluster, in order: all of them in the first assign."""
        return self._switches()[0]

    @property
    def to(self) -> Ints:
        """The cluster that each of those rows joined."""
        return self._switches()[1]

    def _switches(self) -> tuple[Ints, Ints]:
        if self.phase == "assign":
            return self._trace._history.switches(self.round - 1)
        return np.empty(0, np.intp), np.empty(0, np.intp)
